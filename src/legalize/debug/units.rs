//! How compile units, subprograms, functions and types find each other.

use hashbrown::{HashMap, HashSet};

use crate::ir::*;
use crate::legalize::{Goal, Log, Subject};
use crate::version::{DebugKind, Feature, Field};

const UNREFERENCED: &str = "bcshift.unreferenced.subprograms";
const DEFINITION: u64 = 1 << 3;

pub fn run(module: &mut Module, goal: &Goal, log: &mut Log) {
    if goal.source < goal.release {
        drop_obsolete_lists(module, log);
    }
    if goal.gains(Feature::DirectTypeReferences) {
        resolve_type_identifiers(module, log);
    }
    // Snapshots between releases bear the number of the next, so what the nodes hold counts as well.
    let any_has = |module: &Module, kind: DebugKind, field: Field| {
        module.pool.debug_nodes(kind).into_iter().any(|node| module.scope().reference(node, field).is_some())
    };
    let gains = |module: &Module, feature: Feature, kind: DebugKind, field: Field| {
        goal.gains(feature) || goal.has(feature) && any_has(module, kind, field)
    };
    if gains(module, Feature::SubprogramAttachments, DebugKind::Subprogram, Field::Function) {
        attach_subprograms(module, log);
    }
    if gains(module, Feature::SubprogramUnits, DebugKind::CompileUnit, Field::Subprograms) {
        point_subprograms_at_units(module, log);
        keep_unreferenced_subprograms(module, goal);
    }
    if goal.predates(goal.source) && goal.source.has(Feature::RetainedImports) {
        list_retained_nodes_in_units(module, goal, log);
    }
    if goal.lacks(Feature::DeclarationSubprograms) && goal.predates(goal.source) {
        list_declarations_in_unit(module, log);
    }
    if goal.loses(Feature::SubprogramUnits) {
        list_subprograms_in_units(module, log);
    }
    if goal.loses(Feature::SubprogramAttachments) {
        point_subprograms_at_functions(module, log);
    }
}

/// Lists such as `llvm.dbg.sp` went out of use in 3.0. A later reader that meets one removes all debug info.
fn drop_obsolete_lists(module: &mut Module, log: &mut Log) {
    let is_obsolete = |list: &mut NamedList| list.name.starts_with(b"llvm.dbg.") && list.name != "llvm.dbg.cu";
    for list in module.named_lists.extract_if(.., is_obsolete) {
        log.dropped(Subject::other(format!("`!{}`", list.name)));
    }
}

/// A declaration cannot have its subprogram attached, but the compile unit can keep it alive.
fn list_declarations_in_unit(module: &mut Module, log: &mut Log) {
    let (kind, unit) = (module.metadata_kind("dbg"), module.named_list("llvm.dbg.cu").first().copied());
    let mut additions = Vec::new();
    for function in module.globals.iter_mut().filter(|global| global.is_function()) {
        for attachment in function.attachments.extract_if(.., |attachment| Some(attachment.kind) == kind) {
            additions.extend(unit.map(|unit| (unit, attachment.node)));
            log.note(Feature::DeclarationSubprograms);
        }
    }
    append_to_units(module, Field::RetainedTypes, additions);
}

/// Whether a definition has no compile unit to belong to, or a unit is not listed, which releases up to 3.8 let pass.
pub fn has_orphans(module: &Module) -> bool {
    let is_definition = |&subprogram: &Value| module.scope().number(subprogram, Field::SpFlags) & DEFINITION != 0;
    let units = module.pool.debug_nodes(DebugKind::CompileUnit);
    units.len() > module.named_list("llvm.dbg.cu").len()
        || units.is_empty() && module.pool.debug_nodes(DebugKind::Subprogram).iter().any(is_definition)
}

/// The file of the first compile unit.
pub fn first_file(module: &Module) -> Value {
    module.named_list("llvm.dbg.cu").first().map_or(Value::NONE, |&unit| module.scope().reference(unit, Field::File))
}

/// Adds nodes to the lists in one field of their compile units.
pub fn append_to_units(module: &mut Module, field: Field, additions: impl IntoIterator<Item = (Value, Value)>) {
    let mut by_unit = std::collections::BTreeMap::<Value, Vec<Value>>::new();
    for (unit, node) in additions.into_iter().filter(|&(unit, _)| unit.is(Kind::Node)) {
        by_unit.entry(unit).or_default().push(node);
    }
    for (unit, added) in by_unit {
        let (scope, mut seen) = (module.scope(), HashSet::new());
        let listed: Vec<_> = scope
            .tuple(scope.reference(unit, field))
            .iter()
            .copied()
            .chain(added)
            .filter(|&node| seen.insert(node))
            .collect();
        let list = module.tuple(&listed);
        module.pool.set_reference(unit, field, list);
    }
}

