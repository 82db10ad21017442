//! Turns the tuples of a release up to 3.6 into the specialized nodes of LLVM 3.7.

mod bodies;
mod nodes;
mod numbers;
mod units;

use self::nodes::Raising;
use super::{UNIT_LISTS, UNITS, UNREFERENCED, set_version};
use crate::driver::prelude::*;

/// Returns false, and changes nothing, if the module has no compile unit.
pub fn raise(rewriter: &mut HeaderRewriter) -> bool {
    let mut raising = Raising::new(rewriter.header, rewriter.conversion.node_release());
    if raising.units.is_empty() {
        return false;
    }
    let header = &mut *rewriter.header;
    let units: Vec<_> = raising.units.clone().into_iter().map(|unit| raising.node(header, unit)).collect();
    for (name, field) in UNIT_LISTS {
        for tuple in header.named_list(name).to_vec() {
            raising.add_to_unit(header, tuple, field);
        }
    }
    let unreferenced: Vec<_> = header
        .named_list(UNREFERENCED)
        .to_vec()
        .into_iter()
        .filter_map(|tuple| raising.node_in(header, tuple, DebugKind::CompileUnit, Field::Subprograms).some())
        .collect();
    raising.fill_pending(header);
    bodies::raise(rewriter, &mut raising);

    let header = &mut *rewriter.header;
    raising.complete_units(header);
    numbers::mark_bit_fields(header, raising.release);
    header.named_lists.retain(|list| !list.name.starts_with(b"llvm.dbg.") && list.name != UNREFERENCED);
    *header.named_list_mut(UNITS) = units;
    if !unreferenced.is_empty() {
        *header.named_list_mut(UNREFERENCED) = unreferenced;
    }
    set_version(header, Release::first_with_debug_nodes());
    rewriter.log.note_as(Outcome::Dropped, Subject::other("a reference to an ill-formed debug tuple"), raising.faults);
    true
}
