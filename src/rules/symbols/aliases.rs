//! Aliases and ifuncs.

use std::collections::BTreeSet;

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "unnamed-aliases",
        kind: Syntax,
        applies: lacks(Feature::UnnamedAliases).or(&[Feature::UnnamedAliasees]).only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It gets a name. Old releases print such an alias as `<<nameless>>`, and LLVM 2.9 crashes on printing \
              one whose aliasee has no name.",
        evidence: "AsmWriter.cpp, `printAlias`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: name_aliases }],
    },
    Rule {
        id: "available-externally-aliases",
        kind: Verifier,
        applies: loses(Feature::AvailableAliases),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "Another module defines such an alias, and what it stands for here only informs the optimizer. It \
              becomes a declaration.",
        evidence: "GlobalAlias.h, `isValidLinkage`",
        hooks: &[Hook::Global {
            when: If(|_, global| is_alias(global) && global.linkage == Linkage::AvailableExternally),
            fix: Some(declare_alias),
        }],
    },
    Rule {
        id: "linkonce-aliases",
        kind: Verifier,
        applies: lacks(Feature::LinkOnceAliases),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes `weak`, which differs only in that it is kept when unused.",
        evidence: "GlobalAlias.h, `isValidLinkage`",
        hooks: &[Hook::Global {
            when: If(|_, global| {
                is_alias(global) && matches!(global.linkage, Linkage::Linkonce | Linkage::LinkonceOdr)
            }),
            fix: Some(make_weak),
        }],
    },
    Rule {
        id: "offset-aliases",
        kind: Verifier,
        applies: lacks(Feature::OffsetAliases),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "An older alias can only be another name for the start of a global.",
        evidence: "Verifier.cpp, `visitGlobalAlias`",
        hooks: &[Hook::Global {
            when: If(|query, global| is_alias(global) && !is_start_of_global(query, global.value)),
            fix: None,
        }],
    },
    Rule {
        id: "address-space-aliases",
        kind: Verifier,
        applies: lacks(Feature::AddressSpaceAliases),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "An older alias has to be in the address space of what it stands for.",
        evidence: "Verifier.cpp, `visitGlobalAlias`",
        hooks: &[Hook::Global {
            when: If(|query, global| {
                is_alias(global) && query.constant(global.value).is_some_and(is_address_space_cast)
            }),
            fix: None,
        }],
    },
    Rule {
        id: "alias-of-declaration",
        kind: Verifier,
        applies: lacks(Feature::AliasOfDeclaration),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "An object file cannot define a symbol as one that it does not have, and later verifiers say so.",
        evidence: "Verifier.cpp, `visitAliaseeSubExpr`",
        hooks: &[Hook::Global {
            when: If(|query, global| {
                is_alias(global)
                    && query.global_behind(global.value).is_some_and(|id| query.module[id].is_declaration())
            }),
            fix: None,
        }],
    },
    Rule {
        id: "ifunc",
        kind: Syntax,
        applies: lacks(Feature::IFuncs),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Only the dynamic linker can call the resolver at the right time.",
        evidence: "LLVMBitCodes.h, `MODULE_CODE_IFUNC`",
        hooks: &[Hook::Global { when: If(|_, global| global.kind == GlobalKind::IFunc), fix: None }],
    },
    Rule {
        id: "ifunc-address-spaces",
        kind: Verifier,
        applies: lacks(Feature::IFuncAddressSpaces).only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "LLVM 14 and 15 demand a resolver whose type is that of address space 0.",
        evidence: "Verifier.cpp, `visitGlobalIFunc`",
        hooks: &[Hook::Global { when: If(is_ifunc_outside_address_space_0), fix: None }],
    },
];

fn is_alias(global: &Global) -> bool {
    global.kind == GlobalKind::Alias
}

fn name_aliases(rewriter: &mut HeaderRewriter) {
    let mut unnamed = BTreeSet::new();
    for (id, alias) in rewriter.iter_globals().filter(|(_, global)| is_alias(global)) {
        let aliasee = alias.value.global().filter(|_| rewriter.conversion.lacks(Feature::UnnamedAliasees));
        unnamed.extend([id].into_iter().chain(aliasee).filter(|&own| rewriter[own].name.is_empty()));
    }
    let names: Vec<_> = rewriter.unused_names(b"__unnamed").take(unnamed.len()).collect();
    for (id, name) in unnamed.into_iter().zip(names) {
        rewriter[id].name = name;
        rewriter.log.note();
    }
}

fn declare_alias(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    if rewriter.types.as_function(rewriter[id].value_type).is_some() {
        rewriter[id].convention =
            rewriter.scope().global_behind(rewriter[id].value).map_or(0, |aliasee| rewriter[aliasee].convention);
        rewriter[id].kind = GlobalKind::Function;
    } else {
        rewriter[id].kind = GlobalKind::Variable;
    }
    rewriter[id].linkage = Linkage::External;
    rewriter[id].value = Value::NONE;
    true
}

fn make_weak(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    rewriter[id].linkage = if rewriter[id].linkage == Linkage::Linkonce { Linkage::Weak } else { Linkage::WeakOdr };
    true
}

/// Whether it is a global, or one cast or zero offset away from one.
fn is_start_of_global(query: &Query, aliasee: Value) -> bool {
    let base = query.operands(aliasee).first().copied().unwrap_or(aliasee);
    query.global_behind(aliasee).is_some() && base.global().is_some()
}

fn is_address_space_cast(constant: ConstantRef) -> bool {
    matches!(constant.kind, ConstantKind::Expression(Op::Cast(Cast::AddrSpaceCast), _))
}

fn is_ifunc_outside_address_space_0(query: &Query, global: &Global) -> bool {
    let is_outside = |ty: TypeId| query.types().address_space(ty).unwrap_or(0) != 0;
    global.kind == GlobalKind::IFunc && (is_outside(global.ty) || is_outside(query.type_of(global.value)))
}
