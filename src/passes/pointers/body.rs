//! Gives the instructions of one body typed pointers, and casts where a use disagrees with a definition.
//!
//! A cast goes right after the definition, where it dominates every use and can be shared by all that need it.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::constants::{computed_type, operand_types, type_pool};
use super::guidance::required_pointee;
use super::infer::{byte_stride, element_bytes};
use super::typed::{Shared, intrinsic_signature, pointing_to};
use crate::ir::*;
use crate::version::Attr;

pub struct BodyTyper<'a> {
    editor: Editor<'a>,
    shared: &'a Shared<'a>,
    /// Instructions up to here have their new types. Those after, in the body's order, do not yet.
    is_typed: Vec<bool>,
    /// A block with a `catchswitch` has no room for a cast of its phis.
    has_funclets: bool,
    /// The input has casts from one opaque pointer to another. They go, and each use gets the cast that it needs.
    has_idle_casts: bool,
    casts: HashMap<(Value, TypeId), Value>,
    /// The casts to place, each with the value that it follows; or, for a phi in a funclet, the user that it precedes.
    after: Vec<(Value, InstId)>,
    before: Vec<(Value, InstId)>,
}

/// A statepoint wraps a call, whose signature has to agree with what `sret` or `byval` say of the wrapped arguments.
fn with_wrapped_pointees(module: &Header, attributes: Attributes) -> Attributes {
    const CALLEE: usize = 2;
    const FIRST_ARGUMENT: usize = 5;
    let types = &module.types;
    let table = &module.attributes;
    let required = |index: usize| required_pointee(table, attributes, index, |ty| ty);
    let Some(wrapped) = required(CALLEE).and_then(|ty| types.as_function(ty)) else { return attributes };
    let parameters = wrapped.parameters.iter().zip(FIRST_ARGUMENT..);
    let parameters: Vec<_> = parameters.map(|(&ty, index)| pointing_to(types, ty, required(index))).collect();
    let signature = Payload::Type(types.function(wrapped.result, &parameters, wrapped.variadic));
    table.with(attributes, Slot::parameter(CALLEE), Attribute::Known(Attr::Elementtype, signature))
}

impl<'a> BodyTyper<'a> {
    /// `wanted` has the pointee that each instruction in `involved` should have, or `void`.
    pub fn run(module: &'a Header, body: &'a mut Body, involved: &[InstId], wanted: &[TypeId], shared: &'a Shared) {
        body.arguments.clone_from(&module.types.signature(module[body.function].value_type).parameters);
        let has_funclets = module[body.function].personality.is_some()
            && body.iter().any(|(_, inst)| matches!(inst.op, Op::CatchSwitch { .. }));
        let mut is_typed = vec![true; body.inst_id_count()];
        for id in involved {
            is_typed[id.index()] = false;
        }
        let mut editor = Editor::new(module, body);
        type_pool(&mut editor, shared.map);
        let mut typer = Self {
            editor,
            shared,
            is_typed,
            has_funclets,
            has_idle_casts: false,
            casts: HashMap::new(),
            after: Vec::new(),
            before: Vec::new(),
        };
        for (&id, &wanted) in involved.iter().zip(wanted) {
            typer.type_result(id, (wanted != TypeId::VOID).then_some(wanted));
        }
        for &id in involved {
            typer.cast_operands(id);
        }
        typer.place_casts();
    }

    /// The type of an operand, unless it is an instruction that has yet to get its new one.
    #[inline]
    fn known_type(&self, value: Value) -> Option<TypeId> {
        value.inst().is_none_or(|id| self.is_typed[id.index()]).then(|| self.editor.type_of(value))
    }

    #[inline]
    fn type_result(&mut self, id: InstId, wanted: Option<TypeId>) {
        let types = self.editor.types();
        let Inst { mut op, ty: opaque, .. } = self.editor.body[id];
        let plain = self.shared.map[opaque];
        let ty = if let Op::Call(call) = &mut op {
            self.type_call(id, call, plain, wanted)
        } else if let Some((source, ty)) = self.idle_cast(id, op, opaque) {
            self.editor.replace(id, source);
            self.has_idle_casts = true;
            ty
        } else {
            self.shared.map.apply_to_op(&mut op, &[]);
            if plain == opaque { plain } else { self.pointer_result(id, &mut op, plain, wanted) }
        };
        debug_assert!(types.address_space(ty) == types.address_space(opaque));
        let inst = &mut self.editor.body[id];
        inst.op = op;
        inst.ty = ty;
        self.is_typed[id.index()] = true;
    }