/// Up to 3.8, a reference to a type could be the string that is its identifier.
fn resolve_type_identifiers(module: &mut Module, log: &mut Log) {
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
    let (scope, mut types) = (module.scope(), HashMap::new());
    for composite in module.pool.debug_nodes(DebugKind::CompositeType) {
        if let Some(identifier) = scope.string(scope.reference(composite, Field::Identifier)) {
            let known = types.entry(identifier).or_insert(composite);
            if scope.number(*known, Field::Flags) & FORWARD_DECLARATION != 0 {
                *known = composite;
            }
        }
    }
    let mut places = Vec::new();
    for node in &module.pool.nodes {
        let NodeKind::Debug(kind) = node.kind else { continue };
        let place = |field: Field| Some(node.operands.range().start + kind.reference_slot(field)?);
        places.extend(TYPE_FIELDS.into_iter().filter_map(place));
        if let Some(signature) =
            place(Field::Types).map(|place| module.pool.values[place]).filter(|&list| !scope.tuple(list).is_empty())
        {
            places.extend(module.pool.nodes[signature.index()].operands.range());
        }
    }
    let resolved = |place: usize| Some((place, *types.get(scope.string(module.pool.values[place])?)?));
    let resolved: Vec<_> = places.into_iter().filter_map(resolved).collect();
    drop(types);
    for (place, ty) in resolved {
        module.pool.values[place] = ty;
        log.rewritten(Subject::other("a debug type referred to by its identifier"));
    }
}

/// In 3.7 a subprogram named its function. Since then it is the other way around, and definitions are distinct.
fn attach_subprograms(module: &mut Module, log: &mut Log) {
    let kind = module.add_metadata_kind("dbg");
    for unit in module.pool.debug_nodes(DebugKind::CompileUnit) {
        module.pool.nodes[unit.index()].distinct = true;
    }
    for subprogram in module.pool.debug_nodes(DebugKind::Subprogram) {
        let scope = module.scope();
        let function = scope
            .unwrapped(scope.reference(subprogram, Field::Function))
            .and_then(|function| scope.global_behind(function));
        module.pool.nodes[subprogram.index()].distinct |= scope.number(subprogram, Field::SpFlags) & DEFINITION != 0;
        module.pool.set_reference(subprogram, Field::Function, Value::NONE);
        if let Some(Ok(index)) =
            function.map(|function| module.bodies.binary_search_by_key(&function, |body| body.function))
        {
            let attachments = &mut module.bodies[index].attachments;
            attachments.retain(|attachment| attachment.kind != kind);
            attachments.insert(0, Attachment { kind, node: subprogram });
            log.rewritten(Subject::other("a subprogram that names its function"));
        }
    }
}

fn point_subprograms_at_functions(module: &mut Module, log: &mut Log) {
    let kind = module.metadata_kind("dbg");
    for index in 0..module.bodies.len() {
        let Body { function, attachments, .. } = &mut module.bodies[index];
        let (function, attached) =
            (*function, attachments.extract_if(.., |attachment| Some(attachment.kind) == kind).last());
        if let Some(attachment) = attached {
            let wrapped = module.wrap(function.into());
            module.pool.set_reference(attachment.node, Field::Function, wrapped);
            log.note(Feature::SubprogramAttachments);
        }
    }
}

/// Up to 3.8 a compile unit listed its subprograms. Since then each names its unit.
fn point_subprograms_at_units(module: &mut Module, log: &mut Log) {
    for unit in module.pool.debug_nodes(DebugKind::CompileUnit) {
        let scope = module.scope();
        for subprogram in
            scope.tuple(scope.reference(unit, Field::Subprograms)).to_vec().into_iter().filter(|node| node.is_some())
        {
            module.pool.set_reference(subprogram, Field::Unit, unit);
            log.rewritten(Subject::other("a compile unit that lists its subprograms"));
        }
        module.pool.set_reference(unit, Field::Subprograms, Value::NONE);
    }
    let Some(&first_unit) = module.named_list("llvm.dbg.cu").first() else { return };
    for subprogram in module.pool.debug_nodes(DebugKind::Subprogram) {
        let scope = module.scope();
        if scope.number(subprogram, Field::SpFlags) & DEFINITION != 0
            && scope.reference(subprogram, Field::Unit).is_none()
        {
            module.pool.set_reference(subprogram, Field::Unit, first_unit);
        }
    }
}

