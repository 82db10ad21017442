//! Attributes, and calling conventions.

use hashbrown::HashMap;

use super::numbers::folded_integer;
use super::printer::{Printer, put};
use crate::ir::{Attribute, Attributes, MemoryEffects, Payload, SetId, Slot};
use crate::version::{Attr, Feature, keywords};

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

    /// In assembly, a reference to a group, where the release has groups.
    pub fn function_attributes(&mut self, list: Attributes) {
        match self.module.attributes.list(list).iter().find(|(slot, _)| *slot == Slot::FUNCTION) {
            Some(&(_, set)) if !self.is_canonical() && self.syntax.has(Feature::AttributeGroups) => {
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
        match keywords::CONVENTION.name(number.into(), self.syntax) {
            _ if number == 0 => {}
            Some(name) => put!(self, " {name}"),
            None => put!(self, " cc {number}"),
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
                    let former_name = keywords::FORMER_ATTRIBUTE_NAME.name(kind.code(), self.syntax);
                    put!(self, " {}", former_name.unwrap_or(kind.name()));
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
            // Canonical text has no pointees, so there the attribute alone tells the size.
            Payload::Type(_) if !self.is_canonical() && kind.typed_by().is_some_and(|own| self.syntax.lacks(own)) => {}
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
            Attr::Uwtable if number == ASYNCHRONOUS => {}
            Attr::Uwtable => put!(self, "({})", self.keyword(&keywords::UNWIND_TABLE_KIND, number)),
            Attr::DeadOnReturn if number == u64::MAX => {}
            Attr::Allockind => put!(self, "(\"{}\")", self.flag_names(&keywords::ALLOCATION_KIND, number, ",")),
            Attr::Nofpclass => put!(self, "({})", self.flag_names(&keywords::FLOAT_CLASS, number, " ")),
            Attr::Captures => self.captures(number),
            Attr::DenormalFpenv => self.denormal_modes(number),
            Attr::Memory => self.memory_effects(number),
            _ => put!(self, "({number})"),
        }
    }

    /// The access to memory in general, then the locations that differ from it.
    fn memory_effects(&mut self, bits: u64) {
        let by_location = MemoryEffects::decode(bits).by_location();
        let access = |location: usize| self.keyword(&keywords::MEMORY_ACCESS, by_location[location]);
        let general = by_location[MemoryEffects::OTHER];
        let differing =
            keywords::MEMORY_LOCATION.of(self.release).filter(|own| by_location[own.number as usize] != general);
        let mut parts: Vec<_> = differing.map(|own| format!("{}: {}", own.name, access(own.number as usize))).collect();
        if general != 0 || parts.is_empty() {
            parts.insert(0, access(MemoryEffects::OTHER).into());
        }
        put!(self, "({})", parts.join(", "));
    }

    fn captures(&mut self, bits: u64) {
        let [other, returned] = [bits >> 4, bits & 15].map(|own| self.flag_names(&keywords::CAPTURED_PART, own, ", "));
        match bits >> 4 {
            _ if other == returned => put!(self, "({other})"),
            0 => put!(self, "(ret: {returned})"),
            _ => put!(self, "({other}, ret: {returned})"),
        }
    }

    /// Two bits each for results and operands, in general and then for `float`.
    fn denormal_modes(&mut self, bits: u64) {
        let modes = [0, 2, 4, 6].map(|shift| self.keyword(&keywords::DENORMAL_MODE, bits >> shift & 3));
        put!(self, "({}|{}, float: {}|{})", modes[0], modes[1], modes[2], modes[3]);
    }
}

/// Takes the two bounds of a range. Those wider than 64 bits start with their two word counts in one operand.
fn bounds(words: &mut &[u64], bits: u64) -> Option<String> {
    let counts = if bits > 64 { *words.split_off_first()? } else { 1 << 32 | 1 };
    let mut bound = |count: u64| Some(folded_integer(words.split_off(..count as usize)?, bits, true));
    Some(format!("{}, {}", bound(counts & 0xFFFF_FFFF)?, bound(counts >> 32)?))
}
