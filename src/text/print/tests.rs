//! Shapes that no assembler would produce, built directly.

use super::{assembly, canonical};
use crate::ErrorKind;
use crate::ir::*;

const DEPTH: usize = 200_000;

/// A module whose one variable is an `i64` that `grow` has been applied to so many times.
fn with_constant(depth: usize, grow: impl Fn(Value, Value) -> [Value; 2]) -> Module {
    let mut module = Module::default();
    let one = module.int(TypeId::I64, 1);
    let value =
        (0..depth).fold(one, |inner, _| module.expression(Op::Binary(Binary::Add), TypeId::I64, &grow(inner, one)));
    module.add_global(Global {
        name: "g".into(),
        ty: TypeId::PTR,
        value_type: TypeId::I64,
        value,
        ..Global::default()
    });
    module
}

#[test]
fn a_deep_constant_needs_no_deep_stack() {
    let text = assembly(&with_constant(DEPTH, |inner, one| [inner, one]), 0).unwrap();
    assert_eq!(text, format!("@g = global i64 {}1{}\n", "add (i64 ".repeat(DEPTH), ", i64 1)".repeat(DEPTH)));
}

#[test]
fn deep_metadata_needs_no_deep_stack() {
    let mut module = Module::default();
    let leaf = module.tuple(&[]);
    let root = (0..DEPTH).fold(leaf, |inner, _| module.tuple(&[inner]));
    module.named_list_mut("chain").push(root);
    assert!(assembly(&module, 0).unwrap().ends_with(&format!("!{DEPTH} = !{{}}\n")));
    assert_eq!(canonical(&module, 0).unwrap().last().unwrap().text.lines().count(), DEPTH + 2);
}

#[test]
fn a_constant_that_doubles_at_each_level_is_over_the_limit() {
    let error = assembly(&with_constant(200, |inner, _| [inner, inner]), 0).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
}

#[test]
fn a_type_that_doubles_at_each_level_is_over_the_limit_only_when_spelled_out() {
    let mut module = Module::default();
    let value_type = (0..200).fold(TypeId::I8, |inner, _| module.types.tuple(&[inner, inner]));
    module.add_global(Global { name: "g".into(), ty: TypeId::PTR, value_type, ..Global::default() });
    assert_eq!(assembly(&module, 0).unwrap_err().kind(), ErrorKind::TooLarge);
    assert!(canonical(&module, 0).is_ok());
}
