//! Atomics as PTX: a relaxed access, with a `membar` on the sides that need ordering. Every GPU can run that.

use bstr::ByteSlice;

use crate::driver::prelude::*;
use crate::expand::atomics::{integer_like, reinterpret, updated};
use crate::expand::ptx::{Effects, ptx};
use crate::expand::{IntrinsicCall, do_while};
use crate::limits;

const GLOBAL: u32 = 1;
const SHARED: u32 = 3;

/// The first GPU with scoped atomics.
const PASCAL: u32 = 60;

/// The number in `compute_75`.
struct Capability(u32);

/// The threads that an operation is atomic for.
#[derive(Clone, Copy)]
enum Reach {
    Block,
    Device,
    System,
}

impl Reach {
    fn of(module: &Header, access: Access) -> Self {
        match module.sync_scopes.get(usize::from(access.scope)).map(|name| name.as_slice()) {
            _ if access.scope == Access::SINGLE_THREAD => Self::Block,
            Some(b"block") => Self::Block,
            Some(b"cluster" | b"device") => Self::Device,
            _ => Self::System,
        }
    }

    fn barrier(self) -> &'static str {
        match self {
            Self::Block => "membar.cta;",
            Self::Device => "membar.gl;",
            Self::System => "membar.sys;",
        }
    }
}

/// A place in memory, and who shares it.
#[derive(Clone, Copy)]
struct Cell {
    address: Value,
    reach: Reach,
}

/// Without an architecture from the user, it is the one that the module was compiled for.
pub fn find_capability(rewriter: &mut HeaderRewriter) {
    let of_function = |global: &Global| {
        let processor = rewriter.attributes.text(global.attributes, "target-cpu")?.to_str().ok()?;
        processor.strip_prefix("sm_")?.trim_end_matches(['a', 'f']).parse().ok()
    };
    let capability =
        rewriter.conversion.target.capability.or_else(|| rewriter.globals.iter().filter_map(of_function).max());
    // LLVM's own back end has Pascal from 3.9. The PTX that it writes before has no scopes.
    let is_too_old = Release::named("3.9").is_some_and(|first| rewriter.conversion.predates(first));
    let newest = if is_too_old && !super::is_nvvm(rewriter.conversion) { PASCAL - 1 } else { u32::MAX };
    rewriter.set_plan(Capability(capability.unwrap_or(PASCAL).min(newest)));
}

fn is_pascal_or_later(rewriter: &Rewriter) -> bool {
    rewriter.plan::<Capability>().is_some_and(|capability| capability.0 >= PASCAL)
}

/// Whether it needs no more than an `atom`, or one plain instruction in a loop. For the other operations, a later rule
/// emits a `cmpxchg`, which comes back here.
pub fn has_ptx(query: &Query, instruction: Instruction) -> bool {
    let Some(MemoryView { access, accessed_type: ty, .. }) = instruction.as_memory_access(query.scope) else {
        return true;
    };
    let is_aligned = |bits: &u64| access.align.bytes().is_none_or(|bytes| bytes * 8 >= *bits);
    let has_operation = match instruction.op {
        Op::Rmw { operation: Rmw::UIncWrap | Rmw::UDecWrap, .. } => ty == TypeId::I32,
        Op::Rmw { operation: Rmw::FMax | Rmw::FMin, .. } => matches!(ty, TypeId::FLOAT | TypeId::DOUBLE),
        Op::Rmw { operation, .. } => operation as u8 <= Rmw::FSub as u8,
        _ => true,
    };
    has_operation
        && matches!(query.conversion.source_layout.bits(query.types(), ty).filter(is_aligned), Some(8 | 16 | 32 | 64))
}

pub fn lower(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let Inst { mut op, ty, .. } = rewriter.body[id];
    let operands = rewriter.operands_of(id);
    let access = op.access()?;
    let reach = Reach::of(rewriter.module, access);
    let Some(&address) = operands.first() else {
        return ptx(rewriter, reach.barrier(), TypeId::VOID, &[], Effects::Any);
    };
    let failure = if let Op::CmpXchg { failure, .. } = op { failure } else { access.ordering };
    if access.ordering >= Ordering::Release || failure == Ordering::SeqCst {
        ptx(rewriter, reach.barrier(), TypeId::VOID, &[], Effects::Any);
    }
    let cell = Cell { address, reach };
    let result = match op {
        Op::Rmw { operation, .. } => update(rewriter, cell, operation, operands[1]),
        Op::CmpXchg { .. } => compare_exchange(rewriter, cell, ty, operands[1], operands[2]),
        _ => {
            // PTX gives a volatile access the meaning of a relaxed one.
            *op.access_mut()? = Access { volatile: true, ..Access::aligned(access.align) };
            Some(rewriter.emit(op, ty, &operands))
        }
    };
    let acquires = |ordering| matches!(ordering, Ordering::Acquire | Ordering::AcqRel | Ordering::SeqCst);
    if !matches!(op, Op::Store(_)) && (acquires(access.ordering) || acquires(failure)) {
        ptx(rewriter, reach.barrier(), TypeId::VOID, &[], Effects::Any);
    }
    result
}

