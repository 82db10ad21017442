//! Casts of pointers, as instructions and as constants.

use crate::driver::prelude::*;
use crate::expand::call_intrinsic;

pub static RULES: &[Rule] = &[
    Rule {
        id: "ptrtoaddr",
        kind: Syntax,
        applies: lacks(Feature::PtrToAddr),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes `ptrtoint`. The result is as wide as the address part of the pointer, and that cast \
              truncates to just that.",
        evidence: "LLVMBitCodes.h, `CAST_PTRTOADDR`",
        hooks: &[
            Hook::Instruction {
                opcodes: &[Opcode::Cast(Cast::PtrToAddr)],
                when: Always,
                fix: Some(|rewriter, id| rename(rewriter, id, Cast::PtrToInt)),
            },
            Hook::Constant {
                classes: &[ConstantClass::Expression(Opcode::Cast(Cast::PtrToAddr))],
                when: Always,
                fix: Some(|rewriter, id| rename_constant(rewriter, id, Cast::PtrToInt)),
            },
        ],
    },
    Rule {
        id: "addrspacecast",
        kind: Syntax,
        applies: lacks(Feature::AddressSpaceCast),
        machines: Machines::Except(Arch::NVPTX),
        treatment: Treatment::Rewritten,
        why: "It becomes the `bitcast` that served before it.",
        evidence: "LLVMBitCodes.h, `CAST_ADDRSPACECAST`",
        hooks: &[
            Hook::Instruction {
                opcodes: &[Opcode::Cast(Cast::AddrSpaceCast)],
                when: Always,
                fix: Some(|rewriter, id| rename(rewriter, id, Cast::Bitcast)),
            },
            Hook::Constant {
                classes: &[ConstantClass::Expression(Opcode::Cast(Cast::AddrSpaceCast))],
                when: Always,
                fix: Some(|rewriter, id| rename_constant(rewriter, id, Cast::Bitcast)),
            },
        ],
    },
    Rule {
        id: "nvptx-addrspacecast",
        kind: BackEnd,
        applies: lacks(Feature::NvptxAddressCasts).only_if(Conversion::changes_release),
        machines: Machines::Only(Arch::NVPTX),
        treatment: Treatment::Rewritten,
        why: "It becomes `llvm.nvvm.ptr.*`. On this machine the cast changes the bits, so a `bitcast` would not do. LLVM \
              3.4 has the cast, and its back end cannot select it.",
        evidence: "AutoUpgrade.cpp, `ptr.gen.to.`",
        hooks: &[
            Hook::Instruction {
                opcodes: &[Opcode::Cast(Cast::AddrSpaceCast)],
                when: Always,
                fix: Some(|rewriter, id| convert_nvptx_address(rewriter, id).into()),
            },
            Hook::Constant {
                classes: &[ConstantClass::Expression(Opcode::Cast(Cast::AddrSpaceCast))],
                when: Always,
                fix: None,
            },
        ],
    },
    Rule {
        id: "address-space-bitcast",
        kind: Verifier,
        applies: lacks(Feature::AddressSpaceBitcast),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It goes by way of `i64`, as in LLVM's own upgrade.",
        evidence: "AutoUpgrade.cpp, `UpgradeBitCastInst`",
        hooks: &[
            Hook::Instruction {
                opcodes: &[Opcode::Cast(Cast::Bitcast)],
                when: If(|query, cast| changes_address_space(query, *cast)),
                fix: Some(cast_through_integer),
            },
            Hook::Constant {
                classes: &[ConstantClass::Expression(Opcode::Cast(Cast::Bitcast))],
                when: If(|query, cast| cast.operation().is_some_and(|cast| changes_address_space(query, cast))),
                fix: Some(cast_constant_through_integer),
            },
        ],
    },
    Rule {
        id: "single-lane-casts",
        kind: Verifier,
        applies: lacks(Feature::SingleLaneCasts),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The pointer is taken out of the vector, or put into it.",
        evidence: "Instructions.cpp, `CastInst::castIsValid`",
        hooks: &[
            Hook::Instruction {
                opcodes: &[Opcode::Cast(Cast::Bitcast)],
                when: If(|query, cast| changes_pointer_shape(query, *cast)),
                fix: Some(move_single_lane),
            },
            Hook::Constant {
                classes: &[ConstantClass::Expression(Opcode::Cast(Cast::Bitcast))],
                when: If(|query, cast| cast.operation().is_some_and(|cast| changes_pointer_shape(query, cast))),
                fix: None,
            },
        ],
    },
    Rule {
        id: "non-integral-casts",
        kind: Verifier,
        applies: loses(Feature::NonIntegralCasts),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Older verifiers forbid it, and nothing else gives the pointer's bits.",
        evidence: "Verifier.cpp, `visitPtrToIntInst`",
        hooks: &[
            Hook::Instruction {
                opcodes: &[Opcode::Cast(Cast::PtrToInt), Opcode::Cast(Cast::IntToPtr)],
                when: If(|query, cast| is_non_integral(query, *cast)),
                fix: None,
            },
            Hook::Constant {
                classes: &[
                    ConstantClass::Expression(Opcode::Cast(Cast::PtrToInt)),
                    ConstantClass::Expression(Opcode::Cast(Cast::IntToPtr)),
                ],
                when: If(|query, cast| cast.operation().is_some_and(|cast| is_non_integral(query, cast))),
                fix: None,
            },
        ],
    },
];

