//! Changes to subprograms, variables, files and units that a table cannot describe.

use super::types::has_field;
use super::units::retention_of;
use super::{keeps_nodes, list, retain, set_number, set_reference};
use crate::driver::prelude::*;
use crate::limits;
use crate::passes::debug::empty_subroutine_type;

pub static RULES: &[Rule] = &[
    Rule {
        id: "main-subprogram-flag",
        kind: Meaning,
        applies: other("the mark of the main subprogram").only_if(|conversion| {
            keeps_nodes(conversion)
                && (conversion.loses(Feature::MainInSubprogramFlags)
                    || conversion.gains(Feature::MainInSubprogramFlags))
        }),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "It moves between `flags` and `spFlags`.",
        evidence: "MetadataLoader.cpp, `DIFlagMainSubprogram`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::Subprogram]),
            when: Once(is_main),
            fix: Some(move_main_flag),
        }],
    },
    Rule {
        id: "typeless-subprograms",
        kind: Verifier,
        applies: loses(Feature::TypelessSubprograms).only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It gets a type that lists nothing.",
        evidence: "Verifier.cpp, `visitDISubprogram`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::Subprogram]),
            when: If(|_, (_, own)| own.reference(Field::Type).is_none()),
            fix: Some(give_empty_type),
        }],
    },
    Rule {
        id: "fileless-subprogram-lines",
        kind: Verifier,
        applies: loses(Feature::FilelessSubprogramLines).only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "A line means nothing without a file, and later verifiers say so.",
        evidence: "Verifier.cpp, `line specified with no file`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::Subprogram]),
            when: If(has_line_without_file),
            fix: Some(|rewriter, node| set_number(rewriter, node, Field::Line, 0)),
        }],
    },
    Rule {
        id: "fileless-import-lines",
        kind: BackEnd,
        applies: loses(Feature::FilelessImportLines).only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "A line means nothing without a file, and later back ends look for one.",
        evidence: "MetadataLoader.cpp, `METADATA_IMPORTED_ENTITY`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::ImportedEntity]),
            when: If(has_line_without_file),
            fix: Some(|rewriter, node| set_number(rewriter, node, Field::Line, 0)),
        }],
    },
    Rule {
        id: "declared-linkage-names",
        kind: BackEnd,
        applies: loses(Feature::UnifiedStructorNames).only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The declaration loses its name. Clang 22 gives a constructor's declaration one that stands for all its \
              definitions, and older back ends assert that the two are the same.",
        evidence: "DwarfUnit.cpp, `applySubprogramDefinitionAttributes`",
        hooks: &[
            Hook::Pass { stage: Stage::Input, run: unname_in_header },
            Hook::BodyPass { moment: Moment::Input, run: unname_in_body },
            Hook::Pass { stage: Stage::Output, run: unname_shared },
        ],
    },
    Rule {
        id: "foreign-retained-nodes",
        kind: Verifier,
        applies: loses(Feature::ForeignRetainedNodes).only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It leaves that list. Its own subprogram still has it if any code does.",
        evidence: "Verifier.cpp, `visitDISubprogram`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::Subprogram]),
            when: If(|query, (own, _)| {
                list(query.scope, own, Field::RetainedNodes).iter().any(|&node| may_be_foreign(query.scope, node, own))
            }),
            fix: Some(|rewriter, own| {
                retain(rewriter, own, Field::RetainedNodes, |scope, node| !may_be_foreign(scope, node, own))
            }),
        }],
    },
    Rule {
        id: "retained-nodes",
        kind: Verifier,
        applies: other("labels, imports or unused types that a subprogram retains")
            .only_if(|conversion| keeps_nodes(conversion) && conversion.is_downgrade()),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "They leave the list, in which older verifiers allow only variables. Nothing is lost of one that its \
              compile unit lists instead.",
        evidence: "Verifier.cpp, `visitDISubprogram`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::Subprogram]),
            when: If(|query, (own, _)| {
                !list(query.scope, own, Field::RetainedNodes)
                    .iter()
                    .all(|&node| may_be_retained(query.conversion, query.scope, node))
            }),
            fix: Some(shorten_retained_nodes),
        }],
    },
    Rule {
        id: "local-variable-tags",
        kind: Syntax,
        applies: other(Feature::LocalVariableTags.description()).only_if(|conversion| {
            keeps_nodes(conversion)
                && (conversion.loses(Feature::LocalVariableTags) || conversion.gains(Feature::LocalVariableTags))
        }),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "LLVM 3.7 tells arguments from other variables by a tag. Later releases go by the argument's number \
              alone.",
        evidence: "MetadataLoader.cpp, `METADATA_LOCAL_VAR`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::LocalVariable]),
            when: Once(|_, _| true),
            fix: Some(set_variable_tag),
        }],
    },
    Rule {
        id: "typeless-debug-variables",
        kind: Verifier,
        applies: about(Feature::TypelessDeclarations).only_if(|conversion| {
            keeps_nodes(conversion)
                && (conversion.loses(Feature::TypelessDeclarations) || conversion.gains(Feature::SubprogramUnits))
        }),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It gets an unspecified type named `void`. Verifiers from 3.9 to 10 want one.",
        evidence: "Verifier.cpp, `missing global variable type`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::GlobalVariable]),
            when: If(|_, (_, variable)| variable.reference(Field::Type).is_none()),
            fix: Some(give_void_type),
        }],
    },
    Rule {
        id: "nameless-debug-variables",
        kind: Verifier,
        applies: loses(Feature::NamelessGlobalVariables).only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It gets its linkage name, or `.str`: clang describes string literals this way.",
        evidence: "Verifier.cpp, `visitDIGlobalVariable`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::GlobalVariable]),
            when: If(|query, (_, variable)| is_nameless(query.scope, variable.reference(Field::Name))),
            fix: Some(give_name),
        }],
    },
    Rule {
        id: "property-accessor-order",
        kind: Meaning,
        applies: other(Feature::SetterBeforeGetter.description()).only_if(|conversion| {
            keeps_nodes(conversion)
                && (conversion.loses(Feature::SetterBeforeGetter) || conversion.gains(Feature::SetterBeforeGetter))
        }),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "The two swapped places in the record with LLVM 22, and nothing in it tells.",
        evidence: "BitcodeWriter.cpp, `writeDIObjCProperty`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::ObjCProperty]),
            when: Once(|_, _| true),
            fix: Some(swap_accessors),
        }],
    },
    Rule {
        id: "debug-checksum-kinds",
        kind: Verifier,
        applies: other("`checksum` in `DIFile`").only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The target does not know that kind of checksum. It only lets a debugger notice a changed source file.",
        evidence: "DebugInfoMetadata.h, `ChecksumKind`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::File]),
            when: If(|query, (_, file)| {
                file.number(Field::ChecksumKind) > query.conversion.node_release().values().checksum_kinds
            }),
            fix: Some(|rewriter, file| {
                set_number(rewriter, file, Field::ChecksumKind, 0)
                    && set_reference(rewriter, file, Field::Checksum, Value::NONE)
            }),
        }],
    },
    Rule {
        id: "embedded-source",
        kind: Verifier,
        applies: loses(Feature::PartlyEmbeddedSource).only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "Older verifiers want the text in all files of a unit or in none.",
        evidence: "DebugInfoMetadata.h, `getSource`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::File]),
            when: If(|_, (_, file)| file.reference(Field::Source).is_some()),
            fix: Some(|rewriter, file| set_reference(rewriter, file, Field::Source, Value::NONE)),
        }],
    },
    Rule {
        id: "versioned-languages",
        kind: Syntax,
        applies: other("a source language under its DWARF 6 name").only_if(|conversion| {
            keeps_nodes(conversion) && !has_field(conversion, DebugKind::CompileUnit, Field::SourceLanguageVersion)
        }),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "It gets its older code, or that of C if it has none.",
        evidence: "DebugInfoMetadata.h, `DISourceLanguageName`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::CompileUnit]),
            when: If(|_, (_, unit)| unit.number(Field::Language) & VERSIONED != 0),
            fix: Some(use_older_language),
        }],
    },
];