/// Only their unit's list held the functions that were optimized away, with their variables. A list of ours takes over.
fn keep_unreferenced_subprograms(module: &mut Module, goal: &Goal) {
    let (usage, scope) = (Usage::of(module, goal.workers), module.scope());
    let has_variables = |subprogram: Value| !scope.tuple(scope.reference(subprogram, Field::RetainedNodes)).is_empty();
    let mut unreferenced = module.pool.debug_nodes(DebugKind::Subprogram);
    unreferenced.retain(|&subprogram| !usage.is_used(subprogram) && has_variables(subprogram));
    if !unreferenced.is_empty() {
        module.named_list_mut(UNREFERENCED).extend(unreferenced);
    }
}

fn list_subprograms_in_units(module: &mut Module, log: &mut Log) {
    module.named_lists.retain(|list| list.name != UNREFERENCED);
    let mut additions = Vec::new();
    for subprogram in module.pool.debug_nodes(DebugKind::Subprogram) {
        if let Some(unit) = module.scope().reference(subprogram, Field::Unit).some() {
            additions.push((unit, subprogram));
            module.pool.set_reference(subprogram, Field::Unit, Value::NONE);
            log.note(Feature::SubprogramUnits);
        }
    }
    // The retained types could only be types.
    for unit in module.pool.debug_nodes(DebugKind::CompileUnit) {
        let scope = module.scope();
        let retained = scope.tuple(scope.reference(unit, Field::RetainedTypes)).iter().copied();
        let (subprograms, types): (Vec<_>, Vec<_>) =
            retained.partition(|&node| scope.debug_kind(node) == Some(DebugKind::Subprogram));
        if !subprograms.is_empty() {
            let types = module.tuple(&types);
            module.pool.set_reference(unit, Field::RetainedTypes, types);
            additions.extend(subprograms.into_iter().map(|subprogram| (unit, subprogram)));
        }
    }
    append_to_units(module, Field::Subprograms, additions);
    // The back end looks a type that has an identifier up among the retained ones, and crashes if it is not there.
    let (scope, first_unit) = (module.scope(), module.named_list("llvm.dbg.cu").first().copied());
    let mut identified = module.pool.debug_nodes(DebugKind::CompositeType);
    identified.retain(|&ty| scope.reference(ty, Field::Identifier).is_some());
    append_to_units(module, Field::RetainedTypes, identified.into_iter().filter_map(|ty| Some((first_unit?, ty))));
}

/// Subprograms have taken over, one kind at a time, what their compile unit used to list for them.
fn list_retained_nodes_in_units(module: &mut Module, goal: &Goal, log: &mut Log) {
    let scopes = std::iter::once(module.scope()).chain(module.bodies.iter().map(|body| module.scope_of(body)));
    let scopes: Vec<_> = scopes.collect();
    let found = goal.workers.map(
        &scopes,
        || (),
        |(), &scope| {
            let mut found = Vec::new();
            for subprogram in scope.own_pool().debug_nodes(DebugKind::Subprogram) {
                for &node in scope
                    .tuple(scope.reference(subprogram, Field::RetainedNodes))
                    .iter()
                    .filter(|node| node.is(Kind::Node))
                {
                    let (feature, field) = match scope.debug_kind(node) {
                        Some(DebugKind::LocalVariable | DebugKind::Label) | None => continue,
                        Some(DebugKind::ImportedEntity) => (Feature::RetainedImports, Field::Imports),
                        Some(DebugKind::GlobalVariableExpression) => (Feature::RetainedVariables, Field::Globals),
                        Some(_) => (Feature::RetainedTypes, Field::RetainedTypes),
                    };
                    found.extend(
                        goal.lacks(feature).then(|| (feature, field, scope.reference(subprogram, Field::Unit), node)),
                    );
                }
            }
            found
        },
    );
    let found = found.concat();
    found.iter().for_each(|&(feature, ..)| log.note(feature));
    for field in [Field::Imports, Field::Globals, Field::RetainedTypes] {
        append_to_units(
            module,
            field,
            found.iter().filter(|entry| entry.1 == field).map(|&(_, _, unit, node)| (unit, node)),
        );
    }
}
