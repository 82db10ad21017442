//! What memory a function may touch, and the encodings that `memory(...)` has had.

use crate::version::Release;

/// For each kind of memory, whether it may be read and written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MemoryEffects {
    pub argument: u8,
    pub inaccessible: u8,
    /// Part of `other` up to LLVM 20.
    pub errno: u8,
    pub other: u8,
    /// State such as AArch64's matrix registers; part of `inaccessible` up to LLVM 21.
    pub target: [u8; 2],
}

impl MemoryEffects {
    pub const READ: u8 = 1;
    pub const WRITE: u8 = 2;
    const VERSION_SHIFT: u32 = 56;
    /// The position of `other` in the newest encoding.
    pub const OTHER: usize = 3;

    pub fn everywhere(access: u8) -> Self {
        Self { argument: access, inaccessible: access, errno: access, other: access, target: [access; 2] }
    }

    /// Which encoding some bits are in.
    pub fn version(bits: u64) -> u64 {
        bits >> Self::VERSION_SHIFT
    }

    pub fn decode(bits: u64) -> Self {
        let at = |location: u32| (bits >> (2 * location)) as u8 & (Self::READ | Self::WRITE);
        let (errno, other) = if Self::version(bits) == 0 { (at(2), at(2)) } else { (at(2), at(3)) };
        Self { argument: at(0), inaccessible: at(1), errno, other, target: [at(4), at(5)] }
    }

    /// With the kinds that a release cannot tell apart merged.
    pub fn encode(self, release: Release) -> u64 {
        let Self { argument, inaccessible, errno, other, target: [first, second] } = self;
        let locations: &[u8] = match release.values().memory_locations {
            3 => &[argument, inaccessible | first | second, errno | other],
            4 => &[argument, inaccessible | first | second, errno, other],
            _ => &self.by_location(),
        };
        locations.iter().rev().fold(0, |bits, &access| bits << 2 | u64::from(access))
            | release.values().memory_effects_version << Self::VERSION_SHIFT
    }

    /// In the order of the newest encoding.
    pub fn by_location(self) -> [u8; 6] {
        [self.argument, self.inaccessible, self.errno, self.other, self.target[0], self.target[1]]
    }

    /// Sets what a release means by a position in [`Self::by_location`].
    pub fn set(&mut self, location: usize, access: u8, release: Release) {
        match location {
            0 => self.argument = access,
            1 if release.values().memory_locations < 6 => (self.inaccessible, self.target) = (access, [access; 2]),
            1 => self.inaccessible = access,
            2 => self.errno = access,
            Self::OTHER => self.other = access,
            _ => self.target[location % 2] = access,
        }
    }
}
