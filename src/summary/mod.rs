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

use std::collections::BTreeMap;

use bstr::BString;
use hashbrown::HashMap;

use self::codes::{FunctionFlags, SPLIT_UNIT, since};
pub use self::identity::{guid, hash_of_name};
pub use self::index::{Index, IndexKind, IndexedModule};
pub use self::read::Reader;
pub use self::uses::alias_chain;
use crate::ir::{GlobalId, Module};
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
    pub lost_hints: Vec<&'static str>,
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
pub fn version(release: Release) -> u64 {
    release.values().summary_version
}

/// The formats before LLVM 6's changed with every release, and are not written.
pub fn gets_summaries(release: Release) -> bool {
    version(release) >= since::FUNCTION_FLAGS
}

impl Found {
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

    /// Follows the globals to their new ids, and forgets those that have none.
    pub fn renumber(&mut self, new_id: impl Fn(GlobalId) -> Option<GlobalId>) {
        use std::mem::take;
        let placed = |entries: Vec<(GlobalId, u64)>| {
            entries.into_iter().filter_map(|(id, offset)| Some((new_id(id)?, offset))).collect()
        };
        self.assembly_locals = self.assembly_locals.iter().filter_map(|&id| new_id(id)).collect();
        let calls = take(&mut self.hotness).into_iter();
        self.hotness = calls.filter_map(|((from, to), heat)| Some(((new_id(from)?, new_id(to)?), heat))).collect();
        self.type_uses =
            take(&mut self.type_uses).into_iter().filter_map(|(id, uses)| Some((new_id(id)?, uses))).collect();
        let tables = take(&mut self.virtual_functions).into_iter();
        self.virtual_functions = tables.filter_map(|(id, functions)| Some((new_id(id)?, placed(functions)))).collect();
        self.compatible_tables.iter_mut().for_each(|(_, tables)| *tables = placed(take(tables)));
    }

    pub fn lose(&mut self, hint: &'static str) {
        if !self.lost_hints.contains(&hint) {
            self.lost_hints.push(hint);
        }
    }
}
