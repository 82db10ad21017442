//! The header that Darwin and Android put before bitcode.

use std::ops::Range;

use crate::error::{Error, Result};
use crate::ir::Triple;
use crate::version::Arch;

pub(super) const MAGIC: u32 = 0x0B17_C0DE;
const DARWIN_BYTES: usize = 20;
/// Android 4.0 stopped after the API level.
const SHORT_ANDROID_BYTES: usize = 24;
const ANDROID_BYTES: usize = 44;
const FIRST_TAGGED_FIELD: usize = 28;
const COMPILER_VERSION_TAG: u16 = 0x4001;
const OPTIMIZATION_LEVEL_TAG: u16 = 0x4002;

/// The fields of a wrapper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Wrapper {
    /// What LLVM writes for Apple's platforms.
    #[non_exhaustive]
    Darwin {
        /// Mach-O's number for the architecture, or all ones.
        cpu_type: u32,
    },
    /// What RenderScript's compiler writes.
    #[non_exhaustive]
    Android {
        /// The version of the header itself.
        header_version: u32,
        /// The API level that the script was compiled for.
        target_api: u32,
        /// Missing from the short header.
        compiler_version: Option<u32>,
        /// Missing from the short header.
        optimization_level: Option<u32>,
    },
}

/// The wrapper and where its contents are, if the file has one.
pub fn open(file: &[u8]) -> Result<Option<(Wrapper, Range<usize>)>> {
    let word = |offset: usize| file.get(offset..)?.first_chunk().map(|&bytes| u32::from_le_bytes(bytes));
    if word(0) != Some(MAGIC) {
        return Ok(None);
    }
    let field = |offset: usize| word(offset).unwrap_or(0);
    let (start, size) = (field(8) as usize, field(12) as usize);
    if start < DARWIN_BYTES || start + size > file.len() {
        let message = format_args!(
            "the wrapper puts {size} bytes at offset {start} of a file of {}; is it truncated?",
            file.len()
        );
        return Err(Error::malformed(message).at(8, "the wrapper"));
    }
    let tagged = |wanted: u16| {
        let next = |&offset: &usize| Some(offset + 4 + (field(offset) as usize >> 16).next_multiple_of(4));
        let mut fields = std::iter::successors(Some(FIRST_TAGGED_FIELD), next).take_while(|offset| offset + 8 <= start);
        fields.find(|&offset| field(offset) as u16 == wanted).map(|offset| field(offset + 4))
    };
    let wrapper = match start {
        // Some of Apple's tools pad their header. Its CPU type is never zero, which Android's header version always is.
        _ if start < SHORT_ANDROID_BYTES || field(16) != 0 => Wrapper::Darwin { cpu_type: field(16) },
        _ => Wrapper::Android {
            header_version: field(16),
            target_api: field(20),
            compiler_version: tagged(COMPILER_VERSION_TAG),
            optimization_level: tagged(OPTIMIZATION_LEVEL_TAG),
        },
    };
    Ok(Some((wrapper, start..start + size)))
}

impl Wrapper {
    /// The wrapper that LLVM gives a module for this triple, if any.
    pub(crate) fn for_triple(triple: Triple) -> Option<Self> {
        const ABI_64: u32 = 1 << 24;
        let cpu_type = match triple.arch() {
            Arch::X86 => 7,
            Arch::X86_64 => 7 | ABI_64,
            Arch::Arm => 12,
            Arch::PowerPc => 18,
            Arch::PowerPc64 => 18 | ABI_64,
            _ => u32::MAX,
        };
        (triple.is_darwin() || triple.is_mach_o()).then_some(Self::Darwin { cpu_type })
    }

    /// The wrapper for a RenderScript API level. It keeps what an earlier one said about the compiler.
    pub(crate) fn for_android(target_api: u32, earlier: Option<Self>) -> Self {
        let (compiler_version, optimization_level) = match earlier {
            Some(Self::Android { compiler_version, optimization_level, .. }) => (compiler_version, optimization_level),
            _ => (None, None),
        };
        Self::Android { header_version: 0, target_api, compiler_version, optimization_level }
    }

    pub(crate) fn wrap(self, stream: &[u8]) -> Vec<u8> {
        let [front, padding] = self.around(stream.len());
        [&front, stream, &padding].concat()
    }

    /// What goes before a stream of so many bytes, and what after it.
    pub(crate) fn around(self, stream_bytes: usize) -> [Vec<u8>; 2] {
        let size = stream_bytes as u32;
        let tag = |tag: u16| 4 << 16 | u32::from(tag);
        let (header, alignment) = match self {
            Self::Darwin { cpu_type } => (vec![MAGIC, 0, DARWIN_BYTES as u32, size, cpu_type], 16),
            Self::Android { header_version, target_api, compiler_version, optimization_level } => {
                // Where the input does not say, these are the values of Android 7's compiler by default.
                let compiler = [tag(COMPILER_VERSION_TAG), compiler_version.unwrap_or(2400)];
                let optimization = [tag(OPTIMIZATION_LEVEL_TAG), optimization_level.unwrap_or(3)];
                (
                    [
                        &[MAGIC, 0, ANDROID_BYTES as u32, size, header_version, target_api, 0][..],
                        &compiler,
                        &optimization,
                    ]
                    .concat(),
                    1,
                )
            }
        };
        let front: Vec<u8> = header.into_iter().flat_map(u32::to_le_bytes).collect();
        let end = front.len() + stream_bytes;
        [front, vec![0; end.next_multiple_of(alignment) - end]]
    }
}
