//! Finds the constants that are, or contain, an expression that some rule objects to.

use crate::driver::prelude::*;

/// For each constant of one pool, whether the target cannot have it. Empty if it can have all.
#[derive(Default)]
pub struct Inexpressible(Vec<bool>);

/// The rule that objects to an expression itself, whatever its operands are.
#[inline]
pub fn rule_against<'a>(query: &Query<'a>, constant: ConstantRef<'a>) -> Option<RuleIndex> {
    matches!(constant.kind, ConstantKind::Expression(..)).then(|| query.rule_against(constant))?
}

impl Inexpressible {
    /// For the query's own pool. That of a body needs the answer for the header.
    pub fn find(query: &Query, in_header: &Self) -> Self {
        let pool = query.own_pool();
        let is_opposed = |index: usize| rule_against(query, pool.constant(index)).is_some();
        if in_header.is_empty() && !(0..pool.constant_count()).any(is_opposed) {
            return Self::default();
        }
        let mut found = vec![false; pool.constant_count()];
        for index in pool.constants_bottom_up() {
            let is_found = |&operand: &Value| {
                if pool.owns(operand) { found[operand.index()] } else { in_header.has(Kind::Constant, operand) }
            };
            found[index] = is_opposed(index) || pool.constant(index).operands.iter().any(is_found);
        }
        Self(found)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `kind` is that of the pool's constants.
    pub fn has(&self, kind: Kind, value: Value) -> bool {
        value.is(kind) && self.0.get(value.index()) == Some(&true)
    }
}
