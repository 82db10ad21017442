//! The features that an instruction or a constant needs, which tell how old a text can be.

use bstr::ByteSlice;

use crate::ir::*;
use crate::version::Feature;

/// The features of the flags that came later than the operations that can have them.
#[inline]
fn flag_needs(types: &Types, op: Op, flags: Flags, ty: TypeId, need: &mut impl FnMut(Feature)) {
    let mut of = |bits: Flags, feature: Feature| {
        if flags.intersects(bits) {
            need(feature);
        }
    };
    match op {
        Op::Gep { .. } => of(Flags::NUW | Flags::NUSW, Feature::GepNoWrap),
        Op::Cast(Cast::Trunc) => of(Flags::NUW | Flags::NSW, Feature::TruncNoWrap),
        Op::Cast(Cast::ZExt) => of(Flags::NNEG, Feature::NonNegativeExtend),
        Op::Cast(Cast::UiToFp) => of(Flags::NNEG, Feature::NonNegativeConvert),
        _ => {
            of(Flags::DISJOINT, Feature::Disjoint);
            of(Flags::SAMESIGN, Feature::SameSign);
        }
    }
    if !flags.intersects(Flags::FAST) {
        return;
    }
    let allowed = match op {
        Op::Compare(_) => Feature::FastMathCompare,
        Op::Call(_) | Op::Phi | Op::Select if types.as_struct(ty).is_some() => Feature::FastMathStructs,
        // Arrays could first have flags when phis could.
        _ if types.is_aggregate(ty) => Feature::FastMathPhi,
        Op::Call(_) => Feature::FastMathCall,
        Op::Select => Feature::FastMathSelect,
        Op::Phi => Feature::FastMathPhi,
        Op::Cast(Cast::UiToFp | Cast::SiToFp) => Feature::FastMathConvert,
        Op::Cast(_) => Feature::FastMathCast,
        _ => Feature::FastMath,
    };
    of(Flags::FAST, allowed);
    if !flags.contains(Flags::FAST) {
        of(Flags::REASSOC | Flags::AFN, Feature::SeparateFastMath);
        of(Flags::CONTRACT, Feature::ContractFlag);
    }
}

/// The feature that brought an `atomicrmw` operation for this type, if it was not there from the start.
fn rmw_needs(types: &Types, operation: Rmw, ty: TypeId) -> Option<Feature> {
    Some(match operation {
        Rmw::Xchg if types.float_kind(ty).is_some() => Feature::AtomicFloatExchange,
        Rmw::Xchg if types.address_space(ty).is_some() => Feature::AtomicPointerSwap,
        Rmw::FAdd | Rmw::FSub => Feature::AtomicFloatArithmetic,
        Rmw::FMax | Rmw::FMin => Feature::AtomicFloatMinMax,
        Rmw::UIncWrap | Rmw::UDecWrap => Feature::AtomicWrapping,
        Rmw::USubCond | Rmw::USubSat => Feature::AtomicSubtraction,
        Rmw::FMaximum | Rmw::FMinimum => Feature::AtomicFloatMinimumMaximum,
        Rmw::FMaximumNum | Rmw::FMinimumNum => Feature::AtomicFloatMinMaxNumber,
        _ => return None,
    })
}

