//! Turns the functions that bodies have asked for into declarations of the module.

use bstr::BString;
use hashbrown::HashMap;

use super::*;

impl Module {
    /// Goes through the bodies in order, so that the result does not depend on which thread asked first.
    pub fn declare_pending(&mut self) {
        if self.bodies.iter().all(|body| body.pool.declarations.is_empty()) {
            return;
        }
        let mut known: HashMap<_, _> =
            self.iter_globals().map(|(id, global)| (key(&global.name, global.value_type), id)).collect();
        let mut bodies = std::mem::take(&mut self.bodies);
        for body in bodies.iter_mut().filter(|body| !body.pool.declarations.is_empty()) {
            let (declarations, mut resolved) = (std::mem::take(&mut body.pool.declarations), HashMap::new());
            for index in 0..body.pool.constants.len() {
                let Constant { ty, kind: ConstantKind::Declaration(pending), .. } = body.pool.constants[index] else {
                    continue;
                };
                let function = self.declared(&declarations[pending as usize], ty, &mut known).into();
                let cast = if self.types.space(self.type_of(function)) == self.types.space(ty) {
                    Cast::Bitcast
                } else {
                    Cast::AddrSpaceCast
                };
                let callee = match self.type_of(function) == ty {
                    true => function,
                    false => self.expression(Op::Cast(cast), ty, &[function]),
                };
                body.pool.constants[index].kind = ConstantKind::Undef;
                resolved.insert(body.pool.constant_id(index), callee);
            }
            for value in body.pool.values.iter_mut().filter(|value| value.is(Kind::LocalConstant)) {
                *value = resolved.get(value).copied().unwrap_or(*value);
            }
        }
        self.bodies = bodies;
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
                let names = (1..).map(|number| BString::from(format!("{}.{number}", wanted.name)));
                self[id].name =
                    names.into_iter().find(|name| !known.contains_key(&(name.clone(), None))).unwrap_or_default();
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
