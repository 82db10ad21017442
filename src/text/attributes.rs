//! Attributes, and calling conventions.

use hashbrown::HashMap;

use super::numbers::{flag_names, folded_integer};
use super::printer::{Printer, put};
use crate::ir::{Attribute, Attributes, Payload, SetId, Slot};
use crate::version::{self, Attr};

const ALLOCATION_KINDS: [(u64, &str); 6] =
    [(1, "alloc"), (2, "realloc"), (4, "free"), (8, "uninitialized"), (16, "zeroed"), (32, "aligned")];

#[rustfmt::skip]
const FLOAT_CLASSES: [(u64, &str); 16] = [
    (0x3FF, "all"), (0x003, "nan"), (0x001, "snan"), (0x002, "qnan"), (0x204, "inf"), (0x004, "ninf"), (0x200, "pinf"),
    (0x060, "zero"), (0x020, "nzero"), (0x040, "pzero"), (0x090, "sub"), (0x010, "nsub"), (0x080, "psub"),
    (0x108, "norm"), (0x008, "nnorm"), (0x100, "pnorm"),
];

const CAPTURED_PARTS: [(u64, &str); 4] =
    [(3, "address"), (1, "address_is_null"), (12, "provenance"), (4, "read_provenance")];

/// Conventions whose name in versions/ is no keyword in some release, by how it starts. Every release takes a number.
#[rustfmt::skip]
const NUMBERED_CONVENTIONS: [&str; 9] = [
    "hipe", "webkit", "hhvm", "avr_builtin", "msp430_builtin", "wasm", "m68k_intr", "arm64ec", "riscv_vls",
];

/// The sets of function attributes that have been given a number.
#[derive(Default)]
pub struct Groups {
    numbers: HashMap<SetId, usize>,
    sets: Vec<SetId>,
}

