//! Reads the pointee types of parameters from names in the Itanium C++ ABI, which OpenCL and CUDA use too.
//!
//! It follows plain functions and methods. At a template or anything else that it does not know, it gives up.

use bstr::ByteSlice;
use hashbrown::HashMap;

use super::reference::named_structs;
use crate::ir::*;
use crate::passes::retype::TypeMap;

/// A type of the source language, as far as the module has one for it.
#[derive(Clone, Default)]
struct Source {
    ty: Option<TypeId>,
    is_pointer: bool,
    /// Where a pointer to it points.
    address_space: u32,
    /// The qualified name of a class or a namespace.
    name: Vec<u8>,
}

impl From<TypeId> for Source {
    fn from(ty: TypeId) -> Self {
        Self { ty: Some(ty), ..Self::default() }
    }
}

pub struct Demangler<'a> {
    types: &'a Types,
    map: &'a TypeMap,
    long: TypeId,
    /// By name without `struct.`, `class.` or `union.`. Filled when first needed.
    classes: Option<HashMap<&'a [u8], TypeId>>,
    rest: &'a [u8],
    /// What `S_`, `S0_` and so on refer to.
    earlier: Vec<Source>,
}

impl<'a> Demangler<'a> {
    pub fn new(module: &'a Header, map: &'a TypeMap, layout: &DataLayout) -> Self {
        let target = module.target();
        let is_wide = target.is_gpu() || (layout.pointer_bits(0) == 64 && !target.is_windows());
        let long = if is_wide { TypeId::I64 } else { TypeId::I32 };
        Self { types: &module.types, map, long, classes: None, rest: &[], earlier: Vec::new() }
    }

    /// The parameters that the function's name gives a pointee. None do unless all of them line up with its type.
    pub fn pointees(&mut self, function: &'a Global) -> Vec<(u32, TypeId)> {
        let types = self.types;
        let actual = &self.types.signature(function.value_type).parameters;
        // Rust's names look the same, but end in a hash and list no parameters.
        let is_rust = function.name.len().checked_sub(20).is_some_and(|hash| function.name[hash..].starts_with(b"17h"));
        let is_pointer = |&ty: &TypeId| matches!(types[ty], Type::Pointer { pointee: None, .. });
        let Some(rest) = function.name.strip_prefix(b"_Z").filter(|_| !is_rust && actual.iter().any(is_pointer)) else {
            return Vec::new();
        };
        self.rest = rest;
        self.earlier.clear();
        let lines_up = |listed: &Vec<Source>| {
            listed.len() == actual.len() && listed.iter().zip(actual).all(|(own, ty)| !own.is_pointer || is_pointer(ty))
        };
        let listed = self.parameters(actual.len()).filter(lines_up).unwrap_or_default();
        listed.iter().zip(0..).filter_map(|(own, index)| Some((index, types.pointee(own.ty?)?))).collect()
    }

    /// With `this` first, if the function belongs to a class and takes one more than its name lists.
    fn parameters(&mut self, count: usize) -> Option<Vec<Source>> {
        self.eat(b"L");
        let owner = if self.eat(b"N") { Some(self.owner()?) } else { self.identifier().map(|_| None)? };
        let mut listed = Vec::new();
        while !matches!(self.rest, [] | [b'v' | b'z'] | [b'.', ..]) {
            listed.push(self.ty(0)?);
        }
        if let Some(owner) = owner.filter(|_| listed.len() + 1 == count) {
            listed.insert(0, self.pointer_to(&owner));
        }
        Some(listed)
    }

