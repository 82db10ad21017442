//! The slots of each kind of debug-info node, and how each release lays them out in a record.

use std::array;
use std::sync::OnceLock;

use strum::EnumCount;

use super::{Release, Releases};

include!(concat!(env!("OUT_DIR"), "/debug_records.rs"));

/// The default of a number that later releases hold as a reference. It tells "not given" from zero, and is
/// no size or count that anyone would pick.
pub const ABSENT: u64 = 0xAB5E_47AB_5E47_AB5E;
const ONE: u64 = 1;
const ONES32: u64 = u32::MAX as u64;
const ONES64: u64 = u64::MAX;
const NO_SLOT: u8 = u8::MAX;

/// The slots of a kind of node: every field that any release gave it.
pub struct Schema {
    pub name: &'static str,
    pub code: u32,
    pub numbers: &'static [Field],
    pub references: &'static [Field],
    /// One for each of `numbers`. References default to null.
    pub defaults: &'static [u64],
    number_slots: [u8; Field::COUNT],
    reference_slots: [u8; Field::COUNT],
    /// Oldest first.
    pub layouts: &'static [Layout],
}

/// One shape of a record. Its first operand is a header, whose lowest bit says `distinct`.
pub struct Layout {
    pub since: Release,
    /// The header's other bits, which tell a reader that it has this layout.
    pub marker: u64,
    /// The bits of the header that are no part of the marker.
    pub free_bits: u64,
    pub header_field: Option<Bits>,
    pub words: &'static [Word],
    /// Whether one of the words stands for any number of operands.
    pub has_tail: bool,
}

/// One operand of a record, after the header. The numbers are slots.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Word {
    Number(u8),
    Bits(Bits),
    /// A metadata id plus one, or zero for null.
    Reference(u8),
    /// A reference that is left out when it is null.
    OptionalReference(u8),
    /// A plain metadata id.
    RequiredReference(u8),
    Zero,
    /// Any count of numbers, kept after the slots.
    Numbers,
    /// Any count of references, kept after the slots.
    References,
}

/// Some bits of a slot, from `low` up, which sit at `shift` in an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bits {
    pub slot: u8,
    low: u32,
    mask: u64,
    shift: u32,
}

impl Bits {
    pub fn to_slot(self, operand: u64) -> u64 {
        (operand >> self.shift & self.mask) << self.low
    }

    pub fn to_operand(self, slot: u64) -> u64 {
        (slot >> self.low & self.mask) << self.shift
    }
}

impl DebugKind {
    pub fn with_code(code: u32) -> Option<Self> {
        kind_with_code(code)
    }

    #[inline]
    pub fn schema(self) -> &'static Schema {
        &SCHEMAS[self as usize]
    }

    /// The layout that a release writes, if it has this kind.
    pub fn layout(self, release: Release) -> Option<&'static Layout> {
        self.schema().layouts.iter().rfind(|layout| layout.since <= release.base())
    }

    #[inline]
    pub fn number_slot(self, field: Field) -> Option<usize> {
        Some(self.schema().number_slots[field as usize]).filter(|&slot| slot != NO_SLOT).map(usize::from)
    }

    #[inline]
    pub fn reference_slot(self, field: Field) -> Option<usize> {
        Some(self.schema().reference_slots[field as usize]).filter(|&slot| slot != NO_SLOT).map(usize::from)
    }
}

/// The releases whose records have a kind of node, and each of its slots. It is never freed, so it stays off the heap.
struct History {
    kind: Releases,
    numbers: [Releases; Field::COUNT],
    references: [Releases; Field::COUNT],
}

impl DebugKind {
    #[inline]
    fn history(self) -> &'static History {
        static ALL: [OnceLock<History>; DebugKind::COUNT] = [const { OnceLock::new() }; DebugKind::COUNT];
        ALL[self as usize].get_or_init(|| {
            let having =
                |holds: &dyn Fn(&Layout) -> bool| Releases::such_that(|own| self.layout(own).is_some_and(holds));
            let Schema { numbers, references, .. } = self.schema();
            let by_slot = |count: usize, holds: fn(&Layout, usize) -> bool| {
                array::from_fn(|slot| if slot < count { having(&|layout| holds(layout, slot)) } else { Releases::NONE })
            };
            History {
                kind: having(&|_| true),
                numbers: by_slot(numbers.len(), |layout, slot| layout.held_bits(slot) != 0),
                references: by_slot(references.len(), Layout::holds_reference),
            }
        })
    }

    #[inline]
    pub fn releases(self) -> Releases {
        self.history().kind
    }

    /// The releases that have a field, as a number or as a reference, if any has.
    #[inline]
    pub fn releases_with(self, field: Field) -> Option<Releases> {
        let as_number = self.number_slot(field).map_or(Releases::NONE, |slot| self.history().numbers[slot]);
        as_number.or(self.releases_with_reference(field)).and(Releases::ALL)
    }

    #[inline]
    pub fn releases_with_reference(self, field: Field) -> Releases {
        self.reference_slot(field).map_or(Releases::NONE, |slot| self.history().references[slot])
    }
}

impl Layout {
    /// The bits of a number slot that this layout can hold.
    pub fn held_bits(&self, slot: usize) -> u64 {
        let held = |word: Word| match word {
            Word::Number(own) if usize::from(own) == slot => u64::MAX,
            Word::Bits(bits) if usize::from(bits.slot) == slot => bits.to_slot(u64::MAX),
            _ => 0,
        };
        self.words.iter().copied().chain(self.header_field.map(Word::Bits)).fold(0, |all, word| all | held(word))
    }

    pub fn holds_reference(&self, slot: usize) -> bool {
        let slot = slot as u8;
        [Word::Reference(slot), Word::OptionalReference(slot), Word::RequiredReference(slot)]
            .iter()
            .any(|word| self.words.contains(word))
    }
}

impl Field {
    pub fn name(self) -> &'static str {
        FIELD_NAMES[self as usize]
    }
}
