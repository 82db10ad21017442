//! The kinds of pointer that libNVVM does not have: short ones, and those into a cluster's shared memory.

use hashbrown::HashSet;

use super::is_nvvm;
use crate::driver::prelude::*;
use crate::expand::ptx::{Effects, ptx};

pub static RULES: &[Rule] = &[
    Rule {
        id: "nvvm-short-pointers",
        kind: Meaning,
        applies: other("32-bit pointers to shared, constant, local or tensor memory").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "libNVVM's pointers all have 64 bits. A short one is widened in registers, and loaded and stored as an \
              `i32`. If it is part of a variable, an aggregate in memory or a kernel's parameters, data would move, and \
              the module is refused.",
        evidence: "NVPTXTargetMachine.cpp, `UseShortPointersOpt`",
        hooks: &[
            Hook::Pass { stage: Stage::Input, run: plan_widening },
            Hook::Instruction {
                opcodes: &[Opcode::Load, Opcode::Store],
                when: If(moves_short_pointer),
                fix: Some(|rewriter, id| access_as_integer(rewriter, id).into()),
            },
        ],
    },
    Rule {
        id: "nvvm-cluster-pointers",
        kind: BackEnd,
        applies: other("a pointer into the shared memory of a cluster").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is cast with inline PTX, and accessed by its generic address. libNVVM crashes on address space 7.",
        evidence: "PTX ISA, `cvta`",
        hooks: &[
            Hook::Instruction {
                opcodes: &[Opcode::Cast(Cast::AddrSpaceCast)],
                when: If(|query, cast| {
                    is_in_cluster(query, cast.ty) || is_in_cluster(query, query.type_of(cast.operand()))
                }),
                fix: Some(|rewriter, id| cast_with_ptx(rewriter, id).into()),
            },
            Hook::Instruction {
                opcodes: &[
                    Opcode::Load,
                    Opcode::Store,
                    Opcode::AtomicLoad,
                    Opcode::AtomicStore,
                    Opcode::AtomicRmw,
                    Opcode::CmpXchg,
                ],
                when: If(|query, access| is_in_cluster(query, query.type_of(access.operand()))),
                fix: Some(access_generically),
            },
        ],
    },
];

const CLUSTER: u32 = 7;

/// The plan that the size of short pointers does not matter to any data.
pub struct Widened;

fn is_short(layout: &DataLayout, types: &Types, ty: TypeId) -> bool {
    matches!(types[ty], Type::Pointer { address_space: space @ 1.., .. } if layout.pointer_bits(space) == 32)
}

fn plan_widening(rewriter: &mut HeaderRewriter) {
    let layout = &rewriter.conversion.source_layout;
    let types = &rewriter.types;
    if !types.ids().any(|ty| is_short(layout, types, ty)) {
        return;
    }
    let laid_out = |scope: Scope, operation: Operation| match operation.op {
        Op::Load(_) | Op::Store(_) => {
            let access = operation.as_memory_access(scope)?;
            Some(access.accessed_type).filter(|&ty| access.access.is_atomic() || !is_short(layout, scope.types(), ty))
        }
        Op::Call(_) => None,
        op => op.explicit_type().or(operation.as_memory_access(scope).map(|access| access.accessed_type)),
    };
    let in_constants = |scope: Scope| -> Vec<_> {
        scope.own_pool().constants().filter_map(|(_, constant)| laid_out(scope, constant.operation()?)).collect()
    };
    let in_bodies = rewriter.survey(|query, body| -> HashSet<_> {
        body.iter()
            .filter_map(|(id, _)| laid_out(query.scope, *body.instruction(id)))
            .chain(in_constants(query.scope))
            .collect()
    });
    let variables = rewriter.iter_globals().filter(|(_, global)| global.kind == GlobalKind::Variable).map(|(id, _)| id);
    let of_globals = variables.chain(rewriter.nvptx_kernels()).map(|id| rewriter[id].value_type);
    let in_attributes =
        rewriter.attributes.ids().flat_map(|list| rewriter.attributes.iter(list)).filter_map(|(_, own)| match own {
            Attribute::Known(_, Payload::Type(ty)) => Some(*ty),
            _ => None,
        });

    let mut seen = HashSet::new();
    let mut walk = PostOrder::default();
    in_bodies
        .into_iter()
        .flatten()
        .chain(in_constants(rewriter.scope()))
        .chain(of_globals)
        .chain(in_attributes)
        .for_each(|ty| walk.start(ty));
    walk.run(|ty, edges| {
        let is_new = seen.insert(ty);
        if is_new && !matches!(types[ty], Type::Pointer { .. }) {
            edges.follow(types[ty].children());
        }
        is_new
    });
    if !seen.iter().any(|&ty| is_short(layout, types, ty)) {
        rewriter.set_plan(Widened);
        rewriter.log.note();
    }
}

fn moves_short_pointer(query: &Query, instruction: Instruction) -> bool {
    let access = instruction.as_memory_access(query.scope);
    access.is_some_and(|access| is_short(&query.conversion.source_layout, query.types(), access.accessed_type))
}

fn access_as_integer(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let MemoryView { access, pointer, value, accessed_type, .. } =
        rewriter.body.instruction(id).as_memory_access(rewriter.scope())?;
    let Some(value) = value else {
        let number = rewriter.load(TypeId::I32, pointer, access);
        return Some(rewriter.cast(Cast::IntToPtr, number, accessed_type));
    };
    let number = rewriter.cast(Cast::PtrToInt, value, TypeId::I32);
    rewriter.store(pointer, number, access);
    Some(Value::NONE)
}

#[inline]
fn is_in_cluster(query: &Query, ty: TypeId) -> bool {
    query.types().address_space(ty) == Some(CLUSTER)
}

/// A generic pointer to the same thing.
fn generic_like(rewriter: &Rewriter, ty: TypeId) -> TypeId {
    rewriter.types().pointer(rewriter.types().pointee(ty), 0)
}

fn cast_with_ptx(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let ty = rewriter.body[id].ty;
    let pointer = rewriter.body.instruction(id).operand();
    let generic = generic_like(rewriter, ty);
    if rewriter.types().is_vector(ty) {
        return None;
    }
    if is_in_cluster(&rewriter.query(), ty) {
        let pointer = rewriter.cast(Cast::AddrSpaceCast, pointer, generic_like(rewriter, rewriter.type_of(pointer)));
        return ptx(rewriter, "cvta.to.shared::cluster.u64 $0, $1;", ty, &[pointer], Effects::None);
    }
    let pointer = ptx(rewriter, "cvta.shared::cluster.u64 $0, $1;", generic, &[pointer], Effects::None)?;
    Some(rewriter.cast(Cast::AddrSpaceCast, pointer, ty))
}

fn access_generically(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let pointer = rewriter.body.instruction(id).operand();
    let generic = rewriter.cast(Cast::AddrSpaceCast, pointer, generic_like(rewriter, rewriter.type_of(pointer)));
    rewriter.body.set_operand(id, 0, generic);
    Repair::Changed
}
