//! How compile units, subprograms, functions and types find each other.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};

use super::{keeps_nodes, list, writes_tuples};
use crate::driver::prelude::*;
use crate::passes::debug::tuples::UNREFERENCED;
use crate::passes::hoist::hoist_metadata;

pub static RULES: &[Rule] = &[
    Rule {
        id: "debug-nodes-in-module",
        kind: Syntax,
        applies: other("debug nodes that belong to one function").only_if(|conversion| {
            keeps_nodes(conversion)
                && (conversion.lacks(Feature::FunctionMetadata) || conversion.source.lacks(Feature::FunctionMetadata))
        }),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "They move to the module. Up to LLVM 3.9 a compile unit lists nodes that later releases keep with their \
              function.",
        evidence: "ValueEnumerator.cpp, `incorporateFunctionMetadata`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: hoist_metadata }],
    },
    Rule {
        id: "debug-type-identifiers",
        kind: Verifier,
        applies: about(Feature::DirectTypeReferences).called("a debug type referred to by its identifier").only_if(
            |conversion| {
                conversion.source.has(Feature::DebugNodes)
                    && conversion.source.lacks(Feature::DirectTypeReferences)
                    && (conversion.has(Feature::DirectTypeReferences) || writes_tuples(conversion))
            },
        ),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The string is replaced by the type that it names, as in LLVM's own upgrade.",
        evidence: "MetadataLoader.cpp, `upgradeTypeRef`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: resolve_type_identifiers }],
    },
    Rule {
        id: "subprogram-names-function",
        kind: Syntax,
        applies: other("a subprogram that names its function")
            .only_if(|conversion| keeps_nodes(conversion) && conversion.has(Feature::SubprogramAttachments)),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The function gets the subprogram as its `!dbg` instead, and definitions become distinct, as in LLVM's \
              own upgrade.",
        evidence: "MetadataLoader.cpp, `FunctionsWithSPs`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: attach_subprograms }],
    },
    Rule {
        id: "unit-lists-subprograms",
        kind: Syntax,
        applies: other("a compile unit that lists its subprograms")
            .only_if(|conversion| keeps_nodes(conversion) && conversion.has(Feature::SubprogramUnits)),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Each subprogram names its unit instead. Those that only the list held, with their variables, are kept \
              in named metadata.",
        evidence: "MetadataLoader.cpp, `upgradeCUSubprograms`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: point_subprograms_at_units }],
    },
    Rule {
        id: "retained-nodes-in-units",
        kind: Verifier,
        applies: lacks(Feature::RetainedImports)
            .or(&[Feature::RetainedTypes, Feature::RetainedVariables])
            .called("an import, a type or a static variable that a subprogram retains")
            .only_if(|conversion| {
                keeps_nodes(conversion) && conversion.is_downgrade() && conversion.source.has(Feature::RetainedImports)
            }),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Its compile unit lists it instead. Subprograms have taken these over one kind at a time.",
        evidence: "Verifier.cpp, `visitDISubprogram`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: list_retained_nodes_in_units }],
    },
    Rule {
        id: "declaration-subprograms",
        kind: Verifier,
        applies: lacks(Feature::DeclarationSubprograms)
            .only_if(|conversion| keeps_nodes(conversion) && conversion.is_downgrade()),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "A declaration cannot have its subprogram attached, so the compile unit retains it.",
        evidence: "Verifier.cpp, `visitFunction`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: list_declarations_in_unit }],
    },
    Rule {
        id: "subprogram-units",
        kind: Syntax,
        applies: loses(Feature::SubprogramUnits).only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The unit lists the subprogram instead. It also retains each type that has an identifier, since the back \
              end looks for it there.",
        evidence: "MetadataLoader.cpp, `upgradeCUSubprograms`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: list_subprograms_in_units }],
    },
    Rule {
        id: "subprogram-attachments",
        kind: Syntax,
        applies: loses(Feature::SubprogramAttachments).only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The subprogram names the function instead.",
        evidence: "MetadataLoader.cpp, `FunctionsWithSPs`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: point_subprograms_at_functions }],
    },
];

/// In a subprogram's `spFlags`.
pub(super) const DEFINITION: u64 = 1 << 3;

pub(super) fn first_unit(header: &Header) -> Option<Value> {
    header.named_list("llvm.dbg.cu").first().copied()
}

/// Snapshots between releases bear the number of the next, so what the nodes hold counts as much as the release.
fn predates(rewriter: &HeaderRewriter, feature: Feature, kind: DebugKind, field: Field) -> bool {
    let has_field = |(_, node): (Value, NodeRef)| node.debug_kind() == Some(kind) && node.reference(field).is_some();
    rewriter.conversion.source.lacks(feature) || rewriter.header.pool.nodes().any(has_field)
}

