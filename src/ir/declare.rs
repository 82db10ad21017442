//! Turns the functions that bodies have asked for into declarations of the module.

use bstr::BString;
use hashbrown::{HashMap, HashSet};

use super::*;
use crate::workers::Workers;

impl Module {
    /// Goes through the bodies in order, so that the result does not depend on which thread asked first.
    pub fn declare_pending(&mut self, workers: Workers) {
        let wanted: HashSet<&BString> =
            self.bodies.iter().flat_map(|body| &body.pool.declarations).map(|wanted| &wanted.name).collect();
        if wanted.is_empty() {
            return;
        }
        let namesakes = self.iter_globals().filter(|(_, global)| wanted.contains(&global.name));
        let mut known: HashMap<_, _> =
            namesakes.map(|(id, global)| (key(&global.name, global.value_type), id)).collect();
        drop(wanted);
        let mut bodies = std::mem::take(&mut self.bodies);
        let mut work = Vec::new();
        for body in bodies.iter_mut().filter(|body| !body.pool.declarations.is_empty()) {
            let declarations = std::mem::take(&mut body.pool.declarations);
            let mut callees = vec![Value::NONE; body.pool.constants.len()];
            for (constant, callee) in body.pool.constants.iter_mut().zip(&mut callees) {
                if let ConstantKind::Declaration(index) = constant.kind {
                    let function = self.declared(&declarations[index as usize], constant.ty, &mut known);
                    *callee = self.pointer_cast(function.into(), constant.ty);
                    constant.kind = ConstantKind::Undef;
                }
            }
            work.push((body, callees));
        }
        workers.fold(
            &mut work,
            || (),
            |(), (body, callees)| {
                for value in body.pool.values.iter_mut().filter(|value| value.is(Kind::LocalConstant)) {
                    *value = callees[value.index()].some().unwrap_or(*value);
                }
            },
        );
        self.bodies = bodies;
    }

    fn pointer_cast(&mut self, pointer: Value, ty: TypeId) -> Value {
        match self.types.space(self.type_of(pointer)) == self.types.space(ty) {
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
        let key = key(&wanted.name, wanted.signature);
        match known.get(&key) {
            // A private namesake is not the library's function: it steps aside.
            Some(&id) if self[id].linkage.is_local() => {
                self[id].name = self.unused_name(&wanted.name);
            }
            Some(&id) => return id,
            None => {}
        }
        let Declaration { name, signature: value_type, attributes } = wanted.clone();
        let id = self.add_global(Global {
            name,
            kind: GlobalKind::Function,
            ty,
            value_type,
            attributes,
            ..Global::default()
        });
        known.insert(key, id);
        id
    }
}

/// An intrinsic is asked for by its base name, so its type tells the overloads apart until they are mangled.
fn key(name: &BString, signature: TypeId) -> (BString, Option<TypeId>) {
    (name.clone(), name.starts_with(b"llvm.").then_some(signature))
}
