//! Spells the overloaded types into the names of intrinsics, as the target expects them.

use std::io::Write;

use bstr::BString;

use crate::driver::Conversion;
use crate::ir::*;
use crate::limits;
use crate::version::{Feature, Intrinsic, Signature};

/// A name under which no release recognizes an intrinsic.
pub fn marked_unavailable(global: &Global) -> String {
    let mut name = global.name.to_string();
    let end_of_prefix = name.match_indices('.').nth(1).map_or(name.len(), |(position, _)| position);
    name.insert_str(end_of_prefix, ".unavailable");
    name
}

pub fn is_marked_unavailable(global: &Global) -> bool {
    bstr::ByteSlice::contains_str(global.name.as_slice(), ".unavailable.")
}

/// The name that a declaration must have. `None` if it keeps its own.
pub fn mangled_name(module: &Header, global: &Global, conversion: &Conversion) -> Option<BString> {
    let intrinsic =
        Intrinsic::candidates(&global.name).next().filter(|intrinsic| intrinsic.is_in(conversion.release))?;
    let types = &module.types;
    let fit = |written: Signature| {
        written
            .instantiate(types, types.signature(global.value_type), module.typed_pointers)
            .filter(|fitted| fitted.signature == global.value_type)
    };
    // A reader that upgrades an older signature renames the function, and then misses the name that a summary has for it.
    let is_left_to_reader = conversion.source < conversion.release && !Intrinsic::is_target_symbol(&global.name);
    let older = intrinsic.signatures().rev().filter(|_| is_left_to_reader);
    let fitted = intrinsic.signature(conversion.release).into_iter().chain(older).find_map(fit)?;
    let is_bare = global.name == intrinsic.name();
    // A name that a release has accepted is right for it, and one without overloads that goes on is someone else's.
    let is_settled = conversion.source == conversion.release
        && !is_bare
        && module.typed_pointers == conversion.source_has_typed_pointers;
    if is_settled || !intrinsic.is_overloaded() {
        return None;
    }
    let mut mangler = Mangler {
        types,
        name: intrinsic.name().into(),
        delimits_structs: conversion.has(Feature::DelimitedStructMangling),
    };
    for &overload in &fitted.overloads {
        mangler.name.push(b'.');
        if mangler.ty(overload, 0).is_none() {
            // The final check refuses a name that has outgrown the limit.
            return (mangler.name.len() > limits::INTRINSIC_NAME_BYTES).then(|| mangler.name.into());
        }
    }
    Some(mangler.name.into())
}

/// What follows an intrinsic's own name in the newest release, such as `v4i32.v16i8`.
pub fn spelled_overloads(module: &Header, intrinsic: Intrinsic, function: &FunctionType) -> Option<BString> {
    let fitted = intrinsic.signatures().next_back()?.instantiate(&module.types, function, module.typed_pointers)?;
    let spellings = fitted.overloads.iter().map(|&overload| spelled_type(&module.types, overload, true));
    Some(spellings.collect::<Option<Vec<_>>>()?.join(&b'.').into())
}

pub fn spelled_type(types: &Types, ty: TypeId, delimits_structs: bool) -> Option<Vec<u8>> {
    let mut mangler = Mangler { types, name: Vec::new(), delimits_structs };
    mangler.ty(ty, 0)?;
    Some(mangler.name)
}

struct Mangler<'a> {
    types: &'a Types,
    name: Vec<u8>,
    delimits_structs: bool,
}

impl Mangler<'_> {
    fn ty(&mut self, ty: TypeId, depth: u32) -> Option<()> {
        if depth > limits::TYPE_DEPTH || self.name.len() > limits::INTRINSIC_NAME_BYTES {
            return None;
        }
        let ty = &self.types[ty];
        let name = &mut self.name;
        let mut end = "";
        match ty {
            Type::Int(bits) => write!(name, "i{bits}"),
            Type::Byte(bits) => write!(name, "b{bits}"),
            Type::Float(FloatKind::BFloat) => write!(name, "bf16"),
            Type::Float(FloatKind::PpcDoubleDouble) => write!(name, "ppcf128"),
            Type::Float(kind) => write!(name, "f{}", kind.bits()),
            Type::Pointer { address_space, .. } => write!(name, "p{address_space}"),
            Type::Array { length, .. } => write!(name, "a{length}"),
            Type::Vector { lanes, scalable, .. } => write!(name, "{}v{lanes}", if *scalable { "nx" } else { "" }),
            Type::Mmx => write!(name, "x86mmx"),
            Type::Amx => write!(name, "x86amx"),
            Type::Void => write!(name, "isVoid"),
            Type::Metadata => write!(name, "Metadata"),
            Type::Label | Type::Token => return None,
            Type::Struct(fields) => {
                let (start, stop): (&[u8], &[u8]) = if self.delimits_structs { (b"s_", b"s") } else { (b"", b"") };
                if let Some(own) = &fields.name {
                    return name.write_all(&[start, own, stop].concat()).ok();
                }
                end = "s";
                write!(name, "sl_")
            }
            Type::Function(function) => {
                end = if function.variadic { "varargf" } else { "f" };
                write!(name, "f_")
            }
            Type::Target(target) => write!(name, "t{}", target.name),
        }
        .ok()?;
        for child in ty.children() {
            self.name.extend(matches!(ty, Type::Target(_)).then_some(b'_'));
            self.ty(child, depth + 1)?;
        }
        if let Type::Target(target) = ty {
            target.numbers.iter().try_for_each(|number| write!(self.name, "_{number}")).ok()?;
            end = "t";
        }
        self.name.write_all(end.as_bytes()).ok()
    }
}
