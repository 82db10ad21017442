//! Works out what pointers point to, from how they are used.
//!
//! Nothing here can be wrong, only unhelpful: wherever a guess disagrees with a use, a cast repairs it.

use hashbrown::HashMap;

use crate::ir::*;
use crate::legalize::Goal;
use crate::legalize::retype::TypeMap;
use crate::version::Attr;

/// The second round lets what a callee does with a parameter reach its callers.
const ROUNDS: usize = 2;

/// A place that holds a pointer, and that the whole module has to agree about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Parameter(GlobalId, u32),
    Result(GlobalId),
    /// A field of an identified struct, by the struct's opaque type.
    Field(TypeId, u32),
    /// A variable that is itself a pointer.
    Variable(GlobalId),
}

/// The pointee of each place for which there is evidence. All are types of the typed module.
#[derive(Default)]
pub struct Pointees(HashMap<Place, TypeId>);

impl Pointees {
    #[inline]
    pub fn get(&self, place: Place) -> Option<TypeId> {
        self.0.get(&place).copied()
    }
}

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
    /// Optimizers index by bytes whatever the type was.
    Bytes,
    /// It is passed or stored where a certain type is expected.
    Flow,
    /// A load or a store, which may be of a struct's first field.
    Access,
    Indexing,
}

impl Want {
    #[inline]
    pub fn pointee(self) -> Option<TypeId> {
        (self.evidence != Evidence::None).then_some(self.pointee)
    }
}

/// What a body wants of each of its instructions and arguments.
#[derive(Default)]
pub struct Wants {
    insts: Vec<Want>,
    arguments: Vec<Want>,
}

impl Wants {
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

/// Reads the opaque module. The types that it wants are those of the typed one.
pub struct Inference<'a> {
    pub module: &'a Module,
    pub map: &'a TypeMap,
    pub known: &'a Pointees,
}

pub fn infer(module: &Module, map: &TypeMap, goal: &Goal) -> Pointees {
    let mut known = declared_pointees(module, map);
    for _ in 0..ROUNDS {
        let inference = Inference { module, map, known: &known };
        let ballots = goal.workers.map(&module.bodies, Wants::default, |wants, body| {
            let mut votes = Vec::new();
            inference.sweep(body, wants, &mut |place, pointee| votes.push((place, pointee)));
            votes
        });
        // A running majority: constant memory per place, and the same winner at any thread count.
        let mut leaders = HashMap::<Place, (TypeId, u32)>::new();
        for (place, pointee) in ballots.into_iter().flatten() {
            let (leader, lead) = leaders.entry(place).or_insert((pointee, 0));
            if *lead == 0 {
                *leader = pointee;
            }
            *lead = if *leader == pointee { *lead + 1 } else { *lead - 1 };
        }
        known = Pointees(
            leaders
                .into_iter()
                .map(|(place, (leader, _))| (place, leader))
                .chain(declared_pointees(module, map).0)
                .collect(),
        );
    }
    known
}

/// What a parameter must point to, because an attribute says so.
pub fn required_pointee(
    table: &AttributeTable,
    list: Attributes,
    index: usize,
    image: impl Fn(TypeId) -> TypeId,
) -> Option<TypeId> {
    table.at(list, Slot::parameter(index)).iter().find_map(|attribute| match attribute {
        Attribute::Known(_, Payload::Type(ty)) => Some(image(*ty)),
        // It may only be loaded and stored, never cast, so everyone has to use one type for it.
        Attribute::Known(Attr::Swifterror, _) => Some(TypeId::I8_PTR),
        _ => None,
    })
}

fn declared_pointees(module: &Module, map: &TypeMap) -> Pointees {
    let mut known = HashMap::new();
    for (id, function) in module.iter_globals().filter(|(_, global)| global.is_function()) {
        for index in module.attributes.list(function.attributes).iter().filter_map(|(slot, _)| slot.as_parameter()) {
            let pointee = required_pointee(&module.attributes, function.attributes, index, |ty| map[ty]);
            known.extend(pointee.map(|pointee| (Place::Parameter(id, index as u32), pointee)));
        }
    }
    Pointees(known)
}