pub fn lower_intrinsic(rewriter: &mut Rewriter, site: &IntrinsicCall) -> Option<Value> {
    let words: Vec<_> = site.intrinsic.name().strip_prefix("llvm.nvvm.atomic.")?.split('.').collect();
    let (operation, reach) = match *words {
        ["load", operation, ..] => (operation, Reach::Device),
        [operation, "gen", _, "cta", ..] => (operation, Reach::Block),
        [operation, "gen", _, "sys", ..] => (operation, Reach::System),
        _ => return None,
    };
    let cell = Cell { address: *site.arguments.first()?, reach };
    let operation = match (operation, &site.arguments[1..]) {
        ("cas", &[expected, new]) => return exchange_if(rewriter, cell, expected, new),
        ("add", _) if rewriter.types().float_kind(site.ty).is_some() => Rmw::FAdd,
        ("add", _) => Rmw::Add,
        ("exch", _) => Rmw::Xchg,
        ("inc", _) => Rmw::UIncWrap,
        ("dec", _) => Rmw::UDecWrap,
        ("max", _) => Rmw::Max,
        ("min", _) => Rmw::Min,
        ("and", _) => Rmw::And,
        ("or", _) => Rmw::Or,
        ("xor", _) => Rmw::Xor,
        _ => return None,
    };
    update(rewriter, cell, operation, *site.arguments.get(1)?)
}

/// One `atom` instruction. `operation` includes its type.
fn atom(rewriter: &mut Rewriter, cell: Cell, operation: &str, values: &[Value]) -> Option<Value> {
    let address = shared_or_same(rewriter, cell.address);
    let scope = match cell.reach {
        Reach::Block if is_pascal_or_later(rewriter) => ".cta",
        Reach::System if is_pascal_or_later(rewriter) => ".sys",
        _ => "",
    };
    let address_space = match rewriter.types().address_space(rewriter.type_of(address))? {
        0 => "",
        GLOBAL => ".global",
        SHARED => ".shared",
        _ => return None,
    };
    let text = format!(
        "atom{scope}{address_space}.{operation} $0, [$1], {};",
        if values.len() == 1 { "$2" } else { "$2, $3" }
    );
    let ty = rewriter.type_of(values[0]);
    ptx(rewriter, &text, ty, &[&[address], values].concat(), Effects::Any)
}

/// A generic address that plainly is one in shared memory, in that address space. A back end infers as much for its own
/// instructions, and not for assembly.
fn shared_or_same(rewriter: &mut Rewriter, address: Value) -> Value {
    let types = rewriter.types();
    let scope = rewriter.scope();
    let base = |&pointer: &Value| {
        let computed = pointer.inst().map(|id| *rewriter.body.instruction(id));
        let operation = computed.or_else(|| scope.constant(pointer)?.operation())?;
        matches!(operation.op, Op::Gep { .. } | Op::Cast(Cast::Bitcast | Cast::AddrSpaceCast))
            .then(|| operation.operand())
    };
    let mut bases = std::iter::successors(Some(address), base).take(limits::ADDRESS_STEPS);
    let is_shared = bases.any(|pointer| types.address_space(scope.type_of(pointer)) == Some(SHARED));
    let ty = scope.type_of(address);
    if is_shared && types.address_space(ty) == Some(0) {
        rewriter.cast(Cast::AddrSpaceCast, address, types.pointer(types.pointee(ty), SHARED))
    } else {
        address
    }
}

/// Returns the old value.
fn update(rewriter: &mut Rewriter, cell: Cell, operation: Rmw, value: Value) -> Option<Value> {
    let ty = rewriter.type_of(value);
    let bits = rewriter.conversion.source_layout.bits(rewriter.types(), ty)?;
    let has_float_add = ty == TypeId::FLOAT || (ty == TypeId::DOUBLE && is_pascal_or_later(rewriter));
    let (name, operand) = match operation {
        _ if bits < 32 || rewriter.types().is_vector(ty) => {
            return update_in_loop(rewriter, cell, operation, value);
        }
        Rmw::Xchg => {
            let value = as_integer(rewriter, value)?;
            let old = atom(rewriter, cell, &format!("exch.b{bits}"), &[value])?;
            return Some(reinterpret(rewriter, old, ty));
        }
        Rmw::Add => ("add.u", value),
        Rmw::Sub => ("add.u", rewriter.negate(value)),
        Rmw::And => ("and.b", value),
        Rmw::Or => ("or.b", value),
        Rmw::Xor => ("xor.b", value),
        Rmw::Max => ("max.s", value),
        Rmw::Min => ("min.s", value),
        Rmw::UMax => ("max.u", value),
        Rmw::UMin => ("min.u", value),
        Rmw::UIncWrap if bits == 32 => ("inc.u", value),
        Rmw::UDecWrap if bits == 32 => ("dec.u", value),
        Rmw::FAdd if has_float_add => ("add.f", value),
        _ => return update_in_loop(rewriter, cell, operation, value),
    };
    atom(rewriter, cell, &format!("{name}{bits}"), &[operand])
}

