//! The operand bundles of `llvm.assume`. They are named after attributes, and each release allows others.

use crate::driver::prelude::*;
use crate::version::tables::USED_ASSUMPTIONS;

pub static RULES: &[Rule] = &[
    Rule {
        id: "assume-bundles",
        kind: Verifier,
        applies: lacks(Feature::AssumeBundles).only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only promises something about its operands.",
        evidence: "LangRef, `Assume Operand Bundles`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::CallWithBundles],
            when: If(|query, call| has(query, call, |_, _| true)),
            fix: Some(|rewriter, id| remove(rewriter, id, |_, _| true)),
        }],
    },
    Rule {
        id: "unknown-assumptions",
        kind: Verifier,
        applies: other("an operand bundle on `llvm.assume`").only_if(Conversion::is_downgrade),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only promises something about its operands, and the target has no attribute of that name.",
        evidence: "Verifier.cpp, `Intrinsic::assume`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::CallWithBundles],
            when: If(|query, call| has(query, call, is_no_attribute)),
            fix: Some(|rewriter, id| remove(rewriter, id, is_no_attribute)),
        }],
    },
    Rule {
        id: "computed-assumptions",
        kind: Verifier,
        applies: loses(Feature::ComputedAssumptions),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only promises something about its operands. LLVM 11 allows a value and one constant.",
        evidence: "Verifier.cpp, `Intrinsic::assume`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::CallWithBundles],
            when: If(|query, call| has(query, call, is_computed)),
            fix: Some(|rewriter, id| remove(rewriter, id, is_computed)),
        }],
    },
    Rule {
        id: "conditional-assumptions",
        kind: Verifier,
        applies: loses(Feature::ConditionalAssumeBundles),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only promises something about its operands. Later verifiers allow a condition or bundles, but not \
              both.",
        evidence: "Verifier.cpp, `Intrinsic::assume`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::CallWithBundles],
            when: If(|query, call| has(query, call, has_condition)),
            fix: Some(|rewriter, id| remove(rewriter, id, has_condition)),
        }],
    },
    Rule {
        id: "unused-assumptions",
        kind: Verifier,
        applies: loses(Feature::AnyAssumption),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only promises something about its operands. LLVM 23 allows the few kinds that an optimizer reads, \
              with numbers of up to 64 bits.",
        evidence: "Verifier.cpp, `Intrinsic::assume`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::CallWithBundles],
            when: If(|query, call| has(query, call, is_unused)),
            fix: Some(|rewriter, id| remove(rewriter, id, is_unused)),
        }],
    },
];

/// One bundle, with the arguments of its call.
struct Assumption<'a> {
    name: &'a [u8],
    values: &'a [Value],
    conditions: &'a [Value],
}

type Objection = fn(&Query, &Assumption) -> bool;

pub(super) fn is_assume(query: &Query, callee: Value) -> bool {
    query.global(callee).is_some_and(|callee| callee.name == IntrinsicId::Assume.name())
}

fn objects(query: &Query, parts: &CallParts, (tag, values): (usize, &[Value]), objection: Objection) -> bool {
    objection(query, &Assumption { name: &query.module.bundle_tags[tag], values, conditions: parts.arguments })
}

fn has(query: &Query, call: Instruction, objection: Objection) -> bool {
    let Some((_, parts)) = call.as_call() else { return false };
    is_assume(query, parts.callee) && parts.bundles().any(|bundle| objects(query, &parts, bundle, objection))
}

fn remove(rewriter: &mut Rewriter, id: InstId, objection: Objection) -> Repair {
    let Some((_, parts)) = rewriter.body.call(id) else { return Repair::Declined };
    let mut operands = [&[parts.callee], parts.arguments, parts.blocks].concat();
    for (tag, values) in parts.bundles().filter(|&bundle| !objects(&rewriter.query(), &parts, bundle, objection)) {
        operands.push(Value::immediate(tag));
        operands.extend(values);
    }
    rewriter.body.set_operands(id, &operands);
    Repair::Changed
}

fn is_no_attribute(query: &Query, assumption: &Assumption) -> bool {
    Attr::named(assumption.name).is_none_or(|kind| query.conversion.lacks_attribute(kind))
}

fn is_computed(query: &Query, assumption: &Assumption) -> bool {
    match *assumption.values {
        [] | [_] => false,
        [_, number] => query.unsigned(number).is_none(),
        _ => true,
    }
}

fn has_condition(query: &Query, assumption: &Assumption) -> bool {
    assumption.conditions.iter().any(|&condition| query.unsigned(condition) != Some(1))
}

fn is_unused(query: &Query, assumption: &Assumption) -> bool {
    let is_wide = |&value: &Value| query.types().int_bits(query.type_of(value)) > Some(64);
    !USED_ASSUMPTIONS.iter().any(|used| used.as_bytes() == assumption.name) || assumption.values.iter().any(is_wide)
}
