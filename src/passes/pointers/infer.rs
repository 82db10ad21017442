//! Works out what pointers point to, from how they are used.
//!
//! Nothing here can be wrong, only unhelpful: wherever a guess disagrees with a use, a cast repairs it.

use std::sync::OnceLock;

use super::guidance::{may_infer, settled_pointees};
use super::involved::{self, Callee};
use super::pointees::{Place, Places, Pointees};
use super::votes::{Tally, Vote, Weight};
use crate::driver::HeaderRewriter;
use crate::ir::*;
use crate::passes::retype::TypeMap;
use crate::version::Attr;

/// Each round carries what is known through one more call. Large modules get the fewest, and small ones the most.
const ROUNDS: std::ops::RangeInclusive<usize> = 2..=8;
const INSTRUCTIONS_TO_SWEEP: usize = 200_000;

/// What the uses of a value would like it to point to.
#[derive(Clone, Copy, Default)]
pub struct Want {
    pointee: TypeId,
    evidence: Evidence,
}

/// From the weakest up.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    #[default]
    None,
    /// A cast says that the source had another type here than where the result is used.
    Cast,
    /// Optimizers index by bytes whatever the type was.
    Bytes,
    /// A whole number of such elements is added to it, in bytes.
    Offset,
    /// It is passed or stored where a certain type is expected.
    Flow,
    /// A load or a store, which may be of a struct's first field.
    Access,
    Indexing,
}

impl Want {
    const BYTES: Self = Self { pointee: TypeId::I8, evidence: Evidence::Bytes };

    #[inline]
    pub fn pointee(self) -> Option<TypeId> {
        (self.evidence != Evidence::None).then_some(self.pointee)
    }

    #[inline]
    fn access(pointee: TypeId) -> Self {
        Self { pointee, evidence: Evidence::Access }
    }

    /// `i8*` is what anything is passed as, and so says nothing.
    #[inline]
    fn flow(pointee: Option<TypeId>) -> Self {
        let pointee = pointee.filter(|&pointee| pointee != TypeId::I8);
        pointee.map_or_else(Self::default, |pointee| Self { pointee, evidence: Evidence::Flow })
    }
}

/// What a body wants of each of its instructions and arguments.
#[derive(Default)]
pub struct Wants {
    insts: Vec<Want>,
    arguments: Vec<Want>,
}

impl Wants {
    /// The pointee that each of these instructions should have, or `void` if nothing is wanted of it.
    pub fn conclusions(&self, involved: &[InstId]) -> Vec<TypeId> {
        involved.iter().map(|id| self.insts[id.index()].pointee().unwrap_or(TypeId::VOID)).collect()
    }

    #[inline]
    pub fn of(&self, value: Value) -> Want {
        match value.kind() {
            Kind::Inst => self.insts.get(value.index()).copied().unwrap_or_default(),
            Kind::Argument => self.arguments[value.index()],
            _ => Want::default(),
        }
    }

    /// The sweep runs backwards, so of equally strong wishes the earliest in the function wins.
    #[inline]
    fn add(&mut self, value: Value, want: Want) {
        let own = match value.kind() {
            Kind::Inst => &mut self.insts[value.index()],
            Kind::Argument => &mut self.arguments[value.index()],
            _ => return,
        };
        if want.evidence >= own.evidence {
            *own = want;
        }
    }
}

/// `involved` gets the instructions of each body that involve pointers, which the first round picks out.
pub fn infer(
    rewriter: &HeaderRewriter,
    involved: &[OnceLock<Box<[InstId]>>],
    map: &TypeMap,
    callees: &[Callee],
) -> Pointees {
    let mut known = settled_pointees(rewriter, map);
    let settled: Places<Tally> = known.map(Tally::settled);
    let instructions: usize = rewriter.survey(|_, body| body.order().len()).into_iter().sum();
    for _ in 0..(INSTRUCTIONS_TO_SWEEP / instructions.max(1)).clamp(*ROUNDS.start(), *ROUNDS.end()) {
        let inference =
            Inference { module: rewriter, map, callees, known: &known, layout: &rewriter.conversion.source_layout };
        let ballots = rewriter.survey_with(|(wants, votes): &mut (Wants, Vec<Vote>), position, query, body| {
            let involved = involved[position].get_or_init(|| involved::instructions(query.scope, body, map, callees));
            votes.clear();
            inference.sweep(body, involved, wants, Some(votes));
            votes.clone()
        });
        let mut tallies = settled.clone();
        for vote in ballots.into_iter().flatten().filter(|vote| may_infer(rewriter, vote.place)) {
            if let Some(tally) = tallies.get_mut(vote.place) {
                tally.count(vote);
            }
        }
        let winners = tallies.map(Tally::winner);
        if std::mem::replace(&mut known, winners) == known {
            break;
        }
    }
    known
}