#[inline(always)]
pub fn operation_needs(
    scope: Scope,
    op: Op,
    flags: Flags,
    ty: TypeId,
    operands: &[Value],
    need: &mut impl FnMut(Feature),
) {
    let types = scope.types();
    if !flags.is_empty() {
        flag_needs(types, op, flags, ty, need);
    }
    match op {
        Op::Load(access) | Op::Store(access) if !access.is_atomic() => {}
        Op::Load(_) | Op::Store(_) | Op::Fence(_) | Op::CmpXchg { .. } | Op::Rmw { .. } => {
            atomic_needs(scope, op, ty, operands, need)
        }
        Op::Call(call) => match call.form {
            CallForm::MustTail => need(Feature::MustTail),
            CallForm::NoTail => need(Feature::NoTail),
            CallForm::CallBr => need(if ty == TypeId::VOID { Feature::CallBr } else { Feature::CallBrResults }),
            _ => {}
        },
        Op::Gep { .. } if types.is_vector(ty) => {
            if mixes_shapes(scope, ty, operands) {
                need(Feature::MixedVectorGep);
            }
            if types.is_scalable(ty) {
                need(Feature::ScalableGeps);
            }
            if operands.len() != 2 {
                need(Feature::VectorsOfAnyPointer);
            }
        }
        Op::Cast(Cast::AddrSpaceCast) => need(Feature::AddressSpaceCast),
        Op::Cast(Cast::PtrToAddr) => need(Feature::PtrToAddr),
        Op::Cast(Cast::Bitcast)
            if types
                .address_space(ty)
                .zip(types.address_space(scope.type_of(operands[0])))
                .is_some_and(|(to, from)| to != from) =>
        {
            need(Feature::AddressSpaceBitcast);
        }
        Op::Cast(Cast::Bitcast)
            if types.address_space(ty).is_some() != types.address_space(scope.type_of(operands[0])).is_some() =>
        {
            need(Feature::ByteTypes)
        }
        Op::Cast(Cast::Bitcast) if changes_pointer_shape(types, scope.type_of(operands[0]), ty) => {
            need(Feature::SingleLaneCasts)
        }
        Op::ExtractElement | Op::InsertElement if scope.type_of(operands[operands.len() - 1]) != TypeId::I32 => {
            need(Feature::AnyElementIndex)
        }
        Op::Shuffle if types.member_count(ty).is_none() => need(Feature::ScalableShuffles),
        Op::FNeg => need(Feature::FNeg),
        Op::Freeze => need(Feature::Freeze),
        Op::Unwind => need(Feature::Unwind),
        Op::LandingPad { .. } | Op::Resume => need(Feature::LandingPads),
        Op::CleanupRet | Op::CatchRet | Op::CatchSwitch { .. } | Op::CatchPad | Op::CleanupPad => {
            need(Feature::Funclets)
        }
        Op::DebugRecord(kind) => {
            need(if kind == DebugRecord::DeclareValue { Feature::DeclareValue } else { Feature::DebugRecords })
        }
        _ => {}
    }
}

/// Whether a vector is made from operands of which some are scalars.
fn mixes_shapes(scope: Scope, ty: TypeId, operands: &[Value]) -> bool {
    let types = scope.types();
    types.is_vector(ty) && !operands.iter().all(|&operand| types.is_vector(scope.type_of(operand)))
}

#[inline]
fn changes_pointer_shape(types: &Types, from: TypeId, to: TypeId) -> bool {
    types.is_vector(from) != types.is_vector(to) && types.address_space(from).and(types.address_space(to)).is_some()
}

fn atomic_needs(scope: Scope, op: Op, ty: TypeId, operands: &[Value], need: &mut impl FnMut(Feature)) {
    let (types, data) = (scope.types(), operands.get(1).map_or(ty, |&value| scope.type_of(value)));
    let is_integer = matches!(types[data], Type::Int(_));
    need(Feature::AtomicInstructions);
    if op.access().is_some_and(|access| access.scope > Access::SYSTEM) {
        need(Feature::SyncScopes);
    }
    match op {
        Op::Load(_) | Op::Store(_) if !is_integer => {
            need(if types.is_vector(data) { Feature::AtomicVectorAccess } else { Feature::AtomicFloatAccess })
        }
        Op::CmpXchg { access, failure, .. } => {
            let needs = [
                (!is_integer, Feature::AtomicPointerExchange),
                (ty != data, Feature::CmpXchgPair),
                (failure > access.ordering.without_release(), Feature::AnyFailureOrdering),
            ];
            needs.into_iter().filter(|(applies, _)| *applies).for_each(|(_, feature)| need(feature));
        }
        Op::Rmw { operation, elementwise, .. } => {
            let shape = if elementwise {
                Some(Feature::ElementwiseAtomics)
            } else {
                types.is_vector(data).then_some(Feature::AtomicFloatVectors)
            };
            rmw_needs(types, operation, data).into_iter().chain(shape).for_each(need);
        }
        _ => {}
    }
}

