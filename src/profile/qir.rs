//! Version 1 of the Quantum Intermediate Representation, which tells qubits from results by their pointer types.

use bstr::ByteSlice;

use super::{Profile, named_struct};
use crate::ir::*;
use crate::legalize::{Goal, Log, Place, Subject};
use crate::version::Attr;

/// What the pointers of each runtime function point to: its result, a colon, and its pointer parameters in order.
/// The letters are those of [`pointee`].
const RUNTIME: &[(&str, &str)] = &[
    ("initialize", ":b"),
    ("qubit_allocate", "Q:"),
    ("qubit_allocate_array", "A:"),
    ("qubit_release", ":Q"),
    ("qubit_release_array", ":A"),
    ("qubit_to_string", "S:Q"),
    ("read_result", ":R"),
    ("result_get_zero", "R:"),
    ("result_get_one", "R:"),
    ("result_equal", ":RR"),
    ("result_record_output", ":Rb"),
    ("result_to_string", "S:R"),
    ("result_update_reference_count", ":R"),
    ("array_record_output", ":b"),
    ("array_start_record_output", ":"),
    ("array_end_record_output", ":"),
    ("array_get_element_ptr_1d", "b:A"),
    ("tuple_record_output", ":b"),
    ("string_create", "S:b"),
    ("string_get_data", "b:S"),
    ("callable_create", "C:??T"),
    ("callable_invoke", ":CTT"),
    ("message", ":S"),
    ("fail", ":S"),
];

/// The same for the rest of each family, by the start of the name.
const RUNTIME_FAMILIES: [(&str, &str); 6] = [
    ("array_", "A:AA"),
    ("tuple_", "T:T"),
    ("string_", "S:SS"),
    ("bigint_", "B:BB"),
    ("callable_", "C:C"),
    ("capture_", ":C"),
];

const MEASUREMENTS: [&str; 7] = ["m", "mx", "my", "mz", "mresetx", "mresety", "mresetz"];

pub struct Qir;

impl Profile for Qir {
    fn prepare(&self, module: &mut Module, goal: &mut Goal, log: &mut Log) {
        for (id, function) in module.iter_globals().filter(|(_, global)| global.is_function()) {
            let Some(letters) = function.name.to_str().ok().and_then(|name| letters(module, name, function)) else {
                continue;
            };
            let (result, parameters) = letters.split_once(':').unwrap_or_default();
            let places = pointer_parameters(module, function).map(|index| Place::Parameter(id, index as u32));
            let all = [Place::Result(id)].into_iter().zip(result.chars()).chain(places.zip(parameters.chars()));
            goal.guidance.suggest(all.filter_map(|(place, letter)| Some((place, pointee(&module.types, letter)?))));
        }
        set_version(module, log);
    }
}

fn pointee(types: &Types, letter: char) -> Option<TypeId> {
    let name = match letter {
        'Q' => "Qubit",
        'R' => "Result",
        'A' => "Array",
        'T' => "Tuple",
        'S' => "String",
        'B' => "BigInt",
        'C' => "Callable",
        'b' => return Some(TypeId::I8),
        _ => return None,
    };
    Some(named_struct(types, name))
}

fn pointer_parameters<'m>(module: &'m Module, function: &Global) -> impl Iterator<Item = usize> + use<'m> {
    let parameters = module.types.signature(function.value_type).parameters.iter().enumerate();
    parameters.filter(|&(_, &ty)| module.types.space(ty).is_some()).map(|(index, _)| index)
}

fn letters(module: &Module, symbol: &str, function: &Global) -> Option<String> {
    if let Some(name) = symbol.strip_prefix("__quantum__rt__") {
        let exact = RUNTIME.iter().find(|(own, _)| *own == name);
        return match exact.or(RUNTIME_FAMILIES.iter().find(|(start, _)| name.starts_with(start))) {
            None if name.ends_with("_to_string") => Some("S:".into()),
            None if name.ends_with("_record_output") => Some(":b".into()),
            Some(("bigint_", _)) if name.ends_with("_to_string") => Some("S:B".into()),
            found => found.map(|&(_, letters)| letters.into()),
        };
    }
    // Each machine names its own gates, so these go by rule.
    let name = symbol.strip_prefix("__quantum__qis__")?;
    let (gate, variant) = name.split_once("__").unwrap_or((name, ""));
    let letter = |(position, index): (usize, usize)| match gate {
        "read_result" => 'R',
        "measure" | "exp" | "dumpregister" => 'A',
        "dumpmachine" => 'b',
        _ if position == 0 && variant.starts_with("ctl") => 'A',
        _ if position == 1 && MEASUREMENTS.contains(&gate) => 'R',
        _ if module.attributes.has(function.attributes, Slot::parameter(index), Attr::Writeonly) => 'R',
        _ => 'Q',
    };
    Some("R:".chars().chain(pointer_parameters(module, function).enumerate().map(letter)).collect())
}

/// Version 2 is the one with opaque pointers.
fn set_version(module: &mut Module, log: &mut Log) {
    let scope = module.scope();
    if scope.module_flag("qir_major_version").is_none_or(|flag| scope.wrapped_unsigned(flag[2]) <= Some(1)) {
        return;
    }
    for flag in module.named_list("llvm.module.flags").to_vec() {
        let &[behaviour, name, _] = module.scope().tuple(flag) else { continue };
        let number = match module.scope().string(name).map(|name| &**name) {
            Some(b"qir_major_version") => 1,
            Some(b"qir_minor_version") => 0,
            _ => continue,
        };
        let number = module.wrapped_int(TypeId::I32, number);
        module.pool.set_node_operands(flag, &[behaviour, name, number]);
    }
    log.rewritten(Subject::other("the version of QIR"));
}
