//! Attributes of functions, calls and variables: interned sets, and interned lists of them.

use bstr::BString;

use super::interner::Interner;
use super::{TypeId, Types};
use crate::version::Attr;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Attribute {
    Known(Attr, Payload),
    /// An empty value is the same as none.
    Text(BString, BString),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Payload {
    Flag,
    Number(u64),
    Type(TypeId),
    /// A bit width and two bounds, as the record has them.
    Range(Vec<u64>),
    /// A count, a bit width and pairs of bounds, as the record has them.
    Ranges(Vec<u64>),
}

impl Attribute {
    pub fn flag(kind: Attr) -> Self {
        Self::Known(kind, Payload::Flag)
    }

    pub fn text(key: &str, value: &str) -> Self {
        Self::Text(key.into(), value.into())
    }

    pub fn is(&self, kind: Attr) -> bool {
        matches!(self, Self::Known(own, _) if *own == kind)
    }

    pub fn is_text(&self, key: &str) -> bool {
        matches!(self, Self::Text(own, _) if own == key)
    }

    pub fn has_kind_of(&self, other: &Self) -> bool {
        match other {
            Self::Known(kind, _) => self.is(*kind),
            Self::Text(key, _) => matches!(self, Self::Text(own, _) if own == key),
        }
    }

    /// Whether it is one that older releases give without the type that it is about.
    pub fn lacks_type(&self) -> bool {
        matches!(self, Self::Known(Attr::Byval | Attr::Sret | Attr::Inalloca, Payload::Flag))
    }
}

/// What a set of attributes applies to, numbered as in records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot(pub u32);

impl Slot {
    pub const RESULT: Self = Self(0);
    pub const FUNCTION: Self = Self(u32::MAX);

    pub fn parameter(index: usize) -> Self {
        Self(index as u32 + 1)
    }

    pub fn as_parameter(self) -> Option<usize> {
        (self != Self::RESULT && self != Self::FUNCTION).then(|| self.0 as usize - 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SetId(u32);

/// A list of sets, one per slot that has any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attributes(u32);

impl Attributes {
    pub const NONE: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone)]
pub struct AttributeTable {
    sets: Interner<Vec<Attribute>>,
    lists: Interner<Vec<(Slot, SetId)>>,
    /// The results of [`Self::with`]. Rules give one attribute to thousands of functions, which share a few lists.
    additions: Interner<(Addition, Attributes)>,
}

type Addition = (Attributes, Slot, Attribute);

impl Default for AttributeTable {
    fn default() -> Self {
        let table = Self { sets: Interner::default(), lists: Interner::default(), additions: Interner::default() };
        table.intern_list(Vec::new());
        table
    }
}

impl AttributeTable {
    pub fn len(&self) -> usize {
        self.lists.len()
    }

    /// The lists that exist now, used or not, in no dependable order.
    pub fn ids(&self) -> impl Iterator<Item = Attributes> + use<> {
        (0..self.len() as u32).map(Attributes)
    }

    pub fn intern_set(&self, set: Vec<Attribute>) -> SetId {
        SetId(self.sets.intern(set, |set| set, |set| set))
    }

    /// Empty sets are left out: old readers reject them.
    pub fn intern_list(&self, mut list: Vec<(Slot, SetId)>) -> Attributes {
        list.retain(|&(_, set)| !self.set(set).is_empty());
        list.sort_by_key(|&(slot, _)| slot);
        list.dedup_by(|later, earlier| {
            let same_slot = later.0 == earlier.0;
            if same_slot && later.1 != earlier.1 {
                earlier.1 = self.intern_set([self.set(earlier.1), self.set(later.1)].concat());
            }
            same_slot
        });
        Attributes(self.lists.intern(list, |list| list, |list| list))
    }

    pub fn set(&self, id: SetId) -> &[Attribute] {
        self.sets.get(id.0)
    }

    pub fn list(&self, id: Attributes) -> &[(Slot, SetId)] {
        self.lists.get(id.0)
    }

    pub fn at(&self, id: Attributes, slot: Slot) -> &[Attribute] {
        let list = self.list(id);
        list.binary_search_by_key(&slot, |&(own, _)| own).map_or(&[], |position| self.set(list[position].1))
    }

    pub fn iter(&self, id: Attributes) -> impl Iterator<Item = (Slot, &Attribute)> {
        self.list(id).iter().flat_map(|&(slot, set)| self.set(set).iter().map(move |attribute| (slot, attribute)))
    }

    pub fn get(&self, id: Attributes, slot: Slot, kind: Attr) -> Option<&Payload> {
        self.at(id, slot).iter().find_map(|attribute| match attribute {
            Attribute::Known(own, payload) if *own == kind => Some(payload),
            _ => None,
        })
    }

    pub fn has(&self, id: Attributes, slot: Slot, kind: Attr) -> bool {
        self.get(id, slot, kind).is_some()
    }

    pub fn number(&self, id: Attributes, slot: Slot, kind: Attr) -> Option<u64> {
        match self.get(id, slot, kind) {
            Some(&Payload::Number(number)) => Some(number),
            _ => None,
        }
    }

    /// The list with each set changed by `edit`.
    pub fn edit(&self, id: Attributes, mut edit: impl FnMut(Slot, &mut Vec<Attribute>)) -> Attributes {
        let edited = self.list(id).iter().map(|&(slot, set)| {
            let mut attributes = self.set(set).to_vec();
            edit(slot, &mut attributes);
            (slot, if attributes == self.set(set) { set } else { self.intern_set(attributes) })
        });
        self.intern_list(edited.collect())
    }

    /// The list without the attributes that `goes` picks, in any slot.
    pub fn without(&self, id: Attributes, goes: impl Fn(&Attribute) -> bool) -> Attributes {
        self.edit(id, |_, set| set.retain(|attribute| !goes(attribute)))
    }

    /// A list of flags on the function.
    pub fn of_function(&self, kinds: &[Attr]) -> Attributes {
        let set = self.intern_set(kinds.iter().copied().map(Attribute::flag).collect());
        self.intern_list(vec![(Slot::FUNCTION, set)])
    }

    /// The value of a string attribute on the function.
    pub fn text(&self, id: Attributes, key: &str) -> Option<&bstr::BStr> {
        self.at(id, Slot::FUNCTION).iter().find_map(|attribute| match attribute {
            Attribute::Text(own, value) if own == key => Some(value.as_ref()),
            _ => None,
        })
    }

    /// The list with one more attribute, in place of any of the same kind.
    pub fn with(&self, id: Attributes, slot: Slot, attribute: Attribute) -> Attributes {
        let add = |addition: Addition| {
            let (.., attribute) = &addition;
            let kept = self.at(id, slot).iter().filter(|other| !other.has_kind_of(attribute));
            let set = self.intern_set(kept.chain([attribute]).cloned().collect());
            let others = self.list(id).iter().copied().filter(|&(own, _)| own != slot);
            (addition, self.intern_list(others.chain([(slot, set)]).collect()))
        };
        self.additions.get(self.additions.intern((id, slot, attribute), |(addition, _)| addition, add)).1
    }

    /// Gives `byval`, `sret` and `inalloca` the type that their parameter points to, as later releases spell out.
    #[cold]
    pub fn with_pointees(
        &self,
        id: Attributes,
        types: &Types,
        parameter: impl Fn(usize) -> Option<TypeId>,
    ) -> Attributes {
        self.edit(id, |slot, set| {
            let Some(pointee) = slot.as_parameter().and_then(&parameter).and_then(|ty| types.pointee(ty)) else {
                return;
            };
            for attribute in set.iter_mut().filter(|attribute| attribute.lacks_type()) {
                if let Attribute::Known(_, payload) = attribute {
                    *payload = Payload::Type(pointee);
                }
            }
        })
    }

    /// The list with its sets moved to other slots, or removed.
    pub fn rearranged(&self, id: Attributes, new_slot: impl Fn(Slot) -> Option<Slot>) -> Attributes {
        self.intern_list(self.list(id).iter().filter_map(|&(slot, set)| Some((new_slot(slot)?, set))).collect())
    }
}
