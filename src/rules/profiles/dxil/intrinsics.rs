//! Intrinsics, which LLVM's optimizer introduces and a shader may not call.

use super::super::plain_intrinsic;
use super::{Shader, is_dxil};
use crate::driver::prelude::*;
use crate::expand::{self, call_declared, expand_with, per_lane};
use crate::version::IntrinsicId::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "dxil-hints",
        kind: Verifier,
        applies: other("an intrinsic that only informs the optimizer")
            .only_if(|conversion| is_dxil(conversion) && conversion.changes_release()),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The call goes. DXC's own lifetime markers stay in a module that has not left LLVM 3.7.",
        evidence: "Decl.DxilFnExtern",
        hooks: &[Hook::Call {
            callees: Callees::Intrinsics(&[LifetimeStart, LifetimeEnd, Assume, Donothing, Sideeffect]),
            when: Named(|query, site| plain_intrinsic(query, site).map(Subject::Intrinsic)),
            fix: Some(|_, _| Repair::Removed),
        }],
    },
    Rule {
        id: "dxil-intrinsics",
        kind: Verifier,
        applies: other("an intrinsic in a shader").only_if(is_dxil),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes the DXIL operation that does the same, or arithmetic. One for which there is neither is refused.",
        evidence: "Decl.DxilFnExtern",
        hooks: &[Hook::Call {
            callees: Callees::IntrinsicsWhere(|_, callee| callee.intrinsic.is_some()),
            when: Named(|query, site| {
                plain_intrinsic(query, site).filter(|&own| !is_allowed(query, own)).map(Subject::Intrinsic)
            }),
            fix: Some(lower),
        }],
    },
];

/// From `DXIL::OpCode`, with their classes.
type Operation = (&'static str, i64);
const BFREV: Operation = ("unary", 30);
const COUNTBITS: Operation = ("unaryBits", 31);

fn is_allowed(query: &Query, intrinsic: Intrinsic) -> bool {
    let has_lifetimes = query.plan::<Shader>().is_some_and(|shader| shader.version >= (6, 6));
    has_lifetimes && matches!(intrinsic.id(), Some(LifetimeStart | LifetimeEnd))
}

/// The operation on `half` and `float`, and whether it takes `double` too.
fn float_operation(id: IntrinsicId) -> Option<(Operation, bool)> {
    let unary = match id {
        Fabs => return Some((("unary", 6), true)),
        Maxnum => return Some((("binary", 35), true)),
        Minnum => return Some((("binary", 36), true)),
        Cos => 12,
        Sin => 13,
        Tan => 14,
        Acos => 15,
        Asin => 16,
        Atan => 17,
        Cosh => 18,
        Sinh => 19,
        Tanh => 20,
        Exp2 => 21,
        Log2 => 23,
        Sqrt => 24,
        Rint | Nearbyint | Roundeven => 26,
        Floor => 27,
        Ceil => 28,
        Trunc => 29,
        _ => return None,
    };
    Some((("unary", unary), false))
}

fn lower(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    expand_with(rewriter, site, |rewriter, call| {
        let id = call.intrinsic.id()?;
        let scalar = rewriter.types().scalar(call.ty);
        if let Some((operation, takes_double)) = float_operation(id) {
            let has_type =
                scalar == TypeId::HALF || scalar == TypeId::FLOAT || takes_double && scalar == TypeId::DOUBLE;
            let operate = |rewriter: &mut Rewriter, lanes: &[Value]| Some(operate(rewriter, operation, scalar, lanes));
            return has_type.then(|| per_lane(rewriter, call.ty, &call.arguments, operate))?;
        }
        match (id, call.arguments.as_slice()) {
            (Ctpop | Cttz | Ctlz | Bitreverse, &[value, ..]) => {
                per_lane(rewriter, call.ty, &[value], |rewriter, lane| count_or_reverse(rewriter, id, lane[0]))
            }
            (Bswap, &[value]) => expand::integers::reverse_units(rewriter, value, 8),
            (Fma, arguments) if call.ty == TypeId::DOUBLE => {
                Some(operate(rewriter, ("tertiary", 47), call.ty, arguments))
            }
            _ => [expand::hints::expand, expand::integers::expand, expand::floats::expand, expand::reductions::expand]
                .into_iter()
                .find_map(|family| family(rewriter, call)),
        }
    })
}

/// The function is overloaded on the type of its operands.
fn operate(rewriter: &mut Rewriter, (class, number): Operation, result: TypeId, operands: &[Value]) -> Value {
    let types = rewriter.types();
    let ty = rewriter.type_of(operands[0]);
    let letter = if types.float_kind(ty).is_some() { 'f' } else { 'i' };
    let symbol = format!("dx.op.{class}.{letter}{}", types.plain_bits(ty).unwrap_or(0));
    let arguments = [&[rewriter.int(TypeId::I32, number)], operands].concat();
    call_declared(rewriter, &symbol, result, &arguments, &[Attr::Nounwind, Attr::Readnone])
}

fn count_or_reverse(rewriter: &mut Rewriter, id: IntrinsicId, value: Value) -> Option<Value> {
    let ty = rewriter.type_of(value);
    let bits = rewriter.types().int_bits(ty).filter(|&bits| bits <= 64)?;
    let width = bits.next_power_of_two().max(32);
    let wide = rewriter.types().int(width);
    let reverse = |rewriter: &mut Rewriter| {
        let widened = rewriter.cast(Cast::ZExt, value, wide);
        let mut reversed = operate(rewriter, BFREV, wide, &[widened]);
        if width != bits {
            reversed = rewriter.binary_with(Binary::LShr, reversed, (width - bits).into());
        }
        rewriter.cast(Cast::Trunc, reversed, ty)
    };
    let counted = match id {
        Bitreverse => return Some(reverse(rewriter)),
        Ctpop => value,
        // The bits below the lowest one. Unlike `FirstbitLo`, this is right for zero.
        _ => {
            let value = if id == Ctlz { reverse(rewriter) } else { value };
            let below = rewriter.binary_with(Binary::Sub, value, 1);
            let absent = rewriter.not(value);
            rewriter.and(below, absent)
        }
    };
    let counted = rewriter.cast(Cast::ZExt, counted, wide);
    let count = operate(rewriter, COUNTBITS, TypeId::I32, &[counted]);
    Some(rewriter.resize(Cast::ZExt, count, ty))
}
