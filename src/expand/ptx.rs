//! Inline PTX.
//!
//! A value travels in the registers that every release of the back end has a constraint for. versions/tools/ptx.py
//! splits values in the same way, and its templates turn a register into a predicate where they need one.

use smallvec::SmallVec;

use crate::driver::prelude::*;
use crate::version::{PtxCondition, PtxForm};

/// Its addresses have 32 bits, whatever the datalayout says.
const TENSOR_MEMORY: u32 = 6;
/// The most registers that one operand of any instruction has.
const MOST_LANES: u32 = 128;

/// Whether assembly may be moved, merged and removed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effects {
    None,
    /// It may touch memory, and meet other threads.
    Any,
}

/// The type of the registers that hold a value, and how many it takes.
fn registers(types: &Types, ty: TypeId) -> Option<(TypeId, u32)> {
    Some(match types[ty] {
        Type::Int(1 | 32) | Type::Pointer { address_space: TENSOR_MEMORY, .. } => (TypeId::I32, 1),
        Type::Int(8 | 16) | Type::Float(FloatKind::Half | FloatKind::BFloat) => (TypeId::I16, 1),
        Type::Int(64) | Type::Pointer { .. } => (TypeId::I64, 1),
        Type::Int(128) => (TypeId::I64, 2),
        Type::Float(FloatKind::Single | FloatKind::Double) => (ty, 1),
        Type::Vector {
            element: element @ (TypeId::I32 | TypeId::FLOAT),
            lanes: lanes @ 1..=MOST_LANES,
            scalable: false,
        } => (element, lanes),
        Type::Vector { scalable: false, .. } if types.plain_bits(ty) == Some(32) => (TypeId::I32, 1),
        _ => return None,
    })
}

fn letter(types: &Types, register: TypeId) -> char {
    match register {
        TypeId::I16 => 'h',
        TypeId::I32 => 'r',
        TypeId::FLOAT => 'f',
        TypeId::DOUBLE => 'd',
        _ => {
            debug_assert!(register == TypeId::I64 || types.address_space(register).is_some());
            'l'
        }
    }
}

fn letters(types: &Types, ty: TypeId) -> Option<String> {
    let (register, count) = registers(types, ty)?;
    Some(std::iter::repeat_n(letter(types, register), count as usize).collect())
}

fn results_of(types: &Types, ty: TypeId) -> SmallVec<[TypeId; 8]> {
    match &types[ty] {
        Type::Struct(whole) => whole.fields.as_slice().into(),
        Type::Void => SmallVec::new(),
        _ => [ty].as_slice().into(),
    }
}

fn split(rewriter: &mut Rewriter, value: Value) -> Option<Vec<Value>> {
    let types = rewriter.types();
    let ty = rewriter.type_of(value);
    let (register, count) = registers(types, ty)?;
    if count > 1 {
        let lanes = rewriter.cast(Cast::Bitcast, value, types.vector(register, count));
        return Some((0..count).map(|lane| rewriter.extract(lanes, lane)).collect());
    }
    Some(vec![match types[ty] {
        // An optimizer takes an address that has become a number for one that has escaped.
        Type::Pointer { address_space, .. }
            if rewriter.query().layout().pointer_bits(address_space) == 64 && register == TypeId::I64 =>
        {
            value
        }
        Type::Pointer { .. } => rewriter.cast(Cast::PtrToInt, value, register),
        Type::Int(_) => rewriter.cast(Cast::ZExt, value, register),
        _ => rewriter.cast(Cast::Bitcast, value, register),
    }])
}

fn join(rewriter: &mut Rewriter, parts: &[Value], ty: TypeId) -> Value {
    let types = rewriter.types();
    match (parts, &types[ty]) {
        (&[only], Type::Pointer { .. }) => rewriter.cast(Cast::IntToPtr, only, ty),
        (&[only], Type::Int(_)) => rewriter.cast(Cast::Trunc, only, ty),
        (&[only], _) => rewriter.cast(Cast::Bitcast, only, ty),
        _ => {
            let lanes = rewriter.assemble(types.vector(rewriter.type_of(parts[0]), parts.len() as u32), parts);
            rewriter.cast(Cast::Bitcast, lanes, ty)
        }
    }
}

/// Emits inline PTX. Its operands are the registers of the result, and then those of the arguments. `None` if a type
/// fits in no registers.
pub fn ptx(rewriter: &mut Rewriter, text: &str, ty: TypeId, arguments: &[Value], effects: Effects) -> Option<Value> {
    let mut inputs = Vec::new();
    for &argument in arguments {
        inputs.extend(
            split(rewriter, argument)?.into_iter().map(|part| (part, letter(rewriter.types(), rewriter.type_of(part)))),
        );
    }
    emit(rewriter, text, ty, &inputs, effects)
}

