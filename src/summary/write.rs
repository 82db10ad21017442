//! Encodes a summary in a release's version.

use super::codes::{FunctionFlags, record, since};
use super::{Entry, Facts, Summary};
use crate::bitstream::BlockWriter;
use crate::format::block;
use crate::ir::*;
use crate::version::{Attr, Release};

struct Writer<'a, F> {
    module: &'a Module,
    facts: &'a Facts,
    version: u64,
    id_of: F,
    operands: Vec<u64>,
}

impl Summary<'_> {
    pub fn is_thin(&self) -> bool {
        self.facts.is_thin
    }

    /// `id_of` numbers the globals. The names of types are added to `strings`, the string table.
    pub fn write(
        &self,
        out: &mut BlockWriter,
        module: &Module,
        release: Release,
        id_of: impl Fn(GlobalId) -> u64,
        strings: &mut Vec<u8>,
    ) {
        let (facts, version) = (self.facts, super::version(release));
        let mut writer = Writer { module, facts, version, id_of, operands: Vec::new() };
        out.block(if facts.is_thin { block::THIN_SUMMARY } else { block::FULL_SUMMARY }, 4, |out| {
            out.record(record::VERSION, &[version]);
            if version >= since::FLAGS {
                out.record(record::FLAGS, &[facts.flags & release.values().summary_flags]);
            }
            self.entries.iter().for_each(|entry| writer.entry(out, entry));
            if version >= since::WRITE_ONLY_REFERENCES {
                writer.compatible_tables(out, strings);
            }
            if version >= since::BLOCK_COUNT {
                out.record(record::BLOCK_COUNT, &[module.bodies.iter().map(|body| body.blocks().len() as u64).sum()]);
            }
        });
    }
}

impl<F: Fn(GlobalId) -> u64> Writer<'_, F> {
    fn entry(&mut self, out: &mut BlockWriter, entry: &Entry) {
        let global = &self.module[entry.global];
        self.operands.clear();
        self.operands.extend([(self.id_of)(entry.global), symbol_flags(global, entry, self.version)]);
        let code = match entry.aliasee {
            Some(aliasee) => {
                self.operands.push((self.id_of)(aliasee));
                record::ALIAS
            }
            None if global.is_function() => {
                let type_uses = self.facts.type_uses.get(&entry.global).into_iter().flatten();
                type_uses.for_each(|(code, operands)| out.record(*code, operands));
                self.function(global, entry)
            }
            None => self.variable(global, entry),
        };
        out.record(code, &self.operands);
    }

    fn function(&mut self, global: &Global, entry: &Entry) -> u32 {
        let flags = entry.traits | declared_flags(self.module, global);
        let Self { operands, id_of, .. } = self;
        operands.extend([entry.instruction_count as u64, flags.bits(), entry.references.len() as u64]);
        operands.extend((self.version >= since::READ_ONLY_REFERENCES).then_some(entry.read_only_count as u64));
        operands.extend((self.version >= since::WRITE_ONLY_REFERENCES).then_some(entry.write_only_count as u64));
        operands.extend(entry.references.iter().map(|&id| id_of(id)));
        let hotness = |callee: GlobalId| self.facts.hotness.get(&(entry.global, callee)).copied().unwrap_or(0);
        operands.extend(entry.calls.iter().flat_map(|&callee| [id_of(callee), hotness(callee)]));
        record::FUNCTION_WITH_HOTNESS
    }

    fn variable(&mut self, global: &Global, entry: &Entry) -> u32 {
        let flags = self.variable_flags(global);
        let Self { operands, id_of, .. } = self;
        operands.extend((self.version >= since::READ_ONLY_REFERENCES).then_some(flags));
        let functions =
            self.facts.virtual_functions.get(&entry.global).filter(|_| self.version >= since::WRITE_ONLY_REFERENCES);
        operands.extend(functions.map(|_| entry.references.len() as u64));
        operands.extend(entry.references.iter().map(|&id| id_of(id)));
        let Some(functions) = functions else { return record::VARIABLE };
        let functions = functions.iter().filter(|&&(function, _)| !self.module[function].removed);
        operands.extend(functions.flat_map(|&(function, offset)| [id_of(function), offset]));
        record::VIRTUAL_TABLE
    }

    /// The thin link starts from the claims that nothing writes it and nothing reads it, and clears what it disproves.
    fn variable_flags(&self, global: &Global) -> u64 {
        use Linkage::*;
        let may_become_local = matches!(global.linkage, External | Internal | Private | WeakOdr | LinkonceOdr)
            && !global.is_declaration()
            && global.comdat.is_none()
            && global.dll_storage != DllStorage::Export;
        let may_be_unread = may_become_local && !global.is_constant && self.version >= since::WRITE_ONLY_REFERENCES;
        let claims = u64::from(may_become_local) | u64::from(may_be_unread) << 1;
        if self.version < since::BLOCK_COUNT {
            return claims;
        }
        let scope = Scope { module: self.module, body: None };
        let is_visibility =
            |attachment: &&Attachment| self.module.metadata_kinds[attachment.kind as usize] == "vcall_visibility";
        let visibility = global.attachments.iter().find(is_visibility);
        let visibility =
            visibility.and_then(|attachment| scope.wrapped_unsigned(*scope.tuple(attachment.node).first()?));
        claims | u64::from(global.is_constant) << 2 | (visibility.unwrap_or(0) & 3) << 3
    }

    fn compatible_tables(&mut self, out: &mut BlockWriter, strings: &mut Vec<u8>) {
        for (name, tables) in &self.facts.compatible_tables {
            self.operands.clear();
            self.operands.extend([strings.len() as u64, name.len() as u64]);
            strings.extend_from_slice(name);
            let tables = tables.iter().filter(|&&(table, _)| !self.module[table].removed);
            self.operands.extend(tables.flat_map(|&(table, offset)| [offset, (self.id_of)(table)]));
            out.record(record::COMPATIBLE_TABLES, &self.operands);
        }
    }
}

