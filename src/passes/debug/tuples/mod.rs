//! Debug info up to LLVM 3.6, which is plain tuples whose fields each release arranged anew.
//!
//! Both directions go by way of LLVM 3.7's specialized nodes, so the rules on debug nodes serve these releases too.

mod descriptor;
mod layouts;
mod lower;
mod raise;
mod tags;

pub use layouts::Layout;
pub use lower::{Placement, Placements, expression_tuple, lower};
pub use raise::raise;
pub use tags::OPERATION_PIECE;

use crate::ir::{Build, Header, MODULE_FLAGS, TypeId};
use crate::version::{Field, Release};

/// Named metadata that holds the subprograms which nothing else would.
pub const UNREFERENCED: &str = "bcshift.unreferenced.subprograms";
const UNITS: &str = "llvm.dbg.cu";
/// The named metadata of LLVM 2.9, and the fields of a compile unit that replaced them.
const UNIT_LISTS: [(&str, Field); 4] = [
    ("llvm.dbg.sp", Field::Subprograms),
    ("llvm.dbg.gv", Field::Globals),
    ("llvm.dbg.enum", Field::Enums),
    ("llvm.dbg.ty", Field::RetainedTypes),
];

/// From 3.4 on, a reader discards debug info unless this flag has its own number.
fn set_version(header: &mut Header, release: Release) {
    const NAME: &str = "Debug Info Version";
    const WARNING: i64 = 2;
    header.remove_module_flag(NAME);
    let version = release.values().debug_info_version;
    if version != 0 {
        let flag = [
            header.wrapped_int(TypeId::I32, WARNING),
            header.string(NAME),
            header.wrapped_int(TypeId::I32, version as i64),
        ];
        let flag = header.tuple(&flag);
        header.named_list_mut(MODULE_FLAGS).push(flag);
    }
    header.named_lists.retain(|list| list.name != MODULE_FLAGS || !list.nodes.is_empty());
}

/// The list in which LLVM 2.9 keeps the variables of a function (DebugInfo.cpp, `getFnSpecificMDNode`).
fn variable_list_name(function: &[u8]) -> Vec<u8> {
    let is_objective_c = function.contains(&b'[');
    let spell = |&byte: &u8| if is_objective_c && b"[] :+()".contains(&byte) { b'.' } else { byte };
    b"llvm.dbg.lv.".iter().copied().chain(function.iter().map(spell)).collect()
}
