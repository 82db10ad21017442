//! Debug records as the calls that came before them.

use hashbrown::HashMap;

use super::marker::Marker;
use crate::driver::prelude::*;
use crate::version::Pattern;

pub static RULES: &[Rule] = &[Rule {
    id: "debug-records",
    kind: Syntax,
    applies: lacks(Feature::DebugRecords).only_if(|conversion| !super::writes_tuples(conversion)),
    machines: Machines::All,
    treatment: Treatment::Rewritten,
    why: "Each becomes a call to `llvm.dbg.*`.",
    evidence: "DebugProgramInstruction.cpp, `createDebugIntrinsic`",
    hooks: &[Hook::Instruction {
        opcodes: &[Opcode::DebugRecord],
        when: Always,
        fix: Some(|rewriter, id| record_to_call(rewriter, id).map_or(Repair::Declined, |()| Repair::Changed)),
    }],
}];

/// What has been made for one body.
#[derive(Default)]
struct Made {
    /// By kind of record.
    callees: [Option<Declared>; 4],
    wrapped: HashMap<Value, Value>,
    /// The latest node that became a location, with that location.
    last_location: Option<(Value, LocationId)>,
}

#[derive(Clone, Copy)]
struct Declared {
    callee: Value,
    signature: TypeId,
    /// Up to LLVM 5, `llvm.dbg.value` took an offset.
    has_offset: bool,
}

/// Records are often half of a body, so the call takes over the instruction and, if they fit, its operands.
#[inline]
pub(super) fn record_to_call(rewriter: &mut Rewriter, id: InstId) -> Option<()> {
    let Marker { kind, location, variable, expression, value, assignment: [assignment, address_expression, address] } =
        Marker::of(rewriter.body.instruction(id))?;
    if location.is_some() {
        rewriter.body[id].location = location_of(rewriter, location);
    } else {
        // The input had a call.
        rewriter.log.silence();
    }
    let value = as_node(rewriter, value);
    let Declared { callee, signature, has_offset } = declared(rewriter, kind)?;
    let operands: &[Value] = match kind {
        DebugRecord::Label => &[callee, variable],
        DebugRecord::Assign => &[callee, value, variable, expression, assignment, address, address_expression],
        _ if has_offset => &[callee, value, rewriter.null(TypeId::I64), variable, expression],
        _ => &[callee, value, variable, expression],
    };
    // Up to LLVM 3.5 there is no expression, which comes last.
    let operands = &operands[..=rewriter.types().signature(signature).parameters.len()];
    rewriter.body.set_operands(id, operands);
    rewriter.body[id].op = Op::Call(Call::plain(signature, operands.len() - 1));
    Some(())
}

#[inline]
fn as_node(rewriter: &mut Rewriter, value: Value) -> Value {
    if value.is_node() || value.is_none() {
        return value;
    }
    let (made, editor) = rewriter.state_and_editor::<Made>();
    *made.wrapped.entry(value).or_insert_with(|| editor.wrap(value))
}

#[inline]
fn declared(rewriter: &mut Rewriter, kind: DebugRecord) -> Option<Declared> {
    let intrinsic = Intrinsic::from(match kind {
        DebugRecord::Value => IntrinsicId::DbgValue,
        DebugRecord::Declare => IntrinsicId::DbgDeclare,
        DebugRecord::Assign => IntrinsicId::DbgAssign,
        DebugRecord::Label => IntrinsicId::DbgLabel,
        DebugRecord::DeclareValue => return None,
    });
    if let known @ Some(_) = rewriter.state::<Made>().callees[kind as usize] {
        return known;
    }
    let patterns = intrinsic.signature(rewriter.conversion.release)?.parameters();
    let parameters: Vec<_> =
        patterns.map(|&pattern| if pattern == Pattern::Metadata { TypeId::METADATA } else { TypeId::I64 }).collect();
    let signature = rewriter.types().function(TypeId::VOID, &parameters, false);
    let callee = rewriter.declare_function(intrinsic.name(), signature, Attributes::NONE);
    Some(*rewriter.state::<Made>().callees[kind as usize].insert(Declared {
        callee,
        signature,
        has_offset: parameters.contains(&TypeId::I64),
    }))
}

#[inline]
fn location_of(rewriter: &mut Rewriter, node: Value) -> LocationId {
    let (made, editor) = rewriter.state_and_editor::<Made>();
    if let Some((_, id)) = made.last_location.filter(|&(last, _)| last == node) {
        return id;
    }
    let Some(own) = editor.scope().node(node) else { return LocationId::NONE };
    let location = Location {
        line: own.number(Field::Line) as u32,
        column: own.number(Field::Column).try_into().unwrap_or(0),
        is_implicit: own.number(Field::IsImplicitCode) != 0,
        scope: own.reference(Field::Scope),
        inlined_at: own.reference(Field::InlinedAt),
        ..Location::default()
    };
    let id = editor.body.add_location(location);
    made.last_location = Some((node, id));
    id
}
