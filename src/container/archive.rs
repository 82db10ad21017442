//! `ar` archives, which static libraries and Rust's rlibs are.

use std::borrow::Cow;
use std::cell::RefCell;
use std::io::{self, Cursor};
use std::ops::Range;

use ar_archive_writer::{ArchiveKind, NewArchiveMember, ObjectReader, write_archive_to_stream};
use bstr::{BString, ByteSlice};
use hashbrown::HashMap;
use object::read::archive::{self as reader, ArchiveFile, ArchiveMember};

use super::symbols;
use crate::error::{Error, ErrorKind, Result};

pub struct Archive<'a> {
    file: &'a [u8],
    kind: ArchiveKind,
    /// Without the index and the table of long names.
    pub members: Vec<Member<'a>>,
}

pub struct Member<'a> {
    header: ArchiveMember<'a>,
    /// Its contents in the archive.
    pub range: Range<usize>,
    /// The symbols that the index has for it.
    pub listed: Vec<&'a [u8]>,
}

/// New contents for a member.
pub struct Replacement {
    pub bytes: Vec<u8>,
    /// `None` if it defines what it did before.
    pub symbols: Option<Vec<BString>>,
}

impl Member<'_> {
    pub fn name(&self) -> Cow<'_, str> {
        self.header.name().to_str_lossy()
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    super::damaged("archive", cause)
}

fn unsupported(what: &str) -> Error {
    Error::new(ErrorKind::NotBitcode, format_args!("this is {what}; convert the files that are its members"))
}

impl<'a> Archive<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self> {
        let archive = ArchiveFile::parse(file).map_err(damaged)?;
        let kind = match archive.kind() {
            _ if archive.is_thin() => return Err(unsupported("a thin archive, which holds only paths")),
            reader::ArchiveKind::AixBig => return Err(unsupported("an archive in AIX's big format")),
            reader::ArchiveKind::Bsd => ArchiveKind::Bsd,
            reader::ArchiveKind::Bsd64 => ArchiveKind::Darwin64,
            reader::ArchiveKind::Gnu64 => ArchiveKind::Gnu64,
            reader::ArchiveKind::Coff => ArchiveKind::Coff,
            // With no index, only the way in which the first name is written tells.
            reader::ArchiveKind::Unknown if file.starts_with(b"!<arch>\n#1/") => ArchiveKind::Bsd,
            _ => ArchiveKind::Gnu,
        };
        let (mut members, mut name_bytes) = (Vec::new(), 0);
        for header in archive.members() {
            let header = header.map_err(damaged)?;
            let (start, size) = (header.file_range().0 as usize, header.data(file).map_err(damaged)?.len());
            name_bytes += header.name().len();
            if name_bytes > file.len() * crate::limits::NAME_OVERLAP {
                return Err(damaged("the names of its members overlap"));
            }
            members.push(Member { header, range: start..start + size, listed: Vec::new() });
        }
        note_listed_symbols(&archive, &mut members, file.len());
        Ok(Self { file, kind, members })
    }

    /// The archive with some members replaced, by their positions, and with a new index.
    pub fn write(&self, mut replacements: HashMap<usize, Replacement>) -> Result<Vec<u8>> {
        let (mut members, mut symbols) = (Vec::new(), HashMap::new());
        for (position, Member { header, range, listed }) in self.members.iter().enumerate() {
            let original = &self.file[range.clone()];
            let (bytes, names) = match replacements.remove(&position) {
                Some(Replacement { bytes, symbols }) => (Cow::Owned(bytes), symbols),
                None => (Cow::Borrowed(original), None),
            };
            symbols.insert(bytes.as_ptr_range(), names.unwrap_or_else(|| symbols::of_other(original, listed)));
            let name = match header.name() {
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
        KNOWN_SYMBOLS.set(symbols);
        let outcome = write_archive_to_stream(&mut out, &members, self.kind, false, Some(false));
        KNOWN_SYMBOLS.take();
        outcome.map_err(|error| Error::new(ErrorKind::TooLarge, error))?;
        self.with_real_names(out.into_inner())
            .ok_or_else(|| unsupported("an archive with a name that its format cannot hold"))
    }

    /// The archive writer pads a name in a header by characters rather than by bytes.
    fn needs_stand_in(&self, name: &[u8]) -> bool {
        const NAME_FIELD_BYTES: usize = 16;
        let is_bsd = matches!(self.kind, ArchiveKind::Bsd | ArchiveKind::Darwin64);
        !is_bsd && name.len() < NAME_FIELD_BYTES && !name.contains(&b'/') && !name.is_ascii()
    }

    /// Replaces the stand-ins. `None` unless every member then reads back under its own name.
    fn with_real_names(&self, mut file: Vec<u8>) -> Option<Vec<u8>> {
        let written = ArchiveFile::parse(file.as_slice()).ok()?.members().collect::<Result<Vec<_>, _>>().ok()?;
        let mut stand_ins = Vec::new();
        for (position, member) in self.members.iter().enumerate() {
            let (name, written) = (member.header.name(), written.get(position)?);
            if self.needs_stand_in(name) {
                stand_ins.push((written.file_range().0 as usize - size_of::<object::archive::Header>(), name));
            } else if written.name() != name {
                return None;
            }
        }
        stand_ins.into_iter().for_each(|(header, name)| file[header..][..name.len()].copy_from_slice(name));
        Some(file)
    }
}

/// The index is rebuilt, so whatever is wrong with the old one is passed over.
fn note_listed_symbols<'a>(archive: &ArchiveFile<'a>, members: &mut [Member<'a>], file_bytes: usize) {
    let mut room = file_bytes * crate::limits::NAME_OVERLAP;
    for symbol in archive.symbols().ok().flatten().into_iter().flatten().map_while(Result::ok) {
        let Some(rest) = room.checked_sub(symbol.name().len()) else { return };
        room = rest;
        let start = archive.member(symbol.offset()).map_or(0, |member| member.file_range().0 as usize);
        if let Ok(position) = members.binary_search_by_key(&start, |member| member.range.start) {
            members[position].listed.push(symbol.name());
        }
    }
}

thread_local! {
    /// By the address of a member's bytes. The archive writer asks for symbols through a plain function of those bytes.
    static KNOWN_SYMBOLS: RefCell<HashMap<Range<*const u8>, Vec<BString>>> = RefCell::default();
}

static KNOWN_SYMBOLS_READER: ObjectReader = ObjectReader {
    get_symbols: known_symbols,
    // These matter only to AIX and to ARM64EC.
    is_64_bit_object_file: |_| false,
    is_ec_object_file: |_| false,
    is_any_arm64_coff: |_| false,
    get_xcoff_member_alignment: |_| 2,
};

fn known_symbols(member: &[u8], visit: &mut dyn FnMut(&[u8]) -> io::Result<()>) -> io::Result<bool> {
    KNOWN_SYMBOLS.with_borrow(|known| {
        known.get(&member.as_ptr_range()).into_iter().flatten().try_for_each(|name| visit(name)).map(|()| true)
    })
}
