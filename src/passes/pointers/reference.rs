//! Takes pointee types from another module that has them.

use std::fmt;
use std::sync::Arc;

use bstr::BString;
use hashbrown::HashMap;
use md5::{Digest, Md5};

use super::pointees::{Place, Pointees};
use crate::ir::*;
use crate::passes::retype::TypeMap;

/// The header of a module with typed pointers.
#[derive(Clone)]
pub struct Reference {
    module: Arc<Header>,
    /// Of its file. It tells two references apart in the digest of the settings that `--resume` compares.
    hash: [u8; 16],
}

impl fmt::Debug for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Reference").field(&self.module.source_filename).field(&self.hash).finish()
    }
}

impl Reference {
    pub fn new(module: Module, file: &[u8]) -> Self {
        let module = Arc::new(Header { pool: Pool::default(), ..module.header });
        Self { module, hash: Md5::digest(file).into() }
    }

    /// Gives pointees to the functions, variables and structs that the reference has by the same name and shape.
    pub(super) fn fill(&self, module: &Header, map: &TypeMap, pointees: &mut Pointees) {
        let foreign = &self.module.types;
        let own = &module.types;
        let structs: HashMap<_, _> = named_structs(own).map(|(ty, name)| (name.clone(), ty)).collect();
        let mut importer = Importer { foreign, own, map, structs: &structs, copies: HashMap::new() };
        let mut take = |place: Place, theirs: TypeId| {
            if let Some(pointee) = foreign.pointee(theirs).and_then(|pointee| importer.import(pointee)) {
                pointees.fill(place, pointee);
            }
        };
        let namesakes: HashMap<_, _> = self.module.iter_globals().map(|(_, global)| (&global.name, global)).collect();
        for (id, global) in module.iter_globals().filter(|(_, global)| !global.name.is_empty()) {
            let Some(namesake) = namesakes.get(&global.name).filter(|namesake| namesake.kind == global.kind) else {
                continue;
            };
            match (foreign.as_function(namesake.value_type), own.as_function(global.value_type)) {
                (Some(theirs), Some(ours)) if theirs.parameters.len() == ours.parameters.len() => {
                    take(Place::Result(id), theirs.result);
                    for (&ty, index) in theirs.parameters.iter().zip(0..) {
                        take(Place::Parameter(id, index), ty);
                    }
                }
                (None, None) => take(Place::Variable(id), namesake.value_type),
                _ => {}
            }
        }
        for (theirs, name) in named_structs(foreign) {
            if let Some(&ours) =
                structs.get(name).filter(|&&ours| own.member_count(ours) == foreign.member_count(theirs))
            {
                for (field, index) in foreign[theirs].children().zip(0..) {
                    take(Place::Field(ours, index), field);
                }
            }
        }
    }
}

pub fn named_structs(types: &Types) -> impl Iterator<Item = (TypeId, &BString)> {
    types.ids().filter_map(|ty| Some((ty, types.as_struct(ty)?.name.as_ref().filter(|name| !name.is_empty())?)))
}

/// Copies types from one module to another. A struct that both have by name is the same struct.
struct Importer<'a> {
    foreign: &'a Types,
    own: &'a Types,
    map: &'a TypeMap,
    structs: &'a HashMap<BString, TypeId>,
    /// `None` while a type's parts are being copied.
    copies: HashMap<TypeId, Option<TypeId>>,
}

impl Importer<'_> {
    /// `None` for a type that contains itself without a struct in between, as only LLVM 2.9 allows.
    fn import(&mut self, root: TypeId) -> Option<TypeId> {
        // A struct is named first and defined later, so that a cycle through it ends there.
        let mut undefined = Vec::new();
        let copy = self.name(root, &mut undefined);
        while let Some((theirs, ours)) = undefined.pop() {
            let fields =
                self.foreign[theirs].map_children(|field| self.name(field, &mut undefined).unwrap_or(TypeId::I8_PTR));
            self.own.define(ours, fields);
        }
        copy
    }

    fn name(&mut self, root: TypeId, undefined: &mut Vec<(TypeId, TypeId)>) -> Option<TypeId> {
        let foreign = self.foreign;
        let mut walk = PostOrder::from(root);
        while let Some(ty) = walk.next(|ty, edges| {
            let is_new = self.copies.try_insert(ty, None).is_ok();
            if is_new && !foreign[ty].is_identified() {
                edges.follow(foreign[ty].children());
            }
            is_new
        }) {
            let copy = match foreign.as_struct(ty).and_then(|theirs| theirs.name.as_ref()) {
                Some(name) => Some(self.structs.get(name).map(|&ours| self.map.get(ours)).unwrap_or_else(|| {
                    undefined.push((ty, self.own.reserve()));
                    undefined[undefined.len() - 1].1
                })),
                None => foreign[ty]
                    .children()
                    .all(|child| self.copies[&child].is_some())
                    .then(|| self.own.intern(foreign[ty].map_children(|child| self.copies[&child].unwrap_or(child)))),
            };
            self.copies.insert(ty, copy);
        }
        self.copies[&root]
    }
}