impl Printer<'_> {
    /// Each attribute after a space.
    pub fn attributes(&mut self, list: Attributes, slot: Slot) {
        self.attribute_set(self.module.attributes.at(list, slot), false);
    }

    /// In assembly, a reference to a group.
    pub fn function_attributes(&mut self, list: Attributes) {
        match self.module.attributes.list(list).iter().find(|(slot, _)| *slot == Slot::FUNCTION) {
            Some(&(_, set)) if !self.is_canonical() => {
                let Groups { numbers, sets } = &mut self.groups;
                let number = *numbers.entry(set).or_insert_with(|| {
                    sets.push(set);
                    sets.len() - 1
                });
                put!(self, " #{number}");
            }
            _ => self.attributes(list, Slot::FUNCTION),
        }
    }

    pub fn attribute_groups(&mut self) {
        for (number, set) in std::mem::take(&mut self.groups).sets.into_iter().enumerate() {
            put!(self, "attributes #{number} = {{");
            self.attribute_set(self.module.attributes.set(set), true);
            self.put(" }\n");
        }
    }

    /// A convention other than C's, after a space.
    pub fn convention(&mut self, number: u16) {
        let is_keyword = |name: &str| !NUMBERED_CONVENTIONS.iter().any(|start| name.starts_with(start));
        match version::convention(number) {
            _ if number == 0 => {}
            Some((name, since)) if since <= self.release && is_keyword(name) => put!(self, " {name}"),
            _ => put!(self, " cc {number}"),
        }
    }

    fn attribute_set(&mut self, set: &[Attribute], is_group: bool) {
        let mut sorted: Vec<_> = set.iter().collect();
        if self.is_canonical() {
            sorted.sort_by_key(|attribute| match attribute {
                Attribute::Known(kind, _) => (false, kind.name().as_bytes()),
                Attribute::Text(key, _) => (true, key.as_slice()),
            });
            sorted.dedup();
        }
        for attribute in sorted {
            match attribute {
                Attribute::Text(key, value) if value.is_empty() => put!(self, " {}", self.quoted(key)),
                Attribute::Text(key, value) => put!(self, " {}={}", self.quoted(key), self.quoted(value)),
                Attribute::Known(kind, payload) => {
                    put!(self, " {}", kind.name());
                    self.payload(*kind, payload, is_group);
                }
            }
        }
    }

    fn payload(&mut self, kind: Attr, payload: &Payload, is_group: bool) {
        match payload {
            Payload::Flag => {}
            Payload::Number(bytes) if is_group && matches!(kind, Attr::Align | Attr::Alignstack) => {
                put!(self, "={bytes}");
            }
            Payload::Number(number) => self.number_payload(kind, *number),
            Payload::Type(ty) => self.list("(", [*ty], ")", Self::ty),
            Payload::Range(words) => {
                let Some((&bits, mut rest)) = words.split_first() else { return };
                put!(self, "(i{bits} {})", bounds(&mut rest, bits).unwrap_or_default());
            }
            Payload::Ranges(words) => {
                let Some((&[_, bits], mut rest)) = words.split_first_chunk() else { return };
                let ranges = std::iter::from_fn(|| bounds(&mut rest, bits));
                self.list("(", ranges, ")", |this, range| put!(this, "({range})"));
            }
        }
    }

    fn number_payload(&mut self, kind: Attr, number: u64) {
        const ASYNCHRONOUS: u64 = 2;
        let (high, low) = (number >> 32, number as u32);
        match kind {
            Attr::Align => put!(self, " {number}"),
            Attr::Allocsize if low == u32::MAX => put!(self, "({high})"),
            Attr::Allocsize | Attr::VscaleRange => put!(self, "({high},{low})"),
            Attr::Uwtable => self.put_if(number != ASYNCHRONOUS, "(sync)"),
            Attr::DeadOnReturn if number == u64::MAX => {}
            Attr::Allockind => put!(self, "(\"{}\")", flag_names(number, &ALLOCATION_KINDS, "", ",")),
            Attr::Nofpclass => put!(self, "({})", flag_names(number, &FLOAT_CLASSES, "", " ")),
            Attr::Captures => put!(self, "({})", captures(number)),
            Attr::DenormalFpenv => put!(self, "({})", denormal_modes(number)),
            Attr::Memory => self.memory_effects(number),
            _ => put!(self, "({number})"),
        }
    }

    /// The access to memory in general, then the locations that differ from it.
    fn memory_effects(&mut self, bits: u64) {
        const VERSION_SHIFT: u32 = 56;
        const OTHER: &str = "";
        const LOCATIONS: [&str; 6] = ["argmem", "inaccessiblemem", "errnomem", OTHER, "target_mem0", "target_mem1"];
        let locations = match bits >> VERSION_SHIFT {
            0 => &["argmem", "inaccessiblemem", OTHER],
            _ => &LOCATIONS[..(self.release.values().memory_locations as usize).clamp(4, LOCATIONS.len())],
        };
        let access = |position: usize| ["none", "read", "write", "readwrite"][(bits >> (2 * position)) as usize & 3];
        let general = locations.iter().position(|&location| location == OTHER).map_or("none", access);
        let differing = locations.iter().enumerate().filter(|&(position, _)| access(position) != general);
        let mut parts: Vec<_> = differing.map(|(position, name)| format!("{name}: {}", access(position))).collect();
        if general != "none" || parts.is_empty() {
            parts.insert(0, general.into());
        }
        put!(self, "({})", parts.join(", "));
    }
}

/// Takes the two bounds of a range. Those wider than 64 bits start with their two word counts in one operand.
fn bounds(words: &mut &[u64], bits: u64) -> Option<String> {
    let counts = if bits > 64 { *words.split_off_first()? } else { 1 << 32 | 1 };
    let mut bound = |count: u64| Some(folded_integer(words.split_off(..count as usize)?, bits, true));
    Some(format!("{}, {}", bound(counts & 0xFFFF_FFFF)?, bound(counts >> 32)?))
}

fn captures(bits: u64) -> String {
    let parts = |bits: u64| if bits == 0 { "none".into() } else { flag_names(bits, &CAPTURED_PARTS, "", ", ") };
    match (bits >> 4, bits & 15) {
        (other, returned) if other == returned => parts(other),
        (0, returned) => format!("ret: {}", parts(returned)),
        (other, returned) => format!("{}, ret: {}", parts(other), parts(returned)),
    }
}

/// Two bits each for results and operands, in general and then for `float`.
fn denormal_modes(bits: u64) -> String {
    let mode = |shift: u32| ["ieee", "preservesign", "positivezero", "dynamic"][(bits >> shift) as usize & 3];
    format!("{}|{}, float: {}|{}", mode(0), mode(2), mode(4), mode(6))
}
