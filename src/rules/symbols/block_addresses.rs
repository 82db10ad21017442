//! The addresses of blocks, which the oldest readers and every `llvm-as` take only in some places.

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::HashMap;

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "unnamed-addressed-blocks",
        kind: Syntax,
        applies: other("the address of a block without a name, after its function, in assembly text")
            .only_if(|conversion| conversion.is_text),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The block gets a name. `llvm-as` forgets the numbers of a function's blocks at its end.",
        evidence: "LLParser.cpp, `kw_blockaddress`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: name_addressed_blocks }],
    },
    Rule {
        id: "backward-block-addresses",
        kind: Meaning,
        applies: lacks(Feature::BackwardBlockAddresses).only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The constant moves to the module, ahead of every function. Up to LLVM 3.1 a reader fills an address in \
              when it reaches that function; if it is already past it, the address silently stays that of a new \
              variable.",
        evidence: "BitcodeReader.cpp, `CST_CODE_BLOCKADDRESS`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: hoist_foreign_addresses }],
    },
    Rule {
        id: "block-address-spaces",
        kind: Syntax,
        applies: lacks(Feature::BlockAddressSpaces),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "In older releases a block address is always in address space 0.",
        evidence: "Constants.cpp, `BlockAddress::BlockAddress`",
        hooks: &[Hook::Constant {
            classes: &[ConstantClass::BlockAddress],
            when: If(|query, address| query.types().address_space(address.ty) != Some(0)),
            fix: None,
        }],
    },
];

/// Each block whose address is reached from a root, with the function of that block, if that precedes the root's user.
/// `users` has the last user that each constant has been reached from.
fn find_addresses(
    scope: Scope,
    root: Value,
    user: GlobalId,
    users: &mut HashMap<Value, GlobalId>,
    found: &mut Vec<(GlobalId, Value)>,
) {
    PostOrder::from(root).run(|value, edges| {
        let Some(constant) = scope.constant(value) else { return false };
        if users.get(&value).is_some_and(|&known| known >= user) {
            return false;
        }
        users.insert(value, user);
        match (constant.kind, constant.operands) {
            (ConstantKind::BlockAddress, &[function, block]) => {
                found.extend(function.global().filter(|&own| own < user).zip(Some(block)))
            }
            _ => edges.follow(constant.operands.iter().copied()),
        }
        true
    });
}

/// The addresses that text would have after their function. Variables precede all functions, and metadata follows.
fn late_addresses(scope: Scope) -> Vec<(GlobalId, Value)> {
    let mut users = HashMap::new();
    let mut found = Vec::new();
    let end = GlobalId(scope.module.globals.len() as u32);
    for wrapped in scope.own_pool().node_ids().filter_map(|node| scope.unwrapped(node)) {
        find_addresses(scope, wrapped, end, &mut users, &mut found);
    }
    if let Some(body) = scope.body {
        for &operand in body.order().iter().flat_map(|&id| body.operands(id)) {
            find_addresses(scope, operand, body.function, &mut users, &mut found);
        }
    }
    found
}

fn has_addresses(pool: &Pool) -> bool {
    pool.constant_ids().any(|id| pool.constant_kind(id) == ConstantKind::BlockAddress)
}

fn name_addressed_blocks(rewriter: &mut HeaderRewriter) {
    let header_has_addresses = has_addresses(&rewriter.header.pool);
    let mut found = late_addresses(rewriter.scope());
    let in_bodies = rewriter.survey(|query, body| {
        if header_has_addresses || has_addresses(&body.pool) { late_addresses(query.scope) } else { Vec::new() }
    });
    found.extend(in_bodies.concat());
    let mut addressed = BTreeMap::<GlobalId, BTreeSet<Value>>::new();
    for (function, block) in found {
        addressed.entry(function).or_default().insert(block);
    }
    for (function, mut blocks) in addressed {
        rewriter.edit_body(function, |_, body, log| {
            for (named, _) in body.names() {
                blocks.remove(&named);
            }
            for block in blocks {
                // A reader renames it if the name is taken.
                body.add_name(block, format!("label{}", block.index()).as_bytes());
                log.note();
            }
        });
    }
}

fn hoist_foreign_addresses(rewriter: &mut HeaderRewriter) {
    rewriter.edit_each_body(|header, body, log| {
        let mut hoister = Hoister::default();
        for (id, constant) in body.pool.constants() {
            if constant.kind == ConstantKind::BlockAddress && constant.operands[0] != body.function.into() {
                hoister.hoist(&mut header.pool, &body.pool, id);
                log.note();
            }
        }
        for operand in body.pool.all_operands_mut() {
            *operand = hoister.copy_of(*operand);
        }
    });
}
