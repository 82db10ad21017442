//! Finds the indices that lead from the start of a variable to a sum of bytes.

use smallvec::SmallVec;

use super::linear::{Sizes, Term, emit_sum};
use crate::ir::*;
use crate::limits;

type Terms = SmallVec<[Term; 2]>;

/// What is accessed.
#[derive(Clone, Copy)]
pub struct Goal {
    /// `None` for whichever number is there.
    pub ty: Option<TypeId>,
    /// In bytes.
    pub alignment: u64,
}

pub struct Path {
    /// From the innermost outwards.
    indices: Vec<Index>,
    pub end: TypeId,
}

/// Its terms count elements, and the sum is divided by two to the power of `shift`.
struct Index {
    constant: i64,
    terms: Vec<(Value, i64)>,
    shift: u32,
}

impl Path {
    pub fn find(sizes: &mut Sizes, ty: TypeId, offset: i64, terms: &[Term], goal: Goal) -> Option<Self> {
        Search { sizes, goal, steps_left: limits::SHADER_CHAIN }.within(ty, offset, terms)
    }

    /// The pointer to its end in a variable of type `ty`.
    pub fn emit(&self, editor: &mut Editor, variable: Value, ty: TypeId) -> Value {
        if self.indices.is_empty() {
            return variable;
        }
        let mut operands = vec![variable, editor.null(TypeId::I32)];
        for Index { constant, terms, shift } in self.indices.iter().rev() {
            let sum = emit_sum(editor, *constant, terms.iter().copied());
            operands.push(if *shift == 0 { sum } else { editor.binary_with(Binary::LShr, sum, (*shift).into()) });
        }
        let address_space = editor.types().address_space(editor.type_of(variable)).unwrap_or(0);
        let pointer = editor.module.pointer_to(self.end, address_space);
        if operands.iter().all(|operand| operand.is_constant()) {
            return editor.pool().add_constant(
                pointer,
                ConstantKind::Expression(Op::gep(ty), Flags::INBOUNDS),
                &operands,
            );
        }
        editor.emit(Op::gep(ty), pointer, &operands)
    }

    fn inside(mut self, index: Index) -> Self {
        self.indices.push(index);
        self
    }
}

struct Search<'s, 'a> {
    sizes: &'s mut Sizes<'a>,
    goal: Goal,
    steps_left: usize,
}

impl Search<'_, '_> {
    fn is_goal(&self, ty: TypeId) -> bool {
        match self.goal.ty {
            Some(goal) => self.sizes.are_alike(ty, goal),
            None => matches!(self.sizes.types[ty], Type::Int(_) | Type::Float(_)),
        }
    }

    fn within(&mut self, ty: TypeId, offset: i64, terms: &[Term]) -> Option<Path> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        if offset == 0 && terms.is_empty() && self.is_goal(ty) {
            return Some(Path { indices: Vec::new(), end: ty });
        }
        match self.sizes.types[ty] {
            Type::Array { element, length } => self.within_array(element, length, offset, terms),
            Type::Vector { element, lanes, .. } => self.within_array(element, lanes.into(), offset, terms),
            Type::Struct(_) => self.within_struct(ty, offset, terms),
            _ => None,
        }
    }

    fn within_array(&mut self, element: TypeId, length: u64, offset: i64, terms: &[Term]) -> Option<Path> {
        let size = self.sizes.of(element).filter(|&size| size != 0)?;
        let (own, inner): (Terms, Terms) = terms.iter().copied().partition(|term| term.stride % size == 0);
        if !inner.is_empty() && self.is_goal(element) {
            // The access is aligned, so the bytes add up to whole elements.
            let is_whole = size.count_ones() == 1 && self.goal.alignment >= size as u64;
            let terms = terms.iter().map(|term| (term.index, term.stride)).collect();
            let index = Index { constant: offset, terms, shift: size.trailing_zeros() };
            return is_whole.then(|| Path { indices: vec![index], end: element });
        }
        let constant = offset.div_euclid(size);
        // A driver keeps each array apart, so an inner index must not be left to reach into a neighbour.
        let is_ambiguous = inner.iter().any(|term| term.anchor.div_euclid(size) != constant);
        // An unbounded array of resources has the length zero.
        let is_outside = own.is_empty() && (constant < 0 || length != 0 && constant as u64 >= length);
        if is_ambiguous || is_outside {
            return None;
        }
        let path = self.member(element, constant * size, offset, &inner)?;
        Some(path.inside(Index {
            constant,
            terms: own.iter().map(|term| (term.index, term.stride / size)).collect(),
            shift: 0,
        }))
    }

    /// In `s.a[i - 1]` the constants add up to an offset before the field, and the term's anchor is the field's own.
    fn within_struct(&mut self, ty: TypeId, offset: i64, terms: &[Term]) -> Option<Path> {
        let starts = self.sizes.field_offsets(ty)?;
        let field_at = |offset: i64| starts.partition_point(|&start| start as i64 <= offset).checked_sub(1);
        let by_offset = field_at(offset);
        let by_anchor = terms.first().and_then(|term| field_at(term.anchor)).filter(|&own| Some(own) != by_offset);
        let paths = [by_offset, by_anchor].map(|field| {
            let field = field?;
            let path = self.member(self.sizes.types.member(ty, field as u64)?, starts[field] as i64, offset, terms)?;
            Some(path.inside(Index { constant: field as i64, terms: Vec::new(), shift: 0 }))
        });
        let [by_offset, by_anchor] = paths;
        by_offset.xor(by_anchor)
    }

    fn member(&mut self, ty: TypeId, start: i64, offset: i64, terms: &[Term]) -> Option<Path> {
        let terms: Terms = terms.iter().map(|&term| Term { anchor: term.anchor - start, ..term }).collect();
        self.within(ty, offset - start, &terms)
    }
}
