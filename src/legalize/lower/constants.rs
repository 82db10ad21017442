//! Constants: those that have an older form are rewritten in place, and the other expressions become instructions.

use hashbrown::HashMap;

use super::Lowering;
use super::instructions::known_flags;
use crate::ir::*;
use crate::legalize::{Goal, Log};
use crate::limits;
use crate::version::Feature;

pub fn legalize_pool(builder: &mut impl Build, goal: &Goal, log: &mut Log) {
    if goal.loses(Feature::ConstantGepAcrossSpaces) && !builder.scope().module.target().is_any(&["nvptx"]) {
        for index in builder.pool().constants_bottom_up().collect::<Vec<_>>() {
            index_before_casting(builder, index, log);
        }
    }
    legalize_from(builder, 0, goal, log);
}

/// Up to 3.2 a reader folds the cast under a `getelementptr` away, and with it the change of address space.
fn index_before_casting(builder: &mut impl Build, index: usize, log: &mut Log) -> Option<()> {
    let (scope, constant) = (builder.scope(), builder.scope().own_pool().constant(index));
    let ConstantKind::Expression(Op::Gep { source, .. }, flags) = constant.kind else { return None };
    let (types, ty, base) = (scope.types(), constant.ty, scope.constant(constant.operands[0])?);
    let ConstantKind::Expression(cast @ Op::Cast(Cast::AddrSpaceCast | Cast::Bitcast), _) = base.kind else {
        return None;
    };
    let (original, mut operands) = (base.operands[0], constant.operands.to_vec());
    let space = types.space(scope.type_of(original)).filter(|&space| Some(space) != types.space(ty))?;
    let [base_type, result] =
        [base.ty, ty].map(|ty| types.shaped_like(ty, types.pointer(types.pointee(types.scalar(ty)), space)));
    operands[0] = builder.constant_bitcast(original, base_type);
    let pool = builder.pool();
    let address = pool.add_constant(result, ConstantKind::Expression(Op::gep(source), flags), &operands);
    let operands = pool.add_operands(&[address]);
    pool.constants[index] = Constant { ty, kind: ConstantKind::Expression(cast, Flags::NONE), operands };
    log.note(Feature::ConstantGepAcrossSpaces);
    Some(())
}

/// Rewrites the constants from an index on, including those that this adds.
pub fn legalize_from(builder: &mut impl Build, first: usize, goal: &Goal, log: &mut Log) {
    let mut index = first;
    while index < builder.pool().constants.len() {
        let (scope, mut missing) = (builder.scope(), None);
        constant_needs(scope, scope.own_pool().constant(index), &mut |feature| {
            missing = missing.or(goal.lacks(feature).then_some(feature))
        });
        if let Some(feature) = missing
            && builder.may_expand()
        {
            legalize_one(builder, index, feature, goal, log);
        }
        index += 1;
    }
}

fn legalize_one(builder: &mut impl Build, index: usize, missing: Feature, goal: &Goal, log: &mut Log) {
    let value = builder.pool().constant_id(index);
    let Constant { ty, kind, operands } = builder.pool().constants[index];
    let first = builder.pool().operands(operands).first().copied().unwrap_or_default();
    let (kind, operands) = match kind {
        ConstantKind::Poison => (ConstantKind::Undef, operands),
        ConstantKind::Bits(_) | ConstantKind::Wide(_) | ConstantKind::Data(_) => match spelled_out(builder, value) {
            Some(spelled) => spelled,
            None => return,
        },
        // Each stands for the function itself, unless a stub in this binary has to stand in for it.
        ConstantKind::DsoLocalEquivalent
            if builder.scope().global(first).is_some_and(|global| !is_in_this_binary(global, builder.scope())) =>
        {
            return;
        }
        ConstantKind::DsoLocalEquivalent | ConstantKind::NoCfi => {
            (ConstantKind::Expression(Op::Cast(Cast::Bitcast), Flags::NONE), operands)
        }
        ConstantKind::PtrAuth if missing == Feature::DeactivationSymbols => {
            let last = builder.pool().operands(operands)[4];
            if builder.scope().constant(last).is_some_and(|symbol| symbol.kind == ConstantKind::Null) {
                builder.pool().constants[index].operands = Span::new(operands.range().start..operands.range().end - 1);
            }
            return;
        }
        ConstantKind::Expression(op, flags) => return legalize_expression(builder, index, op, flags, goal, log),
        _ => return,
    };
    builder.pool().constants[index] = Constant { ty, kind, operands };
    log.note(missing);
}