fn update_in_loop(rewriter: &mut Rewriter, cell: Cell, operation: Rmw, value: Value) -> Option<Value> {
    let ty = rewriter.type_of(value);
    exchange_loop(rewriter, cell, ty, |rewriter, old| match operation {
        Rmw::FMax | Rmw::FMin => {
            let name = if operation == Rmw::FMax { "max" } else { "min" };
            let bits = rewriter.types().plain_bits(ty)?;
            ptx(rewriter, &format!("{name}.f{bits} $0, $1, $2;"), ty, &[old, value], Effects::None)
        }
        _ => updated(rewriter, operation, old, value),
    })
}

/// `ty` is the result of the `cmpxchg`: a pair, or the old value alone.
fn compare_exchange(rewriter: &mut Rewriter, cell: Cell, ty: TypeId, old: Value, new: Value) -> Option<Value> {
    let found = exchange_if(rewriter, cell, old, new)?;
    if !rewriter.types().is_aggregate(ty) {
        return Some(found);
    }
    let succeeded = rewriter.compare(Predicate::Eq, found, old);
    Some(rewriter.assemble(ty, &[found, succeeded]))
}

/// Stores `new` if the cell holds `expected`, and returns what it held.
fn exchange_if(rewriter: &mut Rewriter, cell: Cell, expected: Value, new: Value) -> Option<Value> {
    let ty = rewriter.type_of(new);
    let bits = rewriter.conversion.source_layout.bits(rewriter.types(), ty)?;
    if bits < 32 {
        return exchange_loop(rewriter, cell, ty, |rewriter, old| {
            let matches = rewriter.compare(Predicate::Eq, old, expected);
            Some(rewriter.select(matches, new, old))
        });
    }
    let values = [as_integer(rewriter, expected)?, as_integer(rewriter, new)?];
    let found = atom(rewriter, cell, &format!("cas.b{bits}"), &values)?;
    Some(reinterpret(rewriter, found, ty))
}

/// Replaces the cell's value with what `update` makes of it, and returns the old one.
/// A narrow cell is changed as part of the word around it.
fn exchange_loop(
    rewriter: &mut Rewriter,
    mut cell: Cell,
    ty: TypeId,
    update: impl FnOnce(&mut Rewriter, Value) -> Option<Value>,
) -> Option<Value> {
    let bits = rewriter.conversion.source_layout.bits(rewriter.types(), ty)? as u32;
    let integer = rewriter.types().int(bits);
    let word = rewriter.types().int(bits.max(32));
    let mut shift = rewriter.null(word);
    if bits < 32 {
        let address = rewriter.cast(Cast::PtrToInt, cell.address, TypeId::I64);
        let excess = rewriter.binary_with(Binary::And, address, 3);
        let back = rewriter.negate(excess);
        cell.address = rewriter.offset(cell.address, TypeId::I8, back);
        let excess = rewriter.cast(Cast::Trunc, excess, word);
        shift = rewriter.binary_with(Binary::Mul, excess, 8);
    }
    let guess = rewriter.load(word, cell.address, Access { volatile: true, ..Access::PLAIN });
    let mut result = None;
    do_while(rewriter, guess, |rewriter, expected| {
        let lowered = rewriter.lshr(expected, shift);
        let old_bits = rewriter.cast(Cast::Trunc, lowered, integer);
        let old = reinterpret(rewriter, old_bits, ty);
        let found = update(rewriter, old).and_then(|new| {
            let new_bits = as_integer(rewriter, new)?;
            let change = rewriter.xor(old_bits, new_bits);
            let change = rewriter.cast(Cast::ZExt, change, word);
            let change = rewriter.shl(change, shift);
            let wanted = rewriter.xor(expected, change);
            exchange_if(rewriter, cell, expected, wanted)
        });
        result = found.map(|_| old);
        let found = found.unwrap_or(expected);
        (found, rewriter.compare(Predicate::Eq, found, expected))
    });
    result
}

fn as_integer(rewriter: &mut Rewriter, value: Value) -> Option<Value> {
    let integer = integer_like(rewriter, rewriter.type_of(value))?;
    Some(reinterpret(rewriter, value, integer))
}
