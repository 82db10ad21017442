//! Intrinsics that are one instruction, as inline assembly.

use super::WITHDRAWN;
use super::back_ends::callee;
use crate::driver::prelude::*;
use crate::expand::{IntrinsicCall, expand_with};
use crate::passes::mangling::spelled_overloads;
use crate::version::tables::{ARM_MNEMONICS, ASSEMBLY, InlineAssembly, MACHINE_CODE};

pub static RULES: &[Rule] = &[Rule {
    id: "intrinsics-as-assembly",
    kind: BackEnd,
    applies: other("an intrinsic for an instruction that the target cannot select")
        .only_if(Conversion::changes_release),
    machines: Machines::Except(Arch::GPUS),
    treatment: Treatment::Rewritten,
    why: "It becomes inline assembly. An instruction that the target's assembler may not know either is written as \
          numbers, with fixed registers. versions/tables/machine-code.toml and assembly.toml list them.",
    evidence: "LangRef, Inline Assembler Expressions",
    hooks: &[
        Hook::Call {
            callees: Callees::OverloadsWhere(|query, intrinsic, function| {
                let since = row_for(query, intrinsic, function).and_then(|row| row.native_in);
                since.is_some_and(|since| query.conversion.loses_what_came_in(since))
            }),
            when: Named(callee),
            fix: Some(assemble),
        },
        Hook::Call { callees: WITHDRAWN, when: Named(lacking), fix: Some(assemble) },
    ],
}];

/// A declaration may also have been withdrawn for a change that leaves the intrinsic in the target.
fn lacking(query: &Query, site: &CallSite) -> Option<Subject> {
    site.callee.intrinsic.filter(|own| !own.is_in(query.conversion.release)).map(Subject::Intrinsic)
}

fn row_for(query: &Query, intrinsic: Intrinsic, function: &FunctionType) -> Option<&'static InlineAssembly> {
    let arch = query.conversion.triple.arch();
    // With 32-bit pointers, the upper half of an address's register would be left undefined.
    if arch == Arch::X86_64 && query.conversion.source_layout.pointer_bits(0) != 64 {
        return None;
    }
    let mut rows = ASSEMBLY.iter().chain(MACHINE_CODE).filter(|row| row.intrinsic == intrinsic);
    rows.find(|row| {
        let is_of_overload =
            || spelled_overloads(query.module, intrinsic, function).is_some_and(|own| own == row.overloads);
        row.machines.contains(&arch) && (row.overloads.is_empty() || is_of_overload())
    })
}

fn assemble(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    expand_with(rewriter, site, |rewriter, call| {
        let signature = rewriter.signature_for(call.ty, &call.arguments);
        let asm = match row_for(&rewriter.query(), call.intrinsic, rewriter.types().signature(signature)) {
            Some(row) => of_row(rewriter, row, call, signature)?,
            None => of_mnemonic(rewriter, call, signature)?,
        };
        let effects: &[Attr] = if asm.side_effects { &[Attr::Nounwind] } else { &[Attr::Nounwind, Attr::Readnone] };
        let attributes = rewriter.module.attributes.of_function(effects);
        let pointer = rewriter.module.pointer_to(signature, 0);
        let callee = rewriter.pool().add_asm(pointer, asm);
        let plain = Call::plain(signature, call.arguments.len());
        Some(rewriter.call_with(callee, Call { attributes, ..plain }, &call.arguments))
    })
}

fn of_row(rewriter: &Rewriter, row: &InlineAssembly, call: &IntrinsicCall, signature: TypeId) -> Option<Asm> {
    let inputs = row.constraints.split(',').filter(|own| !own.is_empty() && !own.starts_with(['=', '~']));
    let fits =
        |(constraint, &argument): (&str, &Value)| constraint != "i" || rewriter.scope().signed(argument).is_some();
    // An older form of the intrinsic may have had other parameters.
    let is_fit = inputs.clone().count() == call.arguments.len() && inputs.zip(&call.arguments).all(fits);
    is_fit.then(|| Asm::new(signature, row.text, row.constraints, row.has_side_effects))
}

/// These set or read the GE and Q flags, which no constraint names, so they have to stay in order.
fn of_mnemonic(rewriter: &Rewriter, call: &IntrinsicCall, signature: TypeId) -> Option<Asm> {
    if rewriter.conversion.triple.arch() != Arch::Arm || !ARM_MNEMONICS.contains(&call.intrinsic) {
        return None;
    }
    let mnemonic = call.intrinsic.short_name().strip_prefix("arm.")?;
    let operands: Vec<_> = (0..=call.arguments.len()).map(|number| format!("${number}")).collect();
    let constraints = format!("=r{}", ",r".repeat(call.arguments.len()));
    Some(Asm::new(signature, &format!("{mnemonic} {}", operands.join(", ")), &constraints, true))
}
