//! What memory a function may touch: `memory(...)` in each of its encodings, and the flags that came before it.

use super::SetPass;
use crate::ir::{Attribute, MemoryEffects, Payload};
use crate::legalize::Subject;
use crate::report::Outcome;
use crate::version::{Attr, Feature, Release};

const READ: u8 = MemoryEffects::READ;
const WRITE: u8 = MemoryEffects::WRITE;

/// The older flags that promise no more than these effects do.
fn flags(effects: MemoryEffects) -> [Option<Attr>; 2] {
    let MemoryEffects { argument, inaccessible, errno, other, target: [first, second] } = effects;
    let (inaccessible, other) = (inaccessible | first | second, errno | other);
    let access = match argument | inaccessible | other {
        0 => return [Some(Attr::Readnone), None],
        READ => Some(Attr::Readonly),
        WRITE => Some(Attr::Writeonly),
        _ => None,
    };
    let location = match (argument, inaccessible, other) {
        (_, 0, 0) => Some(Attr::Argmemonly),
        (0, _, 0) => Some(Attr::Inaccessiblememonly),
        (_, _, 0) => Some(Attr::InaccessiblememOrArgmemonly),
        _ => None,
    };
    [access, location]
}

impl SetPass<'_> {
    pub(super) fn memory_effects(&mut self) {
        let release = self.goal.release;
        let encoded = self.set.iter().find_map(|attribute| match attribute {
            Attribute::Known(Attr::Memory, Payload::Number(bits)) => Some(*bits),
            _ => None,
        });
        match encoded {
            Some(bits) if MemoryEffects::version(bits) > Release::LATEST.values().memory_effects_version => {
                self.note(
                    Outcome::Refused,
                    Subject::other("`memory(...)` in the encoding of a release newer than bcshift knows"),
                );
            }
            Some(bits) if !release.has_attribute(Attr::Memory) => {
                self.take(Attr::Memory);
                self.rewrite(
                    Attr::Memory,
                    flags(MemoryEffects::decode(bits)).into_iter().flatten().map(Attribute::flag),
                );
            }
            // An older encoding says which it is, and a newer reader knows best what it meant.
            Some(bits)
                if self.goal.predates(self.goal.source) && MemoryEffects::decode(bits).encode(release) != bits =>
            {
                self.take(Attr::Memory);
                self.rewrite(
                    Attr::Memory,
                    [Attribute::Known(Attr::Memory, Payload::Number(MemoryEffects::decode(bits).encode(release)))],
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
        let mut effects = MemoryEffects::everywhere(access);
        if argument || inaccessible || either {
            (effects.errno, effects.other, effects.target) = (0, 0, [0; 2]);
        }
        if argument {
            effects.inaccessible = 0;
        }
        if inaccessible {
            effects.argument = 0;
        }
        if effects != MemoryEffects::everywhere(READ | WRITE) {
            self.set.push(Attribute::Known(Attr::Memory, Payload::Number(effects.encode(self.goal.release))));
            self.note(Outcome::Rewritten, Feature::MemoryAttributes);
        }
    }
}
