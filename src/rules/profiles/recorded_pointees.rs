//! Pointee types that a graphics driver reads, and that no use of the pointer would give back.
//!
//! They are written into metadata when pointers become opaque, and taken from there when they get types again.

use hashbrown::HashMap;

use super::metal::pointees::stated_pointees;
use super::named_struct;
use crate::air;
use crate::driver::prelude::*;
use crate::passes::pointers::{Guidance, Place};

pub static RULES: &[Rule] = &[
    Rule {
        id: "driver-pointees",
        kind: Meaning,
        applies: other("a pointee that a graphics driver reads")
            .only_if(|conversion| conversion.source_has_typed_pointers && !conversion.typed_pointers),
        machines: Machines::Only(&[Arch::Air64, Arch::Dxil]),
        treatment: Treatment::Encoded,
        why: "The pointees of a function that the driver calls or supplies go into `!arg_eltypes` and `!ret_eltype`. \
              `!opaque_eltypes` has the name of each struct without a body, since no constant can have that type.",
        evidence: "docs/pointers.md",
        hooks: &[Hook::Pass { stage: Stage::Input, run: record }],
    },
    Rule {
        id: "recorded-driver-pointees",
        kind: Meaning,
        applies: other("metadata that holds pointees for a graphics driver")
            .only_if(|conversion| conversion.typed_pointers && !conversion.source_has_typed_pointers),
        machines: Machines::Only(&[Arch::Air64, Arch::Dxil]),
        treatment: Treatment::Encoded,
        why: "It goes, once the pointers have those types.",
        evidence: "docs/pointers.md",
        hooks: &[
            Hook::Pass { stage: Stage::Input, run: read_opaque_structs },
            Hook::Attachment {
                kinds: |_, name| KINDS.iter().any(|own| own.as_bytes() == name),
                when: Once(|_, _| true),
                fix: Some(|_, _| Repair::Removed),
            },
        ],
    },
];

const OF_ARGUMENTS: &str = "arg_eltypes";
const OF_RESULT: &str = "ret_eltype";
/// Alternates the index of a parameter, or [`RESULT`], with the name of a struct.
const OF_OPAQUE_STRUCTS: &str = "opaque_eltypes";
const KINDS: [&str; 3] = [OF_ARGUMENTS, OF_RESULT, OF_OPAQUE_STRUCTS];
const RESULT: i64 = -1;

fn record(rewriter: &mut HeaderRewriter) {
    let stated: HashMap<_, _> = stated_pointees(rewriter).into_iter().collect();
    let entries: hashbrown::HashSet<_> = air::entries(rewriter).map(|entry| entry.function).collect();
    let is_shader = rewriter.conversion.triple.arch() == Arch::Dxil;
    for id in rewriter.select_globals(|global| global.is_function() && !global.is_intrinsic()) {
        if !(is_shader || entries.contains(&id) || rewriter[id].is_declaration()) {
            continue;
        }
        for (kind, operands) in KINDS.into_iter().zip(records_of(rewriter, id, &stated)) {
            if operands.is_empty() {
                continue;
            }
            let attachment = Attachment { kind: rewriter.add_metadata_kind(kind), node: rewriter.tuple(&operands) };
            let attach = |list: &mut Vec<Attachment>| {
                list.retain(|own| own.kind != attachment.kind);
                list.push(attachment);
            };
            if rewriter.edit_body(id, |_, body, _| attach(body.attachments_mut())).is_none() {
                attach(&mut rewriter[id].attachments);
            }
            rewriter.log.note();
        }
    }
}

/// The operands for each of [`KINDS`]. What other metadata states already is left out.
fn records_of(module: &mut Header, id: GlobalId, stated: &HashMap<Place, TypeId>) -> [Vec<Value>; 3] {
    let signature = module.types.signature(module[id].value_type).clone();
    let parameters = (0..).zip(signature.parameters).map(|(index, ty)| (Place::Parameter(id, index), index.into(), ty));
    let [mut of_arguments, mut of_result, mut of_opaque_structs] = [const { Vec::new() }; 3];
    for (place, index, ty) in parameters.chain([(Place::Result(id), RESULT, signature.result)]) {
        let Type::Pointer { pointee: Some(pointee), .. } = module.types[ty] else { continue };
        if stated.get(&place) == Some(&pointee) || module.types.as_function(pointee).is_some() {
            continue;
        }
        let position = module.wrapped_int(TypeId::I32, index);
        if let Some(name) = module.types.as_struct(pointee).filter(|own| own.opaque).and_then(|own| own.name.clone()) {
            of_opaque_structs.extend([position, module.string(name)]);
            continue;
        }
        let example = module.undef(pointee);
        let example = module.wrap(example);
        if index == RESULT { of_result.push(example) } else { of_arguments.extend([position, example]) }
    }
    [of_arguments, of_result, of_opaque_structs]
}

fn read_opaque_structs(rewriter: &mut HeaderRewriter) {
    let Some(kind) = rewriter.metadata_kind(OF_OPAQUE_STRUCTS) else { return };
    let names = |scope: Scope, id: GlobalId, attachments: &[Attachment]| {
        let nodes = attachments.iter().filter(|own| own.kind == kind).map(|own| scope.tuple(own.node));
        let named = |pair: &[Value]| {
            let place = match scope.signed(scope.unwrapped(pair[0])?)? {
                RESULT => Place::Result(id),
                index => Place::Parameter(id, index.try_into().ok()?),
            };
            Some((place, scope.string(pair[1])?.to_string()))
        };
        nodes.flat_map(|operands| operands.chunks_exact(2)).filter_map(named).collect::<Vec<_>>()
    };
    let mut found = rewriter.survey(|query, body| names(query.scope, body.function, body.attachments())).concat();
    found.extend(rewriter.iter_globals().flat_map(|(id, global)| names(rewriter.scope(), id, &global.attachments)));
    let mut structs = HashMap::new();
    let pointees: Vec<_> = found
        .into_iter()
        .map(|(place, name)| {
            (place, *structs.entry(name).or_insert_with_key(|name| named_struct(&rewriter.types, name)))
        })
        .collect();
    rewriter.plan_mut::<Guidance>().suggest(pointees);
}
