//! The `dx.op.*` functions. Each serves a class of operations, and takes the number of one as its first operand.

use bstr::ByteSlice;
use hashbrown::HashMap;

use super::{OPERATION_PREFIX, forbidden, is_dxil, leaves_dxil, operation_class};
use crate::driver::prelude::*;
use crate::passes::pointers::{Guidance, Place, named_structs};

pub static RULES: &[Rule] = &[
    Rule {
        id: "dxil-convergence",
        kind: Meaning,
        applies: other("a DXIL operation that LLVM's optimizer would move or merge").only_if(leaves_dxil),
        machines: Machines::Only(&[Arch::Dxil]),
        treatment: Treatment::Encoded,
        why: "DXC's optimizer knows these functions by name, and LLVM's does not. Those that depend on other threads \
              become `convergent`. All become `nomerge` where the target has that, since one call in place of two \
              would take its constants from a `phi`. The shader's own functions get `noimplicitfloat`, which keeps the \
              vectorizers off them.",
        evidence: "DxilOperations.cpp, `IsDxilOpWave` and `IsDxilOpGradient`",
        hooks: &[
            Hook::Pass { stage: Stage::Input, run: mark_functions },
            Hook::Call {
                callees: Callees::DeclarationsWhere(|query, callee| class_of(query, callee) == Some(b"unary")),
                when: Once(is_derivative),
                fix: Some(mark_call),
            },
        ],
    },
    Rule {
        id: "dxil-operation-attributes",
        kind: Verifier,
        applies: other("`convergent`, `nomerge` or `noimplicitfloat` in a shader").only_if(is_dxil),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "They go. A driver knows each operation by its number.",
        evidence: "DxilOperations.cpp, `GetOpFunc`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| MARKS.iter().any(|&kind| set.has(kind))),
            fix: Some(|_, set, _| MARKS.iter().any(|&kind| set.take(kind).is_some())),
        }],
    },
    Rule {
        id: "dxil-operation-pointees",
        kind: Verifier,
        applies: other("a pointer in the signature of a DXIL operation").only_if(is_dxil),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "A handle holds an `i8*`, and a payload or a record points to the struct that its function is named after.",
        evidence: "Instr.CallOload",
        hooks: &[Hook::Pass { stage: Stage::Input, run: suggest_pointees }],
    },
    Rule {
        id: "dxil-computed-operations",
        kind: Verifier,
        applies: other("a DXIL operation whose number is not a constant").only_if(is_dxil),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "The optimizer makes one when it merges two calls that lack `nomerge`.",
        evidence: "Instr.OpConst",
        hooks: &[Hook::Call {
            callees: Callees::DeclarationsWhere(|query, callee| class_of(query, callee).is_some()),
            when: Named(|query, site| {
                let is_computed = site.arguments.first().is_none_or(|&number| query.unsigned(number).is_none());
                is_computed.then(|| forbidden("a `dx.op` whose first operand is not a constant"))
            }),
            fix: None,
        }],
    },
];

const MARKS: [Attr; 3] = [Attr::Convergent, Attr::Nomerge, Attr::Noimplicitfloat];
/// `DerivCoarseX` to `DerivFineY`, which share their function with the sine.
const DERIVATIVES: std::ops::RangeInclusive<u64> = 83..=86;
/// The classes that take derivatives of their operands.
const SAMPLINGS: [&str; 7] = [
    "sample",
    "sampleBias",
    "sampleCmp",
    "sampleCmpBias",
    "calculateLOD",
    "writeSamplerFeedback",
    "writeSamplerFeedbackBias",
];

/// What the parameters and results of functions are known to point to.
pub(super) struct KnownPointees(pub HashMap<Place, TypeId>);

fn class_of<'a>(query: &Query<'a>, callee: Callee) -> Option<&'a [u8]> {
    operation_class(&query.scope.module[callee.global?])
}

pub(super) fn is_wave_class(class: &[u8]) -> bool {
    class.starts_with(b"wave") || class.starts_with(b"quad")
}

fn marks_for(function: &Global) -> &'static [Attr] {
    let is_sampling = |class: &[u8]| SAMPLINGS.iter().any(|own| own.as_bytes() == class);
    match operation_class(function) {
        Some(class) if is_wave_class(class) || class.starts_with(b"barrier") || is_sampling(class) => {
            &[Attr::Convergent, Attr::Nomerge]
        }
        Some(_) => &[Attr::Nomerge],
        None if function.has_body => &[Attr::Noimplicitfloat],
        None => &[],
    }
}

fn mark_functions(rewriter: &mut HeaderRewriter) {
    let conversion = rewriter.conversion;
    for id in rewriter.select_globals(Global::is_function) {
        for &kind in marks_for(&rewriter[id]).iter().filter(|&&kind| !conversion.lacks_attribute(kind)) {
            rewriter[id].attributes =
                rewriter.attributes.with(rewriter[id].attributes, Slot::FUNCTION, Attribute::flag(kind));
            rewriter.log.note();
        }
    }
}

fn is_derivative(query: &Query, site: &CallSite) -> bool {
    let number = site.arguments.first().and_then(|&number| query.unsigned(number));
    number.is_some_and(|number| DERIVATIVES.contains(&number)) && !query.conversion.lacks_attribute(Attr::Convergent)
}

fn mark_call(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    let attributes =
        rewriter.module.attributes.with(site.attributes, Slot::FUNCTION, Attribute::flag(Attr::Convergent));
    if let Some(Op::Call(call)) = site.original.map(|id| &mut rewriter.editor.body[id].op) {
        call.attributes = attributes;
    }
    Repair::Changed
}

fn suggest_pointees(rewriter: &mut HeaderRewriter) {
    let pointees = named_pointees(rewriter);
    if !pointees.is_empty() {
        rewriter.log.note();
    }
    let guidance = rewriter.plan_mut::<Guidance>();
    guidance.suggest(pointees);
    let known = KnownPointees(guidance.by_place());
    rewriter.set_plan(known);
}

fn named_pointees(module: &Header) -> Vec<(Place, TypeId)> {
    let types = &module.types;
    let is_opaque_pointer = |ty: TypeId| matches!(types[ty], Type::Pointer { pointee: None, .. });
    let structs: HashMap<&[u8], _> = named_structs(types).map(|(ty, name)| (name.as_bytes(), ty)).collect();
    let mut pointees = Vec::new();
    for (_, &ty) in structs.iter().filter(|(name, _)| name.starts_with(b"dx.types.")) {
        let pointers = (0..).zip(types[ty].children()).filter(|&(_, field)| is_opaque_pointer(field));
        pointees.extend(pointers.map(|(index, _)| (Place::Field(ty, index), TypeId::I8)));
    }
    for (id, function) in module.iter_globals().filter(|(_, global)| operation_class(global).is_some()) {
        let overload = function.name[OPERATION_PREFIX.len()..].split_once_str(".").map(|(_, overload)| overload);
        let Some(&pointee) = overload.and_then(|name| structs.get(name)) else { continue };
        let signature = types.signature(function.value_type);
        let parameters = (0..).zip(&signature.parameters).map(|(index, &ty)| (Place::Parameter(id, index), ty));
        let places = parameters.chain([(Place::Result(id), signature.result)]);
        pointees.extend(places.filter(|&(_, ty)| is_opaque_pointer(ty)).map(|(place, _)| (place, pointee)));
    }
    pointees
}
