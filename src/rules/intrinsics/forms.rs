//! Calls the target's own form of an intrinsic.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::WITHDRAWN;
use super::back_ends::callee;
use crate::driver::prelude::*;
use crate::expand::parameters::{Change, change_of, fit_count, is_masked_access};
use crate::expand::{IntrinsicCall, Overload};

pub static RULES: &[Rule] = &[Rule {
    id: "intrinsic-signatures",
    kind: Verifier,
    applies: other("an intrinsic that the target has under another name, or with other parameters"),
    machines: Machines::All,
    treatment: Treatment::Rewritten,
    why: "The call gets the target's name and parameters, as long as no argument that matters is lost: an \
              alignment moves between attribute and argument, and a later parameter gets the value that older calls \
              implied.",
    evidence: "AutoUpgrade.cpp, `UpgradeIntrinsicCall`",
    hooks: &[Hook::Call {
        callees: WITHDRAWN,
        when: Named(callee),
        fix: Some(|rewriter, site| {
            IntrinsicCall::of(rewriter, site)
                .map_or(Repair::Declined, |call| call_directly(rewriter, call, site.is_terminator))
        }),
    }],
}];

/// The name and the type that the target gives each overload, if it has it.
#[derive(Default)]
struct Forms(HashMap<Overload, Option<(Intrinsic, TypeId)>>);

/// The target's count of parameters for each intrinsic, if it has it.
#[derive(Default)]
struct ParameterCounts(HashMap<Intrinsic, Option<usize>>);

/// The original instruction is changed in place where that is possible. An `invoke` can only be.
pub(super) fn call_directly(rewriter: &mut Rewriter, mut call: IntrinsicCall, is_terminator: bool) -> Repair {
    let Some((spelling, signature)) = form_of(rewriter, &mut call) else { return Repair::Declined };
    let function = rewriter.types().signature(signature);
    let keeps_result = function.result == call.ty;
    let has_usable_result = keeps_result
        || !is_terminator && (call.ty == TypeId::VOID || have_same_bits(rewriter.types(), function.result, call.ty));
    // x86's counts and selectors, which are unsigned, have been both `i8` and `i32`.
    let may_widen =
        matches!(change_of(call.intrinsic), Some(Change::Widened)) || call.intrinsic.short_name().starts_with("x86.");
    if !has_usable_result
        || !call
            .arguments
            .iter()
            .zip(&function.parameters)
            .all(|(&argument, &ty)| is_coercible(rewriter, argument, ty, may_widen))
    {
        return Repair::Declined;
    }
    for (argument, &ty) in call.arguments.iter_mut().zip(&function.parameters) {
        *argument = coerce(rewriter, *argument, ty);
    }

    let callee = rewriter.declare_function(spelling.name(), signature, Attributes::NONE);
    let original = call.original.filter(|_| keeps_result || call.ty == TypeId::VOID);
    if let Some(id) = original.filter(|&id| is_terminator || !is_rebuilt_by_llvm(rewriter, id, &call)) {
        let is_renamed = rewriter
            .scope()
            .global(rewriter.body.operands(id)[0])
            .is_some_and(|old| !old.name.starts_with(spelling.name().as_bytes()));
        if !is_renamed && rewriter.body[id].op.explicit_type() == Some(signature) {
            rewriter.log.silence();
        }
        retarget(rewriter, id, &call, callee, signature);
        return Repair::Changed;
    }
    let result = rewriter.call(callee, signature, &call.arguments);
    if let Some((old, new)) = original.zip(result.inst()) {
        inherit(rewriter, old, new, &call);
    }
    Repair::Replaced(if call.ty == TypeId::VOID { result } else { rewriter.cast(Cast::Bitcast, result, call.ty) })
}

