//! What a module says about its machine and how to compile for it, which the encoding lets through unchanged.

pub mod branch_protection;
pub mod ignored;
pub mod instrumentation;
pub mod processors;
pub mod stack;

use crate::driver::prelude::*;

/// The value of a module flag that is a number.
fn flag_value(scope: Scope, name: &str) -> Option<u64> {
    scope.wrapped_unsigned(*scope.module_flag(name)?.get(2)?)
}

fn is_function_definition(global: &Global) -> bool {
    global.is_function() && !global.is_declaration()
}

/// Gives a function an attribute.
fn add(header: &mut Header, function: GlobalId, attribute: Attribute) {
    header[function].attributes = header.attributes.with(header[function].attributes, Slot::FUNCTION, attribute);
}
