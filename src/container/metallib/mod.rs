//! Metal libraries: a list of functions, each with a module of its own and that module's SHA-256.
//!
//! Apple does not document the format. docs/metal.md says where each fact about it comes from.

mod header;
mod rebuild;
mod tags;
mod write;

use std::ops::Range;

use bstr::ByteSlice;
use sha2::{Digest, Sha256};

use self::header::Section;
pub use self::header::{Identity, MAGIC};
use self::tags::Group;
pub use self::write::{Attribute, Constant, NewFunction, Patch, write};
use super::Kind;
use super::field::Field;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;

/// The kinds of function, by their number in a `TYPE` tag. Most are also the name of a list of metadata, after `air.`.
pub const FUNCTION_KINDS: [&str; 9] =
    ["vertex", "fragment", "kernel", "unqualified", "visible", "extern", "intersection", "mesh", "object"];

const HASH_BYTES: usize = 32;
const UUID_BYTES: usize = 16;

pub struct Library<'a> {
    /// Without any padding after it.
    file: &'a [u8],
    pub identity: Identity,
    pub functions: Vec<Function<'a>>,
    /// The tags between the functions and their metadata, which lead to the optional sections.
    extension: Vec<tags::Tag<'a>>,
    module_section: Range<usize>,
}

pub struct Function<'a> {
    pub name: &'a [u8],
    pub kind: u8,
    /// Major and minor of AIR, then of the Metal language. Zeros if the library does not say.
    pub versions: [u16; 4],
    /// Where its module is in the file. Writers other than Apple's let functions share one.
    pub module: Range<usize>,
    /// The tags that describe the module. The oldest libraries do not record its size.
    offset_field: Field,
    size_field: Option<Field>,
    hash: Option<Range<usize>>,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    super::damaged("Metal library", cause)
}

impl<'a> Library<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self> {
        let file = super::without_padding(file, header::file_size().get(file)?, header::BYTES).map_err(damaged)?;
        let list = Section::Functions.field().range(file)?;
        let public_metadata = Section::PublicMetadata.field().range(file)?;
        let private_metadata = Section::PrivateMetadata.field().range(file)?;
        let module_section = Section::Modules.field().range(file)?;
        let starts = [header::BYTES, list.start, public_metadata.start, private_metadata.start, module_section.start];
        if !starts.is_sorted() || private_metadata.end.max(public_metadata.end) > module_section.start {
            return Err(damaged("its sections are out of order"));
        }

        let tables = &file[..public_metadata.start];
        let count = Field::little_endian(list.start, 4);
        let mut end = count.end();
        let mut functions = Vec::new();
        if count.get(tables)? > limits::LIBRARY_FUNCTIONS {
            return Err(Error::too_large("functions in a Metal library", limits::LIBRARY_FUNCTIONS));
        }
        for _ in 0..count.get(tables)? {
            // The size before a group is not needed to read it, and writers disagree on whether it counts itself.
            let group = Group::read(tables, end + 4)?;
            functions.push(Function::read(file, &group, &module_section)?);
            end = group.end;
        }
        let extension = if end < tables.len() { Group::read(tables, end)?.tags } else { Vec::new() };

        let mut library = Self { file, identity: Identity::read(file), functions, extension, module_section };
        library.end_modules_without_a_size();
        library.verify_modules()?;
        Ok(library)
    }

    pub fn module_of(&self, function: &Function) -> &'a [u8] {
        &self.file[function.module.clone()]
    }

    /// The first function of each module, in the order of the list.
    pub fn first_users(&self) -> impl Iterator<Item = &Function<'a>> {
        let mut seen = hashbrown::HashSet::new();
        self.functions.iter().filter(move |function| seen.insert(function.module.clone()))
    }

    pub fn only_module(&self) -> Result<Range<usize>> {
        match self.first_users().collect::<Vec<_>>()[..] {
            [function] => Ok(function.module.clone()),
            [] => Err(super::mistakes::diagnose(self.file)),
            ref functions => {
                let count = functions.len();
                let advice =
                    format_args!("this is a Metal library of {count} modules; `bcshift extract` writes them out");
                Err(Error::new(ErrorKind::NotBitcode, advice))
            }
        }
    }

    /// Such a module goes on to the next.
    fn end_modules_without_a_size(&mut self) {
        let mut starts: Vec<_> = self.functions.iter().map(|function| function.module.start).collect();
        starts.sort_unstable();
        for function in self.functions.iter_mut().filter(|function| function.size_field.is_none()) {
            let next = starts.get(starts.partition_point(|&start| start <= function.module.start));
            function.module.end = next.copied().unwrap_or(self.module_section.end);
        }
    }

    fn verify_modules(&self) -> Result<()> {
        let mut functions: Vec<_> = self.functions.iter().collect();
        functions.sort_by_key(|function| (function.module.start, function.module.end));
        let mut end = self.module_section.start;
        for users in functions.chunk_by(|first, second| first.module == second.module) {
            if users[0].module.start < end {
                return Err(damaged("two of its modules overlap"));
            }
            end = users[0].module.end;
            let module = self.module_of(users[0]);
            let hash = Sha256::digest(module);
            for function in users {
                if function.hash.clone().is_some_and(|recorded| self.file[recorded] != hash[..]) {
                    return Err(function.damaged("does not have the hash that is recorded for it"));
                }
            }
            if Kind::of(module) != Kind::Bitcode {
                return Err(users[0].damaged("is not bitcode"));
            }
        }
        Ok(())
    }
}

impl<'a> Function<'a> {
    fn read(file: &'a [u8], group: &Group, module_section: &Range<usize>) -> Result<Self> {
        let name = &file[group.require(b"NAME", 1)?];
        let versions = group.find(b"VERS", 8)?.map_or(&[0; 8][..], |value| &file[value]);
        // The offsets of its public and its private metadata come first.
        let offset_field = Field::little_endian(group.require(b"OFFT", 24)?.start + 16, 8);
        let size_field = group.find(b"MDSZ", 8)?.map(|value| Field::little_endian(value.start, 8));
        let start = module_section.start.saturating_add(offset_field.get(file)?);
        let function = Self {
            name: name.strip_suffix(b"\0").unwrap_or(name),
            kind: group.find(b"TYPE", 1)?.map_or(u8::MAX, |value| file[value.start]),
            versions: std::array::from_fn(|index| u16::from_le_bytes([versions[2 * index], versions[2 * index + 1]])),
            module: start..start.saturating_add(size_field.map_or(Ok(0), |field| field.get(file))?),
            offset_field,
            size_field,
            hash: group.find(b"HASH", HASH_BYTES)?.map(|value| value.start..value.start + HASH_BYTES),
        };
        if function.module.end > module_section.end {
            return Err(function.damaged("is not in the section for modules"));
        }
        Ok(function)
    }

    pub fn kind_name(&self) -> &'static str {
        FUNCTION_KINDS.get(usize::from(self.kind)).unwrap_or(&"unknown")
    }

    fn damaged(&self, fault: &str) -> Error {
        damaged(format_args!("the module of `{}` {fault}", self.name.as_bstr()))
    }
}

/// Gives a library an identity that follows from the rest of it. Binary archives refer to a library by it.
fn set_uuid(file: &mut [u8], start: usize) {
    let range = start..start + UUID_BYTES;
    file[range.clone()].fill(0);
    let mut uuid = Sha256::digest(&*file);
    // The version and variant of RFC 4122, as Apple's have them.
    uuid[6] = uuid[6] & 0x0F | 0x30;
    uuid[8] = uuid[8] & 0x3F | 0x80;
    file[range].copy_from_slice(&uuid[..UUID_BYTES]);
}
