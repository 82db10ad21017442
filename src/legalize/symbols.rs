//! Linkage, comdats and the other properties of globals.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};

use super::{Goal, Log, Subject};
use crate::ir::*;
use crate::version::{self, Attr, Feature};

const PROTECTED: u8 = 2;

pub fn run(module: &mut Module, goal: &Goal, log: &mut Log) {
    module_settings(module, goal, log);
    if goal.lacks(Feature::UnnamedAliases) && goal.source != goal.release {
        name_aliases(module, goal, log);
    }
    if goal.has(Feature::ExplicitTypes) {
        add_implied_comdats(module);
    }
    if goal.loses(Feature::OpaqueInitializers) {
        empty_opaque_variables(module, log);
    }
    if goal.loses(Feature::AvailableAliases) {
        declare_available_aliases(module, log);
    }
    let loses_plain_groups = goal.loses(Feature::PlainSectionGroups) && module.target().is_elf();
    for (id, global) in (0..).map(GlobalId).zip(&mut module.globals) {
        log.place = Some(id);
        linkage(global, goal, log);
        hints(global, goal, log);
        let is_key = global.comdat.is_some_and(|comdat| module.comdats[comdat as usize].name == global.name);
        if is_key && global.linkage == Linkage::Private && goal.loses(Feature::PrivateComdatKeys) {
            global.linkage = Linkage::Internal;
            log.note(Feature::PrivateComdatKeys);
        }
        // Such a group only lets the linker discard its sections together, and older back ends give up on it.
        let is_plain_group = |comdat: &mut u32| module.comdats[*comdat as usize].selection == Comdat::NO_DUPLICATES;
        if loses_plain_groups && global.comdat.take_if(is_plain_group).is_some() {
            log.note(Feature::PlainSectionGroups);
        }
        if let Some(comdat) = global.comdat.take_if(|_| goal.lacks(Feature::Comdats)) {
            leave_comdat(global, &module.comdats[comdat as usize], log);
        }
        // Elsewhere `byref` only promises that the memory is there. For a kernel it says how the argument is passed.
        let is_kernel = version::convention(global.convention).is_some_and(|(name, _)| name.ends_with("_kernel"));
        let has_byref = || module.attributes.iter(global.attributes).any(|(_, attribute)| attribute.is(Attr::Byref));
        if !goal.release.has_attribute(Attr::Byref) && is_kernel && has_byref() {
            log.refuse(Subject::Attribute(Attr::Byref));
        }
    }
    if goal.loses(Feature::KeylessComdats) {
        log.place = None;
        refuse_keyless_comdats(module, log);
    }
}

fn module_settings(module: &mut Module, goal: &Goal, log: &mut Log) {
    let mut drops = |feature: Feature, is_used: bool| {
        let drops = is_used && goal.lacks(feature);
        if drops {
            log.note(feature);
        }
        drops
    };
    if drops(Feature::SourceFilename, !module.source_filename.is_empty()) {
        module.source_filename.clear();
    }
    drops(Feature::TypeNames, module.type_names.iter().any(|(ty, name)| !module.types.is_named(*ty, name)));
    if goal.lacks(Feature::TypeNames) {
        module.type_names.clear();
    }
    if drops(Feature::DependentLibraries, !module.dependent_libraries.is_empty()) {
        module.dependent_libraries.clear();
    }
    drops(Feature::AsmProperties, module.asm.iter().any(|(settings, _)| !settings.is_empty()));
    if goal.lacks(Feature::AsmProperties) && !module.asm.is_empty() {
        // An older reader keeps only the last record.
        let mut all = bstr::BString::default();
        for (_, text) in module.asm.drain(..) {
            if all.last().is_some_and(|&last| last != b'\n') {
                all.push(b'\n');
            }
            all.extend_from_slice(&text);
        }
        module.asm.push((Vec::new(), all));
    }
}

/// A variable of an opaque type has no bytes that anything could define or reach, and nor has one of an empty type.
fn empty_opaque_variables(module: &mut Module, log: &mut Log) {
    let is_opaque = |ty: TypeId| module.types.as_struct(ty).is_some_and(|fields| fields.opaque);
    for id in module.select_globals(|global| {
        global.kind == GlobalKind::Variable && global.value.is_some() && is_opaque(global.value_type)
    }) {
        let (empty, kind) =
            (module.types.tuple(&[]), module.scope().constant(module[id].value).map(|value| value.kind));
        if let Some(kind @ (ConstantKind::Undef | ConstantKind::Poison | ConstantKind::Null)) = kind {
            (module[id].value, module[id].value_type) = (module.leaf(empty, kind), empty);
            log.note(Feature::OpaqueInitializers);
        }
    }
}

/// Old releases print an alias without a name as `<<nameless>>`, and crash on printing one whose aliasee has none.
fn name_aliases(module: &mut Module, goal: &Goal, log: &mut Log) {
    let mut unnamed = BTreeMap::new();
    for (id, alias) in module.iter_globals().filter(|(_, global)| global.kind == GlobalKind::Alias) {
        let both = [(Some(id), Feature::UnnamedAliases), (alias.value.global(), Feature::UnnamedAliasees)];
        let lost = both.into_iter().filter_map(|(id, feature)| Some((id?, feature)).filter(|_| goal.lacks(feature)));
        unnamed.extend(lost.filter(|&(id, _)| module[id].name.is_empty()));
    }
    let names: Vec<_> = module.unused_names(b"__unnamed").take(unnamed.len()).collect();
    for ((id, feature), name) in unnamed.into_iter().zip(names) {
        module[id].name = name;
        log.note(feature);
    }
}

