//! What says where a variable is. A call to `llvm.dbg.*` becomes a debug record first, so that the other rules know only
//! one form. For a target without records, [`super::records`] turns it back.

use super::marker::Marker;
use crate::driver::prelude::*;
use crate::passes::debug::expressions::{self, ARG, DEREF};
use crate::version::IntrinsicId::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "debug-intrinsics",
        kind: Syntax,
        applies: other("calls to `llvm.dbg.*`")
            .only_if(|conversion| conversion.changes_release() && super::keeps_nodes(conversion)),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "They become debug records, as in LLVM's own upgrade, or get the target's parameters. A location at an \
              offset, which LLVM 6 removed, is dropped.",
        evidence: "AutoUpgrade.cpp, `upgradeDbgIntrinsicToDbgRecord`",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(&[DbgDeclare, DbgValue, DbgAddr, DbgLabel, DbgAssign], |_, _| true),
            when: Once(|_, _| true),
            fix: Some(call_to_record),
        }],
    },
    Rule {
        id: "debug-labels",
        kind: Syntax,
        applies: lacks(Feature::CompiledDebugLabels)
            .called("a label for the debugger")
            .only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only lets a debugger stop at a label of the source. LLVM 7 reads it, but its back end crashes on a \
              variable's value that follows one.",
        evidence: "LiveDebugVariables.cpp, `collectDebugValues`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::DebugRecord],
            when: If(|_, record| is(record, DebugRecord::Label)),
            fix: Some(|_, _| Repair::Removed),
        }],
    },
    Rule {
        id: "declared-non-addresses",
        kind: Verifier,
        applies: loses(Feature::DeclaredNonAddresses),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "No debugger could find the variable there, and later verifiers reject it.",
        evidence: "Verifier.cpp, `location of #dbg_declare`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::DebugRecord],
            when: If(|query, record| {
                Marker::of(record)
                    .is_some_and(|own| own.kind == DebugRecord::Declare && !is_address(query.scope, own.value))
            }),
            fix: Some(|_, _| Repair::Removed),
        }],
    },
    Rule {
        id: "debug-assignments",
        kind: Syntax,
        applies: other("`DIAssignID`")
            .only_if(|conversion| !DebugKind::AssignID.releases().contains(conversion.release)),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "An assignment becomes a plain value, and the store that it was tied to loses its id.",
        evidence: "AssignmentTracking.md",
        hooks: &[
            Hook::Instruction {
                opcodes: &[Opcode::DebugRecord],
                when: If(|_, record| is(record, DebugRecord::Assign)),
                fix: Some(make_value_silently),
            },
            Hook::Attachment {
                kinds: |_, name| name == b"DIAssignID",
                when: Named(|_, _| Some(Subject::DebugNode(DebugKind::AssignID))),
                fix: Some(|_, _| Repair::Removed),
            },
        ],
    },
    Rule {
        id: "declare-value",
        kind: Syntax,
        applies: lacks(Feature::DeclareValue),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It becomes a plain value, which holds until the next one and not for the whole scope.",
        evidence: "LLVMBitCodes.h, `FUNC_CODE_DEBUG_RECORD_DECLARE_VALUE`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::DebugRecord],
            when: If(|_, record| is(record, DebugRecord::DeclareValue)),
            fix: Some(make_value),
        }],
    },
    Rule {
        id: "argument-lists",
        kind: Syntax,
        applies: lacks(Feature::ArgumentLists).only_if(super::keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The value becomes unknown. A list of one value is just that value.",
        evidence: "LLVMBitCodes.h, `METADATA_ARG_LIST`",
        hooks: &[
            Hook::Instruction {
                opcodes: &[Opcode::DebugRecord],
                when: If(|query, record| {
                    Marker::of(record)
                        .and_then(|own| query.node(own.value))
                        .is_some_and(|list| list.kind == NodeKind::ArgumentList)
                }),
                fix: Some(|rewriter, id| Marker::edit(rewriter, id, remove_list)),
            },
            Hook::Node { kinds: Kinds::Plain(NodeKind::ArgumentList), when: Always, fix: None },
        ],
    },
];

/// The latest location that became a node, with that node.
#[derive(Default)]
struct LastLocation(Option<(LocationId, Value)>);

#[inline]
fn is(record: Instruction, kind: DebugRecord) -> bool {
    record.op == Op::DebugRecord(kind)
}