/// How many bytes a GEP steps by, if its type says nothing else: `i8`, or `[4 x i8]` as clang 23 writes for `float`.
#[inline]
pub fn byte_stride(types: &Types, source: TypeId, index_count: usize) -> Option<u64> {
    match types[source] {
        Type::Array { length, element: TypeId::I8 } if index_count == 1 => Some(length),
        _ => (source == TypeId::I8).then_some(1),
    }
}

/// The size of a number, a vector or a pointer that every layout packs tightly.
#[inline]
pub fn element_bytes(types: &Types, layout: &DataLayout, ty: TypeId) -> Option<u64> {
    let is_fixed = types.shape(ty).is_none_or(|(_, scalable)| !scalable);
    let bits = layout.bits(types, ty).filter(|&bits| is_fixed && bits >= 8 && bits.is_power_of_two())?;
    Some(bits / 8)
}

/// Reads the opaque module. The types that it wants are those of the typed one.
pub struct Inference<'a> {
    pub module: &'a Header,
    pub map: &'a TypeMap,
    pub callees: &'a [Callee],
    pub known: &'a Pointees,
    pub layout: &'a DataLayout,
}

impl Inference<'_> {
    /// Fills in `wants`, and votes on places if there is a ballot.
    pub fn sweep(&self, body: &Body, involved: &[InstId], wants: &mut Wants, votes: Option<&mut Vec<Vote>>) {
        if involved.is_empty() {
            return;
        }
        wants.insts.clear();
        wants.insts.resize(body.inst_id_count(), Want::default());
        wants.arguments.clear();
        wants.arguments.resize(body.arguments.len(), Want::default());
        let mut sweep = Sweep { inference: self, scope: self.module.scope_of(body), body, wants, votes };
        for &id in involved.iter().rev() {
            sweep.instruction(id, &body[id]);
        }
        for index in 0..body.arguments.len() {
            let want = sweep.wants.arguments[index];
            if let Some((votes, pointee)) = sweep.votes.as_mut().zip(want.pointee()) {
                let place = Place::Parameter(body.function, index as u32);
                let weight = if want.evidence >= Evidence::Flow { Weight::Final } else { Weight::One };
                votes.push(Vote { place, pointee, weight });
            }
        }
    }

    #[inline]
    fn is_pointer(&self, ty: TypeId) -> bool {
        ty == TypeId::PTR || matches!(self.module.types[ty], Type::Pointer { pointee: None, .. })
    }

    /// The typed form of a pointer type, with a pointee if there is one.
    #[inline]
    fn typed(&self, ty: TypeId, pointee: Option<TypeId>) -> TypeId {
        let types = &self.module.types;
        // Walking a linked list would otherwise add a star for every step.
        let is_shallow = |pointee: TypeId| types.pointee(pointee).and_then(|inner| types.pointee(inner)).is_none();
        match (pointee, &types[ty]) {
            (Some(pointee), &Type::Pointer { address_space, .. }) if is_shallow(pointee) => {
                types.pointer(Some(pointee), address_space)
            }
            _ => self.map[ty],
        }
    }
}

/// One pass over a body, from its end.
struct Sweep<'a> {
    inference: &'a Inference<'a>,
    scope: Scope<'a>,
    body: &'a Body,
    wants: &'a mut Wants,
    votes: Option<&'a mut Vec<Vote>>,
}

