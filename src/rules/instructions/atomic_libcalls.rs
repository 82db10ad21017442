//! Atomic operations that take a lock.

use crate::driver::prelude::*;
use crate::expand::atomics::updated;
use crate::expand::{call_library, do_while};
use crate::passes::subtarget::{FEATURES, PROCESSOR, Subtarget};

pub static RULES: &[Rule] = &[Rule {
    id: "oversized-atomics",
    kind: BackEnd,
    applies: loses(Feature::AtomicLibcalls),
    machines: Machines::Only(&[
        Arch::X86,
        Arch::X86_64,
        Arch::Arm,
        Arch::AArch64,
        Arch::Mips,
        Arch::Mips64,
        Arch::Wasm32,
        Arch::Wasm64,
    ]),
    treatment: Treatment::Rewritten,
    why: "It becomes a call of libatomic, as older clangs wrote themselves. An older back end calls \
              `__sync_*_16`, which no runtime has.",
    evidence: "AtomicExpandPass.cpp, `expandAtomicOpToLibcall`",
    hooks: &[Hook::Instruction {
        opcodes: &[Opcode::AtomicLoad, Opcode::AtomicStore, Opcode::CmpXchg, Opcode::AtomicRmw],
        when: If(|query, own| oversize(query, own).is_some()),
        fix: Some(|rewriter, id| call_libatomic(rewriter, id).into()),
    }],
}];

/// The size in bytes, if the machine has no instruction for it.
fn oversize(query: &Query, instruction: Instruction) -> Option<u64> {
    let view = instruction.as_memory_access(query.scope)?;
    let bytes = query.layout().bits(query.types(), view.accessed_type)? / 8;
    let has_cmpxchg16b = || {
        let text = |key| {
            query.function().and_then(|own| query.module.attributes.text(own.attributes, key)).unwrap_or_default()
        };
        Subtarget::new(query.conversion, text(PROCESSOR), text(FEATURES)).is_some_and(|own| own.has("cx16"))
    };
    let widest = match query.conversion.triple.arch() {
        Arch::AArch64 => 16,
        Arch::X86_64 if bytes == 16 && has_cmpxchg16b() => 16,
        Arch::Mips => 4,
        _ => 8,
    };
    (bytes > widest && query.types().address_space(query.type_of(view.pointer)) == Some(0)).then_some(bytes)
}

/// As C numbers them.
fn memory_order(rewriter: &mut Rewriter, ordering: Ordering) -> Value {
    let number = match ordering {
        Ordering::NotAtomic | Ordering::Unordered | Ordering::Monotonic => 0,
        Ordering::Acquire => 2,
        Ordering::Release => 3,
        Ordering::AcqRel => 4,
        Ordering::SeqCst => 5,
    };
    rewriter.int(TypeId::I32, number)
}

/// The functions for any size, which take every value by its address.
struct Library {
    ty: TypeId,
    size: Value,
    address: Value,
}

impl Library {
    fn call(
        &self,
        rewriter: &mut Rewriter,
        name: &str,
        result: TypeId,
        slots: &[Value],
        orderings: &[Ordering],
    ) -> Value {
        let mut arguments = vec![self.size];
        for &pointer in [self.address].iter().chain(slots) {
            arguments.push(rewriter.pointing_to(pointer, TypeId::I8));
        }
        for &ordering in orderings {
            arguments.push(memory_order(rewriter, ordering));
        }
        call_library(rewriter, name, result, &arguments, &[Attr::Nounwind])
    }

    fn slot(&self, rewriter: &mut Rewriter, value: Option<Value>) -> Value {
        let slot = rewriter.stack_slot(self.ty, 0);
        if let Some(value) = value {
            rewriter.store(slot, value, Access::PLAIN);
        }
        slot
    }

    fn load(&self, rewriter: &mut Rewriter, ordering: Ordering) -> Value {
        let slot = self.slot(rewriter, None);
        self.call(rewriter, "__atomic_load", TypeId::VOID, &[slot], &[ordering]);
        rewriter.load(self.ty, slot, Access::PLAIN)
    }

    /// Returns the old value, and whether it was the expected one.
    fn exchange(
        &self,
        rewriter: &mut Rewriter,
        expected: Value,
        new: Value,
        orderings: [Ordering; 2],
    ) -> (Value, Value) {
        let slots = [expected, new].map(|value| self.slot(rewriter, Some(value)));
        let answer = self.call(rewriter, "__atomic_compare_exchange", TypeId::I8, &slots, &orderings);
        (rewriter.load(self.ty, slots[0], Access::PLAIN), rewriter.cast(Cast::Trunc, answer, TypeId::I1))
    }
}

fn call_libatomic(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let instruction = rewriter.body.instruction(id);
    let bytes = oversize(&rewriter.query(), instruction)?;
    let MemoryView { access: Access { ordering, .. }, pointer, value, expected, accessed_type } =
        instruction.as_memory_access(rewriter.scope())?;
    let Inst { op, ty, .. } = rewriter.body[id];
    let size = rewriter.int(rewriter.types().int(rewriter.query().layout().pointer_bits(0)), bytes as i64);
    let library = Library { ty: accessed_type, size, address: pointer };
    match op {
        Op::Load(_) => Some(library.load(rewriter, ordering)),
        Op::Store(_) => {
            let slot = library.slot(rewriter, value);
            Some(library.call(rewriter, "__atomic_store", TypeId::VOID, &[slot], &[ordering]))
        }
        Op::CmpXchg { failure, .. } => {
            let (old, succeeded) = library.exchange(rewriter, expected?, value?, [ordering, failure]);
            Some(rewriter.assemble(ty, &[old, succeeded]))
        }
        Op::Rmw { operation, .. } => {
            let value = value?;
            let first = library.load(rewriter, Ordering::Monotonic);
            let mut result = None;
            do_while(rewriter, first, |rewriter, old| {
                let new = updated(rewriter, operation, old, value);
                result = new.and(Some(old));
                library.exchange(rewriter, old, new.unwrap_or(old), [ordering, ordering.without_release()])
            });
            result
        }
        _ => None,
    }
}
