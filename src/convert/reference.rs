//! Reads the module that pointee types are taken from.

use super::Bitcode;
use crate::Options;
use crate::error::{Error, Result};
use crate::passes::pointers::Reference;

impl Options {
    /// Takes pointee types from bitcode or assembly with typed pointers, for the functions, variables and structs that
    /// it shares by name with the input. Fails if it cannot be read or has opaque pointers.
    pub fn take_types_from(&mut self, bitcode: &[u8]) -> Result<()> {
        let module = Bitcode::read(bitcode, None, self.parallel)?.modules.swap_remove(0);
        if !module.typed_pointers {
            return Err(Error::usage(format_args!("it has opaque pointers, and so no pointee types to give")));
        }
        self.reference = Some(Reference::new(module, bitcode));
        Ok(())
    }
}
