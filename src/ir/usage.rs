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
    /// One for each body.
    pub bodies: Vec<LocalUsage>,
}

/// Which entries of a body's pool are live.
#[derive(Default)]
pub struct LocalUsage {
    pub constants: Vec<bool>,
    pub nodes: Vec<bool>,
}

/// A user is a global's id, or one of these.
const NAMED_METADATA: u32 = u32::MAX - 1;
const UNUSED: u32 = u32::MAX;

/// The least user of each thing; for types and attributes, with a sequence number below it.
struct Marks {
    types: Vec<AtomicU64>,
    attributes: Vec<AtomicU64>,
    globals: Vec<AtomicU32>,
    constants: Vec<AtomicU32>,
    nodes: Vec<AtomicU32>,
    metadata_kinds: Vec<AtomicU32>,
}

struct Marker<'a> {
    marks: &'a Marks,
    user: u32,
    sequence: u32,
}

impl Usage {
    pub fn of(module: &Module, workers: Workers) -> Self {
        let users = |count: usize| (0..count).map(|_| AtomicU32::new(UNUSED)).collect();
        let keys = |count: usize| (0..count).map(|_| AtomicU64::new(u64::MAX)).collect();
        let marks = Marks {
            types: keys(module.types.len()),
            attributes: keys(module.attributes.len()),
            globals: users(module.globals.len()),
            constants: users(module.pool.constants.len()),
            nodes: users(module.pool.nodes.len()),
            metadata_kinds: users(module.metadata_kinds.len()),
        };
        let bodies = workers.map(&module.bodies, PostOrder::default, |walk, body| {
            Marker { marks: &marks, user: body.function.0, sequence: 0 }.body(body, walk)
        });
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
        Self {
            types,
            attributes,
            globals: marks.globals,
            constants: marks.constants,
            nodes: marks.nodes,
            metadata_kinds,
            bodies,
        }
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

    /// Marks a value that belongs to the module. Returns whether it is a local constant or node seen for the first time.
    #[inline(always)]
    fn value(&self, value: Value, local: &mut LocalUsage) -> bool {
        let index = value.index();
        match value.kind() {
            Kind::LocalConstant => return !std::mem::replace(&mut local.constants[index], true),
            Kind::LocalNode => return !std::mem::replace(&mut local.nodes[index], true),
            Kind::Global => self.mark(&self.marks.globals[index]),
            Kind::Constant => self.mark(&self.marks.constants[index]),
            Kind::Node => self.mark(&self.marks.nodes[index]),
            _ => {}
        }
        false
    }

    fn body(&mut self, body: &Body, walk: &mut PostOrder<Value>) -> LocalUsage {
        let pool = &body.pool;
        let mut local =
            LocalUsage { constants: vec![false; pool.constants.len()], nodes: vec![false; pool.nodes.len()] };
        let mut reach = |marker: &Self, value: Value| {
            if marker.value(value, &mut local) {
                walk.start(value);
            }
        };
        let mut is_live = vec![false; if body.inst_attachments.is_empty() { 0 } else { body.insts.len() }];
        let mut last_location = LocationId::NONE;
        for (id, inst) in body.iter() {
            self.ty(inst.ty);
            self.op(inst.op);
            pool.operands(inst.operands).iter().for_each(|&operand| reach(self, operand));
            if let Some(location) =
                body.location(id).filter(|_| std::mem::replace(&mut last_location, inst.location) != inst.location)
            {
                reach(self, location.scope);
                reach(self, location.inlined_at);
            }
            if let Some(is_live) = is_live.get_mut(id.index()) {
                *is_live = true;
            }
        }
        let on_insts =
            body.inst_attachments.iter().filter(|(id, _)| is_live[id.index()]).map(|(_, attachment)| attachment);
        for attachment in on_insts.chain(&body.attachments) {
            self.mark(&self.marks.metadata_kinds[attachment.kind as usize]);
            reach(self, attachment.node);
        }
        walk.run(|value, edges| {
            let operands = match value.kind() {
                Kind::LocalNode => pool.nodes[value.index()].operands,
                _ => {
                    self.constant(pool.constant(value.index()));
                    pool.constants[value.index()].operands
                }
            };
            edges.follow(pool.operands(operands).iter().copied().filter(|&operand| self.value(operand, &mut local)));
            true
        });
        local
    }

    /// Marks what the globals and the named metadata mention, then all that marked constants and nodes reach.
    fn module(&mut self, module: &Module) {
        let (marks, pool, mut no_body) = (self.marks, &module.pool, LocalUsage::default());
        for (id, global) in module.iter_globals() {
            self.user = id.0;
            self.ty(global.value_type);
            self.ty(global.ty);
            self.mark_in_sequence(&marks.attributes[global.attributes.index()]);
            for attachment in &global.attachments {
                self.mark(&marks.metadata_kinds[attachment.kind as usize]);
                self.value(attachment.node, &mut no_body);
            }
            global.operands().into_iter().for_each(|operand| _ = self.value(operand, &mut no_body));
        }
        self.user = NAMED_METADATA;
        module.named_lists.iter().flat_map(|list| &list.nodes).for_each(|&node| _ = self.value(node, &mut no_body));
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
        let mut walk = PostOrder::default();
        for root in roots {
            self.user = user_of(root).map_or(UNUSED, |user| user.load(Relaxed));
            walk.start(root);
            walk.run(|value, edges| {
                if let Some(constant) = module.scope().constant(value) {
                    self.constant(constant);
                }
                edges.follow(module.scope().operands(value).iter().copied().filter(|&operand| {
                    let is_new = user_of(operand).is_some_and(|user| user.load(Relaxed) == UNUSED);
                    self.value(operand, &mut no_body);
                    is_new
                }));
                true
            });
        }
    }
}
