//! Gives the types of several modules one table.
//!
//! Two identified structs become one if they have the same shape throughout, and the same name but for the number that
//! LLVM appends to tell namesakes apart. An opaque struct becomes the first definition of its name.

use bstr::{BStr, BString, ByteSlice};
use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;

use super::Unit;
use crate::error::Result;
use crate::ir::*;
use crate::limits;

/// Returns what each type of each unit has become, by [`TypeId::index`].
pub fn unify(joined: &mut Header, units: &[Unit]) -> Result<Vec<Vec<TypeId>>> {
    if let [Unit { module, .. }] = units {
        joined.types = module.types.clone();
        joined.type_names = module.type_names.clone();
        joined.has_structless_cycles = module.has_structless_cycles;
        joined.has_self_containing_structs = module.has_self_containing_structs;
        return Ok(vec![module.types.ids().collect()]);
    }
    let graph = Graph::of(units);
    let classes = graph.classes();
    let is_structural = units.iter().any(|unit| unit.module.has_structless_cycles);
    let ids = joined.add_type_table(graph.entries(&classes), is_structural)?;
    let mut images = graph.stands_for.iter().map(|&node| ids[classes[node]]);
    let maps: Vec<Vec<_>> = units.iter().map(|unit| images.by_ref().take(unit.module.types.len()).collect()).collect();
    let mut taken = HashSet::new();
    for (unit, map) in units.iter().zip(&maps) {
        let names = unit.module.type_names.iter().filter(|(_, name)| taken.insert(name));
        joined.type_names.extend(names.map(|(ty, name)| (map[ty.index()], name.clone())));
    }
    Ok(maps)
}

/// The types of all units, one unit after the other.
struct Graph<'a> {
    types: Vec<&'a Type>,
    children: Vec<SmallVec<[usize; 4]>>,
    /// Each node itself, or for an opaque struct its definition.
    stands_for: Vec<usize>,
}

impl<'a> Graph<'a> {
    fn of(units: &'a [Unit]) -> Self {
        let mut types = Vec::new();
        let mut children: Vec<SmallVec<_>> = Vec::new();
        for own in units.iter().map(|unit| &unit.module.types) {
            let first = types.len();
            types.extend(own.ids().map(|id| &own[id]));
            children.extend(own.ids().map(|id| own[id].children().map(|child| first + child.index()).collect()));
        }
        let mut definitions = HashMap::new();
        for spell in [|name| name, stem] as [fn(&BStr) -> &BStr; 2] {
            for (node, ty) in types.iter().enumerate().filter(|(_, ty)| !is_opaque(ty)) {
                name_of(ty).map(|name| definitions.entry(spell(name)).or_insert(node));
            }
        }
        let definition = |ty: &'a Type| {
            let name = name_of(ty).filter(|name| is_opaque(ty) && !name.is_empty())?;
            definitions.get(name).or(definitions.get(stem(name))).copied()
        };
        let stands_for: Vec<_> = types.iter().enumerate().map(|(node, ty)| definition(ty).unwrap_or(node)).collect();
        children.iter_mut().flatten().for_each(|child| *child = stands_for[*child]);
        Self { types, children, stands_for }
    }

    /// Numbers the nodes so that equal numbers mean one type. All of one shape start out as equal, and are told apart
    /// by their children until that changes nothing, which finds recursive types equal too.
    fn classes(&self) -> Vec<usize> {
        let (mut classes, mut count) =
            numbered(self.types.iter().map(|ty| with_name(shape(ty), |name| stem(name).into())));
        for _ in 0..limits::TYPE_MERGE_ROUNDS {
            let signatures = self.children.iter().zip(&classes).map(|(children, &own)| {
                (own, children.iter().map(|&child| classes[child]).collect::<SmallVec<[_; 4]>>())
            });
            let (refined, refined_count) = numbered(signatures);
            if refined_count == count {
                return classes;
            }
            classes = refined;
            count = refined_count;
        }
        (0..self.types.len()).collect()
    }

    /// One for each class, in the order of their numbers.
    fn entries(&self, classes: &[usize]) -> Vec<TypeEntry> {
        let mut entries = Vec::new();
        let mut taken: HashSet<BString> = HashSet::new();
        for (node, &class) in classes.iter().enumerate() {
            if class < entries.len() {
                continue;
            }
            let is_used = self.stands_for[node] == node;
            let shape = with_name(shape(self.types[node]), |name| match name.is_empty() || !is_used {
                true => BString::default(),
                false => {
                    let numbered =
                        (class..).map(|number| [name.as_bytes(), format!(".{number}").as_bytes()].concat().into());
                    let mut candidates = std::iter::once(BString::from(name)).chain(numbered);
                    candidates.find(|candidate| taken.insert(candidate.clone())).unwrap_or_default()
                }
            });
            entries
                .push(TypeEntry { shape, children: self.children[node].iter().map(|&child| classes[child]).collect() });
        }
        entries
    }
}

/// Gives equal keys equal numbers, in the order in which they first appear. Also returns how many there are.
fn numbered<K: Eq + std::hash::Hash>(keys: impl Iterator<Item = K>) -> (Vec<usize>, usize) {
    let mut numbers = HashMap::new();
    let number = |key| {
        let next = numbers.len();
        *numbers.entry(key).or_insert(next)
    };
    let numbered = keys.map(number).collect();
    (numbered, numbers.len())
}

fn shape(ty: &Type) -> Type {
    ty.map_children(|_| TypeId::VOID)
}

fn with_name(mut ty: Type, rename: impl FnOnce(&BStr) -> BString) -> Type {
    if let Type::Struct(fields) = &mut ty
        && let Some(name) = &mut fields.name
    {
        *name = rename(name.as_bstr());
    }
    ty
}

fn name_of(ty: &Type) -> Option<&BStr> {
    match ty {
        Type::Struct(fields) => fields.name.as_ref().map(|name| name.as_bstr()),
        _ => None,
    }
}

fn is_opaque(ty: &Type) -> bool {
    matches!(ty, Type::Struct(fields) if fields.opaque)
}

/// `struct.node` for `struct.node.12`.
fn stem(name: &BStr) -> &BStr {
    match name.rsplit_once_str(".") {
        Some((stem, number)) if !number.is_empty() && number.iter().all(u8::is_ascii_digit) => stem.as_bstr(),
        _ => name,
    }
}
