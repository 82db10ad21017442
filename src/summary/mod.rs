//! The summaries that ThinLTO plans its imports and its dead-code removal from.
//!
//! A linker trusts a summary without looking at the module, so a converted module gets a new one: [`build`] works it
//! out from the IR as it is written. Only what a conversion cannot change, and LLVM needed a profile, an assembler or
//! a use-list analysis to find, is taken over from the input's summary, as [`Facts`].

mod codes;
mod read;

use std::collections::BTreeMap;

use bstr::BString;
use hashbrown::HashMap;

pub use self::read::Reader;
use crate::ir::GlobalId;
use crate::legalize::{Log, Subject};
use crate::report::Outcome;
use crate::version::{Feature, Release};

/// What a module's summary block turned out to be.
#[derive(Clone)]
pub enum Found {
    OfModule(Facts),
    /// The result of a thin link, in place of a module. It names other files and no value of its own.
    Index {
        version: u64,
        has_string_table: bool,
    },
}

/// What is taken over from the summary of the input.
#[derive(Clone, Default)]
pub struct Facts {
    /// Otherwise the module goes to ordinary link-time optimization, which uses the summary to find dead code.
    is_thin: bool,
    flags: u64,
    /// Declarations of what the module's assembly defines as local symbols.
    assembly_locals: Vec<GlobalId>,
    /// By caller and callee, where a profile has said.
    hotness: HashMap<(GlobalId, GlobalId), u64>,
    /// By function, the records of its type tests and virtual calls. They hold hashes of type names, and no value ids.
    type_uses: BTreeMap<GlobalId, Vec<(u32, Vec<u64>)>>,
    /// By virtual table, its functions and their offsets.
    virtual_functions: HashMap<GlobalId, Vec<(GlobalId, u64)>>,
    /// The name of each type, and the virtual tables and offsets that are compatible with it.
    compatible_tables: Vec<(BString, Vec<(GlobalId, u64)>)>,
    /// The hints that it had and that are not taken over.
    lost_hints: Vec<&'static str>,
}

/// The version of summary that a release writes, and the newest that it reads. Zero if it has none.
fn version(release: Release) -> u64 {
    const FIRST_RELEASES: [(&str, u64); 10] =
        [("3.9", 1), ("4", 3), ("6", 4), ("8", 6), ("9", 7), ("10", 8), ("11", 9), ("19", 10), ("20", 12), ("23", 14)];
    let is_reached = |name| Release::named(name).is_some_and(|first| first <= release.base());
    FIRST_RELEASES.iter().rfind(|(name, _)| is_reached(name)).map_or(0, |&(_, version)| version)
}

impl Found {
    /// Logs what the target cannot have of it.
    pub fn legalize(&self, release: Release, log: &mut Log) {
        log.place = None;
        match *self {
            Self::Index { version: own, has_string_table } => {
                let reads_it =
                    |release| version(release) >= own && (!has_string_table || release.has(Feature::StringTable));
                if !reads_it(release) {
                    let index = format!("a ThinLTO index of version {own}");
                    log.record(Outcome::Refused, Subject::Other(index.into(), Release::first(reads_it)), 1);
                }
            }
            Self::OfModule(_) => log.dropped(Subject::other("the summary for link-time optimization")),
        }
    }
}
