//! What follows the tag in each kind of tuple, as each release's DIBuilder.cpp arranges it.

use self::Layout::*;
use self::Word::*;
use crate::version::Field::{self, *};
use crate::version::{DebugKind, Release};

/// The release whose tuples are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumString)]
pub enum Layout {
    #[strum(serialize = "2.9")]
    V2_9,
    /// A compile unit lists what it holds, and a variable says where it was inlined.
    #[strum(serialize = "3.0")]
    V3_0,
    #[strum(serialize = "3.1")]
    V3_1,
    #[strum(serialize = "3.2")]
    V3_2,
    /// A pair of a file's name and directory comes second.
    #[strum(serialize = "3.3")]
    V3_3,
    #[strum(serialize = "3.4")]
    V3_4,
    #[strum(serialize = "3.5")]
    V3_5,
    /// The tag, the numbers and the names are joined into one string, the header.
    #[strum(serialize = "3.6")]
    V3_6,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Word {
    I1(Field),
    I32(Field),
    I64(Field),
    Text(Field),
    Node(Field),
    /// A list inside a tuple of its own, which let a builder replace it.
    HeldList(Field),
    /// The name and directory of the file.
    FilePair,
    /// The line, with the number of the argument in the top byte.
    LineAndArgument,
    /// Where a variable's function was inlined. Up to 3.5 `i32 0` if it was not, and in 3.6 left out.
    InlinedAtIfAny,
    /// It keeps blocks at one position from being merged.
    Serial,
    Zero,
    True,
    Null,
}

/// Each kind's rows are in the order of the releases that brought them.
#[rustfmt::skip]
const ROWS: &[(DebugKind, Layout, &[&[Word]])] = &[
    (DebugKind::File, V2_9, &[&[Text(Filename), Text(Directory), Node(Unit)]]),
    (DebugKind::File, V3_3, &[&[FilePair]]),

    (DebugKind::CompileUnit, V2_9, &[UNIT_2_9]),
    (DebugKind::CompileUnit, V3_0, &[UNIT_2_9, &[HeldList(Enums), HeldList(RetainedTypes), HeldList(Subprograms), HeldList(Globals)]]),
    (DebugKind::CompileUnit, V3_3, &[UNIT_3_3]),
    (DebugKind::CompileUnit, V3_5, &[UNIT_3_3, &[I32(EmissionKind)]]),

    (DebugKind::BasicType, V2_9, &[TYPE_2_9, &[I32(Encoding)]]),
    (DebugKind::BasicType, V3_3, &[TYPE_3_3, &[I32(Encoding)]]),

    (DebugKind::DerivedType, V2_9, &[TYPE_2_9, &[Node(BaseType)]]),
    (DebugKind::DerivedType, V3_1, &[TYPE_2_9, &[Node(BaseType), Node(ExtraData)]]),
    (DebugKind::DerivedType, V3_3, &[TYPE_3_3, &[Node(BaseType), Node(ExtraData)]]),

    (DebugKind::CompositeType, V2_9, &[TYPE_2_9, COMPOSITE]),
    (DebugKind::CompositeType, V3_3, &[TYPE_3_3, COMPOSITE]),
    (DebugKind::CompositeType, V3_4, &[TYPE_3_3, COMPOSITE, &[Node(Identifier)]]),

    (DebugKind::SubroutineType, V2_9, &[TYPE_2_9, SUBROUTINE]),
    (DebugKind::SubroutineType, V3_3, &[TYPE_3_3, SUBROUTINE]),
    (DebugKind::SubroutineType, V3_4, &[TYPE_3_3, SUBROUTINE, &[Null]]),

    (DebugKind::Subrange, V2_9, &[&[I64(LowerBound), I64(UpperBound)]]),
    (DebugKind::Subrange, V3_3, &[&[I64(LowerBound), I64(Count)]]),

    (DebugKind::Enumerator, V2_9, &[&[Text(Name), I64(Value)]]),

    (DebugKind::Subprogram, V2_9, &[NAMED_2_9, SUBPROGRAM]),
    (DebugKind::Subprogram, V3_0, &[NAMED_2_9, SUBPROGRAM, &[Node(TemplateParams), Node(Declaration), HeldList(RetainedNodes)]]),
    (DebugKind::Subprogram, V3_1, &[NAMED_2_9, SUBPROGRAM, &[Node(TemplateParams), Node(Declaration), HeldList(RetainedNodes), I32(ScopeLine)]]),
    (DebugKind::Subprogram, V3_3, &[&[FilePair, Node(Scope), Text(Name), Text(Name), Text(LinkageName), I32(Line), Node(Type)], SUBPROGRAM, &[Node(TemplateParams), Node(Declaration), Node(RetainedNodes), I32(ScopeLine)]]),

    (DebugKind::GlobalVariable, V2_9, &[NAMED_2_9, GLOBAL]),
    (DebugKind::GlobalVariable, V3_3, &[NAMED_2_9, GLOBAL, &[Node(Declaration)]]),

    (DebugKind::LocalVariable, V2_9, &[LOCAL]),
    (DebugKind::LocalVariable, V3_0, &[LOCAL, &[InlinedAtIfAny]]),

    (DebugKind::LexicalBlock, V2_9, &[&[Node(Scope), I32(Line), I32(Column), Node(File), Serial]]),
    (DebugKind::LexicalBlock, V3_3, &[&[FilePair, Node(Scope), I32(Line), I32(Column), Serial]]),
    (DebugKind::LexicalBlock, V3_5, &[&[FilePair, Node(Scope), I32(Line), I32(Column), Zero, Serial]]),

    (DebugKind::LexicalBlockFile, V3_0, &[&[Node(Scope), Node(File)]]),
    (DebugKind::LexicalBlockFile, V3_3, &[&[FilePair, Node(Scope)]]),
    (DebugKind::LexicalBlockFile, V3_6, &[&[FilePair, Node(Scope), I32(Discriminator)]]),

    (DebugKind::Namespace, V2_9, &[&[Node(Scope), Text(Name), Node(File), I32(Line)]]),
    (DebugKind::Namespace, V3_3, &[&[FilePair, Node(Scope), Text(Name), I32(Line)]]),

    (DebugKind::TemplateTypeParameter, V2_9, &[PARAMETER, POSITION]),
    (DebugKind::TemplateValueParameter, V2_9, &[PARAMETER, &[Node(Value)], POSITION]),

    (DebugKind::ImportedEntity, V3_3, &[&[Node(Scope), Node(Entity), I32(Line)]]),
    (DebugKind::ImportedEntity, V3_4, &[&[Node(Scope), Node(Entity), I32(Line), Text(Name)]]),

    (DebugKind::ObjCProperty, V3_1, &[&[Text(Name), Node(File), I32(Line), Text(Getter), Text(Setter), I32(Attributes), Node(Type)]]),
];

const UNIT_2_9: &[Word] = &[
    Zero,
    I32(Language),
    Text(Filename),
    Text(Directory),
    Text(Producer),
    True,
    I1(IsOptimized),
    Text(Flags),
    I32(RuntimeVersion),
];
const UNIT_3_3: &[Word] = &[
    FilePair,
    I32(Language),
    Text(Producer),
    I1(IsOptimized),
    Text(Flags),
    I32(RuntimeVersion),
    Node(Enums),
    Node(RetainedTypes),
    Node(Subprograms),
    Node(Globals),
    Node(Imports),
    Text(SplitDebugFilename),
];
const TYPE_2_9: &[Word] =
    &[Node(Scope), Text(Name), Node(File), I32(Line), I64(Size), I64(Align), I64(Offset), I32(Flags)];
const TYPE_3_3: &[Word] =
    &[FilePair, Node(Scope), Text(Name), I32(Line), I64(Size), I64(Align), I64(Offset), I32(Flags)];
const COMPOSITE: &[Word] =
    &[Node(BaseType), Node(Elements), I32(RuntimeLang), Node(VtableHolder), Node(TemplateParams)];
const SUBROUTINE: &[Word] = &[Null, Node(Types), I32(RuntimeLang), Null, Null];
/// The second name is the one to display. No front end made it differ.
const NAMED_2_9: &[Word] =
    &[Zero, Node(Scope), Text(Name), Text(Name), Text(LinkageName), Node(File), I32(Line), Node(Type)];
/// Of `spFlags`, this holds the virtuality.
const SUBPROGRAM: &[Word] = &[
    I1(IsLocal),
    I1(IsDefinition),
    I32(SpFlags),
    I32(VirtualIndex),
    Node(ContainingType),
    I32(Flags),
    I1(IsOptimized),
    Node(Function),
];
const GLOBAL: &[Word] = &[I32(IsLocal), I32(IsDefinition), Node(Variable)];
const LOCAL: &[Word] = &[Node(Scope), Text(Name), Node(File), LineAndArgument, Node(Type), I32(Flags)];
const PARAMETER: &[Word] = &[Node(Scope), Text(Name), Node(Type)];
const POSITION: &[Word] = &[Node(File), I32(Line), I32(Column)];

impl Layout {
    pub fn of(release: Release) -> Option<Self> {
        release.to_string().parse().ok()
    }