fn symbol_flags(global: &Global, entry: &Entry, version: u64) -> u64 {
    // The only declarations with entries are those of the assembly's local symbols.
    let linkage = if global.is_declaration() { Linkage::Internal } else { global.linkage };
    let is_local_to_image = global.dso_local || global.linkage.is_local() || global.visibility != Visibility::Default;
    let has_no_identity = match global.unnamed_addr {
        UnnamedAddr::Local if version >= since::HIDING_OF_LOCALLY_UNNAMED => {
            global.kind != GlobalKind::Variable || global.is_constant
        }
        other => other == UnnamedAddr::Global,
    };
    let may_hide = linkage == Linkage::LinkonceOdr && has_no_identity;
    let flags = [entry.is_pinned, entry.is_live, is_local_to_image, may_hide];
    let flags = flags.into_iter().zip(4..).map(|(is_set, bit)| u64::from(is_set) << bit);
    linkage_number(linkage) | flags.sum::<u64>() | u64::from(global.visibility) << 8
}

/// Summaries number linkages differently from the records of globals.
fn linkage_number(linkage: Linkage) -> u64 {
    match linkage {
        Linkage::External => 0,
        Linkage::AvailableExternally => 1,
        Linkage::Linkonce => 2,
        Linkage::LinkonceOdr | Linkage::LinkonceOdrAutoHide => 3,
        Linkage::Weak => 4,
        Linkage::WeakOdr => 5,
        Linkage::Appending => 6,
        Linkage::Internal => 7,
        Linkage::Private | Linkage::LinkerPrivate | Linkage::LinkerPrivateWeak => 8,
        Linkage::ExternWeak => 9,
        Linkage::Common => 10,
    }
}

/// The flags that repeat a function's attributes.
fn declared_flags(module: &Module, global: &Global) -> FunctionFlags {
    /// `memory(...)` has a bit to read and a bit to write for each kind of memory, and a version in its top byte.
    const ACCESSES: u64 = u64::MAX >> 8;
    const WRITES: u64 = ACCESSES / 3 * 2;
    let flags = module.attributes.at(global.attributes, Slot::FUNCTION).iter().map(|attribute| match attribute {
        Attribute::Known(Attr::Readnone, _) => FunctionFlags::READS_NOTHING,
        Attribute::Known(Attr::Readonly, _) => FunctionFlags::ONLY_READS,
        Attribute::Known(Attr::Memory, Payload::Number(bits)) if bits & ACCESSES == 0 => FunctionFlags::READS_NOTHING,
        Attribute::Known(Attr::Memory, Payload::Number(bits)) if bits & WRITES == 0 => FunctionFlags::ONLY_READS,
        Attribute::Known(Attr::Norecurse, _) => FunctionFlags::NO_RECURSE,
        Attribute::Known(Attr::Noinline, _) => FunctionFlags::NO_INLINE,
        Attribute::Known(Attr::Alwaysinline, _) => FunctionFlags::ALWAYS_INLINE,
        Attribute::Known(Attr::Nounwind, _) => FunctionFlags::NO_UNWIND,
        _ => FunctionFlags::empty(),
    });
    let mut flags: FunctionFlags = flags.collect();
    flags.set(FunctionFlags::UNALIASED_RESULT, module.attributes.has(global.attributes, Slot::RESULT, Attr::Noalias));
    flags
}
