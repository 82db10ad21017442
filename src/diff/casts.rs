//! Removes the operations that change only what a pointer is said to point to.
//!
//! With typed pointers the module is ill-typed afterwards. Canonical text shows no pointees, so it cannot tell.

use crate::ir::*;

pub fn remove_idle(module: &mut Module) {
    state_pointees(module);
    let in_module = uncast_constants(module.scope(), &[]);
    module.values_mut().filter(|value| value.is(Kind::Constant)).for_each(|value| *value = in_module[value.index()]);
    for body in &mut module.bodies {
        let in_body = uncast_constants(module.header.scope_of(body), &in_module);
        for value in body.pool.all_operands_mut() {
            match value.kind() {
                Kind::Constant => *value = in_module[value.index()],
                Kind::LocalConstant => *value = in_body[value.index()],
                _ => {}
            }
        }
        uncast_instructions(Editor::new(&module.header, body));
    }
}

/// Up to LLVM 8 only the pointee tells how many bytes `byval` copies. `sret` and `inalloca` got their types later still.
fn state_pointees(Module { header, bodies }: &mut Module) {
    for function in header.globals.iter_mut().filter(|global| global.is_function()) {
        let parameters = &header.types.signature(function.value_type).parameters;
        let parameter = |index: usize| parameters.get(index).copied();
        function.attributes = header.attributes.with_pointees(function.attributes, &header.types, parameter);
    }
    for body in bodies {
        for id in body.order().to_vec() {
            let Some((call, parts)) = body.call(id) else { continue };
            // The signature does not have the variadic arguments.
            let argument = |index: usize| Some(header.scope_of(body).type_of(*parts.arguments.get(index)?));
            let attributes = header.attributes.with_pointees(call.attributes, &header.types, argument);
            body[id].op = Op::Call(Call { attributes, ..call });
        }
    }
}

/// The operand that an operation yields unchanged, if it is a cast between like pointers or an offset of zero.
fn same_address(scope: Scope, op: Op, ty: TypeId, operands: &[Value]) -> Option<Value> {
    let (types, (&pointer, indices)) = (scope.types(), operands.split_first()?);
    let is_idle = match op {
        Op::Cast(Cast::Bitcast) => true,
        Op::Gep { in_range: InRange::None, .. } => indices.iter().all(|&index| scope.signed(index) == Some(0)),
        _ => false,
    };
    let form = |ty: TypeId| Some((types.address_space(ty)?, types.shape(ty)));
    (is_idle && form(ty)? == form(scope.type_of(pointer))?).then_some(pointer)
}

/// For each constant of the scope's own pool, what is left of it without idle operations on the outside.
fn uncast_constants(scope: Scope, in_module: &[Value]) -> Vec<Value> {
    let pool = scope.own_pool();
    let inner = |value: Value| match scope.constant(value)? {
        ConstantRef { kind: ConstantKind::Expression(op, _), ty, operands, .. } => {
            same_address(scope, op, ty, operands)
        }
        _ => None,
    };
    let (mut uncast, mut chain) = (vec![Value::NONE; pool.constant_count()], Vec::new());
    for index in 0..pool.constant_count() {
        let mut value = pool.constant_id(index);
        while pool.owns(value) && uncast[value.index()].is_none() {
            uncast[value.index()] = value;
            chain.push(value);
            value = inner(value).unwrap_or(value);
        }
        let innermost = match value.kind() {
            _ if pool.owns(value) => uncast[value.index()],
            Kind::Constant => in_module[value.index()],
            _ => value,
        };
        chain.drain(..).for_each(|link| uncast[link.index()] = innermost);
    }
    uncast
}

fn uncast_instructions(mut editor: Editor) {
    editor.begin();
    while let Some(id) = editor.visit() {
        let inst = editor.body[id];
        match same_address(editor.scope(), inst.op, inst.ty, editor.body.operands(id)) {
            Some(pointer) => editor.replace(id, pointer),
            None => editor.keep(id),
        }
    }
    editor.finish();
}
