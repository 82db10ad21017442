//! Integers of widths that a shader does not have. LLVM's optimizer narrows arithmetic and switches to them.
//!
//! Each is computed in an `i32` or an `i64` whose upper bits are zero.

use super::{Shader, forbidden, is_dxil};
use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[Rule {
    id: "dxil-integer-widths",
    kind: Verifier,
    applies: other("an integer of a width that the shader does not have").only_if(is_dxil),
    machines: Machines::All,
    treatment: Treatment::Rewritten,
    why: "It is computed in the next wider one. A shader has `i1`, `i32` and `i64`, and `i16` if its flags say so. \
          `i8` is only for the constants that operations take.",
    evidence: "Types.I8, Types.IntWidth",
    hooks: &[
        Hook::BodyPass { moment: Moment::AfterSweep, run: widen },
        Hook::Body { when: Named(narrow_integer_left), fix: None },
    ],
}];

/// The width of a type that has to be widened.
fn odd_width(types: &Types, shader: Shader, ty: TypeId) -> Option<u32> {
    match types[ty] {
        Type::Int(bits) if !shader.has_integer(bits) => Some(bits),
        _ => None,
    }
}

/// The first such type that an instruction yields or takes, leaving aside a call's constants.
fn odd_width_in(scope: Scope, shader: Shader, instruction: Instruction) -> Option<u32> {
    let is_call = matches!(instruction.op, Op::Call(_));
    let operands =
        instruction.operands.iter().filter(|operand| operand.is_computed() || operand.is_constant() && !is_call);
    let mut types = operands.map(|&operand| scope.type_of(operand)).chain([instruction.ty]);
    types.find_map(|ty| odd_width(scope.types(), shader, ty))
}

fn narrow_integer_left(query: &Query, body: &Body) -> Option<Subject> {
    let shader = *query.plan()?;
    let found = |&id: &InstId| {
        let bits =
            odd_width_in(query.scope, shader, body.instruction(id)).filter(|_| !can_widen(query.scope, shader, id))?;
        Some(forbidden(format_args!("`{}` with an `i{bits}`", body[id].op.keyword())))
    };
    body.order().iter().find_map(found)
}

fn can_widen(scope: Scope, shader: Shader, id: InstId) -> bool {
    let Some(instruction) = scope.body.map(|body| body.instruction(id)) else { return false };
    let is_plain = |&operand: &Value| match odd_width(scope.types(), shader, scope.type_of(operand)) {
        Some(bits) if operand.inst().is_none() => {
            bits < 64
                && (scope.unsigned(operand).is_some() || scope.constant(operand).is_some_and(ConstantRef::is_undefined))
        }
        bits => bits < Some(64),
    };
    let has_operation = match instruction.op {
        Op::Cast(cast) => !matches!(cast, Cast::Bitcast | Cast::PtrToInt | Cast::IntToPtr),
        op => matches!(op, Op::Binary(_) | Op::Compare(_) | Op::Select | Op::Phi | Op::Switch),
    };
    has_operation
        && instruction.operands.iter().all(is_plain)
        && odd_width(scope.types(), shader, instruction.ty) < Some(64)
}

fn widen(rewriter: &mut Rewriter) {
    let Some(&shader) = rewriter.plan() else { return };
    let Rewriter { editor, log, .. } = rewriter;
    let is_odd = |&id: &InstId| odd_width_in(editor.scope(), shader, editor.body.instruction(id)).is_some();
    let odd: Vec<_> = editor.body.order().iter().copied().filter(is_odd).collect();
    if odd.is_empty() || !odd.iter().all(|&id| can_widen(editor.scope(), shader, id)) {
        return;
    }
    let mut widening = Widening { shader, widths: vec![None; editor.body.inst_id_count()] };
    let mut is_chosen = vec![false; editor.body.inst_id_count()];
    for id in odd {
        is_chosen[id.index()] = true;
        widening.widths[id.index()] = odd_width(editor.types(), shader, editor.body[id].ty);
        if let Some(bits) = widening.widths[id.index()] {
            editor.body[id].ty = holder(bits);
        }
        log.note();
    }
    editor.begin();
    while let Some(id) = editor.visit() {
        match is_chosen[id.index()].then(|| widening.instruction(editor, id)).flatten() {
            Some(result) => editor.replace(id, result),
            None => editor.keep(id),
        }
    }
    editor.finish();
}

fn holder(bits: u32) -> TypeId {
    if bits < 32 { TypeId::I32 } else { TypeId::I64 }
}

struct Widening {
    shader: Shader,
    /// By instruction, the width that its result had.
    widths: Vec<Option<u32>>,
}

impl Widening {
    /// Returns the new result, unless it has been changed in place.
    fn instruction(&self, editor: &mut Editor, id: InstId) -> Option<Value> {
        use {Binary::*, Predicate::*};
        let Inst { op, ty, .. } = editor.body[id];
        let is_signed = matches!(
            op,
            Op::Binary(SDiv | SRem | AShr) | Op::Compare(Sgt | Sge | Slt | Sle) | Op::Cast(Cast::SExt | Cast::SiToFp)
        );
        let mut operands = editor.operands_of(id);
        for (position, operand) in operands.iter_mut().enumerate() {
            let is_amount = op == Op::Binary(AShr) && position == 1;
            *operand = self.operand(editor, *operand, is_signed && !is_amount);
        }
        let result = match op {
            Op::Phi | Op::Select | Op::Switch | Op::Compare(_) | Op::Binary(And | Or | Xor | UDiv | URem | LShr) => {
                editor.body.set_operands(id, &operands);
                return None;
            }
            Op::Cast(Cast::Trunc | Cast::ZExt) => editor.resize(Cast::ZExt, operands[0], ty),
            Op::Cast(Cast::SExt) => editor.resize(Cast::SExt, operands[0], ty),
            _ => editor.emit(op, ty, &operands),
        };
        Some(match self.widths[id.index()] {
            Some(bits) => {
                let mask = editor.mask(ty, 0..bits);
                editor.and(result, mask)
            }
            None => result,
        })
    }

    fn operand(&self, editor: &mut Editor, value: Value, is_signed: bool) -> Value {
        let Some(id) = value.inst() else {
            let Some(bits) = odd_width(editor.types(), self.shader, editor.type_of(value)) else { return value };
            let number = if is_signed {
                editor.scope().signed(value)
            } else {
                editor.scope().unsigned(value).map(u64::cast_signed)
            };
            return editor.int(holder(bits), number.unwrap_or(0));
        };
        match self.widths[id.index()] {
            Some(bits) if is_signed => {
                let excess = i64::from(bits.next_power_of_two().max(32) - bits);
                let raised = editor.binary_with(Binary::Shl, value, excess);
                editor.binary_with(Binary::AShr, raised, excess)
            }
            _ => value,
        }
    }
}