fn is_in_this_binary(global: &Global, scope: Scope) -> bool {
    global.dso_local || global.linkage.is_local() || global.visibility != 0 || scope.module.target().is_mach_o()
}

/// A splat or packed data as a list of its elements.
fn spelled_out(builder: &mut impl Build, value: Value) -> Option<(ConstantKind, Span)> {
    let (constant, types) = (builder.scope().constant(value)?, builder.scope().types());
    let (ty, element) = (constant.ty, types.member(constant.ty, 0)?);
    let members: Vec<_> = match (constant.kind, types.member_count(ty)) {
        (ConstantKind::Data(_), _) => {
            let (elements, mut made): (Vec<_>, HashMap<u64, Value>) =
                (constant.elements(types).collect(), HashMap::new());
            elements
                .into_iter()
                .map(|bits| *made.entry(bits).or_insert_with(|| builder.bits(element, &[bits])))
                .collect()
        }
        (_, Some(lanes @ ..=limits::UNROLLED_ELEMENTS)) => vec![builder.member(value, 0)?; lanes as usize],
        (_, Some(_)) => return None,
        // A scalable vector has no list of elements, only a shuffle of its first.
        (_, None) => {
            let mask_type = types.shaped_like(ty, TypeId::I32);
            let (empty, scalar, zero, mask) =
                (builder.undef(ty), builder.member(value, 0)?, builder.null(TypeId::I32), builder.null(mask_type));
            let first = builder.expression(Op::InsertElement, ty, &[empty, scalar, zero]);
            return Some((
                ConstantKind::Expression(Op::Shuffle, Flags::NONE),
                builder.pool().add_operands(&[first, empty, mask]),
            ));
        }
    };
    Some((ConstantKind::Aggregate, builder.pool().add_operands(&members)))
}

fn legalize_expression(builder: &mut impl Build, index: usize, mut op: Op, flags: Flags, goal: &Goal, log: &mut Log) {
    let Constant { ty, operands, .. } = builder.pool().constants[index];
    let (scope, first) = (builder.scope(), builder.scope().own_pool().operands(operands)[0]);
    let (types, flags) = (scope.types(), known_flags(scope.types(), op, flags, ty, goal, log));
    let (feature, older) = match op {
        Op::Gep { source, in_range: InRange::Index(_) } => (Feature::InRangeIndex, Op::gep(source)),
        Op::Gep { source, in_range: InRange::Offsets(_) } => (Feature::InRangeOffsets, Op::gep(source)),
        Op::Cast(Cast::PtrToAddr) => (Feature::PtrToAddr, Op::Cast(Cast::PtrToInt)),
        Op::Cast(Cast::AddrSpaceCast) if !scope.module.target().is_any(&["nvptx"]) => {
            (Feature::AddressSpaceCast, Op::Cast(Cast::Bitcast))
        }
        Op::Cast(Cast::Bitcast)
            if types.space(ty).zip(types.space(scope.type_of(first))).is_some_and(|(to, from)| to != from) =>
        {
            (Feature::AddressSpaceBitcast, Op::Cast(Cast::IntToPtr))
        }
        _ => (Feature::Poison, op),
    };
    if older != op && goal.lacks(feature) {
        if feature == Feature::AddressSpaceBitcast {
            let [from, to] = [builder.type_of(first), ty].map(|pointer| types.shaped_like(pointer, TypeId::I64));
            let address = builder.expression(Op::Cast(Cast::PtrToInt), from, &[first]);
            let address =
                if from == to { address } else { builder.expression(Op::Cast(Cast::Bitcast), to, &[address]) };
            builder.pool().operands_mut(operands)[0] = address;
        }
        log.note(feature);
        op = older;
    }
    builder.pool().constants[index].kind = ConstantKind::Expression(op, flags);
    if matches!(op, Op::Gep { .. }) && goal.lacks(Feature::MixedConstantGep) {
        splat_scalars(builder, index, log);
    }
}

