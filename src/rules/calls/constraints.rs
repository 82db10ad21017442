//! The constraints of inline assembly that back ends have gained.

use bstr::ByteSlice;
use smallvec::SmallVec;

use crate::driver::prelude::*;
use crate::version::tables::{CONSTRAINTS, Constraint};

pub static RULES: &[Rule] = &[
    Rule {
        id: "address-constraints",
        kind: BackEnd,
        applies: loses(Feature::AddressConstraints),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes the memory operand `*m`, which prints as the same address. Older back ends do not take `p`, \
              since clang turned it into another constraint.",
        evidence: "TargetLowering.h, `C_Address`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::IndirectCall],
            when: If(|query, call| any_constraint(query, call, |own| own == b"p")),
            fix: Some(|rewriter, id| rewrite(rewriter, id, address_as_memory)),
        }],
    },
    Rule {
        id: "flag-outputs",
        kind: BackEnd,
        applies: about(Feature::FlagOutputs)
            .only_if(|conversion| match conversion.triple.arch() {
                Arch::AArch64 | Arch::AArch64_32 => conversion.lacks(Feature::Aarch64FlagOutputs),
                _ => conversion.lacks(Feature::FlagOutputs),
            })
            .or(&[Feature::Aarch64FlagOutputs]),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a register, which an added `set` or `cset` fills. Older back ends take `{@ccz}` for a \
              register that they do not have.",
        evidence: "X86ISelLowering.cpp, `parseConstraintCode`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::IndirectCall],
            when: If(|query, call| any_constraint(query, call, |own| own.contains_str("{@cc"))),
            fix: Some(|rewriter, id| rewrite(rewriter, id, flags_as_registers)),
        }],
    },
    Rule {
        id: "later-constraints",
        kind: BackEnd,
        applies: other("a constraint of inline assembly that the target's back end lacks")
            .only_if(|conversion| lost_constraints(conversion).next().is_some()),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes an older one that admits no more, if there is one. versions/tables/assembly.toml lists them.",
        evidence: "LangRef, Supported Constraint Code List",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::IndirectCall],
            when: Named(|query, call| {
                let row = constraints(asm_of(query, call)?).find_map(|own| lost_constraint(query.conversion, own))?;
                Some(Subject::since(format!("the constraint `{}`", row.code.trim_start_matches('^')), row.since))
            }),
            fix: Some(|rewriter, id| rewrite(rewriter, id, use_older_constraints)),
        }],
    },
];

/// A call of inline assembly while it is being changed.
struct Statement {
    asm: Asm,
    constraints: Vec<Vec<u8>>,
    call: Call,
    arguments: SmallVec<[Value; 6]>,
}

impl Statement {
    /// The position among the call's arguments of the operand with this number.
    fn argument_of(&self, operand: usize) -> usize {
        let takes_argument = |own: &&Vec<u8>| own.contains(&b'*') || !matches!(own.first(), Some(b'=' | b'~' | b'!'));
        self.constraints[..operand].iter().filter(takes_argument).count()
    }
}

fn asm_of<'a>(query: &Query<'a>, call: Instruction) -> Option<&'a Asm> {
    query.constant(*call.operands.first()?)?.asm()
}

fn constraints(asm: &Asm) -> impl Iterator<Item = &[u8]> {
    asm.constraints.split_str(",")
}

fn any_constraint(query: &Query, call: Instruction, holds: fn(&[u8]) -> bool) -> bool {
    asm_of(query, call).is_some_and(|asm| constraints(asm).any(holds))
}

fn rewrite(rewriter: &mut Rewriter, id: InstId, change: fn(&mut Rewriter, &mut Statement) -> Option<()>) -> Repair {
    let asm = asm_of(&rewriter.query(), rewriter.body.instruction(id)).cloned();
    let Some((asm, (call, parts))) = asm.zip(rewriter.body.call(id)) else { return Repair::Declined };
    let constraints = constraints(&asm).map(Vec::from).collect();
    let mut statement = Statement { asm, constraints, call, arguments: parts.arguments.into() };
    if change(rewriter, &mut statement).is_none() {
        return Repair::Declined;
    }
    let asm = Asm { constraints: statement.constraints.join(&b',').into(), ..statement.asm };
    let pointer = rewriter.type_of(rewriter.body.operands(id)[0]);
    let callee = rewriter.pool().add_asm(pointer, asm);
    rewriter.body.set_operand(id, 0, callee);
    rewriter.body[id].op = Op::Call(statement.call);
    Repair::Changed
}

