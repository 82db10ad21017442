//! The instructions that say where a variable is: calls to `llvm.dbg.*`, or since LLVM 19 debug records.

use hashbrown::HashMap;

use super::expressions::{self, ARG, DEREF, Expression};
use crate::ir::*;
use crate::legalize::lower::Lowering;
use crate::legalize::{Goal, Subject};
use crate::version::{DebugKind, Feature, Field, Intrinsic};

/// A marker in either form.
#[derive(Clone, Copy, PartialEq)]
struct Marker {
    kind: DebugRecord,
    /// The variable or the label.
    variable: Value,
    expression: Value,
    /// A node, or a plain value.
    value: Value,
    /// An assignment's id, the expression of its address, and its address.
    assignment: [Value; 3],
}

/// What converting one body's markers remembers.
#[derive(Default)]
pub struct Memo {
    /// By kind: the intrinsic, its signature, and whether that has the offset that `llvm.dbg.value` had up to LLVM 5.
    callees: [Option<(Value, TypeId, bool)>; 4],
    wrapped: HashMap<Value, Value>,
    /// The latest location node that became a location, or the other way around.
    last_location: Option<(Value, LocationId)>,
}

/// Whether the markers of a module can stay as they are.
pub fn are_legal(goal: &Goal) -> bool {
    goal.source == goal.release || goal.lacks(Feature::DebugNodes)
}

