//! Instructions that LLVM's optimizer makes of a valid shader, and that the validator rejects.

use super::merges::{self, Merges, Parts};
use super::{forbidden, is_dxil};
use crate::driver::prelude::*;
use crate::limits;

pub static RULES: &[Rule] = &[
    Rule {
        id: "dxil-unreachable",
        kind: Verifier,
        applies: other("`unreachable`").only_if(is_dxil),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a `ret`, except after an operation that does not return. A store to an undefined address, \
              which is how the optimizer marks such a place in the middle of a block, goes.",
        evidence: "Instr.Allowed",
        hooks: &[Hook::BodyPass { moment: Moment::BeforeSweep, run: replace_unreachable }],
    },
    Rule {
        id: "dxil-freeze",
        kind: Verifier,
        applies: other("`freeze` of what a shader cannot keep in memory").only_if(is_dxil),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "A narrow integer is frozen as an `i32`. A handle or the result of an operation is never undefined.",
        evidence: "Types.I8, Types.IntWidth",
        hooks: &[Hook::Instruction { opcodes: &[Opcode::Freeze], when: If(is_unfit_for_memory), fix: Some(freeze) }],
    },
    Rule {
        id: "dxil-aggregates",
        kind: Verifier,
        applies: other("a struct that is merged or built as a value").only_if(is_dxil),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Its members are merged one by one. Only the result of an operation may be taken apart.",
        evidence: "Instr.ExtractValue",
        hooks: &[Hook::BodyPass { moment: Moment::AfterSweep, run: split_structs }],
    },
    Rule {
        id: "dxil-undefined-operands",
        kind: Verifier,
        applies: other("arithmetic on `undef`").only_if(is_dxil),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The operand becomes zero, or one if it is a divisor. A division by the constant zero is refused.",
        evidence: "Instr.NoReadingUninitialized",
        hooks: &[
            Hook::BodyPass { moment: Moment::AfterSweep, run: define_operands },
            Hook::Instruction { opcodes: DIVISIONS, when: Named(division_by_zero), fix: None },
        ],
    },
];

const DIVISIONS: &[Opcode] = &[Opcode::Binary(Binary::SDiv), Opcode::Binary(Binary::UDiv)];

fn is_undefined(scope: Scope, value: Value) -> bool {
    scope.constant(value).is_some_and(ConstantRef::is_undefined)
}

fn replace_unreachable(rewriter: &mut Rewriter) {
    let result = rewriter.types().signature(rewriter.function().value_type).result;
    let Rewriter { editor, log, .. } = rewriter;
    let mut follows_end = false;
    editor.begin();
    while let Some(id) = editor.visit() {
        let first = editor.body.operands(id).first().copied().unwrap_or(Value::NONE);
        match editor.body[id].op {
            Op::Unreachable if !follows_end => {
                let results = Vec::from_iter((result != TypeId::VOID).then(|| editor.null(result)));
                editor.emit(Op::Ret, TypeId::VOID, &results);
                log.note();
            }
            Op::Store(_) if is_undefined(editor.scope(), first) => log.note(),
            _ => editor.keep(id),
        }
        let callee = editor.body.call(id).and_then(|(_, parts)| editor.scope().global(parts.callee));
        follows_end =
            callee.is_some_and(|own| editor.module.attributes.has(own.attributes, Slot::FUNCTION, Attr::Noreturn));
    }
    editor.finish();
}

fn is_unfit_for_memory(query: &Query, freeze: Instruction) -> bool {
    matches!(query.types()[freeze.ty], Type::Int(..32) | Type::Struct(_))
}

fn freeze(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let ty = rewriter.body[id].ty;
    let value = rewriter.body.instruction(id).operand();
    if rewriter.types().is_aggregate(ty) {
        let is_result = value.inst().is_some_and(|own| rewriter.body.call(own).is_some());
        return is_result.then_some(value).into();
    }
    let widened = rewriter.cast(Cast::ZExt, value, TypeId::I32);
    let frozen = rewriter.emit(Op::Freeze, TypeId::I32, &[widened]);
    Repair::Replaced(rewriter.cast(Cast::Trunc, frozen, ty))
}