    /// The operand of a cast that changes nothing, and its new type.
    #[inline]
    fn idle_cast(&self, id: InstId, op: Op, opaque: TypeId) -> Option<(Value, TypeId)> {
        let is_pointer = |ty: TypeId| matches!(self.editor.types()[ty], Type::Pointer { .. });
        if op != Op::Cast(Cast::Bitcast) || !is_pointer(opaque) {
            return None;
        }
        let source = self.editor.body.operands(id)[0];
        Some((
            source,
            self.known_type(source).filter(|&ty| {
                is_pointer(ty) && self.editor.types().address_space(ty) == self.editor.types().address_space(opaque)
            })?,
        ))
    }

    #[inline]
    fn pointer_result(&self, id: InstId, op: &mut Op, plain: TypeId, wanted: Option<TypeId>) -> TypeId {
        let types = self.editor.types();
        let scope = self.editor.scope();
        let operands = self.editor.body.operands(id);
        let pointee_of = |value: Value| types.pointee(self.known_type(value)?);
        let holds_such_a_pointer = |held: &TypeId, like: TypeId| {
            !types.is_vector(*held)
                && !types.is_vector(like)
                && types.address_space(*held).is_some()
                && types.address_space(*held) == types.address_space(like)
        };
        match op {
            Op::Alloca(slot) => {
                slot.ty = wanted
                    .filter(|wanted| !slot.swift_error && holds_such_a_pointer(wanted, slot.ty))
                    .unwrap_or(slot.ty);
                pointing_to(types, plain, Some(slot.ty))
            }
            Op::Gep { source, .. } => {
                // One pointer type is as large as another, so an array of them is indexed as whatever it is.
                // The same goes for an array of bytes that only stands for the size of an element.
                let stride = byte_stride(types, *source, operands.len() - 1).filter(|&stride| stride > 1);
                let has_that_size = |held: &TypeId| {
                    let extent = || self.shared.conversion.source_layout.extent(types, *held, &mut HashMap::new());
                    stride.is_some()
                        && element_bytes(types, &self.shared.conversion.source_layout, *held) == stride
                        && extent().map(|extent| extent.size) == stride
                };
                let held =
                    pointee_of(operands[0]).filter(|held| holds_such_a_pointer(held, *source) || has_that_size(held));
                *source = held.or(wanted.filter(has_that_size)).unwrap_or(*source);
                computed_type(scope, *op, plain, operands).unwrap_or(plain)
            }
            Op::Load(_) => pointee_of(operands[0])
                .filter(|held| holds_such_a_pointer(held, plain))
                .unwrap_or_else(|| pointing_to(types, plain, wanted)),
            Op::Phi if self.has_funclets => plain,
            Op::Phi | Op::Select | Op::Freeze | Op::Cast(Cast::Bitcast | Cast::AddrSpaceCast) => {
                let first = operands
                    .iter()
                    .filter(|operand| operand.is_computed() || operand.is(Kind::Global))
                    .find_map(|&operand| pointee_of(operand));
                pointing_to(
                    types,
                    plain,
                    if matches!(op, Op::Cast(Cast::AddrSpaceCast) | Op::Freeze) {
                        first.or(wanted)
                    } else {
                        wanted.or(first)
                    },
                )
            }
            Op::Cast(_) | Op::VaArg => pointing_to(types, plain, wanted),
            Op::ExtractValue => {
                // An aggregate's type has no choices in it, whether or not its instruction has been reached.
                let whole = self.known_type(operands[0]).unwrap_or_else(|| self.shared.map[scope.type_of(operands[0])]);
                operands[1..]
                    .iter()
                    .try_fold(whole, |ty, index| types.member(ty, index.index() as u64))
                    .unwrap_or(plain)
            }
            _ => plain,
        }
    }

