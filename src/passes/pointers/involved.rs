//! Picks out the instructions that have to do with pointers. Inference and typing each sweep them several times, and
//! in most bodies they are a minority.

use crate::ir::*;
use crate::passes::retype::TypeMap;
use crate::version::Intrinsic;

/// What a call needs to know about a global of the opaque module.
#[derive(Clone, Copy)]
pub struct Callee {
    pub signature: TypeId,
    pub has_body: bool,
    pub is_intrinsic: bool,
}

impl Callee {
    pub fn of(global: &Global) -> Self {
        Self { signature: global.value_type, has_body: global.has_body, is_intrinsic: has_fixed_pointees(global) }
    }
}

/// Whether it is an intrinsic whose pointees do not follow from its uses. A vendor's, of which we know only that its
/// name spells a pointer, takes any pointee, as an ordinary function does.
pub fn has_fixed_pointees(global: &Global) -> bool {
    let spells_pointer = || global.name.windows(3).any(|own| matches!(own, [b'.', b'p', b'0'..=b'9']));
    global.is_intrinsic() && (Intrinsic::candidates(&global.name).next().is_some() || !spells_pointer())
}

/// In the order of the body.
pub fn instructions(scope: Scope, body: &Body, map: &TypeMap, callees: &[Callee]) -> Box<[InstId]> {
    let has_pointer = |ty: TypeId| map[ty] != ty;
    let is_involved = |id: InstId| match body[id].op {
        Op::Call(call) => {
            let callee = body.operands(id)[0].global().map(|callee| callees[callee.index()]);
            has_pointer(call.signature)
                || callee.is_none_or(|callee| callee.signature != call.signature)
                || scope.types().signature(call.signature).variadic
        }
        Op::Compare(_) | Op::Ret => body.operands(id).first().is_some_and(|&first| has_pointer(scope.type_of(first))),
        op => {
            matches!(op, Op::Load(_) | Op::Store(_) | Op::Rmw { .. } | Op::CmpXchg { .. } | Op::LandingPad { .. })
                | has_pointer(body[id].ty)
        }
    };
    let mut involved = vec![InstId(0); body.order().len()];
    let mut count = 0;
    for &id in body.order() {
        involved[count] = id;
        count += usize::from(is_involved(id));
    }
    involved[..count].into()
}
