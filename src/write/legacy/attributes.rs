//! Writes attributes as bit masks, up to 3.2.

use crate::bitstream::BlockWriter;
use crate::format::{attribute, block, mask};
use crate::ir::{Align, Attribute, Payload};
use crate::version::{Attr, Release};
use crate::write::numbering::Ids;

pub fn write(out: &mut BlockWriter, ids: Ids) {
    let (table, used) = (&ids.scope.module.attributes, &ids.numbering.attributes.order[1..]);
    if used.is_empty() {
        return;
    }
    out.block(block::ATTRIBUTE_LISTS, 3, |out| {
        for &list in used {
            let mask = |set| table.set(set).iter().fold(0, |mask, attribute| mask | bits(attribute, ids.release));
            out.record(
                attribute::MASKS,
                &table.list(list).iter().flat_map(|&(slot, set)| [slot.0.into(), mask(set)]).collect::<Vec<_>>(),
            );
        }
    });
}

fn bits(attribute: &Attribute, release: Release) -> u64 {
    match *attribute {
        Attribute::Known(Attr::Align, Payload::Number(bytes)) => bytes << mask::ALIGNMENT_SHIFT,
        Attribute::Known(Attr::Alignstack, Payload::Number(bytes)) => {
            u64::from(Align::of_bytes(bytes).0) << mask::STACK_ALIGNMENT_SHIFT
        }
        _ => release.attribute_bits().find(|&(kind, _)| attribute.is(kind)).map_or(0, |(_, bit)| 1 << bit),
    }
}
