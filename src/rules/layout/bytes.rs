//! The alignment of `i8`, which every shader from DXC sets to 32 bits.

use bstr::{BString, ByteSlice};
use hashbrown::HashMap;

use crate::driver::prelude::*;
use crate::passes::datalayout::{edit_specifiers, number, specifiers};

pub static RULES: &[Rule] = &[Rule {
    id: "padded-bytes",
    kind: Syntax,
    applies: lacks(Feature::PaddedBytes),
    machines: Machines::All,
    treatment: Treatment::Rewritten,
    why: "That alignment becomes only the preferred one, as in `i8:8:32`. A module that keeps bytes in an array or a \
          struct, or steps over them, is refused if they would move. A valid shader does neither.",
    evidence: "DataLayout.cpp, \"i8 must be 8-bit aligned\"",
    hooks: &[Hook::Header {
        stage: Stage::Input,
        when: If(|_, header| specifiers(header).any(|own| unpadded(own).is_some())),
        fix: Some(align_naturally),
    }],
}];

/// What takes the place of a specifier that pads bytes.
fn unpadded(specifier: &[u8]) -> Option<BString> {
    let mut alignments = specifier.strip_prefix(b"i8:")?.split_str(":").map(number);
    let required = alignments.next()?.filter(|&bits| bits != 8)?;
    Some(format!("i8:8:{}", alignments.next().flatten().unwrap_or(required).max(8)).into())
}

fn align_naturally(rewriter: &mut HeaderRewriter) -> bool {
    let old = rewriter.query().layout().clone();
    let mut new = old.clone();
    new.set_integer_alignment(8, 1);
    if let Some(ty) = moved_type(rewriter, &old, &new) {
        let what = format!("`{}` in memory, under a datalayout that pads `i8`,", rewriter.types.spell(ty));
        rewriter.log.refuse(Subject::other(what));
    }
    edit_specifiers(rewriter.header, |_, list| {
        for specifier in list {
            *specifier = unpadded(specifier).unwrap_or_else(|| specifier.clone());
        }
    })
}

/// A type whose layout matters to the program and is not the same under both. That of a lone byte does not.
fn moved_type(rewriter: &HeaderRewriter, old: &DataLayout, new: &DataLayout) -> Option<TypeId> {
    let types = &rewriter.types;
    let indexed = |pool: &Pool| -> Vec<TypeId> {
        pool.constants().filter_map(|(_, constant)| Some(constant.operation()?.as_gep()?.source_type)).collect()
    };
    let in_bodies = rewriter.survey(|query, body| {
        let laid_out = |&id: &InstId| {
            let instruction = body.instruction(id);
            let held = match instruction.op {
                Op::Gep { source, .. } => return Some(source),
                Op::Alloca(slot) if query.unsigned(instruction.operands[0]) != Some(1) => return Some(slot.ty),
                Op::Alloca(slot) => slot.ty,
                _ => instruction.as_memory_access(query.scope)?.accessed_type,
            };
            types.is_aggregate(held).then_some(held)
        };
        body.order().iter().filter_map(laid_out).chain(indexed(&body.pool)).collect::<Vec<_>>()
    });
    let variables = rewriter.iter_globals().map(|(_, global)| global.value_type).filter(|&ty| types.is_aggregate(ty));
    let mut pending: Vec<_> = variables.chain(indexed(&rewriter.header.pool)).chain(in_bodies.concat()).collect();

    let mut sides = [(old, HashMap::new()), (new, HashMap::new())];
    let mut seen = hashbrown::HashSet::new();
    pending.reverse();
    while let Some(ty) = pending.pop() {
        if !seen.insert(ty) {
            continue;
        }
        let [before, after] = sides.each_mut().map(|(layout, extents)| {
            let size = layout.extent(types, ty, extents).map(|extent| extent.size);
            (size, layout.field_offsets(types, ty, extents).map(|(offsets, _)| offsets))
        });
        if before != after {
            return Some(ty);
        }
        if types.is_aggregate(ty) {
            pending.extend(types[ty].children().filter(|&member| types.is_aggregate(member)));
        }
    }
    None
}
