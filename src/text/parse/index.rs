//! Turns the entries of a ThinLTO index into its records. An entry's number serves as its id.

use std::collections::BTreeSet;

use super::entries::{Entries, Item};
use super::lexer::ensure_at;
use crate::error::Result;
use crate::summary::codes::{TAIL_CALL, record, since, words_of_field};
use crate::summary::{Facts, Index, IndexKind, IndexedModule, hash_of_name};
use crate::version::{Keywords, keywords};

struct Encoder<'a, 'r> {
    entries: &'r Entries<'a>,
    index: Index,
    lost_hints: BTreeSet<&'static str>,
}

/// Also returns the hints that the text has and the records lack.
pub fn index(entries: &Entries, version: u64) -> Result<(Index, BTreeSet<&'static str>)> {
    let index = Index { version, ..Index::new(IndexKind::Combined, Some(Vec::new())) };
    let mut encoder = Encoder { entries, index, lost_hints: BTreeSet::new() };
    for (number, entry) in &entries.all {
        ensure_at!(entry.start, u32::try_from(*number).is_ok(), "the number of an entry has at most 32 bits");
        encoder.entry(*number, entry)?;
    }
    // A reader must have seen what an alias stands for.
    for aliases in [false, true] {
        for (number, entry) in entries.labelled("gv") {
            let mut summaries = entry.summaries().filter(|own| (own.label == b"alias") == aliases);
            summaries.try_for_each(|summary| encoder.summary(*number, summary))?;
        }
    }
    Ok((encoder.index, encoder.lost_hints))
}

impl Encoder<'_, '_> {
    fn entry(&mut self, id: u64, entry: &Item) -> Result<()> {
        let record = match entry.label {
            b"module" => {
                let hash = entry.field("hash")?;
                let hash = values(&hash.items)?.try_into().map_err(|_| hash.expected("five numbers"))?;
                self.index.modules.push(IndexedModule { id, path: entry.field("path")?.text.as_ref().into(), hash });
                return Ok(());
            }
            b"gv" => match (guid(entry)?, self.index.version >= since::SPLIT_GUIDS) {
                (guid, true) => (record::GUID, vec![id, guid >> 32, guid & u64::from(u32::MAX)]),
                (guid, false) => (record::GUID, vec![id, guid]),
            },
            b"typeid" => (record::TYPE_RESOLUTION, self.type_resolution(entry)?),
            b"flags" => (record::FLAGS, vec![entry.value()?]),
            b"blockcount" => (record::BLOCK_COUNT, vec![entry.value()?]),
            b"typeidCompatibleVTable" => {
                self.lost_hints.insert(Facts::VIRTUAL_TABLES);
                return Ok(());
            }
            _ => return Err(entry.expected("`module:`, `gv:`, `typeid:`, `flags:` or `blockcount:`")),
        };
        self.index.records.push(record);
        Ok(())
    }

    fn summary(&mut self, id: u64, summary: &Item) -> Result<()> {
        let flags = bits(&summary.field("flags")?.items, &keywords::SYMBOL_FIELD)?;
        let mut operands = vec![id, self.id(summary.field("module")?, "module")?, flags];
        let code = match summary.label {
            b"function" => {
                self.function(summary, &mut operands)?;
                record::INDEXED_FUNCTION_WITH_HOTNESS
            }
            b"variable" => {
                if self.index.version >= since::READ_ONLY_REFERENCES {
                    operands.push(bits(summary.list("varFlags"), &keywords::VARIABLE_FIELD)?);
                }
                self.lost_hints.extend(summary.get("vTableFuncs").map(|_| Facts::VIRTUAL_TABLES));
                operands.extend(self.references(summary)?.concat());
                record::INDEXED_VARIABLE
            }
            b"alias" => {
                operands.push(self.id(summary.field("aliasee")?, "gv")?);
                record::INDEXED_ALIAS
            }
            _ => return Err(summary.expected("`function:`, `variable:` or `alias:`")),
        };
        self.index.records.push((code, operands));
        Ok(())
    }

    fn function(&mut self, summary: &Item, operands: &mut Vec<u64>) -> Result<()> {
        if let Some(profile) = summary.get("allocs").or(summary.get("callsites")) {
            return Err(profile.expected("an index without a memory profile, which can be converted only as bitcode"));
        }
        self.lost_hints.extend(summary.get("params").map(|_| Facts::STACK_SAFETY));
        self.index.records.extend(self.entries.type_uses(summary)?);
        let (version, references) = (self.index.version, self.references(summary)?);
        let [others, read_only, write_only] = references.each_ref().map(|list| list.len() as u64);
        operands.push(summary.field("insts")?.value()?);
        operands.push(bits(summary.list("funcFlags"), &keywords::FUNCTION_FIELD)?);
        operands.extend((version >= since::ENTRY_COUNTS).then_some(0));
        operands.push(others + read_only + write_only);
        operands.extend((version >= since::READ_ONLY_REFERENCES).then_some(read_only));
        operands.extend((version >= since::WRITE_ONLY_REFERENCES).then_some(write_only));
        operands.extend(references.concat());
        for call in summary.list("calls") {
            self.lost_hints.extend(call.get("relbf").map(|_| Facts::FREQUENCIES));
            let hotness = call.get("hotness").map_or(Ok(0), |hotness| word(hotness, &keywords::HOTNESS))?;
            let tail = if call.number("tail")? == 0 { 0 } else { TAIL_CALL };
            operands.extend([self.id(call.field("callee")?, "gv")?, hotness | tail]);
        }
        Ok(())
    }

