//! The DWARF tags that begin a tuple, LLVM's own among them, and the flags of types and variables.

use crate::version::{DebugKind, Field};

pub const ARRAY: u64 = 0x01;
pub const CLASS: u64 = 0x02;
pub const ENUMERATION: u64 = 0x04;
pub const IMPORTED_DECLARATION: u64 = 0x08;
pub const LEXICAL_BLOCK: u64 = 0x0B;
pub const MEMBER: u64 = 0x0D;
pub const POINTER: u64 = 0x0F;
pub const REFERENCE: u64 = 0x10;
pub const COMPILE_UNIT: u64 = 0x11;
pub const STRUCTURE: u64 = 0x13;
pub const SUBROUTINE: u64 = 0x15;
pub const TYPEDEF: u64 = 0x16;
pub const UNION: u64 = 0x17;
pub const UNSPECIFIED_PARAMETERS: u64 = 0x18;
pub const INHERITANCE: u64 = 0x1C;
pub const POINTER_TO_MEMBER: u64 = 0x1F;
pub const SUBRANGE: u64 = 0x21;
pub const BASE_TYPE: u64 = 0x24;
pub const CONST: u64 = 0x26;
pub const ENUMERATOR: u64 = 0x28;
pub const FILE: u64 = 0x29;
pub const FRIEND: u64 = 0x2A;
pub const SUBPROGRAM: u64 = 0x2E;
pub const TEMPLATE_TYPE: u64 = 0x2F;
pub const TEMPLATE_VALUE: u64 = 0x30;
pub const VARIABLE: u64 = 0x34;
pub const VOLATILE: u64 = 0x35;
pub const RESTRICT: u64 = 0x37;
pub const NAMESPACE: u64 = 0x39;
pub const IMPORTED_MODULE: u64 = 0x3A;
pub const UNSPECIFIED_TYPE: u64 = 0x3B;
pub const RVALUE_REFERENCE: u64 = 0x42;
pub const AUTO_VARIABLE: u64 = 0x100;
pub const ARGUMENT_VARIABLE: u64 = 0x101;
pub const EXPRESSION: u64 = 0x102;
/// Up to 3.2. Later it is an array with [`FLAG_VECTOR`].
pub const VECTOR: u64 = 0x103;
pub const TEMPLATE_TEMPLATE: u64 = 0x4106;
pub const TEMPLATE_PACK: u64 = 0x4107;
pub const PROPERTY: u64 = 0x4200;

/// Both bits of the accessibility. Up to 3.5, neither meant public.
pub const FLAG_PUBLIC: u64 = 3;
pub const FLAG_FORWARD_DECLARATION: u64 = 1 << 2;
pub const FLAG_BLOCK_BYREF: u64 = 1 << 4;
pub const FLAG_VECTOR: u64 = 1 << 11;
pub const FLAG_STATIC_MEMBER: u64 = 1 << 12;
/// From 3.4 to 3.6: the variable's location holds its address.
pub const FLAG_INDIRECT: u64 = 1 << 13;
/// `&` and `&&` on a method. They were one bit higher while [`FLAG_INDIRECT`] existed.
pub const FLAGS_REFERENCE: u64 = 3 << 13;
pub const FLAG_BIT_FIELD: u64 = 1 << 19;

// In a subprogram's `spFlags`.
pub const VIRTUALITY: u64 = 3;
pub const DEFINITION: u64 = 1 << 3;
/// Those that were fields of their own.
pub const SUBPROGRAM_FLAGS: [(Field, u64); 3] =
    [(Field::IsLocal, 1 << 2), (Field::IsDefinition, DEFINITION), (Field::IsOptimized, 1 << 4)];

/// The kinds whose nodes have no tag of their own.
const IMPLIED: [(DebugKind, u64); 12] = [
    (DebugKind::CompileUnit, COMPILE_UNIT),
    (DebugKind::File, FILE),
    (DebugKind::Subprogram, SUBPROGRAM),
    (DebugKind::LexicalBlock, LEXICAL_BLOCK),
    (DebugKind::LexicalBlockFile, LEXICAL_BLOCK),
    (DebugKind::Namespace, NAMESPACE),
    (DebugKind::SubroutineType, SUBROUTINE),
    (DebugKind::Subrange, SUBRANGE),
    (DebugKind::Enumerator, ENUMERATOR),
    (DebugKind::TemplateTypeParameter, TEMPLATE_TYPE),
    (DebugKind::GlobalVariable, VARIABLE),
    (DebugKind::ObjCProperty, PROPERTY),
];

pub fn implied_by(kind: DebugKind) -> Option<u64> {
    IMPLIED.iter().find(|&&(own, _)| own == kind).map(|&(_, tag)| tag)
}

/// Only its length tells a `DILexicalBlockFile` from a block.
pub fn kind_of(tag: u64) -> Option<DebugKind> {
    Some(match tag {
        BASE_TYPE | UNSPECIFIED_TYPE => DebugKind::BasicType,
        MEMBER | POINTER | REFERENCE | RVALUE_REFERENCE | POINTER_TO_MEMBER | TYPEDEF => DebugKind::DerivedType,
        CONST | VOLATILE | RESTRICT | INHERITANCE | FRIEND => DebugKind::DerivedType,
        ARRAY | VECTOR | CLASS | STRUCTURE | UNION | ENUMERATION => DebugKind::CompositeType,
        TEMPLATE_VALUE | TEMPLATE_TEMPLATE | TEMPLATE_PACK => DebugKind::TemplateValueParameter,
        AUTO_VARIABLE | ARGUMENT_VARIABLE => DebugKind::LocalVariable,
        IMPORTED_MODULE | IMPORTED_DECLARATION => DebugKind::ImportedEntity,
        _ => IMPLIED.iter().find(|&&(_, own)| own == tag)?.0,
    })
}

/// The nearest language of DWARF 4 to a later one. LLVM 3.2 crashes when it prints a code that it does not know.
pub fn older_language(language: u64) -> Option<u64> {
    const C_PLUS_PLUS: u64 = 0x04;
    const C99: u64 = 0x0C;
    const FORTRAN_95: u64 = 0x0E;
    const MIPS_ASSEMBLER: u64 = 0x8001;
    match language {
        ..=0x14 | MIPS_ASSEMBLER => None,
        // OpenCL, C11, RenderScript, C17 and C23.
        0x15 | 0x1D | 0x24 | 0x2C | 0x3E => Some(C99),
        0x22 | 0x23 | 0x2D => Some(FORTRAN_95),
        _ => Some(C_PLUS_PLUS),
    }
}

pub fn is_type(kind: DebugKind) -> bool {
    matches!(kind, DebugKind::BasicType | DebugKind::DerivedType | DebugKind::CompositeType | DebugKind::SubroutineType)
}

pub fn is_block(kind: DebugKind) -> bool {
    matches!(kind, DebugKind::LexicalBlock | DebugKind::LexicalBlockFile)
}

/// In an expression of LLVM 3.6, followed by an offset and a size in bytes.
pub const OPERATION_PIECE: u64 = 0x93;
