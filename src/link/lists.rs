//! The arrays of `appending` linkage, such as `llvm.global_ctors`, which linking joins end to end.

use super::{Unit, conflict};
use crate::error::Result;
use crate::ir::*;

/// When an entry of one of LLVM's own arrays is kept.
pub enum Entry {
    Always,
    /// For as long as this global is.
    With(GlobalId),
    Never,
}

/// Whether the entries of an array are kept or dropped one by one.
pub fn is_list(global: &Global) -> bool {
    global.linkage == Linkage::Appending && global.name.starts_with(b"llvm.")
}

fn is_structor_list(global: &Global) -> bool {
    global.name == "llvm.global_ctors" || global.name == "llvm.global_dtors"
}

/// `is_pruning` is whether only what some names reach is to stay.
pub fn fate(scope: Scope, list: &Global, entry: Value, is_pruning: bool) -> Entry {
    let fields = scope.operands(entry);
    let owner = if is_structor_list(list) {
        // The third field names the data that the function initializes. Whoever defines that runs it.
        match fields.get(2).and_then(|&key| scope.global_behind(key)) {
            Some(key) if scope.module[key].is_declaration() => return Entry::Never,
            key => key,
        }
    } else if is_pruning && list.name == "llvm.compiler.used" {
        // Unlike `llvm.used`, it does not bind a linker.
        scope.global_behind(entry)
    } else if is_pruning && list.name == "llvm.global.annotations" {
        fields.first().and_then(|&annotated| scope.global_behind(annotated))
    } else {
        None
    };
    owner.map_or(Entry::Always, Entry::With)
}

/// One module's share of an array, in the joined module.
pub struct Part {
    pub unit: usize,
    pub variable: Global,
    pub element: TypeId,
    pub entries: Vec<Value>,
}

/// The parts of one array as one variable.
pub fn join(module: &mut Header, mut parts: Vec<Part>, units: &[Unit]) -> Result<Global> {
    if is_structor_list(&parts[0].variable) {
        add_missing_keys(module, &mut parts);
    }
    let first = &parts[0];
    let properties = |Part { element, variable, .. }: &Part| (*element, variable.is_constant, variable.section);
    if let Some(other) = parts.iter().find(|part| properties(part) != properties(first)) {
        let fault = format_args!("@{} has different elements, constness or sections in", first.variable.name);
        return Err(conflict(fault, &units[first.unit].name, &units[other.unit].name));
    }
    let entries: Vec<Value> = parts.iter().flat_map(|part| part.entries.iter().copied()).collect();
    let value_type = module.types.array(first.element, entries.len() as u64);
    let ty = module.pointer_to(value_type, module.types.address_space(first.variable.ty).unwrap_or(0));
    Ok(Global { ty, value_type, value: module.aggregate(value_type, &entries), ..first.variable.clone() })
}

/// Up to LLVM 8, the entries of a module may lack the third field.
fn add_missing_keys(module: &mut Header, parts: &mut [Part]) {
    let Some(element) = parts.iter().map(|part| part.element).find(|&ty| module.types.member_count(ty) == Some(3))
    else {
        return;
    };
    let Some(key_type) = module.types.member(element, 2) else { return };
    for part in parts {
        if module.types[part.element].children().eq(module.types[element].children().take(2)) {
            part.element = element;
            for entry in &mut part.entries {
                let mut fields: Vec<_> = (0..2).filter_map(|index| module.member(*entry, index)).collect();
                fields.push(module.null(key_type));
                *entry = module.aggregate(element, &fields);
            }
        }
    }
}
