//! Reads the type table: LLVM 2.9's structural one, or the one with identified structs.

use bstr::BString;
use smallvec::SmallVec;

use super::blocks::{Blocks, place};
use super::origin::Evidence;
use super::tables::out_of_range;
use crate::bitstream::Subblock;
use crate::error::{Error, Result, ensure};
use crate::format::fields::{Fields, check_table_size, narrow};
use crate::format::{self, list, types};
use crate::ir::{FunctionType, Module, StructType, TargetType, Type, TypeEntry, TypeId};
use crate::limits;
use crate::version::Feature;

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
    let ids = check_children(&entries)
        .and_then(|()| module.add_type_table(entries, is_structural))
        .map_err(|error| error.at(block.extent().start, place(format::block::TYPES)))?;
    module.type_names = type_names.into_iter().map(|(index, name)| (ids[index], name)).collect();
    Ok(ids)
}

fn entry(code: u32, fields: &mut Fields, name: &mut BString) -> Result<TypeEntry> {
    let mut children = SmallVec::new();
    // Until the table is complete, `void` holds the place of each child.
    let mut adopt = |id: u64| {
        children.push(id as usize);
        TypeId::VOID
    };
    let shape = match code {
        types::INTEGER | types::BYTE => {
            let bits = fields.next()?;
            ensure!((1..=limits::INTEGER_BITS).contains(&bits), "an integer type has {bits} bits");
            if code == types::BYTE { Type::Byte(bits as u32) } else { Type::Int(bits as u32) }
        }
        types::POINTER => {
            let pointee = Some(adopt(fields.next()?));
            Type::Pointer { pointee, address_space: narrow(fields.or_zero(), "address space")? }
        }
        types::OPAQUE_POINTER => Type::Pointer { pointee: None, address_space: fields.small("address space")? },
        types::ARRAY => Type::Array { length: fields.next()?, element: adopt(fields.next()?) },
        types::VECTOR => {
            let lanes = fields.small("vector length")?;
            ensure!(lanes > 0, "a vector has no lanes");
            Type::Vector { lanes, element: adopt(fields.next()?), scalable: fields.or_zero() != 0 }
        }
        types::FUNCTION | types::FUNCTION_3_0 => {
            let variadic = fields.flag()?;
            fields.take((code == types::FUNCTION_3_0).into())?;
            let result = adopt(fields.next()?);
            Type::Function(Box::new(FunctionType {
                result,
                parameters: fields.rest().iter().copied().map(adopt).collect(),
                variadic,
            }))
        }
        types::LITERAL_STRUCT | types::IDENTIFIED_STRUCT | types::OPAQUE => {
            let name = (code != types::LITERAL_STRUCT).then(|| std::mem::take(name));
            let (opaque, packed) = (code == types::OPAQUE, fields.or_zero() != 0);
            Type::Struct(Box::new(StructType {
                name,
                packed,
                opaque,
                fields: fields.rest().iter().copied().map(adopt).collect(),
            }))
        }
        types::TARGET => {
            let count = fields.next()?;
            let types = fields.take(count)?.iter().copied().map(adopt).collect();
            Type::Target(Box::new(TargetType { name: std::mem::take(name), types, numbers: fields.rest().into() }))
        }
        _ => format::SIMPLE_TYPES
            .iter()
            .find(|(own, _)| *own == code)
            .ok_or_else(|| Error::unknown("type record", code))?
            .1
            .clone(),
    };
    Ok(TypeEntry { shape, children })
}

/// Gives each struct its first name. Returns all the names.
fn apply_names(entries: &mut [TypeEntry], block: Subblock, blocks: &Blocks) -> Result<Vec<(usize, BString)>> {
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

fn check_children(entries: &[TypeEntry]) -> Result<()> {
    let missing = entries.iter().flat_map(|entry| &entry.children).find(|&&child| child >= entries.len());
    missing.map_or(Ok(()), |child| Err(out_of_range("type", child)))
}
