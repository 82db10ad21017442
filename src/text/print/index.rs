//! The entries of a ThinLTO index, from its records.

use std::collections::BTreeMap;

use super::names::Quoted;
use super::printer::Style;
use crate::error::{Error, Result, ensure};
use crate::format::fields::Fields;
use crate::limits;
use crate::summary::Index;
use crate::summary::codes::{HOTNESS_MASK, TAIL_CALL, record, since, words_of_field};
use crate::version::{Form, Keywords, Release, keywords};

struct IndexPrinter<'a> {
    index: &'a Index,
    syntax: Release,
    /// The number of each module's entry, by its id.
    modules: BTreeMap<u64, usize>,
    /// By value id.
    symbols: BTreeMap<u64, Symbol>,
    /// For the function whose record is next, by the code of each list.
    type_uses: BTreeMap<u32, Vec<String>>,
    /// The entries that follow those of the symbols.
    last: Vec<String>,
    /// How much more of the string table may be printed. Any number of records can name the same part of it.
    name_bytes: usize,
}

struct Symbol {
    entry: usize,
    guid: u64,
    summaries: Vec<String>,
}

/// The index as the `llvm-as` of `syntax` reads it, which is a release that reads its version.
pub fn index(index: &Index, syntax: Release) -> Result<String> {
    if !index.has_text() {
        return Err(Error::usage("assembly has no entries for a thin-link file, or for an index from before LLVM 6"));
    }
    let mut printer = IndexPrinter {
        index,
        syntax,
        modules: index.modules.iter().map(|module| module.id).zip(0..).collect(),
        symbols: BTreeMap::new(),
        type_uses: BTreeMap::new(),
        last: Vec::new(),
        name_bytes: index.strings.as_ref().map_or(0, Vec::len) * limits::NAME_OVERLAP,
    };
    index.records.iter().try_for_each(|(code, operands)| printer.record(*code, Fields(operands)))?;

    let modules = index.modules.iter().map(|module| {
        format!("module: (path: {}, hash: ({}))", Quoted(&module.path, Style::Assembly), numbers(&module.hash))
    });
    let mut symbols: Vec<_> = printer.symbols.values().collect();
    symbols.sort_by_key(|symbol| symbol.entry);
    let separator = if syntax.takes(Form::SummaryLists) { ", " } else { "), (" };
    let symbols = symbols.iter().map(|Symbol { guid, summaries, .. }| match summaries.is_empty() {
        true => format!("gv: (guid: {guid})"),
        false => format!("gv: (guid: {guid}, summaries: ({}))", summaries.join(separator)),
    });
    let entries = modules.chain(symbols).chain(printer.last);
    Ok(entries.enumerate().map(|(number, entry)| format!("^{number} = {entry}\n")).collect())
}