fn address_as_memory(rewriter: &mut Rewriter, statement: &mut Statement) -> Option<()> {
    for operand in 0..statement.constraints.len() {
        if statement.constraints[operand] != b"p" {
            continue;
        }
        let position = statement.argument_of(operand);
        let pointer = rewriter.type_of(*statement.arguments.get(position)?);
        rewriter.types().address_space(pointer)?;
        let element =
            Attribute::Known(Attr::Elementtype, Payload::Type(rewriter.types().pointee(pointer).unwrap_or(TypeId::I8)));
        statement.call.attributes =
            rewriter.module.attributes.with(statement.call.attributes, Slot::parameter(position), element);
        statement.constraints[operand] = b"*m".into();
        // A memory operand takes no modifier for "print as an address".
        statement.asm.text = statement.asm.text.replace(format!("${{{operand}:a}}"), format!("${{{operand}}}")).into();
    }
    Some(())
}

fn flags_as_registers(rewriter: &mut Rewriter, statement: &mut Statement) -> Option<()> {
    // The added instructions would not be on the way to a label, nor in the text's own dialect.
    if statement.call.form == CallForm::CallBr || statement.asm.intel_dialect {
        return None;
    }
    let types = rewriter.types();
    let result = types.signature(statement.call.signature).result;
    let arch = rewriter.conversion.triple.arch();
    for operand in 0..statement.constraints.len() {
        let Some(rest) = statement.constraints[operand].strip_prefix(b"={@cc") else { continue };
        let condition = rest.strip_suffix(b"}")?.to_str().ok()?;
        let field = (operand - statement.argument_of(operand)) as u64;
        let bits =
            types.int_bits(if types.as_struct(result).is_some() { types.member(result, field)? } else { result })?;
        let (constraint, text) = match arch {
            Arch::AArch64 | Arch::AArch64_32 => ("=r", format!("\n\tcset ${{{operand}:w}}, {condition}")),
            Arch::X86 | Arch::X86_64 if bits <= 8 => ("=q", format!("\n\tset{condition} ${{{operand}:b}}")),
            Arch::X86 | Arch::X86_64 if bits <= rewriter.conversion.source_layout.pointer_bits(0) => {
                let byte = format!("${{{operand}:b}}");
                ("=q", format!("\n\tset{condition} {byte}\n\tmovzbl {byte}, ${{{operand}:k}}"))
            }
            _ => return None,
        };
        statement.asm.text.extend_from_slice(text.as_bytes());
        statement.constraints[operand] = constraint.into();
    }
    statement.constraints.push(if rewriter.conversion.triple.is_x86() { b"~{flags}".into() } else { b"~{cc}".into() });
    Some(())
}

fn lost_constraints(conversion: &Conversion) -> impl Iterator<Item = &'static Constraint> {
    let arch = conversion.triple.arch();
    CONSTRAINTS.iter().filter(move |row| row.machines.contains(&arch) && conversion.loses_what_came_in(row.since))
}

/// The marks of an output or an indirect operand, and the code after them.
fn split_marks(constraint: &[u8]) -> (&[u8], &[u8]) {
    constraint.split_at(constraint.find_not_byteset("=&*%").unwrap_or(0))
}

fn lost_constraint(conversion: &Conversion, constraint: &[u8]) -> Option<&'static Constraint> {
    lost_constraints(conversion).find(|row| row.code.as_bytes() == split_marks(constraint).1)
}

fn use_older_constraints(rewriter: &mut Rewriter, statement: &mut Statement) -> Option<()> {
    for constraint in &mut statement.constraints {
        if let Some(row) = lost_constraint(rewriter.conversion, constraint) {
            *constraint = [split_marks(constraint).0, row.older?.as_bytes()].concat();
        }
    }
    Some(())
}
