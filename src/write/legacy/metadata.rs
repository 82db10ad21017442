//! Writes metadata as releases up to 3.5 have it: tuples whose operands are values with types.

use crate::bitstream::BlockWriter;
use crate::format::{metadata, metadata_2_7};
use crate::ir::{NodeKind, TypeId, Value};
use crate::version::Feature;
use crate::write::metadata::STRING;
use crate::write::numbering::Ids;

pub fn write_nodes(out: &mut BlockWriter, ids: Ids, nodes: &[Value]) {
    let (pool, mut operands) = (ids.scope.own_pool(), Vec::new());
    for node in nodes.iter().map(|node| pool.node(node.index())) {
        if node.kind == NodeKind::String {
            out.abbreviated_bytes(&STRING, &[], node.text());
            continue;
        }
        operands.clear();
        for &operand in node.operands {
            let operand = ids.scope.unwrapped(operand).unwrap_or(operand);
            operands.extend(if operand.is_none() {
                [ids.ty(TypeId::VOID), 0]
            } else {
                [ids.type_of(operand), ids.of(operand)]
            });
        }
        let code = match (node.kind == NodeKind::LocalTuple, ids.release.has(Feature::OldestRecordCodes)) {
            (false, false) => metadata::TUPLE_3_5,
            (true, false) => metadata::LOCAL_TUPLE_3_5,
            (false, true) => metadata_2_7::TUPLE,
            (true, true) => metadata_2_7::LOCAL_TUPLE,
        };
        out.record(code, &operands);
    }
}
