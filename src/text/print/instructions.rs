//! The blocks and instructions of a body.

use hashbrown::HashMap;

use super::names;
use super::printer::{Printer, put};
use super::types::closing_parenthesis;
use crate::ir::*;
use crate::version::{Feature, Form, keywords};

const CONTINUATION: &str = "\n          ";

impl<'a> Printer<'a> {
    pub fn blocks(&mut self, body: &'a Body) {
        let mut attachments = HashMap::<InstId, Vec<Attachment>>::new();
        body.inst_attachments()
            .iter()
            .for_each(|&(id, attachment)| attachments.entry(id).or_default().push(attachment));
        for (position, (block, insts)) in body.iter_blocks().enumerate() {
            let (gap, name) = (if position == 0 { "" } else { "\n" }, &self.local_names[&Value::from(block)]);
            if self.is_canonical() {
                put!(self, "{gap}%{name}:\n");
            } else if !names::is_numbered(name) || position != 0 && self.syntax.takes(Form::NumberedLabels) {
                put!(self, "{gap}{name}:\n");
            } else if position != 0 {
                put!(self, "{gap}; <label>:{name}:\n");
            }
            for &id in insts {
                self.put("  ");
                if let Some(name) = self.local_names.get(&Value::from(id)) {
                    put!(self, "%{name} = ");
                }
                self.instruction(&body[id], body.operands(id));
                if let Some(location) = body.location(id).filter(|_| !matches!(body[id].op, Op::DebugRecord(_))) {
                    self.location(location);
                }
                self.attachments(attachments.get(&id).map_or(&[], Vec::as_slice), ", ");
                self.put("\n");
            }
        }
    }

    /// The words that an instruction or a constant expression starts with.
    pub fn operation(&mut self, op: Op, flags: Flags) {
        self.put(op.keyword());
        if !flags.is_empty() {
            put!(self, " {}", self.flag_names(&keywords::OPERATION_FLAG, flags.bits().into(), " "));
        }
        if let Op::Compare(predicate) = op {
            let table = if predicate.is_float() { &keywords::FLOAT_PREDICATE } else { &keywords::INTEGER_PREDICATE };
            put!(self, " {}", self.keyword(table, predicate as u8));
        }
    }

    fn instruction(&mut self, inst: &Inst, operands: &[Value]) {
        let is_volatile = inst.op.access().is_some_and(|access| access.volatile);
        self.put_if(is_volatile && !self.syntax.takes(Form::TrailingVolatile), "volatile ");
        match inst.op {
            Op::DebugRecord(kind) => return self.debug_record(kind, operands),
            Op::Call(call) => return self.call(call, inst.flags, CallParts::new(call, operands)),
            op => self.operation(op, inst.flags),
        }
        match (inst.op, operands) {
            (op, _) if op.access().is_some() => self.memory_access(inst, operands),
            (Op::Ret, []) => self.put(" void"),
            (Op::Br, &[if_true, if_false, condition]) => self.operands(" ", &[condition, if_true, if_false], ""),
            (Op::Switch, [value, default, cases @ ..]) => {
                self.operands(" ", &[*value, *default], " [\n");
                cases.chunks(2).for_each(|case| self.operands("    ", case, "\n"));
                self.put("  ]");
            }
            (Op::IndirectBr, [address, targets @ ..]) => {
                self.clause(" ", *address);
                self.operands(", [", targets, "]");
            }
            (Op::Binary(_) | Op::Compare(_), &[left, right]) => {
                self.clause(" ", left);
                self.plain(", ", right);
            }
            (Op::Cast(_) | Op::VaArg, _) => {
                self.operands(" ", operands, if inst.op == Op::VaArg { ", " } else { " to " });
                self.ty(inst.ty);
            }
            (Op::Phi, _) => {
                self.list(" ", [inst.ty], " ", Self::ty);
                self.list("", operands.chunks(2), "", |this, incoming| {
                    this.list("[ ", incoming.iter().copied(), " ]", Self::value);
                });
            }
            (Op::Gep { source, .. }, _) => {
                self.accessed_type(source);
                self.operands(" ", operands, "");
            }
            // Since LLVM 11 a mask is a list of numbers, which has one way to leave a lane out.
            (Op::Shuffle, &[left, right, mask]) if self.is_canonical() && self.syntax.has(Feature::Poison) => {
                self.operands(" ", &[left, right], ", ");
                let mask = self.capture(|this| this.typed(mask));
                self.put(&mask.replace("undef", "poison"));
            }
            (Op::Alloca(alloca), &[count]) => self.alloca(alloca, count, inst.ty),
            (Op::LandingPad { cleanup }, _) => self.landing_pad(inst.ty, cleanup, operands),
            (
                Op::CleanupRet | Op::CatchRet | Op::CatchSwitch { .. } | Op::CatchPad | Op::CleanupPad,
                [pad, rest @ ..],
            ) => {
                self.funclet(inst.op, *pad, rest);
            }
            (_, []) => {}
            _ => self.operands(" ", operands, ""),
        }
    }

