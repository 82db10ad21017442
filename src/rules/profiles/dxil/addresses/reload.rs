//! A struct that the optimizer loads member by member and puts together again, as it does with a library's resources.

use super::linear::{Address, Sizes};
use crate::ir::*;
use crate::limits;

/// Where an aggregate could be loaded from instead. That has to be a resource, which nothing stores to.
pub fn address_of_whole(scope: Scope, sizes: &mut Sizes, value: Value) -> Option<Address> {
    let mut steps_left = limits::SHADER_CHAIN;
    find(scope, sizes, value, &mut steps_left)
}

/// Whether an instruction reads a resource's variable, and so can go if it is unused.
pub fn is_resource_load(scope: Scope, sizes: &mut Sizes, id: InstId) -> bool {
    scope.body.is_some_and(|body| matches!(body[id].op, Op::Load(_)))
        && address_of_whole(scope, sizes, id.into()).is_some()
}

fn find(scope: Scope, sizes: &mut Sizes, value: Value, steps_left: &mut usize) -> Option<Address> {
    let body = scope.body?;
    let instruction = body.instruction(value.inst()?);
    if let Op::Load(Access { volatile: false, .. }) = instruction.op {
        let address = Address::of(scope, sizes, instruction.operands[0])?;
        let variable = scope.global(address.base)?;
        let is_resource = variable.is_declaration() && scope.types().address_space(variable.ty) == Some(0);
        return (is_resource && scope.types().is_aggregate(variable.value_type)).then_some(address);
    }
    // The optimizer inserts the members in order, so the last comes first here.
    let offsets = match scope.types()[instruction.ty] {
        Type::Array { element, length } if length <= *steps_left as u64 => {
            let size = sizes.of(element)? as u64;
            (0..length).map(|index| index * size).collect()
        }
        _ => sizes.field_offsets(instruction.ty)?,
    };
    let mut whole: Option<Address> = None;
    let mut rest = value;
    for (index, &offset) in offsets.iter().enumerate().rev() {
        *steps_left = steps_left.checked_sub(1)?;
        let insertion = body.instruction(rest.inst()?);
        let (Op::InsertValue, &[earlier, member, position]) = (insertion.op, insertion.operands) else { return None };
        let mut address = find(scope, sizes, member, steps_left).filter(|_| position.index() == index)?;
        address.add(-(offset as i64));
        if whole.is_some_and(|later| !later.is_same_as(&address)) {
            return None;
        }
        whole = Some(address);
        rest = earlier;
    }
    whole
}