/// Adds nodes to the lists in one field of their compile units.
fn append_to_units(header: &mut Header, field: Field, additions: impl IntoIterator<Item = (Value, Value)>) {
    let mut by_unit = BTreeMap::<Value, Vec<Value>>::new();
    for (unit, node) in additions.into_iter().filter(|&(unit, _)| unit.is(Kind::Node)) {
        by_unit.entry(unit).or_default().push(node);
    }
    for (unit, added) in by_unit {
        let mut seen = HashSet::new();
        let listed: Vec<_> =
            list(header.scope(), unit, field).iter().copied().chain(added).filter(|&node| seen.insert(node)).collect();
        let listed = header.tuple(&listed);
        header.pool.set_reference(unit, field, listed);
    }
}

fn resolve_type_identifiers(rewriter: &mut HeaderRewriter) {
    const TYPE_FIELDS: [Field; 7] = [
        Field::Scope,
        Field::BaseType,
        Field::Type,
        Field::VtableHolder,
        Field::ContainingType,
        Field::ExtraData,
        Field::Entity,
    ];
    const FORWARD_DECLARATION: u64 = 1 << 2;
    let scope = rewriter.scope();
    let mut types = HashMap::new();
    for composite in rewriter.header.pool.debug_nodes(DebugKind::CompositeType) {
        if let Some(identifier) = scope.string(scope.reference(composite, Field::Identifier)) {
            let known = types.entry(identifier).or_insert(composite);
            if scope.number(*known, Field::Flags) & FORWARD_DECLARATION != 0 {
                *known = composite;
            }
        }
    }
    let mut places = Vec::new();
    for (id, node) in rewriter.header.pool.nodes() {
        let Some(kind) = node.debug_kind() else { continue };
        places.extend(TYPE_FIELDS.into_iter().filter_map(|field| Some((id, kind.reference_slot(field)?))));
        let signature = node.reference(Field::Types);
        places.extend((0..scope.tuple(signature).len()).map(|position| (signature, position)));
    }
    let resolved =
        |(id, position): (Value, usize)| Some((id, position, *types.get(scope.string(scope.operands(id)[position])?)?));
    let resolved: Vec<_> = places.into_iter().filter_map(resolved).collect();
    drop(types);
    for (id, position, ty) in resolved {
        rewriter.header.pool.set_operand(id, position, ty);
        rewriter.log.note();
    }
}

fn attach_subprograms(rewriter: &mut HeaderRewriter) {
    if !predates(rewriter, Feature::SubprogramAttachments, DebugKind::Subprogram, Field::Function) {
        return;
    }
    let kind = rewriter.add_metadata_kind("dbg");
    for unit in rewriter.header.pool.debug_nodes(DebugKind::CompileUnit) {
        rewriter.header.pool.set_distinct(unit, true);
    }
    for subprogram in rewriter.header.pool.debug_nodes(DebugKind::Subprogram) {
        let scope = rewriter.scope();
        let function =
            scope.unwrapped(scope.reference(subprogram, Field::Function)).and_then(|own| scope.global_behind(own));
        if scope.number(subprogram, Field::SpFlags) & DEFINITION != 0 {
            rewriter.header.pool.set_distinct(subprogram, true);
        }
        rewriter.header.pool.set_reference(subprogram, Field::Function, Value::NONE);
        let Some(function) = function else { continue };
        rewriter.edit_body(function, |_, body, log| {
            body.attachments_mut().retain(|attachment| attachment.kind != kind);
            body.attachments_mut().insert(0, Attachment { kind, node: subprogram });
            log.note();
        });
    }
}

fn point_subprograms_at_functions(rewriter: &mut HeaderRewriter) {
    let kind = rewriter.metadata_kind("dbg");
    rewriter.edit_each_body(|header, body, log| {
        if let Some(attachment) =
            body.attachments_mut().extract_if(.., |attachment| Some(attachment.kind) == kind).last()
        {
            let function = header.wrap(body.function.into());
            header.pool.set_reference(attachment.node, Field::Function, function);
            log.note();
        }
    });
}

fn point_subprograms_at_units(rewriter: &mut HeaderRewriter) {
    if !predates(rewriter, Feature::SubprogramUnits, DebugKind::CompileUnit, Field::Subprograms) {
        return;
    }
    for unit in rewriter.header.pool.debug_nodes(DebugKind::CompileUnit) {
        for subprogram in
            list(rewriter.scope(), unit, Field::Subprograms).to_vec().into_iter().filter(|node| node.is_some())
        {
            rewriter.header.pool.set_reference(subprogram, Field::Unit, unit);
            rewriter.log.note();
        }
        rewriter.header.pool.set_reference(unit, Field::Subprograms, Value::NONE);
    }
    let first_unit = first_unit(rewriter).unwrap_or_default();
    let mut subprograms = rewriter.header.pool.debug_nodes(DebugKind::Subprogram);
    for &subprogram in &subprograms {
        if rewriter.scope().number(subprogram, Field::SpFlags) & DEFINITION != 0
            && rewriter.scope().reference(subprogram, Field::Unit).is_none()
        {
            rewriter.header.pool.set_reference(subprogram, Field::Unit, first_unit);
        }
    }

    // Only their unit's list held the functions that were optimized away.
    let usage = rewriter.usage();
    subprograms.retain(|&subprogram| {
        !usage.is_used(subprogram) && !list(rewriter.scope(), subprogram, Field::RetainedNodes).is_empty()
    });
    if !subprograms.is_empty() {
        rewriter.named_list_mut(UNREFERENCED).extend(subprograms);
    }
}

