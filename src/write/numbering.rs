//! Gives each live type, value, node and attribute list the number that records know it by.

use bstr::BStr;
use hashbrown::HashMap;
use strum::VariantArray;

use crate::ir::*;
use crate::version::{Feature, Release};

const UNNUMBERED: u32 = u32::MAX;

/// The numbers of a module.
pub struct Numbering<'a> {
    pub module: &'a Module,
    pub usage: &'a Usage,
    pub release: Release,
    /// The address space that an alloca need not state.
    pub alloca_address_space: u32,
    pub types: Vec<TypeId>,
    pub globals: Vec<GlobalId>,
    pub pool: PoolNumbers,
    pub metadata_kinds: Vec<&'a BStr>,
    /// For each function, the other functions that take the address of one of its blocks.
    pub block_address_users: HashMap<GlobalId, Vec<GlobalId>>,
    type_ids: Vec<u32>,
    global_ids: Vec<u32>,
    attribute_ids: Vec<u32>,
    kind_ids: Vec<u32>,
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
    pub numbering: &'a Numbering<'a>,
    pub scope: Scope<'a>,
    pub release: Release,
    local: &'a LocalNumbers,
}

impl<'a> Numbering<'a> {
    pub fn new(module: &'a Module, usage: &'a Usage, release: Release) -> Self {
        let of_kind =
            |kind: GlobalKind| module.iter_globals().filter(move |(_, global)| global.kind == kind).map(|(id, _)| id);
        let globals: Vec<_> = GlobalKind::VARIANTS.iter().copied().flat_map(of_kind).collect();
        let types = ordered_types(module, usage, release);
        let mut pool = PoolNumbers::default();
        pool.number(&module.pool, |value| usage.is_used(value), globals.len(), 0, release);

        let mut metadata_kinds: Vec<&BStr> = release.metadata_kinds().map(BStr::new).collect();
        let mut known: HashMap<&BStr, u32> = metadata_kinds.iter().copied().zip(0..).collect();
        let kind_ids = module.metadata_kinds.iter().zip(&usage.metadata_kinds).map(|(name, &is_used)| match is_used {
            false => UNNUMBERED,
            true => *known.entry(name.as_ref()).or_insert_with(|| {
                metadata_kinds.push(name.as_ref());
                metadata_kinds.len() as u32 - 1
            }),
        });
        let lists = std::iter::once(Attributes::NONE).chain(usage.attributes.iter().map(|&(list, _)| list));
        Self {
            kind_ids: kind_ids.collect(),
            alloca_address_space: DataLayout::parse(&module.datalayout).alloca_address_space,
            type_ids: positions(module.types.len(), types.iter().map(|ty| ty.index())),
            global_ids: positions(module.globals.len(), globals.iter().map(|id| id.index())),
            attribute_ids: positions(module.attributes.len(), lists.map(Attributes::index)),
            block_address_users: block_address_users(module, usage, release),
            module,
            usage,
            release,
            types,
            globals,
            pool,
            metadata_kinds,
        }
    }

    fn value_count(&self) -> usize {
        self.globals.len() + self.pool.constants.len()
    }

    pub fn ids(&'a self) -> Ids<'a> {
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
        Ids { numbering: self, scope: self.module.scope(), release: self.release, local: &NO_BODY }
    }

    /// Numbers a body into `local`, whose allocations are reused.
    pub fn ids_in(&'a self, body: &'a Body, usage: &LocalUsage, local: &'a mut LocalNumbers) -> Ids<'a> {
        let is_live = |value: Value| {
            if value.is_node() { usage.nodes()[value.index()] } else { usage.constants()[value.index()] }
        };
        let first_constant = self.value_count() + body.arguments.len();
        local.pool.number(&body.pool, is_live, first_constant, self.pool.nodes.len(), self.release);
        local.first_result = (first_constant + local.pool.constants.len()) as u32;
        local.argument_ids.clear();
        local.argument_ids.extend(self.value_count() as u32..first_constant as u32);
        refill(&mut local.inst_ids, body.inst_id_count());
        let mut next = local.first_result;
        for (id, inst) in body.iter() {
            local.inst_ids[id.index()] = next;
            next += u32::from(inst.ty != TypeId::VOID);
        }
        refill(&mut local.block_ids, body.blocks().len());
        body.blocks().iter().zip(0..).for_each(|(block, number)| local.block_ids[block.index()] = number);
        Ids { numbering: self, scope: self.module.scope_of(body), release: self.release, local }
    }
}

fn refill(ids: &mut Vec<u32>, count: usize) {
    ids.clear();
    ids.resize(count, UNNUMBERED);
}

fn positions(count: usize, order: impl Iterator<Item = usize>) -> Vec<u32> {
    let mut positions = vec![UNNUMBERED; count];
    order.zip(0..).for_each(|(index, position)| positions[index] = position);
    positions
}

/// Each type after those it mentions. Typed pointers make cycles, so with them an identified struct may be mentioned
/// before its record. Without them it must not be: until then it is opaque, and LLVM 21 rejects an opaque parameter.
fn ordered_types(module: &Module, usage: &Usage, release: Release) -> Vec<TypeId> {
    let types = &module.types;
    let for_typed_operands: &[TypeId] =
        if release.has(Feature::UntypedMetadata) { &[] } else { &[TypeId::VOID, TypeId::METADATA] };
    let (mut seen, mut walk, mut order) = (vec![false; types.len()], PostOrder::default(), Vec::new());
    for root in usage.types.iter().map(|&(ty, _)| ty).chain(for_typed_operands.iter().copied()) {
        walk.start(root);
        order.extend(std::iter::from_fn(|| {
            walk.next(|ty, edges| {
                let is_new = !std::mem::replace(&mut seen[ty.index()], true);
                if is_new {
                    edges.follow(
                        types[ty].children().filter(|&child| !module.typed_pointers || !types[child].is_identified()),
                    );
                }
                is_new
            })
        }));
    }
    order
}

fn block_address_users(module: &Module, usage: &Usage, release: Release) -> HashMap<GlobalId, Vec<GlobalId>> {
    let mut users = HashMap::<_, Vec<_>>::new();
    let is_recorded = release.has(Feature::BlockAddressUsers);
    for (body, usage) in module.bodies.iter().zip(&usage.bodies).filter(|_| is_recorded) {
        let live = body.pool.constant_ids().filter(|id| usage.constants()[id.index()]);
        for address in live.filter(|&id| matches!(body.pool.constant_kind(id), ConstantKind::BlockAddress)) {
            if let Some(function) =
                body.pool.constant(address.index()).operands[0].global().filter(|&function| function != body.function)
            {
                users.entry(function).or_default().push(body.function);
            }
        }
    }
    users.values_mut().for_each(Vec::dedup);
    users
}

impl PoolNumbers {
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
        self.numbering.type_ids[ty.index()].into()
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
            Kind::Global => &numbering.global_ids,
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
        self.numbering.attribute_ids[list.index()].into()
    }

    pub fn attachment(self, attachment: Attachment) -> [u64; 2] {
        [self.numbering.kind_ids[attachment.kind as usize].into(), self.of(attachment.node)]
    }
}
