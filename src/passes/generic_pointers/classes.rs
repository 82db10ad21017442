//! Which generic pointers of one body must share an address space.

use hashbrown::{HashMap, HashSet};

use crate::driver::prelude::*;

pub const PRIVATE: u32 = 0;
pub const GLOBAL: u32 = 1;
pub const LOCAL: u32 = 3;
pub const GENERIC: u32 = 4;

pub fn is_generic(types: &Types, ty: TypeId) -> bool {
    types.address_space(ty) == Some(GENERIC)
}

pub fn in_address_space(types: &Types, pointer: TypeId, address_space: u32) -> TypeId {
    types.shaped_like(pointer, types.pointer(types.pointee(types.scalar(pointer)), address_space))
}

/// The address space that `to_global` or one of its kin asks about.
pub fn asked_by(function: &Global) -> Option<u32> {
    let names = [("__to_private", PRIVATE), ("__to_global", GLOBAL), ("__to_local", LOCAL)];
    names
        .iter()
        .find(|(name, _)| function.is_declaration() && function.name == *name)
        .map(|&(_, address_space)| address_space)
}

/// What has an address space to be found.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Member {
    /// An argument or an instruction.
    Value(Value),
    /// An operand that is null or undefined, and so fits any address space.
    Operand(InstId, usize),
    /// What a local variable holds whose address is only loaded from and stored to.
    Variable(InstId),
    /// What all other memory holds, and the members of aggregates and vectors.
    Memory,
    Result,
    Named(u32),
}

/// A direct call that takes or returns generic pointers.
pub struct GenericCall {
    pub id: InstId,
    pub callee: GlobalId,
    /// One for each generic parameter of the callee.
    pub arguments: Vec<Member>,
}

/// A union-find over the members.
#[derive(Default)]
pub struct Classes {
    indices: HashMap<Member, usize>,
    parents: Vec<usize>,
    pub calls: Vec<GenericCall>,
    /// Why the body cannot be resolved, whatever its arguments are.
    pub obstacle: Option<&'static str>,
}

impl Classes {
    pub fn of(scope: Scope, body: &Body) -> Self {
        let mut classes = Self::default();
        let variables = plain_variables(scope, body);
        for (id, _) in body.iter() {
            classes.add(scope, body.instruction(id), &variables);
        }
        for index in 0..classes.parents.len() {
            classes.parents[index] = classes.root(index);
        }
        classes
    }

    /// More than any class's number. There are none if the body has no generic pointer.
    pub fn count(&self) -> usize {
        self.parents.len()
    }

    /// `None` if the body does not mention the member.
    pub fn class(&self, member: Member) -> Option<usize> {
        self.indices.get(&member).map(|&index| self.parents[index])
    }

    /// The address spaces that casts and constants have tied classes to.
    pub fn named(&self) -> impl Iterator<Item = (usize, u32)> {
        self.indices.iter().filter_map(|(member, &index)| {
            if let Member::Named(own) = *member { Some((self.parents[index], own)) } else { None }
        })
    }

    fn root(&mut self, mut index: usize) -> usize {
        while self.parents[index] != index {
            self.parents[index] = self.parents[self.parents[index]];
            index = self.parents[index];
        }
        index
    }

    fn unite(&mut self, one: Member, other: Member) {
        let [one, other] = [one, other].map(|member| {
            let index = *self.indices.entry(member).or_insert_with(|| {
                self.parents.push(self.parents.len());
                self.parents.len() - 1
            });
            self.root(index)
        });
        self.parents[one] = other;
    }

