//! Writes attributes as groups and lists of groups, as 3.3 and later do.

use hashbrown::HashMap;

use super::numbering::Ids;
use crate::bitstream::BlockWriter;
use crate::format::{attribute, block, payload};
use crate::ir::{Attribute, Payload};

pub fn write(out: &mut BlockWriter, ids: Ids) {
    let (table, used) = (&ids.scope.module.attributes, &ids.numbering.attributes.order[1..]);
    if used.is_empty() {
        return;
    }
    let (mut groups, mut operands) = (HashMap::new(), Vec::new());
    out.block(block::ATTRIBUTE_GROUPS, 3, |out| {
        for &(slot, set) in used.iter().flat_map(|&list| table.list(list)) {
            let id = groups.len() as u64 + 1;
            if groups.try_insert((slot, set), id).is_ok() {
                operands.clear();
                operands.extend([id, slot.0.into()]);
                table.set(set).iter().for_each(|attribute| encode(ids, attribute, &mut operands));
                out.record(attribute::GROUP, &operands);
            }
        }
    });
    out.block(block::ATTRIBUTE_LISTS, 3, |out| {
        for &list in used {
            operands.clear();
            operands.extend(table.list(list).iter().map(|group| groups[group]));
            out.record(attribute::LIST, &operands);
        }
    });
}

fn encode(ids: Ids, attribute: &Attribute, operands: &mut Vec<u64>) {
    match attribute {
        Attribute::Known(kind, Payload::Flag) => operands.extend([payload::FLAG, kind.code()]),
        Attribute::Known(kind, Payload::Number(number)) => operands.extend([payload::NUMBER, kind.code(), *number]),
        Attribute::Known(kind, Payload::Type(ty)) => operands.extend([payload::TYPE, kind.code(), ids.ty(*ty)]),
        Attribute::Known(kind, Payload::Range(range)) => {
            operands.extend([payload::RANGE, kind.code()].iter().chain(range))
        }
        Attribute::Known(kind, Payload::Ranges(ranges)) => {
            operands.extend([payload::RANGES, kind.code()].iter().chain(ranges))
        }
        Attribute::Text(key, value) => {
            operands.push(if value.is_empty() { payload::KEY } else { payload::KEY_AND_VALUE });
            for text in [key, value].into_iter().take(if value.is_empty() { 1 } else { 2 }) {
                operands.extend(text.iter().map(|&byte| u64::from(byte)).chain([0]));
            }
        }
    }
}
