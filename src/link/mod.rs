//! Joins modules into one, as LLVM's linker does, and prunes a module to what some of its symbols reach.
//!
//! 1. [`resolve`] picks the definition that each name stands for, and turns the others into declarations.
//! 2. [`reach`] follows names from module to module, and marks what is needed.
//! 3. [`merge`] copies that into a new module. Given one module, it prunes.
//!
//! The first two steps go by names and linkage alone, so they take modules of any mix of releases. What `merge` joins
//! must be of one release and have one kind of pointer.

mod flags;
mod lists;
mod machine;
mod merge;
mod mover;
mod reach;
mod symbols;
mod types;

use std::fmt;

pub use self::merge::merge;
pub use self::reach::{Live, reach};
pub use self::symbols::resolve;
use crate::error::{Error, ErrorKind};
use crate::ir::{Global, Header, Module};

/// A module, and what messages call it: `main.bc` or `libcore.a(io.o)`.
#[derive(Clone)]
pub struct Unit {
    pub name: String,
    pub module: Module,
}

/// The types of several modules and the names and types of their globals, whatever their releases. Of namesakes, a
/// definition comes last.
pub fn declarations(units: &[&Unit]) -> Option<Header> {
    let only_types = |unit: &&Unit| {
        let header = Header {
            types: unit.module.types.clone(),
            has_structless_cycles: unit.module.has_structless_cycles,
            ..Header::default()
        };
        Unit { name: String::new(), module: header.into() }
    };
    let mut joined = Header { typed_pointers: true, ..Header::default() };
    let maps = types::unify(&mut joined, &units.iter().map(only_types).collect::<Vec<_>>()).ok()?;
    let mut globals: Vec<_> = units
        .iter()
        .zip(&maps)
        .flat_map(|(unit, map)| unit.module.iter_globals().map(move |(_, own)| (own, map)))
        .collect();
    globals.sort_by_key(|(global, _)| !global.is_declaration());
    for (global, map) in globals {
        let Global { ref name, kind, ty, value_type, .. } = *global;
        joined.add_global(Global {
            name: name.clone(),
            kind,
            ty: map[ty.index()],
            value_type: map[value_type.index()],
            ..Global::default()
        });
    }
    Some(joined)
}

/// `fault` is completed by the names of the two files.
fn conflict(fault: impl fmt::Display, first: &str, second: &str) -> Error {
    Error::new(ErrorKind::Link, format_args!("{fault} {first} and {second}"))
}
