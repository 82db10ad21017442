//! How assembly spells the fields of debug nodes. Which fields a release has is in versions/.

use crate::version::{DebugKind, Feature, Field, Keywords, Release, keywords};

/// Marks a language as named the way DWARF 6 does, with a version beside it.
pub const VERSIONED_LANGUAGE: u64 = 1 << 63;
/// What releases up to 3.9 had in place of `DW_OP_LLVM_fragment`.
pub const BIT_PIECE: u64 = 0x9D;

/// How a number is written.
#[derive(Clone, Copy)]
pub enum Spelling {
    Unsigned,
    Signed,
    Boolean,
    Keyword(&'static Keywords),
    Flags(&'static Keywords),
}

/// Some bits of a number that assembly gives as a field of their own.
pub struct Part {
    pub name: &'static str,
    pub shift: u32,
    pub mask: u64,
    pub spelling: Spelling,
}

const fn flag(name: &'static str, shift: u32) -> Part {
    Part { name, shift, mask: 1, spelling: Spelling::Boolean }
}

/// Of `spFlags`. LLVM 8 gathered them, and still reads them.
pub static SUBPROGRAM_PARTS: [Part; 4] = [
    flag("isLocal", 2),
    flag("isDefinition", 3),
    flag("isOptimized", 4),
    Part { name: "virtuality", shift: 0, mask: 3, spelling: Spelling::Keyword(&keywords::VIRTUALITY) },
];

pub static POINTER_AUTHENTICATION_PARTS: [Part; 5] = [
    Part { name: "ptrAuthKey", shift: 0, mask: 15, spelling: Spelling::Unsigned },
    flag("ptrAuthIsAddressDiscriminated", 4),
    Part { name: "ptrAuthExtraDiscriminator", shift: 5, mask: 0xFFFF, spelling: Spelling::Unsigned },
    flag("ptrAuthIsaPointer", 21),
    flag("ptrAuthAuthenticatesNullValues", 22),
];

pub fn spelling(field: Field) -> Spelling {
    use Field::*;
    match field {
        Tag => Spelling::Keyword(&keywords::TAG),
        Encoding => Spelling::Keyword(&keywords::ENCODING),
        Language | RuntimeLang => Spelling::Keyword(&keywords::LANGUAGE),
        Dialect => Spelling::Keyword(&keywords::LANGUAGE_DIALECT),
        Cc => Spelling::Keyword(&keywords::DEBUG_CONVENTION),
        EmissionKind => Spelling::Keyword(&keywords::EMISSION_KIND),
        NameTableKind => Spelling::Keyword(&keywords::NAME_TABLE_KIND),
        ChecksumKind => Spelling::Keyword(&keywords::CHECKSUM_KIND),
        EnumKind => Spelling::Keyword(&keywords::ENUM_KIND),
        Type => Spelling::Keyword(&keywords::MACRO_TYPE),
        Kind => Spelling::Keyword(&keywords::FIXED_POINT_KIND),
        Flags => Spelling::Flags(&keywords::DEBUG_FLAG),
        SpFlags => Spelling::Flags(&keywords::SUBPROGRAM_FLAG),
        IsLocal | IsDefinition | IsOptimized | IsUnsigned | IsDecl | IsArtificial | IsImplicitCode => Spelling::Boolean,
        Defaulted | ExportSymbols | SplitDebugInlining | DebugInfoForProfiling => Spelling::Boolean,
        RangesBaseAddress | KeyInstructions => Spelling::Boolean,
        Count | LowerBound | ThisAdjustment | Factor => Spelling::Signed,
        _ => Spelling::Unsigned,
    }
}

/// Whether a reference holds a string, which is then written without `!`.
pub fn is_text(kind: DebugKind, field: Field) -> bool {
    use Field::*;
    match field {
        Name | LinkageName | Identifier | TargetFuncName | Getter | Setter => true,
        Filename | Directory | Checksum | Source => true,
        Producer | Flags | SplitDebugFilename | Sysroot | Sdk => true,
        ConfigMacros | IncludePath | Isysroot | Apinotes => true,
        _ => (kind, field) == (DebugKind::Macro, Value),
    }
}

/// Whether a reference can be written as a bare number.
pub fn may_be_number(field: Field) -> bool {
    use Field::*;
    matches!(field, Size | Offset | Count | LowerBound | UpperBound | Stride | Rank | Bias)
}

/// The fields that the `llvm-as` of every release insists on.
pub fn required(kind: DebugKind) -> &'static [Field] {
    use {DebugKind as K, Field as F};
    match kind {
        K::Location | K::LexicalBlock | K::Namespace | K::LocalVariable | K::CommonBlock => &[F::Scope],
        K::LexicalBlockFile => &[F::Scope, F::Discriminator],
        K::ImportedEntity => &[F::Tag, F::Scope],
        K::Module => &[F::Scope, F::Name],
        K::Label => &[F::Scope, F::Name, F::File, F::Line],
        K::GenericNode | K::CompositeType => &[F::Tag],
        K::DerivedType => &[F::Tag, F::BaseType],
        K::Enumerator => &[F::Name, F::Value],
        K::Macro => &[F::Type, F::Name],
        K::MacroFile => &[F::File],
        K::File => &[F::Filename, F::Directory],
        K::SubroutineType => &[F::Types],
        K::CompileUnit => &[F::Language, F::File],
        K::TemplateTypeParameter => &[F::Type],
        K::TemplateValueParameter => &[F::Value],
        K::GlobalVariableExpression => &[F::Var],
        _ => &[],
    }
}

/// The numbers that `llvm-as` assumes where a record's reader would assume another.
pub fn assumed(kind: DebugKind) -> &'static [(Field, u64)] {
    match kind {
        DebugKind::BasicType | DebugKind::FixedPointType => &[(Field::Tag, 0x24)], // DW_TAG_base_type
        DebugKind::StringType => &[(Field::Tag, 0x12)],                            // DW_TAG_string_type
        DebugKind::TemplateValueParameter => &[(Field::Tag, 0x30)],                // DW_TAG_template_value_parameter
        DebugKind::MacroFile => &[(Field::Type, 3)],                               // DW_MACINFO_start_file
        DebugKind::Subprogram => &[(Field::SpFlags, 8)],                           // DISPFlagDefinition
        DebugKind::GlobalVariable => &[(Field::IsDefinition, 1)],
        _ => &[],
    }
}

/// Two fields traded places in a record that kept its shape, so their slots are named for the later order. This
/// leads from the name in a release's assembly to the slot, and back.
pub fn swapped(field: Field, release: Release) -> Field {
    match field {
        Field::Getter if release.lacks(Feature::SetterBeforeGetter) => Field::Setter,
        Field::Setter if release.lacks(Feature::SetterBeforeGetter) => Field::Getter,
        _ => field,
    }
}