fn call_to_record(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    let Some(id) = site.original.filter(|_| !site.is_terminator && site.ty == TypeId::VOID) else {
        return Repair::Declined;
    };
    let intrinsic = site.callee.intrinsic.and_then(Intrinsic::id);
    let marker = |kind, variable, expression, value| Marker {
        kind,
        location: Value::NONE,
        variable,
        expression,
        value,
        assignment: [Value::NONE; 3],
    };
    let mut marker = match (intrinsic, site.arguments.as_slice()) {
        (Some(DbgDeclare), &[value, variable, expression]) => marker(DebugRecord::Declare, variable, expression, value),
        (Some(DbgValue | DbgAddr), &[value, variable, expression]) => {
            marker(DebugRecord::Value, variable, expression, value)
        }
        (Some(DbgValue), &[value, offset, variable, expression]) if rewriter.scope().signed(offset) == Some(0) => {
            marker(DebugRecord::Value, variable, expression, value)
        }
        (Some(DbgLabel), &[label]) => marker(DebugRecord::Label, label, Value::NONE, Value::NONE),
        (Some(DbgAssign), &[value, variable, expression, assignment, address, address_expression]) => Marker {
            assignment: [assignment, address_expression, address],
            ..marker(DebugRecord::Assign, variable, expression, value)
        },
        _ => {
            rewriter.log.about(Subject::other("a variable location at an offset"));
            rewriter.log.report_as(Outcome::Dropped);
            return Repair::Removed;
        }
    };
    if intrinsic == Some(DbgAddr) || declares_through_argument(rewriter, marker) {
        let mut expression = marker.read_expression(rewriter.scope());
        match intrinsic {
            Some(DbgAddr) => expression.operations.push(DEREF),
            _ => _ = expression.operations.pop(),
        }
        marker.set_expression(rewriter, expression);
    }
    if rewriter.conversion.lacks(Feature::DebugRecords) {
        rewriter.log.silence();
        return marker.store(rewriter, id);
    }
    let location = std::mem::take(&mut rewriter.body[id].location);
    match location_node(rewriter, location) {
        Some(location) => Marker { location, ..marker }.store(rewriter, id),
        None => Repair::Removed,
    }
}

/// Up to LLVM 4, declaring an argument that is passed by reference took a dereference that is now implied.
#[inline]
fn declares_through_argument(rewriter: &Rewriter, marker: Marker) -> bool {
    let scope = rewriter.scope();
    marker.kind == DebugRecord::Declare
        && scope.unwrapped(marker.value).is_some_and(|value| value.is(Kind::Argument))
        && scope
            .node(marker.expression)
            .is_some_and(|expression| expressions::leads_with_old_deref(expression, rewriter.conversion))
}

fn location_node(rewriter: &mut Rewriter, id: LocationId) -> Option<Value> {
    if let Some((_, node)) = rewriter.state::<LastLocation>().0.filter(|&(last, _)| last == id) {
        return Some(node);
    }
    let location = Some(rewriter.body.locations()[id.index()?]).filter(|location| location.scope.is_some())?;
    let pool = rewriter.pool();
    let node = pool.add_debug_node(DebugKind::Location, false);
    pool.set_number(node, Field::Line, location.line.into());
    pool.set_number(node, Field::Column, location.column.into());
    pool.set_number(node, Field::IsImplicitCode, location.is_implicit.into());
    pool.set_reference(node, Field::Scope, location.scope);
    pool.set_reference(node, Field::InlinedAt, location.inlined_at);
    rewriter.state::<LastLocation>().0 = Some((id, node));
    Some(node)
}

/// An empty node, which stands for a location that was optimized away, counts as one.
fn is_address(scope: Scope, location: Value) -> bool {
    let value = scope.unwrapped(location).unwrap_or(location);
    matches!(scope.types()[scope.type_of(value)], Type::Pointer { .. } | Type::Int(_) | Type::Metadata)
}

fn make_value(rewriter: &mut Rewriter, id: InstId) -> Repair {
    Marker::edit(rewriter, id, |_, marker| marker.kind = DebugRecord::Value)
}

/// The loss is reported for the store.
fn make_value_silently(rewriter: &mut Rewriter, id: InstId) -> Repair {
    rewriter.log.silence();
    make_value(rewriter, id)
}

fn remove_list(rewriter: &mut Rewriter, marker: &mut Marker) {
    let mut expression = marker.read_expression(rewriter.scope());
    if let (&[only], [ARG, 0, ..]) = (rewriter.scope().operands(marker.value), expression.operations.as_slice()) {
        marker.value = only;
        expression.operations.drain(..2);
    } else {
        expression.operations = vec![ARG, 0];
    }
    if marker.set_expression(rewriter, expression) {
        rewriter.log.silence();
    }
}
