//! Finds the address space of each class, for each way in which its function is called.

use hashbrown::{HashMap, HashSet};

use super::classes::{Classes, GenericCall, Member, PRIVATE, asked_by, is_generic};
use crate::driver::prelude::*;
use crate::limits;

/// A function, with the address space of each of its generic parameters.
pub type Instance = (GlobalId, Vec<u32>);

/// The function where the plan fails, and why.
pub type Obstacle = (GlobalId, &'static str);

const AMBIGUOUS: &str = "a generic pointer that may point into several address spaces";

pub struct Solution {
    /// By class. One that nothing ties down holds only null.
    pub address_spaces: Vec<u32>,
    pub result: u32,
    pub callees: HashMap<InstId, Instance>,
}

#[derive(Default)]
pub struct Plan {
    /// Those with a body, each after its callees.
    pub instances: Vec<Instance>,
    pub solutions: HashMap<Instance, Solution>,
    /// The address space of the generic pointers in memory.
    pub stored: Option<u32>,
}

impl Plan {
    pub fn new(header: &Header, classes: &HashMap<GlobalId, Classes>) -> Result<Self, Obstacle> {
        let mut planner = Planner { header, classes, plan: Self::default(), depth: 0, blind_load: None };
        let first = planner.solve_all();
        // A load may have come before the store that tells its address space.
        if planner.blind_load.take().is_some() && planner.plan.stored.is_some() {
            planner.plan = Self { stored: planner.plan.stored, ..Self::default() };
            return planner.solve_all().map(|()| planner.plan);
        }
        first.map(|()| planner.plan)
    }
}

struct Planner<'a> {
    header: &'a Header,
    classes: &'a HashMap<GlobalId, Classes>,
    plan: Plan,
    depth: usize,
    /// A function that has used a pointer from memory while none was known to have been stored.
    blind_load: Option<GlobalId>,
}