/// Gives the call the target's count of arguments, and returns the target's name and type for it.
fn form_of(rewriter: &mut Rewriter, call: &mut IntrinsicCall) -> Option<(Intrinsic, TypeId)> {
    let release = rewriter.conversion.release;
    let header = rewriter.header();
    let intrinsic = call.intrinsic;
    let is_upgrade = rewriter.conversion.is_upgrade();
    let in_target = || match intrinsic.spelling_in(release) {
        Some(spelling) => Some((spelling, spelling.signature(release)?)),
        // Its last form is the one that readers know how to upgrade.
        None if is_upgrade => {
            Some((intrinsic, intrinsic.forms_upgraded_by(release).last().filter(|form| !form.is_overloaded())?))
        }
        None => None,
    };
    let count = (*rewriter
        .cache::<ParameterCounts>()
        .0
        .entry(intrinsic)
        .or_insert_with(|| Some(in_target()?.1.parameter_count())))?;
    // Before it was overloaded it gave an `i64`. Another type of that size would come back in another register.
    let is_misplaced =
        intrinsic == IntrinsicId::ExperimentalPatchpoint && !intrinsic.is_in(release) && call.ty != TypeId::I64;
    if is_misplaced || !fit_count(rewriter, call, count) {
        return None;
    }
    let overload = call.overload(rewriter);
    *rewriter.cache::<Forms>().0.entry(overload).or_insert_with_key(|(_, types)| {
        let (spelling, signature) = in_target()?;
        let actual = FunctionType { result: types[0], parameters: types[1..].into(), variadic: false };
        Some((spelling, signature.instantiate(&header.types, &actual, header.typed_pointers)?.signature))
    })
}

/// LLVM's own upgrade makes most calls anew when their parameters change. A module is the same whoever upgraded it.
fn is_rebuilt_by_llvm(rewriter: &Rewriter, id: InstId, call: &IntrinsicCall) -> bool {
    rewriter.conversion.is_upgrade()
        && !is_masked_access(call.intrinsic)
        && rewriter
            .body
            .call(id)
            .is_some_and(|(_, parts)| parts.arguments.len() != call.arguments.len() && parts.bundle_operands.is_empty())
}

/// Only the memory intrinsics keep their attributes, which now hold their alignment.
fn inherit(rewriter: &mut Rewriter, old: InstId, new: InstId, call: &IntrinsicCall) {
    let keeps_attributes = matches!(change_of(call.intrinsic), Some(Change::Alignment { .. }));
    if let (true, Op::Call(rebuilt)) = (keeps_attributes, &mut rewriter.body[new].op) {
        rebuilt.attributes = call.attributes;
    }
    if rewriter.body.attachments_of(old).next().is_some() || !keeps_attributes && call.attributes != Attributes::NONE {
        rewriter.log.note_as(
            Outcome::Dropped,
            Subject::other("attributes or metadata on a call to an upgraded intrinsic"),
            1,
        );
    }
}

/// Gives an instruction another callee and other arguments. It keeps its name, metadata and bundles.
pub(super) fn retarget(rewriter: &mut Rewriter, id: InstId, call: &IntrinsicCall, callee: Value, signature: TypeId) {
    let Some((old, parts)) = rewriter.body.call(id) else { return };
    let operands: SmallVec<[Value; 8]> =
        [callee].iter().chain(&call.arguments).chain(parts.blocks).chain(parts.bundle_operands).copied().collect();
    let argument_count = call.arguments.len() as u32;
    rewriter.body[id].op = Op::Call(Call { signature, attributes: call.attributes, argument_count, ..old });
    rewriter.body[id].ty = rewriter.types().signature(signature).result;
    rewriter.body.set_operands(id, &operands);
}

fn have_same_bits(types: &Types, one: TypeId, other: TypeId) -> bool {
    let size = |ty: TypeId| Some((types.plain_bits(ty)?, types.is_scalable(ty)));
    types.differ_only_in_pointee(one, other) || size(one).is_some() && size(one) == size(other)
}

fn is_coercible(rewriter: &Rewriter, value: Value, ty: TypeId, may_widen: bool) -> bool {
    let types = rewriter.types();
    match (&types[rewriter.type_of(value)], &types[ty]) {
        _ if have_same_bits(types, rewriter.type_of(value), ty) => true,
        (&Type::Int(from), &Type::Int(to)) => {
            may_widen && from < to
                || rewriter.scope().unsigned(value).is_some_and(|number| to >= 64 || number >> to == 0)
        }
        _ => false,
    }
}

fn coerce(rewriter: &mut Rewriter, value: Value, ty: TypeId) -> Value {
    let types = rewriter.types();
    match rewriter.scope().unsigned(value) {
        _ if rewriter.type_of(value) == ty => value,
        Some(number) if matches!(types[ty], Type::Int(_)) => rewriter.bits(ty, &[number]),
        _ if types.address_space(ty).is_some() => rewriter.bitcast(value, ty),
        _ if have_same_bits(types, rewriter.type_of(value), ty) => rewriter.cast(Cast::Bitcast, value, ty),
        _ => rewriter.cast(Cast::ZExt, value, ty),
    }
}
