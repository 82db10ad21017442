//! Gives each instance of a function a symbol, and its body the address spaces of the plan.

use hashbrown::{HashMap, HashSet};

use super::classes::{Classes, Member, PRIVATE, asked_by, in_address_space, is_generic};
use super::plan::{Instance, Plan, Solution, generic_parameters};
use crate::driver::prelude::*;
use crate::passes::opencl_names::{Builtin, Parameter};

pub fn apply(rewriter: &mut HeaderRewriter, plan: &Plan, classes: &HashMap<GlobalId, Classes>) {
    let mut functions = copy_definitions(rewriter, plan);
    let solutions: HashMap<_, _> =
        functions.iter().map(|(instance, &id)| (id, (&classes[&instance.0], &plan.solutions[instance]))).collect();
    let mut declared: Vec<_> = plan
        .solutions
        .values()
        .flat_map(|solution| solution.callees.values())
        .filter(|callee| !functions.contains_key(*callee))
        .collect();
    declared.sort();
    declared.dedup();
    declared.retain(|(function, _)| asked_by(&rewriter[*function]).is_none());
    for instance in declared {
        functions.insert(instance.clone(), declare(rewriter, instance));
    }
    for id in rewriter.select_globals(|global| global.is_function() && global.is_declaration()) {
        let is_replaced = generic_parameters(rewriter, id).next().is_some();
        rewriter[id].removed = is_replaced;
    }
    rewriter.rewrite_bodies(|rewriter| {
        let (classes, solution) = solutions[&rewriter.body.function];
        if classes.count() != 0 {
            rewriter.log.note();
        }
        rewrite_body(&mut rewriter.editor, classes, solution, &functions);
    });
}

/// The instance whose pointers are all private keeps the function's name.
fn copy_definitions(rewriter: &mut HeaderRewriter, plan: &Plan) -> HashMap<Instance, GlobalId> {
    let is_private = |instance: &Instance| instance.1.iter().all(|&own| own == PRIVATE);
    let mut instances: Vec<_> = plan.instances.iter().collect();
    instances.sort_by_key(|instance| !is_private(instance));
    let mut seen = HashSet::new();
    let mut functions = HashMap::new();
    let mut typed = Vec::new();
    for instance in instances {
        let original = instance.0;
        let id = if seen.insert(original) { original } else { copy(rewriter, original) };
        if !is_private(instance) && !rewriter[id].linkage.is_local() {
            if id == original {
                rewriter.log.place = Some(id);
                rewriter.log.note_as(
                    Outcome::Dropped,
                    Subject::other("the export of a function whose generic pointers cannot be private"),
                    1,
                );
            }
            let Global { linkage, visibility, comdat, .. } = &mut rewriter[id];
            (*linkage, *visibility, *comdat) = (Linkage::Internal, Visibility::default(), None);
        }
        typed.push((id, signature(rewriter, instance, plan.solutions[instance].result)));
        functions.insert(instance.clone(), id);
    }
    for (id, signature) in typed {
        set_signature(rewriter, id, signature);
    }
    functions
}

fn copy(rewriter: &mut HeaderRewriter, original: GlobalId) -> GlobalId {
    let copy = Global { name: rewriter.unused_name(&rewriter[original].name), ..rewriter[original].clone() };
    let id = rewriter.add_global(copy);
    if let Some(mut body) = rewriter.edit_body(original, |_, body, _| body.clone()) {
        body.function = id;
        rewriter.add_body(body);
    }
    id
}

fn signature(header: &Header, (function, address_spaces): &Instance, result: u32) -> TypeId {
    let types = &header.types;
    let mut own = types.signature(header[*function].value_type).clone();
    for (position, &address_space) in generic_parameters(header, *function).zip(address_spaces) {
        own.parameters[position] = in_address_space(types, own.parameters[position], address_space);
    }
    let result = if is_generic(types, own.result) { in_address_space(types, own.result, result) } else { own.result };
    types.function(result, &own.parameters, own.variadic)
}

fn set_signature(header: &mut Header, id: GlobalId, signature: TypeId) {
    header[id].ty = header.pointer_to(signature, header[id].address_space(&header.types));
    header[id].value_type = signature;
}