impl IndexPrinter<'_> {
    /// [`Index`] reports the records that are left out here.
    fn record(&mut self, code: u32, mut fields: Fields) -> Result<()> {
        match code {
            record::GUID => {
                let (id, first) = (fields.next()?, fields.next()?);
                let guid = fields.optional().map_or(first, |low| first << 32 | low);
                let symbol =
                    Symbol { entry: self.index.modules.len() + self.symbols.len(), guid, summaries: Vec::new() };
                ensure!(self.symbols.insert(id, symbol).is_none(), "the index has two symbols with the id {id}");
            }
            record::INDEXED_FUNCTION..=record::INDEXED_VARIABLE | record::INDEXED_ALIAS => {
                self.summary(code, fields)?
            }
            record::TYPE_TESTS..=record::CHECKED_CONSTANT_CALL => self.type_use(code, fields)?,
            record::TYPE_RESOLUTION => self.type_resolution(fields)?,
            record::FLAGS | record::BLOCK_COUNT if self.syntax.takes(Form::IndexFlags) => {
                let label = if code == record::FLAGS { "flags" } else { "blockcount" };
                self.last.push(format!("{label}: {}", fields.next()?));
            }
            _ => {}
        }
        Ok(())
    }

    fn summary(&mut self, code: u32, mut fields: Fields) -> Result<()> {
        let (id, module) = (fields.next()?, fields.next()?);
        let module = self.modules.get(&module).ok_or_else(|| absent("module", module))?;
        let head = format!("module: ^{module}, flags: ({})", self.fields(fields.next()?, &keywords::SYMBOL_FIELD)?);
        let text = match code {
            record::INDEXED_ALIAS => format!("alias: ({head}, aliasee: {})", self.reference(fields.next()?)?),
            record::INDEXED_VARIABLE => {
                let flags = self.operand_since(since::READ_ONLY_REFERENCES, &mut fields)?;
                let flags = self.fields(flags, &keywords::VARIABLE_FIELD)?;
                let flags = if flags.is_empty() { flags } else { format!(", varFlags: ({flags})") };
                format!("variable: ({head}{flags}{})", self.references(fields.rest(), 0, 0)?)
            }
            _ => format!("function: ({head}, {})", self.function(code, fields)?),
        };
        self.symbols.get_mut(&id).ok_or_else(|| absent("symbol", id))?.summaries.push(text);
        Ok(())
    }

    fn function(&mut self, code: u32, mut fields: Fields) -> Result<String> {
        let (size, flags) = (fields.next()?, self.fields(fields.next()?, &keywords::FUNCTION_FIELD)?);
        self.operand_since(since::ENTRY_COUNTS, &mut fields)?;
        let count = fields.next()?;
        let read_only = self.operand_since(since::READ_ONLY_REFERENCES, &mut fields)?;
        let write_only = self.operand_since(since::WRITE_ONLY_REFERENCES, &mut fields)?;
        let references = self.references(fields.take(count)?, read_only, write_only)?;
        let mut calls = Vec::new();
        while let Some(callee) = fields.optional() {
            let details = if code == record::INDEXED_FUNCTION { 0 } else { fields.next()? };
            let hotness = self.word(details & HOTNESS_MASK, &keywords::HOTNESS)?;
            let tail = if details & TAIL_CALL != 0 && self.syntax.takes(Form::TailCalls) { ", tail: 1" } else { "" };
            calls.push(format!("(callee: {}, hotness: {hotness}{tail})", self.reference(callee)?));
        }
        let mut type_uses = Vec::new();
        for (code, uses) in std::mem::take(&mut self.type_uses) {
            type_uses.push(format!("{}: ({})", self.word(code.into(), &keywords::TYPE_USE)?, uses.join(", ")));
        }
        let (calls, type_uses) = (list("calls", &calls), list("typeIdInfo", &type_uses));
        Ok(format!("insts: {size}, funcFlags: ({flags}){calls}{type_uses}{references}"))
    }

    fn operand_since(&self, version: u64, fields: &mut Fields) -> Result<u64> {
        if self.index.version >= version { fields.next() } else { Ok(0) }
    }

    fn references(&self, ids: &[u64], read_only: u64, write_only: u64) -> Result<String> {
        let references = ids.iter().enumerate().map(|(position, &id)| {
            let access = match (ids.len() - position) as u64 {
                from_end if from_end <= write_only => "writeonly ",
                from_end if from_end - write_only <= read_only => "readonly ",
                _ => "",
            };
            Ok(format!("{access}{}", self.reference(id)?))
        });
        Ok(list("refs", &references.collect::<Result<Vec<_>>>()?))
    }

    fn reference(&self, id: u64) -> Result<String> {
        Ok(format!("^{}", self.symbols.get(&id).ok_or_else(|| absent("symbol", id))?.entry))
    }

    fn type_use(&mut self, code: u32, mut fields: Fields) -> Result<()> {
        while let Some(ty) = fields.optional() {
            let mut text = ty.to_string();
            if code != record::TYPE_TESTS {
                text = format!("vFuncId: (guid: {ty}, offset: {})", fields.next()?);
            }
            if code >= record::ASSUMED_CONSTANT_CALL {
                let arguments: Vec<_> = fields.rest().iter().map(u64::to_string).collect();
                text = format!("({text}{})", list("args", &arguments));
            }
            self.type_uses.entry(code).or_default().push(text);
        }
        Ok(())
    }

    fn type_resolution(&mut self, mut fields: Fields) -> Result<()> {
        let name = self.string(&mut fields)?;
        let mut test = format!("kind: {}", self.word(fields.next()?, &keywords::TYPE_TEST_RESOLUTION)?);
        test += &labelled(&["sizeM1BitWidth", "alignLog2", "sizeM1", "bitMask", "inlineBits"], &mut fields)?;
        let mut slots = Vec::new();
        while let Some(offset) = fields.optional() {
            let kind = self.word(fields.next()?, &keywords::CALL_RESOLUTION)?;
            let (callee, mut outcomes) = (self.string(&mut fields)?, Vec::new());
            for _ in 0..fields.next()? {
                let count = fields.next()?;
                let arguments = numbers(fields.take(count)?);
                let kind = self.word(fields.next()?, &keywords::ARGUMENT_RESOLUTION)?;
                let rest = labelled(&["info", "byte", "bit"], &mut fields)?;
                outcomes.push(format!("args: ({arguments}), byArg: (kind: {kind}{rest})"));
            }
            let outcomes = list("resByArg", &outcomes);
            slots.push(format!("(offset: {offset}, wpdRes: (kind: {kind}, singleImplName: {callee}{outcomes}))"));
        }
        let slots = list("wpdResolutions", &slots);
        self.last.push(format!("typeid: (name: {name}, summary: (typeTestRes: ({test}){slots}))"));
        Ok(())
    }

    fn string(&mut self, fields: &mut Fields) -> Result<String> {
        let (offset, length) = (fields.next()?, fields.next()? as usize);
        let text = self.index.strings.as_ref().and_then(|strings| strings.get(offset as usize..)?.get(..length));
        let text = text.ok_or_else(|| absent("string", offset))?;
        ensure!(length <= self.name_bytes, "the names of types overlap");
        self.name_bytes -= length;
        Ok(Quoted(text, Style::Assembly).to_string())
    }

    /// Unpacks an operand. A release ignores the bits that it has no field for, in bitcode too.
    fn fields(&self, bits: u64, table: &Keywords) -> Result<String> {
        let fields = table.of(self.syntax).map(|field| {
            let value = (bits & field.number) >> field.number.trailing_zeros();
            Ok(match words_of_field(field.name) {
                Some(words) => format!("{}: {}", field.name, self.word(value, words)?),
                None => format!("{}: {value}", field.name),
            })
        });
        Ok(fields.collect::<Result<Vec<_>>>()?.join(", "))
    }

    fn word(&self, number: u64, table: &Keywords) -> Result<&'static str> {
        table.nearest_name(number, self.syntax).ok_or_else(|| Error::unknown("code in a summary", number))
    }
}

fn absent(what: &str, id: u64) -> Error {
    Error::malformed(format_args!("the index has no {what} {id}"))
}

/// A list after a comma. An empty one cannot be written.
fn list(label: &str, items: &[String]) -> String {
    if items.is_empty() { String::new() } else { format!(", {label}: ({})", items.join(", ")) }
}

fn numbers(numbers: &[u64]) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(", ")
}

fn labelled(labels: &[&str], fields: &mut Fields) -> Result<String> {
    labels.iter().map(|label| Ok(format!(", {label}: {}", fields.next()?))).collect()
}
