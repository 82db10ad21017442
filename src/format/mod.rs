//! How IR is spelled in records. The reader and the writers share these definitions.

mod codes;
pub mod fields;
pub mod flags;

pub use codes::*;

use crate::bitstream::{Abbreviation, BlockInfo, BlockWriter, Encoding, Entry, Record, Subblock};
use crate::ir::{DebugRecord, DllStorage, FloatKind, Global, Linkage, Type};
use crate::version::{Feature, Release};

pub const MAGIC: [u8; 4] = *b"BC\xC0\xDE";

/// Bits of the operand that holds a call's convention.
pub mod call {
    pub const TAIL: u64 = 1;
    pub const CONVENTION_SHIFT: u32 = 1;
    pub const CONVENTION_MASK: u64 = 0x1FFF;
    pub const MUST_TAIL: u64 = 1 << 14;
    pub const EXPLICIT_TYPE: u64 = 1 << 15;
    pub const NO_TAIL: u64 = 1 << 16;
    pub const FAST_MATH: u64 = 1 << 17;
    /// An `invoke` has its convention unshifted, and this bit for the explicit type.
    pub const INVOKE_EXPLICIT_TYPE: u64 = 1 << 13;
}

/// Bits of the operand that holds an alloca's alignment, which outgrew its five bits in LLVM 14.
pub mod alloca {
    pub const IN_ALLOCA: u64 = 1 << 5;
    pub const EXPLICIT_TYPE: u64 = 1 << 6;
    pub const SWIFT_ERROR: u64 = 1 << 7;
    pub const HIGH_ALIGNMENT_SHIFT: u32 = 8;
}

/// How an attribute is encoded in a group.
pub mod payload {
    pub const FLAG: u64 = 0;
    pub const NUMBER: u64 = 1;
    pub const KEY: u64 = 3;
    pub const KEY_AND_VALUE: u64 = 4;
    pub const NO_TYPE: u64 = 5;
    pub const TYPE: u64 = 6;
    pub const RANGE: u64 = 7;
    pub const RANGES: u64 = 8;
}

/// The two numbers inside an attribute mask, up to 3.2.
pub mod mask {
    /// Sixteen bits: the alignment in bytes.
    pub const ALIGNMENT_SHIFT: u32 = 16;
    /// Three bits: the stack alignment's logarithm plus one.
    pub const STACK_ALIGNMENT_SHIFT: u32 = 37;
}

/// Precedes an operand of a bundle that is metadata.
pub const BUNDLE_METADATA: u64 = 0x8000_0000;
/// Beside the operation of an `atomicrmw`.
pub const RMW_ELEMENTWISE: u64 = 1 << 5;
/// The high half of the first operand of a switch that 3.2 or 3.3 wrote.
pub const HASHED_SWITCH: u64 = 0x4B5;

/// The types whose record has no operands.
pub const SIMPLE_TYPES: [(u32, Type); 13] = [
    (types::VOID, Type::Void),
    (types::LABEL, Type::Label),
    (types::METADATA, Type::Metadata),
    (types::TOKEN, Type::Token),
    (types::X86_MMX, Type::Mmx),
    (types::X86_AMX, Type::Amx),
    (types::HALF, Type::Float(FloatKind::Half)),
    (types::BFLOAT, Type::Float(FloatKind::BFloat)),
    (types::FLOAT, Type::Float(FloatKind::Single)),
    (types::DOUBLE, Type::Float(FloatKind::Double)),
    (types::X86_FP80, Type::Float(FloatKind::X86Extended)),
    (types::FP128, Type::Float(FloatKind::Quad)),
    (types::PPC_FP128, Type::Float(FloatKind::PpcDoubleDouble)),
];

pub const DEBUG_RECORDS: [(u32, DebugRecord); 5] = [
    (function::DEBUG_VALUE, DebugRecord::Value),
    (function::DEBUG_DECLARE, DebugRecord::Declare),
    (function::DEBUG_ASSIGN, DebugRecord::Assign),
    (function::DEBUG_LABEL, DebugRecord::Label),
    (function::DEBUG_DECLARE_VALUE, DebugRecord::DeclareValue),
];

