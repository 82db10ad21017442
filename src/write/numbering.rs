//! Gives each live type, value, node and attribute list the number that records know it by.

use bstr::BString;
use hashbrown::HashMap;
use strum::VariantArray;

use crate::ir::*;
use crate::version::{Feature, Release};

const UNNUMBERED: u32 = u32::MAX;

/// The numbers of a module.
pub struct Numbering {
    pub(super) release: Release,
    /// The address space that an alloca need not state.
    pub(super) alloca_address_space: u32,
    pub(super) types: Table<TypeId>,
    /// The first is the empty list, which has no record.
    pub(super) attributes: Table<Attributes>,
    pub(super) globals: Table<GlobalId>,
    pub(super) pool: PoolNumbers,
    /// The id of the first argument of any function.
    pub(super) value_count: usize,
    pub(super) metadata_kinds: Vec<BString>,
    /// For each function, the other functions that take the address of one of its blocks.
    pub(super) block_address_users: HashMap<GlobalId, Vec<GlobalId>>,
    /// For each function that has such a block, the position of each of its blocks.
    pub(super) block_positions: HashMap<GlobalId, Vec<u32>>,
    kind_ids: Vec<u32>,
    kinds_by_name: HashMap<BString, u32>,
}

/// Things in the order of their records.
pub struct Table<T> {
    pub order: Vec<T>,
    /// By the index that the IR has for each.
    ids: Vec<u32>,
}

impl<T> Table<T> {
    fn new() -> Self {
        Self { order: Vec::new(), ids: Vec::new() }
    }

    #[inline(always)]
    pub fn has(&self, index: usize) -> bool {
        self.ids.get(index).is_some_and(|&id| id != UNNUMBERED)
    }

    /// Gives it the next number, unless it has one.
    pub fn add(&mut self, index: usize, thing: T) {
        if !self.has(index) {
            set_id(&mut self.ids, index, self.order.len() as u32);
            self.order.push(thing);
        }
    }
}

fn set_id(ids: &mut Vec<u32>, index: usize, id: u32) {
    if ids.len() <= index {
        ids.resize(index + 1, UNNUMBERED);
    }
    ids[index] = id;
}

/// The live constants and nodes of a pool in the order in which they are written, and their ids.
#[derive(Default)]
pub struct PoolNumbers {
    pub constants: Vec<Value>,
    pub nodes: Vec<Value>,
    constant_ids: Vec<u32>,
    node_ids: Vec<u32>,
}

/// The numbers of a body. They continue those of the module.
#[derive(Default)]
pub struct LocalNumbers {
    pub pool: PoolNumbers,
    /// The id of the first instruction that has a result.
    pub first_result: u32,
    argument_ids: Vec<u32>,
    inst_ids: Vec<u32>,
    block_ids: Vec<u32>,
}

/// Looks numbers up, for the module or inside a body.
#[derive(Clone, Copy)]
pub struct Ids<'a> {
    pub numbering: &'a Numbering,
    pub scope: Scope<'a>,
    pub release: Release,
    local: &'a LocalNumbers,
}

impl Numbering {
    /// Numbers what a module uses, and nothing else.
    pub(super) fn of(module: &Module, usage: &Usage, release: Release) -> Self {
        let mut numbering = Self::of_values(module, |value| usage.is_used(value), 0, release);
        numbering.add_used(module, usage);
        numbering.add_block_addresses(module, usage);
        numbering
    }

    /// Numbers the globals and the pool, with `spare` ids between them.
    pub(super) fn of_values(header: &Header, is_live: impl Fn(Value) -> bool, spare: usize, release: Release) -> Self {
        let mut globals = Table::new();
        for &kind in GlobalKind::VARIANTS {
            for (id, _) in header.iter_globals().filter(|(_, global)| global.kind == kind) {
                globals.add(id.index(), id);
            }
        }
        let first_constant = globals.order.len() + spare;
        let mut pool = PoolNumbers::default();
        pool.number(&header.pool, is_live, first_constant, 0, release);
        let mut attributes = Table::new();
        attributes.add(Attributes::NONE.index(), Attributes::NONE);
        let metadata_kinds: Vec<BString> = release.metadata_kinds().map(BString::from).collect();
        Self {
            release,
            alloca_address_space: DataLayout::parse(&header.datalayout).alloca_address_space,
            types: Table::new(),
            attributes,
            globals,
            value_count: first_constant + pool.constants.len(),
            pool,
            block_address_users: HashMap::new(),
            block_positions: HashMap::new(),
            kind_ids: Vec::new(),
            kinds_by_name: metadata_kinds.iter().cloned().zip(0..).collect(),
            metadata_kinds,
        }
    }

