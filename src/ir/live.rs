//! The whole verifier, for a module that has been rewritten.
//!
//! Rewriting leaves instructions, constants and nodes behind that nothing uses and that need not be well formed, so
//! this looks only at what the writers would write.

use super::verify::{verify_location_node, verify_nodes};
use super::*;
use crate::error::{Error, Result, ensure, malformed};
use crate::version::Release;
use crate::workers::Workers;

/// Checks the types of operands, that nothing removed is still used, and the control flow, by the rules of `release`.
///
/// The bitcode reader does not check control flow. A failure after rewriting is therefore the fault of the rewriting
/// only if the module passed before it.
pub fn verify(module: &Module, release: Release) -> Result<()> {
    let usage = Usage::of(module, Workers::SERIAL);
    verify_header(module, &usage, release)?;
    let defined = module.iter_globals().filter(|(_, global)| global.has_body).map(|(id, _)| id);
    ensure!(defined.eq(module.bodies.iter().map(|body| body.function)), "the bodies are not those of the functions");
    for (body, live) in module.bodies.iter().zip(&usage.bodies) {
        let name = module[body.function].name.escape_ascii();
        verify_function(module, body, live, release).map_err(|error| error.inside_function(name))?;
    }
    Ok(())
}

fn verify_header(module: &Module, usage: &Usage, release: Release) -> Result<()> {
    let scope = module.scope();
    for (id, global) in (0..).map(GlobalId).zip(&module.globals) {
        if global.removed {
            ensure!(!usage.is_used(id.into()), "@{} has been removed, but is used", global.name.escape_ascii());
        } else {
            verify_global(scope, global)?;
        }
    }
    for &(ty, _) in &usage.types {
        if let Type::Pointer { pointee, .. } = module.types[ty] {
            let spelling = module.types.spell(ty);
            ensure!(pointee.is_some() == module.typed_pointers, "{spelling} is not the module's kind of pointer");
        }
    }
    verify_nodes(scope, module.named_lists.iter().flat_map(|list| list.nodes.iter().copied()))?;
    let is_shared =
        |operand: Value| !operand.is_computed() && !operand.is(Kind::LocalConstant) && !operand.is(Kind::LocalNode);
    verify_pool(scope, release, |id| usage.is_used(id), is_shared)
}

/// Checks the live entries of the scope's pool. `is_available` tells which values they may have as operands.
fn verify_pool(
    scope: Scope,
    release: Release,
    is_live: impl Fn(Value) -> bool,
    is_available: impl Fn(Value) -> bool,
) -> Result<()> {
    let pool = scope.own_pool();
    for id in pool.constant_ids().chain(pool.node_ids()).filter(|&id| is_live(id)) {
        let is_whole = scope.operands(id).iter().all(|&operand| is_available(operand));
        ensure!(is_whole, "a constant or a node uses a value that has been removed, or is out of its reach");
    }
    let mut is_done = vec![false; pool.constant_count()];
    for index in pool.constants_bottom_up().filter(|&index| is_live(pool.constant_id(index))) {
        let constant = pool.constant(index);
        let is_acyclic = constant.operands.iter().all(|&operand| !pool.owns(operand) || is_done[operand.index()]);
        ensure!(is_acyclic, "a constant contains itself");
        is_done[index] = true;
        if let Some(declaration) = constant.declaration() {
            malformed!("@{} is used, but has not been declared", declaration.name.escape_ascii());
        }
        verify_constant(scope, constant, release)?;
    }
    pool.nodes().filter(|&(id, _)| is_live(id)).try_for_each(|(_, node)| verify_location_node(scope, node))
}

fn verify_function(module: &Header, body: &Body, live: &LocalUsage, release: Release) -> Result<()> {
    let scope = module.scope_of(body);
    let parameters = &module.types.signature(module[body.function].value_type).parameters;
    ensure!(body.arguments.iter().eq(parameters), "the arguments do not have the types of the parameters");
    verify_blocks(body)?;
    let mut is_placed = vec![false; body.inst_id_count()];
    for id in body.order() {
        ensure!(!std::mem::replace(&mut is_placed[id.index()], true), "an instruction is in two places");
    }
    let is_available = |operand: Value| match operand.kind() {
        Kind::Inst => is_placed[operand.index()],
        Kind::Argument => operand.index() < body.arguments.len(),
        _ => true,
    };
    let is_live = |id: Value| if id.is_node() { live.nodes()[id.index()] } else { live.constants()[id.index()] };
    verify_pool(scope, release, is_live, is_available)?;
    for (id, inst) in body.iter() {
        let operands = body.operands(id);
        let keyword = inst.op.keyword();
        ensure!(
            operands.iter().all(|&operand| is_available(operand)),
            "`{keyword}` uses a value that has been removed"
        );
        let mut blocks = operands.iter().filter_map(|operand| operand.block());
        ensure!(blocks.all(|block| block.index() < body.blocks().len()), "`{keyword}` names a block that is not there");
        verify_operation(scope, inst.op, inst.ty, operands, release)?;
        verify_nodes(scope, body.location(id).into_iter().flat_map(|location| [location.scope, location.inlined_at]))?;
    }
    let on_insts = body.inst_attachments().iter().filter(|(id, _)| is_placed[id.index()]);
    let attachments = on_insts.map(|(_, attachment)| attachment).chain(body.attachments());
    verify_nodes(scope, attachments.map(|attachment| attachment.node))?;
    verify_flow(module, body, release).map_err(|fault| describe(body, &fault))
}

