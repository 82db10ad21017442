//! Rebuilds a body in one sweep, with no use-lists.

use hashbrown::HashMap;

use super::pool::make_room;
use super::*;

/// Visits each instruction of a body in turn. Its user [keeps](Self::keep) or [replaces](Self::replace) it, and may
/// [emit](Emit) instructions and blocks before and after. Uses and phis are put right at the [end](Self::finish).
pub struct Editor<'m> {
    pub module: &'m Header,
    pub body: &'m mut Body,
    /// Where emitted instructions come from: at first, where the visited one does.
    pub location: LocationId,
    old_order: std::vec::IntoIter<InstId>,
    old_blocks: std::vec::IntoIter<BlockId>,
    old_inst_count: usize,
    old_block_ended: bool,
    visited_block: BlockId,
    block_count: u32,
    /// For a visited block that has been split, the part that now holds its terminator.
    exits: HashMap<BlockId, BlockId>,
    /// The blocks that have been put on the edges between two others.
    detours: HashMap<(BlockId, BlockId), Vec<BlockId>>,
    replacements: Vec<Value>,
    entry_insts: Vec<InstId>,
    leaves: HashMap<(TypeId, u8, u64), Value>,
    declared: HashMap<Declaration, Value>,
}

impl Build for Editor<'_> {
    #[inline(always)]
    fn scope(&self) -> Scope<'_> {
        self.module.scope_of(self.body)
    }

    #[inline(always)]
    fn pool(&mut self) -> &mut Pool {
        &mut self.body.pool
    }

    fn leaf(&mut self, ty: TypeId, kind: ConstantKind) -> Value {
        let key = match kind {
            ConstantKind::Null => (ty, 0, 0),
            ConstantKind::Undef => (ty, 1, 0),
            ConstantKind::Poison => (ty, 2, 0),
            ConstantKind::Bits(bits) => (ty, 3, bits),
            _ => return self.body.pool.add_constant(ty, kind, &[]),
        };
        *self.leaves.entry(key).or_insert_with(|| self.body.pool.add_constant(ty, kind, &[]))
    }
}

impl<'m> Editor<'m> {
    /// An editor that has not begun a sweep. It can make constants and nodes, and change instructions in place.
    pub fn new(module: &'m Header, body: &'m mut Body) -> Self {
        Self {
            module,
            location: LocationId::NONE,
            old_order: Default::default(),
            old_blocks: Default::default(),
            old_inst_count: body.insts.len(),
            old_block_ended: true,
            visited_block: BlockId(0),
            block_count: body.blocks.len() as u32,
            exits: HashMap::new(),
            detours: HashMap::new(),
            replacements: Vec::new(),
            entry_insts: Vec::new(),
            leaves: HashMap::new(),
            declared: HashMap::new(),
            body,
        }
    }

    /// Starts a sweep, which must be run to its end and [finished](Self::finish).
    pub fn begin(&mut self) {
        let (order, blocks) = (Vec::with_capacity(self.body.order.len()), Vec::with_capacity(self.body.blocks.len()));
        self.old_order = std::mem::replace(&mut self.body.order, order).into_iter();
        self.old_blocks = std::mem::replace(&mut self.body.blocks, blocks).into_iter();
        self.old_inst_count = self.body.insts.len();
    }

    /// The next instruction to visit. It is dropped unless it is kept.
    #[inline]
    pub fn visit(&mut self) -> Option<InstId> {
        let id = self.old_order.next()?;
        if self.old_block_ended {
            self.visited_block = self.old_blocks.next()?;
            self.body.blocks.push(self.visited_block);
        }
        let inst = &self.body[id];
        (self.old_block_ended, self.location) = (inst.op.is_terminator(), inst.location);
        Some(id)
    }

    /// The block that the visited instruction was in.
    pub fn visited_block(&self) -> BlockId {
        self.visited_block
    }

    /// The block that instructions are emitted to.
    pub fn current_block(&self) -> BlockId {
        self.body.blocks.last().copied().unwrap_or_default()
    }

    #[inline]
    pub fn keep(&mut self, id: InstId) {
        make_room(&mut self.body.order, 1);
        self.body.order.push(id);
    }

    /// Makes every use of an instruction a use of another value of the same type.
    pub fn replace(&mut self, id: InstId, value: Value) {
        if self.replacements.len() <= id.index() {
            self.replacements.resize(self.old_inst_count.max(id.index() + 1), Value::NONE);
        }
        // Only unreachable code can feed an instruction its own result.
        let value = self.resolve_and_shorten(value);
        self.replacements[id.index()] = if value == id.into() { self.undef(self.body[id].ty) } else { value };
    }

