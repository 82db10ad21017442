//! Hands one module to the rules.

use crate::driver::{self, Conversion, Legalized, Selection, Store};
use crate::ir::{self, DataLayout, Module, Pool, Triple};
use crate::report::Outcome;
use crate::rules::{self, files::File};
use crate::summary::Found;
use crate::version::Feature;
use crate::workers::Workers;
use crate::{Options, Pointers};

pub fn legalize(module: &mut Module, file: File, options: &Options, workers: Workers) -> Legalized {
    let conversion = conversion_of(module, options, workers);
    let selection = select(&conversion, &file);
    // The bitcode reader does not check control flow, so a rule is to blame only if the input had no fault.
    let must_verify = cfg!(any(debug_assertions, fuzzing)) && ir::verify(module, conversion.source).is_ok();
    let legalized = driver::legalize(module, &conversion, &selection, plans(file, options));
    let is_written = !module.budget.is_spent() && legalized.findings.iter().all(|own| own.outcome != Outcome::Refused);
    if must_verify
        && is_written
        && let Err(fault) = ir::verify(module, conversion.release)
    {
        panic!("the rules for {} have broken the module: {fault}", options.target);
    }
    legalized
}

pub fn select(conversion: &Conversion, file: &File) -> Selection {
    // A ThinLTO index reads as an empty module, which is not written.
    let is_index = matches!(file.summary.as_deref(), Some(Found::Index(_)));
    let tables = if is_index { rules::files::TABLES } else { rules::TABLES };
    let left_out = if conversion.upgrades_like_llvm && conversion.is_upgrade() { rules::BEYOND_LLVM } else { &[] };
    let tables = tables.iter().copied().filter(|&table| !left_out.iter().any(|&other| std::ptr::eq(table, other)));
    Selection::new(conversion, tables.flatten())
}

/// What the rules may want to know besides the module.
pub fn plans(file: File, options: &Options) -> Store {
    let mut plans = Store::default();
    plans.insert(file);
    if let Some(reference) = &options.reference {
        plans.insert(reference.clone());
    }
    if let Some(shader) = options.container.as_ref().and_then(|container| container.shader.clone()) {
        plans.insert(shader);
    }
    plans
}

pub fn conversion_of(module: &Module, options: &Options, workers: Workers) -> Conversion {
    let release = options.target.dialect;
    let machine = options.target.profile.and_then(|profile| profile.machine_of(module));
    let triple = machine.and_then(|machine| machine.triple).map_or(module.triple.as_slice(), str::as_bytes);
    let source = options.assumed_source.unwrap_or(module.origin.release_for(release));
    Conversion {
        source,
        release,
        target: options.target.clone(),
        triple: Triple::new(triple),
        source_layout: DataLayout::parse(&module.datalayout),
        source_has_typed_pointers: module.typed_pointers,

        typed_pointers: writes_typed_pointers(module, options),
        may_have_debug_info: source.lacks(Feature::DebugNodes) || has_debug_nodes(module),

        uniform_pointers: options.pointers == Pointers::Uniform,
        is_text: options.text,
        allowed: options.allow.clone(),
        reports_encodings: options.reports_encodings,
        upgrades_like_llvm: options.upgrades_like_llvm,
        workers,
    }
}

pub fn writes_typed_pointers(module: &Module, options: &Options) -> bool {
    let release = options.target.dialect;
    match (release.has(Feature::TypedPointers), release.has(Feature::OpaquePointers)) {
        (true, true) => options.prefers_typed().unwrap_or(module.typed_pointers),
        (typed, _) => typed,
    }
}

fn has_debug_nodes(module: &Module) -> bool {
    let mut pools = [&module.pool].into_iter().chain(module.bodies.iter().map(|body| &body.pool));
    pools.any(Pool::has_debug_nodes)
}
