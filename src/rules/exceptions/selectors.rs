//! Exception handling of LLVM 2.9, for later releases.
//!
//! There, `llvm.eh.selector(exception, personality, …)` lists the clauses somewhere after the block that an invoke
//! unwinds to. In its list, 0 stands for a cleanup, and n for a filter of the next n - 1 entries.

use hashbrown::{HashMap, HashSet};

use super::unwinder::{byte_pointer, resume_unwinding};
use crate::driver::prelude::*;
use crate::expand::expand_with;
use crate::limits;

pub static RULES: &[Rule] = &[
    Rule {
        id: "invokes-without-pads",
        kind: Verifier,
        applies: gains(Feature::LandingPads, "an `invoke` without a landing pad"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Each invoke gets a pad of its own, with the clauses of the `llvm.eh.selector` call that follows it. The \
              pad leaves the exception and the selector in stack slots, which replace the two intrinsics.",
        evidence: "ExceptionHandling.rst",
        hooks: &[
            Hook::BodyPass { moment: Moment::BeforeSweep, run: find_selectors },
            Hook::Instruction { opcodes: &[Opcode::Invoke], when: Once(|_, _| true), fix: Some(add_landing_pad) },
            Hook::Call {
                callees: Callees::Overloads(&[IntrinsicId::EhException, IntrinsicId::EhSelector], |_, _| true),
                when: Named(|query, site| Some(site.subject(query))),
                fix: Some(load_caught),
            },
        ],
    },
    Rule {
        id: "unwind",
        kind: Syntax,
        applies: lacks(Feature::Unwind),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes the call to `_Unwind_Resume` that the back end made of it.",
        evidence: "DwarfEHPrepare.cpp, `InsertUnwindResumeCalls`",
        hooks: &[Hook::Instruction { opcodes: &[Opcode::Unwind], when: Always, fix: Some(resume_caught) }],
    },
];

/// What is known of one body.
#[derive(Default)]
struct Handlers {
    /// The selector call that serves each block that invokes unwind to.
    selectors: HashMap<BlockId, Option<InstId>>,
    /// Where pads leave the exception and the selector.
    slots: Option<[Value; 2]>,
    personality: Option<Value>,
}

fn unwind_block(body: &Body, id: InstId) -> Option<BlockId> {
    let (Call { form: CallForm::Invoke, .. }, CallParts { blocks: [_, unwind], .. }) = body.call(id)? else {
        return None;
    };
    unwind.block()
}

fn find_selectors(rewriter: &mut Rewriter) {
    match selector_of_each_pad(rewriter.scope(), rewriter.body) {
        Some(selectors) => rewriter.state::<Handlers>().selectors = selectors,
        None => rewriter
            .log
            .refuse(Subject::other("a function whose `llvm.eh.selector` calls lie too far from their invokes")),
    }
}

/// `None` if the search would take too long.
fn selector_of_each_pad(scope: Scope, body: &Body) -> Option<HashMap<BlockId, Option<InstId>>> {
    let blocks: HashMap<BlockId, &[InstId]> = body.iter_blocks().collect();
    let is_selector = |&id: &InstId| {
        body.call(id)
            .and_then(|(_, parts)| scope.global(parts.callee))
            .is_some_and(|callee| callee.name == IntrinsicId::EhSelector.name())
    };
    let mut budget = limits::SELECTOR_SEARCH_BLOCKS;
    let mut selectors = HashMap::new();
    for pad in body.order().iter().filter_map(|&id| unwind_block(body, id)) {
        selectors.entry(pad).or_insert_with(|| {
            let mut seen = HashSet::new();
            let mut found = None;
            PostOrder::from(pad).run(|block, edges| {
                let is_new = found.is_none() && budget != 0 && seen.insert(block);
                if let Some(&last) = blocks[&block].last().filter(|_| is_new) {
                    budget -= 1;
                    found = blocks[&block].iter().copied().find(is_selector);
                    edges.follow(
                        body.successors(last)
                            .filter(|&next| Some(next) != unwind_block(body, last))
                            .collect::<Vec<_>>(),
                    );
                }
                is_new
            });
            found
        });
    }
    (budget != 0).then_some(selectors)
}

fn slots(rewriter: &mut Rewriter) -> [Value; 2] {
    let made = rewriter.state::<Handlers>().slots;
    let slots = made.unwrap_or_else(|| [byte_pointer(rewriter), TypeId::I32].map(|ty| rewriter.stack_slot(ty, 0)));
    *rewriter.state::<Handlers>().slots.insert(slots)
}

fn load_caught(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    expand_with(rewriter, site, |rewriter, call| {
        let [exception, selector] = slots(rewriter);
        Some(rewriter.load(
            call.ty,
            if call.intrinsic == IntrinsicId::EhException { exception } else { selector },
            Access::PLAIN,
        ))
    })
}

fn resume_caught(rewriter: &mut Rewriter, _: InstId) -> Repair {
    let [slot, _] = slots(rewriter);
    let exception = rewriter.load(byte_pointer(rewriter), slot, Access::PLAIN);
    resume_unwinding(rewriter, exception)
}

fn add_landing_pad(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let Some(((call, _), pad)) = rewriter.body.call(id).zip(unwind_block(rewriter.body, id)) else {
        return Repair::Declined;
    };
    let selector = rewriter.state::<Handlers>().selectors.get(&pad).copied().flatten();
    let arguments = selector
        .and_then(|selector| rewriter.body.call(selector))
        .map_or_else(Vec::new, |(_, parts)| parts.arguments.to_vec());
    rewriter.place(id);
    // The callee, the arguments and the normal block come before the block to unwind to.
    let handler = rewriter.enter_edge(id, 2 + call.argument_count as usize);
    let (cleanup, clauses) = clauses(rewriter, arguments.get(2..).unwrap_or_default());
    adopt_personality(rewriter, arguments.get(1).copied());
    let ty = rewriter.types().tuple(&[byte_pointer(rewriter), TypeId::I32]);
    let pad = rewriter.emit(Op::LandingPad { cleanup: cleanup || clauses.is_empty() }, ty, &clauses);
    for (slot, index) in slots(rewriter).into_iter().zip(0..) {
        let part = rewriter.extract(pad, index);
        rewriter.store(slot, part, Access::PLAIN);
    }
    rewriter.branch(handler);
    Repair::Changed
}

/// `own` is the personality that an invoke's selector names, if it has one.
fn adopt_personality(rewriter: &mut Rewriter, own: Option<Value>) {
    let handlers = rewriter.state::<Handlers>();
    let earlier = handlers.personality;
    let first_selector = earlier.is_none().then(|| handlers.selectors.values().flatten().min().copied()).flatten();
    let personality = own.or_else(|| rewriter.body.call(first_selector?)?.1.arguments.get(1).copied());
    let adopted = match (earlier, personality) {
        (_, Some(personality)) if !personality.is_constant() => {
            return rewriter.log.refuse(Subject::other("a personality that is not constant"));
        }
        (Some(earlier), Some(personality))
            if rewriter.scope().global_behind(earlier) != rewriter.scope().global_behind(personality) =>
        {
            return rewriter.log.refuse(Subject::other("two personalities in one function"));
        }
        (Some(_), _) => return,
        (None, Some(personality)) => personality,
        // This one runs cleanups and catches nothing, as an invoke without a selector did.
        (None, None) => {
            let signature = rewriter.types().function(TypeId::I32, &[], true);
            rewriter.declare_function("__gcc_personality_v0", signature, Attributes::NONE)
        }
    };
    rewriter.state::<Handlers>().personality = Some(adopted);
    rewriter.set_personality(adopted);
}

/// Whether a selector's list has a cleanup, and its other entries as clauses.
fn clauses(rewriter: &mut Rewriter, mut list: &[Value]) -> (bool, Vec<Value>) {
    let mut cleanup = false;
    let mut clauses = Vec::new();
    if !list.iter().all(|entry| entry.is_constant()) {
        rewriter.log.refuse(Subject::other("an exception type that is not constant"));
        list = &[];
    }
    while let Some(&entry) = list.split_off_first() {
        match rewriter.scope().unsigned(entry) {
            Some(0) => cleanup = true,
            Some(count) => {
                let element = byte_pointer(rewriter);
                let entries = list.split_off(..list.len().min(count as usize - 1)).unwrap_or_default();
                let entries: Vec<_> = entries.iter().map(|&entry| rewriter.bitcast(entry, element)).collect();
                let ty = rewriter.types().array(element, entries.len() as u64);
                clauses.push(rewriter.aggregate(ty, &entries));
            }
            None => {
                // This variable stands for its initializer, the type that catches everything.
                let catch_all =
                    rewriter.scope().global(entry).filter(|global| global.name == "llvm.eh.catch.all.value");
                clauses.push(catch_all.and_then(|global| global.value.some()).unwrap_or(entry));
            }
        }
    }
    (cleanup, clauses)
}
