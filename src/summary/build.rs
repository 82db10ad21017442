//! Works out a summary's entries from a module: what each definition uses, and which must stay where they are.

use super::codes::{FunctionFlags, since};
use super::uses::{Rules, Scanned, Scanner, alias_chain, next_behind, object_behind};
use super::{Entry, Facts};
use crate::ir::*;
use crate::version::Attr;
use crate::workers::Workers;

/// Their members may be named in assembly.
const USED_LISTS: [&str; 2] = ["llvm.used", "llvm.compiler.used"];
/// The linker never sees these as symbols, so it would take them for dead.
const OTHER_ROOTS: [&str; 3] = ["llvm.global_ctors", "llvm.global_dtors", "llvm.global.annotations"];

#[derive(Clone, Copy, Default)]
struct Marks {
    /// A local symbol that must keep its name, so that nothing that uses it can leave the module.
    keeps_name: bool,
    is_pinned: bool,
    is_live: bool,
}

pub fn entries(module: &Module, facts: &Facts, version: u64, workers: Workers) -> Vec<Entry> {
    let _span = tracing::info_span!("summarize").entered();
    let mut marks = marks(module, facts);
    // Without an assembler, any local symbol of the module's assembly has to be assumed.
    let assembly_pins = !module.asm.is_empty() || marks.iter().any(|marks| marks.is_pinned);
    let rules = Rules { version, assembly_pins, is_thin: facts.is_thin };
    let mut scanned =
        workers.map(&module.bodies, Scanner::default, |scanner, body| scanner.function(module, body, rules));
    let variables = module.select_globals(|global| global.kind == GlobalKind::Variable && !global.is_declaration());
    scanned.extend(workers.map(&variables, Scanner::default, |scanner, &id| scanner.variable(module, id)));

    let mut entries = Vec::with_capacity(scanned.len());
    for Scanned { entry, addressed } in scanned {
        addressed.iter().for_each(|function| marks[function.index()].is_pinned = true);
        entries.push(entry);
    }
    let opaque = FunctionFlags::MAY_THROW | FunctionFlags::HAS_UNKNOWN_CALL;
    let in_assembly = facts.assembly_locals.iter().filter(|&&id| !module[id].removed && module[id].is_declaration());
    entries.extend(in_assembly.map(|&global| Entry { global, traits: opaque, ..Entry::default() }));
    entries.extend(aliases(module));

    for entry in &mut entries {
        let (global, own) = (&module[entry.global], marks[entry.global.index()]);
        let uses_fixed_name = entry.references.iter().chain(&entry.calls).any(|used| marks[used.index()].keeps_name);
        let is_useless_elsewhere = version < since::READ_ONLY_REFERENCES && never_inlines(module, global);
        entry.is_pinned |= own.is_pinned || own.keeps_name || uses_fixed_name || is_useless_elsewhere || !facts.is_thin;
        entry.is_live = own.is_live;
    }
    entries
}

fn marks(module: &Module, facts: &Facts) -> Vec<Marks> {
    let mut marks = vec![Marks::default(); module.globals.len()];
    for id in &facts.assembly_locals {
        marks[id.index()] = Marks { keeps_name: true, is_pinned: true, is_live: true };
    }
    for (id, global) in module.iter_globals() {
        marks[id.index()].keeps_name |=
            global.linkage.is_local() && (global.section.is_some() || global.name.is_empty());
        let is_among =
            |names: &[&str]| global.linkage == Linkage::Appending && names.iter().any(|name| global.name == *name);
        marks[id.index()].is_live |= is_among(&USED_LISTS) || is_among(&OTHER_ROOTS);
        if is_among(&USED_LISTS) {
            let scope = Scope { module, body: None };
            let members = scope.operands(global.value).iter().filter_map(|&member| scope.global_behind(member));
            for member in members.filter(|&member| module[member].linkage.is_local()) {
                marks[member.index()] = Marks { keeps_name: true, is_pinned: true, ..marks[member.index()] };
            }
        }
        // An ifunc has no entry that could keep its resolver alive.
        if let Some(resolver) = (global.kind == GlobalKind::IFunc).then(|| next_behind(module, id)).flatten() {
            alias_chain(module, resolver).for_each(|step| marks[step.index()].is_live = true);
        }
    }
    marks
}

fn aliases(module: &Module) -> impl Iterator<Item = Entry> {
    module.iter_globals().filter(|(_, global)| global.kind == GlobalKind::Alias).filter_map(|(global, _)| {
        let has_entry =
            |&object: &GlobalId| module[object].kind != GlobalKind::IFunc && !module[object].is_declaration();
        Some(Entry { global, aliasee: Some(object_behind(module, global).filter(has_entry)?), ..Entry::default() })
    })
}

/// Before there was a flag for this, a summary said it by forbidding the import.
fn never_inlines(module: &Module, global: &Global) -> bool {
    let is_variadic = matches!(&module.types[global.value_type], Type::Function(signature) if signature.variadic);
    global.is_function() && (is_variadic || module.attributes.has(global.attributes, Slot::FUNCTION, Attr::Noinline))
}
