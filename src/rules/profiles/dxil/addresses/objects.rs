//! Which variables a pointer can lead into.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::super::merges::choices;
use super::super::operations::KnownPointees;
use super::linear::{Address, Sizes};
use crate::ir::*;
use crate::limits;
use crate::passes::pointers::Place;

/// What a pointer points to, if it is the start of a variable, a parameter or a record.
pub fn type_of_object(scope: Scope, known: &KnownPointees, base: Value) -> Option<TypeId> {
    let body = scope.body?;
    let place = match base.inst().map(|id| body.instruction(id)) {
        Some(instruction) => match instruction.op {
            Op::Alloca(slot) => return (scope.unsigned(instruction.operands[0]) == Some(1)).then_some(slot.ty),
            Op::Call(_) => Place::Result(instruction.operands[0].global()?),
            _ => return None,
        },
        None if base.is(Kind::Argument) => Place::Parameter(body.function, base.index() as u32),
        None => return scope.global(base).filter(|own| !own.is_function()).map(|variable| variable.value_type),
    };
    scope.types().pointee(scope.type_of(base)).or(known.0.get(&place).copied())
}

/// The `phi`s and `select`s of pointers that lead only into variables and stack slots of the entry block. Those are in
/// scope everywhere.
pub struct MergedPointers {
    /// In the order of the body, each with those variables.
    pub merges: Vec<InstId>,
    pub objects: HashMap<InstId, SmallVec<[Value; 2]>>,
    /// Every offset that they merge is a multiple of this.
    pub unit: i64,
}

impl MergedPointers {
    pub fn find(scope: Scope, body: &Body, sizes: &mut Sizes, known: &KnownPointees) -> Self {
        let is_merge = |inst: &Inst| {
            matches!(inst.op, Op::Phi | Op::Select) && matches!(scope.types()[inst.ty], Type::Pointer { .. })
        };
        let mut merges: Vec<_> = body.iter().filter(|(_, inst)| is_merge(inst)).map(|(id, _)| id).collect();
        let in_entry: hashbrown::HashSet<_> = body.iter_blocks().take(1).flat_map(|(_, insts)| insts).collect();
        let is_object = |base: Value| {
            let is_slot = |id: InstId| matches!(body[id].op, Op::Alloca(_)) && in_entry.contains(&id);
            base.inst().is_none_or(is_slot) && type_of_object(scope, known, base).is_some()
        };

        let mut unit = 0;
        let mut users: HashMap<InstId, Vec<InstId>> = HashMap::new();
        // An object that reaches a merge, or `None` for something that is not known.
        let mut arrivals: Vec<(InstId, Option<Value>)> = Vec::new();
        for &id in &merges {
            for choice in choices(body.instruction(id)) {
                let Some(Address { base, offset, terms, .. }) = Address::of(scope, sizes, choice) else {
                    arrivals.push((id, None));
                    continue;
                };
                unit = terms.iter().map(|term| term.stride).chain([offset]).fold(unit, greatest_common_divisor);
                match base.inst().filter(|&own| is_merge(&body[own])) {
                    Some(merge) => users.entry(merge).or_default().push(id),
                    None if scope.constant(base).is_some_and(ConstantRef::is_undefined) => {}
                    None => arrivals.push((id, is_object(base).then_some(base))),
                }
            }
        }
        let mut objects: HashMap<_, _> = merges.iter().map(|&id| (id, SmallVec::new())).collect();
        while let Some((id, arrival)) = arrivals.pop() {
            let Some(own) = objects.get_mut(&id) else { continue };
            let passed_on = match arrival {
                Some(object) if own.contains(&object) => continue,
                Some(object) if own.len() < limits::SHADER_MERGED_VALUES => {
                    own.push(object);
                    arrival
                }
                _ => objects.remove(&id).and(None),
            };
            arrivals.extend(users.get(&id).into_iter().flatten().map(|&user| (user, passed_on)));
        }
        merges.retain(|id| objects.contains_key(id));
        Self { merges, objects, unit }
    }
}

fn greatest_common_divisor(mut one: i64, mut other: i64) -> i64 {
    while other != 0 {
        (one, other) = (other, one % other);
    }
    one.abs()
}
