//! Types that contain themselves, or too many others.

use crate::driver::prelude::*;
use crate::limits;

pub static RULES: &[Rule] = &[
    Rule {
        id: "struct-as-own-field",
        kind: Syntax,
        applies: other("a struct that is its own field")
            .only_if(|conversion| conversion.has(Feature::IdentifiedStructs)),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Such a struct has no size, and no record of an identified struct can hold it.",
        evidence: "BitcodeReader.cpp, `TYPE_CODE_STRUCT_NAMED`",
        hooks: &[Hook::Type {
            when: If(|query, ty| query.types().as_struct(ty).is_some_and(|own| own.fields.contains(&ty))),
        }],
    },
    Rule {
        id: "self-containing-structs",
        kind: Syntax,
        applies: lacks(Feature::SelfContainingStructs),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Such a struct has no size, and later readers reject it.",
        evidence: "Type.cpp, `StructType::checkBody`",
        hooks: &[Hook::Usage { check: refuse_cycles }],
    },
    Rule {
        id: "type-depth",
        kind: Syntax,
        applies: other("a type that would nest too deeply"),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Pointees add to the depth of a type, and the output has to stay within the limit that bcshift sets for \
              inputs.",
        evidence: "docs/limits.md",
        hooks: &[Hook::Usage { check: refuse_deep_types }],
    },
];

fn refuse_cycles(query: &Query, usage: &Usage, log: &mut Log) {
    if !query.module.has_self_containing_structs {
        return;
    }
    let types = query.types();
    let mut is_entered = vec![false; types.len()];
    let mut is_done = vec![false; types.len()];
    let mut has_cycle = false;
    for &(root, _) in &usage.types {
        let mut walk = PostOrder::from(root);
        while let Some(ty) = walk.next(|ty, edges| {
            let is_new = !std::mem::replace(&mut is_entered[ty.index()], true);
            has_cycle |= !is_new && !is_done[ty.index()];
            edges.follow(types[ty].children().filter(|_| is_new && types.is_aggregate(ty)));
            is_new
        }) {
            is_done[ty.index()] = true;
        }
    }
    if has_cycle {
        log.refuse(Subject::Rule);
    }
}

fn refuse_deep_types(query: &Query, usage: &Usage, log: &mut Log) {
    if nests_too_deeply(query.types(), usage) {
        log.refuse(Subject::other(format!("a type that would nest more than {} deep", limits::TYPE_DEPTH)));
    }
}

/// Pointees add to the depth of types, and the output has to stay within the limit that inputs have.
fn nests_too_deeply(types: &Types, usage: &Usage) -> bool {
    if usage.types.len() <= limits::TYPE_DEPTH as usize {
        return false;
    }
    let mut depths: Vec<Option<u32>> = vec![None; types.len()];
    let mut walk = PostOrder::default();
    for &(root, _) in &usage.types {
        walk.start(root);
        while let Some(ty) = walk.next(|ty: TypeId, edges| {
            let is_new = depths[ty.index()].is_none();
            depths[ty.index()].get_or_insert(0);
            let counts = is_new && !types[ty].is_identified();
            edges.follow(types[ty].children().filter(|_| counts));
            counts
        }) {
            depths[ty.index()] =
                Some(1 + types[ty].children().filter_map(|child| depths[child.index()]).max().unwrap_or(0));
        }
    }
    depths.into_iter().any(|depth| depth > Some(limits::TYPE_DEPTH))
}