impl Lowering<'_> {
    pub(crate) fn debug_record(&mut self, id: InstId, kind: DebugRecord) {
        if self.goal.source == self.goal.release {
            return self.keep(id);
        }
        let mut operands = [Value::NONE; 7];
        operands.iter_mut().zip(self.body.operands(id)).for_each(|(own, &operand)| *own = operand);
        let [location, variable, expression, value, assignment @ ..] = operands;
        let original = Marker { kind, variable, expression, value, assignment };
        match self.legal_marker(original) {
            Some(marker) if self.goal.lacks(Feature::DebugRecords) => {
                let location = self.location_of_node(location);
                self.make_call(id, marker, location);
                self.log.note(Feature::DebugRecords);
            }
            Some(marker) if marker == original => self.keep(id),
            Some(marker) => self.make_record(id, marker, location),
            None => {}
        }
    }

    /// `name` is what follows `llvm.dbg.`.
    pub(crate) fn debug_call(&mut self, id: InstId, name: &str) {
        let Some((_, parts)) = self.body.call(id) else { return };
        let marker = |kind, variable, expression, value| Marker {
            kind,
            variable,
            expression,
            value,
            assignment: [Value::NONE; 3],
        };
        let mut original = match (name, parts.arguments) {
            ("declare", &[value, variable, expression]) => marker(DebugRecord::Declare, variable, expression, value),
            ("value" | "addr", &[value, variable, expression]) => {
                marker(DebugRecord::Value, variable, expression, value)
            }
            ("value", &[value, offset, variable, expression]) if self.scope().signed(offset) == Some(0) => {
                marker(DebugRecord::Value, variable, expression, value)
            }
            ("label", &[label]) => marker(DebugRecord::Label, label, Value::NONE, Value::NONE),
            ("assign", &[value, variable, expression, id, address, address_expression]) => Marker {
                assignment: [id, address_expression, address],
                ..marker(DebugRecord::Assign, variable, expression, value)
            },
            _ => return self.log.dropped(Subject::other("a variable location at an offset")),
        };
        let edit: Option<fn(&mut Vec<u64>)> = if name == "addr" {
            Some(|operations| operations.push(DEREF))
        } else if self.declares_through_argument(original) {
            Some(|operations| _ = operations.pop())
        } else {
            None
        };
        if let Some((edit, node)) = edit.zip(self.scope().node(original.expression)) {
            let mut expression = Expression::read(node);
            edit(&mut expression.operations);
            original.expression = expression.build(&mut self.editor, crate::Release::LATEST);
        }
        let Some(marker) = self.legal_marker(original) else { return };
        if self.goal.lacks(Feature::DebugRecords) {
            return self.make_call(id, marker, self.body[id].location);
        }
        self.log.rewritten(Subject::other("calls to `llvm.dbg.*`"));
        if let Some(location) = self.node_of_location(self.body[id].location) {
            self.make_record(id, marker, location);
        }
    }

    /// Up to LLVM 4, declaring an argument that is passed by reference took a dereference that is now implied.
    fn declares_through_argument(&self, marker: Marker) -> bool {
        let scope = self.scope();
        marker.kind == DebugRecord::Declare
            && scope.unwrapped(marker.value).is_some_and(|value| value.is(Kind::Argument))
            && scope
                .node(marker.expression)
                .is_some_and(|expression| expressions::leads_with_old_deref(expression, self.goal))
    }

    /// The marker in terms that the target has, unless nothing is left of it.
    #[inline]
    fn legal_marker(&mut self, mut marker: Marker) -> Option<Marker> {
        let goal = self.goal;
        match marker.kind {
            DebugRecord::Label if DebugKind::Label.layout(goal.release).is_none() => {
                self.log.dropped(Subject::DebugNode(DebugKind::Label));
                return None;
            }
            DebugRecord::Label => return Some(marker),
            DebugRecord::Declare if goal.loses(Feature::DeclaredNonAddresses) && !self.is_address(marker.value) => {
                self.log.note(Feature::DeclaredNonAddresses);
                return None;
            }
            DebugRecord::Assign if DebugKind::AssignID.layout(goal.release).is_none() => {
                marker.kind = DebugRecord::Value
            }
            DebugRecord::DeclareValue if goal.lacks(Feature::DeclareValue) => {
                self.log.note(Feature::DeclareValue);
                marker.kind = DebugRecord::Value;
            }
            _ => {}
        }
        let scope = self.editor.scope();
        let node = scope.node(marker.expression)?;
        let list = scope
            .node(marker.value)
            .filter(|list| list.kind == NodeKind::ArgumentList && goal.lacks(Feature::ArgumentLists));
        let is_current = node.number(Field::Version) == goal.release.values().expression_version;
        if list.is_none() && is_current && expressions::obstacle(node, goal).is_none() {
            return Some(marker);
        }
        let mut expression = Expression::read(node);
        if let (Some(&[only]), [ARG, 0, ..]) = (list.map(|list| list.operands), expression.operations.as_slice()) {
            marker.value = only;
            expression.operations.drain(..2);
        } else if list.is_some() {
            expression.operations = vec![ARG, 0];
        }
        if let Err(code) = expression.encode(goal.release) {
            // The expression itself is logged when it is emptied.
            if code == ARG {
                self.log.note(Feature::ArgumentLists)
            }
            // An unknown value still ends the range of the one before it.
            let ty =
                if marker.kind == DebugRecord::Declare { self.module.pointer_to(TypeId::I8, 0) } else { TypeId::I32 };
            let unknown = self.undef(ty);
            (marker.value, expression) = (self.wrap(unknown), expression.without_operations());
        }
        marker.expression = expression.build(&mut self.editor, goal.release);
        Some(marker)
    }

    /// An empty node, which stands for a location that was optimized away, counts as one.
    fn is_address(&self, location: Value) -> bool {
        let value = self.scope().unwrapped(location).unwrap_or(location);
        matches!(self.types()[self.type_of(value)], Type::Pointer { .. } | Type::Int(_) | Type::Metadata)
    }

    fn make_record(&mut self, id: InstId, marker: Marker, location: Value) {
        let Marker { kind, variable, expression, mut value, assignment: [assignment, address_expression, address] } =
            marker;
        // The short form of the record is only for a value that comes before it.
        if kind == DebugRecord::Value
            && let Some(plain) = self.scope().unwrapped(value).filter(|plain| plain.inst().is_none_or(|inst| inst < id))
        {
            value = plain;
        }
        let operands = [location, variable, expression, value, assignment, address_expression, address];
        let count = match kind {
            DebugRecord::Label => 2,
            DebugRecord::Assign => 7,
            _ => 4,
        };
        self.overwrite(id, Op::DebugRecord(kind), &operands[..count], LocationId::NONE);
    }

    /// Markers are often half of a body, so the call takes over the instruction and, if they fit, its operands.
    #[inline]
    fn make_call(&mut self, id: InstId, marker: Marker, location: LocationId) {
        let Marker { kind, variable, expression, value, assignment: [assignment, address_expression, address] } =
            marker;
        let (value, (callee, signature, has_offset)) = (self.as_node(value), self.marker_callee(kind));
        let operands: &[Value] = match kind {
            DebugRecord::Label => &[callee, variable],
            DebugRecord::Assign => &[callee, value, variable, expression, assignment, address, address_expression],
            _ if has_offset => &[callee, value, self.null(TypeId::I64), variable, expression],
            _ => &[callee, value, variable, expression],
        };
        let call = Call {
            signature,
            attributes: Attributes::NONE,
            argument_count: operands.len() as u32 - 1,
            convention: 0,
            form: CallForm::Plain,
        };
        self.overwrite(id, Op::Call(call), operands, location);
    }

    #[inline]
    fn overwrite(&mut self, id: InstId, op: Op, operands: &[Value], location: LocationId) {
        self.body.set_operands(id, operands);
        let inst = &mut self.body[id];
        (inst.op, inst.location) = (op, location);
        self.keep(id);
    }

    #[inline]
    fn as_node(&mut self, value: Value) -> Value {
        if value.is_node() || value.is_none() {
            return value;
        }
        *self.markers.wrapped.entry(value).or_insert_with(|| self.editor.wrap(value))
    }

    #[inline]
    fn marker_callee(&mut self, kind: DebugRecord) -> (Value, TypeId, bool) {
        if let Some(known) = self.markers.callees[kind as usize] {
            return known;
        }
        let name = format!("llvm.dbg.{}", <&str>::from(kind));
        let written =
            Intrinsic::named(&name).and_then(|intrinsic| intrinsic.signature(self.goal.release)).unwrap_or_default();
        let parameters: Vec<_> = written
            .split(',')
            .map(|parameter| if parameter == "i64" { TypeId::I64 } else { TypeId::METADATA })
            .collect();
        let signature = self.types().function(TypeId::VOID, &parameters, false);
        let callee = self.declare_function(&name, signature, Attributes::NONE);
        *self.markers.callees[kind as usize].insert((callee, signature, parameters.contains(&TypeId::I64)))
    }

    #[inline]
    fn location_of_node(&mut self, node: Value) -> LocationId {
        if let Some((_, id)) = self.markers.last_location.filter(|&(last, _)| last == node) {
            return id;
        }
        let Some(own) = self.scope().node(node) else { return LocationId::NONE };
        let location = Location {
            line: own.number(Field::Line) as u32,
            column: own.number(Field::Column).try_into().unwrap_or(0),
            is_implicit: own.number(Field::IsImplicitCode) != 0,
            scope: own.reference(Field::Scope),
            inlined_at: own.reference(Field::InlinedAt),
            ..Location::default()
        };
        let id = self.body.add_location(location);
        self.markers.last_location.insert((node, id)).1
    }

    fn node_of_location(&mut self, id: LocationId) -> Option<Value> {
        if let Some((node, _)) = self.markers.last_location.filter(|&(_, last)| last == id) {
            return Some(node);
        }
        let location = Some(self.body.locations[id.index()?]).filter(|location| location.scope.is_some())?;
        let pool = self.pool();
        let node = pool.add_debug_node(DebugKind::Location, false);
        pool.set_number(node, Field::Line, location.line.into());
        pool.set_number(node, Field::Column, location.column.into());
        pool.set_number(node, Field::IsImplicitCode, location.is_implicit.into());
        pool.set_reference(node, Field::Scope, location.scope);
        pool.set_reference(node, Field::InlinedAt, location.inlined_at);
        Some(self.markers.last_location.insert((node, id)).0)
    }
}
