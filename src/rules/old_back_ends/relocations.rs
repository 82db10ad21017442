//! Relocations that an old assembler makes against a section, where only one against the symbol is right.

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "local-nonlazybind",
        kind: BackEnd,
        applies: loses(Feature::SymbolRelocations)
            .called("`nonlazybind` on a local function")
            .only_if(|conversion| !conversion.lacks_attribute(Attr::Nonlazybind)),
        machines: Machines::Only(&[Arch::X86_64]),
        treatment: Treatment::Dropped,
        why: "Nothing binds a local function. An older back end calls it through the GOT anyway, and takes the \
              function's offset in its section for an offset from the entry.",
        evidence: "ELFObjectWriter.cpp, `SymbolToReloc`",
        hooks: &[Hook::Global { when: If(is_bound_eagerly), fix: Some(call_directly) }],
    },
    Rule {
        id: "offsets-to-merged-constants",
        kind: BackEnd,
        applies: loses(Feature::SymbolRelocations).called("`unnamed_addr` on a constant that an offset leads to"),
        machines: Machines::Where("ELF", |triple| triple.is_elf() && !triple.is_gpu()),
        treatment: Treatment::Dropped,
        why: "The constant stays out of the sections that a linker merges. An older assembler counts the offset from \
              the start of such a section, so each entry of a relative table but the first would lead elsewhere.",
        evidence: "ELFObjectWriter.cpp, `SHF_MERGE`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: keep_unmerged }],
    },
];

fn is_bound_eagerly(query: &Query, global: &Global) -> bool {
    global.linkage.is_local() && query.module.attributes.has(global.attributes, Slot::FUNCTION, Attr::Nonlazybind)
}

fn call_directly(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    let attributes = rewriter.attributes.without(rewriter[id].attributes, |own| own.is(Attr::Nonlazybind));
    rewriter[id].attributes = attributes;
    true
}

fn keep_unmerged(rewriter: &mut HeaderRewriter) {
    let scope = rewriter.scope();
    let targets: Vec<_> = scope.own_pool().constants().filter_map(|(_, own)| offset_target(scope, own)).collect();
    for id in targets {
        if rewriter[id].kind == GlobalKind::Variable && rewriter[id].unnamed_addr == UnnamedAddr::Global {
            rewriter[id].unnamed_addr = UnnamedAddr::None;
            rewriter.log.place = Some(id);
            rewriter.log.note();
        }
    }
}

/// The `@target` of `sub (ptrtoint @target, ...)`.
fn offset_target(scope: Scope, difference: ConstantRef) -> Option<GlobalId> {
    let ConstantKind::Expression(Op::Binary(Binary::Sub), _) = difference.kind else { return None };
    let address = scope.constant(difference.operands[0])?;
    let ConstantKind::Expression(Op::Cast(Cast::PtrToInt), _) = address.kind else { return None };
    scope.global_behind(address.operands[0])
}
