//! What memory a function may touch: `memory(...)` in each of its encodings, and the flags that came before it.

use super::SetPass;
use crate::ir::{Attribute, Payload};
use crate::legalize::Subject;
use crate::report::Outcome;
use crate::version::{Attr, Feature, Release};

const READ: u8 = 1;
const WRITE: u8 = 2;
const VERSION_SHIFT: u32 = 56;

/// For each kind of memory, whether it may be read and written.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Effects {
    argument: u8,
    inaccessible: u8,
    /// Part of `other` up to LLVM 20.
    errno: u8,
    other: u8,
    /// State such as AArch64's matrix registers; part of `inaccessible` up to LLVM 21.
    target: [u8; 2],
}

impl Effects {
    fn everywhere(access: u8) -> Self {
        Self { argument: access, inaccessible: access, errno: access, other: access, target: [access; 2] }
    }

    fn decode(bits: u64) -> Self {
        let at = |location: u32| (bits >> (2 * location)) as u8 & (READ | WRITE);
        let (errno, other) = if bits >> VERSION_SHIFT == 0 { (at(2), at(2)) } else { (at(2), at(3)) };
        Self { argument: at(0), inaccessible: at(1), errno, other, target: [at(4), at(5)] }
    }

    /// With the kinds that a release cannot tell apart merged.
    fn encode(self, release: Release) -> u64 {
        let Self { argument, inaccessible, errno, other, target: [first, second] } = self;
        let locations: &[u8] = match release.values().memory_locations {
            3 => &[argument, inaccessible | first | second, errno | other],
            4 => &[argument, inaccessible | first | second, errno, other],
            _ => &[argument, inaccessible, errno, other, first, second],
        };
        locations.iter().rev().fold(0, |bits, &access| bits << 2 | u64::from(access))
            | release.values().memory_effects_version << VERSION_SHIFT
    }

    /// The older flags that promise no more than this does.
    fn flags(self) -> [Option<Attr>; 2] {
        let (inaccessible, other) = (self.inaccessible | self.target[0] | self.target[1], self.errno | self.other);
        let access = match self.argument | inaccessible | other {
            0 => return [Some(Attr::Readnone), None],
            READ => Some(Attr::Readonly),
            WRITE => Some(Attr::Writeonly),
            _ => None,
        };
        let location = match (self.argument, inaccessible, other) {
            (_, 0, 0) => Some(Attr::Argmemonly),
            (0, _, 0) => Some(Attr::Inaccessiblememonly),
            (_, _, 0) => Some(Attr::InaccessiblememOrArgmemonly),
            _ => None,
        };
        [access, location]
    }
}

impl SetPass<'_> {
    pub(super) fn memory_effects(&mut self) {
        let release = self.goal.release;
        let encoded = self.set.iter().find_map(|attribute| match attribute {
            Attribute::Known(Attr::Memory, Payload::Number(bits)) => Some(*bits),
            _ => None,
        });
        match encoded {
            Some(bits) if bits >> VERSION_SHIFT > Release::LATEST.values().memory_effects_version => {
                self.note(
                    Outcome::Refused,
                    Subject::other("`memory(...)` in the encoding of a release newer than bcshift knows"),
                );
            }
            Some(bits) if !release.has_attribute(Attr::Memory) => {
                self.take(Attr::Memory);
                self.rewrite(Attr::Memory, Effects::decode(bits).flags().into_iter().flatten().map(Attribute::flag));
            }
            // An older encoding says which it is, and a newer reader knows best what it meant.
            Some(bits) if self.goal.predates(self.goal.source) && Effects::decode(bits).encode(release) != bits => {
                self.take(Attr::Memory);
                self.rewrite(
                    Attr::Memory,
                    [Attribute::Known(Attr::Memory, Payload::Number(Effects::decode(bits).encode(release)))],
                );
            }
            None if release.lacks(Feature::MemoryAttributes) => self.gather_flags(),
            _ => {}
        }
        // Up to LLVM 11, an unused call that writes nothing is deleted even if it would never have returned.
        if self.goal.gains(Feature::AssumedTermination)
            && !self.has(Attr::Willreturn)
            && (self.take(Attr::Readnone).is_some() | self.take(Attr::Readonly).is_some())
        {
            self.note(Outcome::Dropped, Feature::AssumedTermination);
        }
    }

    fn gather_flags(&mut self) {
        let mut take = |kind: Attr| self.take(kind).is_some();
        let forbidden = [(Attr::Readnone, READ | WRITE), (Attr::Readonly, WRITE), (Attr::Writeonly, READ)];
        let access = forbidden
            .into_iter()
            .fold(READ | WRITE, |access, (kind, bits)| if take(kind) { access & !bits } else { access });
        let [argument, inaccessible, either] =
            [Attr::Argmemonly, Attr::Inaccessiblememonly, Attr::InaccessiblememOrArgmemonly].map(take);
        let mut effects = Effects::everywhere(access);
        if argument || inaccessible || either {
            (effects.errno, effects.other, effects.target) = (0, 0, [0; 2]);
        }
        if argument {
            effects.inaccessible = 0;
        }
        if inaccessible {
            effects.argument = 0;
        }
        if effects != Effects::everywhere(READ | WRITE) {
            self.set.push(Attribute::Known(Attr::Memory, Payload::Number(effects.encode(self.goal.release))));
            self.note(Outcome::Rewritten, Feature::MemoryAttributes);
        }
    }
}
