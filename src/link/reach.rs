//! Marks the globals that are needed, following names from module to module.

use bstr::{BStr, ByteSlice};
use hashbrown::HashMap;
use smallvec::SmallVec;

use super::lists::{self, Entry};
use crate::error::{Error, ErrorKind, Result};
use crate::ir::*;

/// What is needed of one module.
#[derive(Clone)]
pub struct Live {
    globals: Vec<bool>,
    constants: Vec<bool>,
    /// Those that were asked for by name.
    pub(super) kept: Vec<GlobalId>,
}

impl Live {
    /// Whether a global or a constant of the header is needed.
    pub fn has(&self, value: Value) -> bool {
        match value.kind() {
            Kind::Global => self.globals[value.index()],
            Kind::Constant => self.constants[value.index()],
            _ => false,
        }
    }

    /// Whether the module adds no code and no data.
    pub fn is_empty(&self, module: &Header) -> bool {
        let defines = |(id, global): (GlobalId, &Global)| self.has(id.into()) && !global.is_declaration();
        let has_entries = |list: &Global| module.scope().operands(list.value).iter().any(|&entry| self.has(entry));
        module.asm.iter().all(|(_, text)| text.is_empty())
            && !module.iter_globals().any(defines)
            && !module.globals.iter().filter(|global| lists::is_list(global)).any(has_entries)
    }
}

/// A global or a constant, by the position of its module.
type Thing = (usize, Value);

/// Marks what the definitions named in `keep` reach. Without any, it starts from each definition that LLVM's linker
/// takes whether it is used or not. Constructors, `llvm.used` and what module-level assembly mentions always count.
///
/// A name stands for every definition that has it. Fails if one in `keep` has none.
pub fn reach(modules: &[&Module], keep: &[String]) -> Result<Vec<Live>> {
    let mut walk = Walk::new(modules, !keep.is_empty());
    let mut missing = Vec::new();
    for name in keep {
        if !walk.keep(name.as_bytes().as_bstr()) {
            missing.push(format!("@{name}"));
        }
    }
    if !missing.is_empty() {
        return Err(Error::new(
            ErrorKind::Link,
            format_args!("nothing defines {}, which is to be kept", missing.join(" or ")),
        ));
    }
    while let Some(thing) = walk.pending.pop() {
        walk.visit(thing);
    }
    Ok(walk.live)
}

struct Walk<'a> {
    modules: &'a [&'a Module],
    live: Vec<Live>,
    pending: Vec<Thing>,
    /// Every named global, local or not.
    named: HashMap<&'a BStr, SmallVec<[(usize, GlobalId); 1]>>,
    /// What is needed as soon as a global is, though that does not mention it.
    dependents: HashMap<Thing, Vec<Value>>,
    comdat_members: HashMap<(usize, u32), Vec<GlobalId>>,
    section_members: HashMap<&'a BStr, Vec<Thing>>,
}

