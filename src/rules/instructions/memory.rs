//! Loads, stores and the stack.

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "access-alignment",
        kind: Verifier,
        applies: other("an alignment above the target's greatest on a load or store").only_if(has_low_alignment_limit),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only promises something about the address, so the greatest that the target has will do.",
        evidence: "Value.h, `MaxAlignmentExponent`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Load, Opcode::Store],
            when: If(|query, own| {
                own.op.access().is_some_and(|access| access.align > greatest_alignment(query.conversion))
            }),
            fix: Some(lower_alignment),
        }],
    },
    Rule {
        id: "object-alignment",
        kind: Verifier,
        applies: other("an alignment above the target's greatest").only_if(has_low_alignment_limit),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Code may rely on the low bits of the address of a global, an `alloca` or the stack.",
        evidence: "Value.h, `MaxAlignmentExponent`",
        hooks: &[
            Hook::Global { when: Named(|query, global| excessive_alignment(query, global.align)), fix: None },
            Hook::Attributes {
                when: Named(|query, set| excessive_alignment(query, Align::of_bytes(set.number(Attr::Alignstack)?))),
                fix: None,
            },
            Hook::Instruction {
                opcodes: &[Opcode::Alloca, Opcode::AtomicLoad, Opcode::AtomicStore],
                when: Named(|query, own| excessive_alignment(query, alignment_of(own.op))),
                fix: None,
            },
        ],
    },
    Rule {
        id: "marked-allocas",
        kind: Syntax,
        applies: other("`inalloca` or `swifterror` on an `alloca`")
            .only_if(|conversion| conversion.lacks_attribute(Attr::Swifterror)),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The mark says which argument the slot will be. A call that passes it as such is refused by itself.",
        evidence: "BitcodeCommon.h, `AllocaPackedValues`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Alloca],
            when: If(|query, own| own.op != without_unknown_marks(query.conversion, own.op)),
            fix: Some(remove_unknown_marks),
        }],
    },
    Rule {
        id: "counted-allocas-text",
        kind: Syntax,
        applies: lacks(Feature::CountedStackAllocas).only_if(|conversion| conversion.is_text),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "A constant count becomes part of the type. The `llvm-as` of LLVM 5 takes a count or an address space, \
              but not both.",
        evidence: "LLParser.cpp, `parseAlloc`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Alloca],
            when: If(|query, own| {
                query.types().address_space(own.ty) != Some(0)
                    && query.unsigned(own.operand()).is_some_and(|count| count != 1)
            }),
            fix: Some(|rewriter, id| move_count_into_type(rewriter, id).into()),
        }],
    },
    Rule {
        id: "amdgpu-generic-allocas",
        kind: Verifier,
        applies: lacks(Feature::GenericGpuAllocas),
        machines: Machines::Only(Arch::AMDGPU),
        treatment: Treatment::Refused,
        why: "The stack is address space 5, and later verifiers allow no `alloca` elsewhere.",
        evidence: "Verifier.cpp, `visitAllocaInst`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Alloca],
            when: If(|query, own| query.types().address_space(own.ty) != Some(5)),
            fix: None,
        }],
    },
    Rule {
        id: "alloca-outside-stack",
        kind: Syntax,
        applies: lacks(Feature::AnyAllocaAddressSpace)
            .only_if(|conversion| conversion.has(Feature::AllocaAddressSpace)),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "An older `alloca` cannot state its address space, and has that of the datalayout. A module without a \
              datalayout gets one that says it.",
        evidence: "BitcodeReader.cpp, `FUNC_CODE_INST_ALLOCA`",
        hooks: &[
            Hook::Pass { stage: Stage::Output, run: state_address_space },
            Hook::Instruction {
                opcodes: &[Opcode::Alloca],
                when: If(|query, own| query.types().address_space(own.ty) != Some(query.layout().alloca_address_space)),
                fix: None,
            },
        ],
    },
    Rule {
        id: "scalable-structs-in-memory",
        kind: Verifier,
        applies: loses(Feature::ScalableStructsInMemory),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Older releases give such a struct no size.",
        evidence: "Type.cpp, `StructType::isSized`",
        hooks: &[Hook::Pass { stage: Stage::Output, run: refuse_scalable_structs }],
    },
];

