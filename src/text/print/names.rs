//! What globals, local values and blocks are called, and how text is escaped.

use std::fmt::{self, Write};

use hashbrown::{HashMap, HashSet};
use md5::{Digest, Md5};

use super::printer::Style;
use crate::ir::{Body, Build, ConstantKind, ConstantRef, GlobalId, GlobalKind, Kind, Module, PostOrder, TypeId, Value};
use crate::version::{Form, Release};

/// The names of a body's arguments, instructions and blocks, without `%`.
pub type LocalNames = HashMap<Value, String>;

/// A string in quotes.
pub struct Quoted<'a>(pub &'a [u8], pub Style);

/// A name after `@`, `%` or `$`: in quotes if it needs them.
pub struct Name<'a>(pub &'a [u8], pub Style);

/// A name that cannot have quotes, such as that of a metadata kind.
pub struct Bare<'a>(pub &'a [u8]);

fn is_name_byte(position: usize, byte: u8) -> bool {
    byte.is_ascii_alphabetic() || b"-$._".contains(&byte) || position != 0 && byte.is_ascii_digit()
}

fn escape(f: &mut fmt::Formatter<'_>, text: &[u8], is_plain: impl Fn(usize, u8) -> bool) -> fmt::Result {
    text.iter().enumerate().try_for_each(|(position, &byte)| match is_plain(position, byte) {
        true => f.write_char(byte.into()),
        false => write!(f, "\\{byte:02X}"),
    })
}

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(text, style) = *self;
        let looks_local = |position: usize| text.get(position + 1).is_some_and(u8::is_ascii_digit);
        f.write_char('"')?;
        escape(f, text, |position, byte| match byte {
            b'"' | b'\\' => false,
            b'%' => style == Style::Assembly || !looks_local(position),
            _ => (b' '..=b'~').contains(&byte),
        })?;
        f.write_char('"')
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = self.0.iter().enumerate().all(|(position, &byte)| byte != b'$' && is_name_byte(position, byte));
        if is_plain && !self.0.is_empty() { Bare(self.0).fmt(f) } else { Quoted(self.0, self.1).fmt(f) }
    }
}

impl fmt::Display for Bare<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        escape(f, self.0, is_name_byte)
    }
}

/// A short name that equal texts share.
pub fn fingerprint(text: impl AsRef<[u8]>) -> String {
    format!("{:012x}", u128::from_be_bytes(Md5::digest(text).into()) >> 80)
}

/// The order in which assembly lists globals, and so numbers those without a name.
pub fn in_text_order(module: &Module, syntax: Release) -> Vec<GlobalId> {
    let mut kinds = [GlobalKind::Variable, GlobalKind::Alias, GlobalKind::IFunc, GlobalKind::Function];
    // Relative virtual tables have these, and up to LLVM 15 `llvm-as` crashes unless it has met their functions.
    let is_equivalent = |(_, constant): (Value, ConstantRef)| constant.kind == ConstantKind::DsoLocalEquivalent;
    if !syntax.takes(Form::ForwardEquivalents) && module.pool.constants().any(is_equivalent) {
        kinds.reverse();
    }
    let by_kind = kinds.into_iter().flat_map(|kind| module.select_globals(|global| global.kind == kind));
    if syntax.takes(Form::ForwardNumberedAddressSpaces) {
        return by_kind.collect();
    }
    // Older releases take a global that they have not met yet to be in address space 0 (`LLParser::GetGlobalVal`).
    let must_precede_uses = |id: GlobalId| {
        let is_elsewhere = module.types.address_space(module[id].ty) != Some(0);
        is_elsewhere && (module[id].name.is_empty() || !syntax.takes(Form::ForwardAddressSpaces))
    };
    let (mut order, mut seen) = (Vec::new(), HashSet::new());
    for root in by_kind {
        let mut walk = PostOrder::from(Value::from(root));
        while let Some(value) = walk.next(|value, edges| {
            let is_new = value.global().is_none_or(|id| id == root || must_precede_uses(id)) && seen.insert(value);
            match (value.global(), module.scope().constant(value)) {
                (Some(id), _) if is_new => edges.follow(module[id].value.some()),
                (_, Some(constant)) if is_new => edges.follow(constant.operands.iter().copied()),
                _ => {}
            }
            is_new
        }) {
            order.extend(value.global());
        }
    }
    order
}

/// Each global's name, with `@`.
pub fn of_globals(module: &Module, style: Style, syntax: Release) -> Vec<String> {
    let mut names: Vec<_> = module.globals.iter().map(|global| format!("@{}", Name(&global.name, style))).collect();
    for (number, id) in in_text_order(module, syntax).into_iter().filter(|&id| module[id].name.is_empty()).enumerate() {
        names[id.index()] = format!("@{number}");
    }
    names
}

pub fn of_locals(body: &Body, style: Style) -> LocalNames {
    let given = if style == Style::Assembly { unique_names(body) } else { HashMap::new() };
    let arguments = (0..body.arguments.len()).map(|index| Value::new(Kind::Argument, index));
    let blocks_and_results = body.iter_blocks().flat_map(|(block, insts)| {
        let results = insts.iter().filter(|&&id| body[id].ty != TypeId::VOID).map(|&id| Value::from(id));
        std::iter::once(block.into()).chain(results)
    });
    let mut numbers = 0u32..;
    let named = |value: Value| match given.get(&value) {
        Some(name) => (value, Name(name, style).to_string()),
        None => (value, numbers.next().unwrap_or_default().to_string()),
    };
    arguments.chain(blocks_and_results).map(named).collect()
}

/// Bitcode may give two values one name. LLVM then counts up a suffix (`ValueSymbolTable::makeUniqueName`).
fn unique_names(body: &Body) -> HashMap<Value, Vec<u8>> {
    let (mut taken, mut suffix) = (HashSet::new(), 0u64);
    let names = body.names().map(|(value, name)| (value, &**name));
    let unique = |(value, name): (Value, &[u8])| {
        let mut own = name.to_vec();
        while !taken.insert(own.clone()) {
            suffix += 1;
            own = [name, suffix.to_string().as_bytes()].concat();
        }
        (value, own)
    };
    names.filter(|(_, name)| !name.is_empty()).map(unique).collect()
}

/// Whether one of the [`LocalNames`] only says its position. A name that starts with a digit is in quotes.
pub fn is_numbered(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_digit())
}
