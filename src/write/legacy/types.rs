//! Writes LLVM 2.9's structural types, whose names are in a block of their own.

use crate::bitstream::BlockWriter;
use crate::format::{self, list, types};
use crate::write::numbering::Ids;

pub fn write(out: &mut BlockWriter, ids: Ids) {
    out.block(format::TYPES_2_9, 3, |out| {
        out.record(types::COUNT, &[ids.numbering.types.order.len() as u64]);
        let mut operands = Vec::new();
        for &ty in &ids.numbering.types.order {
            match crate::write::types::record(ids, ty, &mut operands) {
                types::LITERAL_STRUCT | types::IDENTIFIED_STRUCT => out.record(format::STRUCT_2_9, &operands),
                types::OPAQUE => out.record(types::OPAQUE, &[]),
                code => out.record(code, &operands),
            }
        }
    });
}

pub fn write_names(out: &mut BlockWriter, ids: Ids) {
    let module = ids.scope.module;
    let of_structs =
        ids.numbering.types.order.iter().filter_map(|&ty| Some((ty, module.types.as_struct(ty)?.name.as_ref()?)));
    let listed = module.type_names.iter().map(|(ty, name)| (*ty, name));
    let all = of_structs.chain(listed.filter(|&(ty, name)| !module.types.is_named(ty, name)));
    let mut named = all.filter(|(_, name)| !name.is_empty()).peekable();
    if named.peek().is_some() {
        out.block(format::TYPE_NAMES_2_9, 3, |out| {
            named.for_each(|(ty, name)| out.text(list::ENTRY, &[ids.ty(ty)], name))
        });
    }
}
