//! Intrinsics as OpenCL's built-in functions or as plain instructions. SPIR allows only `llvm.memcpy`.

use super::mangling;
use crate::ir::*;
use crate::profile::rewriter::{Rewriter, Site};
use crate::version::{self, Attr};

/// Turns a constant into a sampler, which in SPIR it already is.
pub const SAMPLER_INITIALIZER: &str = "__translate_sampler_initializer";

/// Each is both an intrinsic and a built-in function.
const NAMESAKES: &str = "acos asin atan atan2 ceil copysign cos cosh exp exp10 exp2 fabs floor fma ldexp log log10 log2 \
                         pow rint round sin sinh sqrt tan tanh trunc";

/// An intrinsic, its built-in function, and whether that takes signed integers.
const RENAMED: [(&str, &str, bool); 11] = [
    ("maxnum", "fmax", true),
    ("minnum", "fmin", true),
    ("nearbyint", "rint", true),
    ("roundeven", "rint", true),
    ("powi", "pown", true),
    ("ctpop", "popcount", false),
    ("ctlz", "clz", false),
    ("sadd.sat", "add_sat", true),
    ("uadd.sat", "add_sat", false),
    ("ssub.sat", "sub_sat", true),
    ("usub.sat", "sub_sat", false),
];

pub fn replace_call(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let site = rewriter.site(id)?;
    let is_hint = matches!(site.name(), "lifetime.start" | "lifetime.end" | "assume" | "donothing" | "sideeffect");
    if is_hint && site.ty == TypeId::VOID {
        rewriter.log.dropped(site.subject());
        return Some(Value::NONE);
    }
    let result = expand(rewriter, &site).filter(|&result| rewriter.type_of(result) == site.ty)?;
    rewriter.log.rewritten(site.subject());
    Some(result)
}

/// Gives the built-in functions that were declared for intrinsics the convention that their calls have.
pub fn set_conventions(module: &mut Module) {
    let is_new = |global: &Global| global.is_declaration() && global.convention == 0 && global.name.starts_with(b"_Z");
    for id in module.select_globals(|global| global.is_function() && is_new(global)) {
        module[id].convention = convention();
    }
}

fn convention() -> u16 {
    version::convention_named("spir_func").unwrap_or_default()
}

fn expand(rewriter: &mut Rewriter, site: &Site) -> Option<Value> {
    match (site.name(), &*site.arguments) {
        ("", &[sampler]) if site.symbol == SAMPLER_INITIALIZER => Some(sampler),
        ("expect", &[value, _]) => Some(value),
        ("fmuladd", &[left, right, addend]) => {
            let product = rewriter.binary(Binary::FMul, left, right);
            let sum = rewriter.binary(Binary::FAdd, product, addend);
            Some(rewriter.flagged(sum, site.flags))
        }
        ("bswap", &[value]) => rewriter.reverse_units(value, 8),
        ("ctlz", &[value, ..]) => call(rewriter, "clz", site.ty, &[value], false),
        ("cttz", &[value, ..]) => {
            let (below, absent) = (rewriter.binary_with(Binary::Sub, value, 1), rewriter.not(value));
            let trailing = rewriter.and(below, absent);
            call(rewriter, "popcount", site.ty, &[trailing], false)
        }
        ("powi", &[base, power]) => {
            let power = rewriter.splat(power, site.ty);
            call(rewriter, "pown", site.ty, &[base, power], true)
        }
        ("memset", &[to, byte, count, .., volatile]) if rewriter.type_of(byte) == TypeId::I8 => {
            for_each_byte(rewriter, count, volatile, |rewriter, index, access| {
                let target = rewriter.offset(to, TypeId::I8, index);
                rewriter.store(target, byte, access);
            })
        }
        ("memmove", &[to, from, count, .., volatile]) => move_bytes(rewriter, to, from, count, volatile),
        (name, &[left, right]) if name.ends_with(".with.overflow") => {
            with_overflow(rewriter, name, site.ty, left, right)
        }
        (name, arguments) if NAMESAKES.split_whitespace().any(|own| own == name) => {
            call(rewriter, name, site.ty, arguments, true)
        }
        (name, arguments) => {
            let &(_, builtin, is_signed) = RENAMED.iter().find(|(own, ..)| *own == name)?;
            call(rewriter, builtin, site.ty, arguments, is_signed)
        }
    }
}

