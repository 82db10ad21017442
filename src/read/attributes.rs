//! Reads attributes: groups and lists of them, or up to 3.2 bit masks.

use hashbrown::HashMap;

use super::blocks::{Blocks, place};
use super::origin::Evidence;
use super::tables::Tables;
use crate::bitstream::Subblock;
use crate::error::{Error, Result, ensure};
use crate::format::fields::Fields;
use crate::format::{attribute, mask, payload};
use crate::ir::{Attribute, Module, Payload, SetId, Slot, Types};
use crate::version::{Attr, Feature, Release};

pub type Groups = HashMap<u64, (Slot, SetId)>;

pub fn read_groups(
    module: &Module,
    tables: &Tables,
    block: Subblock,
    blocks: &Blocks,
    groups: &mut Groups,
) -> Result<()> {
    blocks.each_record(block, |record| {
        if record.code != attribute::GROUP {
            return Err(Error::skippable("record", record.code));
        }
        let mut fields = Fields::of(record);
        let (id, slot, mut set) = (fields.next()?, Slot(fields.next()? as u32), Vec::new());
        while !fields.is_empty() {
            set.push(one_attribute(&module.types, tables, &mut fields)?);
        }
        // Zig's writer says "no alignment" with a zero, which LLVM's `AttrBuilder` ignores.
        set.retain(|attribute| {
            !matches!(attribute, Attribute::Known(Attr::Align | Attr::Alignstack, Payload::Number(0)))
        });
        groups.insert(id, (slot, module.attributes.intern_set(set)));
        Ok(())
    })
}

fn one_attribute(types: &Types, tables: &Tables, fields: &mut Fields) -> Result<Attribute> {
    let encoding = fields.next()?;
    match encoding {
        payload::KEY => return Ok(Attribute::Text(fields.terminated_text()?, "".into())),
        payload::KEY_AND_VALUE => return Ok(Attribute::Text(fields.terminated_text()?, fields.terminated_text()?)),
        _ => {}
    }
    let code = fields.next()?;
    let kind = Attr::with_code(code).ok_or_else(|| Error::unknown("attribute", code))?;
    let start = *fields;
    let taken = |fields: &Fields| start.0[..start.len() - fields.len()].to_vec();
    let payload = match encoding {
        payload::FLAG | payload::NO_TYPE => Payload::Flag,
        payload::NUMBER => Payload::Number(fields.next()?),
        payload::TYPE => Payload::Type(tables.ty(fields.next()?)?),
        payload::RANGE => {
            let width = fields.next()?;
            skip_bounds(fields, width)?;
            Payload::Range(taken(fields))
        }
        payload::RANGES => {
            let (count, width) = (fields.next()?, fields.next()?);
            (0..count).try_for_each(|_| skip_bounds(fields, width))?;
            Payload::Ranges(taken(fields))
        }
        _ => return Err(Error::unknown("attribute encoding", encoding)),
    };
    if let Payload::Type(ty) = payload {
        ensure!(types.can_be_pointee(ty), "the `{}` attribute cannot have the type {}", kind.name(), types.spell(ty));
    }
    if matches!(kind, Attr::Align | Attr::Alignstack) {
        ensure!(
            matches!(payload, Payload::Number(bytes) if bytes.count_ones() <= 1),
            "an alignment is no power of two"
        );
    }
    Ok(Attribute::Known(kind, payload))
}

/// Bounds wider than 64 bits start with their two word counts in one operand.
fn skip_bounds(fields: &mut Fields, width: u64) -> Result<()> {
    let words = if width > 64 { fields.next().map(|counts| (counts >> 32) + (counts & 0xFFFF_FFFF))? } else { 2 };
    fields.take(words).map(drop)
}

pub fn read_lists(
    module: &Module,
    tables: &mut Tables,
    block: Subblock,
    blocks: &Blocks,
    groups: &Groups,
    evidence: &mut Evidence,
) -> Result<()> {
    // Bit 40 meant `hotpatch` in 2.9 only.
    let release = if tables.has_structural_types { Release::OLDEST } else { Release::LATEST };
    let release =
        Release::all().rfind(|&older| older <= release && older.lacks(Feature::AttributeGroups)).unwrap_or(release);
    blocks.each_record(block, |record| {
        let list: Result<Vec<_>> = match record.code {
            attribute::LIST => {
                // Some of RenderScript's compilers wrote lists and no groups. LLVM takes a missing group for empty.
                for id in record.operands().iter().filter(|id| !groups.contains_key(*id)) {
                    blocks.skipped.add(Error::skippable("attribute group", id), &place(block.id))?;
                }
                Ok(record.operands().iter().filter_map(|id| groups.get(id).copied()).collect())
            }
            attribute::MASKS => {
                let (pairs, rest) = record.operands().as_chunks();
                ensure!(rest.is_empty(), "an attribute list has a slot without a mask");
                pairs
                    .iter()
                    .map(|&[slot, bits]| {
                        Ok((Slot(slot as u32), module.attributes.intern_set(from_mask(bits, release)?)))
                    })
                    .collect()
            }
            code => Err(Error::skippable("record", code)),
        };
        let list = module.attributes.intern_list(list?);
        evidence.note(Feature::AttributeGroups, record.code == attribute::LIST);
        tables.attributes.push((list, module.attributes.iter(list).any(|(_, attribute)| attribute.lacks_type())));
        Ok(())
    })
}

fn from_mask(mut bits: u64, release: Release) -> Result<Vec<Attribute>> {
    let mut take = |shift: u32, ones: u64| {
        let field = bits >> shift & ones;
        bits &= !(ones << shift);
        field
    };
    let mut set: Vec<_> = release
        .attribute_bits()
        .filter(|&(_, bit)| take(bit.into(), 1) == 1)
        .map(|(kind, _)| Attribute::flag(kind))
        .collect();
    let (alignment, stack_alignment) = (take(mask::ALIGNMENT_SHIFT, 0xFFFF), take(mask::STACK_ALIGNMENT_SHIFT, 7));
    ensure!(alignment.count_ones() <= 1, "an alignment is no power of two");
    set.extend((alignment != 0).then_some(Attribute::Known(Attr::Align, Payload::Number(alignment))));
    set.extend(
        (stack_alignment != 0).then(|| Attribute::Known(Attr::Alignstack, Payload::Number(1 << (stack_alignment - 1)))),
    );
    if bits == 0 { Ok(set) } else { Err(Error::unknown("attribute bit", bits.trailing_zeros())) }
}
