//! The state that all parsing shares.

use std::borrow::Cow;
use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};

use bstr::BString;
use hashbrown::HashMap;

use super::body::Locals;
use super::evidence::{Evidence, Reading};
use super::lexer::{Input, Name, error_at};
use super::type_definitions::{NamedTypes, UpReferences};
use crate::error::{Error, Result};
use crate::ir::*;
use crate::limits;
use crate::version::{Feature, Form, Keywords, Release, Releases};

/// What the names at the top level of a text stand for.
#[derive(Default)]
pub struct Symbols<'a> {
    pub types: NamedTypes<'a>,
    pub comdats: HashMap<Cow<'a, [u8]>, u32>,
    pub groups: HashMap<u64, SetId>,
    pub globals: HashMap<Name<'a>, GlobalId>,
    pub nodes: HashMap<u64, Value>,
}

/// What every parser of one text can see.
pub struct Context<'a> {
    pub text: &'a [u8],
    pub reading: Reading,
    pub symbols: Symbols<'a>,
    pub layout: DataLayout,
    /// Counts towards [`limits::IMPLIED_ELEMENTS`].
    pub implied_elements: AtomicUsize,
}

/// What a parser finds that belongs to the whole module. Bodies are parsed apart, and their notes merged in order.
pub struct Notes<'a> {
    pub evidence: Evidence,
    pub metadata_kinds: NameList<'a>,
    /// Where in the text each of those is first used.
    pub kind_starts: Vec<usize>,
    pub bundle_tags: NameList<'a>,
    pub sync_scopes: NameList<'a>,
    /// Each `blockaddress`, with the name of its block and where that is.
    pub block_addresses: Vec<(Value, Name<'a>, usize)>,
    /// What the landing pads name, up to 3.6.
    pub personality: Value,
    pub up_references: UpReferences,
}

impl Notes<'_> {
    pub fn new(evidence: Evidence) -> Self {
        Self {
            evidence,
            metadata_kinds: NameList::default(),
            kind_starts: Vec::new(),
            bundle_tags: NameList::default(),
            sync_scopes: NameList::default(),
            block_addresses: Vec::new(),
            personality: Value::NONE,
            up_references: UpReferences::default(),
        }
    }

    #[inline]
    pub fn note_kind(&mut self, kind: u32, start: usize) {
        match self.kind_starts.get_mut(kind as usize) {
            Some(first) => *first = start.min(*first),
            None => self.kind_starts.push(start),
        }
    }
}

/// Names that the IR knows by their positions.
#[derive(Default)]
pub struct NameList<'a> {
    names: Vec<Cow<'a, [u8]>>,
    positions: HashMap<Cow<'a, [u8]>, u32>,
}

impl<'a> NameList<'a> {
    pub fn position(&mut self, name: Cow<'a, [u8]>) -> u32 {
        *self.positions.entry(name).or_insert_with_key(|name| {
            self.names.push(name.clone());
            self.names.len() as u32 - 1
        })
    }

    /// Takes in the names of another list. Returns the position that each has here.
    pub fn merge(&mut self, other: Self) -> Vec<u32> {
        other.names.into_iter().map(|name| self.position(name)).collect()
    }

    pub fn into_names(self) -> impl Iterator<Item = BString> {
        self.names.into_iter().map(|name| name.into_owned().into())
    }
}

/// Whose pool gets the constants and nodes.
pub enum Owner<'p> {
    Module(&'p mut Module),
    Body(&'p Module, &'p mut Body),
}

/// Allocations that one thread reuses from body to body.
#[derive(Default)]
pub struct Scratch<'a> {
    /// The operands of all that has been begun and not finished, innermost last.
    pub operands: Vec<Value>,
    pub locals: Locals<'a>,
    pub strings: HashMap<Cow<'a, [u8]>, Value>,
    pub wrapped: HashMap<Value, Value>,
    leaves: HashMap<(TypeId, u64), Value>,
    pub extents: HashMap<TypeId, Option<Extent>>,
}

pub struct Parser<'a, 'p> {
    pub input: Input<'a>,
    pub context: &'p Context<'a>,
    pub release: Release,
    pub owner: Owner<'p>,
    pub notes: &'p mut Notes<'a>,
    pub scratch: &'p mut Scratch<'a>,
}

impl Build for Parser<'_, '_> {
    #[inline(always)]
    fn scope(&self) -> Scope<'_> {
        match &self.owner {
            Owner::Module(module) => Scope { module, body: None },
            Owner::Body(module, body) => module.scope_of(body),
        }
    }

    #[inline(always)]
    fn pool(&mut self) -> &mut Pool {
        match &mut self.owner {
            Owner::Module(module) => &mut module.pool,
            Owner::Body(_, body) => &mut body.pool,
        }
    }

    #[inline]
    fn leaf(&mut self, ty: TypeId, kind: ConstantKind) -> Value {
        let key = match kind {
            ConstantKind::Null => (ty, 0),
            ConstantKind::Bits(bits) => (ty, bits),
            _ => return self.pool().add_constant(ty, kind, &[]),
        };
        self.scratch.leaves.get(&key).copied().unwrap_or_else(|| {
            let constant = self.pool().add_constant(ty, kind, &[]);
            self.scratch.leaves.insert(key, constant);
            constant
        })
    }
}

