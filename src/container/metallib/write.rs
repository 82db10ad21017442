//! Writes a new library, laid out as Apple's are. It has none of the optional sections.

use bstr::BString;
use sha2::{Digest, Sha256};

use super::header::{self, Identity, Section};
use super::tags::{self, Name};
use super::{UUID_BYTES, set_uuid};
use crate::container::field::{Field, append_aligned};
use crate::error::Result;

/// In the second byte of an attribute's number.
const ATTRIBUTE_IS_ACTIVE: u8 = 1 << 7;

pub struct NewFunction {
    pub name: BString,
    /// An index into [`FUNCTION_KINDS`](super::FUNCTION_KINDS).
    pub kind: u8,
    /// Major and minor of AIR, then of the Metal language.
    pub versions: [u16; 4],
    pub constants: Vec<Constant>,
    pub attributes: Vec<Attribute>,
    pub patch: Option<Patch>,
    pub module: Vec<u8>,
}

/// A `[[function_constant]]`.
pub struct Constant {
    pub name: BString,
    /// An `MTLDataType`.
    pub data_type: u8,
    pub index: u16,
    pub is_required: bool,
}

/// An `[[attribute]]` of a vertex function.
pub struct Attribute {
    pub name: BString,
    /// An `MTLDataType`.
    pub data_type: u8,
    pub index: u8,
}

/// What a vertex function that follows tessellation takes.
#[derive(Clone, Copy)]
pub struct Patch {
    pub is_quad: bool,
    /// Less than 64.
    pub control_points: u8,
}

pub fn write(identity: Identity, functions: &[NewFunction]) -> Result<Vec<u8>> {
    let mut list = Vec::new();
    let mut public_metadata = Vec::new();
    let mut private_metadata = Vec::new();
    let mut modules = Vec::new();
    for function in functions {
        let offsets = [public_metadata.len(), private_metadata.len(), modules.len()];
        tags::write_with_size(&mut list, &function.tags(offsets))?;
        tags::write_with_size(&mut public_metadata, &function.public_tags())?;
        tags::write_with_size(&mut private_metadata, &[])?;
        modules.extend_from_slice(&function.module);
    }

    let mut file = vec![0; header::BYTES + 4];
    identity.write(&mut file);
    Section::Functions.field().set_range(&mut file, header::BYTES..header::BYTES + list.len())?;
    Field::little_endian(header::BYTES, 4).set(&mut file, functions.len())?;
    file.extend_from_slice(&list);
    // After the tag's name and size.
    let uuid = file.len() + 6;
    tags::write(&mut file, &[(b"UUID", vec![0; UUID_BYTES])])?;
    for (section, contents) in [
        (Section::PublicMetadata, public_metadata),
        (Section::PrivateMetadata, private_metadata),
        (Section::Modules, modules),
    ] {
        let range = append_aligned(&mut file, &contents, 1);
        section.field().set_range(&mut file, range)?;
    }
    let size = file.len();
    header::file_size().set(&mut file, size)?;
    set_uuid(&mut file, uuid);
    Ok(file)
}

impl NewFunction {
    fn tags(&self, offsets: [usize; 3]) -> Vec<(Name, Vec<u8>)> {
        let mut tags: Vec<(Name, _)> = vec![
            (b"NAME", terminated(&self.name)),
            (b"TYPE", vec![self.kind]),
            (b"HASH", Sha256::digest(&self.module).to_vec()),
            (b"OFFT", offsets.map(|offset| (offset as u64).to_le_bytes()).concat()),
            (b"VERS", self.versions.map(u16::to_le_bytes).concat()),
            (b"MDSZ", (self.module.len() as u64).to_le_bytes().into()),
        ];
        if let Some(Patch { is_quad, control_points }) = self.patch {
            tags.push((b"TESS", vec![control_points << 2 | if is_quad { 2 } else { 1 }]));
        }
        tags
    }

    fn public_tags(&self) -> Vec<(Name, Vec<u8>)> {
        let mut tags: Vec<(Name, _)> = Vec::new();
        // With a tag that lists no attributes, the pipeline does not compile.
        if !self.attributes.is_empty() {
            let named = |own: &Attribute| [terminated(&own.name), vec![own.index, ATTRIBUTE_IS_ACTIVE]].concat();
            tags.push((b"VATT", counted(&self.attributes, named)));
            tags.push((b"VATY", counted(&self.attributes, |own| vec![own.data_type])));
        }
        if !self.constants.is_empty() {
            let encode = |own: &Constant| {
                let [low, high] = own.index.to_le_bytes();
                [terminated(&own.name), vec![own.data_type, low, high, own.is_required.into()]].concat()
            };
            tags.push((b"CNST", counted(&self.constants, encode)));
        }
        tags
    }
}

fn terminated(text: &[u8]) -> Vec<u8> {
    [text, b"\0"].concat()
}

/// A list too long for its count is too long for its tag as well.
fn counted<T>(items: &[T], encode: impl Fn(&T) -> Vec<u8>) -> Vec<u8> {
    (items.len() as u16).to_le_bytes().into_iter().chain(items.iter().flat_map(encode)).collect()
}
