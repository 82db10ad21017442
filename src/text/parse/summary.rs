//! The entries of a summary for link-time optimization. Only what cannot be worked out again is taken from them.

use std::borrow::Cow;

use hashbrown::HashMap;

use super::lexer::{Name, Spelled, Token, decimal, ensure_at};
use super::parser::Parser;
use crate::error::{Error, Result};
use crate::ir::{Build, GlobalId};
use crate::limits;
use crate::summary::{Facts, codes, hash_of_name};
use crate::version::{Form, keywords};

/// Every entry is made of these, in the manner of `gv: (name: "f", refs: (readonly ^1))`.
#[derive(Default)]
pub struct Item<'a> {
    label: &'a [u8],
    /// A word, or a string without its escapes.
    text: Cow<'a, [u8]>,
    /// The number of another entry.
    entry: Option<u64>,
    items: Vec<Item<'a>>,
}

impl Item<'_> {
    fn get(&self, label: &str) -> Option<&Self> {
        self.items.iter().find(|item| item.label == label.as_bytes())
    }

    fn list(&self, label: &str) -> &[Self] {
        self.get(label).map_or(&[], |item| &item.items)
    }

    fn number(&self, label: &str) -> u64 {
        self.get(label).and_then(|item| decimal(&item.text)).unwrap_or(0)
    }
}