impl Sweep<'_> {
    #[inline]
    fn instruction(&mut self, id: InstId, inst: &Inst) {
        let operands = self.body.operands(id);
        let own = self.wants.insts[id.index()];
        let Inference { map, known, .. } = *self.inference;
        match inst.op {
            Op::Load(_) if self.inference.is_pointer(inst.ty) => self.pointer_load(operands[0], inst.ty, own),
            Op::Load(_) => self.wants.add(operands[0], Want::access(map[inst.ty])),
            Op::Store(_) | Op::Rmw { .. } | Op::CmpXchg { .. } => self.store(operands[0], operands[1]),
            Op::Gep { source, .. } => self.wants.add(operands[0], self.of_base(source, &operands[1..], own)),
            Op::Cast(Cast::Bitcast) if own.evidence != Evidence::None => {
                self.wants.add(operands[0], Want { evidence: Evidence::Cast, ..own });
            }
            Op::Phi | Op::Select | Op::Freeze | Op::Cast(Cast::AddrSpaceCast) if own.evidence != Evidence::None => {
                for &operand in operands {
                    if self.is_pointer(operand) {
                        self.wants.add(operand, own);
                    }
                }
            }
            Op::Call(call) => self.call(call, operands, own),
            Op::InsertValue if self.is_pointer(operands[1]) => {
                if let Some(place) = self.field_of(operands[0], &operands[2..]) {
                    self.wants.add(operands[1], Want::flow(known.get(place)));
                    self.vote_for_nature(place, operands[1]);
                }
            }
            Op::ExtractValue if self.inference.is_pointer(inst.ty) && own.evidence > Evidence::Bytes => {
                self.field_of(operands[0], &operands[1..])
                    .into_iter()
                    .for_each(|place| self.vote(place, own.pointee()));
            }
            Op::Ret if operands.first().is_some_and(|&result| self.is_pointer(result)) => {
                let place = Place::Result(self.body.function);
                self.wants.add(operands[0], Want::flow(known.get(place)));
                self.vote_for_nature(place, operands[0]);
            }
            _ => {}
        }
    }

    #[inline]
    fn is_pointer(&self, value: Value) -> bool {
        self.inference.is_pointer(self.scope.type_of(value))
    }

    #[inline]
    fn vote(&mut self, place: Place, pointee: Option<TypeId>) {
        if let Some((votes, pointee)) = self.votes.as_mut().zip(pointee) {
            let is_foreign = matches!(place, Place::Parameter(id, _) | Place::Result(id) if !self.inference.callees[id.index()].has_body);
            votes.push(Vote { place, pointee, weight: if is_foreign { Weight::Veto } else { Weight::One } });
        }
    }

    #[inline]
    fn vote_for_nature(&mut self, place: Place, value: Value) {
        if self.votes.is_some() {
            self.vote(place, self.natural_pointee(value));
        }
    }

    #[inline]
    fn pointer_load(&mut self, address: Value, ty: TypeId, own: Want) {
        let evidence = if own.evidence > Evidence::Bytes { Evidence::Access } else { Evidence::Flow };
        self.wants.add(address, Want { pointee: self.inference.typed(ty, own.pointee()), evidence });
        if self.votes.is_some()
            && own.evidence > Evidence::Cast
            && let Some(place) = self.place_at(address)
        {
            self.vote(place, own.pointee());
        }
    }

    #[inline]
    fn store(&mut self, address: Value, value: Value) {
        let inference = self.inference;
        let ty = self.scope.type_of(value);
        if !inference.is_pointer(ty) {
            return self.wants.add(address, Want::access(inference.map[ty]));
        }
        let place = self.place_at(address);
        // Unoptimized code keeps each parameter in an alloca, and only the loads from that say anything.
        let of_slot = self.wants.of(address).pointee().and_then(|slot| inference.module.types.pointee(slot));
        let of_slot = of_slot.filter(|&pointee| pointee != TypeId::I8);
        self.wants.add(value, Want::flow(place.and_then(|place| inference.known.get(place)).or(of_slot)));
        if of_slot.is_none() {
            let nature = self.natural_pointee(value);
            self.wants.add(address, Want::flow(Some(inference.typed(ty, nature))));
            place.into_iter().for_each(|place| self.vote(place, nature));
        }
    }

    /// What a GEP wants of its base, given what is wanted of its result.
    #[inline]
    fn of_base(&self, source: TypeId, indices: &[Value], own: Want) -> Want {
        let types = self.scope.types();
        let indexing = Evidence::Indexing;
        let Some(stride) = byte_stride(types, source, indices.len()) else {
            let holds_pointers =
                self.inference.is_pointer(source) && types.address_space(own.pointee) == types.address_space(source);
            return Want {
                pointee: if holds_pointers { own.pointee } else { self.inference.map[source] },
                evidence: indexing,
            };
        };
        let size = element_bytes(types, self.inference.layout, own.pointee).filter(|_| own.evidence > Evidence::Bytes);
        let Some(size) = size else { return Want::BYTES };
        let offset = indices.first().and_then(|&index| self.scope.signed(index));
        if size == stride && stride > 1 {
            Want { evidence: indexing, ..own }
        } else if size > stride && offset.is_some_and(|offset| offset.wrapping_mul(stride as i64) % size as i64 == 0) {
            Want { evidence: Evidence::Offset, ..own }
        } else {
            Want::BYTES
        }
    }

    #[inline]
    fn call(&mut self, call: Call, operands: &[Value], own: Want) {
        let Inference { module, map, callees, known, .. } = *self.inference;
        let Some(callee) = operands[0].global() else {
            return self.wants.add(operands[0], Want::access(map[call.signature]));
        };
        let Callee { signature, has_body, is_intrinsic } = callees[callee.index()];
        if signature != call.signature || is_intrinsic {
            return;
        }
        if !has_body && own.pointee().is_some() {
            // What allocates is cast to anything, and so stays `i8*`.
            let allocates = module.attributes.has(call.attributes, Slot::RESULT, Attr::Noalias);
            let pointee = own
                .pointee()
                .map(|pointee| if own.evidence == Evidence::Cast || allocates { TypeId::I8 } else { pointee });
            self.vote(Place::Result(callee), pointee);
        }
        for (&argument, index) in operands[1..=call.argument_count as usize].iter().zip(0..) {
            if self.is_pointer(argument) {
                let place = Place::Parameter(callee, index);
                self.wants.add(argument, Want::flow(known.get(place)));
                self.vote_for_nature(place, argument);
            }
        }
    }

    /// The place that an address refers to.
    #[inline]
    fn place_at(&self, address: Value) -> Option<Place> {
        let scope = self.scope;
        let body = self.body;
        let (op, operands) = match address.kind() {
            Kind::Global => {
                return address
                    .global()
                    .filter(|&id| self.inference.is_pointer(scope.module[id].value_type))
                    .map(Place::Variable);
            }
            Kind::Inst => address.inst().map(|id| (body[id].op, body.operands(id)))?,
            _ => match scope.constant(address)? {
                ConstantRef { kind: ConstantKind::Expression(op, _), operands, .. } => (op, operands),
                _ => return None,
            },
        };
        let (Op::Gep { source, .. }, [_, outer @ .., last]) = (op, operands) else { return None };
        let holder =
            indexed_type(scope, source, outer).filter(|&ty| !outer.is_empty() && scope.types()[ty].is_identified())?;
        Some(Place::Field(holder, scope.unsigned(*last)? as u32))
    }

    /// The place that the indices of an `insertvalue` or an `extractvalue` lead to.
    fn field_of(&self, aggregate: Value, indices: &[Value]) -> Option<Place> {
        let types = self.scope.types();
        let (last, outer) = indices.split_last()?;
        let holder =
            outer.iter().try_fold(self.scope.type_of(aggregate), |ty, index| types.member(ty, index.index() as u64))?;
        types[holder].is_identified().then_some(Place::Field(holder, last.index() as u32))
    }

    /// What a value points to by its own nature, or failing that by its other uses.
    fn natural_pointee(&self, value: Value) -> Option<TypeId> {
        let Inference { module, map, known, .. } = *self.inference;
        let wanted = || Some(self.wants.of(value)).filter(|want| want.evidence > Evidence::Bytes)?.pointee();
        let held = match (value.kind(), value.inst().map(|id| (self.body[id].op, self.body.operands(id)))) {
            (Kind::Argument, _) => return known.get(Place::Parameter(self.body.function, value.index() as u32)),
            (Kind::Global, _) => module.globals[value.index()].value_type,
            (_, Some((Op::Alloca(slot), _))) => slot.ty,
            (_, Some((Op::Gep { source, .. }, operands))) => {
                if byte_stride(&module.types, source, operands.len() - 1).is_some() {
                    return wanted();
                }
                indexed_type(self.scope, source, &operands[1..])?
            }
            (_, Some((Op::Load(_), operands))) => return self.place_at(operands[0]).and_then(|place| known.get(place)),
            (_, Some((Op::Call(_), operands))) => return known.get(Place::Result(operands[0].global()?)),
            (_, Some((Op::Phi | Op::Select, _))) => return wanted(),
            _ => return None,
        };
        // The address of an array is also that of its first element, which is what C passes.
        let held = if let Type::Array { element, .. } = module.types[held] { element } else { held };
        (!self.inference.is_pointer(held)).then(|| map[held])
    }
}