const FLAG_MAIN: u64 = 1 << 21;
const SUBPROGRAM_FLAG_MAIN: u64 = 1 << 8;
/// In a compile unit's language.
const VERSIONED: u64 = 1 << 63;

fn is_main(query: &Query, (_, subprogram): (Value, NodeRef)) -> bool {
    if query.conversion.source.has(Feature::MainInSubprogramFlags) {
        subprogram.number(Field::SpFlags) & SUBPROGRAM_FLAG_MAIN != 0
    } else {
        subprogram.number(Field::Flags) & FLAG_MAIN != 0
    }
}

fn move_main_flag(rewriter: &mut PoolRewriter, subprogram: Value) -> bool {
    for (field, flag) in [(Field::Flags, FLAG_MAIN), (Field::SpFlags, SUBPROGRAM_FLAG_MAIN)] {
        set_number(rewriter, subprogram, field, rewriter.scope().number(subprogram, field) ^ flag);
    }
    true
}

fn give_empty_type(rewriter: &mut PoolRewriter, subprogram: Value) -> bool {
    let ty = empty_subroutine_type(rewriter);
    set_reference(rewriter, subprogram, Field::Type, ty)
}

/// Declarations in the header whose definitions, in bodies, have another name.
#[derive(Default)]
struct SharedDeclarations(boxcar::Vec<Value>);

