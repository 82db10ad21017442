//! Settles the triple and the datalayout. LLVM's linker only warns where they differ, and then moves data in silence.

use bstr::{BString, ByteSlice};
use hashbrown::HashMap;

use super::{Unit, conflict};
use crate::error::Result;
use crate::ir::*;
use crate::version::{Arch, Os};
use crate::workers::Workers;

/// The first triple. Fails if another is for a different architecture, system or object format.
pub fn triple(units: &[Unit]) -> Result<BString> {
    let mut stated = units.iter().filter(|unit| !unit.module.triple.is_empty());
    let Some(first) = stated.next() else { return Ok(BString::default()) };
    match stated.find(|other| !are_compatible(&first.module, &other.module)) {
        Some(other) => {
            let fault =
                format_args!("the triples \"{}\" and \"{}\" keep apart", first.module.triple, other.module.triple);
            Err(conflict(fault, &first.name, &other.name))
        }
        None => Ok(first.module.triple.clone()),
    }
}

fn are_compatible(one: &Header, other: &Header) -> bool {
    let left = one.target();
    let right = other.target();
    let is_spelled_alike = one.triple.split_str("-").next() == other.triple.split_str("-").next();
    left.arch() == right.arch()
        && (left.arch() != Arch::Unknown || is_spelled_alike)
        && left.object_format() == right.object_format()
        && (left.os() == right.os() || left.os() == Os::Other || right.os() == Os::Other)
}

/// The first datalayout. Fails if a type that a unit uses would lie otherwise in memory than under its own.
pub fn datalayout(units: &[Unit]) -> Result<BString> {
    let mut stated = units.iter().filter(|unit| !unit.module.datalayout.is_empty());
    let Some(first) = stated.next() else { return Ok(BString::default()) };
    let chosen = DataLayout::parse(&first.module.datalayout);
    for other in stated.filter(|other| other.module.datalayout != first.module.datalayout) {
        if let Some(difference) = difference(&other.module, &chosen) {
            return Err(conflict(
                format_args!("{difference} differs between the datalayouts of"),
                &first.name,
                &other.name,
            ));
        }
    }
    Ok(first.module.datalayout.clone())
}

fn difference(module: &Module, chosen: &DataLayout) -> Option<String> {
    let own = DataLayout::parse(&module.datalayout);
    if own.big_endian != chosen.big_endian {
        return Some("the byte order".into());
    }
    if own.alloca_address_space != chosen.alloca_address_space {
        return Some("the address space of the stack".into());
    }
    let types = &module.types;
    let mut own_extents = HashMap::new();
    let mut chosen_extents = HashMap::new();
    let mut size_and_offsets = |layout: &DataLayout, is_own: bool, ty: TypeId| {
        let known = if is_own { &mut own_extents } else { &mut chosen_extents };
        let size = layout.extent(types, ty, known)?.size;
        Some((size, layout.field_offsets(types, ty, known).map(|(offsets, _)| offsets)))
    };
    let used = Usage::of(module, Workers::SERIAL).types.into_iter();
    let mut moved = used.filter(|&(ty, _)| size_and_offsets(&own, true, ty) != size_and_offsets(chosen, false, ty));
    moved.next().map(|(ty, _)| format!("the layout of `{}`", types.spell(ty)))
}
