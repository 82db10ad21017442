//! Which types, attributes, constants and nodes a module uses, and where first.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::*;
use crate::workers::Workers;

/// What is reachable from the globals and the named metadata. Its orders do not depend on how threads interleave.
pub struct Usage {
    /// In order of first use. Each comes with the global that uses it first, if any does.
    pub types: Vec<(TypeId, Option<GlobalId>)>,
    /// In order of first use, without the empty list.
    pub attributes: Vec<(Attributes, Option<GlobalId>)>,
    globals: Vec<AtomicU32>,
    constants: Vec<AtomicU32>,
    nodes: Vec<AtomicU32>,
    pub metadata_kinds: Vec<bool>,
    /// One for each body, unless they have been streamed.
    pub bodies: Vec<LocalUsage>,
}

/// Which entries of a body's pool are live.
pub struct LocalUsage {
    /// The constants, then the nodes, then one entry that stands for every other value.
    marks: Vec<bool>,
    constant_count: usize,
    /// By instruction. Empty if none has metadata.
    live_insts: Vec<bool>,
}

impl LocalUsage {
    /// Whether an instruction that has metadata is live.
    pub fn has_attachments(&self, id: InstId) -> bool {
        self.live_insts[id.index()]
    }

    pub fn constants(&self) -> &[bool] {
        &self.marks[..self.constant_count]
    }

    pub fn nodes(&self) -> &[bool] {
        &self.marks[self.constant_count..self.marks.len() - 1]
    }
}

/// A user is a global's id, or one of these.
const NAMED_METADATA: u32 = u32::MAX - 1;
const UNUSED: u32 = u32::MAX;

/// A [`Usage`] in the making: the least user of each thing; for types and attributes, with a sequence number below it.
#[derive(Default)]
pub struct UsageMarks {
    types: Vec<AtomicU64>,
    attributes: Vec<AtomicU64>,
    globals: Vec<AtomicU32>,
    constants: Vec<AtomicU32>,
    nodes: Vec<AtomicU32>,
    metadata_kinds: Vec<AtomicU32>,
}

impl UsageMarks {
    fn users(&self, kind: Kind) -> &[AtomicU32] {
        match kind {
            Kind::Global => &self.globals,
            Kind::Constant => &self.constants,
            Kind::Node => &self.nodes,
            _ => &[],
        }
    }
}

struct Marker<'a> {
    marks: &'a UsageMarks,
    user: u32,
    sequence: u32,
}

impl UsageMarks {
    pub fn new(header: &Header) -> Self {
        let mut marks = Self::default();
        marks.grow(header);
        marks
    }

    /// Makes room for what the header has gained.
    pub fn grow(&mut self, header: &Header) {
        let no_user = || AtomicU32::new(UNUSED);
        let no_key = || AtomicU64::new(u64::MAX);
        self.types.resize_with(header.types.len(), no_key);
        self.attributes.resize_with(header.attributes.len(), no_key);
        self.globals.resize_with(header.globals.len(), no_user);
        self.constants.resize_with(header.pool.constants.len(), no_user);
        self.nodes.resize_with(header.pool.nodes.len(), no_user);
        self.metadata_kinds.resize_with(header.metadata_kinds.len(), no_user);
    }

    /// Any thread may mark any body.
    pub fn mark_body(&self, body: &Body, scratch: &mut Vec<usize>) -> LocalUsage {
        BodyMarker::new(Marker { marks: self, user: body.function.0, sequence: 0 }, body).run(scratch)
    }

    /// Marks the header, once all bodies have been.
    pub fn finish(self, module: &Header, bodies: Vec<LocalUsage>) -> Usage {
        let mut marks = self;
        marks.grow(module);
        let mut marker = Marker { marks: &marks, user: 0, sequence: 1 << 31 };
        marker.module(module);
        let attributes = in_order(module.attributes.ids().skip(1), &marks.attributes[1..]);
        for &(list, user) in &attributes {
            marker.user = user.map_or(NAMED_METADATA, |user| user.0);
            for (_, attribute) in module.attributes.iter(list) {
                if let Attribute::Known(_, Payload::Type(ty)) = attribute {
                    marker.ty(*ty);
                }
            }
        }
        let types = with_children(&module.types, in_order(module.types.ids(), &marks.types));
        let metadata_kinds = marks.metadata_kinds.iter().map(|user| user.load(Relaxed) != UNUSED).collect();
        Usage {
            types,
            attributes,
            globals: marks.globals,
            constants: marks.constants,
            nodes: marks.nodes,
            metadata_kinds,
            bodies,
        }
    }
}

impl Usage {
    pub fn of(module: &Module, workers: Workers) -> Self {
        Self::of_parts(module, &module.bodies, workers)
    }

    pub fn of_parts(header: &Header, bodies: &[Body], workers: Workers) -> Self {
        let marks = UsageMarks::new(header);
        let bodies = workers.map(bodies, Vec::new, |scratch, body| marks.mark_body(body, scratch));
        marks.finish(header, bodies)
    }

