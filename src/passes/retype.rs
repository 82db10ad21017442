//! Replaces types throughout a module.

use crate::driver::HeaderRewriter;
use crate::ir::*;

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
        let mut map = all.clone();
        let mut seen = vec![false; all.len()];
        let mut structs = Vec::new();
        let mut walk = PostOrder::default();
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
        for (old, new) in structs {
            types.define(new, types[old].map_children(|field| map[field]));
        }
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
        for constant in pool.constants_mut() {
            constant.ty = self[constant.ty];
            if let ConstantKind::Expression(op, _) = &mut constant.kind {
                self.apply_to_op(op, &[]);
            }
        }
        for asm in pool.asms_mut() {
            asm.signature = self[asm.signature];
        }
    }

    /// Changes every type in a module, and nothing else.
    pub fn apply(&self, rewriter: &mut HeaderRewriter) {
        let lists = self.attribute_lists(&rewriter.attributes);
        for global in &mut rewriter.globals {
            global.ty = self[global.ty];
            global.value_type = self[global.value_type];
            global.attributes = lists[global.attributes.index()];
        }
        self.apply_to_pool(&mut rewriter.header.pool);
        rewriter.rewrite_bodies(|rewriter| {
            self.apply_to_pool(&mut rewriter.body.pool);
            for ty in &mut rewriter.body.arguments {
                *ty = self[*ty];
            }
            for inst in rewriter.body.all_insts_mut() {
                inst.ty = self[inst.ty];
                self.apply_to_op(&mut inst.op, &lists);
            }
        });
    }
}
