//! The operations of a `DIExpression`, which has had four versions.

use crate::driver::Conversion;
use crate::ir::{Build, NodeRef, Pool, Value};
use crate::version::{self, DebugKind, Feature, Field, Release};

pub const DEREF: u64 = 0x06;
pub const CONSTU: u64 = 0x10;
pub const CONSTS: u64 = 0x11;
const MINUS: u64 = 0x1C;
const PLUS: u64 = 0x22;
pub const PLUS_UCONST: u64 = 0x23;
const BIT_PIECE: u64 = 0x9D;
pub const STACK_VALUE: u64 = 0x9F;
const FRAGMENT: u64 = 0x1000;
pub const ARG: u64 = 0x1005;

/// Up to version 1, a dereference came first in the list though it applied last.
const LAST_WITH_LEADING_DEREF: u64 = 1;
/// Up to version 2, `plus` and `minus` had their second operand in the list.
const LAST_WITH_LITERAL_OPERANDS: u64 = 2;

/// An expression in the terms of the newest version.
#[derive(Clone, Default)]
pub struct Expression {
    pub operations: Vec<u64>,
    /// The offset and size of the part of the variable that it describes.
    pub fragment: Option<[u64; 2]>,
}

/// Splits a list into operations with their operands. One that is unknown takes the rest.
fn split(mut list: &[u64], operands: impl Fn(u64) -> Option<usize>) -> impl Iterator<Item = &[u64]> {
    std::iter::from_fn(move || {
        let length = operands(*list.first()?).map_or(list.len(), |count| list.len().min(1 + count));
        list.split_off(..length)
    })
}

fn operand_count(code: u64) -> Option<usize> {
    version::dwarf_operation(code).map(|(operation, _)| operation.operands)
}

impl Expression {
    pub fn read(node: NodeRef) -> Self {
        let version = node.number(Field::Version);
        let mut expression = Self::default();
        let has_literals = version <= LAST_WITH_LITERAL_OPERANDS;
        let operands = |code: u64| match code {
            PLUS | MINUS if has_literals => Some(1),
            BIT_PIECE if version == 0 => Some(2),
            _ => operand_count(code),
        };
        for operation in split(node.tail(), operands) {
            match *operation {
                [FRAGMENT | BIT_PIECE, offset, size] => expression.fragment = Some([offset, size]),
                [PLUS, number] => expression.operations.extend([PLUS_UCONST, number]),
                [MINUS, number] => expression.operations.extend([CONSTU, number, MINUS]),
                _ => expression.operations.extend(operation),
            }
        }
        if version <= LAST_WITH_LEADING_DEREF && expression.operations.first() == Some(&DEREF) {
            expression.operations.rotate_left(1);
        }
        expression
    }

    /// The list for a release, or the code of an operation that it lacks.
    pub fn encode(&self, release: Release) -> Result<Vec<u64>, u64> {
        let version = release.values().expression_version;
        let mut list = Vec::new();
        let is_known = |code: u64| version::dwarf_operation(code).is_some_and(|(_, since)| since <= release);
        let mut operations = split(&self.operations, operand_count).peekable();
        while let Some(operation) = operations.next() {
            match *operation {
                [PLUS_UCONST, number] if release.has(Feature::LiteralExpressionOperands) => list.extend([PLUS, number]),
                [CONSTU, number]
                    if release.has(Feature::LiteralExpressionOperands)
                        && is_known(MINUS)
                        && operations.next_if_eq(&[MINUS].as_slice()).is_some() =>
                {
                    list.extend([MINUS, number]);
                }
                [code @ (PLUS | MINUS)] if release.has(Feature::LiteralExpressionOperands) => return Err(code),
                [DEREF] if version <= LAST_WITH_LEADING_DEREF && operations.peek().is_none() => list.insert(0, DEREF),
                // Without arithmetic before it, the value is the same whether or not it is called a stack value.
                [STACK_VALUE] if list.is_empty() && !is_known(STACK_VALUE) => {}
                [code, ..] if !is_known(code) => return Err(code),
                _ => list.extend(operation),
            }
        }
        list.extend(
            self.fragment
                .into_iter()
                .flat_map(|[offset, size]| [if version == 0 { BIT_PIECE } else { FRAGMENT }, offset, size]),
        );
        Ok(list)
    }

    /// What is left of it when the value is unknown.
    pub fn without_operations(&self) -> Self {
        Self { operations: Vec::new(), fragment: self.fragment }
    }

    /// Adds it to a pool. It must be one that the release can [encode](Self::encode).
    pub fn build(&self, builder: &mut impl Build, release: Release) -> Value {
        let node = builder.pool().add_debug_node(DebugKind::Expression, false);
        self.store(builder.pool(), node, release);
        node
    }

    /// The same in place of another expression.
    pub fn store(&self, pool: &mut Pool, node: Value, release: Release) {
        pool.set_number(node, Field::Version, release.values().expression_version);
        pool.set_tail(node, &self.encode(release).unwrap_or_default());
    }
}

/// What the target lacks, if it cannot hold an expression.
#[inline]
pub fn obstacle(node: NodeRef, conversion: &Conversion) -> Option<u64> {
    let is_trivial = matches!(node.tail(), [] | [DEREF] | [FRAGMENT, _, _]);
    if is_trivial || !conversion.predates(conversion.source) {
        None
    } else {
        Expression::read(node).encode(conversion.node_release()).err()
    }
}

/// Whether what it means for the target depends on who uses it.
pub fn leads_with_old_deref(node: NodeRef, conversion: &Conversion) -> bool {
    let is_old = |version: u64| version <= LAST_WITH_LEADING_DEREF;
    is_old(node.number(Field::Version))
        && !is_old(conversion.node_release().values().expression_version)
        && node.tail().first() == Some(&DEREF)
}