impl<'a> Walk<'a> {
    fn new(modules: &'a [&'a Module], is_pruning: bool) -> Self {
        let nothing = |module: &&Module| Live {
            globals: vec![false; module.globals.len()],
            constants: vec![false; module.pool.constant_count()],
            kept: Vec::new(),
        };
        let mut walk = Self {
            modules,
            live: modules.iter().map(nothing).collect(),
            pending: Vec::new(),
            named: HashMap::new(),
            dependents: HashMap::new(),
            comdat_members: HashMap::new(),
            section_members: HashMap::new(),
        };
        for unit in 0..modules.len() {
            walk.index(unit, is_pruning);
        }
        for (unit, module) in modules.iter().enumerate() {
            module.asm.iter().for_each(|(_, text)| walk.need_mentioned(unit, text));
        }
        walk
    }

    fn index(&mut self, unit: usize, is_pruning: bool) {
        let module = self.modules[unit];
        for (id, global) in module.iter_globals() {
            if lists::is_list(global) {
                for &entry in module.scope().operands(global.value) {
                    match lists::fate(module.scope(), global, entry, is_pruning) {
                        Entry::Always => self.need(unit, entry),
                        Entry::With(owner) => self.dependents.entry((unit, owner.into())).or_default().push(entry),
                        Entry::Never => {}
                    }
                }
                continue;
            }
            if global.is_declaration() {
                continue;
            }
            self.named.entry(global.name.as_bstr()).or_default().push((unit, id));
            if let Some(comdat) = global.comdat {
                self.comdat_members.entry((unit, comdat)).or_default().push(id);
            }
            if let Some(section) = global.section.and_then(|index| module.sections.get(index as usize)) {
                self.section_members.entry(section.as_bstr()).or_default().push((unit, id.into()));
            }
            if !is_pruning && !is_discardable(global.linkage) {
                self.need(unit, id.into());
            }
        }
    }

    /// Returns whether anything defines the name. A local definition counts where there is no other.
    fn keep(&mut self, name: &BStr) -> bool {
        let mut found = self.named.get(name).cloned().unwrap_or_default();
        let is_local = |(unit, id): (usize, GlobalId)| self.modules[unit][id].linkage.is_local();
        if !found.iter().copied().all(is_local) {
            found.retain(|symbol| !is_local(*symbol));
        }
        for &(unit, id) in &found {
            self.live[unit].kept.push(id);
            self.need(unit, id.into());
        }
        !found.is_empty()
    }

    fn need(&mut self, unit: usize, value: Value) {
        let live = &mut self.live[unit];
        let mark = match value.kind() {
            Kind::Global => &mut live.globals[value.index()],
            Kind::Constant => &mut live.constants[value.index()],
            _ => return,
        };
        if !std::mem::replace(mark, true) {
            self.pending.push((unit, value));
        }
    }

    /// The definitions that a name stands for in one module.
    fn need_named(&mut self, user: usize, name: &BStr) {
        for (unit, id) in self.named.get(name).cloned().unwrap_or_default() {
            if unit == user || !self.modules[unit][id].linkage.is_local() {
                self.need(unit, id.into());
            }
        }
    }

    fn need_mentioned(&mut self, unit: usize, assembly: &[u8]) {
        for word in words_of(assembly) {
            self.need_named(unit, word);
        }
    }

    fn visit(&mut self, (unit, value): Thing) {
        let module = self.modules[unit];
        let Some(id) = value.global() else {
            let constant = module.pool.constant(value.index());
            constant.operands.iter().for_each(|&operand| self.need(unit, operand));
            return constant.asm().into_iter().for_each(|asm| self.need_mentioned(unit, &asm.text));
        };
        let global = &module[id];
        global.operands().into_iter().for_each(|operand| self.need(unit, operand));
        for dependent in self.dependents.remove(&(unit, value)).unwrap_or_default() {
            self.need(unit, dependent);
        }
        for member in global.comdat.and_then(|comdat| self.comdat_members.remove(&(unit, comdat))).unwrap_or_default() {
            self.need(unit, member.into());
        }
        if !global.linkage.is_local() && !global.name.is_empty() {
            self.need_named(unit, global.name.as_bstr());
        }
        // An ELF linker defines these two at the ends of a section.
        let section = global.name.strip_prefix(b"__start_").or(global.name.strip_prefix(b"__stop_"));
        for (unit, member) in section.and_then(|name| self.section_members.remove(name.as_bstr())).unwrap_or_default() {
            self.need(unit, member);
        }
        let body = module.body_of(id);
        if let Some(body) = body {
            body.pool.all_operands().iter().for_each(|&operand| self.need(unit, operand));
            body.pool.asms().iter().for_each(|asm| self.need_mentioned(unit, &asm.text));
        }
        // Other metadata keeps nothing, but the verifier wants `!associated` to name a global.
        let scope = Scope { module, body };
        for attachment in body.map_or(&*global.attachments, Body::attachments) {
            if module.metadata_kinds.get(attachment.kind as usize).is_some_and(|kind| kind == "associated") {
                let targets = scope.tuple(attachment.node).iter().filter_map(|&operand| scope.unwrapped(operand));
                targets.for_each(|target| self.need(unit, target));
            }
        }
    }
}

/// Whether a definition may go if nothing uses it (`GlobalValue::isDiscardableIfUnused`).
fn is_discardable(linkage: Linkage) -> bool {
    use Linkage::*;
    linkage.is_local() || matches!(linkage, Linkonce | LinkonceOdr | LinkonceOdrAutoHide | AvailableExternally)
}

/// What may be names of globals in assembly, with and without the underscore that some platforms add.
pub(super) fn words_of(assembly: &[u8]) -> impl Iterator<Item = &BStr> {
    let words = assembly.split(|&byte| !(byte.is_ascii_alphanumeric() || b"_.$".contains(&byte)));
    let spellings = words.flat_map(|word| [Some(word), word.strip_prefix(b"_"), word.strip_prefix(b"$")]);
    spellings.flatten().filter(|word| !word.is_empty()).map(BStr::new)
}
