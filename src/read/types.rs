//! Reads the type table: LLVM 2.9's structural one, or the one with identified structs.

use bstr::BString;
use smallvec::SmallVec;

use super::blocks::{Blocks, place};
use super::fields::{Fields, check_table_size, narrow};
use super::origin::Evidence;
use super::tables::out_of_range;
use crate::bitstream::Subblock;
use crate::error::{Error, Result, ensure};
use crate::format::{self, list, types};
use crate::ir::{FunctionType, Module, PostOrder, StructType, TargetType, Type, TypeId};
use crate::limits;
use crate::version::Feature;

/// A type whose children are still numbers of the file's, listed apart in the order of [`Type::children`].
struct Entry {
    shape: Type,
    children: SmallVec<[usize; 4]>,
}

const UNRESOLVED: TypeId = TypeId::VOID;

/// Returns the type for each of the file's numbers. `names` is LLVM 2.9's block of type names.
pub fn read(
    module: &mut Module,
    block: Subblock,
    names: Option<Subblock>,
    blocks: &Blocks,
    evidence: &mut Evidence,
) -> Result<Vec<TypeId>> {
    let is_structural = block.id == format::TYPES_2_9;
    let (mut entries, mut name) = (Vec::new(), BString::default());
    blocks.each_record(block, |record| {
        match record.code {
            types::COUNT => {}
            types::NAME => name = Fields::of(record).text()?,
            code => {
                if matches!(code, types::FUNCTION | types::FUNCTION_3_0) {
                    evidence.note(Feature::ShortFunctionTypes, code == types::FUNCTION);
                }
                let code = if is_structural && code == format::STRUCT_2_9 { types::LITERAL_STRUCT } else { code };
                let mut fields = Fields::of(record);
                entries.push(entry(code, &mut fields, &mut name)?);
                check_table_size(entries.len())?;
                fields.skip_rest(code)?;
            }
        }
        Ok(())
    })?;

    let has_pointer = |typed: bool| {
        entries.iter().any(|entry| matches!(entry.shape, Type::Pointer { pointee, .. } if pointee.is_some() == typed))
    };
    if has_pointer(false) {
        evidence.typed_pointers = Some(false);
        // Readers that take both kinds of pointer in one file make all of them opaque.
        for entry in &mut entries {
            if let Type::Pointer { pointee, .. } = &mut entry.shape {
                *pointee = None;
                entry.children.clear();
            }
        }
    } else if has_pointer(true) {
        evidence.typed_pointers = Some(true);
    }

    let type_names = names.map(|names| apply_names(&mut entries, names, blocks)).transpose()?.unwrap_or_default();
    let ids = build(module, entries, is_structural)
        .map_err(|error| error.at(block.extent().start, place(format::block::TYPES)))?;
    module.types.settle();
    module.type_names = type_names.into_iter().map(|(index, name)| (ids[index], name)).collect();
    Ok(ids)
}

fn entry(code: u32, fields: &mut Fields, name: &mut BString) -> Result<Entry> {
    let mut children = SmallVec::new();
    let mut adopt = |ids: &[u64]| {
        children.extend(ids.iter().map(|&id| id as usize));
        vec![UNRESOLVED; ids.len()]
    };
    let shape = match code {
        types::INTEGER | types::BYTE => {
            let bits = fields.next()?;
            ensure!((1..=limits::INTEGER_BITS).contains(&bits), "an integer type has {bits} bits");
            if code == types::BYTE { Type::Byte(bits as u32) } else { Type::Int(bits as u32) }
        }
        types::POINTER => {
            let pointee = adopt(fields.take(1)?).pop();
            Type::Pointer { pointee, space: narrow(fields.or_zero(), "address space")? }
        }
        types::OPAQUE_POINTER => Type::Pointer { pointee: None, space: fields.small("address space")? },
        types::ARRAY => Type::Array { length: fields.next()?, element: adopt(fields.take(1)?)[0] },
        types::VECTOR => {
            let lanes = fields.small("vector length")?;
            ensure!(lanes > 0, "a vector has no lanes");
            Type::Vector { lanes, element: adopt(fields.take(1)?)[0], scalable: fields.or_zero() != 0 }
        }
        types::FUNCTION | types::FUNCTION_3_0 => {
            let variadic = fields.flag()?;
            fields.take((code == types::FUNCTION_3_0).into())?;
            let result = adopt(fields.take(1)?)[0];
            Type::Function(Box::new(FunctionType { result, parameters: adopt(fields.rest()), variadic }))
        }
        types::LITERAL_STRUCT | types::IDENTIFIED_STRUCT | types::OPAQUE => {
            let name = (code != types::LITERAL_STRUCT).then(|| std::mem::take(name));
            let (opaque, packed) = (code == types::OPAQUE, fields.or_zero() != 0);
            Type::Struct(Box::new(StructType { name, packed, opaque, fields: adopt(fields.rest()) }))
        }
        types::TARGET => {
            let count = fields.next()?;
            let types = adopt(fields.take(count)?);
            Type::Target(Box::new(TargetType { name: std::mem::take(name), types, numbers: fields.rest().into() }))
        }
        _ => format::SIMPLE_TYPES
            .iter()
            .find(|(own, _)| *own == code)
            .ok_or_else(|| Error::unknown("type record", code))?
            .1
            .clone(),
    };
    Ok(Entry { shape, children })
}

