//! Replaces types throughout a module.

use super::{Goal, Log};
use crate::ir::*;
use crate::version::Feature;

/// What each type that existed when it was made becomes.
pub struct TypeMap(Vec<TypeId>);

impl std::ops::Index<TypeId> for TypeMap {
    type Output = TypeId;

    #[inline(always)]
    fn index(&self, ty: TypeId) -> &TypeId {
        &self.0[ty.index()]
    }
}

impl TypeMap {
    /// Replaces the types for which `replace` has an answer, and rebuilds all that contain one.
    ///
    /// It must answer for every typed pointer or for none: the walk does not follow pointees.
    /// An identified struct gets a new identity, which the caller defines: they are returned as (old, new).
    pub fn with_undefined_structs(
        types: &Types,
        replace: impl Fn(&Type) -> Option<TypeId>,
    ) -> (Self, Vec<(TypeId, TypeId)>) {
        let all: Vec<TypeId> = types.ids().collect();
        let (mut map, mut seen, mut structs, mut walk) =
            (all.clone(), vec![false; all.len()], Vec::new(), PostOrder::default());
        for root in all {
            walk.start(root);
            while let Some(id) = walk.next(|id, edges| {
                let is_new = !std::mem::replace(&mut seen[id.index()], true);
                if is_new && !matches!(types[id], Type::Pointer { .. }) {
                    edges.follow(types[id].children());
                }
                is_new
            }) {
                let ty = &types[id];
                map[id.index()] = match replace(ty) {
                    Some(replacement) => replacement,
                    None if ty.children().all(|child| map[child.index()] == child) => id,
                    None if ty.is_identified() => {
                        structs.push((id, types.reserve()));
                        structs[structs.len() - 1].1
                    }
                    None => types.intern(ty.map_children(|child| map[child.index()])),
                };
            }
        }
        (Self(map), structs)
    }

    pub fn new(types: &Types, replace: impl Fn(&Type) -> Option<TypeId>) -> Self {
        let (map, structs) = Self::with_undefined_structs(types, replace);
        structs.into_iter().for_each(|(old, new)| types.define(new, types[old].map_children(|field| map[field])));
        map
    }

    /// The image of a type that may have been made since the map was.
    pub fn get(&self, ty: TypeId) -> TypeId {
        self.0.get(ty.index()).copied().unwrap_or(ty)
    }

    /// What each attribute list becomes.
    pub fn attribute_lists(&self, table: &AttributeTable) -> Vec<Attributes> {
        let has_type = |list: Attributes| {
            table.iter(list).any(|(_, attribute)| matches!(attribute, Attribute::Known(_, Payload::Type(_))))
        };
        let retype = |_, set: &mut Vec<Attribute>| {
            for attribute in set {
                if let Attribute::Known(_, Payload::Type(ty)) = attribute {
                    *ty = self[*ty];
                }
            }
        };
        table.ids().map(|list| if has_type(list) { table.edit(list, retype) } else { list }).collect()
    }

    #[inline]
    pub fn apply_to_op(&self, op: &mut Op, lists: &[Attributes]) {
        if let Some(ty) = op.explicit_type_mut() {
            *ty = self[*ty];
        }
        if let Op::Call(call) = op {
            call.attributes = lists[call.attributes.index()];
        }
    }

    fn apply_to_pool(&self, pool: &mut Pool) {
        for constant in &mut pool.constants {
            constant.ty = self[constant.ty];
            if let ConstantKind::Expression(op, _) = &mut constant.kind {
                self.apply_to_op(op, &[]);
            }
        }
        pool.asms.iter_mut().for_each(|asm| asm.signature = self[asm.signature]);
    }

    /// Changes every type in a module, and nothing else.
    pub fn apply(&self, module: &mut Module, goal: &Goal) {
        let lists = self.attribute_lists(&module.attributes);
        for global in &mut module.globals {
            (global.ty, global.value_type, global.attributes) =
                (self[global.ty], self[global.value_type], lists[global.attributes.index()]);
        }
        self.apply_to_pool(&mut module.pool);
        module.edit_bodies(
            goal.workers,
            || (),
            |(), _, body| {
                self.apply_to_pool(&mut body.pool);
                body.arguments.iter_mut().for_each(|ty| *ty = self[*ty]);
                for inst in &mut body.insts {
                    inst.ty = self[inst.ty];
                    self.apply_to_op(&mut inst.op, &lists);
                }
            },
        );
    }
}

/// Before byte types, integers carried raw memory, pointers included.
pub fn lower_byte_types(module: &mut Module, goal: &Goal, log: &mut Log) {
    let types = &module.types;
    if goal.has(Feature::ByteTypes)
        || module.typed_pointers
        || !types.ids().any(|ty| matches!(types[ty], Type::Byte(_)))
    {
        return;
    }
    log.note(Feature::ByteTypes);
    let integer = |ty: &Type| if let Type::Byte(bits) = ty { Some(types.int(*bits)) } else { None };
    TypeMap::new(types, integer).apply(module, goal);
    for index in 0..module.pool.constants.len() {
        module.pool.constants[index].kind = with_pointer_cast(module.scope(), module.pool.constant(index));
    }
    module.edit_bodies(
        goal.workers,
        || (),
        |(), module, body| {
            for index in 0..body.pool.constants.len() {
                body.pool.constants[index].kind = with_pointer_cast(module.scope_of(body), body.pool.constant(index));
            }
            for index in 0..body.insts.len() {
                let Inst { op, ty, operands, .. } = body.insts[index];
                body.insts[index].op = pointer_cast(module.scope_of(body), op, ty, body.pool.operands(operands));
            }
        },
    );
}

fn with_pointer_cast(scope: Scope, constant: ConstantRef) -> ConstantKind {
    match constant.kind {
        ConstantKind::Expression(op, flags) => {
            ConstantKind::Expression(pointer_cast(scope, op, constant.ty, constant.operands), flags)
        }
        other => other,
    }
}

/// A bitcast between bytes and a pointer is now one between an integer and a pointer, which has its own name if it goes
/// lane by lane.
fn pointer_cast(scope: Scope, op: Op, ty: TypeId, operands: &[Value]) -> Op {
    let is_pointer = |ty: TypeId| scope.types().space(ty).is_some();
    let keeps_shape = |from: Value| scope.types().shape(scope.type_of(from)) == scope.types().shape(ty);
    match (op, operands) {
        (Op::Cast(Cast::Bitcast), &[from]) if keeps_shape(from) => {
            match (is_pointer(scope.type_of(from)), is_pointer(ty)) {
                (true, false) => Op::Cast(Cast::PtrToInt),
                (false, true) => Op::Cast(Cast::IntToPtr),
                _ => op,
            }
        }
        _ => op,
    }
}
