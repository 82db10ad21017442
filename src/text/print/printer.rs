//! The state that all printing shares, and the budget that bounds it.

use std::fmt::{self, Write};

use hashbrown::HashMap;

use super::attributes::Groups;
use super::metadata::Nodes;
use super::names::{self, LocalNames, Quoted};
use super::types::Spellings;
use crate::error::{Error, Result};
use crate::ir::{Body, DataLayout, GlobalId, Module, Scope};
use crate::limits;
use crate::version::{Keywords, Release};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Assembly,
    Canonical,
}

pub struct Printer<'a> {
    pub module: &'a Module,
    pub body: Option<&'a Body>,
    pub style: Style,
    /// The release whose records the module has come from.
    pub release: Release,
    /// The release whose assembly is printed. Canonical text has that of the newest, whatever the module's own.
    pub syntax: Release,
    pub layout: DataLayout,
    pub global_names: Vec<String>,
    pub local_names: LocalNames,
    /// The names in the functions whose blocks have their address taken.
    pub foreign_names: HashMap<GlobalId, LocalNames>,
    pub types: Spellings,
    pub nodes: Nodes,
    pub groups: Groups,
    pub out: Output,
    limit: usize,
}

/// Text that stops growing once its budget is spent.
pub struct Output {
    text: String,
    budget: Option<usize>,
}

impl Output {
    pub fn is_full(&self) -> bool {
        self.budget.is_none()
    }

    /// Running out is remembered, and reported once by [`Printer::finish`].
    pub fn put(&mut self, text: impl fmt::Display) {
        if !self.is_full() {
            let _ = write!(self, "{text}");
        }
    }
}

impl Write for Output {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.budget = self.budget.and_then(|budget| budget.checked_sub(text.len()));
        self.budget.map(|_| self.text.push_str(text)).ok_or(fmt::Error)
    }
}

/// Appends formatted text to a printer's output.
macro_rules! put {
    ($printer:expr, $($format:tt)+) => {
        $printer.out.put(format_args!($($format)+))
    };
}

pub(super) use put;

impl<'a> Printer<'a> {
    pub fn new(module: &'a Module, style: Style, file_bytes: usize) -> Self {
        let limit = file_bytes.saturating_mul(limits::TEXT_GROWTH).saturating_add(limits::TEXT_BYTES);
        let release = module.origin.release();
        let syntax = if style == Style::Canonical { Release::LATEST } else { release.base() };
        Self {
            module,
            body: None,
            style,
            release,
            syntax,
            layout: DataLayout::parse(&module.datalayout),
            global_names: names::of_globals(module, style, syntax),
            local_names: LocalNames::new(),
            foreign_names: HashMap::new(),
            types: Spellings::default(),
            nodes: Nodes::default(),
            groups: Groups::default(),
            out: Output { text: String::new(), budget: Some(limit) },
            limit,
        }
    }

    /// Fails if any text has been cut short.
    pub fn finish(self) -> Result<()> {
        if self.out.is_full() { Err(Error::too_large("bytes of assembly", self.limit)) } else { Ok(()) }
    }

    pub fn scope(&self) -> Scope<'a> {
        Scope { module: self.module, body: self.body }
    }

    pub fn is_canonical(&self) -> bool {
        self.style == Style::Canonical
    }

    /// What `print` prints, kept out of the text in progress.
    pub fn capture(&mut self, print: impl FnOnce(&mut Self)) -> String {
        let outer = std::mem::take(&mut self.out.text);
        print(self);
        std::mem::replace(&mut self.out.text, outer)
    }

    pub fn put(&mut self, text: &str) {
        let _ = self.out.write_str(text);
    }

    pub fn put_if(&mut self, condition: bool, text: &str) {
        if condition {
            self.put(text);
        }
    }

    /// The keyword for a number.
    pub fn keyword(&self, table: &Keywords, number: impl Into<u64>) -> &'static str {
        table.nearest_name(number.into(), self.syntax).unwrap_or_default()
    }

    /// The same after a space, unless the number is zero, which goes without saying.
    pub fn optional_keyword(&mut self, table: &Keywords, number: impl Into<u64>) {
        let number = number.into();
        if number != 0 {
            put!(self, " {}", self.keyword(table, number));
        }
    }

    /// The keywords for the bits that are set, those for several bits first, and then any other bits as a number.
    pub fn flag_names(&self, table: &Keywords, mut bits: u64, separator: &str) -> String {
        let mut set: Vec<_> = table.of(self.syntax).filter(|own| own.number != 0 && own.number & !bits == 0).collect();
        set.sort_by_key(|keyword| keyword.number.count_zeros());
        let mut names = Vec::new();
        for keyword in set {
            if keyword.number & !bits == 0 {
                names.push(keyword.name.to_owned());
                bits &= !keyword.number;
            }
        }
        if bits != 0 || names.is_empty() {
            names.push(table.name(bits, self.syntax).map_or_else(|| bits.to_string(), str::to_owned));
        }
        names.join(separator)
    }

    /// Prints items with commas between them.
    pub fn list<T>(
        &mut self,
        open: &str,
        items: impl IntoIterator<Item = T>,
        close: &str,
        mut print: impl FnMut(&mut Self, T),
    ) {
        self.put(open);
        for (position, item) in items.into_iter().enumerate() {
            if self.out.is_full() {
                return;
            }
            self.put_if(position != 0, ", ");
            print(self, item);
        }
        self.put(close);
    }

    pub fn quoted<'t>(&self, text: &'t [u8]) -> Quoted<'t> {
        Quoted(text, self.style)
    }

    pub fn string(&mut self, text: &[u8]) {
        self.out.put(self.quoted(text));
    }
}