fn emit(rewriter: &mut Rewriter, text: &str, ty: TypeId, inputs: &[(Value, char)], effects: Effects) -> Option<Value> {
    let types = rewriter.types();
    let results = results_of(types, ty);
    let shapes = results.iter().map(|&result| registers(types, result)).collect::<Option<Vec<_>>>()?;
    let outputs: Vec<_> =
        shapes.iter().flat_map(|&(register, count)| std::iter::repeat_n(register, count as usize)).collect();
    let mut constraints: Vec<_> = outputs.iter().map(|&output| format!("={}", letter(types, output))).collect();
    constraints.extend(inputs.iter().map(|(_, letter)| letter.to_string()));
    constraints.extend((effects == Effects::Any).then(|| "~{memory}".into()));

    let inputs: Vec<_> = inputs.iter().map(|&(value, _)| value).collect();
    let output = match outputs[..] {
        [] => TypeId::VOID,
        [only] => only,
        _ => types.tuple(&outputs),
    };
    let signature = rewriter.signature_for(output, &inputs);
    let address = rewriter.module.pointer_to(signature, 0);
    let callee =
        rewriter.pool().add_asm(address, Asm::new(signature, text, &constraints.join(","), effects == Effects::Any));
    let promises: &[Attr] = match effects {
        Effects::Any => &[Attr::Convergent, Attr::Nounwind],
        Effects::None if rewriter.conversion.source.has(Feature::AssumedTermination) => {
            &[Attr::Nounwind, Attr::Readnone]
        }
        Effects::None => &[Attr::Nounwind, Attr::Readnone, Attr::Willreturn],
    };
    let attributes = rewriter.module.attributes.of_function(promises);
    let whole = rewriter.call_with(callee, Call { attributes, ..Call::plain(signature, inputs.len()) }, &inputs);

    let parts: Vec<_> = match outputs.len() as u32 {
        _ if output == ty => return Some(whole),
        1 => vec![whole],
        count => (0..count).map(|index| rewriter.extract(whole, index)).collect(),
    };
    let mut rest = parts.as_slice();
    let mut members = Vec::new();
    for (&result, (_, count)) in results.iter().zip(shapes) {
        members.push(join(rewriter, rest.split_off(..count as usize)?, result));
    }
    Some(if types.is_aggregate(ty) { rewriter.assemble(ty, &members) } else { members[0] })
}

/// The row of versions/ptx/ for a call with these types and immediates.
pub fn form_of(scope: Scope, intrinsic: Intrinsic, ty: TypeId, arguments: &[Value]) -> Option<PtxForm> {
    let types = scope.types();
    let results: String = results_of(types, ty).iter().map(|&result| letters(types, result)).collect::<Option<_>>()?;
    let holds = |condition| match condition {
        PtxCondition::Type(position, name) => {
            arguments.get(position).is_some_and(|&own| short_name(types, scope.type_of(own)) == name)
        }
        PtxCondition::Value(position, value) => {
            arguments.get(position).is_some_and(|&own| scope.unsigned(own) == Some(value))
        }
    };
    let takes_arguments = |form: &PtxForm| {
        let rest =
            arguments.iter().try_fold(form.arguments, |wanted, &argument| match wanted.strip_prefix(['n', '-']) {
                Some(rest) => scope.signed(argument).map(|_| rest),
                None => wanted.strip_prefix(&letters(types, scope.type_of(argument))?),
            });
        rest == Some("")
    };
    intrinsic.ptx_forms().find(|form| form.results == results && form.conditions().all(holds) && takes_arguments(form))
}

fn short_name(types: &Types, ty: TypeId) -> String {
    match types[ty] {
        Type::Pointer { address_space, .. } => format!("p{address_space}"),
        Type::Vector { lanes, element, .. } => format!("v{lanes}{}", short_name(types, element)),
        Type::Float(FloatKind::BFloat) => "bf16".into(),
        Type::Float(kind) => format!("f{}", kind.bits()),
        Type::Int(bits) => format!("i{bits}"),
        _ => String::new(),
    }
}

/// Emits the [form](form_of) that was found for these arguments.
pub fn emit_form(rewriter: &mut Rewriter, form: PtxForm, ty: TypeId, arguments: &[Value]) -> Option<Value> {
    let mut wanted = form.arguments.chars().peekable();
    let mut inputs = Vec::new();
    for &argument in arguments {
        match wanted.next_if(|&own| own == 'n' || own == '-') {
            Some('n') => inputs.push((argument, 'n')),
            Some(_) => {}
            None => inputs.extend(split(rewriter, argument)?.into_iter().zip(&mut wanted)),
        }
    }
    emit(rewriter, &form.text(), ty, &inputs, if form.is_pure { Effects::None } else { Effects::Any })
}
