//! Version 1 of the Quantum Intermediate Representation, which tells qubits from results by their pointer types.

use bstr::ByteSlice;

use super::named_struct;
use crate::driver::prelude::*;
use crate::passes::pointers::{Guidance, Place};
use crate::target::Consumer;

pub static RULES: &[Rule] = &[
    Rule {
        id: "qir-pointees",
        kind: Meaning,
        applies: other("a pointer to a qubit, a result or a value of the runtime").only_if(is_qir),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "The functions of the runtime and the gates get the pointee types that version 1 of QIR gives them.",
        evidence: "docs/qir.md",
        hooks: &[Hook::Pass { stage: Stage::Input, run: suggest_pointees }],
    },
    Rule {
        id: "qir-version",
        kind: Meaning,
        applies: other("the version of QIR").only_if(is_qir),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes 1.0. Version 2 is the one with opaque pointers.",
        evidence: "docs/qir.md",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|query, _| {
                query.module_flag("qir_major_version").is_some_and(|flag| query.wrapped_unsigned(flag[2]) > Some(1))
            }),
            fix: Some(set_version),
        }],
    },
];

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
    ("array_get_element_ptr", "b:Ab"),
    ("array_create", "A:b"),
    ("bigint_create_array", "B:b"),
    ("bigint_get_data", "b:B"),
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

const ROTATIONS: [&str; 5] = ["r", "r1", "rx", "ry", "rz"];
const MEASUREMENTS: [&str; 7] = ["m", "mx", "my", "mz", "mresetx", "mresety", "mresetz"];

fn is_qir(conversion: &Conversion) -> bool {
    conversion.target.consumer() == Some(Consumer::Qir)
}

fn suggest_pointees(rewriter: &mut HeaderRewriter) {
    let module: &Header = rewriter;
    let mut pointees = Vec::new();
    for (id, function) in module.iter_globals().filter(|(_, global)| global.is_function()) {
        let Some(letters) = function.name.to_str().ok().and_then(|name| letters(module, name, function)) else {
            continue;
        };
        let (result, parameters) = letters.split_once(':').unwrap_or_default();
        let places = pointer_parameters(module, function).map(|index| Place::Parameter(id, index as u32));
        let all = [Place::Result(id)].into_iter().zip(result.chars()).chain(places.zip(parameters.chars()));
        pointees.extend(all.filter_map(|(place, letter)| Some((place, pointee(&module.types, letter)?))));
    }
    if !pointees.is_empty() {
        rewriter.log.note();
    }
    rewriter.plan_mut::<Guidance>().suggest(pointees);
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

fn pointer_parameters<'m>(module: &'m Header, function: &Global) -> impl Iterator<Item = usize> + use<'m> {
    let parameters = module.types.signature(function.value_type).parameters.iter().enumerate();
    parameters.filter(|&(_, &ty)| module.types.address_space(ty).is_some()).map(|(index, _)| index)
}

fn letters(module: &Header, symbol: &str, function: &Global) -> Option<String> {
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
    let has_two_parameters = module.types.signature(function.value_type).parameters.len() == 2;
    let letter = |(position, index): (usize, usize)| match gate {
        "read_result" => 'R',
        "measure" | "exp" | "dumpregister" => 'A',
        "dumpmachine" => 'b',
        _ if position == 0 && variant.starts_with("ctl") => 'A',
        // The controlled form of a gate with an angle has its other arguments in a tuple, which is a struct of its own.
        _ if position == 1 && variant.starts_with("ctl") && ROTATIONS.contains(&gate) && has_two_parameters => '?',
        _ if position == 1 && MEASUREMENTS.contains(&gate) => 'R',
        _ if module.attributes.has(function.attributes, Slot::parameter(index), Attr::Writeonly) => 'R',
        _ => 'Q',
    };
    Some("R:".chars().chain(pointer_parameters(module, function).enumerate().map(letter)).collect())
}

fn set_version(rewriter: &mut HeaderRewriter) -> bool {
    let module = &mut *rewriter.header;
    for flag in module.named_list(MODULE_FLAGS).to_vec() {
        let &[behaviour, name, _] = module.scope().tuple(flag) else { continue };
        let number = match module.scope().string(name).map(|name| &**name) {
            Some(b"qir_major_version") => 1,
            Some(b"qir_minor_version") => 0,
            _ => continue,
        };
        let number = module.wrapped_int(TypeId::I32, number);
        module.pool.set_operands(flag, &[behaviour, name, number]);
    }
    true
}
