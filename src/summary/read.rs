//! Picks out of a summary's records what cannot be worked out again.

use super::Facts;
use super::codes::{HOTNESS_MASK, record, since};
use crate::bitstream::Record;
use crate::error::{Error, Result, ensure, malformed};
use crate::format::block;
use crate::format::fields::Fields;
use crate::ir::{GlobalId, Module, Value};
use crate::version::Release;

pub struct Reader<'a> {
    values: &'a [Value],
    strings: &'a [u8],
    version: u64,
    name_bytes: usize,
    facts: Facts,
    /// For the function whose record is next.
    type_uses: Vec<(u32, Vec<u64>)>,
}

impl<'a> Reader<'a> {
    pub fn new(block: u32, values: &'a [Value], strings: &'a [u8]) -> Self {
        let facts = Facts::new(block == block::THIN_SUMMARY);
        Self { values, strings, version: 0, name_bytes: 0, facts, type_uses: Vec::new() }
    }

    pub fn finish(self) -> Facts {
        self.facts
    }

    pub fn record(&mut self, record: &Record, module: &Module) -> Result<()> {
        let (code, operands) = (record.code, record.operands());
        match (code, operands) {
            (record::VERSION, _) => self.version = known_version(record)?,
            (record::FLAGS, &[flags, ..]) => self.facts.flags = flags,
            (record::FUNCTION | record::FUNCTION_WITH_HOTNESS | record::FUNCTION_WITH_FREQUENCIES, &[id, ..]) => {
                let function = self.subject(id, module)?;
                if !self.type_uses.is_empty() {
                    self.facts.type_uses.insert(function, std::mem::take(&mut self.type_uses));
                }
                match code {
                    record::FUNCTION_WITH_HOTNESS => self.hotness(function, operands)?,
                    record::FUNCTION_WITH_FREQUENCIES => self.facts.lose(Facts::FREQUENCIES),
                    _ => {}
                }
            }
            (record::VARIABLE, &[id, ..]) => _ = self.subject(id, module)?,
            (record::VIRTUAL_TABLE, &[id, _, _, references, ref rest @ ..]) => {
                let functions =
                    skip(rest, references)?.chunks_exact(2).map(|pair| Ok((self.global(pair[0])?, pair[1])));
                self.facts.virtual_functions.insert(self.global(id)?, functions.collect::<Result<_>>()?);
            }
            (record::COMPATIBLE_TABLES, &[offset, length, ref rest @ ..]) => {
                let name = self.strings.get(offset as usize..).and_then(|name| name.get(..length as usize));
                let Some(name) = name else { malformed!("the name of a type is outside the string table") };
                let tables = rest.chunks_exact(2).map(|pair| Ok((self.global(pair[1])?, pair[0])));
                let tables = tables.collect::<Result<_>>()?;
                self.name_bytes += name.len();
                ensure!(
                    self.name_bytes <= self.strings.len() * crate::limits::NAME_OVERLAP,
                    "the names of types overlap"
                );
                self.facts.compatible_tables.push((name.into(), tables));
            }
            (record::TYPE_TESTS..=record::CHECKED_CONSTANT_CALL, _) => self.type_uses.push((code, operands.to_vec())),
            (record::GUID, _) => self.facts.lose(Facts::CALL_TARGETS),
            (record::PARAMETER_ACCESSES, _) => self.facts.lose(Facts::STACK_SAFETY),
            (record::MEMORY_PROFILE_CALL | record::MEMORY_PROFILE_ALLOCATION, _) => {
                self.facts.lose(Facts::MEMORY_PROFILE);
            }
            _ => {}
        }
        Ok(())
    }

    fn find_global(&self, id: u64) -> Option<GlobalId> {
        self.values.get(usize::try_from(id).ok()?)?.global()
    }

    fn global(&self, id: u64) -> Result<GlobalId> {
        self.find_global(id).ok_or_else(|| Error::malformed(format_args!("the summary's value {id} is no global")))
    }

    /// The global that a record describes.
    fn subject(&mut self, id: u64, module: &Module) -> Result<GlobalId> {
        let global = self.global(id)?;
        if module[global].is_declaration() {
            self.facts.assembly_locals.push(global);
        }
        Ok(global)
    }

    fn hotness(&mut self, caller: GlobalId, operands: &[u64]) -> Result<()> {
        // The first version had counts of executions instead.
        if self.version < 2 {
            self.facts.lose(Facts::FREQUENCIES);
            return Ok(());
        }
        let has = |since: u64| u64::from(self.version >= since);
        let [references, rest @ ..] = skip(operands, 3 + has(since::FUNCTION_FLAGS))? else {
            malformed!("a record of the summary is too short")
        };
        let lists = skip(rest, has(since::READ_ONLY_REFERENCES) + has(since::WRITE_ONLY_REFERENCES))?;
        for call in skip(lists, *references)?.chunks_exact(2).filter(|call| call[1] & HOTNESS_MASK != 0) {
            // The profiled target of an indirect call has an id past those of the module.
            if let Some(callee) = self.find_global(call[0]) {
                self.facts.hotness.insert((caller, callee), call[1] & HOTNESS_MASK);
            }
        }
        Ok(())
    }
}

pub fn known_version(record: &Record) -> Result<u64> {
    match Fields::of(record).next()? {
        version if version > super::version(Release::LATEST) => Err(Error::unknown("summary version", version)),
        version => Ok(version),
    }
}

fn skip(operands: &[u64], count: u64) -> Result<&[u64]> {
    ensure!(count <= operands.len() as u64, "a record of the summary is too short");
    Ok(&operands[count as usize..])
}