    /// Numbers the types, attributes and metadata kinds that are used and have no number yet.
    pub(super) fn add_used(&mut self, header: &Header, usage: &Usage) {
        let for_typed_operands: &[TypeId] =
            if self.release.has(Feature::UntypedMetadata) { &[] } else { &[TypeId::VOID, TypeId::METADATA] };
        self.add_types(header, usage.types.iter().map(|&(ty, _)| ty).chain(for_typed_operands.iter().copied()));
        for &(list, _) in &usage.attributes {
            self.attributes.add(list.index(), list);
        }
        for (kind, _) in (0..).zip(&usage.metadata_kinds).filter(|(_, is_used)| **is_used) {
            self.add_metadata_kind(header, kind);
        }
    }

    /// Each type after those it mentions. Typed pointers make cycles, so with them an identified struct may be
    /// mentioned before its record, and has to be among the roots. Without them it must not be: until then it is opaque,
    /// and LLVM 21 rejects an opaque parameter.
    pub(super) fn add_types(&mut self, header: &Header, roots: impl Iterator<Item = TypeId>) {
        let types = &header.types;
        let comes_first = |&child: &TypeId| !header.typed_pointers || !types[child].is_identified();
        let mut entered = vec![false; types.len()];
        let mut walk = PostOrder::default();
        for root in roots {
            walk.start(root);
            while let Some(ty) = walk.next(|ty, edges| {
                let is_new = !self.types.has(ty.index()) && !std::mem::replace(&mut entered[ty.index()], true);
                if is_new {
                    edges.follow(types[ty].children().filter(comes_first));
                }
                is_new
            }) {
                self.types.add(ty.index(), ty);
            }
        }
    }

    #[inline]
    pub(super) fn has_metadata_kind(&self, kind: u32) -> bool {
        self.kind_ids.get(kind as usize).is_some_and(|&id| id != UNNUMBERED)
    }

    pub(super) fn add_metadata_kind(&mut self, header: &Header, kind: u32) {
        let name = &header.metadata_kinds[kind as usize];
        let id = *self.kinds_by_name.entry(name.clone()).or_insert_with(|| {
            self.metadata_kinds.push(name.clone());
            self.metadata_kinds.len() as u32 - 1
        });
        set_id(&mut self.kind_ids, kind as usize, id);
    }

    fn add_block_addresses(&mut self, module: &Module, usage: &Usage) {
        let mut place_blocks = |function: GlobalId| {
            self.block_positions.entry(function).or_insert_with(|| {
                let mut positions = Vec::new();
                place(module.body_of(function).map_or(&[], Body::blocks), &mut positions);
                positions
            });
        };
        module.pool.block_addresses().filter_map(|(_, [function, _])| function.global()).for_each(&mut place_blocks);
        for (body, usage) in module.bodies.iter().zip(&usage.bodies) {
            let live = body.pool.block_addresses().filter(|(id, _)| usage.constants()[id.index()]);
            for function in live.filter_map(|(_, [function, _])| function.global()) {
                place_blocks(function);
                if function != body.function && self.release.has(Feature::BlockAddressUsers) {
                    self.block_address_users.entry(function).or_default().push(body.function);
                }
            }
        }
        self.block_address_users.values_mut().for_each(Vec::dedup);
    }

    pub(super) fn ids<'a>(&'a self, header: &'a Header) -> Ids<'a> {
        static NO_BODY: LocalNumbers = LocalNumbers {
            pool: PoolNumbers {
                constants: Vec::new(),
                nodes: Vec::new(),
                constant_ids: Vec::new(),
                node_ids: Vec::new(),
            },
            first_result: 0,
            argument_ids: Vec::new(),
            inst_ids: Vec::new(),
            block_ids: Vec::new(),
        };
        Ids { numbering: self, scope: header.scope(), release: self.release, local: &NO_BODY }
    }

    /// Numbers a body into `local`, whose allocations are reused.
    pub(super) fn ids_in<'a>(
        &'a self,
        header: &'a Header,
        body: &'a Body,
        usage: &LocalUsage,
        local: &'a mut LocalNumbers,
    ) -> Ids<'a> {
        let is_live = |value: Value| {
            if value.is_node() { usage.nodes()[value.index()] } else { usage.constants()[value.index()] }
        };
        let first_constant = self.value_count + body.arguments.len();
        local.pool.number(&body.pool, is_live, first_constant, self.pool.nodes.len(), self.release);
        local.first_result = (first_constant + local.pool.constants.len()) as u32;
        local.argument_ids.clear();
        local.argument_ids.extend(self.value_count as u32..first_constant as u32);
        refill(&mut local.inst_ids, body.inst_id_count());
        let mut next = local.first_result;
        for (id, inst) in body.iter() {
            local.inst_ids[id.index()] = next;
            next += u32::from(inst.ty != TypeId::VOID);
        }
        place(body.blocks(), &mut local.block_ids);
        Ids { numbering: self, scope: header.scope_of(body), release: self.release, local }
    }
}

fn refill(ids: &mut Vec<u32>, count: usize) {
    ids.clear();
    ids.resize(count, UNNUMBERED);
}