/// What it takes to be a constant rather than an instruction.
fn expression_needs(scope: Scope, op: Op, ty: TypeId, operands: &[Value]) -> Option<Feature> {
    use Binary::*;
    let types = scope.types();
    Some(match op {
        Op::Shuffle | Op::InsertElement if types.member_count(ty).is_none() => Feature::ScalableExpressions,
        Op::Binary(UDiv | SDiv | URem | SRem) => Feature::ConstantDivision,
        Op::Binary(FAdd | FSub | FMul | FDiv | FRem) => Feature::ConstantFloatArithmetic,
        Op::Binary(And | Or | LShr | AShr) => Feature::ConstantLogic,
        Op::Binary(Shl) => Feature::ConstantLeftShift,
        Op::Binary(Mul) => Feature::ConstantMultiply,
        Op::Cast(
            Cast::ZExt
            | Cast::SExt
            | Cast::FpToUi
            | Cast::FpToSi
            | Cast::UiToFp
            | Cast::SiToFp
            | Cast::FpTrunc
            | Cast::FpExt,
        ) => Feature::ConstantConversion,
        Op::Cast(Cast::Trunc) if types.is_vector(ty) => Feature::ConstantVectorTruncation,
        Op::Gep { .. } if mixes_shapes(scope, ty, operands) => Feature::MixedConstantGep,
        Op::Compare(_) => Feature::ConstantCompare,
        Op::FNeg => Feature::ConstantFNeg,
        // The record does not give the condition's type, and readers have guessed it both ways.
        Op::Select if types.is_vector(scope.type_of(operands[0])) => Feature::ConstantVectorSelect,
        Op::Select if types.is_vector(ty) => Feature::ConstantScalarSelect,
        Op::Select => Feature::ConstantSelect,
        _ => return None,
    })
}

#[inline]
pub fn constant_needs(scope: Scope, constant: ConstantRef, need: &mut impl FnMut(Feature)) {
    let (types, ConstantRef { ty, operands, .. }) = (scope.types(), constant);
    match constant.kind {
        ConstantKind::Poison => need(Feature::Poison),
        ConstantKind::Bits(_) | ConstantKind::Wide(_) if types.is_vector(ty) => need(Feature::SplatConstants),
        ConstantKind::Data(_) => match types[ty] {
            Type::Array { element: TypeId::I8, .. } => {}
            _ => need(if types.member(ty, 0) == Some(TypeId::HALF) { Feature::HalfData } else { Feature::DataArrays }),
        },
        ConstantKind::DsoLocalEquivalent => need(Feature::DsoLocalEquivalent),
        ConstantKind::BlockAddress if types.address_space(ty) != Some(0) => need(Feature::BlockAddressSpaces),
        ConstantKind::NoCfi => need(Feature::NoCfi),
        ConstantKind::PtrAuth => {
            need(if operands.len() > 4 { Feature::DeactivationSymbols } else { Feature::PointerAuthentication })
        }
        ConstantKind::Asm(index) => {
            let asm = &constant.pool.asms()[index as usize];
            let is_counted = asm.constraints.windows(2).any(|pair| matches!(pair, [b'@', b'0'..=b'9']));
            let needs = [
                (asm.intel_dialect, Feature::AsmDialects),
                (asm.unwinds, Feature::UnwindingAsm),
                (is_counted, Feature::CountedConstraints),
                (asm.constraints.contains_str("{@cc"), Feature::FlagOutputs),
            ];
            needs.into_iter().filter(|(applies, _)| *applies).for_each(|(_, feature)| need(feature));
        }
        ConstantKind::Expression(op, flags) => {
            operation_needs(scope, op, flags, ty, operands, need);
            let in_range = match op {
                Op::Gep { in_range: InRange::Index(_), .. } => Some(Feature::InRangeIndex),
                Op::Gep { in_range: InRange::Offsets(_), .. } => Some(Feature::InRangeOffsets),
                _ => None,
            };
            expression_needs(scope, op, ty, operands).into_iter().chain(in_range).for_each(need);
        }
        _ => {}
    }
}
