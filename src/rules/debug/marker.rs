//! A debug record with its operands by name.

use crate::driver::prelude::*;
use crate::passes::debug::expressions::Expression;

#[derive(Clone, Copy)]
pub struct Marker {
    pub kind: DebugRecord,
    /// A node. None in what was a call and will be one again, which keeps its instruction's location.
    pub location: Value,
    /// The variable or the label.
    pub variable: Value,
    pub expression: Value,
    /// A node, or a plain value.
    pub value: Value,
    /// An assignment's id, the expression of its address, and its address.
    pub assignment: [Value; 3],
}

impl Marker {
    #[inline]
    pub fn of(instruction: Instruction) -> Option<Self> {
        let Op::DebugRecord(kind) = instruction.op else { return None };
        let [location, variable, expression, value, assignment @ ..] =
            std::array::from_fn::<_, 7, _>(|position| instruction.operands.get(position).copied().unwrap_or_default());
        Some(Self { kind, location, variable, expression, value, assignment })
    }

    /// Changes the record that an instruction is.
    pub fn edit(rewriter: &mut Rewriter, id: InstId, edit: impl FnOnce(&mut Rewriter, &mut Self)) -> Repair {
        let Some(mut marker) = Self::of(rewriter.body.instruction(id)) else { return Repair::Declined };
        edit(rewriter, &mut marker);
        marker.store(rewriter, id)
    }

    /// Makes an instruction this record.
    pub fn store(mut self, rewriter: &mut Rewriter, id: InstId) -> Repair {
        // The short form of the record is only for a value that comes before it.
        if self.kind == DebugRecord::Value && rewriter.conversion.has(Feature::DebugRecords) {
            let plain =
                rewriter.scope().unwrapped(self.value).filter(|plain| plain.inst().is_none_or(|inst| inst < id));
            self.value = plain.unwrap_or(self.value);
        }
        let [assignment, address_expression, address] = self.assignment;
        let operands =
            [self.location, self.variable, self.expression, self.value, assignment, address_expression, address];
        let count = match self.kind {
            DebugRecord::Label => 2,
            DebugRecord::Assign => 7,
            _ => 4,
        };
        rewriter.body.set_operands(id, &operands[..count]);
        rewriter.body[id].op = Op::DebugRecord(self.kind);
        Repair::Changed
    }

    /// Gives it an expression in the target's terms. Returns false if the target cannot hold that; the value is then
    /// unknown, which still ends the range of the one before it.
    pub fn set_expression(&mut self, rewriter: &mut Rewriter, mut expression: Expression) -> bool {
        let release = rewriter.conversion.node_release();
        let is_held = expression.encode(release).is_ok();
        if !is_held {
            let ty =
                if self.kind == DebugRecord::Declare { rewriter.module.pointer_to(TypeId::I8, 0) } else { TypeId::I32 };
            let unknown = rewriter.undef(ty);
            self.value = rewriter.wrap(unknown);
            expression = expression.without_operations();
        }
        self.expression = expression.build(rewriter, release);
        is_held
    }

    pub fn read_expression(&self, scope: Scope) -> Expression {
        scope.node(self.expression).map(Expression::read).unwrap_or_default()
    }
}
