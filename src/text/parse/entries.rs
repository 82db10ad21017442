//! The entries that start with `^`, as trees. They make the summary of a module, or an index.

use std::borrow::Cow;

use hashbrown::HashMap;

use super::lexer::{Spelled, Token, decimal, ensure_at};
use super::parser::Parser;
use crate::error::{Error, Result};
use crate::limits;
use crate::summary::{codes, hash_of_name};
use crate::version::{Form, keywords};

/// Every entry is made of these, in the manner of `gv: (name: "f", refs: (readonly ^1))`.
#[derive(Default)]
pub struct Item<'a> {
    pub start: usize,
    /// What is ahead of the colon, or how a reference uses its variable.
    pub label: &'a [u8],
    /// A word, or a string without its escapes.
    pub text: Cow<'a, [u8]>,
    /// The number of another entry.
    pub entry: Option<u64>,
    pub items: Vec<Item<'a>>,
}

impl Item<'_> {
    pub fn get(&self, label: &str) -> Option<&Self> {
        self.items.iter().find(|item| item.label == label.as_bytes())
    }

    pub fn field(&self, label: &str) -> Result<&Self> {
        self.get(label).ok_or_else(|| self.expected(format_args!("`{label}:` in this")))
    }

    pub fn list(&self, label: &str) -> &[Self] {
        self.get(label).map_or(&[], |item| &item.items)
    }

    /// Up to LLVM 10, `llvm-as` takes each after the first in parentheses of its own.
    pub fn summaries(&self) -> impl Iterator<Item = &Self> {
        self.items.iter().filter(|item| matches!(item.label, b"summaries" | b"")).flat_map(|item| &item.items)
    }

    pub fn value(&self) -> Result<u64> {
        decimal(&self.text).ok_or_else(|| self.expected("a number"))
    }

    /// A field that is left out if it is zero.
    pub fn number(&self, label: &str) -> Result<u64> {
        self.get(label).map_or(Ok(0), Self::value)
    }

    pub fn expected(&self, what: impl std::fmt::Display) -> Error {
        super::lexer::error_at(self.start, format_args!("expected {what}"))
    }
}

pub struct Entries<'a> {
    pub all: Vec<(u64, Item<'a>)>,
    positions: HashMap<u64, usize>,
}

impl<'a> Entries<'a> {
    pub fn new(all: Vec<(u64, Item<'a>)>) -> Result<Self> {
        let mut positions = HashMap::new();
        for (position, (number, entry)) in all.iter().enumerate() {
            ensure_at!(entry.start, positions.insert(*number, position).is_none(), "^{number} is defined twice");
        }
        Ok(Self { all, positions })
    }

    pub fn labelled(&self, label: &'static str) -> impl Iterator<Item = &(u64, Item<'a>)> {
        self.all.iter().filter(move |(_, entry)| entry.label == label.as_bytes())
    }

    /// The entry that an item refers to.
    pub fn behind(&self, item: &Item) -> Option<&Item<'a>> {
        Some(&self.all[*self.positions.get(&item.entry?)?].1)
    }

    /// The records for a function's `typeIdInfo`. The first three lists are one each. In the others, each call has one.
    pub fn type_uses(&self, function: &Item) -> Result<Vec<(u32, Vec<u64>)>> {
        let mut records = Vec::new();
        for list in function.list("typeIdInfo") {
            let kind =
                keywords::TYPE_USE.find(list.label).ok_or_else(|| list.expected("a list such as `typeTests:`"))?;
            let (code, mut operands) = (kind.number as u32, Vec::new());
            for item in &list.items {
                match code {
                    codes::record::TYPE_TESTS => operands.push(self.type_hash(item)?),
                    ..codes::record::ASSUMED_CONSTANT_CALL => operands.extend(self.slot(item)?),
                    _ => {
                        let slot = self.slot(item.field("vFuncId")?)?.map(Ok);
                        let arguments = item.list("args").iter().map(Item::value);
                        records.push((code, slot.into_iter().chain(arguments).collect::<Result<_>>()?));
                    }
                }
            }
            records.extend((!operands.is_empty()).then_some((code, operands)));
        }
        Ok(records)
    }

    fn slot(&self, function: &Item) -> Result<[u64; 2]> {
        let ty = function.items.first().ok_or_else(|| function.expected("a type and an offset"))?;
        Ok([self.type_hash(ty)?, function.number("offset")?])
    }

    fn type_hash(&self, item: &Item) -> Result<u64> {
        match self.behind(item) {
            Some(ty) => Ok(hash_of_name(&ty.field("name")?.text)),
            None => item.value(),
        }
    }
}

impl<'a> Parser<'a, '_> {
    pub fn summary_entry(&mut self) -> Result<(u64, Item<'a>)> {
        let start = self.input.offset;
        self.require_form(start, Form::Summaries)?;
        let number = self.entry_number()?;
        self.input.expect(b'=')?;
        let entry = self.item(0)?;
        if matches!(entry.label, b"flags" | b"blockcount") {
            self.require_form(start, Form::IndexFlags)?;
        }
        Ok((number, entry))
    }

    fn entry_number(&mut self) -> Result<u64> {
        self.input.take("the number of an entry, such as ^0", |token| match token {
            Token::Caret(digits) => decimal(digits),
            _ => None,
        })
    }

    /// The limit on `depth` bounds the recursion.
    fn item(&mut self, depth: usize) -> Result<Item<'a>> {
        let mut item = Item { start: self.input.offset, ..Item::default() };
        if depth > limits::SUMMARY_DEPTH {
            return Err(Error::too_large("levels in a summary entry", limits::SUMMARY_DEPTH).in_text(item.start));
        }
        if let Token::Label(Spelled(label)) | Token::Word(label @ (b"readonly" | b"writeonly")) = self.input.token {
            item.label = label;
            let tables = [&keywords::SYMBOL_FIELD, &keywords::FUNCTION_FIELD, &keywords::VARIABLE_FIELD];
            if let Some(field) = tables.iter().find_map(|table| table.find(label)) {
                self.require(item.start, field.releases, format_args!("`{}`", field.name))?;
            }
            self.input.advance();
        }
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
}
