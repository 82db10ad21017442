//! The names of declarations, once pointers have their final types.

use bstr::{BString, ByteSlice};
use hashbrown::HashMap;

use crate::driver::prelude::*;
use crate::limits;
use crate::passes::mangling::{is_marked_unavailable, mangled_name, marked_unavailable, spelled_type};

pub static RULES: &[Rule] = &[
    Rule {
        id: "neon-pairwise-addition",
        kind: Syntax,
        applies: other("`llvm.aarch64.neon.addp` of floats"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "LLVM 9 gave the form for floats a name of its own, `faddp`. Its reader can hang on upgrading the old \
              one.",
        evidence: "AutoUpgrade.cpp, `aarch64_neon_faddp`",
        hooks: &[Hook::Global {
            when: If(|query, global| respelled_addition(query, global).is_some()),
            fix: Some(respell_addition),
        }],
    },
    Rule {
        id: "unknown-intrinsics",
        kind: BackEnd,
        applies: other("a function in LLVM's namespace that no release has").only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Kept,
        why: "It may be a vendor's, so it stays, with the pointers in its name spelled as the output has them. \
              For LLVM 2.9, which knows still older intrinsics by their names \
              alone and crashes on a type that it does not expect, `.unavailable` is put into a machine's name.",
        evidence: "Function.cpp, `updateAfterNameChange`",
        hooks: &[Hook::Pass { stage: Stage::Output, run: note_unknown }],
    },
    Rule {
        id: "intrinsic-mangling",
        kind: Syntax,
        applies: other("the types in the name of an overloaded intrinsic"),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "They are spelled as the target does, which would otherwise take the function for an ordinary one. \
              Declarations that end up with one name become one.",
        evidence: "Intrinsics.cpp, `getMangledTypeStr`",
        hooks: &[
            Hook::Pass { stage: Stage::Output, run: mangle },
            Hook::Global {
                when: Named(|_, global| {
                    (global.name.len() > limits::INTRINSIC_NAME_BYTES && global.is_intrinsic())
                        .then(|| Subject::other("an intrinsic whose types are too long to spell in its name"))
                }),
                fix: None,
            },
        ],
    },
    Rule {
        id: "unnamed-overloads",
        kind: Syntax,
        applies: lacks(Feature::UnnamedOverloads),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Both would get one name. Later releases tell them apart by a number after it.",
        evidence: "Module.cpp, `getUniqueIntrinsicName`",
        hooks: &[Hook::Pass { stage: Stage::Output, run: refuse_numbered }],
    },
];

/// The declarations that had to get a number after their name.
#[derive(Default)]
struct Numbered(Vec<GlobalId>);

fn respelled_addition(query: &Query, global: &Global) -> Option<BString> {
    let [shared, of_floats] = [IntrinsicId::Aarch64NeonAddp, IntrinsicId::Aarch64NeonFaddp].map(Intrinsic::from);
    if !global.name.starts_with(b"llvm.aarch64.") || !global.is_intrinsic() {
        return None;
    }
    let (old, new) = if of_floats.is_in(query.conversion.release) { (shared, of_floats) } else { (of_floats, shared) };
    let suffix = global.name.strip_prefix(old.name().as_bytes()).filter(|suffix| suffix.starts_with(b".v"))?;
    query
        .types()
        .float_kind(query.types().signature(global.value_type).result)
        .map(|_| [new.name().as_bytes(), suffix].concat().into())
}

fn respell_addition(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    let Some(name) = respelled_addition(&rewriter.query(), &rewriter[id]) else { return false };
    rewriter[id].name = name;
    true
}

fn note_unknown(rewriter: &mut HeaderRewriter) {
    let is_unknown = |global: &Global| {
        global.is_intrinsic() && Intrinsic::candidates(&global.name).next().is_none() && !is_marked_unavailable(global)
    };
    for id in rewriter.select_globals(is_unknown) {
        rewriter.log.note_about(Subject::other(format!("the unknown intrinsic `{}`", rewriter[id].name)));
        if rewriter.typed_pointers != rewriter.conversion.source_has_typed_pointers {
            match with_pointers_respelled(rewriter, &rewriter[id]) {
                Some(name) => rewriter[id].name = name,
                None => rewriter
                    .log
                    .refuse(Subject::other(format!("the pointers in the name `{}`", rewriter.header[id].name))),
            }
        }
        if rewriter.conversion.loses(Feature::IdentifiedStructs) && Intrinsic::is_target_symbol(&rewriter[id].name) {
            rewriter[id].name = marked_unavailable(&rewriter[id]).into();
        }
    }
}

/// With no signature to go by, the pointers in a name are taken to be those of the type, in their order. `None` if
/// that leaves in doubt what to spell.
fn with_pointers_respelled(rewriter: &HeaderRewriter, global: &Global) -> Option<BString> {
    let types = &rewriter.types;
    let function = types.signature(global.value_type);
    let is_pointer = |&ty: &TypeId| matches!(types[ty], Type::Pointer { .. });
    let pointers: Vec<_> =
        [function.result].into_iter().chain(function.parameters.iter().copied()).filter(is_pointer).collect();
    let spells_pointer = |part: &[u8]| matches!(part, [b'p', b'0'..=b'9', ..]);
    let count = global.name.split_str(".").filter(|part| spells_pointer(part)).count();
    if count == 0 || pointers.is_empty() {
        return Some(global.name.clone());
    }
    // A struct's name may have dots of its own.
    let has_struct = global.name.split_str(".").any(|part| spells_pointer(part) && part.contains_str("s_"));
    if has_struct || count != pointers.len() && pointers.iter().any(|&own| own != pointers[0]) {
        return None;
    }
    let delimits_structs = rewriter.conversion.has(Feature::DelimitedStructMangling);
    let mut pointers = pointers.into_iter().cycle();
    let respelled = |part: &[u8]| match spells_pointer(part) {
        true => spelled_type(types, pointers.next()?, delimits_structs),
        false => Some(part.to_vec()),
    };
    Some(global.name.split_str(".").map(respelled).collect::<Option<Vec<_>>>()?.join(&b'.').into())
}

fn mangle(rewriter: &mut HeaderRewriter) {
    let conversion = rewriter.conversion;
    let header: &Header = rewriter;
    let intrinsics = header.select_globals(Global::is_intrinsic);
    let names = conversion.workers.map(&intrinsics, || (), |(), &id| mangled_name(header, &header[id], conversion));
    let mut named = HashMap::<BString, GlobalId>::new();
    let mut merged = Vec::new();
    for (id, name) in intrinsics.into_iter().zip(names) {
        if let Some(name) = name.filter(|name| *name != rewriter[id].name) {
            rewriter[id].name = name;
            rewriter.log.note();
        }
        // Two types can have one spelling, such as structs without names, or a kept intrinsic's overloads.
        while let Err(taken) = named.try_insert(rewriter[id].name.clone(), id) {
            let first = *taken.entry.get();
            if rewriter[first].ty == rewriter[id].ty && rewriter[first].value_type == rewriter[id].value_type {
                merged.push((id, first));
                rewriter[id].removed = true;
                break;
            }
            rewriter[id].name.extend_from_slice(format!(".{}", id.0).as_bytes());
            rewriter.plan_mut::<Numbered>().0.push(id);
        }
    }
    if !merged.is_empty() {
        let mut replacements: Vec<Value> = (0..rewriter.globals.len() as u32).map(|id| GlobalId(id).into()).collect();
        for (old, new) in merged {
            replacements[old.index()] = new.into();
        }
        rewriter.replace_values(|value| value.looked_up(Kind::Global, &replacements));
    }
}

fn refuse_numbered(rewriter: &mut HeaderRewriter) {
    for id in std::mem::take(&mut rewriter.plan_mut::<Numbered>().0) {
        if Intrinsic::candidates(&rewriter[id].name).any(|known| known.is_in(rewriter.conversion.release)) {
            rewriter.log.refuse(Subject::Rule);
        }
    }
}
