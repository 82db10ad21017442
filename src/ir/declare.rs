//! Turns the functions that bodies have asked for into declarations of the module.

use bstr::{BStr, BString, ByteSlice};
use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;

use super::*;
use crate::version::Intrinsic;
use crate::workers::Workers;

/// What has been declared for each request so far: a function, or a cast of one to the type that was asked for.
#[derive(Default)]
pub struct Declared(HashMap<Declaration, SmallVec<[(TypeId, Value); 1]>>);

impl Declared {
    fn get(&self, wanted: &Declaration, ty: TypeId) -> Option<Value> {
        self.0.get(wanted)?.iter().find(|(own, _)| *own == ty).map(|&(_, callee)| callee)
    }

    /// Whether all that a body has asked for has been declared.
    pub fn covers(&self, body: &Body) -> bool {
        requests(body).all(|(_, wanted, ty)| self.get(wanted, ty).is_some())
    }

    /// Has a body that is [covered](Self::covers) use the declarations. `replacements` is scratch space.
    pub fn resolve(&self, body: &mut Body, replacements: &mut Vec<Value>) {
        if body.pool.declarations.is_empty() {
            return;
        }
        replacements.clear();
        replacements.extend(body.pool.constant_ids());
        for (id, wanted, ty) in requests(body) {
            replacements[id.index()] = self.get(wanted, ty).unwrap_or(id);
        }
        let Pool { declarations, constants, values, .. } = &mut body.pool;
        for constant in constants.iter_mut().filter(|constant| matches!(constant.kind, ConstantKind::Declaration(_))) {
            constant.kind = ConstantKind::Undef;
        }
        declarations.clear();
        for value in values {
            *value = value.looked_up(Kind::LocalConstant, replacements);
        }
    }
}

/// Each constant that stands for a function, with the request and its own type, from the last to the first.
fn requests(body: &Body) -> impl Iterator<Item = (Value, &Declaration, TypeId)> {
    let pool = &body.pool;
    let pending = pool.constants.iter().enumerate().rev().filter_map(|(index, constant)| match constant.kind {
        ConstantKind::Declaration(position) => {
            Some((pool.constant_id(index), &pool.declarations[position as usize], constant.ty))
        }
        _ => None,
    });
    // They are among the last constants, and most bodies have none.
    pending.take(pool.declarations.len())
}

impl Header {
    /// Declares what the bodies have asked for, and has them use it.
    pub fn declare_pending(&mut self, bodies: &mut [Body], workers: Workers) {
        let mut declared = Declared::default();
        self.declare_requested(bodies, &mut declared);
        if !declared.0.is_empty() {
            workers.fold(bodies, Vec::new, |replacements, body| declared.resolve(body, replacements));
        }
    }

    /// Goes through the bodies in order, so that the result does not depend on which thread asked first.
    pub fn declare_requested(&mut self, bodies: &[Body], declared: &mut Declared) {
        let mut missing = Vec::new();
        for body in bodies {
            let first = missing.len();
            missing.extend(requests(body).filter(|&(_, wanted, ty)| declared.get(wanted, ty).is_none()));
            missing[first..].reverse();
        }
        if missing.is_empty() {
            return;
        }
        let names: HashSet<&BStr> = missing.iter().map(|(_, wanted, _)| wanted.name.as_bstr()).collect();
        let namesakes = self.iter_globals().filter_map(|(id, global)| {
            let overloaded = || Intrinsic::candidates(&global.name).next().filter(|base| base.is_overloaded());
            let base = || names.get(BStr::new(global.is_intrinsic().then(overloaded)??.name()));
            Some((key(names.get(global.name.as_bstr()).or_else(base)?, global.value_type), id))
        });
        let mut known: HashMap<_, _> = namesakes.collect();
        for (_, wanted, ty) in missing {
            if declared.get(wanted, ty).is_none() {
                let function = self.declared(wanted, ty, &mut known);
                let callee = self.pointer_cast(function.into(), ty);
                declared.0.entry(wanted.clone()).or_default().push((ty, callee));
            }
        }
    }

    /// Gives a function the personality that a constant of its body, or a function that the body asked for, stands for.
    pub fn set_personality(&mut self, bodies: &[Body], function: GlobalId, personality: Value) {
        let Ok(index) = bodies.binary_search_by_key(&function, |body| body.function) else { return };

        let local = &bodies[index].pool;
        self[function].personality = match local.owns(personality).then(|| local.constants[personality.index()]) {
            Some(Constant { ty, kind: ConstantKind::Declaration(pending), .. }) => {
                let wanted = local.declarations[pending as usize].clone();
                self.global_named(&wanted.name).unwrap_or_else(|| self.add_declaration(wanted, ty)).into()
            }
            _ => Hoister::default().hoist(&mut self.pool, local, personality),
        };
    }

    fn add_declaration(&mut self, wanted: Declaration, ty: TypeId) -> GlobalId {
        let Declaration { name, signature: value_type, attributes } = wanted;
        self.add_global(Global { name, kind: GlobalKind::Function, ty, value_type, attributes, ..Global::default() })
    }

    fn pointer_cast(&mut self, pointer: Value, ty: TypeId) -> Value {
        match self.types.address_space(self.type_of(pointer)) == self.types.address_space(ty) {
            true => self.constant_bitcast(pointer, ty),
            false => self.expression(Op::Cast(Cast::AddrSpaceCast), ty, &[pointer]),
        }
    }

    fn declared(
        &mut self,
        wanted: &Declaration,
        ty: TypeId,
        known: &mut HashMap<(BString, Option<TypeId>), GlobalId>,
    ) -> GlobalId {
        let key = key(wanted.name.as_bstr(), wanted.signature);
        match known.get(&key) {
            // A private namesake is not the library's function: it steps aside.
            Some(&id) if self[id].linkage.is_local() => {
                self[id].name = self.unused_name(&wanted.name);
            }
            Some(&id) => return id,
            None => {}
        }
        let id = self.add_declaration(wanted.clone(), ty);
        known.insert(key, id);
        id
    }
}

/// An intrinsic is asked for by its base name, so its type tells the overloads apart until they are mangled.
fn key(name: &BStr, signature: TypeId) -> (BString, Option<TypeId>) {
    (name.into(), name.starts_with(b"llvm.").then_some(signature))
}