    fn user(&self, value: Value) -> u32 {
        let users = match value.kind() {
            Kind::Global => &self.globals,
            Kind::Constant => &self.constants,
            _ => &self.nodes,
        };
        users[value.index()].load(Relaxed)
    }

    /// Whether anything mentions a global, a module constant or a module node.
    #[inline]
    pub fn is_used(&self, value: Value) -> bool {
        self.user(value) != UNUSED
    }

    /// A global that mentions a global, a module constant or a module node.
    pub fn first_user(&self, value: Value) -> Option<GlobalId> {
        as_global(self.user(value))
    }
}

fn as_global(user: u32) -> Option<GlobalId> {
    (user < NAMED_METADATA).then_some(GlobalId(user))
}

fn in_order<T>(ids: impl Iterator<Item = T>, keys: &[AtomicU64]) -> Vec<(T, Option<GlobalId>)> {
    let mut used: Vec<_> =
        ids.zip(keys).map(|(id, key)| (key.load(Relaxed), id)).filter(|&(key, _)| key != u64::MAX).collect();
    used.sort_unstable_by_key(|&(key, _)| key);
    used.into_iter().map(|(key, id)| (id, as_global((key >> 32) as u32))).collect()
}

fn with_children(types: &Types, roots: Vec<(TypeId, Option<GlobalId>)>) -> Vec<(TypeId, Option<GlobalId>)> {
    let (mut seen, mut walk, mut all) = (vec![false; types.len()], PostOrder::default(), Vec::new());
    for (root, user) in roots {
        walk.start(root);
        walk.run(|ty, edges| {
            let is_new = !std::mem::replace(&mut seen[ty.index()], true);
            if is_new {
                all.push((ty, user));
                edges.follow(types[ty].children());
            }
            is_new
        });
    }
    all
}

impl Marker<'_> {
    #[inline(always)]
    fn mark_in_sequence(&mut self, key: &AtomicU64) {
        let own = u64::from(self.user) << 32 | u64::from(self.sequence);
        // Nearly every use is not the first. Reading alone keeps the cache line shared.
        if key.load(Relaxed) > own {
            key.fetch_min(own, Relaxed);
        }
        self.sequence = self.sequence.wrapping_add(1);
    }

    #[inline(always)]
    fn mark(&self, user: &AtomicU32) {
        if user.load(Relaxed) > self.user {
            user.fetch_min(self.user, Relaxed);
        }
    }

    #[inline(always)]
    fn ty(&mut self, ty: TypeId) {
        self.mark_in_sequence(&self.marks.types[ty.index()]);
    }

    #[inline(always)]
    fn op(&mut self, op: Op) {
        if let Some(ty) = op.explicit_type() {
            self.ty(ty);
        }
        if let Op::Call(call) = op {
            self.mark_in_sequence(&self.marks.attributes[call.attributes.index()]);
        }
    }

    fn constant(&mut self, constant: ConstantRef) {
        self.ty(constant.ty);
        match constant.kind {
            ConstantKind::Expression(op, _) => self.op(op),
            ConstantKind::Asm(index) => self.ty(constant.pool.asms[index as usize].signature),
            _ => {}
        }
    }

    /// Marks a value that belongs to the module.
    fn value(&self, value: Value) {
        self.marks.users(value.kind()).get(value.index()).into_iter().for_each(|user| self.mark(user));
    }

    /// Marks what the globals and the named metadata mention, then all that marked constants and nodes reach.
    fn module(&mut self, module: &Header) {
        let (marks, pool) = (self.marks, &module.pool);
        for (id, global) in module.iter_globals() {
            self.user = id.0;
            self.ty(global.value_type);
            self.ty(global.ty);
            self.mark_in_sequence(&marks.attributes[global.attributes.index()]);
            for attachment in &global.attachments {
                self.mark(&marks.metadata_kinds[attachment.kind as usize]);
                self.value(attachment.node);
            }
            global.operands().into_iter().for_each(|operand| self.value(operand));
        }
        self.user = NAMED_METADATA;
        module.named_lists.iter().flat_map(|list| &list.nodes).for_each(|&node| self.value(node));
        module.type_names.iter().for_each(|&(ty, _)| self.ty(ty));

        let user_of = |value: Value| match value.kind() {
            Kind::Node => Some(&marks.nodes[value.index()]),
            Kind::Constant => Some(&marks.constants[value.index()]),
            _ => None,
        };
        let nodes = (0..pool.nodes.len()).map(|index| pool.node_id(index));
        let everything = nodes.chain((0..pool.constants.len()).map(|index| pool.constant_id(index)));
        let roots: Vec<_> =
            everything.filter(|&value| user_of(value).is_some_and(|user| user.load(Relaxed) != UNUSED)).collect();
        let is_unused = |value: Value| user_of(value).is_some_and(|user| user.load(Relaxed) == UNUSED);
        let mut walk = PostOrder::default();
        for root in roots {
            self.user = user_of(root).map_or(UNUSED, |user| user.load(Relaxed));
            walk.start(root);
            // A node is marked when it is entered, not when it is first seen. Otherwise the order of types would depend
            // on which tuples share the node that wraps a constant, and up to LLVM 3.5 a file does not record that.
            walk.run(|value, edges| {
                if value != root && !is_unused(value) {
                    return false;
                }
                self.value(value);
                if let Some(constant) = module.scope().constant(value) {
                    self.constant(constant);
                }
                edges.follow(module.scope().operands(value).iter().copied().filter(|&operand| {
                    let is_new = is_unused(operand);
                    if !is_new {
                        self.value(operand);
                    }
                    is_new
                }));
                true
            });
        }
    }
}

