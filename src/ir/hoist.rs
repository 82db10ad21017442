//! Copies constants and metadata from a body's pool to the module's.

use hashbrown::HashMap;

use super::*;

/// Remembers what it has copied from one body.
#[derive(Default)]
pub struct Hoister {
    copies: HashMap<Value, Value>,
}

impl Hoister {
    /// The module's copy of a local constant or node, with all that it reaches. Any other value is returned as it is.
    ///
    /// What wraps an instruction or an argument cannot leave its body, and becomes an empty tuple.
    pub fn hoist(&mut self, module: &mut Pool, local: &Pool, root: Value) -> Value {
        let first_operand = module.values.len();
        PostOrder::from(root).run(|value, edges| {
            let is_new = local.owns(value) && !self.copies.contains_key(&value);
            if is_new {
                let (copy, operands) =
                    if value.is_node() { copy_node(module, local, value) } else { copy_constant(module, local, value) };
                self.copies.insert(value, copy);
                edges.follow(operands.iter().copied());
            }
            is_new
        });
        module.values[first_operand..].iter_mut().for_each(|operand| *operand = self.copy_of(*operand));
        self.copy_of(root)
    }

    /// The copy of a value that has been hoisted; otherwise the value.
    pub fn copy_of(&self, value: Value) -> Value {
        self.copies.get(&value).copied().unwrap_or(value)
    }
}

fn copy_node<'a>(module: &mut Pool, local: &'a Pool, value: Value) -> (Value, &'a [Value]) {
    let node = local.node(value.index());
    if node.kind == NodeKind::ArgumentList || node.operands.iter().any(|operand| operand.is_computed()) {
        return (module.add_node(NodeKind::Tuple, &[]), &[]);
    }
    (module.copy_node(node, node.operands), node.operands)
}

fn copy_constant<'a>(module: &mut Pool, local: &'a Pool, value: Value) -> (Value, &'a [Value]) {
    let constant = local.constant(value.index());
    (module.copy_constant(constant, constant.operands), constant.operands)
}

impl Pool {
    /// Adds a node of another pool, with these operands.
    pub fn copy_node(&mut self, node: NodeRef, operands: &[Value]) -> Value {
        if node.kind == NodeKind::String {
            return self.add_string(node.text());
        }
        let data = self.add_words(node.numbers().iter().copied());
        let operands = self.add_operands(operands);
        self.push_node(Node { kind: node.kind, distinct: node.distinct, data, operands })
    }

    /// Adds a constant of another pool, with these operands.
    pub fn copy_constant(&mut self, constant: ConstantRef, operands: &[Value]) -> Value {
        let kind = match (constant.kind, constant.asm(), constant.in_range_offsets()) {
            (ConstantKind::Wide(_), ..) => ConstantKind::Wide(self.add_words(constant.words().iter().copied())),
            (ConstantKind::Data(_), ..) => ConstantKind::Data(self.add_bytes(constant.bytes())),
            (_, Some(asm), _) => self.push_asm(asm.clone()),
            (ConstantKind::Expression(Op::Gep { source, .. }, flags), _, Some(range)) => {
                ConstantKind::Expression(Op::Gep { source, in_range: self.add_in_range(range) }, flags)
            }
            (other, ..) => other,
        };
        self.add_constant(constant.ty, kind, operands)
    }
}