fn rename(rewriter: &mut Rewriter, id: InstId, cast: Cast) -> Repair {
    rewriter.body[id].op = Op::Cast(cast);
    Repair::Changed
}

fn rename_constant(rewriter: &mut PoolRewriter, id: Value, cast: Cast) -> bool {
    rewriter.pool().set_constant_kind(id, ConstantKind::Expression(Op::Cast(cast), Flags::NONE));
    true
}

fn convert_nvptx_address(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    const GENERIC: u32 = 0;
    const GLOBAL: u32 = 1;
    const SHARED: u32 = 3;
    const CONSTANT: u32 = 4;
    const LOCAL: u32 = 5;
    let ty = rewriter.body[id].ty;
    let pointer = rewriter.body.instruction(id).operand();
    let intrinsic =
        match (rewriter.types().address_space(rewriter.type_of(pointer))?, rewriter.types().address_space(ty)?) {
            (GENERIC, GLOBAL) => IntrinsicId::NvvmPtrGenToGlobal,
            (GENERIC, SHARED) => IntrinsicId::NvvmPtrGenToShared,
            (GENERIC, CONSTANT) => IntrinsicId::NvvmPtrGenToConstant,
            (GENERIC, LOCAL) => IntrinsicId::NvvmPtrGenToLocal,
            (GLOBAL, GENERIC) => IntrinsicId::NvvmPtrGlobalToGen,
            (SHARED, GENERIC) => IntrinsicId::NvvmPtrSharedToGen,
            (CONSTANT, GENERIC) => IntrinsicId::NvvmPtrConstantToGen,
            (LOCAL, GENERIC) => IntrinsicId::NvvmPtrLocalToGen,
            _ => return None,
        };
    call_intrinsic(rewriter, intrinsic, ty, &[pointer])
}

#[inline]
fn changes_address_space(query: &Query, cast: Operation) -> bool {
    let types = query.types();
    let Some(to) = types.address_space(cast.ty) else { return false };
    types.address_space(query.type_of(cast.operand())).is_some_and(|from| from != to)
}

fn cast_through_integer(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let ty = rewriter.body[id].ty;
    let pointer = rewriter.body.instruction(id).operand();
    let [from, to] = [rewriter.type_of(pointer), ty].map(|own| rewriter.types().shaped_like(own, TypeId::I64));
    let address = rewriter.cast(Cast::PtrToInt, pointer, from);
    let address = rewriter.cast(Cast::Bitcast, address, to);
    Repair::Replaced(rewriter.cast(Cast::IntToPtr, address, ty))
}

fn cast_constant_through_integer(rewriter: &mut PoolRewriter, id: Value) -> bool {
    let pointer = rewriter.scope().operands(id)[0];
    let [from, to] = [pointer, id].map(|own| rewriter.scope().types().shaped_like(rewriter.type_of(own), TypeId::I64));
    let address = rewriter.expression(Op::Cast(Cast::PtrToInt), from, &[pointer]);
    let address = rewriter.constant_bitcast(address, to);
    rewriter.pool().set_operand(id, 0, address);
    rename_constant(rewriter, id, Cast::IntToPtr)
}

#[inline]
fn changes_pointer_shape(query: &Query, cast: Operation) -> bool {
    let types = query.types();
    let from = query.type_of(cast.operand());
    types.is_vector(from) != types.is_vector(cast.ty)
        && types.address_space(from).and(types.address_space(cast.ty)).is_some()
}

fn move_single_lane(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let ty = rewriter.body[id].ty;
    let operand = rewriter.body.instruction(id).operand();
    let makes_vector = rewriter.types().is_vector(ty);
    let pointer = if makes_vector { operand } else { rewriter.extract(operand, 0) };
    let pointer = rewriter.bitcast(pointer, rewriter.types().scalar(ty));
    Repair::Replaced(if makes_vector { rewriter.assemble(ty, &[pointer]) } else { pointer })
}

#[inline]
fn is_non_integral(query: &Query, cast: Operation) -> bool {
    let listed = &query.layout().non_integral_address_spaces;
    let is_listed = |ty: TypeId| query.types().address_space(ty).is_some_and(|own| listed.contains(&own));
    !listed.is_empty() && (is_listed(cast.ty) || is_listed(query.type_of(cast.operand())))
}