/// The overload of a built-in function or an intrinsic for named address spaces.
fn declare(rewriter: &mut HeaderRewriter, instance: &Instance) -> GlobalId {
    let (original, address_spaces) = instance;
    let signature = signature(rewriter, instance, address_spaces.first().copied().unwrap_or(PRIVATE));
    let mut function = rewriter[*original].clone();
    let intrinsic = Intrinsic::candidates(&function.name).next();
    if let Some(intrinsic) = intrinsic {
        let is_same = |other: &Global| {
            other.value_type == signature && Intrinsic::candidates(&other.name).next() == Some(intrinsic)
        };
        if let Some(&id) = rewriter.select_globals(is_same).first() {
            return id;
        }
        function.name = rewriter.unused_name(intrinsic.name().as_bytes());
    } else if let Some(mut builtin) = Builtin::parse(&function.name) {
        for (position, &address_space) in generic_parameters(rewriter, *original).zip(address_spaces) {
            if let Some((_, qualifiers, pointee)) = builtin.parameters.get(position).and_then(Parameter::pointee) {
                builtin.parameters[position] = Parameter::pointer(address_space, qualifiers, pointee);
            }
        }
        // If the module has this one already, the two become one when all names are respelled.
        function.name = builtin.symbol(false).into();
    } else if address_spaces.iter().any(|&own| own != PRIVATE)
        || is_generic(&rewriter.types, rewriter.types.signature(function.value_type).result)
    {
        rewriter.log.place = Some(*original);
        rewriter.log.refuse(Subject::other(
            "a generic pointer that is passed to another module's function, or returned from one,",
        ));
    }
    let id = rewriter.add_global(function);
    set_signature(rewriter, id, signature);
    id
}

fn rewrite_body(editor: &mut Editor, classes: &Classes, solution: &Solution, functions: &HashMap<Instance, GlobalId>) {
    let header = editor.module;
    let types = &header.types;
    let resolved = |ty: TypeId, member: Member| {
        classes.class(member).map_or(ty, |class| in_address_space(types, ty, solution.address_spaces[class]))
    };
    editor.body.arguments = types.signature(header[editor.body.function].value_type).parameters.to_vec();
    for id in editor.body.order().to_vec() {
        let inst = &mut editor.body[id];
        if is_generic(types, inst.ty) {
            inst.ty = resolved(inst.ty, Member::Value(id.into()));
        } else if let Op::Alloca(alloca) = &mut inst.op
            && classes.class(Member::Variable(id)).is_some()
        {
            alloca.ty = resolved(alloca.ty, Member::Variable(id));
            inst.ty = header.pointer_to(alloca.ty, PRIVATE);
        }
    }

    editor.begin();
    while let Some(id) = editor.visit() {
        for (position, operand) in editor.operands_of(id).into_iter().enumerate() {
            if let Some(ConstantRef { ty, kind, .. }) =
                editor.scope().constant(operand).filter(|own| own.operands.is_empty() && is_generic(types, own.ty))
            {
                let constant = editor.leaf(resolved(ty, Member::Operand(id, position)), kind);
                editor.body.set_operand(id, position, constant);
            }
        }
        let Inst { op, ty, .. } = editor.body[id];
        let operands = editor.operands_of(id);
        let replacement = match (op, solution.callees.get(&id)) {
            (Op::Cast(Cast::AddrSpaceCast), _)
                if types.address_space(ty) == types.address_space(editor.type_of(operands[0])) =>
            {
                Some(editor.bitcast(operands[0], ty))
            }
            (Op::Call(call), Some(instance)) => match functions.get(instance) {
                Some(&callee) => {
                    editor.body[id].op = Op::Call(Call { signature: header[callee].value_type, ..call });
                    editor.body.set_operand(id, 0, callee.into());
                    None
                }
                None if asked_by(&header[instance.0]) == instance.1.first().copied() => {
                    Some(editor.bitcast(operands[1], ty))
                }
                None => Some(editor.null(ty)),
            },
            _ => None,
        };
        match replacement {
            Some(value) => editor.replace(id, value),
            None => editor.keep(id),
        }
    }
    editor.finish();
}