    /// Operands after their types, except for field numbers, which have none.
    fn operands(&mut self, open: &str, operands: &[Value], close: &str) {
        self.list(open, operands, close, |this, &operand| match operand.kind() {
            Kind::Immediate => this.value(operand),
            _ => this.typed(operand),
        });
    }

    /// An operand without its type.
    fn plain(&mut self, lead: &str, operand: Value) {
        self.put(lead);
        self.value(operand);
    }

    /// The type that `load` and `getelementptr` start with, since LLVM 3.7.
    fn accessed_type(&mut self, ty: TypeId) {
        if self.syntax.has(Feature::ExplicitTypes) {
            self.list(" ", [ty], ",", Self::ty);
        }
    }

    fn memory_access(&mut self, inst: &Inst, operands: &[Value]) {
        let Some(access) = inst.op.access() else { return };
        self.put_if(access.is_atomic() && matches!(inst.op, Op::Load(_) | Op::Store(_)), " atomic");
        self.put_if(matches!(inst.op, Op::CmpXchg { weak: true, .. }), " weak");
        self.put_if(access.volatile && self.syntax.takes(Form::TrailingVolatile), " volatile");
        match (inst.op, operands) {
            (Op::Load(_), &[address]) => {
                self.accessed_type(inst.ty);
                self.clause(" ", address);
            }
            (Op::Store(_), &[address, value]) => self.operands(" ", &[value, address], ""),
            (Op::Rmw { operation, elementwise, .. }, _) => {
                self.put_if(elementwise, " elementwise");
                self.operands(&format!(" {} ", <&str>::from(operation)), operands, "");
            }
            (_, []) => {}
            _ => self.operands(" ", operands, ""),
        }
        if access.is_atomic() {
            let scope = self.module.sync_scopes.get(usize::from(access.scope)).filter(|name| !name.is_empty());
            match scope {
                Some(name) if self.syntax.has(Feature::SyncScopes) => put!(self, " syncscope({})", self.quoted(name)),
                Some(_) => self.put(" singlethread"),
                None => {}
            }
            put!(self, " {}", <&str>::from(access.ordering));
        }
        if let Op::CmpXchg { failure, .. } = inst.op
            && self.syntax.has(Feature::CmpXchgPair)
        {
            put!(self, " {}", <&str>::from(failure));
        }
        if !(self.is_canonical() && self.has_implied_alignment(inst.op, operands)) {
            self.alignment(", ", access.align);
        }
    }

    /// Whether an exchange is aligned to the size of its value, as it always was before it could say so.
    fn has_implied_alignment(&self, op: Op, operands: &[Value]) -> bool {
        let (Op::CmpXchg { access, .. } | Op::Rmw { access, .. }, &[_, value, ..]) = (op, operands) else {
            return false;
        };
        access.align.bytes() == self.layout.bits(&self.module.types, self.scope().type_of(value)).map(|bits| bits / 8)
    }

    fn alloca(&mut self, alloca: Alloca, count: Value, result: TypeId) {
        self.put_if(alloca.in_alloca, " inalloca");
        self.put_if(alloca.swift_error, " swifterror");
        self.list(" ", [alloca.ty], "", Self::ty);
        if self.scope().type_of(count) != TypeId::I32 || self.scope().signed(count) != Some(1) {
            self.clause(", ", count);
        }
        self.alignment(", ", alloca.align);
        self.address_space(", ", result, 0);
    }

    fn landing_pad(&mut self, ty: TypeId, is_cleanup: bool, clauses: &[Value]) {
        self.list(" ", [ty], "", Self::ty);
        if let Some(body) = self.body.filter(|_| self.syntax.takes(Form::PadPersonalities)) {
            self.clause(" personality ", self.module[body.function].personality);
        }
        if is_cleanup {
            put!(self, "{CONTINUATION}cleanup");
        }
        for &clause in clauses {
            let is_filter = matches!(self.module.types[self.scope().type_of(clause)], Type::Array { .. });
            self.put(CONTINUATION);
            self.clause(if is_filter { "filter " } else { "catch " }, clause);
        }
    }

