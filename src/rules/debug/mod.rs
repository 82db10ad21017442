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
pub mod types;
pub mod units;
pub mod variables;

use crate::driver::Conversion;
use crate::ir::{Build, Scope, Value};
use crate::version::{Feature, Field};

/// Whether the output keeps debug info as specialized nodes.
fn keeps_nodes(conversion: &Conversion) -> bool {
    conversion.source.has(Feature::DebugNodes) && conversion.has(Feature::DebugNodes)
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