/// Finds the position of each block, by its id.
fn place(blocks: &[BlockId], positions: &mut Vec<u32>) {
    refill(positions, blocks.len());
    for (block, position) in blocks.iter().zip(0..) {
        positions[block.index()] = position;
    }
}

impl PoolNumbers {
    /// Whether there was such a constant or node when the pool was numbered.
    pub fn has(&self, value: Value) -> bool {
        value.index() < if value.is_node() { self.node_ids.len() } else { self.constant_ids.len() }
    }

    fn number(
        &mut self,
        pool: &Pool,
        is_live: impl Fn(Value) -> bool,
        first_constant: usize,
        first_node: usize,
        release: Release,
    ) {
        self.number_constants(pool, &is_live, first_constant as u32);
        self.number_nodes(pool, &is_live, first_node as u32, release);
    }

    /// No constant refers forward: an old reader needs a struct index before the GEP that has it.
    fn number_constants(&mut self, pool: &Pool, is_live: impl Fn(Value) -> bool, first: u32) {
        let Self { constants: order, constant_ids: ids, .. } = self;
        order.clear();
        refill(ids, pool.constant_count());
        // Leaves keep the order of the input, which groups them by type.
        order.extend(pool.constants_bottom_up().map(|index| pool.constant_id(index)).filter(|&value| is_live(value)));
        order.iter().zip(first..).for_each(|(value, id)| ids[value.index()] = id);
    }

    /// Nodes may refer forward, except to strings and values; and nothing refers to an argument list.
    fn number_nodes(&mut self, pool: &Pool, is_live: impl Fn(Value) -> bool, first: u32, release: Release) {
        const RANKS: usize = 4;
        let values_have_ids = release.has(Feature::UntypedMetadata);
        let rank = |kind: NodeKind| match kind {
            NodeKind::String => Some(0),
            NodeKind::Value => values_have_ids.then_some(1),
            NodeKind::ArgumentList => Some(3),
            _ => Some(2),
        };
        let ranked =
            || pool.node_ids().filter(|&id| is_live(id)).filter_map(|id| Some((id.index(), rank(pool.node_kind(id))?)));
        let mut next = [0; RANKS + 1];
        ranked().for_each(|(_, rank)| next[rank + 1] += 1);
        (1..=RANKS).for_each(|rank| next[rank] += next[rank - 1]);
        self.nodes.clear();
        self.nodes.resize(next[RANKS], Value::NONE);
        refill(&mut self.node_ids, pool.node_count());
        for (index, rank) in ranked() {
            self.nodes[next[rank]] = pool.node_id(index);
            self.node_ids[index] = first + next[rank] as u32;
            next[rank] += 1;
        }
    }
}

impl<'a> Ids<'a> {
    pub fn local(self) -> &'a LocalNumbers {
        self.local
    }

    #[inline(always)]
    pub fn ty(self, ty: TypeId) -> u64 {
        self.numbering.types.ids[ty.index()].into()
    }

    #[inline(always)]
    pub fn type_of(self, value: Value) -> u64 {
        self.ty(self.scope.type_of(value))
    }

    /// The ids of all values of one kind. Values, nodes and blocks each have their own numbers.
    #[inline(always)]
    pub fn table(self, kind: Kind) -> &'a [u32] {
        let Self { numbering, local, .. } = self;
        match kind {
            Kind::Inst => &local.inst_ids,
            Kind::Argument => &local.argument_ids,
            Kind::LocalConstant => &local.pool.constant_ids,
            Kind::Constant => &numbering.pool.constant_ids,
            Kind::Global => &numbering.globals.ids,
            Kind::Block => &local.block_ids,
            Kind::LocalNode => &local.pool.node_ids,
            Kind::Node => &numbering.pool.node_ids,
            Kind::Immediate | Kind::None => &[],
        }
    }

    /// The id of a value, a node or a block. An immediate is its own.
    #[inline(always)]
    pub fn of(self, value: Value) -> u64 {
        self.table(value.kind()).get(value.index()).map_or(value.index() as u64, |&id| id.into())
    }

    /// The id plus one, or zero for none.
    #[inline(always)]
    pub fn optional(self, value: Value) -> u64 {
        if value.is_none() { 0 } else { self.of(value) + 1 }
    }

    /// [`Self::optional`] for what can only be a node. Debug info is mostly these.
    #[inline(always)]
    pub fn optional_node(self, value: Value) -> u64 {
        let ids = if value.is(Kind::LocalNode) { &self.local.pool.node_ids } else { &self.numbering.pool.node_ids };
        ids.get(value.index()).map_or(0, |&id| u64::from(id) + 1) * u64::from(value.is_some())
    }

    #[inline(always)]
    pub fn attributes(self, list: Attributes) -> u64 {
        self.numbering.attributes.ids[list.index()].into()
    }

    pub fn attachment(self, attachment: Attachment) -> [u64; 2] {
        [self.numbering.kind_ids[attachment.kind as usize].into(), self.of(attachment.node)]
    }
}
