//! Debug info: its nodes, and the instructions that say where a variable is.

pub mod expressions;
pub mod fields;
pub mod kinds;
pub mod locations;
mod marker;
pub mod markers;
pub mod records;
pub mod removal;
pub mod scopes;
pub mod tuples;
pub mod types;
pub mod units;
pub mod variables;

use crate::driver::Conversion;
use crate::ir::{Build, Scope, Value};
use crate::passes::debug::tuples::Layout;
use crate::version::{Feature, Field};

/// Whether debug info is specialized nodes while the rules run. Tuples are made into those first, and of them last.
fn keeps_nodes(conversion: &Conversion) -> bool {
    (conversion.source.has(Feature::DebugNodes) || reads_tuples(conversion))
        && (conversion.has(Feature::DebugNodes) || Layout::of(conversion.release).is_some())
}

/// Whether the source has tuples that the target would misread. LLVM 3.2 reads 3.1's, and 3.5 reads 3.4's.
fn reads_tuples(conversion: &Conversion) -> bool {
    let [source, target] = [conversion.source, conversion.release].map(|own| own.values().tuple_debug_layout);
    conversion.source.lacks(Feature::DebugNodes)
        && conversion.changes_release()
        && (source != target || source == 0 || conversion.is_downgrade())
}

fn writes_tuples(conversion: &Conversion) -> bool {
    keeps_nodes(conversion) && conversion.lacks(Feature::DebugNodes)
}

/// Sets a number of a debug node, and returns true as a fix does.
fn set_number(builder: &mut impl Build, node: Value, field: Field, number: u64) -> bool {
    builder.pool().set_number(node, field, number);
    true
}

fn set_reference(builder: &mut impl Build, node: Value, field: Field, target: Value) -> bool {
    builder.pool().set_reference(node, field, target);
    true
}

/// The entries of the list in a field.
#[inline]
fn list<'a>(scope: Scope<'a>, node: Value, field: Field) -> &'a [Value] {
    scope.tuple(scope.reference(node, field))
}

/// Gives a field a new list, with the entries that stay.
fn retain(builder: &mut impl Build, node: Value, field: Field, stays: impl Fn(Scope, Value) -> bool) -> bool {
    let scope = builder.scope();
    let staying: Vec<_> = list(scope, node, field).iter().copied().filter(|&entry| stays(scope, entry)).collect();
    let staying = builder.tuple(&staying);
    set_reference(builder, node, field, staying)
}
