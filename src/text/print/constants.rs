//! Operands, and the constants among them.

use super::names;
use super::numbers;
use super::printer::{Printer, put};
use super::types::struct_brackets;
use crate::bitstream::unfold_sign;
use crate::ir::{Asm, ConstantKind, ConstantRef, Flags, FloatKind, InRange, Kind, Op, Type, TypeId, Value};
use crate::limits;
use crate::version::{Feature, Form};

/// What remains to be printed of a constant. They are stacked, last first, since constants nest without limit.
enum Piece {
    Text(&'static str),
    Type(TypeId),
    Value(Value),
}

impl<'a> Printer<'a> {
    /// An operand after its type.
    pub fn typed(&mut self, value: Value) {
        self.ty(self.scope().type_of(value));
        self.put(" ");
        self.value(value);
    }

    pub fn value(&mut self, value: Value) {
        let mut pending = Vec::new();
        self.begin_value(value, &mut pending);
        while let Some(piece) = pending.pop().filter(|_| !self.out.is_full()) {
            match piece {
                Piece::Text(text) => self.put(text),
                Piece::Type(ty) => self.ty(ty),
                Piece::Value(value) => self.begin_value(value, &mut pending),
            }
        }
    }

    fn begin_value(&mut self, value: Value, pending: &mut Vec<Piece>) {
        if let Some(constant) = self.scope().constant(value) {
            let depth = pending.len();
            self.begin_constant(constant, pending);
            return pending[depth..].reverse();
        }
        match value.kind() {
            Kind::Global => self.out.put(&self.global_names[value.index()]),
            Kind::Immediate => self.out.put(value.index()),
            Kind::None | Kind::Node | Kind::LocalNode => self.metadata(value),
            _ => match self.local_names.get(&value) {
                Some(name) => put!(self, "%{name}"),
                // Metadata can outlive the instruction that it mentions.
                None => self.put("undef"),
            },
        }
    }

    /// Prints a constant up to its first operand, and lists the rest in order.
    fn begin_constant(&mut self, constant: ConstantRef<'a>, rest: &mut Vec<Piece>) {
        let ConstantRef { ty, kind, operands, pool } = constant;
        match kind {
            _ if self.is_zero(constant) => self.zero(ty),
            ConstantKind::Null => self.zero(ty),
            ConstantKind::Undef => self.put("undef"),
            ConstantKind::Poison => self.put("poison"),
            ConstantKind::Bits(bits) => self.lanes(ty, &[bits]),
            ConstantKind::Wide(_) => self.lanes(ty, constant.words()),
            ConstantKind::Data(_) => self.data(constant, constant.bytes()),
            ConstantKind::Aggregate => {
                let (open, close) = self.brackets(ty);
                self.put(open);
                self.list_operands(operands, InRange::None, rest);
                rest.push(Piece::Text(close));
            }
            ConstantKind::Expression(op, flags) => self.begin_expression(constant, op, flags, rest),
            ConstantKind::BlockAddress => self.block_address(operands[0], operands[1]),
            ConstantKind::DsoLocalEquivalent => {
                rest.extend([Piece::Text("dso_local_equivalent "), Piece::Value(operands[0])]);
            }
            ConstantKind::NoCfi => rest.extend([Piece::Text("no_cfi "), Piece::Value(operands[0])]),
            ConstantKind::PtrAuth => {
                self.put("ptrauth (");
                self.list_operands(operands, InRange::None, rest);
                rest.push(Piece::Text(")"));
            }
            ConstantKind::Asm(index) => self.inline_asm(&pool.asms()[index as usize]),
            ConstantKind::Declaration(index) => {
                put!(self, "@{}", names::Name(&pool.declarations()[index as usize].name, self.style));
            }
        }
    }

    fn list_operands(&self, operands: &[Value], in_range: InRange, rest: &mut Vec<Piece>) {
        for (position, &operand) in operands.iter().enumerate() {
            let is_marked = position != 0 && in_range == InRange::Index(position as u32 - 1);
            rest.extend((position != 0).then_some(Piece::Text(if is_marked { ", inrange " } else { ", " })));
            rest.extend([Piece::Type(self.scope().type_of(operand)), Piece::Text(" "), Piece::Value(operand)]);
        }
    }

