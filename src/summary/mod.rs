//! The summaries that ThinLTO plans its imports and its dead-code removal from.
//!
//! A linker trusts a summary without looking at the module, so a converted module gets a new one: [`build`] works it
//! out from the IR as it is written. Only what a conversion cannot change, and LLVM needed a profile, an assembler or
//! a use-list analysis to find, is taken over from the input's summary, as [`Facts`].

mod build;
pub mod codes;
mod identity;
mod index;
mod read;
mod uses;
mod write;

use std::borrow::Cow;
use std::collections::BTreeMap;

use bstr::BString;
use hashbrown::HashMap;

use self::codes::{FunctionFlags, SPLIT_UNIT, UNIFIED_LTO, since};
pub use self::identity::hash_of_name;
pub use self::index::{Index, IndexKind, IndexedModule};
pub use self::read::Reader;
use crate::ir::{GlobalId, Module};
use crate::legalize::{Log, Subject};
use crate::report::Outcome;
use crate::version::Release;
use crate::workers::Workers;

/// What a module's summary block turned out to be.
#[derive(Clone)]
pub enum Found {
    OfModule(Facts),
    Index(Index),
}

/// What is taken over from the summary of the input.
#[derive(Clone, Default)]
pub struct Facts {
    /// Otherwise the module goes to ordinary link-time optimization, which uses the summary to find dead code.
    is_thin: bool,
    pub flags: u64,
    /// Declarations of what the module's assembly defines as local symbols.
    pub assembly_locals: Vec<GlobalId>,
    /// By caller and callee, where a profile has said.
    pub hotness: HashMap<(GlobalId, GlobalId), u64>,
    /// By function, the records of its type tests and virtual calls. They hold hashes of type names, and no value ids.
    pub type_uses: BTreeMap<GlobalId, Vec<(u32, Vec<u64>)>>,
    /// By virtual table, its functions and their offsets.
    pub virtual_functions: HashMap<GlobalId, Vec<(GlobalId, u64)>>,
    /// The name of each type, and the virtual tables and offsets that are compatible with it.
    pub compatible_tables: Vec<(BString, Vec<(GlobalId, u64)>)>,
    /// The hints that it had and that are not taken over.
    lost_hints: Vec<&'static str>,
}

/// A summary as it will be written.
pub struct Summary<'a> {
    facts: &'a Facts,
    /// An alias is after what it stands for.
    entries: Vec<Entry>,
}

/// What a summary says about one definition.
#[derive(Default)]
struct Entry {
    global: GlobalId,
    /// Whether a copy of it in another module would be wrong.
    is_pinned: bool,
    /// Whether it is needed even if nothing refers to it.
    is_live: bool,
    /// Those that it only loads from are last but for those that it only stores to.
    references: Vec<GlobalId>,
    read_only_count: usize,
    write_only_count: usize,
    calls: Vec<GlobalId>,
    instruction_count: usize,
    /// Of a function, the flags that its body decides.
    traits: FunctionFlags,
    aliasee: Option<GlobalId>,
}

/// The version of summary that a release writes, and the newest that it reads. Zero if it has none.
fn version(release: Release) -> u64 {
    release.values().summary_version
}

/// The formats before LLVM 6's changed with every release, and are not written.
fn gets_summaries(release: Release) -> bool {
    version(release) >= since::FUNCTION_FLAGS
}

impl Found {
    /// Logs what the target cannot have of it. It precedes the other passes.
    pub fn legalize(&self, module: &mut Module, release: Release, is_text: bool, log: &mut Log) {
        match self {
            Self::Index(index) => index.legalize(release, is_text, log),
            Self::OfModule(_) if is_text => {
                log.dropped(Subject::other("the summary for link-time optimization, in assembly text"));
            }
            Self::OfModule(facts) => facts.legalize(module, release, log),
        }
    }

    /// The summary for a module that has been legalized, if the target gets one.
    pub fn renew(&self, module: &Module, release: Release, workers: Workers) -> Option<Summary<'_>> {
        match self {
            Self::OfModule(facts) if gets_summaries(release) => {
                Some(Summary { facts, entries: build::entries(module, facts, version(release), workers) })
            }
            _ => None,
        }
    }
}

impl Facts {
    pub const CALL_TARGETS: &str = "the profiled targets of calls in the ThinLTO summary";
    pub const FREQUENCIES: &str = "the frequencies of calls in the ThinLTO summary";
    pub const MEMORY_PROFILE: &str = "the memory profile in the ThinLTO summary";
    pub const STACK_SAFETY: &str = "the stack safety analysis in the ThinLTO summary";
    pub const VIRTUAL_TABLES: &str = "the virtual tables in a ThinLTO index, which only the thin link reads";

    /// Before LLVM 8 a summary had no flags, and every unit was split (`getEnableSplitLTOUnitFlag`).
    pub fn new(is_thin: bool) -> Self {
        Self { is_thin, flags: SPLIT_UNIT, ..Self::default() }
    }

    pub fn lose(&mut self, hint: &'static str) {
        if !self.lost_hints.contains(&hint) {
            self.lost_hints.push(hint);
        }
    }

    fn legalize(&self, module: &mut Module, release: Release, log: &mut Log) {
        if !gets_summaries(release) {
            return log.dropped(needing("the summary for link-time optimization", gets_summaries));
        }
        self.lost_hints.iter().for_each(|&hint| log.dropped(Subject::other(hint)));
        let lists_tables = |release| version(release) >= since::WRITE_ONLY_REFERENCES;
        if !self.compatible_tables.is_empty() && !lists_tables(release) {
            // A linker that does not know of every virtual table would devirtualize calls to the wrong function.
            let outcome = if self.type_uses.is_empty() { Outcome::Dropped } else { Outcome::Refused };
            log.record(outcome, needing("virtual tables in a ThinLTO summary", lists_tables), 1);
        }
        if self.flags & UNIFIED_LTO & !release.values().summary_flags != 0 {
            let has_it = |release: Release| release.values().summary_flags & UNIFIED_LTO != 0;
            log.dropped(needing("the mark of unified LTO in the summary", has_it));
        }
        let is_too_long = |(id, _)| uses::alias_chain(module, id).count() == crate::limits::ALIAS_CHAIN;
        if module.iter_globals().any(is_too_long) {
            log.refuse(Subject::other("a chain of aliases too long to summarize"));
        }
        identity::drop_outdated(module, log);
    }
}

fn needing(what: impl Into<Cow<'static, str>>, has_it: impl Fn(Release) -> bool) -> Subject {
    Subject::Other(what.into(), Release::first(has_it))
}
