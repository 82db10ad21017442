//! The places whose pointee the whole module has to agree about, and a table over them.

use hashbrown::HashMap;

use crate::ir::{GlobalId, Header, TypeId};

/// A place that holds a pointer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Parameter(GlobalId, u32),
    Result(GlobalId),
    /// A field of an identified struct, by the struct's opaque type.
    Field(TypeId, u32),
    /// A variable that is itself a pointer.
    Variable(GlobalId),
}

/// Something for each place. Every call looks up its callee's, so those of globals need no hashing.
#[derive(Clone, PartialEq)]
pub struct Places<T> {
    /// For each global and one past them, where its entries begin: the result or the variable, then the parameters.
    starts: Vec<u32>,
    of_globals: Vec<T>,
    of_fields: HashMap<(TypeId, u32), T>,
}

/// The pointee of each place for which there is evidence. All are types of the typed module.
pub type Pointees = Places<Option<TypeId>>;

impl<T: Copy + Default> Places<T> {
    pub fn new(module: &Header) -> Self {
        let mut starts = vec![0];
        for global in &module.globals {
            starts
                .push(starts[starts.len() - 1] + 1 + module.types.signature(global.value_type).parameters.len() as u32);
        }
        Self { of_globals: vec![T::default(); starts[starts.len() - 1] as usize], starts, of_fields: HashMap::new() }
    }

    #[inline]
    fn position(&self, place: Place) -> Option<usize> {
        let (id, offset) = match place {
            Place::Parameter(id, index) => (id, index as usize + 1),
            Place::Result(id) | Place::Variable(id) => (id, 0),
            Place::Field(..) => return None,
        };
        Some(self.starts[id.index()] as usize + offset)
            .filter(|&position| position < self.starts[id.index() + 1] as usize)
    }

    #[inline]
    pub fn get(&self, place: Place) -> T {
        match place {
            Place::Field(holder, index) => self.of_fields.get(&(holder, index)).copied(),
            _ => self.position(place).map(|position| self.of_globals[position]),
        }
        .unwrap_or_default()
    }

    /// `None` for a parameter that the function does not have.
    #[inline]
    pub fn get_mut(&mut self, place: Place) -> Option<&mut T> {
        match place {
            Place::Field(holder, index) => Some(self.of_fields.entry((holder, index)).or_default()),
            _ => self.position(place).map(|position| &mut self.of_globals[position]),
        }
    }

    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Places<U> {
        Places {
            starts: self.starts.clone(),
            of_globals: self.of_globals.iter().map(|&entry| convert(entry)).collect(),
            of_fields: self.of_fields.iter().map(|(&field, &entry)| (field, convert(entry))).collect(),
        }
    }
}

impl Pointees {
    /// Gives a place a pointee unless it has one.
    pub fn fill(&mut self, place: Place, pointee: TypeId) {
        if let Some(entry) = self.get_mut(place) {
            entry.get_or_insert(pointee);
        }
    }
}
