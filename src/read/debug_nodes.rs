//! Reads a debug-info node by whichever layout its record has.

use super::metadata::NodeIds;
use crate::error::{Error, Result, ensure};
use crate::format::fields::Fields;
use crate::ir::Pool;
use crate::version::{DebugKind, Layout, Word};

#[inline]
pub fn read(pool: &mut Pool, ids: &mut NodeIds, kind: DebugKind, mut fields: Fields) -> Result<()> {
    let header = fields.next()?;
    let layout = layout_of(kind, header, fields.len())?;
    let is_local = pool.is_local();
    let node = pool.add_debug_node(kind, header & 1 != 0);
    let (numbers, references) = pool.slots_mut(node);
    if let Some(bits) = layout.header_field {
        numbers[usize::from(bits.slot)] = bits.to_slot(header);
    }
    let mut more_numbers: &[u64] = &[];
    let mut more_references: &[u64] = &[];
    for &word in layout.words {
        let Some(&operand) = fields.0.first() else { break };
        match word {
            Word::Number(slot) => numbers[usize::from(slot)] = operand,
            Word::Bits(bits) => numbers[usize::from(bits.slot)] |= bits.to_slot(operand),
            Word::Reference(slot) | Word::OptionalReference(slot) => {
                references[usize::from(slot)] = ids.optional(operand, is_local)
            }
            Word::RequiredReference(slot) => references[usize::from(slot)] = ids.get(operand, is_local),
            Word::Zero => ensure!(operand == 0, "a {} has a field that no release wrote", kind.schema().name),
            Word::Numbers => {
                let count = if kind == DebugKind::FixedPointType { two_wide_integers(fields)? } else { fields.len() };
                more_numbers = fields.take(count as u64)?;
                continue;
            }
            Word::References => {
                more_references = fields.rest();
                continue;
            }
        }
        fields.0 = &fields.0[1..];
    }
    if !more_numbers.is_empty() || !more_references.is_empty() {
        let more_references = more_references.iter().map(|&number| ids.optional(number, is_local));
        pool.extend_debug_node(node, more_numbers, more_references);
    }
    fields.finish()
}

/// The header narrows the layouts down, and the length decides. Vendors' snapshots fall between releases, so a record
/// may be shorter than its layout.
#[inline]
fn layout_of(kind: DebugKind, header: u64, length: usize) -> Result<&'static Layout> {
    let mut best: Option<&Layout> = None;
    for layout in kind.schema().layouts.iter().rev().filter(|layout| header & !layout.free_bits == layout.marker) {
        if layout.words.len() == length || layout.has_tail {
            return Ok(layout);
        }
        if best.is_none_or(|best| (length..best.words.len()).contains(&layout.words.len())) {
            best = Some(layout);
        }
    }
    best.ok_or_else(|| Error::unknown(&format!("{} layout", kind.schema().name), header >> 1))
}

/// Each starts with an operand whose high half counts its words.
fn two_wide_integers(all: Fields) -> Result<usize> {
    let mut rest = all;
    for _ in 0..2 {
        let words = rest.next()? >> 32;
        rest.take(words)?;
    }
    Ok(all.len() - rest.len())
}
