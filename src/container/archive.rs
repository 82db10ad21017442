//! `ar` archives, which static libraries and Rust's rlibs are.

use std::borrow::Cow;
use std::cell::RefCell;
use std::io::{self, Cursor};
use std::ops::Range;

use ar_archive_writer::{ArchiveKind, NewArchiveMember, ObjectReader, write_archive_to_stream};
use bstr::ByteSlice;
use hashbrown::HashMap;
use object::archive::Header;
use object::read::archive::{self as reader, ArchiveFile, ArchiveMember};

use super::field::Field;
use super::layer::{Layer, Part, Replacement, Role};
use super::{Kind, Symbols};
use crate::error::{Error, ErrorKind, Result};
use crate::limits;

pub const THIN_MAGIC: &[u8] = &object::archive::THIN_MAGIC;
/// The second index of a library for ARM64EC, which has the symbols of its ARM64EC and x64 members.
const EC_INDEX_NAME: &[u8] = b"/<ECSYMBOLS>/";

pub struct Archive<'a> {
    file: &'a [u8],
    kind: ArchiveKind,
    is_thin: bool,
    has_ec_index: bool,
    /// Without the indexes and the table of long names.
    members: Vec<Member<'a>>,
}

struct Member<'a> {
    header: ArchiveMember<'a>,
    /// Its contents in the archive.
    range: Range<usize>,
    /// The symbols that the indexes have for it.
    listed: Vec<&'a [u8]>,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    super::damaged("archive", cause)
}

fn unsupported(what: &str) -> Error {
    Error::new(ErrorKind::NotBitcode, format_args!("this is {what}; convert the files that are its members"))
}

impl<'a> Archive<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self> {
        if file.starts_with(THIN_MAGIC) {
            let advice = "this is a thin archive, which holds only paths; give the command its own path";
            return Err(Error::new(ErrorKind::NotBitcode, advice));
        }
        Self::read_thin_or_whole(file)
    }

    pub fn read_thin_or_whole(file: &'a [u8]) -> Result<Self> {
        let archive = ArchiveFile::parse(file).map_err(damaged)?;
        let kind = match archive.kind() {
            reader::ArchiveKind::AixBig => return Err(unsupported("an archive in AIX's big format")),
            reader::ArchiveKind::Bsd => ArchiveKind::Bsd,
            reader::ArchiveKind::Bsd64 => ArchiveKind::Darwin64,
            reader::ArchiveKind::Gnu64 => ArchiveKind::Gnu64,
            reader::ArchiveKind::Coff => ArchiveKind::Coff,
            // With no index, only the way in which the first name is written tells.
            reader::ArchiveKind::Unknown if file.starts_with(b"!<arch>\n#1/") => ArchiveKind::Bsd,
            _ => ArchiveKind::Gnu,
        };
        let mut members = Vec::new();
        let mut name_bytes = 0;
        for header in archive.members() {
            let header = header.map_err(damaged)?;
            let start = header.file_range().0 as usize;
            let size = header.data(file).map_err(damaged)?.len();
            name_bytes += header.name().len();
            if name_bytes > file.len() * limits::NAME_OVERLAP {
                return Err(damaged("the names of its members overlap"));
            }
            if header.name() != EC_INDEX_NAME {
                members.push(Member { header, range: start..start + size, listed: Vec::new() });
            }
        }
        note_listed_symbols(&archive, &mut members, file.len());
        let ec_index = find_ec_index(file, &members).filter(|_| kind == ArchiveKind::Coff);
        if let Some(index) = ec_index {
            note_ec_symbols(index, &mut members)?;
        }
        Ok(Self { file, kind, is_thin: archive.is_thin(), has_ec_index: ec_index.is_some(), members })
    }

    #[cfg(feature = "cli")]
    pub fn names(&self) -> impl Iterator<Item = &'a [u8]> {
        self.members.iter().map(|member| member.header.name())
    }

    pub fn has_bitcode_members(&self) -> bool {
        self.members.iter().any(|member| Kind::of(&self.file[member.range.clone()]) == Kind::Bitcode)
    }

    /// An ordinary archive has no folders in its names.
    fn name_to_write(&self, member: &Member<'a>) -> &'a [u8] {
        let name = member.header.name();
        name.rsplit_once_str("/").filter(|_| self.is_thin).map_or(name, |(_, last)| last)
    }

    /// The archive writer pads a name in a header by characters rather than by bytes.
    fn needs_stand_in(&self, name: &[u8]) -> bool {
        const NAME_FIELD_BYTES: usize = 16;
        let is_bsd = matches!(self.kind, ArchiveKind::Bsd | ArchiveKind::Darwin64);
        !is_bsd && name.len() < NAME_FIELD_BYTES && !name.contains(&b'/') && !name.is_ascii()
    }

    /// Replaces the stand-ins. `None` unless every member then reads back under its own name.
    fn with_real_names(&self, mut file: Vec<u8>) -> Option<Vec<u8>> {
        let mut written = ArchiveFile::parse(file.as_slice()).ok()?.members().collect::<Result<Vec<_>, _>>().ok()?;
        written.retain(|member| member.name() != EC_INDEX_NAME);
        let mut stand_ins = Vec::new();
        for (position, member) in self.members.iter().enumerate() {
            let (name, written) = (self.name_to_write(member), written.get(position)?);
            if self.needs_stand_in(name) {
                stand_ins.push((written.file_range().0 as usize - size_of::<Header>(), name));
            } else if written.name() != name {
                return None;
            }
        }
        stand_ins.into_iter().for_each(|(header, name)| file[header..][..name.len()].copy_from_slice(name));
        Some(file)
    }
}