    /// Chooses the call's signature, and returns its result.
    #[inline]
    fn type_call(&mut self, id: InstId, call: &mut Call, plain_result: TypeId, wanted: Option<TypeId>) -> TypeId {
        let module = self.editor.module;
        let types = self.editor.types();
        let shared = self.shared;
        let opaque_signature = call.signature;
        let callee = self.editor.body.operands(id)[0];
        call.attributes = shared.attribute_lists[call.attributes.index()];
        if plain_result == TypeId::TOKEN {
            call.attributes = with_wrapped_pointees(module, call.attributes);
        }
        let required = |index: usize| required_pointee(&module.attributes, call.attributes, index, |ty| ty);
        let agrees = |signature: TypeId| {
            let parameters = &types.signature(signature).parameters;
            let mut attributed =
                module.attributes.list(call.attributes).iter().filter_map(|(slot, _)| slot.as_parameter());
            attributed.all(|index| {
                required(index)
                    .zip(parameters.get(index))
                    .is_none_or(|(pointee, &ty)| types.pointee(ty) == Some(pointee))
            })
        };
        let direct = callee
            .global()
            .filter(|callee| shared.callees[callee.index()].signature == opaque_signature)
            .map(|callee| &module[callee]);
        call.signature = match direct {
            Some(function) if function.value_type == opaque_signature || agrees(function.value_type) => {
                function.value_type
            }
            _ => {
                // Built from the arguments as they are, it takes one cast of the callee and none of theirs.
                let plain = types.signature(shared.map[opaque_signature]);
                let arguments = &self.editor.body.operands(id)[1..];
                let is_intrinsic = direct.is_some_and(Global::is_intrinsic);
                let parameter = |(index, &ty): (usize, &TypeId)| {
                    let own =
                        self.known_type(arguments[index]).and_then(|own| types.pointee(own)).filter(|_| !is_intrinsic);
                    pointing_to(types, ty, required(index).or(own))
                };
                let parameters: Vec<_> = plain.parameters.iter().enumerate().map(parameter).collect();
                let result = pointing_to(types, plain_result, wanted.filter(|_| !is_intrinsic));
                let signature = types.function(result, &parameters, plain.variadic);
                // A call that still goes to a withdrawn declaration has to stay there, to be refused.
                self.retype_callee(id, direct.filter(|own| is_intrinsic && !own.removed), signature)
            }
        };
        types.signature(call.signature).result
    }

    /// Neither an intrinsic nor inline assembly can be cast, so each is made anew for the signature.
    fn retype_callee(&mut self, id: InstId, intrinsic: Option<&Global>, mut signature: TypeId) -> TypeId {
        let types = self.editor.types();
        let callee = self.editor.body.operands(id)[0];
        let address_space = types.address_space(self.shared.map.get(self.editor.type_of(callee))).unwrap_or(0);
        if let Some(global) = intrinsic {
            signature = intrinsic_signature(types, global, signature, self.shared.conversion);
            let declaration = Declaration { name: global.name.clone(), signature, attributes: Attributes::NONE };
            self.editor.body.operands_mut(id)[0] = self.editor.declare(declaration, address_space);
        } else if let Some(asm) = self.editor.scope().constant(callee).and_then(ConstantRef::asm) {
            let asm = Asm { signature, ..asm.clone() };
            let asm = self.editor.pool().add_asm(types.pointer(Some(signature), address_space), asm);
            self.editor.body.operands_mut(id)[0] = asm;
        }
        signature
    }

    #[inline]
    fn cast_operands(&mut self, id: InstId) {
        let types = self.editor.types();
        let scope = self.editor.scope();
        let Inst { op, ty, .. } = self.editor.body[id];
        let operands = self.editor.body.operands(id);
        let own = |position: usize| scope.type_of(operands[position]);
        let mut needs = SmallVec::<[(usize, TypeId); 4]>::new();
        let mut need = |position: usize, ty: TypeId| {
            if own(position) != ty {
                needs.push((position, ty));
            }
        };
        let address_of = |pointee: TypeId| pointing_to(types, own(0), Some(pointee));
        match op {
            Op::Binary(_) | Op::Br | Op::Cast(_) | Op::Alloca(_) => return,
            Op::Load(_) => need(0, address_of(ty)),
            Op::Store(_) => match types.pointee(own(0)).filter(|&held| types.differ_only_in_pointee(held, own(1))) {
                Some(held) => need(1, held),
                None => need(0, address_of(own(1))),
            },
            Op::Rmw { .. } | Op::CmpXchg { .. } => {
                let data = if types.is_aggregate(ty) { types.member(ty, 0).unwrap_or(ty) } else { ty };
                need(0, address_of(data));
                (1..operands.len()).for_each(|position| need(position, data));
            }
            Op::Call(call) => {
                let function = types.signature(call.signature);
                let table = &self.editor.module.attributes;
                need(0, address_of(call.signature));
                function.parameters.iter().zip(1..).for_each(|(&ty, position)| need(position, ty));
                for index in function.parameters.len()..call.argument_count as usize {
                    // A statepoint's further arguments have to match its callee's signature, which has `i8*` by default.
                    let is_statepoint = ty == TypeId::TOKEN;
                    need(
                        index + 1,
                        pointing_to(
                            types,
                            own(index + 1),
                            required_pointee(table, call.attributes, index, |ty| ty)
                                .or(is_statepoint.then_some(TypeId::I8)),
                        ),
                    );
                }
            }
            Op::Phi => (0..operands.len()).step_by(2).for_each(|position| need(position, ty)),
            Op::Ret if !operands.is_empty() => {
                need(0, types.signature(self.editor.module[self.editor.body.function].value_type).result)
            }
            Op::Freeze => need(0, ty),
            Op::InsertValue => need(
                1,
                operands[2..].iter().try_fold(ty, |ty, index| types.member(ty, index.index() as u64)).unwrap_or(own(1)),
            ),
            Op::LandingPad { .. } => (0..operands.len())
                .for_each(|position| need(position, pointing_to(types, own(position), Some(TypeId::I8)))),
            _ => operand_types(scope, op, ty, operands, &mut need),
        }
        for (position, ty) in needs {
            self.editor.body.operands_mut(id)[position] = self.cast(self.editor.body.operands(id)[position], ty, id);
        }
    }