/// Those of a struct of a few numbers.
fn scalar_fields(types: &Types, ty: TypeId) -> Option<&[TypeId]> {
    let fields = &types.as_struct(ty)?.fields;
    let are_numbers = fields.iter().all(|&field| matches!(types[field], Type::Int(_) | Type::Float(_)));
    (are_numbers && fields.len() <= limits::SHADER_MERGED_VALUES).then_some(fields)
}

fn split_structs(rewriter: &mut Rewriter) {
    let Rewriter { editor, log, .. } = rewriter;
    let types = editor.types();
    let is_built =
        |inst: &Inst| matches!(inst.op, Op::Phi | Op::Select | Op::InsertValue) && types.is_aggregate(inst.ty);
    let built: Vec<_> = editor.body.iter().filter(|(_, inst)| is_built(inst)).map(|(id, inst)| (id, *inst)).collect();
    if built.is_empty() {
        return;
    }
    let first_new = editor.body.inst_id_count();
    let mut merges = Merges::default();
    for (id, inst) in built.into_iter().filter(|(_, inst)| inst.op != Op::InsertValue) {
        if let Some(fields) = scalar_fields(types, inst.ty) {
            merges.add(editor, id, fields);
        }
    }
    editor.begin();
    while let Some(id) = editor.visit() {
        merges.visit(editor, id, |editor, whole| {
            let count = types.member_count(editor.type_of(whole)).unwrap_or(0) as u32;
            let members = (0..count).map(|index| {
                known_member(editor, &merges, whole, index).unwrap_or_else(|source| editor.extract(source, index))
            });
            members.collect::<Parts>()
        });
        if let (Op::ExtractValue, &[whole, index]) = (editor.body[id].op, editor.body.operands(id)) {
            match known_member(editor, &merges, whole, index.index() as u32) {
                Ok(member) => {
                    editor.replace(id, member);
                    log.note();
                    continue;
                }
                Err(source) => editor.body.set_operand(id, 0, source),
            }
        }
        editor.keep(id);
    }
    editor.finish();
    merges::remove_dead(editor.module, editor.body, |id| id.index() >= first_new);
}

/// The value that a member has, or else the aggregate that it has to be taken from.
fn known_member(editor: &mut Editor, merges: &Merges, mut whole: Value, index: u32) -> Result<Value, Value> {
    for _ in 0..limits::SHADER_CHAIN {
        let Some(id) = whole.inst() else { return editor.member(whole, index.into()).ok_or(whole) };
        match (editor.body[id].op, editor.body.operands(id)) {
            (Op::InsertValue, &[_, member, own]) if own.index() == index as usize => return Ok(member),
            (Op::InsertValue, &[earlier, _, _]) => whole = earlier,
            _ => break,
        }
    }
    merges.parts_of(whole).map(|parts| parts[index as usize]).ok_or(whole)
}

fn define_operands(rewriter: &mut Rewriter) {
    for id in rewriter.body.order().to_vec() {
        let positions = match rewriter.body[id].op {
            Op::Binary(_) | Op::Cast(_) | Op::Compare(_) | Op::Select | Op::Br | Op::Switch | Op::Ret => 0..usize::MAX,
            Op::Gep { .. } | Op::Rmw { .. } | Op::CmpXchg { .. } | Op::InsertElement => 1..usize::MAX,
            Op::ExtractElement => 0..2,
            Op::Shuffle => 0..1,
            _ => continue,
        };
        for (position, operand) in rewriter.operands_of(id).into_iter().enumerate() {
            if positions.contains(&position) && is_undefined(rewriter.scope(), operand) {
                let ty = rewriter.type_of(operand);
                let is_divisor = position == 1 && DIVISIONS.contains(&Opcode::of(rewriter.body[id].op));
                let defined = if is_divisor { rewriter.int(ty, 1) } else { rewriter.null(ty) };
                rewriter.body.set_operand(id, position, defined);
                rewriter.log.note();
            }
        }
    }
}

fn division_by_zero(query: &Query, division: Instruction) -> Option<Subject> {
    (query.unsigned(division.operands[1]) == Some(0)).then(|| forbidden("a division by the constant zero"))
}