impl Layer for Archive<'_> {
    fn parts(&self) -> Vec<Part> {
        let part = |member: &Member| Part {
            range: member.range.clone(),
            role: Role::Member { name: member.header.name().to_str_lossy().into_owned() },
        };
        self.members.iter().map(part).collect()
    }

    /// The index is made anew.
    fn rebuild(&self, replacements: Vec<Option<Replacement>>) -> Result<Vec<u8>> {
        let mut members = Vec::new();
        let mut all_symbols = HashMap::new();
        for (member, replacement) in self.members.iter().zip(replacements) {
            let Member { header, range, listed } = member;
            let (bytes, symbols) = match replacement {
                Some(Replacement { bytes, symbols }) => (Cow::Owned(bytes), symbols),
                None => (Cow::Borrowed(&self.file[range.clone()]), None),
            };
            let symbols = match symbols {
                Some(of_modules) => of_modules.completed_by(listed),
                None => Symbols::of_native(&bytes, listed),
            };
            all_symbols.insert(bytes.as_ptr_range(), symbols);
            let name = match self.name_to_write(member) {
                name if self.needs_stand_in(name) => "_".repeat(name.len()),
                name => name.to_str().map_err(|_| unsupported("an archive with a name that is not UTF-8"))?.into(),
            };
            members.push(NewArchiveMember {
                mtime: header.date().unwrap_or(0),
                uid: header.uid().unwrap_or(0) as u32,
                gid: header.gid().unwrap_or(0) as u32,
                perms: header.mode().unwrap_or(0o644) as u32,
                ..NewArchiveMember::new(bytes, &KNOWN_SYMBOLS_READER, name)
            });
        }
        let mut out = Cursor::new(Vec::new());
        KNOWN_SYMBOLS.set(all_symbols);
        let outcome = write_archive_to_stream(&mut out, &members, self.kind, false, Some(self.has_ec_index));
        KNOWN_SYMBOLS.take();
        outcome.map_err(|error| Error::new(ErrorKind::TooLarge, error))?;
        self.with_real_names(out.into_inner())
            .ok_or_else(|| unsupported("an archive with a name that its format cannot hold"))
    }
}

/// What tells the members of an archive apart, thin ones too.
fn header_address(member: &ArchiveMember) -> Option<*const Header> {
    member.header().map(std::ptr::from_ref)
}

/// The index is rebuilt, so whatever is wrong with the old one is passed over.
fn note_listed_symbols<'a>(archive: &ArchiveFile<'a>, members: &mut [Member<'a>], file_bytes: usize) {
    let mut room = file_bytes * limits::NAME_OVERLAP;
    for symbol in archive.symbols().ok().flatten().into_iter().flatten().map_while(Result::ok) {
        let Some(rest) = room.checked_sub(symbol.name().len()) else { return };
        room = rest;
        let address = archive.member(symbol.offset()).ok().and_then(|member| header_address(&member));
        if let Ok(position) = members.binary_search_by_key(&address, |member| header_address(&member.header)) {
            members[position].listed.push(symbol.name());
        }
    }
}

/// The contents of the index for ARM64EC. It is the last thing before the members, and `object` passes over it.
fn find_ec_index<'a>(file: &'a [u8], members: &[Member]) -> Option<&'a [u8]> {
    let before_members = &file[..members.first()?.range.start.checked_sub(size_of::<Header>())?];
    before_members.get(before_members.find(EC_INDEX_NAME)? + size_of::<Header>()..)
}

/// The index has a count, for each symbol the number of its member from 1, and then the names.
fn note_ec_symbols<'a>(index: &'a [u8], members: &mut [Member<'a>]) -> Result<()> {
    let count = Field::little_endian(0, 4).get(index)?;
    let names = index.get(4 + 2 * count..).unwrap_or_default().split_str("\0");
    for (position, name) in (0..count).zip(names) {
        let number = Field::little_endian(4 + 2 * position, 2).get(index)?;
        if let Some(member) = members.get_mut(number.wrapping_sub(1)) {
            member.listed.push(name);
        }
    }
    Ok(())
}

thread_local! {
    /// By the address of a member's bytes. The archive writer asks for symbols through a plain function of those bytes.
    static KNOWN_SYMBOLS: RefCell<HashMap<Range<*const u8>, Symbols>> = RefCell::default();
}

static KNOWN_SYMBOLS_READER: ObjectReader = ObjectReader {
    get_symbols: known_symbols,
    is_ec_object_file: |member| KNOWN_SYMBOLS.with_borrow(|known| known[&member.as_ptr_range()].is_for_ec_index),
    // The writer asks these only for AIX, or when it is not told whether there is an index for ARM64EC.
    is_64_bit_object_file: |_| false,
    is_any_arm64_coff: |_| false,
    get_xcoff_member_alignment: |_| 2,
};

fn known_symbols(member: &[u8], visit: &mut dyn FnMut(&[u8]) -> io::Result<()>) -> io::Result<bool> {
    KNOWN_SYMBOLS.with_borrow(|known| {
        known[&member.as_ptr_range()].names.iter().try_for_each(|name| visit(name))?;
        Ok(true)
    })
}