impl Inference<'_> {
    #[inline]
    fn is_pointer(&self, ty: TypeId) -> bool {
        ty == TypeId::PTR || matches!(self.module.types[ty], Type::Pointer { .. })
    }

    /// The typed form of a value's type, pointing to what is wanted of the value.
    #[inline]
    fn typed(&self, ty: TypeId, want: Want) -> TypeId {
        match (want.pointee(), &self.module.types[ty]) {
            (Some(pointee), &Type::Pointer { space, .. }) if self.is_shallow(pointee) => {
                self.module.types.pointer(Some(pointee), space)
            }
            _ => self.map[ty],
        }
    }

    /// Walking a linked list would otherwise add a star for every step.
    fn is_shallow(&self, pointee: TypeId) -> bool {
        let types = &self.module.types;
        std::iter::successors(Some(pointee), |&ty| types.pointee(ty)).nth(2).is_none()
    }

    /// The place that an address refers to.
    #[inline]
    fn place_at(&self, body: &Body, address: Value) -> Option<Place> {
        let (scope, types) = (self.module.scope_of(body), &self.module.types);
        let (op, operands) = match address.kind() {
            Kind::Global => {
                return address.global().filter(|&id| self.is_pointer(self.module[id].value_type)).map(Place::Variable);
            }
            Kind::Inst => address.inst().map(|id| (body[id].op, body.operands(id)))?,
            _ => scope.constant(address).and_then(|constant| {
                if let ConstantKind::Expression(op, _) = constant.kind { Some((op, constant.operands)) } else { None }
            })?,
        };
        let (Op::Gep { source, .. }, [_, outer @ .., last]) = (op, operands) else { return None };
        let holder =
            indexed_type(scope, source, outer).filter(|&holder| !outer.is_empty() && types[holder].is_identified())?;
        Some(Place::Field(holder, scope.unsigned(*last)? as u32))
    }

    /// What a value points to by its own nature, whatever is wanted of it.
    fn natural_pointee(&self, body: &Body, value: Value, wants: &Wants) -> Option<TypeId> {
        let scope = self.module.scope_of(body);
        let pointee = match value.inst().map(|id| (id, body[id].op)) {
            Some((_, Op::Alloca(slot))) => slot.ty,
            Some((id, Op::Gep { source, .. })) => indexed_type(scope, source, &body.operands(id)[1..])?,
            _ => return wants.of(value).pointee().filter(|&pointee| pointee != TypeId::I8),
        };
        (pointee != TypeId::I8 && !self.is_pointer(pointee)).then(|| self.map[pointee])
    }

    /// Fills in `wants`, and votes on places.
    pub fn sweep(&self, body: &Body, wants: &mut Wants, vote: &mut impl FnMut(Place, TypeId)) {
        wants.insts.clear();
        wants.insts.resize(body.insts.len(), Want::default());
        wants.arguments.clear();
        wants.arguments.resize(body.arguments.len(), Want::default());
        let (scope, map) = (self.module.scope_of(body), self.map);
        let flow = |pointee: Option<TypeId>| {
            pointee
                .filter(|&pointee| pointee != TypeId::I8)
                .map_or_else(Want::default, |pointee| Want { pointee, evidence: Evidence::Flow })
        };
        for (id, inst) in body.iter().rev() {
            let (operands, own) = (body.pool.operands(inst.operands), wants.insts[id.index()]);
            match inst.op {
                Op::Load(_) if self.is_pointer(inst.ty) => {
                    wants.add(
                        operands[0],
                        Want {
                            pointee: self.typed(inst.ty, own),
                            evidence: if own.evidence > Evidence::Bytes { Evidence::Access } else { Evidence::Flow },
                        },
                    );
                    if let Some((place, pointee)) =
                        own.pointee().and_then(|pointee| Some((self.place_at(body, operands[0])?, pointee)))
                    {
                        vote(place, pointee);
                    }
                }
                Op::Load(_) => wants.add(operands[0], Want { pointee: map[inst.ty], evidence: Evidence::Access }),
                Op::Store(_) | Op::Rmw { .. } | Op::CmpXchg { .. } => {
                    let (address, value, ty) = (operands[0], operands[1], scope.type_of(operands[1]));
                    if !self.is_pointer(ty) {
                        wants.add(address, Want { pointee: map[ty], evidence: Evidence::Access });
                        continue;
                    }
                    // Unoptimized code keeps each parameter in an alloca, and only the loads from that say anything.
                    let of_slot = wants.of(address).pointee().and_then(|slot| self.module.types.pointee(slot));
                    wants.add(
                        value,
                        flow(self.place_at(body, address).and_then(|place| self.known.get(place)).or(of_slot)),
                    );
                    if of_slot.is_none() {
                        wants.add(address, flow(Some(self.typed(ty, flow(self.natural_pointee(body, value, wants))))));
                    }
                }
                Op::Gep { source: TypeId::I8, .. } => {
                    wants.add(operands[0], Want { pointee: TypeId::I8, evidence: Evidence::Bytes })
                }
                Op::Gep { source, .. }
                    if self.is_pointer(source) && own.pointee().is_some_and(|element| self.is_pointer(element)) =>
                {
                    wants.add(operands[0], Want { evidence: Evidence::Indexing, ..own });
                }
                Op::Gep { source, .. } => {
                    wants.add(operands[0], Want { pointee: map[source], evidence: Evidence::Indexing })
                }
                Op::Phi | Op::Select | Op::Freeze | Op::Cast(Cast::Bitcast | Cast::AddrSpaceCast)
                    if own.evidence != Evidence::None =>
                {
                    operands
                        .iter()
                        .filter(|&&operand| operand.is_computed() && self.is_pointer(scope.type_of(operand)))
                        .for_each(|&operand| wants.add(operand, own));
                }
                Op::Call(call) => {
                    let Some(callee) = operands[0].global().filter(|&callee| {
                        self.module[callee].value_type == call.signature && !self.module[callee].is_intrinsic()
                    }) else {
                        continue;
                    };
                    for (&argument, index) in operands[1..=call.argument_count as usize].iter().zip(0..) {
                        if argument.is_computed() && self.is_pointer(scope.type_of(argument)) {
                            wants.add(argument, flow(self.known.get(Place::Parameter(callee, index))));
                        }
                    }
                }
                Op::Ret if operands.first().is_some_and(|&result| self.is_pointer(scope.type_of(result))) => {
                    wants.add(operands[0], flow(self.known.get(Place::Result(body.function))));
                    self.natural_pointee(body, operands[0], wants)
                        .into_iter()
                        .for_each(|pointee| vote(Place::Result(body.function), pointee));
                }
                _ => {}
            }
        }
        for (want, index) in wants.arguments.iter().zip(0..) {
            want.pointee().into_iter().for_each(|pointee| vote(Place::Parameter(body.function, index), pointee));
        }
    }
}
