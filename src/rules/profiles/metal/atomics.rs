//! Atomic instructions as calls to `air.atomic.*`. Those are relaxed, so fences carry any stronger ordering.

use super::is_metal;
use crate::air::{Version, Versions};
use crate::driver::prelude::*;
use crate::expand::atomics::updated;
use crate::expand::{call_declared, do_while};

pub static RULES: &[Rule] = &[Rule {
    id: "metal-atomics",
    kind: BackEnd,
    applies: other("an atomic instruction").only_if(is_metal),
    machines: Machines::All,
    treatment: Treatment::Rewritten,
    why: "It becomes a call to `air.atomic.*`, or a loop around a compare-exchange. AIR has them for 32 bits in device \
          and threadgroup memory. A `fence`, and any ordering beyond `monotonic`, needs Metal 3.2, as macOS 15 has.",
    evidence: "docs/metal.md",
    hooks: &[Hook::Instruction { opcodes: Opcode::ATOMICS, when: Named(describe), fix: Some(lower) }],
}];

/// Of the language.
const FIRST_WITH_FENCES: Version = (3, 2);
const FIRST_WITH_DEVICE_FLOATS: Version = (3, 0);
/// Of AIR. From it on, each function takes memory flags before its last operand.
const FIRST_WITH_FLAGS: Version = (2, 9);

const RELAXED: i64 = 0;
/// Before Metal 4.1, the only ordering of a fence besides the relaxed one.
const SEQUENTIALLY_CONSISTENT: i64 = 5;
const DEVICE_AND_THREADGROUP_MEMORY: i64 = 1 | 2;

/// `metal::thread_scope`.
#[derive(Clone, Copy, PartialEq)]
enum ThreadScope {
    Thread = 0,
    Threadgroup = 1,
    Device = 2,
    Simdgroup = 4,
}

impl ThreadScope {
    /// Nothing is wider than the device, so that stands for any name that is not known.
    fn of(module: &Header, access: Access) -> Self {
        match module.sync_scopes.get(usize::from(access.scope)).map_or(&[][..], |name| name) {
            _ if access.scope == Access::SINGLE_THREAD => Self::Thread,
            b"workgroup" | b"threadgroup" => Self::Threadgroup,
            b"subgroup" | b"simdgroup" => Self::Simdgroup,
            _ => Self::Device,
        }
    }

    /// The threads that can reach an address space, if it has atomics.
    fn of_memory(address_space: u32) -> Option<Self> {
        match address_space {
            1 => Some(Self::Device),
            3 => Some(Self::Threadgroup),
            _ => None,
        }
    }
}

/// Whether an instruction needs a fence before it, and whether one after it.
fn needs_fences(op: Op) -> (bool, bool) {
    let ordering = op.access().map_or(Ordering::NotAtomic, |access| access.ordering);
    let failure = if let Op::CmpXchg { failure, .. } = op { failure } else { ordering };
    let has = |wanted: &[Ordering]| wanted.contains(&ordering) || wanted.contains(&failure);
    let before = has(&[Ordering::Release, Ordering::AcqRel, Ordering::SeqCst]);
    (before, has(&[Ordering::Acquire, Ordering::AcqRel, Ordering::SeqCst]))
}

/// Why AIR cannot do it, in words that follow its keyword.
fn obstacle(query: &Query, instruction: Instruction) -> Option<String> {
    let types = query.types();
    if let Some(memory) = instruction.as_memory_access(query.scope) {
        let address_space = types.address_space(query.type_of(memory.pointer)).unwrap_or(0);
        let ty = memory.value.map_or(instruction.ty, |value| query.type_of(value));
        if ThreadScope::of_memory(address_space).is_none() {
            return Some(format!("in address space {address_space}"));
        } else if ty != TypeId::I32 && ty != TypeId::FLOAT {
            return Some(format!("of `{}`", types.spell(ty)));
        } else if memory.access.align.bytes().is_some_and(|bytes| bytes < 4) {
            return Some("that is not aligned".into());
        }
    }
    let (major, minor) = query.plan::<Versions>()?.language;
    let lacks_fences = (major, minor) < FIRST_WITH_FENCES && needs_fences(instruction.op) != (false, false);
    lacks_fences.then(|| format!("with an ordering, which needs Metal 3.2 (macOS 15) and not {major}.{minor},"))
}

fn describe(query: &Query, instruction: Instruction) -> Option<Subject> {
    let name = match instruction.op {
        Op::Load(_) | Op::Store(_) => format!("an atomic `{}`", instruction.op.keyword()),
        op => format!("`{}`", op.keyword()),
    };
    Some(Subject::other(obstacle(query, instruction).map_or(name.clone(), |obstacle| format!("{name} {obstacle}"))))
}

fn lower(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let instruction = rewriter.body.instruction(id);
    let op = instruction.op;
    let (Some(access), None) = (op.access(), obstacle(&rewriter.query(), instruction)) else { return Repair::Declined };
    let scope = ThreadScope::of(rewriter.module, access);
    if let Op::Fence(_) = op {
        fence(rewriter, scope);
        return Repair::Removed;
    }
    let (before, after) = needs_fences(op);
    if before {
        fence(rewriter, scope);
    }
    let result = access_memory(rewriter, id);
    if after {
        fence(rewriter, scope);
    }
    result.into()
}

