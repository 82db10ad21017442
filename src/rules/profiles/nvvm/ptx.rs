//! Emits inline PTX.

use crate::driver::prelude::*;

/// Emits inline PTX, with constraints that follow from the types. `None` if one of those fits in no register.
///
/// No constraint stands for a predicate, so an `i1` travels as an `i32`.
pub(super) fn ptx(
    rewriter: &mut Rewriter,
    text: &str,
    ty: TypeId,
    arguments: &[Value],
    has_effects: bool,
) -> Option<Value> {
    let types = rewriter.types();
    let results = match types.as_struct(ty) {
        Some(whole) => whole.fields.clone(),
        None => Vec::from_iter(Some(ty).filter(|&ty| ty != TypeId::VOID)),
    };
    let carrier = |&ty: &TypeId| if ty == TypeId::I1 { TypeId::I32 } else { ty };
    let mut text = text.to_owned();
    let mut constraints = Vec::new();
    let operands = results.iter().copied().chain(arguments.iter().map(|&argument| rewriter.type_of(argument)));
    for (number, operand) in operands.enumerate() {
        let argument = number.checked_sub(results.len()).map(|index| arguments[index]);
        let is_immediate = argument.is_some_and(|argument| rewriter.scope().signed(argument).is_some());
        let letter = match operand {
            TypeId::I32 if is_immediate => 'n',
            TypeId::I1 | TypeId::I32 => 'r',
            TypeId::I16 => 'h',
            TypeId::I64 => 'l',
            TypeId::FLOAT => 'f',
            TypeId::DOUBLE => 'd',
            _ if matches!(types[operand], Type::Pointer { .. }) => 'l',
            _ => return None,
        };
        constraints.push(if argument.is_some() { letter.into() } else { format!("={letter}") });
        if operand == TypeId::I1 {
            let register = format!("${number}");
            let predicate = format!("p{number}");
            let inner = text.replace(&register, &predicate);
            text = match argument {
                Some(_) => format!("{{ .reg .pred {predicate}; setp.ne.u32 {predicate}, {register}, 0; {inner} }}"),
                None => format!("{{ .reg .pred {predicate}; {inner} selp.u32 {register}, 1, 0, {predicate}; }}"),
            };
        }
    }
    constraints.extend(has_effects.then(|| "~{memory}".into()));
    let widen = |&argument: &Value| {
        let ty = carrier(&rewriter.type_of(argument));
        rewriter.cast(Cast::ZExt, argument, ty)
    };
    let arguments: Vec<_> = arguments.iter().map(widen).collect();
    let carriers: Vec<_> = results.iter().map(carrier).collect();
    let carried = if carriers.len() > 1 { types.tuple(&carriers) } else { carrier(&ty) };
    let result = assembly(rewriter, &text, &constraints.join(","), carried, &arguments, has_effects);
    if results.len() <= 1 {
        return Some(rewriter.cast(Cast::Trunc, result, ty));
    }
    let narrow = |(&ty, index): (&TypeId, u32)| {
        let member = rewriter.extract(result, index);
        rewriter.cast(Cast::Trunc, member, ty)
    };
    let members: Vec<_> = results.iter().zip(0..).map(narrow).collect();
    Some(rewriter.assemble(ty, &members))
}

fn assembly(
    rewriter: &mut Rewriter,
    text: &str,
    constraints: &str,
    ty: TypeId,
    inputs: &[Value],
    has_effects: bool,
) -> Value {
    let signature = rewriter.signature_for(ty, inputs);
    let address_type = rewriter.module.pointer_to(signature, 0);
    let callee = rewriter.pool().add_asm(address_type, Asm::new(signature, text, constraints, has_effects));
    let attributes = rewriter.module.attributes.of_function(if has_effects {
        &[Attr::Nounwind, Attr::Convergent]
    } else {
        &[Attr::Nounwind]
    });
    rewriter.call_with(callee, Call { attributes, ..Call::plain(signature, inputs.len()) }, inputs)
}
