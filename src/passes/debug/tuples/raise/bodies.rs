//! Points the locations and the calls to `llvm.dbg.*` of each body at specialized nodes in place of tuples.

use hashbrown::{HashMap, HashSet};

use super::super::descriptor::{parse_number, split_header};
use super::super::tags;
use super::nodes::Raising;
use crate::driver::prelude::*;
use crate::limits;
use crate::passes::debug::expressions::{DEREF, Expression, PLUS_UCONST};

pub(super) fn raise(rewriter: &mut HeaderRewriter, raising: &mut Raising) {
    let scope = rewriter.scope();
    let mut named = HashMap::<GlobalId, Vec<Value>>::new();
    for definition in raising.definitions() {
        let function = raising
            .descriptor(definition)
            .and_then(|own| scope.global_behind(scope.unwrapped(own.reference(Field::Function))?));
        if let Some(function) = function {
            named.entry(function).or_default().push(definition);
        }
    }
    let mut taken: HashSet<_> = named.values().flatten().copied().collect();
    let mut inlinings = HashMap::new();
    let dbg = rewriter.metadata_kind("dbg");
    rewriter.edit_each_body(|header, body, log| {
        let mut raiser = BodyRaiser { raising, header, inlinings: &mut inlinings, subprogram: None };
        raiser.choose_subprogram(body, named.get(&body.function).map_or(&[], Vec::as_slice), &mut taken);
        let mut lost = 0;
        body.edit_insts(|body, id| {
            if raiser.is_marker(body, id) {
                raiser.marker(body, id).unwrap_or_else(|| body[id].location = LocationId::NONE);
            }
        });
        let locations: Vec<_> = body.locations().iter().map(|&location| raiser.location(location)).collect();
        for inst in body
            .all_insts_mut()
            .iter_mut()
            .filter(|inst| inst.location.index().is_some_and(|index| locations[index].is_none()))
        {
            inst.location = LocationId::NONE;
            lost += 1;
        }
        for (location, raised) in body.locations_mut().iter_mut().zip(locations) {
            *location = raised.unwrap_or_default();
        }
        lost += body.retain_insts(|body, id| !raiser.is_marker(body, id) || body.location(id).is_some());
        body.retain_attachments(|_, _, attachment| Some(attachment.kind) != dbg);
        log.note_as(
            Outcome::Dropped,
            Subject::other("a debug location or variable that is in no scope of its function"),
            lost as u64,
        );
        raising.fill_pending(header);
    });
}

struct BodyRaiser<'a> {
    raising: &'a mut Raising,
    header: &'a mut Header,
    /// The nodes for the places that functions were inlined at.
    inlinings: &'a mut HashMap<Value, Value>,
    /// The tuple that describes the function.
    subprogram: Option<Value>,
}

