//! Reads and writes the tables of constructors and destructors.

use crate::driver::{Conversion, HeaderRewriter};
use crate::ir::*;
use crate::version::Feature;

const CONSTRUCTORS: &str = "llvm.global_ctors";
pub const TABLES: [&str; 2] = [CONSTRUCTORS, "llvm.global_dtors"];

/// `zeroinitializer` can stand for any number of entries in a few bits.
pub fn is_too_long_to_list(module: &Header, table: GlobalId) -> bool {
    let Some(entries) = module.scope().constant(module[table].value) else { return false };
    entries.operands.is_empty() && module.types.member_count(entries.ty) > Some(crate::limits::UNROLLED_ELEMENTS)
}

/// The types of a table's fields and its entries, if it is well formed.
pub fn read(module: &mut Header, id: GlobalId) -> Option<(Vec<TypeId>, Vec<Vec<Value>>)> {
    let Type::Array { length, element } = module.types[module[id].value_type] else { return None };
    let fields = module.types.as_struct(element)?.fields.clone();
    let table = module[id].value;
    if !(2..=3).contains(&fields.len()) || is_too_long_to_list(module, id) {
        return None;
    }
    let entry = |index: u64| {
        let entry = module.member(table, index)?;
        (0..fields.len() as u64).map(|field| module.member(entry, field)).collect()
    };
    let entries = (0..if table.is_some() { length } else { 0 }).map(entry).collect::<Option<_>>()?;
    Some((fields, entries))
}

/// Gives a table these entries, cast to these types.
pub fn write(module: &mut Header, id: GlobalId, fields: &[TypeId], entries: &[Vec<Value>]) {
    let entry_type = module.types.tuple(fields);
    let mut members = Vec::new();
    for entry in entries {
        let cast: Vec<_> = entry.iter().zip(fields).map(|(&value, &ty)| module.constant_bitcast(value, ty)).collect();
        members.push(module.aggregate(entry_type, &cast));
    }
    let ty = module.types.array(entry_type, members.len() as u64);
    if module[id].value.is_some() || !members.is_empty() {
        module[id].value = module.aggregate(ty, &members);
    }
    module[id].ty = module.pointer_to(ty, module.types.address_space(module[id].ty).unwrap_or(0));
    module[id].value_type = ty;
}

/// Has a function run before every other constructor.
pub fn add_first_constructor(module: &mut Header, conversion: &Conversion, function: GlobalId) {
    let existing = module
        .global_named(CONSTRUCTORS)
        .and_then(|id| read(module, id).map(|(fields, entries)| (id, fields, entries)));
    let (id, fields, mut entries) = existing.unwrap_or_else(|| {
        let table = Global { name: CONSTRUCTORS.into(), linkage: Linkage::Appending, ..Global::default() };
        let fields = [TypeId::I32, module[function].ty, module.pointer_to(TypeId::I8, 0)];
        (
            module.add_global(table),
            fields[..if conversion.has(Feature::StructorData) { 3 } else { 2 }].into(),
            Vec::new(),
        )
    });
    let mut entry: Vec<_> = fields.iter().map(|&ty| module.null(ty)).collect();
    entry[1] = function.into();
    entries.insert(0, entry);
    write(module, id, &fields, &entries);
}

/// Adds an internal function that can be listed in either table. `emit` gives it all but its `ret`.
pub fn add_function(rewriter: &mut HeaderRewriter, stem: &str, emit: impl FnOnce(&mut Editor)) -> GlobalId {
    let value_type = rewriter.types.function(TypeId::VOID, &[], false);
    let name = rewriter.unused_name(stem.as_bytes());
    let ty = rewriter.pointer_to(value_type, rewriter.conversion.source_layout.program_address_space);
    let function = rewriter.add_global(Global {
        name,
        kind: GlobalKind::Function,
        ty,
        value_type,
        linkage: Linkage::Internal,
        has_body: true,
        ..Global::default()
    });
    let mut body = Body::new(function, Vec::new());
    let mut editor = Editor::new(rewriter.header, &mut body);
    emit(&mut editor);
    editor.emit(Op::Ret, TypeId::VOID, &[]);
    drop(editor);
    rewriter.add_body(body);
    function
}
