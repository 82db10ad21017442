//! Types. Each is spelled once, from the spellings of its parts.

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};

use super::names::{Name, fingerprint};
use super::printer::{Printer, put};
use crate::ir::{PostOrder, Type, TypeId};
use crate::version::Form;

/// In canonical text, a struct with a longer spelling is known by its fingerprint.
const INLINE_STRUCT_BYTES: usize = 64;

#[derive(Default)]
pub struct Spellings {
    /// `None` while the parts of a type are being spelled.
    known: HashMap<TypeId, Option<String>>,
    /// Types that have been given a name, and have yet to be defined.
    undefined: VecDeque<TypeId>,
    taken_names: HashSet<String>,
    numbered: usize,
    definitions: Vec<String>,
}

impl Printer<'_> {
    pub fn ty(&mut self, id: TypeId) {
        if !self.types.known.contains_key(&id) {
            self.spell(id);
        }
        self.out.put(self.types.known.get(&id).and_then(Option::as_deref).unwrap_or_default());
    }

    /// Defines every name that has been used for a type.
    pub fn type_definitions(&mut self) -> String {
        if self.is_canonical() {
            self.types.definitions.sort();
            self.types.definitions.dedup();
            return self.types.definitions.concat();
        }
        self.capture(|this| {
            for (id, name) in &this.module.type_names {
                // A struct is defined under its first name, below.
                if this.module.types.is_named(*id, name) {
                    this.capture(|this| this.ty(*id));
                    continue;
                }
                put!(this, "%{} = type ", Name(name, this.style));
                this.ty(*id);
                this.put("\n");
            }
            while let Some(id) = this.types.undefined.pop_front() {
                this.ty(id);
                this.put(" = type ");
                this.structure(id);
                this.put("\n");
            }
        })
    }

    fn spell(&mut self, root: TypeId) {
        let (types, mut walk) = (&self.module.types, PostOrder::from(root));
        while let Some(id) = walk.next(|id, edges| {
            let ty = &types[id];
            match self.types.known.get(&id) {
                Some(Some(_)) => {}
                // Only a name can close a cycle, and LLVM 2.9 allows one through any kind of type.
                Some(None) => self.name_type(id),
                None if ty.is_identified() && !self.is_canonical() => self.name_type(id),
                None => {
                    self.types.known.insert(id, None);
                    let hides_parts = self.is_canonical() && matches!(ty, Type::Pointer { .. });
                    edges.follow(ty.children().filter(|_| !hides_parts));
                    return true;
                }
            }
            false
        }) {
            if self.types.known[&id].is_some() && !self.is_canonical() {
                continue;
            }
            let mut spelling = self.capture(|this| this.structure(id));
            if self.is_canonical() && spelling.len() > INLINE_STRUCT_BYTES && types.as_struct(id).is_some() {
                let name = format!("%struct.{}", fingerprint(&spelling));
                self.types.definitions.push(format!("{name} = type {spelling}\n"));
                spelling = name;
            }
            self.types.known.insert(id, Some(spelling));
        }
    }

    fn name_type(&mut self, id: TypeId) {
        let own = self.module.types.as_struct(id).and_then(|fields| fields.name.as_ref());
        let own = own.filter(|name| !name.is_empty()).map(|name| Name(name, self.style).to_string());
        let name = match own {
            _ if self.is_canonical() => "itself".into(),
            Some(name) if self.types.taken_names.insert(name.clone()) => name,
            _ => {
                self.types.numbered += 1;
                (self.types.numbered - 1).to_string()
            }
        };
        self.types.known.insert(id, Some(format!("%{name}")));
        self.types.undefined.push_back(id);
    }

    /// Spells out the outermost level of a type.
    fn structure(&mut self, id: TypeId) {
        match self.module.types[id] {
            Type::Pointer { address_space, pointee } => {
                let pointee = pointee.filter(|_| !self.is_canonical());
                match pointee {
                    Some(pointee) => self.ty(pointee),
                    None => self.put("ptr"),
                }
                if address_space != 0 {
                    put!(self, " addrspace({address_space})");
                }
                self.put_if(pointee.is_some(), "*");
            }
            Type::Array { length, element } => self.list(&format!("[{length} x "), [element], "]", Self::ty),
            Type::Vector { lanes, scalable, element } => {
                let open = format!("<{}{lanes} x ", if scalable { "vscale x " } else { "" });
                self.list(&open, [element], ">", Self::ty);
            }
            Type::Struct(ref fields) if fields.opaque => self.put("opaque"),
            Type::Struct(ref fields) => {
                let (open, close) = struct_brackets(fields.packed, fields.fields.is_empty());
                self.list(open, fields.fields.iter().copied(), close, Self::ty);
            }
            Type::Function(ref function) => {
                self.ty(function.result);
                let close = closing_parenthesis(function.variadic, function.parameters.is_empty());
                self.list(" (", function.parameters.iter().copied(), close, Self::ty);
            }
            Type::Target(ref target) => {
                put!(self, "target({}", self.quoted(&target.name));
                target.types.iter().for_each(|&ty| self.list(", ", [ty], "", Self::ty));
                target.numbers.iter().for_each(|number| put!(self, ", {number}"));
                self.put(")");
            }
            // As the bitcode reader has it from LLVM 20 on.
            Type::Mmx if !self.is_canonical() && !self.syntax.takes(Form::MmxType) => self.put("<1 x i64>"),
            _ => self.out.put(self.module.types.spell(id)),
        }
    }
}

pub fn struct_brackets(is_packed: bool, is_empty: bool) -> (&'static str, &'static str) {
    match (is_packed, is_empty) {
        (false, false) => ("{ ", " }"),
        (false, true) => ("{", "}"),
        (true, false) => ("<{ ", " }>"),
        (true, true) => ("<{", "}>"),
    }
}

/// What ends a list of parameters or arguments.
pub fn closing_parenthesis(is_variadic: bool, is_empty: bool) -> &'static str {
    match (is_variadic, is_empty) {
        (false, _) => ")",
        (true, true) => "...)",
        (true, false) => ", ...)",
    }
}