/// Each linkage code with its DLL storage, which was a linkage up to 3.4. LLVM 3.7 renumbered the four mergeable
/// linkages, so that the old numbers could imply a comdat.
pub const LINKAGES: [(Linkage, DllStorage); 20] = {
    use Linkage::*;
    [
        (External, DllStorage::None),
        (Weak, DllStorage::None),
        (Appending, DllStorage::None),
        (Internal, DllStorage::None),
        (Linkonce, DllStorage::None),
        (External, DllStorage::Import),
        (External, DllStorage::Export),
        (ExternWeak, DllStorage::None),
        (Common, DllStorage::None),
        (Private, DllStorage::None),
        (WeakOdr, DllStorage::None),
        (LinkonceOdr, DllStorage::None),
        (AvailableExternally, DllStorage::None),
        (LinkerPrivate, DllStorage::None),
        (LinkerPrivateWeak, DllStorage::None),
        (LinkonceOdrAutoHide, DllStorage::None),
        (Weak, DllStorage::None),
        (WeakOdr, DllStorage::None),
        (Linkonce, DllStorage::None),
        (LinkonceOdr, DllStorage::None),
    ]
};
pub const FIRST_RENUMBERED_LINKAGE: u64 = 16;

pub fn linkage_code(global: &Global, release: Release) -> u64 {
    let storage = if release.has(Feature::DllStorage) { DllStorage::None } else { global.dll_storage };
    let is_it = |entry: &(Linkage, DllStorage)| *entry == (global.linkage, storage);
    let mut codes = LINKAGES.iter();
    let code = if release.has(Feature::ExplicitTypes) { codes.rposition(is_it) } else { codes.position(is_it) };
    code.unwrap_or_default() as u64
}

/// Writes the top-level block that holds the names of a module's globals, or of an index's.
pub fn write_string_table(out: &mut BlockWriter, strings: &[u8]) {
    const BLOB: Abbreviation = Abbreviation { index: 0, code: list::ENTRY, operands: &[Encoding::Blob] };
    out.block(block::STRING_TABLE, 3, |out| {
        out.define(&[BLOB]);
        out.abbreviated_bytes(&BLOB, &[], strings);
    });
}

/// An `x86_fp80` is recorded as its top 64 bits and then its low 16.
pub fn x86_extended_to_record([low, high]: [u64; 2]) -> [u64; 2] {
    [high << 48 | low >> 16, low & 0xFFFF]
}

pub fn x86_extended_from_record([top, bottom]: [u64; 2]) -> [u64; 2] {
    [top << 16 | bottom & 0xFFFF, top >> 48]
}

/// The name of a record, for messages and dumps.
pub fn record_name(block: u32, code: u32) -> Option<&'static str> {
    match block {
        block::IDENTIFICATION => identification::name(code),
        block::MODULE => module::name(code),
        block::ATTRIBUTE_LISTS | block::ATTRIBUTE_GROUPS => attribute::name(code),
        block::TYPES => types::name(code),
        block::CONSTANTS => constant::name(code),
        block::FUNCTION => function::name(code),
        block::VALUE_NAMES => names::name(code),
        block::METADATA | block::ATTACHMENTS | block::METADATA_KINDS => {
            metadata::name(code).or_else(|| Some(crate::version::DebugKind::with_code(code)?.schema().name))
        }
        block::STRING_TABLE | block::SYMBOL_TABLE | block::BUNDLE_TAGS | block::SYNC_SCOPES => list::name(code),
        _ => None,
    }
}

/// Block 10 has held attribute groups since 3.3. As a type table it starts with a count.
pub fn holds_types(block: Subblock, info: &BlockInfo) -> bool {
    let mut record = Record::default();
    matches!(block.open(info).next(&mut record), Ok(Some(Entry::Record))) && record.code == types::COUNT
}

/// For a record that ends in text, how many numbers come before it.
pub fn ends_in_text(block: u32, code: u32) -> Option<usize> {
    match (block, code) {
        (block::IDENTIFICATION, identification::PRODUCER) | (block::TYPES, types::NAME) => Some(0),
        (block::MODULE, module::TRIPLE..=module::DEPENDENT_LIBRARY | module::GC_NAME | module::SOURCE_FILENAME) => {
            Some(0)
        }
        (block::CONSTANTS, constant::STRING | constant::C_STRING)
        | (block::METADATA, metadata::STRING | metadata::NAME) => Some(0),
        (block::BUNDLE_TAGS | block::SYNC_SCOPES, _) => Some(0),
        (block::METADATA | block::METADATA_KINDS, metadata::KIND) | (block::STRING_TABLE, _) => Some(1),
        (block::VALUE_NAMES, code) => Some(if code == names::FUNCTION { 2 } else { 1 }),
        _ => None,
    }
}

/// How debug records held a signed number: not as other records do, but with the other bits inverted if it is negative.
pub fn to_debug_signed(number: i64) -> u64 {
    (number << 1 ^ number >> 63) as u64
}

pub fn from_debug_signed(operand: u64) -> i64 {
    (operand >> 1) as i64 ^ -((operand & 1) as i64)
}
