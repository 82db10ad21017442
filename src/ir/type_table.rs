//! Adds types that mention each other in any order, as the table of a bitcode file and the definitions of a text do.

use bstr::BString;
use smallvec::SmallVec;

use super::{Header, PostOrder, Type, TypeId};
use crate::error::{Error, Result, ensure};
use crate::limits;

/// A type whose children are still positions in its table, listed apart in the order of [`Type::children`].
pub struct TypeEntry {
    pub shape: Type,
    pub children: SmallVec<[usize; 4]>,
}

impl Header {
    /// Returns the type for each entry. In LLVM 2.9's structural table, a cycle needs no identified struct.
    pub fn add_type_table(&mut self, entries: Vec<TypeEntry>, is_structural: bool) -> Result<Vec<TypeId>> {
        let ids = build(self, entries, is_structural)?;
        self.types.settle();
        Ok(ids)
    }
}

fn build(module: &mut Header, mut entries: Vec<TypeEntry>, is_structural: bool) -> Result<Vec<TypeId>> {
    check_members(&entries)?;

    // A cycle needs a type that can be mentioned before it is complete.
    let mut cyclic = back_edges(&entries, |entry| !entry.shape.is_identified());
    ensure!(is_structural || cyclic.is_empty(), "a type refers to itself without an identified struct in between");
    if !cyclic.is_empty() {
        identify_cyclic_structs(&mut entries);
        cyclic = back_edges(&entries, |entry| !entry.shape.is_identified());
        module.has_structless_cycles = !cyclic.is_empty();
    }
    let by_value = |entry: &TypeEntry| !matches!(entry.shape, Type::Pointer { .. });
    module.has_self_containing_structs = !back_edges(&entries, by_value).is_empty();
    let is_endless = module.has_self_containing_structs
        && !back_edges(&entries, |entry| by_value(entry) && !entry.shape.is_identified()).is_empty();
    ensure!(!is_endless, "a type other than a struct contains itself");
    let types = &module.types;
    let mut ids: Vec<Option<TypeId>> =
        entries.iter().map(|entry| entry.shape.is_identified().then(|| types.reserve())).collect();
    cyclic.into_iter().for_each(|index| _ = ids[index].get_or_insert_with(|| types.reserve()));
    let is_reserved: Vec<bool> = ids.iter().map(Option::is_some).collect();

    let (mut seen, mut depths, mut walk) = (vec![false; entries.len()], vec![0; entries.len()], PostOrder::default());
    for root in 0..entries.len() {
        walk.start(root);
        while let Some(index) = walk.next(|index, edges| {
            edges.follow(entries[index].children.iter().copied().filter(|&child| !is_reserved[child] && !seen[index]));
            !std::mem::replace(&mut seen[index], true)
        }) {
            let TypeEntry { shape, children } = &mut entries[index];
            let mut resolved = children.iter().map(|&child| ids[child].unwrap_or(TypeId::VOID));
            let mut ty =
                std::mem::replace(shape, Type::Void).with_children(|_| resolved.next().unwrap_or(TypeId::VOID));
            let depth = 1 + children.iter().map(|&child| depths[child]).max().unwrap_or(0);
            if let Type::Struct(fields) = &mut ty
                && is_structural
                && depth > limits::TYPE_DEPTH / 2
                && ids[index].is_none()
            {
                // Structs that any later release would identify can nest without limit.
                (fields.name, ids[index]) = (Some(BString::default()), Some(types.reserve()));
            }
            match ids[index] {
                Some(reserved) => types.define(reserved, ty),
                None => {
                    ids[index] = Some(types.intern(ty));
                    depths[index] = depth;
                }
            }
            if depths[index] > limits::TYPE_DEPTH {
                return Err(Error::too_large("levels of nesting in a type", limits::TYPE_DEPTH));
            }
        }
    }
    Ok(ids.into_iter().flatten().collect())
}

fn check_members(entries: &[TypeEntry]) -> Result<()> {
    for entry in entries {
        for (position, &child) in entry.children.iter().enumerate() {
            let fits = entry.shape.can_have_child(position, &entries[child].shape);
            ensure!(fits, "type {child} cannot be part of the type that has it");
        }
    }
    Ok(())
}

/// One entry of each cycle that passes only through entries which `passes` accepts.
fn back_edges(entries: &[TypeEntry], passes: impl Fn(&TypeEntry) -> bool) -> Vec<usize> {
    // Every cycle has a step forward, and most tables have none.
    let steps_forward = |(index, entry): (usize, &TypeEntry)| {
        passes(entry) && entry.children.iter().any(|&child| child >= index && passes(&entries[child]))
    };
    if !entries.iter().enumerate().any(steps_forward) {
        return Vec::new();
    }
    let (mut entered, mut done) = (vec![false; entries.len()], vec![false; entries.len()]);
    let (mut walk, mut targets) = (PostOrder::default(), Vec::new());
    for root in 0..entries.len() {
        walk.start(root);
        while let Some(index) = walk.next(|index, edges| {
            let is_new = !std::mem::replace(&mut entered[index], true);
            if is_new && passes(&entries[index]) {
                edges.follow(entries[index].children.iter().copied().filter(|&child| passes(&entries[child])));
            } else if !is_new && !done[index] {
                targets.push(index);
            }
            is_new
        }) {
            done[index] = true;
        }
    }
    targets
}

/// Gives an identity to each literal struct that reaches a cycle.
fn identify_cyclic_structs(entries: &mut [TypeEntry]) {
    let (mut entered, mut is_finite) = (vec![false; entries.len()], vec![false; entries.len()]);
    let mut walk = PostOrder::default();
    for root in 0..entries.len() {
        walk.start(root);
        while let Some(index) = walk.next(|index, edges| {
            let is_new = !std::mem::replace(&mut entered[index], true);
            if is_new && !entries[index].shape.is_identified() {
                edges.follow(entries[index].children.iter().copied());
            }
            is_new
        }) {
            let TypeEntry { shape, children } = &mut entries[index];
            if let Type::Struct(fields) = shape
                && !children.iter().all(|&child| is_finite[child])
            {
                fields.name.get_or_insert_default();
            }
            is_finite[index] = shape.is_identified() || children.iter().all(|&child| is_finite[child]);
        }
    }
}