    /// What the upper half of a tag says.
    pub(super) fn version(self) -> u64 {
        match self {
            V2_9 => 9,
            V3_0 => 11,
            _ => 12,
        }
    }

    /// The flags of types, subprograms and variables that it knows.
    pub(super) fn flags(self) -> u64 {
        let count = match self {
            V2_9 => 9,
            V3_0 | V3_1 => 10,
            V3_2 => 11,
            V3_3 => 13,
            V3_4 => 14,
            V3_5 | V3_6 => 16,
        };
        (1 << count) - 1
    }

    /// `None` if the release has no such tuple.
    pub(super) fn words(self, kind: DebugKind) -> Option<impl Iterator<Item = Word> + Clone + use<>> {
        let (.., parts) = ROWS.iter().rfind(|&&(own, since, _)| own == kind && since <= self)?;
        // The header has no room for fields that had gone out of use.
        Some(parts.iter().copied().flatten().copied().filter(move |&word| self < V3_6 || word != Zero))
    }
}

impl Word {
    /// Whether LLVM 3.6 has it in the header, and not among the operands.
    pub fn is_in_header(self) -> bool {
        matches!(self, I1(_) | I32(_) | I64(_) | Text(_) | LineAndArgument | Serial)
    }

    pub fn holds(self, field: Field) -> bool {
        match self {
            I1(own) | I32(own) | I64(own) | Text(own) | Node(own) | HeldList(own) => own == field,
            FilePair => matches!(field, File | Filename | Directory),
            LineAndArgument => matches!(field, Line | Arg),
            InlinedAtIfAny => field == InlinedAt,
            Serial | Zero | True | Null => false,
        }
    }
}
