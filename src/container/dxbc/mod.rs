//! The container that Direct3D loads a shader from (DXC's `DxilContainer.h`): a hash, and parts with four-letter names.

mod hash;

use std::ops::Range;

use md5::{Digest, Md5};

use self::hash::Hash;
use super::field::{Field, append_aligned};
use crate::error::{Error, ErrorKind, Result};
use crate::{format, limits};

pub const MAGIC: &[u8] = b"DXBC";
/// The hash covers all that follows it.
const HASH: Range<usize> = 4..20;
const HEADER_BYTES: usize = 32;
const PART_HEADER_BYTES: usize = 8;

/// A shader that was compiled with no validator at hand.
const UNSIGNED: Hash = [0; 16];
/// Has the runtime load a shader without checking its hash.
const BYPASS: Hash = [1; 16];
/// The same for a shader model that is still in preview, which no validator signs.
const PREVIEW_BYPASS: Hash = [2; 16];

/// The part with the module that the driver compiles. It has this word again in its own header.
const PROGRAM: &[u8] = b"DXIL";
/// Flags, and the MD5 of that module. Drivers and tools know a shader by it.
const SHADER_HASH: &[u8] = b"HASH";
/// The parts in which FXC writes the instructions of shader models 4 and 5.
const TOKENIZED_PROGRAMS: [&[u8]; 2] = [b"SHDR", b"SHEX"];
/// Where a program's header has its second half, from which the offset of the bitcode counts.
const BITCODE_HEADER: usize = 8;
const PROGRAM_HEADER_BYTES: usize = 24;

/// As in `ps_6_0`, in the order of `DXIL::ShaderKind`. The ray tracing stages exist only in libraries.
const SHADER_KINDS: [(usize, &str); 9] =
    [(0, "ps"), (1, "vs"), (2, "gs"), (3, "hs"), (4, "ds"), (5, "cs"), (6, "lib"), (13, "ms"), (14, "as")];

pub struct Dxbc<'a> {
    /// Without any padding after it.
    file: &'a [u8],
    parts: Vec<Part<'a>>,
    /// Where the program starts in the file.
    program: usize,
    /// Where its module is.
    pub bitcode: Range<usize>,
}

struct Part<'a> {
    name: &'a [u8],
    contents: Range<usize>,
}

fn word(offset: usize) -> Field {
    Field::little_endian(offset, 4)
}

fn size_field() -> Field {
    word(24)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    super::damaged("DirectX container", cause)
}

