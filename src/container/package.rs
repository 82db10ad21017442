//! Walks the layers of a file down to its bitcode, and packs them up again around new bitcode.

use super::archive::Archive;
use super::dxbc::Dxbc;
use super::layer::{Layer, Part, Replacement, Role, SectionUse};
use super::metallib::Library;
use super::object::Object;
use super::offload::{self, OffloadBinary};
use super::sequence::Sequence;
use super::wasm::Wasm;
use super::{Kind, bundle, mistakes, signature, universal};
use crate::error::{Error, Result};
use crate::limits;

/// Bytes that may hold bitcode.
#[derive(Clone, Copy)]
pub enum Package<'a> {
    /// It is an error if there is none in it.
    File(&'a [u8]),
    /// The contents of a section, as the initializer of a variable in a module has them.
    Section(&'a [u8]),
}

/// What would be a file of bitcode if it stood alone, or is one of assembly text.
pub struct Piece<'a> {
    pub bytes: &'a [u8],
    pub place: &'a Place,
}

/// Where in its package something is.
#[derive(Clone, Default)]
pub struct Place {
    offset: usize,
    depth: usize,
    /// The name of the innermost archive member around it, or of its function in a Metal library.
    pub member: Option<String>,
    /// The section of a native object that it is in.
    pub section: Option<SectionUse>,
    /// Other things in a linked file depend on its address and size.
    pub is_fixed: bool,
    /// It is in an archive that has members of pure bitcode.
    is_in_lto_library: bool,
    is_decompressed: bool,
}

impl Place {
    /// Makes an error about what is here one about the whole file.
    pub fn locate(&self, error: Error) -> Error {
        self.member.iter().fold(error.shifted(self.offset), Error::inside)
    }

    pub fn is_whole_file(&self) -> bool {
        self.depth == 0
    }

    /// Whether a linker can do without it, since the native code beside it is the same program. In an archive with
    /// no pure bitcode, such as an rlib, the embedded copies are what the user wants converted.
    pub fn is_spare_copy(&self) -> bool {
        self.section == Some(SectionUse::OwnCode) && self.is_in_lto_library
    }

    fn of_part(&self, part: &Part) -> Self {
        let mut place = Self { offset: self.offset + part.range.start, depth: self.depth + 1, ..self.clone() };
        match &part.role {
            Role::File => {}
            Role::Member { name } => place.member = Some(name.clone()),
            Role::Section { usage, is_resizable } => {
                place.section = place.section.or(Some(*usage));
                place.is_fixed |= !is_resizable;
            }
        }
        place
    }
}

impl Package<'_> {
    /// Returns how many other parts hold bitcode in a way that is not understood, such as in a program's data.
    pub fn for_each_piece(self, mut visit: impl FnMut(Piece) -> Result<()>) -> Result<u64> {
        let mut walk = Walk { visit: &mut |piece| visit(piece).map(|()| None), pieces: 0, unreachable: 0 };
        walk.package(self)?;
        match self {
            Self::File(file) if walk.pieces == 0 => Err(mistakes::diagnose(file)),
            _ => Ok(walk.unreachable),
        }
    }

    /// The package with new pieces, in the order of [`Self::for_each_piece`]. `None` leaves a piece as it is.
    pub fn repack(self, replacements: Vec<Option<Replacement>>) -> Result<Vec<u8>> {
        let mut replacements = replacements.into_iter();
        let mut walk = Walk { visit: &mut |_| Ok(replacements.next().flatten()), pieces: 0, unreachable: 0 };
        let (Self::File(old) | Self::Section(old)) = self;
        Ok(walk.package(self)?.map_or_else(|| old.to_vec(), |new| new.bytes))
    }

    /// Whether there is bitcode in it, or damage that may have been bitcode.
    #[cfg(feature = "cli")]
    pub fn may_hold_bitcode(self) -> bool {
        let mut walk = Walk { visit: &mut |_| Ok(None), pieces: 0, unreachable: 0 };
        walk.package(self).is_err() || walk.pieces + walk.unreachable > 0
    }
}

/// Each step returns the new contents of what it walked, unless nothing in there was replaced.
struct Walk<'v> {
    visit: &'v mut dyn FnMut(Piece) -> Result<Option<Replacement>>,
    pieces: u64,
    unreachable: u64,
}

