//! Turns the functions that bodies have asked for into declarations of the module.

use bstr::{BStr, BString, ByteSlice};
use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;

use super::*;
use crate::version::Intrinsic;
use crate::workers::Workers;

impl Header {
    /// Goes through the bodies in order, so that the result does not depend on which thread asked first.
    pub fn declare_pending(&mut self, bodies: &mut [Body], workers: Workers) {
        let wanted: HashSet<&BStr> =
            bodies.iter().flat_map(|body| &body.pool.declarations).map(|wanted| wanted.name.as_bstr()).collect();
        if wanted.is_empty() {
            return;
        }
        let namesakes = self.iter_globals().filter_map(|(id, global)| {
            let overloaded = || Intrinsic::candidates(&global.name).next().filter(|base| base.is_overloaded());
            let base = || wanted.get(BStr::new(overloaded().filter(|_| global.is_intrinsic())?.name()));
            Some((key(wanted.get(global.name.as_bstr()).or_else(base)?, global.value_type), id))
        });
        let mut known: HashMap<_, _> = namesakes.collect();
        drop(wanted);

        let mut work = Vec::new();
        let mut asked_before = HashMap::new();
        for Pool { declarations, constants, values, .. } in bodies.iter_mut().map(|body| &mut body.pool) {
            let mut callees = SmallVec::<[Value; 4]>::new();
            // Declarations are made in the order of their constants, which are among the last.
            let pending =
                constants.iter().rev().filter(|constant| matches!(constant.kind, ConstantKind::Declaration(_)));
            let types: SmallVec<[TypeId; 4]> = pending.take(declarations.len()).map(|constant| constant.ty).collect();
            for asked in std::mem::take(declarations).into_iter().zip(types.into_iter().rev()) {
                callees.push(*asked_before.entry(asked).or_insert_with_key(|(wanted, ty)| {
                    let function = self.declared(wanted, *ty, &mut known);
                    self.pointer_cast(function.into(), *ty)
                }));
            }
            work.extend((!callees.is_empty()).then_some((constants, values, callees)));
        }
        workers.fold(&mut work, Vec::new, |replacements, (constants, values, callees)| {
            replacements.clear();
            replacements.extend(constants.iter_mut().enumerate().map(|(index, constant)| match constant.kind {
                ConstantKind::Declaration(position) => {
                    constant.kind = ConstantKind::Undef;
                    callees[position as usize]
                }
                _ => Value::new(Kind::LocalConstant, index),
            }));
            values.iter_mut().for_each(|value| *value = value.looked_up(Kind::LocalConstant, replacements));
        });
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