    fn cast(&mut self, value: Value, ty: TypeId, user: InstId) -> Value {
        let value = self.editor.resolved(value);
        if let Some(&cast) = self.casts.get(&(value, ty)) {
            return cast;
        }
        let cast = if let Some(ConstantRef {
            kind: ConstantKind::Expression(op @ Op::Cast(Cast::IntToPtr), _),
            operands: &[address],
            ..
        }) = self.editor.scope().constant(value)
        {
            self.editor.expression(op, ty, &[address])
        } else if value.is_constant() {
            self.editor.constant_bitcast(value, ty)
        } else {
            self.editor.location = value.inst().map_or(LocationId::NONE, |id| self.editor.body[id].location);
            let cast = self.editor.create(Op::Cast(Cast::Bitcast), ty, &[value]);
            if self.has_funclets && value.inst().is_some_and(|id| self.editor.body[id].op == Op::Phi) {
                self.before.push((user.into(), cast));
                return cast.into();
            }
            self.after.push((value, cast));
            cast.into()
        };
        self.casts.insert((value, ty), cast);
        cast
    }

    fn place_casts(mut self) {
        if self.after.is_empty() && self.before.is_empty() && !self.has_idle_casts {
            return;
        }
        self.after.sort_by_key(|&(value, _)| value);
        self.before.sort_by_key(|&(user, _)| user);
        let Self { mut editor, after, before, .. } = self;
        let mut has_casts = vec![false; editor.body.inst_id_count()];
        after.iter().chain(&before).filter_map(|(value, _)| value.inst()).for_each(|id| has_casts[id.index()] = true);
        let casts_of = |list: &'_ [(Value, InstId)], value: Value| {
            let first = list.partition_point(|&(own, _)| own < value);
            list[first..]
                .iter()
                .take_while(|&&(own, _)| own == value)
                .map(|&(_, cast)| cast)
                .collect::<SmallVec<[_; 4]>>()
        };
        // Phis, pads and the allocas of the entry block stay together, so casts wait for the end of their run.
        let mut waiting: Vec<InstId> =
            after.iter().filter(|(value, _)| value.is(Kind::Argument)).map(|&(_, cast)| cast).collect();
        editor.begin();
        while let Some(id) = editor.visit() {
            if editor.resolved(id.into()) != id.into() {
                continue;
            }
            let op = editor.body[id].op;
            if !waiting.is_empty() && !op.is_block_header() && !matches!(op, Op::Alloca(_)) {
                waiting.drain(..).for_each(|cast| editor.keep(cast));
            }
            if !has_casts[id.index()] {
                editor.keep(id);
                continue;
            }
            casts_of(&before, id.into()).into_iter().for_each(|cast| editor.keep(cast));
            editor.keep(id);
            waiting.extend(casts_of(&after, id.into()));
            if let Op::Call(call) = op
                && op.is_terminator()
                && !waiting.is_empty()
            {
                let next = editor.enter_edge(id, 1 + call.argument_count as usize);
                waiting.drain(..).for_each(|cast| editor.keep(cast));
                editor.branch(next);
            }
        }
        editor.finish();
    }
}