    /// In the three lists that a record has: most references, those that only load, and those that only store.
    fn references(&self, summary: &Item) -> Result<[Vec<u64>; 3]> {
        let mut lists = [Vec::new(), Vec::new(), Vec::new()];
        for reference in summary.list("refs") {
            let list = match reference.label {
                b"readonly" => 1,
                b"writeonly" => 2,
                _ => 0,
            };
            lists[list].push(self.id(reference, "gv")?);
        }
        Ok(lists)
    }

    fn id(&self, reference: &Item, label: &str) -> Result<u64> {
        let is_right = self.entries.behind(reference).is_some_and(|entry| entry.label == label.as_bytes());
        reference
            .entry
            .filter(|_| is_right)
            .ok_or_else(|| reference.expected(format_args!("the number of a `{label}:`")))
    }

    fn type_resolution(&mut self, entry: &Item) -> Result<Vec<u64>> {
        let summary = entry.field("summary")?;
        let test = summary.field("typeTestRes")?;
        let mut operands = self.string(&entry.field("name")?.text).to_vec();
        operands.push(word(test.field("kind")?, &keywords::TYPE_TEST_RESOLUTION)?);
        for label in ["sizeM1BitWidth", "alignLog2", "sizeM1", "bitMask", "inlineBits"] {
            operands.push(test.number(label)?);
        }
        for slot in summary.list("wpdResolutions") {
            let resolution = slot.field("wpdRes")?;
            operands.extend([slot.number("offset")?, word(resolution.field("kind")?, &keywords::CALL_RESOLUTION)?]);
            operands.extend(self.string(resolution.get("singleImplName").map_or(&[], |name| &name.text)));
            let (pairs, []) = resolution.list("resByArg").as_chunks() else {
                return Err(resolution.expected("a `byArg:` after each `args:`"));
            };
            operands.push(pairs.len() as u64);
            for [arguments, outcome] in pairs {
                operands.push(arguments.items.len() as u64);
                operands.extend(values(&arguments.items)?);
                operands.push(word(outcome.field("kind")?, &keywords::ARGUMENT_RESOLUTION)?);
                operands.extend([outcome.number("info")?, outcome.number("byte")?, outcome.number("bit")?]);
            }
        }
        Ok(operands)
    }

    /// Its offset in the string table, and its length.
    fn string(&mut self, text: &[u8]) -> [u64; 2] {
        let strings = self.index.strings.get_or_insert_default();
        strings.extend_from_slice(text);
        [(strings.len() - text.len()) as u64, text.len() as u64]
    }
}

/// The number of a local symbol depends on the name of its source file, which an index does not have.
fn guid(entry: &Item) -> Result<u64> {
    let is_local = |summary: &Item| {
        let linkage = summary.get("flags").and_then(|flags| flags.get("linkage"));
        linkage.is_some_and(|linkage| matches!(&*linkage.text, b"internal" | b"private"))
    };
    match entry.get("name") {
        Some(name) if !entry.summaries().any(is_local) => {
            Ok(hash_of_name(name.text.strip_prefix(b"\x01").unwrap_or(&name.text)))
        }
        _ => entry.field("guid")?.value(),
    }
}

fn values(items: &[Item]) -> Result<Vec<u64>> {
    items.iter().map(Item::value).collect()
}

fn word(item: &Item, table: &Keywords) -> Result<u64> {
    table.find(&item.text).map(|keyword| keyword.number).ok_or_else(|| item.expected("a word that LLVM has for this"))
}

/// Packs fields, whose masks the table has, into one operand.
fn bits(fields: &[Item], table: &Keywords) -> Result<u64> {
    fields.iter().try_fold(0, |bits, item| {
        let field = table.find(item.label).ok_or_else(|| item.expected("the name of a flag"))?;
        let value = words_of_field(field.name).map_or_else(|| item.value(), |words| word(item, words))?;
        let shift = field.number.trailing_zeros();
        ensure_at!(item.start, value <= field.number >> shift, "`{}` is at most {}", field.name, field.number >> shift);
        Ok(bits | value << shift)
    })
}