    fn eat(&mut self, prefix: &[u8]) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..count)
    }

    fn number(&mut self) -> Option<u32> {
        let digits = self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        self.take(digits)?.to_str().ok()?.parse().ok()
    }

    fn identifier(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        self.take(length as usize)
    }

    /// The class or namespace of a function whose name is nested.
    fn owner(&mut self) -> Option<Source> {
        while self.eat(b"K") || self.eat(b"V") || self.eat(b"R") || self.eat(b"O") {}
        let mut owner = Source::default();
        loop {
            // Constructors, destructors and operators have two characters in place of a name.
            let name = if self.rest.first()?.is_ascii_digit() { self.identifier()? } else { self.take(2)? };
            if self.eat(b"E") {
                return Some(owner);
            }
            owner = self.member_of(&owner, Some(name).filter(|_| self.rest.first().is_some_and(|&next| next != b'I'))?);
        }
    }

    fn member_of(&mut self, outer: &Source, name: &[u8]) -> Source {
        let name = if outer.name.is_empty() { name.to_vec() } else { [&outer.name, &b"::"[..], name].concat() };
        let types = self.types;
        let classes = self.classes.get_or_insert_with(|| {
            named_structs(types).filter_map(|(ty, name)| Some((name.split_once_str(".")?.1, ty))).collect()
        });
        let ty = classes.get(name.as_slice()).map(|&ty| self.map.get(ty));
        self.remember(Source { ty, name, ..Source::default() })
    }

    fn remember(&mut self, source: Source) -> Source {
        self.earlier.push(source.clone());
        source
    }

    fn pointer_to(&self, pointee: &Source) -> Source {
        let ty = pointee.ty.map(|ty| self.types.pointer(Some(ty), pointee.address_space));
        Source { ty, is_pointer: true, ..Source::default() }
    }

    fn back_reference(&mut self) -> Option<Source> {
        let digits = self.take(self.rest.find_byte(b'_')?)?.to_str().ok()?;
        self.eat(b"_");
        let index = if digits.is_empty() { 0 } else { usize::from_str_radix(digits, 36).ok()?.checked_add(1)? };
        self.earlier.get(index).cloned()
    }

    fn ty(&mut self, depth: u32) -> Option<Source> {
        let first = *self.rest.first().filter(|_| depth < crate::limits::MANGLED_TYPE_DEPTH)?;
        if first.is_ascii_digit() {
            let name = self.identifier()?;
            return Some(self.member_of(&Source::default(), name));
        }
        if matches!(first, b'U' | b'r' | b'V' | b'K') {
            return self.qualified(depth);
        }
        self.take(1);
        let built = match first {
            b'P' | b'R' | b'O' => {
                let pointee = self.ty(depth + 1)?;
                self.pointer_to(&pointee)
            }
            b'D' if self.eat(b"v") => {
                let lanes = self.number().filter(|&lanes| lanes != 0 && self.eat(b"_"))?;
                let is_number = |&ty: &TypeId| matches!(self.types[ty], Type::Int(_) | Type::Float(_));
                let element = self.ty(depth + 1)?.ty;
                self.types.vector(element.filter(is_number)?, lanes).into()
            }
            b'N' => {
                let mut class = if self.eat(b"S") { self.back_reference()? } else { Source::default() };
                while !self.eat(b"E") {
                    let name = self.identifier()?;
                    class = self.member_of(&class, name);
                }
                return Some(class);
            }
            b'S' => return self.back_reference(),
            b'D' => return (self.eat(b"h") || self.eat(b"F16_")).then(|| TypeId::HALF.into()),
            b'v' | b'b' | b'c' | b'a' | b'h' => return Some(TypeId::I8.into()),
            b's' | b't' => return Some(TypeId::I16.into()),
            b'i' | b'j' => return Some(TypeId::I32.into()),
            b'l' | b'm' => return Some(self.long.into()),
            b'x' | b'y' => return Some(TypeId::I64.into()),
            b'f' => return Some(TypeId::FLOAT.into()),
            b'd' => return Some(TypeId::DOUBLE.into()),
            _ => return None,
        };
        Some(self.remember(built))
    }

    /// All the qualifiers of a type make one entry for back references.
    fn qualified(&mut self, depth: u32) -> Option<Source> {
        let mut address_space = 0;
        loop {
            if self.eat(b"U") {
                let number =
                    self.identifier()?.strip_prefix(b"AS").and_then(|digits| digits.to_str().ok()?.parse().ok());
                address_space = number.filter(|&address_space: &u32| address_space < 1 << 24).unwrap_or(address_space);
            } else if !(self.eat(b"r") || self.eat(b"V") || self.eat(b"K")) {
                break;
            }
        }
        let inner = self.ty(depth + 1)?;
        Some(self.remember(Source { address_space, ..inner }))
    }
}
