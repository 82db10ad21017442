//! Decides which declarations the target cannot take as they are. Those are withdrawn, and each of their calls goes
//! through the rules of this folder until one repairs it.

use std::cell::LazyCell;

use crate::driver::prelude::*;
use crate::expand::parameters::{Change, change_of};

pub static RULES: &[Rule] = &[
    Rule {
        id: "withdrawn-declarations",
        kind: Syntax,
        applies: other("a declaration of an intrinsic that the target lacks, or has with another type")
            .only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "The declaration goes, and each call declares what it needs instead. One that the target's own reader \
              upgrades stays; versions/tables/upgrades.toml lists those of machines.",
        evidence: "AutoUpgrade.cpp, `UpgradeIntrinsicFunction`",
        hooks: &[Hook::Pass { stage: Stage::Planning, run: withdraw }],
    },
    Rule {
        id: "misdeclared-intrinsics",
        kind: Verifier,
        applies: loses(Feature::MisdeclaredIntrinsics),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "Older verifiers look at the type only where there is a call.",
        evidence: "Verifier.cpp, `visitFunction`",
        hooks: &[Hook::Pass { stage: Stage::Planning, run: drop_misdeclared }],
    },
];

/// Each declaration of an intrinsic that some release has, but for those of debug info.
fn declarations(rewriter: &HeaderRewriter) -> Vec<(GlobalId, Intrinsic)> {
    let is_wanted = |global: &Global| global.is_intrinsic() && !global.name.starts_with(b"llvm.dbg.");
    let declared = rewriter.iter_globals().filter(|(_, global)| is_wanted(global));
    declared.filter_map(|(id, global)| Some((id, Intrinsic::identify(global, rewriter.conversion.source)?))).collect()
}

fn remove(rewriter: &mut HeaderRewriter, ids: Vec<GlobalId>) {
    for id in ids {
        rewriter[id].removed = true;
        rewriter.log.note();
    }
}

fn withdraw(rewriter: &mut HeaderRewriter) {
    let conversion = rewriter.conversion;
    let usage = LazyCell::new(|| rewriter.usage());
    let mut withdrawn = Vec::new();
    for (id, intrinsic) in declarations(rewriter)
        .into_iter()
        .filter(|&(id, intrinsic)| is_unfit(rewriter, &rewriter[id], intrinsic, conversion))
    {
        // With no calls to rewrite, the target can bring the declaration up to date by itself.
        let is_upgraded = conversion.is_upgrade()
            && conversion.source.has(Feature::IdentifiedStructs)
            && matches!(change_of(intrinsic), Some(Change::Alignment { .. }));
        if !is_upgraded || usage.is_used(id.into()) {
            withdrawn.push(id);
        }
    }
    drop(usage);
    remove(rewriter, withdrawn);
}

fn is_unfit(header: &Header, global: &Global, intrinsic: Intrinsic, conversion: &Conversion) -> bool {
    // Readers drop the size themselves, and with it each marker that is not on an alloca. LLVM 22 leaves a stray
    // declaration behind when it does, so only the older form gives the module that it would make of the input.
    if matches!(change_of(intrinsic), Some(Change::Lifetime)) && conversion.has(Feature::LifetimesOfAllocasOnly) {
        return false;
    }
    // LLVM 2.9 still took, and upgraded, declarations with the types of older releases.
    let is_unchanged = |signature| {
        Some(signature) == intrinsic.signature(conversion.source) && conversion.source.has(Feature::IdentifiedStructs)
    };
    if intrinsic
        .signature(conversion.release)
        .is_some_and(|own| is_unchanged(own) || own.fits(header, global.value_type))
    {
        false
    } else if Intrinsic::is_target_symbol(&global.name) {
        !is_upgraded_by_reader(header, global, intrinsic, conversion)
    } else {
        // With a type that it never had, it is only a namesake, and as wrong in the target as in the source.
        intrinsic.is_in(conversion.source) || intrinsic.signatures().any(|own| own.fits(header, global.value_type))
    }
}

/// For a machine's intrinsic. An upgrade takes the form that it expects on trust, and crashes on another.
fn is_upgraded_by_reader(header: &Header, global: &Global, intrinsic: Intrinsic, conversion: &Conversion) -> bool {
    if intrinsic.forms_upgraded_by(conversion.release).any(|form| form.fits(header, global.value_type)) {
        return true;
    }
    // Since LLVM 20 every `x86_mmx` is read as a vector.
    let is_mmx_form = intrinsic
        .signature(conversion.source)
        .zip(intrinsic.signature(conversion.release))
        .is_some_and(|(old, new)| old.is_mmx_form_of(new));
    !conversion.is_downgrade()
        && conversion.source.has(Feature::IdentifiedStructs)
        && (is_mmx_form || intrinsic.is_upgraded_by(conversion.release))
}

fn drop_misdeclared(rewriter: &mut HeaderRewriter) {
    let usage = LazyCell::new(|| rewriter.usage());
    let is_misdeclared = |&(id, intrinsic): &(GlobalId, Intrinsic)| {
        intrinsic.signature(rewriter.conversion.release).is_some_and(|own| !own.fits(rewriter, rewriter[id].value_type))
            && !usage.is_used(id.into())
    };
    let misdeclared = declarations(rewriter).into_iter().filter(is_misdeclared).map(|(id, _)| id).collect();
    drop(usage);
    remove(rewriter, misdeclared);
}