    fn funclet(&mut self, op: Op, pad: Value, rest: &[Value]) {
        self.plain(if matches!(op, Op::CleanupRet | Op::CatchRet) { " from " } else { " within " }, pad);
        let unwind_block = match op {
            Op::CatchRet => return self.operands(" to ", rest, ""),
            Op::CatchPad | Op::CleanupPad => return self.operands(" [", rest, "]"),
            Op::CatchSwitch { has_unwind_block } => {
                let (handlers, unwind_block) = rest.split_at(rest.len().saturating_sub(has_unwind_block.into()));
                self.operands(" [", handlers, "]");
                unwind_block
            }
            _ => rest,
        };
        self.operands(" unwind ", unwind_block, if unwind_block.is_empty() { "to caller" } else { "" });
    }

    fn call(&mut self, call: Call, flags: Flags, parts: CallParts) {
        let (module, signature) = (self.module, self.module.types.signature(call.signature));
        self.put(match call.form {
            CallForm::Tail => "tail ",
            CallForm::MustTail => "musttail ",
            CallForm::NoTail => "notail ",
            _ => "",
        });
        self.operation(Op::Call(call), flags);
        self.convention(call.convention);
        self.attributes(call.attributes, Slot::RESULT);
        self.callee_type(call, self.scope().type_of(parts.callee));
        self.value(parts.callee);

        let is_in_variadic =
            self.body.is_some_and(|body| module.types.signature(module[body.function].value_type).variadic);
        let close = closing_parenthesis(call.form == CallForm::MustTail && is_in_variadic, parts.arguments.is_empty());
        self.list("(", parts.arguments.iter().enumerate(), close, |this, (index, &argument)| {
            this.ty(signature.parameters.get(index).copied().unwrap_or_else(|| this.scope().type_of(argument)));
            this.attributes(call.attributes, Slot::parameter(index));
            this.plain(" ", argument);
        });
        self.function_attributes(call.attributes);
        if !parts.bundle_operands.is_empty() {
            self.list(" [ ", parts.bundles(), " ]", |this, (tag, values)| {
                this.string(&module.bundle_tags[tag]);
                this.operands("(", values, ")");
            });
        }
        if let [next, others @ ..] = parts.blocks {
            self.put(CONTINUATION);
            self.clause("to ", *next);
            match call.form {
                CallForm::Invoke => self.operands(" unwind ", others, ""),
                _ => self.operands(" [", others, "]"),
            }
        }
    }

    /// The type of the result is enough, unless the arguments do not give the rest.
    fn callee_type(&mut self, call: Call, pointer: TypeId) {
        let types = &self.module.types;
        let FunctionType { result, variadic, .. } = *types.signature(call.signature);
        let stated = if self.syntax.has(Feature::ExplicitTypes) {
            if call.form != CallForm::CallBr {
                self.address_space(" ", pointer, self.layout.program_address_space);
            }
            if variadic { call.signature } else { result }
        } else {
            // Up to 3.6, a pointer to a function here is always the type of the callee.
            let returns_function = types.pointee(result).is_some_and(|pointee| types.as_function(pointee).is_some());
            if variadic || returns_function || types.address_space(pointer) != Some(0) { pointer } else { result }
        };
        self.list(" ", [stated], " ", Self::ty);
    }

    fn debug_record(&mut self, kind: DebugRecord, operands: &[Value]) {
        let Some((&location, operands)) = operands.split_first() else { return };
        // The variable, the expression, the value, and an assignment's id, address expression and address.
        let order: &[usize] = if kind == DebugRecord::Label { &[0] } else { &[2, 0, 1, 3, 5, 4] };
        put!(self, "  #dbg_{}", <&str>::from(kind));
        self.list("(", order.iter().filter_map(|&index| operands.get(index)), ", ", |this, &operand| match operand {
            Value::NONE => this.put("!{}"),
            node if node.is_node() => this.metadata(node),
            plain => this.typed(plain),
        });
        match self.scope().node(location).filter(|node| !node.distinct) {
            Some(node) => self.node_contents(node),
            None => self.metadata(location),
        }
        self.put(")");
    }
}