impl<'a> Dxbc<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self> {
        let file = super::without_padding(file, size_field().get(file)?, HEADER_BYTES).map_err(damaged)?;
        let hash = &file[HASH];
        let rest = &file[HASH.end..];
        let is_unchecked = [UNSIGNED, BYPASS, PREVIEW_BYPASS].iter().any(|own| own == hash);
        if !is_unchecked && hash != hash::retail(rest) && hash != hash::debug(rest) {
            return Err(damaged("its contents do not have the hash in its header"));
        }
        match Field::little_endian(HASH.end, 2).get(file)? {
            1 => {}
            version => return Err(damaged(format_args!("its version is {version}, and only 1 exists"))),
        }
        let parts = read_parts(file)?;
        let Some(program) = parts.iter().find(|part| part.name == PROGRAM) else {
            return Err(Error::new(ErrorKind::NotBitcode, lack_of_program(&parts)));
        };
        let bitcode = find_bitcode(&file[program.contents.clone()])?;
        let program = program.contents.start;
        Ok(Self { file, parts, program, bitcode: program + bitcode.start..program + bitcode.end })
    }

    pub fn module(&self) -> &'a [u8] {
        &self.file[self.bitcode.clone()]
    }

    pub fn part_names(&self) -> impl Iterator<Item = String> {
        self.parts.iter().map(|part| part.name.escape_ascii().to_string())
    }

    /// Whether its header has a hash of its contents.
    pub fn is_signed(&self) -> bool {
        ![UNSIGNED, BYPASS, PREVIEW_BYPASS].iter().any(|own| *own == self.file[HASH])
    }

    /// What DXC calls the target profile, such as `ps_6_0`.
    pub fn shader_model(&self) -> String {
        let header = &self.file[self.program..];
        let kind = usize::from(header[2]) | usize::from(header[3]) << 8;
        let kind = SHADER_KINDS.iter().find(|&&(number, _)| number == kind).map_or("unknown", |(_, name)| name);
        format!("{kind}_{}_{}", header[0] >> 4, header[0] & 0xF)
    }

    /// The container with another module, and hashes to match. Its other parts keep their bytes and their order.
    pub fn with_bitcode(&self, bitcode: &[u8]) -> Result<Vec<u8>> {
        let is_same = bitcode == self.module();
        let mut file = self.file[..HEADER_BYTES + 4 * self.parts.len()].to_vec();
        for (index, part) in self.parts.iter().enumerate() {
            let contents = match part.name {
                PROGRAM => self.program_with(bitcode)?,
                // No flag is set, since the hash no longer covers the source.
                SHADER_HASH if !is_same => [&[0; 4][..], &Md5::digest(bitcode)].concat(),
                _ => self.file[part.contents.clone()].to_vec(),
            };
            let header = append_aligned(&mut file, &[part.name, &[0; 4]].concat(), 4);
            file.extend_from_slice(&contents);
            word(HEADER_BYTES + 4 * index).set(&mut file, header.start)?;
            word(header.start + 4).set(&mut file, contents.len())?;
        }
        let size = file.len();
        size_field().set(&mut file, size)?;
        if file[HASH] != PREVIEW_BYPASS {
            let hash = hash::retail(&file[HASH.end..]);
            file[HASH].copy_from_slice(&hash);
        }
        Ok(file)
    }

    fn program_with(&self, bitcode: &[u8]) -> Result<Vec<u8>> {
        let mut program = [&self.file[self.program..self.bitcode.start], bitcode].concat();
        let words = program.len().div_ceil(4);
        program.resize(4 * words, 0);
        word(4).set(&mut program, words)?;
        word(BITCODE_HEADER + 12).set(&mut program, bitcode.len())?;
        Ok(program)
    }
}

fn read_parts(file: &[u8]) -> Result<Vec<Part<'_>>> {
    let count = size_field().next().get(file)?;
    if count > limits::SHADER_PARTS {
        return Err(Error::too_large("parts in a DirectX container", limits::SHADER_PARTS));
    }
    let mut parts: Vec<Part> = Vec::new();
    let mut end = HEADER_BYTES + 4 * count;
    for index in 0..count {
        let offset = word(HEADER_BYTES + 4 * index).get(file)?;
        // Microsoft's reader also wants each part after the one before it.
        if offset < end {
            return Err(damaged("two of its parts overlap"));
        }
        let size = word(offset.saturating_add(4)).get(file)?;
        let start = offset + PART_HEADER_BYTES;
        let name = &file[offset..][..4];
        if size > file.len() - start {
            return Err(damaged(format_args!("its part {} goes past its end", name.escape_ascii())));
        }
        if parts.iter().any(|earlier| earlier.name == name) {
            return Err(damaged(format_args!("it has the part {} twice", name.escape_ascii())));
        }
        end = start + size;
        parts.push(Part { name, contents: start..end });
    }
    Ok(parts)
}

fn find_bitcode(program: &[u8]) -> Result<Range<usize>> {
    if program.len() < PROGRAM_HEADER_BYTES || !program[BITCODE_HEADER..].starts_with(PROGRAM) {
        return Err(damaged("its DXIL part has no header"));
    }
    let range = word(BITCODE_HEADER + 8).range(program)?;
    let range = BITCODE_HEADER + range.start..BITCODE_HEADER + range.end;
    match program.get(range.clone()) {
        Some(bitcode) if range.start >= PROGRAM_HEADER_BYTES && bitcode.starts_with(&format::MAGIC) => Ok(range),
        _ => Err(damaged("its DXIL part has no bitcode where its header says")),
    }
}

fn lack_of_program(parts: &[Part]) -> &'static str {
    if parts.iter().any(|part| TOKENIZED_PROGRAMS.contains(&part.name)) {
        "this is a shader of model 5 or older, as FXC writes it, with no bitcode in it; compile its source with DXC"
    } else {
        "this is a DirectX container with no DXIL part, such as a root signature or reflection data; use the shader"
    }
}
