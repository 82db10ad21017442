//! Merges module flags by their behaviours (`IRLinker::linkModuleFlagsMetadata`).

use bstr::{BStr, BString};
use hashbrown::HashSet;

use super::{Unit, conflict};
use crate::error::Result;
use crate::ir::*;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::FromRepr)]
#[repr(u8)]
enum Behaviour {
    Error = 1,
    Warning,
    Require,
    Override,
    Append,
    AppendUnique,
    Max,
    Min,
}

/// Its nodes are those of the joined module, where equal ones have equal ids.
struct Flag {
    behaviour: Behaviour,
    key: Value,
    value: Value,
    /// The unit that the value comes from.
    unit: usize,
    /// How many units have it.
    count: usize,
}

/// `lists` has the flags of each unit, as nodes of `module`.
pub fn merge(
    module: &mut Header,
    lists: &[Vec<Value>],
    units: &[Unit],
    warnings: &mut Vec<String>,
) -> Result<Vec<Value>> {
    if let [only] = lists {
        return Ok(only.clone());
    }
    let mut flags: Vec<Flag> = Vec::new();
    // Requirements, and what is no flag at all.
    let mut others: Vec<(usize, Value)> = Vec::new();
    for (unit, list) in lists.iter().enumerate() {
        for &node in list {
            match parse(module.scope(), node, unit).filter(|flag| flag.behaviour != Behaviour::Require) {
                Some(offered) => match flags.iter_mut().find(|held| held.key == offered.key) {
                    Some(held) => combine(module, held, &offered, units, warnings)?,
                    None => flags.push(offered),
                },
                None if others.iter().any(|&(_, earlier)| earlier == node) => {}
                None => others.push((unit, node)),
            }
        }
    }
    // A module without a `Min` flag has none of what the flag promises, such as branch protection.
    for flag in flags.iter_mut().filter(|flag| flag.behaviour == Behaviour::Min && flag.count < units.len()) {
        if let Some(number) = module.scope().unwrapped(flag.value) {
            flag.value = module.wrapped_int(module.type_of(number), 0);
        }
    }
    for &(unit, node) in &others {
        check_requirement(module.scope(), node, unit, &flags, units)?;
    }
    let spell = |flag: Flag| {
        let behaviour = module.wrapped_int(TypeId::I32, flag.behaviour as i64);
        module.tuple(&[behaviour, flag.key, flag.value])
    };
    Ok(flags.into_iter().map(spell).chain(others.into_iter().map(|(_, node)| node)).collect())
}

fn parse(scope: Scope, node: Value, unit: usize) -> Option<Flag> {
    let &[behaviour, key, value] = scope.tuple(node) else { return None };
    let behaviour = Behaviour::from_repr(scope.wrapped_unsigned(behaviour)?.try_into().ok()?)?;
    Some(Flag { behaviour, key, value, unit, count: 1 })
}

fn name_of(scope: Scope, key: Value) -> BString {
    scope.string(key).unwrap_or(BStr::new("")).into()
}

fn combine(
    module: &mut Header,
    held: &mut Flag,
    offered: &Flag,
    units: &[Unit],
    warnings: &mut Vec<String>,
) -> Result<()> {
    use Behaviour::*;
    let scope = module.scope();
    let name = name_of(scope, held.key);
    let files = (&units[held.unit].name, &units[offered.unit].name);
    let fail = |fault: &str| {
        Err(conflict(format_args!("the module flag \"{name}\" has different {fault} in"), files.0, files.1))
    };
    let behaviour = match (held.behaviour.min(offered.behaviour), held.behaviour.max(offered.behaviour)) {
        (one, other) if one == other => one,
        (Override, _) | (_, Override) => Override,
        // Later releases have moved flags such as "PIC Level" from `Error` to `Max` to `Min`.
        (Error | Warning | Max, newer @ (Max | Min)) => newer,
        (Error, Warning) => Error,
        _ => return fail("behaviours"),
    };
    let numbers = (scope.wrapped_unsigned(held.value), scope.wrapped_unsigned(offered.value));
    let takes_offered = match behaviour {
        Append | AppendUnique => {
            let mut elements = [scope.tuple(held.value), scope.tuple(offered.value)].concat();
            let mut seen = HashSet::new();
            elements.retain(|&element| behaviour == Append || seen.insert(element));
            held.value = module.tuple(&elements);
            false
        }
        _ if held.value == offered.value => false,
        Override if held.behaviour != offered.behaviour => offered.behaviour == Override,
        Max => numbers.1 > numbers.0,
        Min => numbers.1 < numbers.0,
        // A module with a version of debug info that its release does not read has no debug info left.
        Warning if name == "Debug Info Version" => numbers.1 > numbers.0,
        Warning => {
            let construct =
                format!("the module flag \"{name}\" of {}, which differs from that of {}", files.1, files.0);
            warnings.push(construct);
            false
        }
        Error | Override | Require => return fail("values"),
    };
    held.behaviour = behaviour;
    held.count += 1;
    if takes_offered {
        held.value = offered.value;
        held.unit = offered.unit;
    }
    Ok(())
}

/// The value of a `Require` flag is a key, and the value that the flag with that key must end up with.
fn check_requirement(scope: Scope, node: Value, unit: usize, flags: &[Flag], units: &[Unit]) -> Result<()> {
    let Some(&[key, value]) = parse(scope, node, unit).map(|requirement| scope.tuple(requirement.value)) else {
        return Ok(());
    };
    match flags.iter().find(|flag| flag.key == key && flag.value != value) {
        Some(flag) => {
            let fault =
                format_args!("the value that is required of the module flag \"{}\" differs in", name_of(scope, key));
            Err(conflict(fault, &units[unit].name, &units[flag.unit].name))
        }
        None => Ok(()),
    }
}