/// Marks what one body uses. The kind of an operand is unpredictable, so tables take the place of branches on it.
struct BodyMarker<'a> {
    marker: Marker<'a>,
    body: &'a Body,
    local: Vec<bool>,
    /// By kind, where its entries start in `local`.
    starts: [usize; Value::KINDS],
    /// By kind, the module's table, or else one entry that no user changes.
    users: [&'a [AtomicU32]; Value::KINDS],
}

impl<'a> BodyMarker<'a> {
    fn new(marker: Marker<'a>, body: &'a Body) -> Self {
        static SETTLED: [AtomicU32; 1] = [AtomicU32::new(0)];
        let (constants, nodes) = (body.pool.constants.len(), body.pool.nodes.len());
        let (mut starts, mut users) = ([constants + nodes; Value::KINDS], [&SETTLED[..]; Value::KINDS]);
        (starts[Kind::LocalConstant as usize], starts[Kind::LocalNode as usize]) = (0, constants);
        for kind in [Kind::Global, Kind::Constant, Kind::Node] {
            users[kind as usize] = marker.marks.users(kind);
        }
        Self { marker, body, local: vec![false; constants + nodes + 1], starts, users }
    }

    /// Returns its position in `local`, and whether that was marked before.
    #[inline(always)]
    fn mark(&mut self, value: Value) -> (usize, bool) {
        let (kind, index) = (value.kind_number(), value.index());
        self.marker.mark(&self.users[kind][index.min(self.users[kind].len() - 1)]);
        let position = (self.starts[kind] + index).min(self.local.len() - 1);
        (position, std::mem::replace(&mut self.local[position], true))
    }

    #[inline(always)]
    fn mark_all(&mut self, values: &[Value]) {
        values.iter().for_each(|&value| _ = self.mark(value));
    }

    fn run(mut self, behind: &mut Vec<usize>) -> LocalUsage {
        self.mark(Value::NONE);
        let live_insts = self.instructions();
        self.pool(behind);
        LocalUsage { marks: self.local, constant_count: self.body.pool.constants.len(), live_insts }
    }

    fn instructions(&mut self) -> Vec<bool> {
        let body = self.body;
        let mut is_live = vec![false; if body.inst_attachments.is_empty() { 0 } else { body.insts.len() }];
        // Operands mostly follow those of the instruction before, and one long loop is faster than many short ones.
        let mut adjacent = 0..0;
        for (id, inst) in body.iter() {
            self.marker.ty(inst.ty);
            self.marker.op(inst.op);
            let operands = inst.operands.range();
            if operands.start != adjacent.end {
                self.mark_all(&body.pool.values[adjacent]);
                adjacent = operands.clone();
            }
            adjacent.end = operands.end;
            if let Some(location) = body.location(id) {
                self.mark_all(&[location.scope, location.inlined_at]);
            }
            if let Some(is_live) = is_live.get_mut(id.index()) {
                *is_live = true;
            }
        }
        self.mark_all(&body.pool.values[adjacent]);
        let on_insts =
            body.inst_attachments.iter().filter(|(id, _)| is_live[id.index()]).map(|(_, attachment)| attachment);
        for attachment in on_insts.chain(&body.attachments) {
            self.marker.mark(&self.marker.marks.metadata_kinds[attachment.kind as usize]);
            self.mark(attachment.node);
        }
        is_live
    }

    /// Sweeps backwards, since most operands come before their users. The others wait in `behind`.
    fn pool(&mut self, behind: &mut Vec<usize>) {
        let pool = &self.body.pool;
        for cursor in (0..self.local.len() - 1).rev() {
            let mut next = self.local[cursor].then_some(cursor);
            while let Some(position) = next {
                let operands = match position.checked_sub(pool.constants.len()) {
                    Some(index) => pool.nodes[index].operands,
                    None => {
                        self.marker.constant(pool.constant(position));
                        pool.constants[position].operands
                    }
                };
                for &operand in pool.operands(operands) {
                    let (position, was_marked) = self.mark(operand);
                    if !was_marked & (position > cursor) {
                        behind.push(position);
                    }
                }
                next = behind.pop();
            }
        }
    }
}
