//! Makes constants and metadata, in a module or in a body.

use super::{Cast, ConstantKind, Flags, Header, NodeKind, Op, Pool, Scope, Span, Type, TypeId, Value};

/// Something that owns a pool.
pub trait Build {
    fn scope(&self) -> Scope<'_>;

    fn pool(&mut self) -> &mut Pool;

    /// A constant without operands. An editor reuses those it has made.
    fn leaf(&mut self, ty: TypeId, kind: ConstantKind) -> Value {
        self.pool().add_constant(ty, kind, &[])
    }

    /// Charges the budget for what the pool has gained, and says whether any is left. Whatever can multiply the size
    /// of its input asks first. If the answer is no, the file is refused, so it may leave its work undone.
    #[inline]
    fn may_expand(&mut self) -> bool {
        if let Some(growth) = self.pool().take_growth() {
            self.scope().module.budget.spend(growth);
        }
        !self.scope().module.budget.is_spent()
    }

    #[inline(always)]
    fn type_of(&self, value: Value) -> TypeId {
        self.scope().type_of(value)
    }

    fn null(&mut self, ty: TypeId) -> Value {
        self.leaf(ty, ConstantKind::Null)
    }

    fn undef(&mut self, ty: TypeId) -> Value {
        self.leaf(ty, ConstantKind::Undef)
    }

    /// An integer of any width, sign-extended or truncated to it. A vector has it in every lane.
    fn int(&mut self, ty: TypeId, number: i64) -> Value {
        let words = self.scope().types().plain_bits(self.scope().types().scalar(ty)).unwrap_or(64).div_ceil(64);
        let sign = (number >> 63) as u64;
        self.bits(
            ty,
            &(0..words)
                .map(|word| if word == 0 { number as u64 } else { sign })
                .collect::<smallvec::SmallVec<[_; 2]>>(),
        )
    }

    /// An integer whose bits in `ones` are set.
    fn mask(&mut self, ty: TypeId, ones: std::ops::Range<u32>) -> Value {
        let mut words = vec![0; ones.end.div_ceil(64).max(1) as usize];
        ones.for_each(|bit| words[bit as usize / 64] |= 1 << (bit % 64));
        self.bits(ty, &words)
    }

    /// An integer or a float with these bits, least significant word first. A vector has it in every lane.
    fn bits(&mut self, ty: TypeId, words: &[u64]) -> Value {
        let types = self.scope().types();
        let is_float = types.float_kind(ty).is_some();
        let width = types.plain_bits(types.scalar(ty)).unwrap_or(64) as u32;
        let kind = match words {
            _ if words.iter().all(|&word| word == 0) => ConstantKind::Null,
            [word, ..] if width <= 64 && is_float => ConstantKind::Bits(*word),
            [word, ..] if width <= 64 => ConstantKind::Bits(((word << (64 - width)) as i64 >> (64 - width)) as u64),
            _ => {
                let word = |index: u32| {
                    let excess = (64 * (index + 1)).saturating_sub(width);
                    words.get(index as usize).map_or(0, |word| word << excess >> excess)
                };
                ConstantKind::Wide(Span::append(&mut self.pool().words, (0..width.div_ceil(64)).map(word)))
            }
        };
        self.leaf(ty, kind)
    }

    fn aggregate(&mut self, ty: TypeId, members: &[Value]) -> Value {
        match members {
            [] => self.null(ty),
            _ => self.pool().add_constant(ty, ConstantKind::Aggregate, members),
        }
    }

    fn expression(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        self.pool().add_constant(ty, ConstantKind::Expression(op, Flags::NONE), operands)
    }

    /// A constant as another type of the same size: itself if it has that type already.
    fn constant_bitcast(&mut self, mut value: Value, ty: TypeId) -> Value {
        if let Some(constant) = self.scope().constant(value).filter(|constant| constant.ty != ty) {
            match constant.kind {
                kind @ (ConstantKind::Null | ConstantKind::Undef | ConstantKind::Poison)
                    if self.scope().types()[ty] != Type::Mmx =>
                {
                    return self.leaf(ty, kind);
                }
                ConstantKind::Expression(Op::Cast(Cast::Bitcast), _) => value = constant.operands[0],
                _ => {}
            }
        }
        if self.type_of(value) == ty { value } else { self.expression(Op::Cast(Cast::Bitcast), ty, &[value]) }
    }

    /// One member of a constant struct, array or vector, unless it is an expression.
    fn member(&mut self, value: Value, index: u64) -> Option<Value> {
        let (constant, types) = (self.scope().constant(value)?, self.scope().types());
        let ty = types.member(constant.ty, index)?;
        match constant.kind {
            ConstantKind::Aggregate => constant.operands.get(index as usize).copied(),
            ConstantKind::Data(_) => {
                let element = constant.elements_from(types, index as usize).next()?;
                Some(self.bits(ty, &[element]))
            }
            ConstantKind::Wide(words) => {
                let words = constant.pool.words[words.range()].to_vec();
                Some(self.bits(ty, &words))
            }
            kind @ (ConstantKind::Null | ConstantKind::Undef | ConstantKind::Poison | ConstantKind::Bits(_)) => {
                Some(self.leaf(ty, kind))
            }
            _ => None,
        }
    }

    fn string(&mut self, text: impl AsRef<[u8]>) -> Value {
        self.pool().add_string(text.as_ref())
    }

    fn tuple(&mut self, operands: &[Value]) -> Value {
        self.pool().add_node(NodeKind::Tuple, operands)
    }

    /// A value as metadata.
    fn wrap(&mut self, value: Value) -> Value {
        self.pool().add_node(NodeKind::Value, &[value])
    }

    fn wrapped_int(&mut self, ty: TypeId, number: i64) -> Value {
        let constant = self.int(ty, number);
        self.wrap(constant)
    }
}

impl Build for Header {
    #[inline(always)]
    fn scope(&self) -> Scope<'_> {
        Scope { module: self, body: None }
    }

    #[inline(always)]
    fn pool(&mut self) -> &mut Pool {
        &mut self.pool
    }
}
