//! The calls of `-pg` and `-finstrument-functions`.

use bstr::ByteSlice;

use crate::driver::prelude::*;
use crate::expand::{call_declared, call_intrinsic};

pub static RULES: &[Rule] = &[
    Rule {
        id: "entry-hooks",
        kind: Meaning,
        applies: loses(Feature::EntryHooks),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The calls are written out, as clang itself did at first.",
        evidence: "EntryExitInstrumenter.cpp",
        hooks: &[
            Hook::Body {
                when: Once(|query, _| hooks(query, ENTRY).chain(hooks(query, EXIT)).next().is_some()),
                fix: Some(insert_calls),
            },
            Hook::Attributes {
                when: If(|_, set| ENTRY.iter().chain(&EXIT).any(|key| set.text(key).is_some())),
                fix: Some(remove_requests),
            },
        ],
    },
    Rule {
        id: "counting-function",
        kind: Meaning,
        applies: loses(Feature::CountingFunction),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes \"instrument-function-entry-inlined\", or for an older target the call itself.",
        evidence: "CountingFunctionInserter.cpp",
        hooks: &[
            Hook::Body {
                when: Once(|query, _| {
                    query.conversion.lacks(Feature::EntryHooks) && hooks(query, [COUNTING]).next().is_some()
                }),
                fix: Some(|rewriter| insert(rewriter, [COUNTING], [])),
            },
            Hook::Attributes { when: If(|_, set| set.text(COUNTING).is_some()), fix: Some(rename) },
        ],
    },
];

const ENTRY: [&str; 2] = ["instrument-function-entry-inlined", "instrument-function-entry"];
const EXIT: [&str; 2] = ["instrument-function-exit", "instrument-function-exit-inlined"];
const COUNTING: &str = "counting-function";

/// The functions that these attributes of the function in scope name.
fn hooks<'a>(
    query: &Query<'a>,
    keys: impl IntoIterator<Item = &'static str> + 'a,
) -> impl Iterator<Item = &'a str> + 'a {
    let table = &query.module.attributes;
    let attributes = query.function().map_or(Attributes::NONE, |function| function.attributes);
    keys.into_iter().filter_map(move |key| table.text(attributes, key)?.to_str().ok()).filter(|name| !name.is_empty())
}

fn insert_calls(rewriter: &mut Rewriter) -> bool {
    insert(rewriter, ENTRY, EXIT)
}

fn insert<const N: usize, const M: usize>(
    rewriter: &mut Rewriter,
    entry: [&'static str; N],
    exit: [&'static str; M],
) -> bool {
    let mut on_entry: Vec<_> = hooks(&rewriter.query(), entry).map(String::from).collect();
    let on_exit: Vec<_> = hooks(&rewriter.query(), exit).map(String::from).collect();
    let mut is_done = true;
    let mut has_left = false;
    rewriter.begin();
    while let Some(id) = rewriter.visit() {
        let op = rewriter.body[id].op;
        // Nothing may come between a `musttail` call and its return.
        let is_last_call = matches!(op, Op::Call(Call { form: CallForm::MustTail, .. }));
        let leaves = is_last_call || op == Op::Ret && !has_left;
        has_left = is_last_call || has_left && op != Op::Ret;
        for name in std::mem::take(&mut on_entry).iter().chain(on_exit.iter().filter(|_| leaves)) {
            is_done &= call_hook(rewriter, name).is_some();
        }
        rewriter.keep(id);
    }
    rewriter.finish();
    is_done
}

/// `mcount` and its like take nothing. GCC's hooks take the function and its caller.
fn call_hook(rewriter: &mut Rewriter, name: &str) -> Option<Value> {
    let mut arguments = Vec::new();
    if matches!(name, "__cyg_profile_func_enter" | "__cyg_profile_func_exit") {
        let pointer = rewriter.module.pointer_to(TypeId::I8, 0);
        let level = rewriter.null(TypeId::I32);
        arguments.push(rewriter.bitcast(rewriter.body.function.into(), pointer));
        arguments.push(call_intrinsic(rewriter, IntrinsicId::Returnaddress, pointer, &[level])?);
    }
    Some(call_declared(rewriter, name, TypeId::VOID, &arguments, &[Attr::Nounwind]))
}

fn remove_requests(_: &Query, set: &mut AttributeSet, log: &mut Log) -> bool {
    log.silence();
    set.attributes.retain(|attribute| !ENTRY.iter().chain(&EXIT).any(|key| attribute.is_text(key)));
    true
}

fn rename(query: &Query, set: &mut AttributeSet, log: &mut Log) -> bool {
    match set.take_text(COUNTING) {
        Some(name) if query.conversion.has(Feature::EntryHooks) => set.set_text(ENTRY[0], name),
        _ => log.silence(),
    }
    true
}