fn refuse_keyless_comdats(module: &Module, log: &mut Log) {
    let names: HashSet<_> = module.globals.iter().map(|global| &global.name).collect();
    let used = module.globals.iter().filter_map(|global| module.comdats.get(global.comdat? as usize));
    used.filter(|comdat| comdat.selection != Comdat::ANY && !names.contains(&comdat.name))
        .for_each(|_| log.note(Feature::KeylessComdats));
}

/// Another module defines such an alias. What it stands for here only informs the optimizer.
fn declare_available_aliases(module: &mut Module, log: &mut Log) {
    let is_available =
        |global: &Global| global.kind == GlobalKind::Alias && global.linkage == Linkage::AvailableExternally;
    for id in module.select_globals(is_available) {
        let is_function = module.types.as_function(module[id].value_type).is_some();
        let convention = module.scope().global_behind(module[id].value).map_or(0, |aliasee| module[aliasee].convention);
        let alias = &mut module[id];
        (alias.kind, alias.convention) =
            if is_function { (GlobalKind::Function, convention) } else { (GlobalKind::Variable, 0) };
        (alias.linkage, alias.value) = (Linkage::External, Value::NONE);
        log.place = Some(id);
        log.note(Feature::AvailableAliases);
    }
}

/// Up to 3.6 the back end put each mergeable definition in a group of its own. Later it has to be asked.
fn add_implied_comdats(module: &mut Module) {
    let implied =
        module.select_globals(|global| global.implies_comdat && !global.is_declaration() && !global.name.is_empty());
    if implied.is_empty() || !module.target().has_comdats() {
        return;
    }
    let existing: HashMap<_, _> = module.comdats.iter().map(|comdat| comdat.name.clone()).zip(0..).collect();
    for id in implied {
        let name = module[id].name.clone();
        module[id].comdat = existing.get(&name).copied().or_else(|| {
            module.comdats.push(Comdat { name, selection: Comdat::ANY });
            Some(module.comdats.len() as u32 - 1)
        });
    }
}

fn linkage(global: &mut Global, goal: &Goal, log: &mut Log) {
    let is_alias = global.kind == GlobalKind::Alias;
    let (feature, replacement) = match global.linkage {
        Linkage::LinkerPrivate | Linkage::LinkerPrivateWeak => (Feature::LinkerPrivate, Linkage::Private),
        Linkage::LinkonceOdrAutoHide => (Feature::AutoHideLinkage, Linkage::LinkonceOdr),
        Linkage::Linkonce if is_alias => (Feature::LinkOnceAliases, Linkage::Weak),
        Linkage::LinkonceOdr if is_alias => (Feature::LinkOnceAliases, Linkage::WeakOdr),
        same => (Feature::LinkerPrivate, same),
    };
    if replacement != global.linkage && goal.lacks(feature) {
        global.linkage = replacement;
        log.note(feature);
    }
    if global.dll_storage == Global::DLL_EXPORT && global.is_declaration() && goal.loses(Feature::ExportedDeclarations)
    {
        global.dll_storage = 0;
        log.note(Feature::ExportedDeclarations);
    }
    // COFF, the one format with DLL storage, has no visibility.
    let is_hidden_from_dll = global.dll_storage != 0
        && global.visibility != 0
        && (global.dll_storage, global.visibility) != (Global::DLL_EXPORT, PROTECTED);
    if is_hidden_from_dll && goal.loses(Feature::HiddenDllSymbols) {
        global.visibility = 0;
        log.note(Feature::HiddenDllSymbols);
    }
    if global.linkage.is_local() && global.visibility != 0 && goal.lacks(Feature::HiddenLocals) {
        global.visibility = 0;
        log.note(Feature::HiddenLocals);
    }
}

fn hints(global: &mut Global, goal: &Goal, log: &mut Log) {
    let mut clear = |feature: Feature, field: &mut u8, limit: u8, replacement: u8| {
        if *field > limit && goal.lacks(feature) {
            *field = replacement;
            log.note(feature);
        }
    };
    clear(Feature::LocalUnnamedAddr, &mut global.unnamed_addr, Global::UNNAMED_ADDR, 0);
    clear(Feature::ThreadLocalModels, &mut global.thread_local, 1, 1);
    clear(Feature::SanitizerMetadata, &mut global.sanitizer, 0, 0);
    clear(Feature::CodeModel, &mut global.code_model, 0, 0);
    clear(Feature::PreferredAlignment, &mut global.preferred_align.0, 0, 0);
    if goal.lacks(Feature::DsoLocal)
        && std::mem::take(&mut global.dso_local)
        && !global.linkage.is_local()
        && global.visibility == 0
    {
        log.note(Feature::DsoLocal);
    }
}

/// Without its group, a definition has to be mergeable by itself.
fn leave_comdat(global: &mut Global, comdat: &Comdat, log: &mut Log) {
    match comdat.selection {
        Comdat::ANY if global.linkage == Linkage::External && !global.is_declaration() => {
            global.linkage = Linkage::Weak
        }
        Comdat::ANY | Comdat::NO_DUPLICATES => {}
        _ => return log.refuse(Feature::Comdats),
    }
    log.note(Feature::Comdats);
}
