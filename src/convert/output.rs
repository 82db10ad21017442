//! The bytes of a conversion, on their way to a sink.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

use super::{Bitcode, Converted};
use crate::report::Report;

/// Where finished function blocks wait for the tables that go in front of them.
#[derive(Clone, Copy)]
pub enum Spool<'a> {
    Memory,
    /// Those of a large module are in an unnamed file in this folder.
    Folder(&'a Path),
}

/// A file that has been converted whole.
pub struct Output {
    pub(super) parts: Vec<Part>,
    pub report: Report,
    /// The modules, if they were held. The caller decides when to pay for freeing them.
    pub(super) _spent: Option<Bitcode>,
}

pub(super) enum Part {
    Bytes(Vec<u8>),
    Spooled(File),
}

impl From<Converted> for Output {
    fn from(Converted { bytes, report }: Converted) -> Self {
        Self { parts: vec![Part::Bytes(bytes)], report, _spent: None }
    }
}

impl Output {
    /// Enough of its start to tell what kind of file it is.
    pub fn head(&self) -> &[u8] {
        match self.parts.first() {
            Some(Part::Bytes(bytes)) => bytes,
            _ => &[],
        }
    }

    pub fn write_to(&self, sink: &mut (impl Write + ?Sized)) -> io::Result<()> {
        for part in &self.parts {
            match part {
                Part::Bytes(bytes) => sink.write_all(bytes)?,
                Part::Spooled(file) => {
                    let mut file = io::BufReader::with_capacity(1 << 17, file);
                    file.rewind()?;
                    io::copy(&mut file, sink)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn into_memory(mut self) -> io::Result<Converted> {
        let mut bytes = Vec::new();
        match self.parts.as_mut_slice() {
            [Part::Bytes(only)] => bytes = std::mem::take(only),
            _ => self.write_to(&mut bytes)?,
        }
        Ok(Converted { bytes, report: self.report })
    }
}
