//! Compares the metadata of two modules.

use hashbrown::HashSet;

use super::{Build, ConstantKind, Header, NodeKind, Scope, Value};

/// Tuples, strings and numbers have to be equal. Globals go by their names, and the types of pointers do not count.
pub struct MetadataComparison<'a> {
    sides: [Scope<'a>; 2],
}

impl<'a> MetadataComparison<'a> {
    pub fn new(first: &'a Header, second: &'a Header) -> Self {
        Self { sides: [first.scope(), second.scope()] }
    }

    /// Whether each node of the first module is the same as its counterpart in the second.
    pub fn are_same(&self, first: &[Value], second: &[Value]) -> bool {
        let [left, right] = self.sides;
        let mut seen = HashSet::new();
        let mut pending = vec![(first, second)];
        while let Some((first, second)) = pending.pop() {
            if first.len() != second.len() {
                return false;
            }
            for (&one, &other) in first.iter().zip(second).filter(|&pair| seen.insert(pair)) {
                let is_same = match (left.node(one), right.node(other)) {
                    (Some(one), Some(other)) if one.kind == other.kind => {
                        pending.push((one.operands, other.operands));
                        one.kind != NodeKind::String || one.text() == other.text()
                    }
                    (None, None) => self.is_same_constant(one, other, &mut pending),
                    _ => false,
                };
                if !is_same {
                    return false;
                }
            }
        }
        true
    }

    fn is_same_constant<'v>(&self, one: Value, other: Value, pending: &mut Vec<(&'v [Value], &'v [Value])>) -> bool
    where
        'a: 'v,
    {
        let [left, right] = self.sides;
        let name = |scope: Scope<'a>, value: Value| scope.global_behind(value).map(|id| &scope.module[id].name);
        if let names @ ((Some(_), _) | (_, Some(_))) = (name(left, one), name(right, other)) {
            return names.0 == names.1;
        }
        let (Some(first), Some(second)) = (left.constant(one), right.constant(other)) else {
            return one.is_none() && other.is_none();
        };
        match (first.kind, second.kind) {
            (ConstantKind::Data(_), ConstantKind::Data(_)) => {
                first.elements(left.types()).eq(second.elements(right.types()))
            }
            (ConstantKind::Aggregate, ConstantKind::Aggregate) => {
                pending.push((first.operands, second.operands));
                true
            }
            (ConstantKind::Null, ConstantKind::Null) => {
                left.types().member_count(first.ty) == right.types().member_count(second.ty)
            }
            (ConstantKind::Bits(first), ConstantKind::Bits(second)) => first == second,
            _ => first.is_undefined() && second.is_undefined(),
        }
    }
}
