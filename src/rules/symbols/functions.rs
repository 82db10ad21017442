//! What only some releases allow a function.

use crate::driver::prelude::*;
use crate::version;

pub static RULES: &[Rule] = &[
    Rule {
        id: "prefix-data",
        kind: Syntax,
        applies: lacks(Feature::PrefixData),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "A runtime reads these bytes just before the function. Up to LLVM 3.5 `prefix` meant what `prologue` \
              does now.",
        evidence: "LangRef, `Prefix Data`",
        hooks: &[Hook::Global { when: If(|_, global| global.prefix.is_some()), fix: None }],
    },
    Rule {
        id: "prologue-data",
        kind: Syntax,
        applies: lacks(Feature::PrologueData),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "These bytes are run, or read, at the start of the function.",
        evidence: "LangRef, `Prologue Data`",
        hooks: &[Hook::Global { when: If(|_, global| global.prologue.is_some()), fix: None }],
    },
    Rule {
        id: "function-address-space",
        kind: Syntax,
        applies: lacks(Feature::FunctionAddressSpace).only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "An older function record has no field for it, and an older call takes only a pointer into address space \
              0.",
        evidence: "BitcodeReader.cpp, `parseFunctionRecord`",
        hooks: &[
            Hook::Global {
                when: If(|query, global| global.is_function() && global.address_space(query.types()) != 0),
                fix: None,
            },
            Hook::Instruction { opcodes: &[Opcode::IndirectCall], when: If(calls_other_address_space), fix: None },
        ],
    },
    Rule {
        id: "variadic-thunks",
        kind: Verifier,
        applies: lacks(Feature::VariadicThunks),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Older verifiers allow these conventions no variable arguments.",
        evidence: "Verifier.cpp, `visitFunction`",
        hooks: &[Hook::Global { when: If(is_variadic_thunk), fix: None }],
    },
    Rule {
        id: "naked-arguments",
        kind: Verifier,
        applies: lacks(Feature::NakedArguments),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "A naked function has no frame to hold its arguments in, and later verifiers reject any use of one.",
        evidence: "Verifier.cpp, `visitFunction`",
        hooks: &[Hook::Body { when: If(is_naked_and_uses_arguments), fix: None }],
    },
    Rule {
        id: "kernel-byref",
        kind: Meaning,
        applies: lacks_attribute(Attr::Byref, "the `byref` attribute on a kernel"),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Elsewhere `byref` only promises that the memory is there. For a kernel it says how the argument is \
              passed.",
        evidence: "LangRef, `byref`",
        hooks: &[Hook::Global { when: Once(is_kernel_with_byref), fix: None }],
    },
];

fn calls_other_address_space(query: &Query, instruction: Instruction) -> bool {
    let Some((_, CallParts { callee, .. })) = instruction.as_call() else { return false };
    query.conversion.source.has(Feature::FunctionAddressSpace)
        && query.constant(callee).and_then(ConstantRef::asm).is_none()
        && query.types().address_space(query.type_of(callee)) != Some(0)
}

fn is_variadic_thunk(query: &Query, global: &Global) -> bool {
    global.is_function()
        && query.types().signature(global.value_type).variadic
        && matches!(version::convention(global.convention), Some(("x86_fastcallcc" | "x86_thiscallcc", _)))
}

fn is_naked_and_uses_arguments(query: &Query, body: &Body) -> bool {
    query.module.attributes.has(query.module[body.function].attributes, Slot::FUNCTION, Attr::Naked)
        && body.order().iter().flat_map(|&id| body.operands(id)).any(|operand| operand.is(Kind::Argument))
}

fn is_kernel_with_byref(query: &Query, global: &Global) -> bool {
    global.convention != 0
        && version::convention(global.convention).is_some_and(|(name, _)| name.ends_with("_kernel"))
        && query.module.attributes.iter(global.attributes).any(|(_, attribute)| attribute.is(Attr::Byref))
}