    fn add(&mut self, scope: Scope, instruction: Instruction, variables: &HashSet<InstId>) {
        let types = scope.types();
        let Instruction { id, .. } = instruction;
        let Operation { op, ty, operands, .. } = *instruction;
        let result = Member::Value(id.into());
        let is_result_generic = is_generic(types, ty);
        // A constant that was generic has its own address space by now.
        let operand = |position: usize| match types.address_space(scope.type_of(operands[position]))? {
            GENERIC if operands[position].is_computed() => Some(Member::Value(operands[position])),
            GENERIC => Some(Member::Operand(id, position)),
            named => Some(Member::Named(named)),
        };
        let generic_operands =
            || (0..operands.len()).filter(|&position| is_generic(types, scope.type_of(operands[position])));
        let contents = |pointer: Value| {
            pointer.inst().filter(|own| variables.contains(own)).map_or(Member::Memory, Member::Variable)
        };
        for position in generic_operands().filter(|_| !matches!(op, Op::DebugRecord(_))) {
            if scope.constant(operands[position]).is_some_and(|constant| !constant.operands.is_empty()) {
                self.obstacle = Some("a generic pointer that is made from an integer");
            }
            self.unite_all(operand(position), operand(position));
        }
        match op {
            Op::Cast(Cast::IntToPtr) if is_result_generic => {
                self.obstacle = Some("a generic pointer that is made from an integer")
            }
            Op::Cast(Cast::AddrSpaceCast) if !is_result_generic => {
                self.unite_all(types.address_space(ty).map(Member::Named), operand(0))
            }
            Op::Cast(_) | Op::Gep { .. } | Op::Phi | Op::Select | Op::Freeze if is_result_generic => {
                self.unite_all(Some(result), (0..operands.len()).filter_map(operand))
            }
            Op::Compare(_) if generic_operands().next().is_some() => self.unite_all(operand(0), operand(1)),
            Op::Load(_) if is_result_generic => self.unite(result, contents(operands[0])),
            Op::Store(_)
                if is_generic(types, scope.type_of(operands[1]))
                    || contents(operands[0]) != Member::Memory
                    || was_generic(scope, operands[1]) =>
            {
                self.unite_all(Some(contents(operands[0])), operand(1))
            }
            Op::Ret
                if scope.body.is_some_and(|body| {
                    is_generic(types, types.signature(scope.module[body.function].value_type).result)
                }) =>
            {
                self.unite_all(Some(Member::Result), operand(0))
            }
            Op::Call(call) => {
                let parameters = &types.signature(call.signature).parameters;
                let positions = (1..).zip(parameters).filter(|&(_, &ty)| is_generic(types, ty));
                let arguments: Vec<_> = positions.filter_map(|(position, _)| operand(position)).collect();
                for &member in arguments.iter().chain(is_result_generic.then_some(&result)) {
                    self.unite(member, member);
                }
                match operands[0].global().filter(|&callee| scope.module[callee].value_type == call.signature) {
                    _ if arguments.is_empty() && !is_result_generic => {}
                    Some(callee) => self.calls.push(GenericCall { id, callee, arguments }),
                    None => self.obstacle = Some("a generic pointer in an indirect call"),
                }
            }
            Op::InsertValue | Op::InsertElement
                if is_generic(types, scope.type_of(operands[1])) || was_generic(scope, operands[1]) =>
            {
                self.unite_all(Some(Member::Memory), operand(1))
            }
            _ => {}
        }
        let is_member =
            matches!(op, Op::ExtractValue | Op::ExtractElement | Op::VaArg | Op::Rmw { .. }) || types.is_vector(ty);
        if is_result_generic {
            self.unite(result, if is_member { Member::Memory } else { result });
        }
    }

    fn unite_all(&mut self, one: Option<Member>, others: impl IntoIterator<Item = Member>) {
        for (one, other) in others.into_iter().filter_map(|other| Some((one?, other))) {
            self.unite(one, other);
        }
    }
}

/// Whether a constant is what has become of a cast to a generic pointer.
fn was_generic(scope: Scope, value: Value) -> bool {
    let mut chain =
        std::iter::successors(scope.constant(value), |constant| scope.constant(*constant.operands.first()?));
    scope.types().address_space(scope.type_of(value)).is_some()
        && chain.any(|constant| {
            matches!(constant.kind, ConstantKind::Expression(Op::Cast(Cast::Bitcast), _))
                && constant.ty == scope.type_of(constant.operands[0])
        })
}

/// The local variables of a generic pointer's type whose addresses go nowhere, as all are in unoptimized code.
fn plain_variables(scope: Scope, body: &Body) -> HashSet<InstId> {
    let holds_pointer = |op: Op| matches!(op, Op::Alloca(alloca) if is_generic(scope.types(), alloca.ty) && !scope.types().is_vector(alloca.ty));
    let mut variables: HashSet<_> = body.iter().filter(|(_, inst)| holds_pointer(inst.op)).map(|(id, _)| id).collect();
    for (id, inst) in body.iter() {
        let operands = body.operands(id);
        let escaping = match inst.op {
            Op::Load(_) if is_generic(scope.types(), inst.ty) => &[],
            Op::Store(_) if scope.types().address_space(scope.type_of(operands[1])).is_some() => &operands[1..],
            Op::DebugRecord(_) => &[],
            _ => operands,
        };
        for variable in escaping.iter().filter_map(|operand| operand.inst()) {
            variables.remove(&variable);
        }
    }
    variables
}
