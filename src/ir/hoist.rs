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
    if node.kind == NodeKind::String {
        return (module.add_string(node.text()), &[]);
    }
    if node.kind == NodeKind::ArgumentList || node.operands.iter().any(|operand| operand.is_computed()) {
        return (module.add_node(NodeKind::Tuple, &[]), &[]);
    }
    let data = Span::append(&mut module.words, node.numbers().iter().copied());
    let operands = module.add_operands(node.operands);
    (module.push_node(Node { kind: node.kind, distinct: node.distinct, data, operands }), node.operands)
}

fn copy_constant<'a>(module: &mut Pool, local: &'a Pool, value: Value) -> (Value, &'a [Value]) {
    let constant = local.constant(value.index());
    let kind = match constant.kind {
        ConstantKind::Wide(words) => {
            ConstantKind::Wide(Span::append(&mut module.words, local.words[words.range()].iter().copied()))
        }
        ConstantKind::Data(bytes) => ConstantKind::Data(module.add_bytes(&local.bytes[bytes.range()])),
        ConstantKind::Asm(index) => {
            module.asms.push(local.asms[index as usize].clone());
            ConstantKind::Asm(module.asms.len() as u32 - 1)
        }
        ConstantKind::Expression(Op::Gep { source, in_range: InRange::Offsets(start) }, flags) => {
            let words = Span::append(&mut module.words, local.words[start as usize..][..3].iter().copied());
            ConstantKind::Expression(Op::Gep { source, in_range: InRange::Offsets(words.range().start as u32) }, flags)
        }
        other => other,
    };
    (module.add_constant(constant.ty, kind, constant.operands), constant.operands)
}