fn call(rewriter: &mut Rewriter, name: &str, ty: TypeId, arguments: &[Value], is_signed: bool) -> Option<Value> {
    let parameters: Vec<_> = arguments.iter().map(|&argument| rewriter.type_of(argument)).collect();
    let symbol = mangling::builtin(rewriter.types(), name, &parameters, is_signed)?;
    let result = rewriter.call_named(&symbol, ty, arguments, &[Attr::Nounwind, Attr::Readnone]);
    if let Op::Call(call) = &mut rewriter.body[result.inst()?].op {
        call.convention = convention();
    }
    Some(result)
}

fn with_overflow(rewriter: &mut Rewriter, name: &str, ty: TypeId, left: Value, right: Value) -> Option<Value> {
    let (operation, is_signed) = (name.get(1..4)?, name.starts_with('s'));
    let operator = match operation {
        "add" => Binary::Add,
        "sub" => Binary::Sub,
        _ => Binary::Mul,
    };
    let (integer, wrapped) = (rewriter.type_of(left), rewriter.binary(operator, left, right));
    let (actual, exact) = if operator == Binary::Mul {
        let sign_bit = rewriter.types().int_bits(integer)? - 1;
        let extension = if is_signed {
            rewriter.binary_with(Binary::AShr, wrapped, sign_bit.into())
        } else {
            rewriter.null(integer)
        };
        (extension, call(rewriter, "mul_hi", integer, &[left, right], is_signed)?)
    } else {
        // A result that has wrapped is never the bound that saturation would give.
        (wrapped, call(rewriter, &format!("{operation}_sat"), integer, &[left, right], is_signed)?)
    };
    let overflows = rewriter.compare(Predicate::Ne, actual, exact);
    Some(rewriter.assemble(ty, &[wrapped, overflows]))
}

/// Copies upwards or downwards, whichever reads each byte before it is overwritten.
fn move_bytes(rewriter: &mut Rewriter, to: Value, from: Value, count: Value, volatile: Value) -> Option<Value> {
    let integer = rewriter.types().int(rewriter.goal.layout.pointer_bits(0));
    let [to_address, from_address] = [to, from].map(|pointer| rewriter.cast(Cast::PtrToInt, pointer, integer));
    let goes_up = rewriter.compare(Predicate::Ult, to_address, from_address);
    let last = rewriter.binary_with(Binary::Sub, count, 1);
    for_each_byte(rewriter, count, volatile, |rewriter, step, access| {
        let mirrored = rewriter.sub(last, step);
        let index = rewriter.select(goes_up, step, mirrored);
        let [target, source] = [to, from].map(|pointer| rewriter.offset(pointer, TypeId::I8, index));
        let byte = rewriter.load(TypeId::I8, source, access);
        rewriter.store(target, byte, access);
    })
}

fn for_each_byte(
    rewriter: &mut Rewriter,
    count: Value,
    volatile: Value,
    visit: impl FnOnce(&mut Rewriter, Value, Access),
) -> Option<Value> {
    let access = Access { volatile: rewriter.scope().unsigned(volatile)? != 0, ..Access::PLAIN };
    let ty = rewriter.type_of(count);
    let (zero, some, done) = (rewriter.null(ty), rewriter.new_block(), rewriter.new_block());
    let is_empty = rewriter.compare(Predicate::Eq, count, zero);
    rewriter.branch_if(is_empty, done, some);
    rewriter.enter(some);
    rewriter.repeat(zero, |rewriter, index| {
        visit(rewriter, index, access);
        let next = rewriter.binary_with(Binary::Add, index, 1);
        (next, rewriter.compare(Predicate::Eq, next, count))
    });
    rewriter.branch(done);
    rewriter.enter(done);
    Some(Value::NONE)
}