    fn begin_expression(&mut self, constant: ConstantRef, op: Op, flags: Flags, rest: &mut Vec<Piece>) {
        self.operation(op, flags);
        let in_range = if let Op::Gep { in_range, .. } = op { in_range } else { InRange::None };
        if let Some([_, low, high]) = constant.in_range_offsets() {
            let [low, high] = [low, high].map(unfold_sign);
            put!(self, " inrange({low}, {high})");
        }
        self.put(" (");
        if let Op::Gep { source, .. } = op
            && self.syntax.has(Feature::ExplicitTypes)
        {
            rest.extend([Piece::Type(source), Piece::Text(", ")]);
        }
        self.list_operands(constant.operands, in_range, rest);
        if let Op::Cast(_) = op {
            rest.extend([Piece::Text(" to "), Piece::Type(constant.ty)]);
        }
        rest.push(Piece::Text(")"));
    }

    /// Whether it is zero spelled out, which LLVM reads as the same constant as zero.
    fn is_zero(&self, constant: ConstantRef) -> bool {
        let is_plain_zero = |own: ConstantRef| matches!(own.kind, ConstantKind::Null | ConstantKind::Bits(0));
        match constant.kind {
            ConstantKind::Data(_) => constant.bytes().iter().all(|&byte| byte == 0),
            ConstantKind::Aggregate => {
                constant.operands.iter().all(|&member| self.scope().constant(member).is_some_and(is_plain_zero))
            }
            _ => is_plain_zero(constant),
        }
    }

    fn zero(&mut self, ty: TypeId) {
        match self.module.types[ty] {
            Type::Int(_) | Type::Byte(_) | Type::Float(_) => self.number(ty, &[0]),
            Type::Pointer { .. } => self.put("null"),
            Type::Token => self.put("none"),
            _ => self.put("zeroinitializer"),
        }
    }

    fn number(&mut self, ty: TypeId, words: &[u64]) {
        match self.module.types[ty] {
            Type::Int(1) => self.out.put(words.first().is_some_and(|word| word & 1 != 0)),
            Type::Float(FloatKind::Half) if !self.syntax.takes(Form::HalfLiterals) => {
                self.put(&numbers::widened_half(words.first().copied().unwrap_or(0)));
            }
            Type::Float(kind) => self.put(&numbers::float(kind, words)),
            _ => self.put(&numbers::integer(words, self.module.types.plain_bits(ty).unwrap_or(64), true)),
        }
    }

    /// A number, or a vector with it in every lane.
    fn lanes(&mut self, ty: TypeId, words: &[u64]) {
        let element = self.module.types.scalar(ty);
        match self.module.types.shape(ty) {
            None => self.number(ty, words),
            Some((lanes, false)) if self.is_canonical() && u64::from(lanes) <= limits::UNROLLED_ELEMENTS => {
                self.list("<", 0..lanes, ">", |this, _| this.typed_number(element, words));
            }
            Some(_) => self.list("splat (", [words], ")", |this, words| this.typed_number(element, words)),
        }
    }

    fn typed_number(&mut self, ty: TypeId, words: &[u64]) {
        self.ty(ty);
        self.put(" ");
        self.number(ty, words);
    }

    fn data(&mut self, constant: ConstantRef, bytes: &[u8]) {
        let types = &self.module.types;
        let element = types.member(constant.ty, 0).unwrap_or(TypeId::I8);
        if element == TypeId::I8 && !types.is_vector(constant.ty) {
            return put!(self, "c{}", self.quoted(bytes));
        }
        let (open, close) = self.brackets(constant.ty);
        self.list(open, constant.elements(types), close, |this, bits| this.typed_number(element, &[bits]));
    }

    fn brackets(&self, ty: TypeId) -> (&'static str, &'static str) {
        match &self.module.types[ty] {
            Type::Struct(fields) => struct_brackets(fields.packed, fields.fields.is_empty()),
            Type::Vector { .. } => ("<", ">"),
            _ => ("[", "]"),
        }
    }

    fn block_address(&mut self, function: Value, block: Value) {
        let Some(body) = function.global().and_then(|id| self.module.body_of(id)) else { return self.put("undef") };
        let names = self.foreign_names.entry(body.function).or_insert_with(|| names::of_locals(body, self.style));
        let block = names.get(&block).map_or("undef", String::as_str);
        put!(self, "blockaddress({}, %{block})", self.global_names[function.index()]);
    }

    fn inline_asm(&mut self, asm: &Asm) {
        self.put("asm ");
        self.put_if(asm.side_effects, "sideeffect ");
        self.put_if(asm.align_stack, "alignstack ");
        self.put_if(asm.intel_dialect, "inteldialect ");
        self.put_if(asm.unwinds, "unwind ");
        put!(self, "{}, {}", self.quoted(&asm.text), self.quoted(&asm.constraints));
    }
}