fn splat_scalars(builder: &mut impl Build, index: usize, log: &mut Log) {
    let (scope, Constant { ty, operands, .. }) = (builder.scope(), builder.scope().own_pool().constants[index]);
    let is_mixed = mixes_shapes(scope, ty, scope.own_pool().operands(operands));
    let Some(lanes @ ..=limits::UNROLLED_ELEMENTS) = scope.types().member_count(ty).filter(|_| is_mixed) else {
        return;
    };
    for place in operands.range() {
        let operand = builder.pool().values[place];
        let own = builder.type_of(operand);
        if !builder.scope().types().is_vector(own) && builder.may_expand() {
            let vector = builder.scope().types().shaped_like(ty, own);
            builder.pool().values[place] = builder.aggregate(vector, &vec![operand; lanes as usize]);
        }
    }
    log.note(Feature::MixedConstantGep);
}

/// The feature whose lack keeps an expression from being a constant.
pub fn missing_feature(scope: Scope, constant: ConstantRef, goal: &Goal) -> Option<Feature> {
    let mut missing = None;
    if matches!(constant.kind, ConstantKind::Expression(..)) {
        constant_needs(scope, constant, &mut |feature| missing = missing.or(goal.lacks(feature).then_some(feature)));
    }
    missing
}

/// For each constant of the scope's own pool, whether it is or contains an expression that the target lacks.
/// Empty if none is. `in_module` is the same for the module, when the scope is a body.
pub fn find_inexpressible(scope: Scope, in_module: &[bool], goal: &Goal) -> Vec<bool> {
    let pool = scope.own_pool();
    let is_missing = |index: usize| missing_feature(scope, pool.constant(index), goal).is_some();
    if in_module.is_empty() && !(0..pool.constants.len()).any(is_missing) {
        return Vec::new();
    }
    let mut found = vec![false; pool.constants.len()];
    for index in pool.constants_bottom_up() {
        let is_found = |&operand: &Value| {
            if pool.owns(operand) { found[operand.index()] } else { is_marked(in_module, Kind::Constant, operand) }
        };
        found[index] = is_missing(index) || pool.constant(index).operands.iter().any(is_found);
    }
    found
}

pub fn is_marked(marks: &[bool], kind: Kind, value: Value) -> bool {
    value.is(kind) && marks.get(value.index()) == Some(&true)
}

/// The constants that a body cannot use as they are.
pub struct Inexpressible<'a> {
    in_module: &'a [bool],
    local: Vec<bool>,
}

impl<'a> Inexpressible<'a> {
    pub fn new(scope: Scope, in_module: &'a [bool], goal: &Goal) -> Self {
        Self { in_module, local: find_inexpressible(scope, in_module, goal) }
    }

    pub fn any(&self) -> bool {
        !self.in_module.is_empty() || !self.local.is_empty()
    }

    fn contains(&self, value: Value) -> bool {
        is_marked(self.in_module, Kind::Constant, value) || is_marked(&self.local, Kind::LocalConstant, value)
    }
}