impl Walk<'_> {
    fn package(&mut self, package: Package) -> Result<Option<Replacement>> {
        match package {
            Package::File(file) => self.file(file, &Place::default()),
            Package::Section(bytes) => self.section(bytes, &Place::default()),
        }
    }

    fn file(&mut self, file: &[u8], place: &Place) -> Result<Option<Replacement>> {
        let located = |error| place.locate(error);
        if place.depth > limits::CONTAINER_DEPTH {
            return Err(located(Error::too_large("levels of containers", limits::CONTAINER_DEPTH)));
        }
        let found_before = self.pieces + self.unreachable;
        let replacement = match Kind::of(file) {
            Kind::Bitcode => self.piece(file, place)?,
            // No linker takes a member of assembly text, so inside a container that is mere data.
            Kind::Other if place.is_whole_file() && super::is_assembly(file) => self.piece(file, place)?,
            Kind::Archive => {
                let archive = Archive::read(file).map_err(located)?;
                let place = Place { is_in_lto_library: archive.has_bitcode_members(), ..place.clone() };
                self.layer(&archive, file, &place)?
            }
            Kind::Object => match Object::read(file) {
                Ok(object) => self.layer(&object, file, place)?,
                // Two bytes are all that tells a COFF object from other data.
                Err(_) if signature::find(file).is_none() => None,
                Err(error) => return Err(located(error)),
            },
            Kind::Wasm => self.layer(&Wasm::read(file).map_err(located)?, file, place)?,
            Kind::Universal => self.layer(&universal::read(file).map_err(located)?, file, place)?,
            Kind::OffloadBinary if offload::length(file).map_err(located)? < file.len() => self.section(file, place)?,
            Kind::OffloadBinary => self.layer(&OffloadBinary::read(file).map_err(located)?, file, place)?,
            Kind::Bundle if bundle::length(file).map_err(located)? < file.len() => self.section(file, place)?,
            Kind::Bundle => self.layer(&bundle::read(file).map_err(located)?, file, place)?,
            Kind::CompressedBundle => self.compressed_bundle(file, place)?,
            Kind::MetalLibrary if place.member.is_none() && place.section.is_none() => {
                self.layer(&Library::read(file).map_err(located)?, file, place)?
            }
            // A container is of no use with anything but DXIL in it, so the new module takes the place of all of it.
            Kind::Dxbc if place.is_whole_file() => {
                let bitcode = Dxbc::read(file)?.bitcode;
                self.piece(&file[bitcode.clone()], &Place { offset: bitcode.start, ..Place::default() })?
            }
            // What a program carries for its driver is data to a linker.
            Kind::MetalLibrary | Kind::Dxbc | Kind::Other => None,
        };
        if self.pieces + self.unreachable == found_before && signature::find(file).is_some() {
            self.unreachable += 1;
        }
        Ok(replacement)
    }

    fn piece(&mut self, bytes: &[u8], place: &Place) -> Result<Option<Replacement>> {
        self.pieces += 1;
        (self.visit)(Piece { bytes, place })
    }

    /// Its replacement is not compressed, since tools before LLVM 18 read no compressed bundle.
    fn compressed_bundle(&mut self, file: &[u8], place: &Place) -> Result<Option<Replacement>> {
        let compressed = bundle::Compressed::read(file).map_err(|error| place.locate(error))?;
        if compressed.length < file.len() {
            return self.section(file, place);
        }
        if place.is_decompressed {
            return Err(place.locate(Error::too_large("level of compression", 1)));
        }
        let bundle = compressed.decompress().map_err(|error| place.locate(error))?;
        self.file(&bundle, &Place { is_decompressed: true, ..place.clone() })
    }

    fn section(&mut self, bytes: &[u8], place: &Place) -> Result<Option<Replacement>> {
        self.layer(&Sequence::read(bytes).map_err(|error| place.locate(error))?, bytes, place)
    }

    fn layer(&mut self, layer: &dyn Layer, bytes: &[u8], place: &Place) -> Result<Option<Replacement>> {
        let parts = layer.parts();
        if any_overlap(&parts) {
            return Err(place.locate(super::damaged("file", "two of its parts overlap")));
        }
        let mut replacements = Vec::new();
        for part in &parts {
            let contents = &bytes[part.range.clone()];
            replacements.push(match part.role {
                Role::File | Role::Member { .. } => self.file(contents, &place.of_part(part))?,
                Role::Section { .. } => self.section(contents, &place.of_part(part))?,
            });
        }
        if replacements.iter().all(Option::is_none) {
            return Ok(None);
        }
        Ok(Some(layer.rebuild(replacements).map_err(|error| place.locate(error))?.into()))
    }
}

/// Parts that share their bytes would let a small file stand for a huge one.
fn any_overlap(parts: &[Part]) -> bool {
    let mut ranges: Vec<_> = parts.iter().map(|part| &part.range).filter(|range| !range.is_empty()).collect();
    ranges.sort_by_key(|range| range.start);
    ranges.windows(2).any(|pair| pair[0].end > pair[1].start)
}