impl<'a> Parser<'a, '_> {
    pub fn summary_entry(&mut self) -> Result<(u64, Item<'a>)> {
        let start = self.input.offset;
        self.require_form(start, Form::Summaries)?;
        let number = self.entry_number()?;
        self.input.expect(b'=')?;
        Ok((number, self.item(0)?))
    }

    fn entry_number(&mut self) -> Result<u64> {
        self.input.take("the number of an entry, such as ^0", |token| match token {
            Token::Caret(digits) => decimal(digits),
            _ => None,
        })
    }

    /// The limit on `depth` bounds the recursion.
    fn item(&mut self, depth: usize) -> Result<Item<'a>> {
        if depth > limits::SUMMARY_DEPTH {
            return Err(Error::too_large("levels in a summary entry", limits::SUMMARY_DEPTH).in_text(self.input.offset));
        }
        let mut item = Item::default();
        if let Token::Label(Spelled(label)) = self.input.token {
            item.label = label;
            self.input.advance();
        }
        let _ = self.input.eat_word("readonly") || self.input.eat_word("writeonly");
        match self.input.token {
            Token::Mark(opening @ (b'(' | b'[')) => {
                let brackets = if opening == b'(' { b"()" } else { b"[]" };
                self.list(brackets, |this| this.item(depth + 1).map(|inner| item.items.push(inner)))?;
            }
            Token::Caret(_) => item.entry = Some(self.entry_number()?),
            Token::String(_) => item.text = self.input.string()?,
            Token::Word(word) => item.text = self.input.take("a word", |_| Some(word.into()))?,
            _ => return Err(self.input.expected("a number, a word, a string or a list")),
        }
        Ok(item)
    }

    /// `start` is where the first entry is.
    pub fn summary_facts(&self, start: usize, entries: &[(u64, Item<'a>)]) -> Result<Facts> {
        let modules = entries.iter().filter(|(_, entry)| entry.label == b"module").count();
        let is_index =
            modules > 1 || self.module().globals.is_empty() && entries.iter().any(|(_, own)| own.label == b"gv");
        ensure_at!(start, !is_index, "this is a ThinLTO index, which can be converted only as bitcode");
        let scope = self.scope();
        let is_thin = scope.module_flag("ThinLTO").and_then(|flag| scope.wrapped_unsigned(flag[2])) != Some(0);
        let mut reader = Reader {
            globals: &self.context.symbols.globals,
            entries: entries.iter().map(|(number, entry)| (*number, entry)).collect(),
            facts: Facts::new(is_thin),
        };
        // A summary that has no flags for them says nothing of split units. Later ones leave out flags that are zero.
        if self.release.values().summary_version >= codes::since::FLAGS {
            reader.facts.flags = 0;
        }
        for (number, entry) in entries {
            match (entry.label, reader.global(Some(*number))) {
                (b"flags", _) => reader.facts.flags = decimal(&entry.text).unwrap_or(0),
                (b"typeidCompatibleVTable", _) => reader.compatible_tables(entry),
                (b"gv", Some(global)) => {
                    for summary in entry.list("summaries") {
                        reader.facts.assembly_locals.extend(self.module()[global].is_declaration().then_some(global));
                        reader.definition(global, summary);
                    }
                }
                _ => {}
            }
        }
        Ok(reader.facts)
    }
}

struct Reader<'a, 'r> {
    globals: &'r HashMap<Name<'a>, GlobalId>,
    entries: HashMap<u64, &'r Item<'a>>,
    facts: Facts,
}

impl Reader<'_, '_> {
    fn name(&self, entry: Option<u64>) -> Option<&[u8]> {
        Some(&self.entries.get(&entry?)?.get("name")?.text)
    }

    fn global(&self, entry: Option<u64>) -> Option<GlobalId> {
        self.globals.get(&Name::Text(self.name(entry)?.to_vec().into())).copied()
    }

    /// The global and the offset in a list that has one of each.
    fn global_at_offset(&self, pair: &Item) -> Option<(GlobalId, u64)> {
        Some((self.global(pair.items.iter().find_map(|item| item.entry))?, pair.number("offset")))
    }

    fn compatible_tables(&mut self, entry: &Item) {
        let name = entry.get("name").map_or(&[][..], |name| &name.text);
        let tables = entry.list("summary").iter().filter_map(|pair| self.global_at_offset(pair)).collect();
        self.facts.compatible_tables.push((name.into(), tables));
    }

    fn definition(&mut self, global: GlobalId, summary: &Item) {
        let functions: Vec<_> =
            summary.list("vTableFuncs").iter().filter_map(|pair| self.global_at_offset(pair)).collect();
        if !functions.is_empty() {
            self.facts.virtual_functions.insert(global, functions);
        }
        for call in summary.list("calls") {
            let hotness = call.get("hotness").and_then(|word| keywords::HOTNESS.find(&word.text));
            match (self.global(call.get("callee").and_then(|callee| callee.entry)), hotness) {
                (Some(callee), Some(hotness)) => _ = self.facts.hotness.insert((global, callee), hotness.number),
                (None, _) => self.facts.lose(Facts::CALL_TARGETS),
                _ => {}
            }
            if call.get("relbf").is_some() {
                self.facts.lose(Facts::FREQUENCIES);
            }
        }
        for (label, hint) in
            [("params", Facts::STACK_SAFETY), ("allocs", Facts::MEMORY_PROFILE), ("callsites", Facts::MEMORY_PROFILE)]
        {
            if summary.get(label).is_some() {
                self.facts.lose(hint);
            }
        }
        let uses: Vec<_> = summary.list("typeIdInfo").iter().flat_map(|list| self.type_use_records(list)).collect();
        if !uses.is_empty() {
            self.facts.type_uses.insert(global, uses);
        }
    }

    /// The first three lists are one record each. In the others, each call has a record.
    fn type_use_records(&self, list: &Item) -> Vec<(u32, Vec<u64>)> {
        let type_hash =
            |item: &Item| self.name(item.entry).map_or_else(|| decimal(&item.text).unwrap_or(0), hash_of_name);
        let slot = |function: &Item| [function.items.first().map_or(0, type_hash), function.number("offset")];
        let constant_call = |call: &Item| {
            let arguments = call.list("args").iter().filter_map(|argument| decimal(&argument.text));
            call.get("vFuncId").into_iter().flat_map(slot).chain(arguments).collect()
        };
        let Some(code) = keywords::TYPE_USE.find(list.label).map(|keyword| keyword.number as u32) else {
            return Vec::new();
        };
        match code {
            codes::record::TYPE_TESTS => vec![(code, list.items.iter().map(type_hash).collect())],
            ..codes::record::ASSUMED_CONSTANT_CALL => vec![(code, list.items.iter().flat_map(slot).collect())],
            _ => list.items.iter().map(|call| (code, constant_call(call))).collect(),
        }
    }
}