/// The declarations of those subprograms of a pool that have another linkage name.
fn misnamed_declarations(scope: Scope) -> Vec<Value> {
    let name = |subprogram: Value| scope.string(scope.reference(subprogram, Field::LinkageName));
    let subprograms = scope.own_pool().debug_nodes(DebugKind::Subprogram).into_iter();
    let pairs = subprograms.map(|own| (own, scope.reference(own, Field::Declaration)));
    pairs
        .filter(|&(own, declaration)| name(declaration).is_some_and(|other| name(own).is_some_and(|one| one != other)))
        .map(|(_, declaration)| declaration)
        .collect()
}

fn unname_in_header(rewriter: &mut HeaderRewriter) {
    let misnamed = misnamed_declarations(rewriter.scope());
    rewriter.set_plan(SharedDeclarations(misnamed.into_iter().collect()));
}

fn unname_in_body(rewriter: &mut Rewriter) {
    for declaration in misnamed_declarations(rewriter.scope()) {
        if declaration.is(Kind::LocalNode) {
            set_reference(rewriter, declaration, Field::LinkageName, Value::NONE);
            rewriter.log.note();
        } else if let Some(shared) = rewriter.plan::<SharedDeclarations>() {
            shared.0.push(declaration);
        }
    }
}

fn unname_shared(rewriter: &mut HeaderRewriter) {
    for declaration in std::mem::take(rewriter.plan_mut::<SharedDeclarations>()).0 {
        set_reference(rewriter.header, declaration, Field::LinkageName, Value::NONE);
        rewriter.log.note();
    }
}

fn has_line_without_file(_: &Query, (_, node): (Value, NodeRef)) -> bool {
    node.reference(Field::File).is_none() && node.number(Field::Line) != 0
}

/// Whether a node is inside another subprogram than `own`, or lies too deep to tell.
fn may_be_foreign(scope: Scope, node: Value, own: Value) -> bool {
    let enclosing = std::iter::successors(Some(node), |&inner| scope.reference(inner, Field::Scope).some());
    let is_last = |&(depth, outer): &(usize, Value)| {
        depth == limits::DEBUG_SCOPE_DEPTH || scope.debug_kind(outer) == Some(DebugKind::Subprogram)
    };
    enclosing.enumerate().find(is_last).is_some_and(|(_, last)| last != own)
}

