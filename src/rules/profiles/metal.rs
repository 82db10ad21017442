//! Apple's loader of AIR: LLVM 14's bitcode, whose pointee types the loader reads.

use bstr::ByteSlice;

use super::machine::kernel_lists;
use crate::driver::prelude::*;
use crate::passes::pointers::{Guidance, Place};
use crate::target::Consumer;

pub static RULES: &[Rule] = &[
    Rule {
        id: "metal-pointees",
        kind: Meaning,
        applies: other("the pointee of a buffer or of an atomic's operand").only_if(is_metal),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "A buffer points to the type that its kernel's metadata names, and the operand of `air.atomic.*` to the \
              type in that name.",
        evidence: "docs/metal.md",
        hooks: &[Hook::Pass { stage: Stage::Input, run: suggest_pointees }],
    },
    Rule {
        id: "metal-foreign-intrinsics",
        kind: BackEnd,
        applies: other("another machine's intrinsic").only_if(is_metal),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Apple's GPU compiler has no other back end.",
        evidence: "docs/metal.md",
        hooks: &[Hook::Usage { check: refuse_foreign_intrinsics }],
    },
];

fn is_metal(conversion: &Conversion) -> bool {
    conversion.target.consumer() == Some(Consumer::Metal)
}

fn suggest_pointees(rewriter: &mut HeaderRewriter) {
    let entries = kernel_lists(rewriter.conversion).iter().flat_map(|list| rewriter.named_list(list));
    let mut pointees: Vec<_> = entries.filter_map(|&entry| buffer_types(rewriter.scope(), entry)).flatten().collect();
    for (id, function) in rewriter.iter_globals() {
        // Only a compare-exchange has a second pointer, to the value that it expects.
        pointees.extend(
            atomic_type(&function.name)
                .into_iter()
                .flat_map(|data| [0, 1].map(|index| (Place::Parameter(id, index), data))),
        );
    }
    if !pointees.is_empty() {
        rewriter.log.note();
    }
    rewriter.plan_mut::<Guidance>().suggest(pointees);
}

fn refuse_foreign_intrinsics(query: &Query, usage: &Usage, log: &mut Log) {
    for (id, global) in query.module.iter_globals() {
        if Intrinsic::is_target_symbol(&global.name) && usage.is_used(id.into()) {
            log.place = usage.first_user(id.into());
            log.refuse(Subject::other(format!("`{}`, which is another machine's,", global.name)));
        }
    }
}

/// What an entry says that its buffers hold, where that is a scalar or a vector.
fn buffer_types(scope: Scope<'_>, entry: Value) -> Option<impl Iterator<Item = (Place, TypeId)>> {
    let &[function, _, parameters, ..] = scope.tuple(entry) else { return None };
    let function = scope.unwrapped(function)?.global()?;
    Some(scope.tuple(parameters).iter().filter_map(move |&parameter| {
        let fields = scope.tuple(parameter);
        let is_key = |pair: &&[Value]| scope.string(pair[0]).is_some_and(|key| key == "air.arg_type_name");
        let name = scope.string(fields.windows(2).find(is_key)?[1])?.to_str().ok()?;
        let index = scope.wrapped_unsigned(fields[0])?.try_into().ok()?;
        Some((Place::Parameter(function, index), super::shading_type(scope.types(), name)?))
    }))
}

fn atomic_type(symbol: &[u8]) -> Option<TypeId> {
    match symbol.strip_prefix(b"air.atomic.")?.rsplit_once_str(".")?.1 {
        b"i32" => Some(TypeId::I32),
        b"i64" => Some(TypeId::I64),
        b"f32" => Some(TypeId::FLOAT),
        _ => None,
    }
}
