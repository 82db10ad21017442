//! The flag that picks one function's module out of a Metal library.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::files;
use crate::container::Kind;
use crate::container::metallib::Library;

#[derive(clap::Args)]
pub struct Function {
    /// Of a Metal library, take only the module of this function
    #[arg(long = "function", value_name = "NAME")]
    pub name: Option<String>,
}

impl Function {
    /// Reads an input that has to be a Metal library if a function is named.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let file = files::read(path)?;
        if self.name.is_some() && Kind::of(&file) != Kind::MetalLibrary {
            return Err(crate::Error::usage(format_args!(
                "--function is for Metal libraries, and {} is not one",
                files::name(path)
            ))
            .into());
        }
        self.select(file).with_context(|| files::name(path))
    }

    /// Any other file than a Metal library stays as it is.
    pub fn select(&self, file: Vec<u8>) -> Result<Vec<u8>> {
        let Some(name) = self.name.as_ref().filter(|_| Kind::of(&file) == Kind::MetalLibrary) else { return Ok(file) };
        let library = Library::read(&file)?;
        match library.functions.iter().find(|function| function.name == name.as_bytes()) {
            Some(function) => Ok(library.module_of(function).to_vec()),
            None => bail!("there is no function {name:?}; `bcshift info` lists the functions"),
        }
    }
}