#[inline]
fn may_be_retained(conversion: &Conversion, scope: Scope, node: Value) -> bool {
    match scope.debug_kind(node) {
        Some(DebugKind::Label) => DebugKind::Label.releases().contains(conversion.node_release()),
        kind => kind.and_then(retention_of).is_none_or(|(feature, _)| conversion.has(feature)),
    }
}

fn shorten_retained_nodes(rewriter: &mut PoolRewriter, subprogram: Value) -> bool {
    let conversion = rewriter.conversion;
    let scope = rewriter.scope();
    // What is in the module's pool has been listed in its compile unit.
    let is_lost = |&node: &Value| {
        !may_be_retained(conversion, scope, node)
            && (scope.debug_kind(node) == Some(DebugKind::Label) || node.is(Kind::LocalNode))
    };
    if !list(scope, subprogram, Field::RetainedNodes).iter().any(is_lost) {
        rewriter.log.silence();
    }
    retain(rewriter, subprogram, Field::RetainedNodes, |scope, node| may_be_retained(conversion, scope, node))
}

fn set_variable_tag(rewriter: &mut PoolRewriter, variable: Value) -> bool {
    const TAG_AUTO_VARIABLE: u64 = 0x100;
    const TAG_ARGUMENT_VARIABLE: u64 = 0x101;
    let tag = match rewriter.scope().number(variable, Field::Arg) {
        _ if rewriter.conversion.lacks(Feature::LocalVariableTags) => 0,
        0 => TAG_AUTO_VARIABLE,
        _ => TAG_ARGUMENT_VARIABLE,
    };
    set_number(rewriter, variable, Field::Tag, tag)
}

fn give_void_type(rewriter: &mut PoolRewriter, variable: Value) -> bool {
    const TAG_UNSPECIFIED_TYPE: u64 = 0x3B;
    let name = rewriter.string("void");
    let pool = rewriter.pool();
    let ty = pool.add_debug_node(DebugKind::BasicType, false);
    pool.set_reference(ty, Field::Name, name);
    pool.set_number(ty, Field::Tag, TAG_UNSPECIFIED_TYPE);
    pool.set_number(ty, Field::Size, 0);
    set_reference(rewriter, variable, Field::Type, ty)
}

fn is_nameless(scope: Scope, name: Value) -> bool {
    scope.string(name).is_none_or(|name| name.is_empty())
}

fn give_name(rewriter: &mut PoolRewriter, variable: Value) -> bool {
    let linkage_name = rewriter.scope().reference(variable, Field::LinkageName);
    let name = if is_nameless(rewriter.scope(), linkage_name) { rewriter.string(".str") } else { linkage_name };
    set_reference(rewriter, variable, Field::Name, name)
}

fn swap_accessors(rewriter: &mut PoolRewriter, property: Value) -> bool {
    let [setter, getter] = [Field::Setter, Field::Getter].map(|field| rewriter.scope().reference(property, field));
    set_reference(rewriter, property, Field::Setter, getter) && set_reference(rewriter, property, Field::Getter, setter)
}

fn use_older_language(rewriter: &mut PoolRewriter, unit: Value) -> bool {
    const LANGUAGE_C: u64 = 0x02;
    /// DWARF 6's names for Ada, C, C++, Fortran, Objective-C, OpenCL and Rust, each with its older code.
    const LANGUAGES: [(u64, u64); 7] =
        [(0x01, 0x0D), (0x03, 0x0C), (0x04, 0x04), (0x09, 0x0E), (0x11, 0x10), (0x14, 0x15), (0x19, 0x1C)];
    let name = rewriter.scope().number(unit, Field::Language) & !VERSIONED;
    set_number(
        rewriter,
        unit,
        Field::Language,
        LANGUAGES.iter().find(|(own, _)| *own == name).map_or(LANGUAGE_C, |&(_, code)| code),
    )
}