    /// What a value has been replaced with so far.
    #[inline]
    pub fn resolved(&self, mut value: Value) -> Value {
        while let Some(next) = value.inst().and_then(|id| self.replacements.get(id.index())?.some()) {
            value = next;
        }
        value
    }

    /// [`Self::resolved`], which also points each replacement on the way straight at the result. Blocks that are laid
    /// out against the flow of control make chains as long as the function.
    fn resolve_and_shorten(&mut self, mut value: Value) -> Value {
        let last = self.resolved(value);
        while value != last {
            value = std::mem::replace(&mut self.replacements[value.index()], last);
        }
        last
    }

    /// Makes an instruction that is in no block until it is [kept](Self::keep).
    #[inline]
    pub fn create(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> InstId {
        let operands = self.body.pool.add_operands(operands);
        make_room(&mut self.body.insts, 1);
        self.body.insts.push(Inst { op, flags: Flags::NONE, ty, operands, location: self.location });
        InstId(self.body.insts.len() as u32 - 1)
    }

    /// Emits an instruction at the top of the function.
    pub fn emit_at_entry(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        let id = self.create(op, ty, operands);
        self.body[id].location = LocationId::NONE;
        self.entry_insts.push(id);
        id.into()
    }

    /// A block that can be branched to, and must be [entered](Self::enter) before the visit ends.
    pub fn new_block(&mut self) -> BlockId {
        self.block_count += 1;
        BlockId(self.block_count - 1)
    }

    /// Continues the visited block in a new one. The current one must have its terminator.
    pub fn enter(&mut self, block: BlockId) {
        self.body.blocks.push(block);
        self.exits.insert(self.visited_block, block);
    }

    /// Puts a new block on an edge of a terminator that has been kept, and continues in it. Returns the block that
    /// the edge led to, which the caller must branch to.
    pub fn enter_edge(&mut self, terminator: InstId, operand: usize) -> BlockId {
        let detour = self.new_block();
        let successor = std::mem::replace(&mut self.body.operands_mut(terminator)[operand], detour.into());
        let successor = BlockId(successor.index() as u32);
        self.detours.entry((self.visited_block, successor)).or_default().push(detour);
        self.body.blocks.push(detour);
        successor
    }

    /// A function for the module to declare, if it has not already.
    pub fn declare(&mut self, declaration: Declaration, address_space: u32) -> Value {
        let (pool, ty) = (&mut self.body.pool, self.module.pointer_to(declaration.signature, address_space));
        *self.declared.entry(declaration).or_insert_with_key(|declaration| {
            pool.declarations.push(declaration.clone());
            pool.add_constant(ty, ConstantKind::Declaration(pool.declarations.len() as u32 - 1), &[])
        })
    }

    pub fn finish(&mut self) {
        make_room(&mut self.body.order, self.entry_insts.len());
        self.body.order.splice(0..0, self.entry_insts.drain(..));
        if !self.exits.is_empty() || !self.detours.is_empty() {
            self.rename_predecessors();
        }
        if !self.replacements.is_empty() {
            let heirs: Vec<_> =
                (0..self.replacements.len() as u32).map(|id| self.resolve_and_shorten(InstId(id).into())).collect();
            self.body.pool.values.iter_mut().for_each(|value| *value = value.looked_up(Kind::Inst, &heirs));
            for index in 0..self.body.names.len() {
                let heir = self.resolved(self.body.names[index].0);
                if heir.inst().is_some_and(|id| id.index() >= self.old_inst_count) {
                    self.body.names[index].0 = heir;
                }
            }
        }
        self.exits.clear();
        self.detours.clear();
        self.replacements.clear();
    }

    fn rename_predecessors(&mut self) {
        let old_phis = |&(id, inst): &(InstId, &Inst)| inst.op == Op::Phi && id.index() < self.old_inst_count;
        let mut block_of_phi = Vec::new();
        for (block, insts) in self.body.iter_blocks() {
            block_of_phi
                .extend(insts.iter().map(|&id| (id, &self.body[id])).filter(old_phis).map(|(id, _)| (block, id)));
        }
        for (block, phi) in block_of_phi {
            // A predecessor with several edges to the block is listed once for each.
            let mut taken = HashMap::<BlockId, usize>::new();
            for incoming in self.body.operands_mut(phi).iter_mut().skip(1).step_by(2) {
                let predecessor = BlockId(incoming.index() as u32);
                let detour = self.detours.get(&(predecessor, block)).and_then(|detours| {
                    let count = taken.entry(predecessor).or_default();
                    *count += 1;
                    detours.get(*count - 1)
                });
                *incoming = detour.or(self.exits.get(&predecessor)).copied().unwrap_or(predecessor).into();
            }
        }
    }
}