fn has_low_alignment_limit(conversion: &Conversion) -> bool {
    conversion.release.values().alignment_log2 < Release::LATEST.values().alignment_log2
}

#[inline]
fn greatest_alignment(conversion: &Conversion) -> Align {
    Align::of_bytes(1 << conversion.release.values().alignment_log2)
}

fn lower_alignment(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let greatest = greatest_alignment(rewriter.conversion);
    let Some(access) = rewriter.body[id].op.access_mut() else { return Repair::Declined };
    access.align = greatest;
    Repair::Changed
}

fn alignment_of(op: Op) -> Align {
    match op {
        Op::Alloca(slot) => slot.align,
        _ => op.access().map_or(Align::NATURAL, |access| access.align),
    }
}

#[inline]
fn excessive_alignment(query: &Query, align: Align) -> Option<Subject> {
    let log2 = u64::from(align.0.checked_sub(1)?);
    let fits = |release: Release| log2 <= release.values().alignment_log2;
    (!fits(query.conversion.release)).then(|| Subject::since(format!("an alignment of 2^{log2}"), Release::first(fits)))
}

fn without_unknown_marks(conversion: &Conversion, mut op: Op) -> Op {
    if let Op::Alloca(slot) = &mut op {
        slot.in_alloca &= !conversion.lacks_attribute(Attr::Inalloca);
        slot.swift_error &= !conversion.lacks_attribute(Attr::Swifterror);
    }
    op
}

fn remove_unknown_marks(rewriter: &mut Rewriter, id: InstId) -> Repair {
    rewriter.body[id].op = without_unknown_marks(rewriter.conversion, rewriter.body[id].op);
    Repair::Changed
}

fn move_count_into_type(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let Inst { op: Op::Alloca(slot), ty, .. } = rewriter.body[id] else { return None };
    let array = rewriter.types().array(slot.ty, rewriter.scope().unsigned(rewriter.body.instruction(id).operand())?);
    let pointer = rewriter.module.pointer_to(array, rewriter.types().address_space(ty)?);
    let one = rewriter.int(TypeId::I32, 1);
    let whole = rewriter.emit(Op::Alloca(Alloca { ty: array, ..slot }), pointer, &[one]);
    Some(rewriter.bitcast(whole, ty))
}

fn state_address_space(rewriter: &mut HeaderRewriter) {
    if !rewriter.datalayout.is_empty() || rewriter.conversion.source.lacks(Feature::AnyAllocaAddressSpace) {
        return;
    }
    let first_allocas = rewriter
        .survey(|_, body| body.iter().find(|(_, inst)| matches!(inst.op, Op::Alloca(_))).map(|(_, inst)| inst.ty));
    if let Some(address_space @ 1..) =
        first_allocas.into_iter().flatten().next().and_then(|ty| rewriter.types.address_space(ty))
    {
        rewriter.datalayout = format!("A{address_space}").into();
        rewriter.log.note_as(Outcome::Rewritten, Subject::Rule, 1);
    }
}

/// Few modules have a scalable vector, and looking at the type of every access would slow the rest.
fn refuse_scalable_structs(rewriter: &mut HeaderRewriter) {
    if !rewriter.types.ids().any(|ty| rewriter.types.is_scalable(ty)) {
        return;
    }
    rewriter.rewrite_bodies(|Rewriter { editor, log, .. }| {
        let types = editor.types();
        for (id, inst) in editor.body.iter() {
            let held = match inst.op {
                Op::Alloca(slot) => Some(slot.ty),
                _ => editor.body.instruction(id).as_memory_access(editor.scope()).map(|access| access.accessed_type),
            };
            if held.is_some_and(|ty| types.as_struct(ty).is_some() && types.has_scalable_member(ty)) {
                log.refuse(Subject::Rule);
            }
        }
    });
}