fn fence(rewriter: &mut Rewriter, scope: ThreadScope) {
    let operands = [DEVICE_AND_THREADGROUP_MEMORY, SEQUENTIALLY_CONSISTENT, scope as i64];
    let operands = operands.map(|number| rewriter.int(TypeId::I32, number));
    call_declared(rewriter, "air.atomic.fence", TypeId::VOID, &operands, &[Attr::Nounwind]);
}

fn access_memory(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let Inst { op, ty, .. } = rewriter.body[id];
    let operands = rewriter.operands_of(id);
    let scope = ThreadScope::of_memory(rewriter.types().address_space(rewriter.type_of(operands[0]))?)?;
    let cell = Cell { pointer: operands[0], scope, versions: rewriter.plan()? };
    match (op, &operands[1..]) {
        (Op::Load(_), _) => {
            let bits = cell.call(rewriter, "load", TypeId::I32, &[]);
            Some(rewriter.bitcast(bits, ty))
        }
        (Op::Store(_), &[value]) => {
            let bits = rewriter.bitcast(value, TypeId::I32);
            Some(cell.call(rewriter, "store", TypeId::VOID, &[bits]))
        }
        (Op::Rmw { operation, .. }, &[value]) => cell.modify(rewriter, operation, value),
        (Op::CmpXchg { .. }, &[expected, desired]) => {
            let (old, succeeded) = cell.compare_exchange(rewriter, expected, desired);
            Some(if ty == TypeId::I32 { old } else { rewriter.assemble(ty, &[old, succeeded]) })
        }
        _ => None,
    }
}

/// Thirty-two bits of device or threadgroup memory.
struct Cell<'a> {
    pointer: Value,
    scope: ThreadScope,
    versions: &'a Versions,
}

impl Cell<'_> {
    /// `operands` are those between the pointer and the last ordering.
    fn call(&self, rewriter: &mut Rewriter, operation: &str, result: TypeId, operands: &[Value]) -> Value {
        let (data, suffix) = if result == TypeId::FLOAT { (result, "f32") } else { (TypeId::I32, "i32") };
        let mut arguments = vec![rewriter.pointing_to(self.pointer, data)];
        arguments.extend(operands);
        arguments.extend([RELAXED, self.scope as i64].map(|number| rewriter.int(TypeId::I32, number)));
        if self.versions.air >= FIRST_WITH_FLAGS {
            arguments.push(rewriter.null(TypeId::I32));
        }
        // Whether it is volatile, as all of Apple's are before Metal 4.1.
        arguments.push(rewriter.int(TypeId::I1, 1));
        let memory = if self.scope == ThreadScope::Device { "global" } else { "local" };
        let symbol = format!("air.atomic.{memory}.{operation}.{suffix}");
        call_declared(rewriter, &symbol, result, &arguments, &[Attr::Nounwind])
    }

    /// The function leaves what it found in place of the expected value, and has stored if the two are equal.
    fn compare_exchange(&self, rewriter: &mut Rewriter, expected: Value, desired: Value) -> (Value, Value) {
        let access = Access::aligned(Align::of_bytes(4));
        let slot = rewriter.stack_slot(TypeId::I32, 0);
        rewriter.store(slot, expected, access);
        let on_success = rewriter.int(TypeId::I32, RELAXED);
        self.call(rewriter, "cmpxchg.weak", TypeId::I32, &[slot, desired, on_success]);
        let old = rewriter.load(TypeId::I32, slot, access);
        (old, rewriter.compare(Predicate::Eq, old, expected))
    }

    fn modify(&self, rewriter: &mut Rewriter, operation: Rmw, value: Value) -> Option<Value> {
        let ty = rewriter.type_of(value);
        let has_floats = self.scope == ThreadScope::Device && self.versions.language >= FIRST_WITH_DEVICE_FLOATS;
        let name = match operation {
            Rmw::Xchg => {
                let bits = rewriter.bitcast(value, TypeId::I32);
                let old = self.call(rewriter, "xchg", TypeId::I32, &[bits]);
                return Some(rewriter.bitcast(old, ty));
            }
            Rmw::Add => "add.u",
            Rmw::Sub => "sub.u",
            Rmw::And => "and.u",
            Rmw::Or => "or.u",
            Rmw::Xor => "xor.u",
            Rmw::Max => "max.s",
            Rmw::Min => "min.s",
            Rmw::UMax => "max.u",
            Rmw::UMin => "min.u",
            Rmw::FAdd if has_floats => "add",
            Rmw::FSub if has_floats => "sub",
            _ => return self.modify_in_loop(rewriter, operation, value),
        };
        Some(self.call(rewriter, name, ty, &[value]))
    }

    fn modify_in_loop(&self, rewriter: &mut Rewriter, operation: Rmw, value: Value) -> Option<Value> {
        let first = self.call(rewriter, "load", TypeId::I32, &[]);
        let mut result = None;
        do_while(rewriter, first, |rewriter, expected| {
            let old = rewriter.bitcast(expected, rewriter.type_of(value));
            let new = updated(rewriter, operation, old, value);
            result = new.map(|_| old);
            let desired = rewriter.bitcast(new.unwrap_or(old), TypeId::I32);
            self.compare_exchange(rewriter, expected, desired)
        });
        result
    }
}