fn list_declarations_in_unit(rewriter: &mut HeaderRewriter) {
    let kind = rewriter.metadata_kind("dbg");
    let unit = first_unit(rewriter);
    let mut additions = Vec::new();
    for function in rewriter.header.globals.iter_mut().filter(|global| global.is_function()) {
        for attachment in function.attachments.extract_if(.., |attachment| Some(attachment.kind) == kind) {
            additions.extend(unit.map(|unit| (unit, attachment.node)));
            rewriter.log.note();
        }
    }
    append_to_units(rewriter.header, Field::RetainedTypes, additions);
}

fn list_subprograms_in_units(rewriter: &mut HeaderRewriter) {
    let header = &mut *rewriter.header;
    let mut declarations = header.named_list(UNREFERENCED).to_vec();
    header.named_lists.retain(|list| list.name != UNREFERENCED);
    let mut additions = Vec::new();
    for subprogram in header.pool.debug_nodes(DebugKind::Subprogram) {
        if let Some(unit) = header.scope().reference(subprogram, Field::Unit).some() {
            additions.push((unit, subprogram));
            header.pool.set_reference(subprogram, Field::Unit, Value::NONE);
            rewriter.log.note();
        }
    }
    // The retained types could only be types.
    for unit in header.pool.debug_nodes(DebugKind::CompileUnit) {
        let scope = header.scope();
        let retained = list(scope, unit, Field::RetainedTypes).iter().copied();
        let (subprograms, types): (Vec<_>, Vec<_>) =
            retained.partition(|&node| scope.debug_kind(node) == Some(DebugKind::Subprogram));
        if !subprograms.is_empty() {
            let types = header.tuple(&types);
            header.pool.set_reference(unit, Field::RetainedTypes, types);
            declarations.extend(subprograms);
        }
    }
    append_to_units(header, Field::Subprograms, additions);
    // The back end asserts that each subprogram which a unit lists is a definition.
    declarations.retain(|&subprogram| header.scope().number(subprogram, Field::SpFlags) & DEFINITION == 0);
    if !declarations.is_empty() {
        *header.named_list_mut(UNREFERENCED) = declarations;
    }

    let mut identified = header.pool.debug_nodes(DebugKind::CompositeType);
    identified.retain(|&ty| header.scope().reference(ty, Field::Identifier).is_some());
    if let Some(unit) = first_unit(header).filter(|_| rewriter.conversion.has(Feature::DebugNodes)) {
        append_to_units(header, Field::RetainedTypes, identified.into_iter().map(|ty| (unit, ty)));
    }
}

/// What let a subprogram retain a kind of node, and the field of the unit that listed it before.
pub(super) fn retention_of(kind: DebugKind) -> Option<(Feature, Field)> {
    match kind {
        DebugKind::LocalVariable | DebugKind::Label => None,
        DebugKind::ImportedEntity => Some((Feature::RetainedImports, Field::Imports)),
        DebugKind::GlobalVariableExpression => Some((Feature::RetainedVariables, Field::Globals)),
        _ => Some((Feature::RetainedTypes, Field::RetainedTypes)),
    }
}

fn list_retained_nodes_in_units(rewriter: &mut HeaderRewriter) {
    let find = |query: &Query| {
        let mut found = Vec::new();
        for subprogram in query.own_pool().debug_nodes(DebugKind::Subprogram) {
            for &node in list(query.scope, subprogram, Field::RetainedNodes).iter().filter(|node| node.is(Kind::Node)) {
                let retention = query
                    .debug_kind(node)
                    .and_then(retention_of)
                    .filter(|&(feature, _)| query.conversion.lacks(feature));
                found.extend(
                    retention.map(|(feature, field)| (feature, field, query.reference(subprogram, Field::Unit), node)),
                );
            }
        }
        found
    };
    let mut found = find(&rewriter.query());
    found.extend(rewriter.survey_for_rarities(move |query, _| find(query)));
    for &(feature, ..) in &found {
        rewriter.log.note_about(Subject::since(feature.description(), feature.releases().oldest()));
    }
    for field in [Field::Imports, Field::Globals, Field::RetainedTypes] {
        let additions = found.iter().filter(|&&(_, own, ..)| own == field).map(|&(_, _, unit, node)| (unit, node));
        append_to_units(rewriter.header, field, additions);
    }
}
