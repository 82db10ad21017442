//! Writes metadata as 3.6 and later have it, and the parts that all releases share.

use super::Era;
use super::numbering::Ids;
use crate::bitstream::Encoding::{Array, Blob, Fixed, Vbr};
use crate::bitstream::{Abbreviation, BitWriter, BlockWriter};
use crate::format::{block, metadata, metadata_2_7};
use crate::ir::{NodeKind, NodeRef, Value};
use crate::version::{DebugKind, Feature, Layout, Word};

pub const WIDTH: u32 = 3;
pub const STRING: Abbreviation = Abbreviation { index: 0, code: metadata::STRING, operands: &[Array, Fixed(8)] };
const STRINGS: Abbreviation = Abbreviation { index: 0, code: metadata::STRINGS, operands: &[Vbr(6), Vbr(6), Blob] };
const TUPLE: Abbreviation = Abbreviation { index: 1, code: metadata::TUPLE, operands: &[Array, Vbr(6)] };
const VALUE: Abbreviation = Abbreviation { index: 2, code: metadata::VALUE, operands: &[Vbr(6), Vbr(6)] };
const LOCATION: Abbreviation = Abbreviation { index: 3, code: 7, operands: &[Fixed(1), Vbr(6), Vbr(6), Array, Vbr(6)] };

pub fn abbreviations(ids: Ids) -> &'static [Abbreviation] {
    match (ids.release.has(Feature::UntypedMetadata), ids.release.has(Feature::PackedStrings)) {
        (false, _) => &[STRING],
        (true, false) => &[STRING, TUPLE, VALUE, LOCATION],
        (true, true) => &[STRINGS, TUPLE, VALUE, LOCATION],
    }
}

/// The module's nodes, its named metadata, and what is attached to variables and declarations.
pub fn write_module_block<E: Era>(out: &mut BlockWriter, ids: Ids) {
    let (module, nodes) = (ids.scope.module, &ids.numbering.pool.nodes);
    if nodes.is_empty() && module.named_lists.is_empty() {
        return;
    }
    out.block(block::METADATA, WIDTH, |out| {
        E::nodes(out, ids, nodes);
        let code =
            if ids.release.has(Feature::OldestRecordCodes) { metadata_2_7::NAMED_LIST } else { metadata::NAMED_LIST };
        for list in &module.named_lists {
            out.text(metadata::NAME, &[], &list.name);
            out.record(code, &list.nodes.iter().map(|&node| ids.of(node)).collect::<Vec<_>>());
        }
        for &id in ids.numbering.globals.order.iter().filter(|&&id| !module[id].attachments.is_empty()) {
            let attachments = module[id].attachments.iter().flat_map(|&attachment| ids.attachment(attachment));
            out.record(
                metadata::GLOBAL_ATTACHMENT,
                &[ids.of(id.into())].into_iter().chain(attachments).collect::<Vec<_>>(),
            );
        }
    });
}

pub fn write_kinds(out: &mut BlockWriter, ids: Ids) {
    out.block(
        if ids.release.has(Feature::Identification) { block::METADATA_KINDS } else { block::METADATA },
        WIDTH,
        |out| {
            for (name, id) in ids.numbering.metadata_kinds.iter().zip(0..) {
                out.text(metadata::KIND, &[id], name);
            }
        },
    );
}

pub fn write_nodes(out: &mut BlockWriter, ids: Ids, nodes: &[Value]) {
    let pool = ids.scope.own_pool();
    let (strings, others) = nodes.split_at(nodes.partition_point(|node| pool.node_kind(*node) == NodeKind::String));
    let texts = strings.iter().map(|string| pool.node(string.index()).text());
    if ids.release.lacks(Feature::PackedStrings) {
        texts.for_each(|text| out.abbreviated_bytes(&STRING, &[], text));
    } else if !strings.is_empty() {
        let mut lengths = BitWriter::default();
        texts.clone().for_each(|text| lengths.append(|bits| bits.vbr6(text.len() as u64)));
        let mut blob = lengths.finish();
        let offset = blob.len() as u64;
        blob.reserve(texts.clone().map(|text| text.len()).sum());
        texts.for_each(|text| blob.extend_from_slice(text));
        out.abbreviated_bytes(&STRINGS, &[strings.len() as u64, offset], &blob);
    }

    let mut operands = Vec::with_capacity(32);
    for node in others.iter().map(|node| pool.node(node.index())) {
        operands.clear();
        match node.kind {
            NodeKind::Debug(kind) => {
                if let Some(layout) = kind.layout(ids.release) {
                    debug_node(ids, node, kind, layout, &mut operands);
                }
                match kind {
                    DebugKind::Location => out.abbreviated(&LOCATION, &operands),
                    _ => out.record(kind.schema().code, &operands),
                }
            }
            NodeKind::Value => out.abbreviated(&VALUE, &[ids.type_of(node.operands[0]), ids.of(node.operands[0])]),
            NodeKind::ArgumentList => {
                operands.extend(node.operands.iter().map(|&operand| ids.of(operand)));
                out.record(metadata::ARGUMENT_LIST, &operands);
            }
            _ => {
                operands.extend(node.operands.iter().map(|&operand| ids.optional_node(operand)));
                if node.distinct {
                    out.record(metadata::DISTINCT_TUPLE, &operands)
                } else {
                    out.abbreviated(&TUPLE, &operands)
                }
            }
        }
    }
}

#[inline]
fn debug_node(ids: Ids, node: NodeRef, kind: DebugKind, layout: &Layout, operands: &mut Vec<u64>) {
    let (numbers, references) = (node.numbers(), node.operands);
    let header_field = layout.header_field.map_or(0, |bits| bits.to_operand(numbers[usize::from(bits.slot)]));
    operands.push(layout.marker | header_field | u64::from(node.distinct));
    for &word in layout.words {
        match word {
            Word::Number(slot) => operands.push(numbers[usize::from(slot)]),
            Word::Reference(slot) => operands.push(ids.optional_node(references[usize::from(slot)])),
            Word::Bits(bits) => operands.push(bits.to_operand(numbers[usize::from(bits.slot)])),
            Word::OptionalReference(slot) => {
                operands.extend(references[usize::from(slot)].some().map(|node| ids.optional_node(node)))
            }
            Word::RequiredReference(slot) => operands.push(ids.of(references[usize::from(slot)])),
            Word::Zero => operands.push(0),
            Word::Numbers => operands.extend_from_slice(node.tail()),
            Word::References => operands
                .extend(references[kind.schema().references.len()..].iter().map(|&node| ids.optional_node(node))),
        }
    }
}