impl Lowering<'_> {
    /// A sweep of its own, so that the instructions it makes are lowered with the others.
    pub(super) fn expand_constants(&mut self) {
        let mut for_phis = HashMap::<BlockId, Vec<usize>>::new();
        for (_, phi) in self.body.iter().filter(|(_, inst)| inst.op == Op::Phi) {
            for place in phi
                .operands
                .range()
                .step_by(2)
                .filter(|&place| self.inexpressible.contains(self.body.pool.values[place]))
            {
                for_phis.entry(BlockId(self.body.pool.values[place + 1].index() as u32)).or_default().push(place);
            }
        }
        self.begin();
        while let Some(id) = self.visit() {
            let Inst { op, operands, .. } = self.body[id];
            let mut places: Vec<usize> = match op {
                Op::DebugRecord(_) => {
                    operands.range().for_each(|place| self.forget_constant(place));
                    Vec::new()
                }
                // These need constants, or can have nothing before them. What stays is refused.
                _ if op.is_block_header() => Vec::new(),
                Op::Switch => operands.range().take(1).collect(),
                Op::Shuffle => operands.range().take(2).collect(),
                _ => operands.range().collect(),
            };
            let own_places = places.len();
            if op.is_terminator() && !op.is_block_header() {
                places.extend(for_phis.remove(&self.visited_block()).unwrap_or_default());
            }
            // A phi's operand is computed before it is known whether its edge will be taken.
            let is_speculative = places.len() > own_places && self.body.successors(id).count() > 1;
            // A constant had no location.
            self.editor.location = LocationId::NONE;
            let mut expanded = HashMap::new();
            for place in places {
                if self.inexpressible.contains(self.body.pool.values[place]) && self.may_expand() {
                    self.editor.body.pool.values[place] =
                        self.expand(self.body.pool.values[place], is_speculative, &mut expanded);
                }
            }
            self.keep(id);
        }
        self.finish();
        for index in 0..self.body.pool.nodes.len() {
            self.body.pool.nodes[index].operands.range().for_each(|place| self.forget_constant(place));
        }
    }

    /// Metadata cannot hold an instruction in place of a constant.
    fn forget_constant(&mut self, place: usize) {
        let value = self.body.pool.values[place];
        if self.inexpressible.contains(value) {
            let ty = self.type_of(value);
            self.editor.body.pool.values[place] = self.undef(ty);
            super::initializers::log_forgotten(self.log);
        }
    }

    fn expand(&mut self, root: Value, is_speculative: bool, expanded: &mut HashMap<Value, Value>) -> Value {
        let mut walk = PostOrder::from(root);
        while let Some(value) = walk.next(|value, edges| {
            let is_new = self.inexpressible.contains(value) && expanded.try_insert(value, value).is_ok();
            if is_new {
                edges.follow(self.scope().operands(value).iter().copied());
            }
            is_new
        }) {
            let Some(constant) = self.editor.scope().constant(value) else { continue };
            let mut operands: Vec<_> =
                constant.operands.iter().map(|operand| *expanded.get(operand).unwrap_or(operand)).collect();
            missing_feature(self.editor.scope(), constant, self.goal)
                .into_iter()
                .for_each(|feature| self.log.note(feature));
            let ty = constant.ty;
            let result = match constant.kind {
                ConstantKind::Expression(op, flags) => {
                    if let (true, Op::Binary(operation)) = (is_speculative, op) {
                        operands[1] = self.harmless_divisor(operation, operands[0], operands[1]);
                    }
                    let result =
                        self.emit(if let Op::Gep { source, .. } = op { Op::gep(source) } else { op }, ty, &operands);
                    self.name(result, b"constexpr");
                    self.flagged(result, flags)
                }
                ConstantKind::Aggregate => {
                    let blank = if self.goal.has(Feature::Poison) { ConstantKind::Poison } else { ConstantKind::Undef };
                    operands.iter().zip(0..).fold(self.leaf(ty, blank), |whole, (&member, index)| {
                        let whole = self.insert(whole, index, member);
                        self.name(whole, b"constexpr.ins");
                        whole
                    })
                }
                _ => value,
            };
            expanded.insert(value, result);
        }
        expanded[&root]
    }

    /// The names are those that LLVM's own reader gives.
    fn name(&mut self, value: Value, name: &[u8]) {
        let name = self.pool().add_bytes(name);
        self.body.names.push((value, name));
    }

    /// One in place of a divisor that would trap. The right operand of any other operation stays.
    fn harmless_divisor(&mut self, operation: Binary, dividend: Value, divisor: Value) -> Value {
        let (ty, is_signed) = match operation {
            Binary::UDiv | Binary::URem => (self.type_of(divisor), false),
            Binary::SDiv | Binary::SRem => (self.type_of(divisor), true),
            _ => return divisor,
        };
        let mut traps = self.compare_with(Predicate::Eq, divisor, 0);
        if let Some(bits) = self.types().int_bits(ty).filter(|_| is_signed) {
            let minimum = self.mask(ty, bits - 1..bits);
            let (is_minimum, negates) =
                (self.compare(Predicate::Eq, dividend, minimum), self.compare_with(Predicate::Eq, divisor, -1));
            let overflows = self.and(is_minimum, negates);
            traps = self.or(traps, overflows);
        }
        let one = self.int(ty, 1);
        self.select(traps, one, divisor)
    }
}