impl Planner<'_> {
    fn solve_all(&mut self) -> Result<(), Obstacle> {
        let header = self.header;
        let private = |id: GlobalId| (id, generic_parameters(header, id).map(|_| PRIVATE).collect::<Vec<_>>());
        let (roots, others): (Vec<_>, Vec<_>) = header
            .select_globals(|global| global.has_body)
            .into_iter()
            .map(private)
            .partition(|(_, parameters)| parameters.is_empty());
        // All are tried, since a later one may store the pointer that an earlier one has failed for want of.
        let failures: Vec<_> = roots.iter().filter_map(|root| self.solve(root).err()).collect();
        if let Some(&obstacle) = failures.first() {
            return Err(obstacle);
        }
        // In OpenCL 1.2 a pointer without an address space is private, so that is what other modules can call.
        let called: HashSet<_> = self.plan.instances.iter().map(|&(function, _)| function).collect();
        for instance in
            others.iter().filter(|(function, _)| !(called.contains(function) && header[*function].linkage.is_local()))
        {
            let stored = self.plan.stored;
            match self.solve(instance) {
                Err(obstacle) if !called.contains(&instance.0) => return Err(obstacle),
                Err(_) => self.plan.stored = stored,
                Ok(_) => {}
            }
        }
        self.blind_load.filter(|_| self.plan.stored.is_none()).map_or(Ok(()), |function| {
            Err((function, "a generic pointer that is loaded from memory where none was stored"))
        })
    }

    /// Returns the address space of the result.
    fn solve(&mut self, instance: &Instance) -> Result<u32, Obstacle> {
        let function = instance.0;
        if let Some(solution) = self.plan.solutions.get(instance) {
            return Ok(solution.result);
        }
        // A declaration's result is in the address space of its first argument, as that of each intrinsic is.
        let Some(classes) = self.classes.get(&function) else {
            return Ok(instance.1.first().copied().unwrap_or(PRIVATE));
        };
        if self.depth == limits::GENERIC_CALL_DEPTH
            || self.plan.instances.len() > self.classes.len() + limits::FUNCTION_COPIES
        {
            return Err((function, "a generic pointer in a recursion, or in too many combinations of address spaces,"));
        }
        self.depth += 1;
        let solution = self.solve_body(instance, classes);
        self.depth -= 1;
        let solution = solution?;
        let result = solution.result;
        self.plan.solutions.insert(instance.clone(), solution);
        self.plan.instances.push(instance.clone());
        Ok(result)
    }

    fn solve_body(&mut self, (function, arguments): &Instance, classes: &Classes) -> Result<Solution, Obstacle> {
        let function = *function;
        if let Some(obstacle) = classes.obstacle {
            return Err((function, obstacle));
        }
        let mut known = Known { classes, function, address_spaces: vec![None; classes.count()] };
        for (class, address_space) in classes.named() {
            known.set_class(Some(class), address_space)?;
        }
        for (position, &address_space) in generic_parameters(self.header, function).zip(arguments) {
            known.set(Member::Value(Value::new(Kind::Argument, position)), address_space)?;
        }
        self.share_memory(&mut known)?;

        let mut callees = HashMap::new();
        let mut waiting: Vec<&GenericCall> = classes.calls.iter().rev().collect();
        while !waiting.is_empty() {
            // An argument may be the result of a call that comes later in the body.
            let ready = waiting.iter().rposition(|call| call.arguments.iter().all(|&own| known.get(own).is_some()));
            let call = waiting.remove(ready.unwrap_or(waiting.len() - 1));
            let callee =
                (call.callee, call.arguments.iter().map(|&own| known.get(own).unwrap_or(PRIVATE)).collect::<Vec<_>>());
            let result = self.solve(&callee)?;
            if asked_by(&self.header[call.callee]).is_none() {
                known.set(Member::Value(call.id.into()), result)?;
            }
            self.share_memory(&mut known)?;
            for (&argument, &address_space) in call.arguments.iter().zip(&callee.1) {
                if self.plan.stored.is_some() || classes.class(argument) != classes.class(Member::Memory) {
                    known.set(argument, address_space)?;
                }
            }
            callees.insert(call.id, callee);
        }
        if classes.class(Member::Memory).is_some() && self.plan.stored.is_none() {
            self.blind_load = Some(function);
        }
        let result = known.get(Member::Result).unwrap_or(PRIVATE);
        Ok(Solution {
            address_spaces: known.address_spaces.into_iter().map(|own| own.unwrap_or(PRIVATE)).collect(),
            result,
            callees,
        })
    }

    fn share_memory(&mut self, known: &mut Known) -> Result<(), Obstacle> {
        self.plan.stored = self.plan.stored.or(known.get(Member::Memory));
        self.plan.stored.map_or(Ok(()), |stored| known.set(Member::Memory, stored))
    }
}

/// The address spaces of one body's classes, so far.
struct Known<'a> {
    classes: &'a Classes,
    function: GlobalId,
    address_spaces: Vec<Option<u32>>,
}

impl Known<'_> {
    fn get(&self, member: Member) -> Option<u32> {
        self.address_spaces[self.classes.class(member)?]
    }

    fn set(&mut self, member: Member, address_space: u32) -> Result<(), Obstacle> {
        self.set_class(self.classes.class(member), address_space)
    }

    fn set_class(&mut self, class: Option<usize>, address_space: u32) -> Result<(), Obstacle> {
        let agrees =
            class.is_none_or(|class| *self.address_spaces[class].get_or_insert(address_space) == address_space);
        if agrees { Ok(()) } else { Err((self.function, AMBIGUOUS)) }
    }
}

/// Their positions.
pub fn generic_parameters(header: &Header, function: GlobalId) -> impl Iterator<Item = usize> {
    let parameters = header.types.signature(header[function].value_type).parameters.iter();
    parameters.enumerate().filter(|&(_, &ty)| is_generic(&header.types, ty)).map(|(position, _)| position)
}