impl BodyRaiser<'_> {
    /// `named` are the subprograms that name the function. Linking can leave several, and before 2.8 none did.
    fn choose_subprogram(&mut self, body: &Body, named: &[Value], taken: &mut HashSet<Value>) {
        let located: Vec<_> =
            body.locations().iter().filter_map(|&location| self.outermost_subprogram(location)).collect();
        let own = located.iter().find(|subprogram| named.contains(subprogram)).or(named.first());
        self.subprogram = own.or_else(|| located.first().filter(|&&subprogram| taken.insert(subprogram))).copied();
        if let Some(subprogram) = self.subprogram {
            let node = self.raising.node(self.header, subprogram);
            self.raising.fill_pending(self.header);
            let function = self.header.wrap(body.function.into());
            self.header.pool.set_reference(node, Field::Function, function);
        }
    }

    /// The place that a function was inlined at: a `DILocation` in 3.6, and before that a tuple of the same four fields.
    fn read_location(&self, node: Value) -> Option<Location> {
        let scope = self.header.scope();
        let (line, column, within, inlined_at) = match *scope.tuple(node) {
            [line, column, within, inlined_at] => {
                (scope.wrapped_unsigned(line)?, scope.wrapped_unsigned(column)?, within, inlined_at)
            }
            _ if scope.debug_kind(node) != Some(DebugKind::Location) => return None,
            _ => (
                scope.number(node, Field::Line),
                scope.number(node, Field::Column),
                scope.reference(node, Field::Scope),
                scope.reference(node, Field::InlinedAt),
            ),
        };
        Some(Location {
            line: line as u32,
            column: column.try_into().unwrap_or(0),
            scope: within,
            inlined_at,
            ..Location::default()
        })
    }

    /// A location, and then each that it was inlined at.
    fn chain(&self, location: Location) -> impl Iterator<Item = Location> {
        std::iter::successors(Some(location), |inner| self.read_location(inner.inlined_at))
            .take(limits::DEBUG_INLINING_DEPTH)
    }

    /// `None` if a scope on the way is in no subprogram.
    fn outermost_subprogram(&self, location: Location) -> Option<Value> {
        let (outermost, subprogram) = self.chain(location).try_fold((location, Value::NONE), |_, outer| {
            Some((outer, self.raising.subprogram_around(outer.scope)?))
        })?;
        self.read_location(outermost.inlined_at).is_none().then_some(subprogram)
    }

    /// Old inliners left the callee's locations as they were if the call had none. Later verifiers forbid that.
    fn is_own(&self, location: Location) -> bool {
        self.subprogram.is_some() && self.outermost_subprogram(location) == self.subprogram
    }

    fn location(&mut self, location: Location) -> Option<Location> {
        if !self.is_own(location) {
            return None;
        }
        let chain: Vec<_> = self.chain(location).collect();
        let mut inlined_at = Value::NONE;
        for [inner, outer] in chain.windows(2).rev().map(|pair| [pair[0], pair[1]]) {
            inlined_at = *self.inlinings.entry(inner.inlined_at).or_insert_with(|| {
                let scope = self.raising.node(self.header, outer.scope);
                let pool = &mut self.header.pool;
                let node = pool.add_debug_node(DebugKind::Location, true);
                pool.set_number(node, Field::Line, outer.line.into());
                pool.set_number(node, Field::Column, outer.column.into());
                pool.set_reference(node, Field::Scope, scope);
                pool.set_reference(node, Field::InlinedAt, inlined_at);
                node
            });
        }
        Some(Location { scope: self.raising.node(self.header, location.scope), inlined_at, ..location })
    }

    fn is_marker(&self, body: &Body, id: InstId) -> bool {
        let callee = body
            .call(id)
            .filter(|_| !body[id].op.is_terminator() && body[id].ty == TypeId::VOID)
            .and_then(|(_, parts)| self.header.scope().global(parts.callee));
        callee.is_some_and(|callee| callee.is_intrinsic() && callee.name.starts_with(b"llvm.dbg."))
    }

    /// Gives a call the arguments that it has in 3.7, and a location in its variable's subprogram.
    fn marker(&mut self, body: &mut Body, id: InstId) -> Option<()> {
        let (call, parts) = body.call(id)?;
        let callee = parts.callee;
        let scope = self.header.scope_of(body);
        // No later rule would fit a call of any other name to its callee again.
        scope.global(callee).filter(|own| own.name == "llvm.dbg.declare" || own.name == "llvm.dbg.value")?;
        let (value, offset, tuple, expression) = match *parts.arguments {
            [value, offset, variable, ref expression @ ..] if !offset.is_node() => {
                (value, Some(offset), variable, expression.first())
            }
            [value, variable, ref expression @ ..] => (value, None, variable, expression.first()),
            _ => return None,
        };
        // Up to 3.5 the value is in a tuple. It is gone if the optimizer removed it.
        let value = Some(scope.tuple(value).first().copied().unwrap_or(value))
            .filter(|&value| scope.unwrapped(value).is_some())?;
        let variable = self.raising.descriptor(tuple).filter(|own| own.kind == DebugKind::LocalVariable)?;
        let mut expression = match expression {
            Some(&tuple) => read_expression(scope, tuple)?,
            None => Expression { operations: variable.address.clone(), fragment: None },
        };
        // For an argument, later releases imply the dereference.
        if variable.has_flag(tags::FLAG_INDIRECT)
            && scope.unwrapped(value).is_some_and(|value| !value.is(Kind::Argument))
        {
            expression.operations.insert(0, DEREF);
        }

        let declared = Location {
            line: variable.number(Field::Line) as u32,
            scope: variable.reference(Field::Scope),
            inlined_at: variable.reference(Field::InlinedAt),
            ..Location::default()
        };
        let subprogram = self.raising.subprogram_around(declared.scope)?;
        let fits = |location: Location| {
            self.is_own(location) && self.raising.subprogram_around(location.scope) == Some(subprogram)
        };
        if !body.location(id).copied().is_some_and(fits) {
            body[id].location = body.add_location(Some(declared).filter(|&declared| fits(declared))?);
        }

        let variable = self.raising.node(self.header, tuple);
        let expression = expression.build(self.header, self.raising.release);
        let operands: Vec<_> = [callee, value].into_iter().chain(offset).chain([variable, expression]).collect();
        body.set_operands(id, &operands);
        body[id].op = Op::Call(Call { argument_count: operands.len() as u32 - 1, ..call });
        Some(())
    }
}

/// LLVM 3.6's expressions are a header alone. A piece is counted in bytes.
fn read_expression(scope: Scope, tuple: Value) -> Option<Expression> {
    const PLUS: u64 = 0x22;
    let mut expression = Expression::default();
    let header = scope.tuple(tuple).first().and_then(|&header| scope.string(header));
    let Some((tags::EXPRESSION, fields)) = header.and_then(|header| split_header(header)) else {
        return Some(expression);
    };
    let mut numbers = fields.map(parse_number);
    while let Some(operation) = numbers.next() {
        match operation {
            DEREF => expression.operations.push(DEREF),
            PLUS => expression.operations.extend([PLUS_UCONST, numbers.next()?]),
            tags::OPERATION_PIECE => {
                expression.fragment = Some([numbers.next()?.checked_mul(8)?, numbers.next()?.checked_mul(8)?])
            }
            _ => return None,
        }
    }
    Some(expression)
}