/// Gives each struct its first name. Returns all the names.
fn apply_names(entries: &mut [Entry], block: Subblock, blocks: &Blocks) -> Result<Vec<(usize, BString)>> {
    let mut names = Vec::new();
    blocks.each_record(block, |record| {
        ensure!(record.code == list::ENTRY, "the type names have a record of code {}", record.code);
        let mut fields = Fields::of(record);
        let (index, name) = (fields.next()? as usize, fields.text()?);
        match &mut entries.get_mut(index).ok_or_else(|| out_of_range("type", index))?.shape {
            Type::Struct(fields) if fields.name.as_ref().is_none_or(|own| own.is_empty()) => {
                fields.name = Some(name.clone())
            }
            _ => {}
        }
        names.push((index, name));
        Ok(())
    })?;
    Ok(names)
}

fn build(module: &mut Module, mut entries: Vec<Entry>, is_structural: bool) -> Result<Vec<TypeId>> {
    if let Some(child) = entries.iter().flat_map(|entry| &entry.children).find(|&&child| child >= entries.len()) {
        return Err(out_of_range("type", child));
    }
    check_members(&entries)?;

    // A cycle needs a type that can be mentioned before it is complete.
    let mut cyclic = back_edges(&entries, |entry| !entry.shape.is_identified());
    ensure!(is_structural || cyclic.is_empty(), "a type refers to itself without an identified struct in between");
    if !cyclic.is_empty() {
        identify_cyclic_structs(&mut entries);
        cyclic = back_edges(&entries, |entry| !entry.shape.is_identified());
        module.has_structless_cycles = !cyclic.is_empty();
    }
    let by_value = |entry: &Entry| !matches!(entry.shape, Type::Pointer { .. });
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
            let Entry { shape, children } = &mut entries[index];
            let mut resolved = children.iter().map(|&child| ids[child].unwrap_or(UNRESOLVED));
            let mut ty = std::mem::replace(shape, Type::Void).with_children(|_| resolved.next().unwrap_or(UNRESOLVED));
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

fn check_members(entries: &[Entry]) -> Result<()> {
    for entry in entries {
        for (position, &child) in entry.children.iter().enumerate() {
            let fits = match (&entry.shape, &entries[child].shape) {
                (Type::Vector { .. }, element) => matches!(
                    element,
                    Type::Int(_) | Type::Byte(_) | Type::Float(_) | Type::Pointer { .. } | Type::Target(_)
                ),
                (Type::Function(_), Type::Void) => position == 0,
                (Type::Function(_), Type::Label | Type::Metadata) => position != 0,
                (Type::Target(_), _) | (Type::Pointer { .. }, Type::Function(_)) => true,
                (_, member) => !matches!(member, Type::Void | Type::Label | Type::Metadata | Type::Function(_)),
            };
            ensure!(fits, "type {child} cannot be part of the type that has it");
        }
    }
    Ok(())
}

/// One entry of each cycle that passes only through entries which `passes` accepts.
fn back_edges(entries: &[Entry], passes: impl Fn(&Entry) -> bool) -> Vec<usize> {
    // Every cycle has a step forward, and most tables have none.
    let steps_forward = |(index, entry): (usize, &Entry)| {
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
fn identify_cyclic_structs(entries: &mut [Entry]) {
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
            let Entry { shape, children } = &mut entries[index];
            if let Type::Struct(fields) = shape
                && !children.iter().all(|&child| is_finite[child])
            {
                fields.name.get_or_insert_default();
            }
            is_finite[index] = shape.is_identified() || children.iter().all(|&child| is_finite[child]);
        }
    }
}
