//! A file as the pieces of bitcode in it, and the way back from new pieces to a file.

use std::ops::Range;

use bstr::BString;
use hashbrown::HashMap;

use super::archive::{Archive, Replacement};
use super::sections::{self, Section};
use super::{Kind, mistakes, symbols};
use crate::error::{Error, ErrorKind, Result};
use crate::ir::Module;
use crate::report::{Finding, Outcome};

/// The finding for the pieces that are not [convertible](Package::convertible).
pub const LEFT_EMBEDDED: &str = "unconverted bitcode embedded in a native member";

pub struct Package<'a> {
    file: &'a [u8],
    archive: Option<Archive<'a>>,
    /// Never empty. Those of one member, and of one section, are adjacent.
    pub pieces: Vec<Piece>,
}

/// What would be a bitcode file if it stood alone.
pub struct Piece {
    range: Range<usize>,
    /// The position of its member in the archive.
    member: Option<usize>,
    pub section: Option<Section>,
}

/// A piece after its conversion.
pub struct NewPiece<'p> {
    piece: &'p Piece,
    bytes: Vec<u8>,
    /// Of a member that is nothing but bitcode.
    symbols: Option<Vec<BString>>,
}

impl<'a> Package<'a> {
    /// A file that is neither an archive nor an object is one piece, whose reader will say what it is.
    pub fn open(file: &'a [u8]) -> Result<Self> {
        let mut package = Self { file, archive: None, pieces: Vec::new() };
        match Kind::of(file) {
            Kind::Bitcode | Kind::Other => {
                package.pieces.push(Piece { range: 0..file.len(), member: None, section: None })
            }
            Kind::Object => package.pieces = embedded(file, 0..file.len(), None)?,
            Kind::Archive => {
                let archive = package.archive.insert(Archive::read(file)?);
                for (position, member) in archive.members.iter().enumerate() {
                    let (range, inside) = (member.range.clone(), |error: Error| error.inside(member.name()));
                    match Kind::of(&file[range.clone()]) {
                        Kind::Bitcode => package.pieces.push(Piece { range, member: Some(position), section: None }),
                        Kind::Object => package.pieces.extend(embedded(file, range, Some(position)).map_err(inside)?),
                        Kind::Archive | Kind::Other => {}
                    }
                }
            }
        }
        if package.pieces.is_empty() { Err(mistakes::diagnose(file)) } else { Ok(package) }
    }

    pub fn is_bare(&self) -> bool {
        self.archive.is_none() && self.pieces[0].section.is_none()
    }

    pub fn bytes(&self, piece: &Piece) -> &'a [u8] {
        &self.file[piece.range.clone()]
    }

    pub fn member_name(&self, piece: &Piece) -> Option<String> {
        Some(self.archive.as_ref()?.members[piece.member?].name().into_owned())
    }

    /// Makes an error about a piece one about the file.
    pub fn locate(&self, piece: &Piece, error: Error) -> Error {
        self.member_name(piece).into_iter().fold(error.shifted(piece.range.start), Error::inside)
    }

    /// The pieces that a conversion replaces. Beside members that are bitcode, a linker takes native objects for their
    /// code, so those stay untouched.
    pub fn convertible(&self) -> impl Iterator<Item = &Piece> {
        let has_plain = self.pieces.iter().any(|piece| piece.section.is_none());
        self.pieces.iter().filter(move |piece| piece.section.is_none() || !has_plain)
    }

    /// What a conversion has to say about the container itself, whatever the target.
    pub fn findings(&self) -> impl Iterator<Item = Finding> {
        let is_fixed = |piece: &&Piece| piece.section.as_ref().is_some_and(|section| section.header.is_none());
        let (fixed, left) =
            (self.convertible().filter(is_fixed).count(), self.pieces.len() - self.convertible().count());
        let counts = [
            (
                Outcome::Refused,
                "bitcode in a Mach-O or COFF object or a loaded section (use `bcshift extract --to`)",
                fixed,
            ),
            (Outcome::Kept, LEFT_EMBEDDED, left),
        ];
        counts.into_iter().filter(|&(.., count)| count > 0).map(|(outcome, construct, count)| Finding {
            outcome,
            construct: construct.into(),
            count: count as u64,
            place: None,
            since: None,
            until: None,
        })
    }

    /// `bytes` is what `modules` were written as.
    pub fn renewed<'p>(&self, piece: &'p Piece, bytes: Vec<u8>, modules: &[Module]) -> NewPiece<'p> {
        let member = self.archive.as_ref().zip(piece.member).map(|(archive, position)| &archive.members[position]);
        let symbols =
            member.filter(|_| piece.section.is_none()).map(|member| symbols::of_modules(modules, &member.listed));
        NewPiece { piece, bytes, symbols }
    }

    /// The file with its [convertible](Self::convertible) pieces replaced. No finding may have refused that.
    pub fn repack(&self, mut pieces: Vec<NewPiece>) -> Result<Vec<u8>> {
        let Some(archive) = &self.archive else { return Ok(replaced(self.file, &mut pieces)?.bytes) };
        let mut replacements = HashMap::new();
        for pieces in pieces.chunk_by_mut(|one, other| one.piece.member == other.piece.member) {
            if let Some(position) = pieces[0].piece.member {
                replacements.insert(position, replaced(&self.file[archive.members[position].range.clone()], pieces)?);
            }
        }
        archive.write(replacements)
    }
}

/// The pieces in the object that is at `range` of a file.
fn embedded(file: &[u8], range: Range<usize>, member: Option<usize>) -> Result<Vec<Piece>> {
    let mut pieces = Vec::new();
    let sections = match sections::find(&file[range.clone()]) {
        // Two bytes are all that tells a COFF object from the data that an archive may also hold.
        Err(error) if member.is_some() && error.kind() == ErrorKind::NotBitcode => Vec::new(),
        outcome => outcome?,
    };
    for section in sections {
        let start = range.start + section.range.start;
        let files = sections::split(&file[start..start + section.range.len()]).map_err(|error| error.shifted(start))?;
        pieces.extend(files.into_iter().map(|range| Piece {
            range: start + range.start..start + range.end,
            member,
            section: Some(section.clone()),
        }));
    }
    Ok(pieces)
}

/// A bitcode file or an object with all its pieces replaced.
fn replaced(original: &[u8], pieces: &mut [NewPiece]) -> Result<Replacement> {
    if let [NewPiece { piece: Piece { section: None, .. }, bytes, symbols }] = pieces {
        return Ok(Replacement { bytes: std::mem::take(bytes), symbols: symbols.take() });
    }
    let mut object = original.to_vec();
    let start = |new: &NewPiece| new.piece.section.as_ref().map(|section| section.range.start);
    for pieces in pieces.chunk_by(|one, other| start(one) == start(other)) {
        if let Some(Section { range, header: Some(header) }) = &pieces[0].piece.section {
            let contents: Vec<&[u8]> = pieces.iter().map(|new| new.bytes.as_slice()).collect();
            header.replace(&mut object, range.clone(), &contents.concat())?;
        }
    }
    Ok(Replacement { bytes: object, symbols: None })
}
