//! Debug info for releases up to 3.6. The other rules have fitted it to 3.7, and left the debug records as they were.

use hashbrown::{HashMap, HashSet};

use super::marker::Marker;
use super::records::record_to_call;
use super::writes_tuples;
use crate::driver::prelude::*;
use crate::passes::debug::expressions::{DEREF, Expression, PLUS_UCONST};
use crate::passes::debug::tuples::{self, Layout, OPERATION_PIECE, Placement, Placements};

pub static RULES: &[Rule] = &[Rule {
    id: "debug-tuples",
    kind: Syntax,
    applies: lacks(Feature::DebugNodes).only_if(writes_tuples),
    machines: Machines::All,
    treatment: Treatment::Rewritten,
    why: "It becomes tuples in the target's own layout. What that has no field for is reported as dropped. A variable \
          whose value takes an expression that the target lacks is unknown from there on.",
    evidence: "DIBuilder.cpp",
    hooks: &[
        Hook::Pass { stage: Stage::Output, run: lower },
        Hook::Instruction {
            opcodes: &[Opcode::DebugRecord],
            when: If(|query, _| query.plan::<Lowered>().is_some()),
            fix: None,
        },
    ],
}];

/// The plan once no debug record should be left.
struct Lowered;

fn lower(rewriter: &mut HeaderRewriter) {
    let Some(layout) = Layout::of(rewriter.conversion.release) else { return };
    let mut markers =
        Markers { layout, placements: Placements::new(), copies: HashMap::new(), expressions: HashMap::new() };
    if layout < Layout::V3_6 {
        let addresses = rewriter.survey(|query, body| declared_addresses(query.scope, body));
        for (variable, address) in addresses.concat() {
            markers.placements.entry(variable).or_insert(Placement { address, inlined_at: Value::NONE });
        }
    }
    rewriter.edit_each_body(|header, body, log| markers.fit_all(header, body, log));
    rewriter.rewrite_bodies(|rewriter| {
        for id in rewriter.body.order().to_vec() {
            record_to_call(rewriter, id);
        }
    });
    if tuples::lower(rewriter, layout, &markers.placements) {
        rewriter.log.note();
    }
    rewriter.set_plan(Lowered);
}

/// Up to 3.5 a variable's tuple says how its address follows from what is declared.
fn declared_addresses(scope: Scope, body: &Body) -> Vec<(Value, Vec<u64>)> {
    let markers = body.order().iter().filter_map(|&id| Marker::of(body.instruction(id)));
    let addresses = markers
        .filter(|marker| marker.kind == DebugRecord::Declare)
        .map(|marker| (marker.variable, marker.read_expression(scope)));
    addresses
        .filter(|(_, address)| address.fragment.is_none())
        .map(|(variable, address)| (variable, address.operations))
        .collect()
}

struct Markers {
    layout: Layout,
    placements: Placements,
    /// From 3.0 on, a variable has a copy for each place that its function was inlined at.
    copies: HashMap<(Value, Value), Value>,
    /// LLVM 3.6's tuples, by their operations.
    expressions: HashMap<Vec<u64>, Value>,
}

impl Markers {
    fn fit_all(&mut self, header: &mut Header, body: &mut Body, log: &mut Log) {
        let mut removed = HashSet::new();
        body.edit_insts(|body, id| {
            if let Some(marker) = Marker::of(body.instruction(id))
                && self.fit(header, body, id, marker, log).is_none()
            {
                removed.insert(id);
            }
        });
        body.retain_insts(|_, id| !removed.contains(&id));
    }

    /// `None` if the record has to go.
    fn fit(&mut self, header: &mut Header, body: &mut Body, id: InstId, marker: Marker, log: &mut Log) -> Option<()> {
        let scope = header.scope_of(body);
        let inlined_at = body
            .location(id)
            .filter(|_| marker.location.is_none())
            .map_or(scope.reference(marker.location, Field::InlinedAt), |own| own.inlined_at);
        let wrapped = scope.tuple(marker.value).first().copied().unwrap_or(marker.value);
        let value = Some(scope.unwrapped(wrapped).unwrap_or(wrapped))
            .filter(|value| value.is_computed() || value.is_constant());
        let Expression { mut operations, fragment } = marker.read_expression(scope);
        let is_declaration = marker.kind == DebugRecord::Declare;

        // Old back ends take a stack slot for the place of the variable, and never for its value.
        let is_slot = value.and_then(Value::inst).is_some_and(|own| matches!(body[own].op, Op::Alloca(_)));
        let address = self.placements.get(&marker.variable).map_or(&[][..], |own| &own.address);
        let has_address = match (is_declaration, is_slot) {
            (true, _) => self.layout == Layout::V3_6 || operations == address,
            (false, true) => address.is_empty() && operations.pop() == Some(DEREF) && operations.is_empty(),
            (false, false) => address.is_empty() && operations.is_empty(),
        };
        let piece = fragment.filter(|bits| self.layout == Layout::V3_6 && bits.iter().all(|own| own % 8 == 0));
        let is_held = has_address && piece == fragment;
        let is_undefined = value.is_none_or(|value| scope.constant(value).is_some_and(ConstantRef::is_undefined));
        if !is_held && !is_undefined {
            let what =
                if piece == fragment { "a computed variable location" } else { "the location of a part of a variable" };
            log.note_as(Outcome::Dropped, Subject::other(what), 1);
        }
        if !is_held {
            operations.clear();
        }

        let value = match value.filter(|_| is_held) {
            None if is_declaration => return None,
            // An undefined value still ends the range of the one before it.
            None => body.pool.add_constant(TypeId::I32, ConstantKind::Undef, &[]),
            Some(value) => value,
        };
        let mut node = body.pool.add_node(NodeKind::Value, &[value]);
        let mut expression = Value::NONE;
        if self.layout == Layout::V3_6 {
            expression = self.expression(header, &operations, piece);
        } else {
            node =
                body.pool.add_node(if value.is_computed() { NodeKind::LocalTuple } else { NodeKind::Tuple }, &[node]);
        }
        let variable = self.inlined_copy(header, marker.variable, inlined_at)?;
        body.set_operands(id, &[marker.location, variable, expression, node]);
        Some(())
    }

    fn inlined_copy(&mut self, header: &mut Header, variable: Value, inlined_at: Value) -> Option<Value> {
        if !variable.is(Kind::Node) || header.scope().debug_kind(variable) != Some(DebugKind::LocalVariable) {
            return None;
        }
        if inlined_at.is_none() || self.layout == Layout::V2_9 {
            return Some(variable);
        }
        Some(*self.copies.entry((variable, inlined_at)).or_insert_with(|| {
            let copy = header.pool.add_debug_node(DebugKind::LocalVariable, false);
            header.pool.overwrite(copy, variable);
            let placement = Placement { inlined_at, ..self.placements.get(&variable).cloned().unwrap_or_default() };
            self.placements.insert(copy, placement);
            copy
        }))
    }

    fn expression(&mut self, header: &mut Header, operations: &[u64], piece: Option<[u64; 2]>) -> Value {
        const PLUS: u64 = 0x22;
        let mut list = Vec::new();
        let mut rest = operations.iter().copied();
        while let Some(operation) = rest.next() {
            match operation {
                PLUS_UCONST => list.extend([PLUS].into_iter().chain(rest.next())),
                other => list.push(other),
            }
        }
        list.extend(piece.into_iter().flat_map(|[offset, size]| [OPERATION_PIECE, offset / 8, size / 8]));
        *self.expressions.entry(list).or_insert_with_key(|list| tuples::expression_tuple(header, list))
    }
}