fn verify_blocks(body: &Body) -> Result<()> {
    let terminators = body.iter().filter(|(_, inst)| inst.op.is_terminator()).count();
    let is_ended = body.iter().next_back().is_some_and(|(_, last)| last.op.is_terminator());
    let count = body.blocks().len();
    ensure!(is_ended && terminators == count, "{count} blocks have {terminators} terminators, or one has none");
    let mut blocks = body.blocks().to_vec();
    blocks.sort_unstable();
    ensure!(blocks.into_iter().eq((0..count as u32).map(BlockId)), "a block is missing, or is in two places");
    Ok(())
}

fn describe(body: &Body, fault: &Fault) -> Error {
    let user = body[fault.inst].op.keyword();
    match fault.operand.and_then(Value::inst) {
        Some(operand) => Error::malformed(format_args!("`{user}`: `{}` {}", body[operand].op.keyword(), fault.message)),
        None => Error::malformed(format_args!("`{user}`: {}", fault.message)),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const SUM: InstId = InstId(1);
    const PHI: InstId = InstId(3);
    const RET: InstId = InstId(4);

    /// `i32 @f(i1 %c, i32 %x)`, which returns `%x + %x` if `%c` and otherwise `%x`.
    fn diamond() -> Module {
        let mut module = Module::default();
        let parameters = vec![TypeId::I1, TypeId::I32];
        let value_type = module.types.function(TypeId::I32, &parameters, false);
        let kind = GlobalKind::Function;
        let function =
            Global { name: "f".into(), kind, ty: TypeId::PTR, value_type, has_body: true, ..Global::default() };
        let mut body = Body::new(module.add_global(function), parameters);
        let mut editor = Editor::new(&module, &mut body);
        let [condition, number] = [0, 1].map(|index| Value::new(Kind::Argument, index));
        let entry = editor.current_block();
        let taken = editor.new_block();
        let exit = editor.new_block();
        editor.emit(Op::Br, TypeId::VOID, &[taken.into(), exit.into(), condition]);
        editor.enter(taken);
        let sum = editor.emit(Op::Binary(Binary::Add), TypeId::I32, &[number, number]);
        editor.emit(Op::Br, TypeId::VOID, &[exit.into()]);
        editor.enter(exit);
        let phi = editor.emit(Op::Phi, TypeId::I32, &[number, entry.into(), sum, taken.into()]);
        editor.emit(Op::Ret, TypeId::VOID, &[phi]);
        drop(editor);
        module.bodies.push(body);
        module
    }

    fn ill_typed_constant(body: &mut Body) -> Value {
        body.pool.add_constant(TypeId::I32, ConstantKind::Expression(Op::Binary(Binary::Add), Flags::NONE), &[])
    }

    #[test]
    fn what_is_dead_need_not_be_well_formed() {
        let mut module = diamond();
        ill_typed_constant(&mut module.bodies[0]);
        module.pool.add_node(NodeKind::Value, &[SUM.into()]);
        verify(&module, Release::LATEST).unwrap();
    }

    #[rstest]
    #[case::types(|body: &mut Body| body[SUM].ty = TypeId::I64, "`add` cannot make i64")]
    #[case::dominance(|body: &mut Body| body.set_operand(RET, 0, SUM.into()), "does not dominate")]
    #[case::phi(|body: &mut Body| body.set_operands(PHI, &[SUM.into(), BlockId(1).into()]), "one entry for each edge")]
    #[case::removed(|body: &mut Body| _ = body.retain_insts(|_, id| id != SUM), "has been removed")]
    #[case::unended(|body: &mut Body| _ = body.retain_insts(|_, id| id != RET), "terminators")]
    #[case::constant(|body: &mut Body| { let bad = ill_typed_constant(body); body.set_operand(SUM, 0, bad) }, "from ()")]
    fn a_fault_is_found(#[case] damage: fn(&mut Body), #[case] fault: &str) {
        let mut module = diamond();
        damage(&mut module.bodies[0]);
        let message = verify(&module, Release::LATEST).unwrap_err().to_string();
        assert!(message.contains("in @f: ") && message.contains(fault), "{message}");
    }
}
