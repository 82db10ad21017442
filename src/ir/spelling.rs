//! Types as LLVM assembly spells them, for messages.

use std::fmt;

use super::{FloatKind, Type, TypeId, Types};

/// A message needs no more of a type than this, and LLVM 2.9's types can be cyclic.
const SPELLED_TYPES: usize = 40;

impl FloatKind {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Half => "half",
            Self::BFloat => "bfloat",
            Self::Single => "float",
            Self::Double => "double",
            Self::X86Extended => "x86_fp80",
            Self::Quad => "fp128",
            Self::PpcDoubleDouble => "ppc_fp128",
        }
    }
}

impl Types {
    /// A type for a message. A long one is cut short.
    pub fn spell(&self, id: TypeId) -> impl fmt::Display {
        Spelled(self, id)
    }
}

struct Spelled<'a>(&'a Types, TypeId);

impl fmt::Display for Spelled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Speller { types: self.0, f, budget: SPELLED_TYPES }.ty(self.1)
    }
}

struct Speller<'a, 'f> {
    types: &'a Types,
    f: &'a mut fmt::Formatter<'f>,
    budget: usize,
}

impl Speller<'_, '_> {
    fn ty(&mut self, id: TypeId) -> fmt::Result {
        let Some(budget) = self.budget.checked_sub(1) else { return self.f.write_str("…") };
        self.budget = budget;
        match &self.types[id] {
            Type::Void => self.f.write_str("void"),
            Type::Label => self.f.write_str("label"),
            Type::Metadata => self.f.write_str("metadata"),
            Type::Token => self.f.write_str("token"),
            Type::Mmx => self.f.write_str("x86_mmx"),
            Type::Amx => self.f.write_str("x86_amx"),
            Type::Int(bits) => write!(self.f, "i{bits}"),
            Type::Byte(bits) => write!(self.f, "b{bits}"),
            Type::Float(kind) => self.f.write_str(kind.keyword()),
            Type::Pointer { address_space: 0, pointee: None } => self.f.write_str("ptr"),
            Type::Pointer { address_space, pointee: None } => write!(self.f, "ptr addrspace({address_space})"),
            Type::Pointer { address_space: 0, pointee: Some(pointee) } => self.list("", &[*pointee], "*"),
            Type::Pointer { address_space, pointee: Some(pointee) } => {
                self.list("", &[*pointee], &format!(" addrspace({address_space})*"))
            }
            Type::Array { length, element } => self.list(&format!("[{length} x "), &[*element], "]"),
            Type::Vector { lanes, scalable, element } => {
                self.list(&format!("<{}{lanes} x ", if *scalable { "vscale x " } else { "" }), &[*element], ">")
            }
            Type::Struct(fields) => match &fields.name {
                Some(name) => write!(self.f, "%{}", name.escape_ascii()),
                None if fields.packed => self.list("<{ ", &fields.fields, " }>"),
                None => self.list("{ ", &fields.fields, " }"),
            },
            Type::Function(function) => {
                self.ty(function.result)?;
                let ending = if function.parameters.is_empty() { "...)" } else { ", ...)" };
                self.list(" (", &function.parameters, if function.variadic { ending } else { ")" })
            }
            Type::Target(target) => write!(self.f, "target(\"{}\")", target.name.escape_ascii()),
        }
    }

    fn list(&mut self, open: &str, ids: &[TypeId], close: &str) -> fmt::Result {
        self.f.write_str(open)?;
        for (position, &id) in ids.iter().take(SPELLED_TYPES + 1).enumerate() {
            self.f.write_str(if position == 0 { "" } else { ", " })?;
            self.ty(id)?;
        }
        self.f.write_str(close)
    }
}
