//! What the numbers in a module's records refer to.

use hashbrown::HashMap;

use super::skipped::Skipped;
use crate::error::{Error, Result, ensure};
use crate::ir::{Attributes, Header, Kind, TypeId, Value};
use crate::limits;

#[derive(Default)]
pub struct Tables {
    pub types: Vec<TypeId>,
    /// Each with whether it has a `byval` or the like that still lacks its type.
    pub attributes: Vec<(Attributes, bool)>,
    /// Globals and module constants.
    pub values: Vec<Value>,
    /// How many metadata ids the module takes. They are the indices of its nodes.
    pub node_count: usize,
    /// From the file's number for a metadata kind to the module's.
    pub kinds: HashMap<u64, u32>,
    pub has_relative_ids: bool,
    /// Whether types are in LLVM 2.9's block, which also means that metadata may have 2.7's codes.
    pub has_structural_types: bool,
    /// With 2.7's codes, the ids of local metadata keep counting from one function to the next.
    pub has_oldest_metadata: bool,
    /// The address space of an alloca that does not give one.
    pub alloca_address_space: u32,
    pub skipped: Skipped,
}

#[cold]
pub fn out_of_range(what: &str, id: impl std::fmt::Display) -> Error {
    Error::malformed(format_args!("{what} {id} does not exist"))
}

impl Tables {
    #[inline(always)]
    pub fn ty(&self, id: u64) -> Result<TypeId> {
        self.types.get(id as usize).copied().ok_or_else(|| out_of_range("type", id))
    }

    /// The attribute list with this number, where zero is none. `parameter` gives the types that old ones leave out.
    #[inline]
    pub fn attributes(
        &self,
        module: &Header,
        number: u64,
        parameter: impl Fn(usize) -> Option<TypeId>,
    ) -> Result<Attributes> {
        let Some(index) = number.checked_sub(1) else { return Ok(Attributes::NONE) };
        match self.attributes.get(index as usize) {
            Some(&(list, false)) => Ok(list),
            Some(&(list, true)) => Ok(module.attributes.with_pointees(list, &module.types, parameter)),
            None => self.missing_attributes(number),
        }
    }

    /// LLVM takes a list that does not exist for an empty one (`BitcodeReader::getAttributes`).
    #[cold]
    fn missing_attributes(&self, number: u64) -> Result<Attributes> {
        self.skipped.add(Error::skippable("attribute list", number), "a function or call").map(|()| Attributes::NONE)
    }

    pub fn kind(&self, id: u64) -> Result<u32> {
        self.kinds.get(&id).copied().ok_or_else(|| out_of_range("metadata kind", id))
    }
}

/// Stands for the value with this id until all values of its scope are known.
#[inline]
pub fn placeholder(id: u64) -> Result<Value> {
    ensure!(id < 2 * limits::TABLE_ENTRIES as u64 - 1, "value {id} does not exist");
    Ok(Value::new(Kind::None, id as usize + 1))
}

/// Replaces each [`placeholder`]. Ids count through `module` and then through `local`.
pub fn resolve<'v>(values: impl IntoIterator<Item = &'v mut Value>, module: &[Value], local: &[Value]) -> Result<()> {
    for value in values.into_iter().filter(|value| value.is(Kind::None) && value.is_some()) {
        let id = value.index() - 1;
        *value = *module.get(id).or_else(|| local.get(id - module.len())).ok_or_else(|| out_of_range("value", id))?;
    }
    Ok(())
}