impl<'a, 'p> Parser<'a, 'p> {
    pub fn new(
        context: &'p Context<'a>,
        owner: Owner<'p>,
        notes: &'p mut Notes<'a>,
        scratch: &'p mut Scratch<'a>,
    ) -> Self {
        let Scratch { operands, locals, strings, wrapped, leaves, .. } = scratch;
        // Clearing takes time by a table's capacity, which one large body must not set for all that follow.
        const KEPT: usize = 1 << 10;
        macro_rules! clear {
            ($($table:ident),*) => { $($table.clear(); $table.shrink_to(KEPT);)* };
        }
        clear!(operands, strings, wrapped, leaves);
        locals.clear(KEPT);
        Self {
            input: Input::new(context.text, context.text.len()),
            context,
            release: context.reading.release,
            owner,
            notes,
            scratch,
        }
    }

    #[inline(always)]
    pub fn module(&self) -> &Header {
        self.scope().module
    }

    #[inline(always)]
    pub fn types(&self) -> &Types {
        &self.module().types
    }

    /// Moves the operands from `first` on to the pool, and returns where they start there.
    #[inline]
    pub fn take_operands(&mut self, first: usize) -> usize {
        let pool = match &mut self.owner {
            Owner::Module(module) => &mut module.pool,
            Owner::Body(_, body) => &mut body.pool,
        };
        let start = pool.operand_count();
        pool.push_operands(self.scratch.operands.drain(first..));
        start
    }

    /// Parses a list in brackets, with commas between its items.
    #[inline]
    pub fn list(&mut self, [opening, closing]: &[u8; 2], mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.input.expect(*opening)?;
        let mut is_first = true;
        while self.input.has_item(std::mem::take(&mut is_first), *closing)? {
            item(self)?;
        }
        Ok(())
    }

    pub fn parenthesized<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.input.expect(b'(')?;
        let inside = parse(self)?;
        self.input.expect(b')').map(|()| inside)
    }

    /// Takes a keyword of a table, if one is next.
    #[inline]
    pub fn keyword(&mut self, table: &Keywords) -> Result<Option<u64>> {
        let Some(keyword) = table.find(self.input.word_or_empty()) else { return Ok(None) };
        self.require(self.input.offset, keyword.releases, format_args!("`{}`", keyword.name))?;
        self.input.advance();
        Ok(Some(keyword.number))
    }

    pub fn expect_keyword(&mut self, table: &Keywords) -> Result<u64> {
        self.keyword(table)?.ok_or_else(|| self.expected_keyword(table))
    }

    #[cold]
    pub fn expected_keyword(&self, table: &Keywords) -> Error {
        const SHOWN: usize = 6;
        let names: Vec<_> = table.of(self.release).take(SHOWN).map(|keyword| keyword.name).collect();
        let more = if table.of(self.release).count() > SHOWN { " and so on" } else { "" };
        self.input.expected(format_args!("one of `{}`{more}", names.join("`, `")))
    }

    /// Notes that only some releases take what is at `offset`.
    #[inline]
    pub fn require(&mut self, offset: usize, releases: Releases, what: impl fmt::Display) -> Result<()> {
        self.notes.evidence.require(releases, self.release, what).map_err(|error| error.in_text(offset))
    }

    #[inline]
    pub fn require_feature(&mut self, offset: usize, feature: Feature) -> Result<()> {
        self.require(offset, feature.releases(), feature.description())
    }

    #[inline]
    pub fn require_form(&mut self, offset: usize, form: Form) -> Result<()> {
        self.require(offset, form.releases(), form.description())
    }

    /// Notes which of two spellings the text has: that since a change, or that before it.
    #[inline]
    pub fn require_side(&mut self, offset: usize, change: Feature, is_new: bool, [old, new]: [&str; 2]) -> Result<()> {
        let (releases, what) = if is_new { (change.releases(), new) } else { (change.releases().others(), old) };
        self.require(offset, releases, what)
    }

    /// Notes something that these releases write, and that later ones take too.
    #[inline]
    pub fn require_since(&mut self, offset: usize, releases: Releases, what: impl fmt::Display) -> Result<()> {
        let since = Releases::since(releases.oldest());
        self.require(offset, since, what)?;
        if since == releases { Ok(()) } else { self.prefer(releases) }
    }

    /// Notes something that only these releases would have written.
    #[inline]
    pub fn prefer(&mut self, releases: Releases) -> Result<()> {
        if self.notes.evidence.prefer(releases) { self.stop_if_misread() } else { Ok(()) }
    }

    /// Saves reading on by the wrong rules. Since the evidence has grown, the error is never the last word.
    pub fn stop_if_misread(&self) -> Result<()> {
        match self.notes.evidence.reading() == self.context.reading {
            true => Ok(()),
            false => Err(error_at(self.input.offset, "the text is that of another release")),
        }
    }

    /// Charges for elements that the text stands for without listing them. Threads do not change whether it is too much.
    pub fn imply(&self, elements: usize) -> Result<()> {
        match self.context.implied_elements.fetch_add(elements, Ordering::Relaxed) + elements {
            ..=limits::IMPLIED_ELEMENTS => Ok(()),
            _ => Err(Error::too_large("lanes of splats and words of wide integers", limits::IMPLIED_ELEMENTS)),
        }
    }
}
