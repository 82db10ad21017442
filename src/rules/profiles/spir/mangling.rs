//! The names of built-in functions, as the clang of SPIR 1.2 mangled them.

use bstr::BString;
use hashbrown::HashMap;

use super::handles::without_access;
use super::is_spir;
use crate::driver::prelude::*;
use crate::passes::opencl_names::{Builtin, Parameter};
use crate::target::Quirk;

pub static RULES: &[Rule] = &[Rule {
    id: "spir-mangling",
    kind: BackEnd,
    applies: other("the mangling of a built-in function").only_if(is_spir),
    machines: Machines::All,
    treatment: Treatment::Rewritten,
    why: "It gets the name that the clang of SPIR 1.2 gave it, which is the one that the driver's library \
              defines.",
    evidence: "docs/spir.md",
    hooks: &[Hook::Pass { stage: Stage::Input, run: rename_builtins }],
}];

/// Declarations that end up with one name become one: an image's access is no longer part of it.
fn rename_builtins(rewriter: &mut HeaderRewriter) {
    let qualifiers_first = rewriter.conversion.target.has_quirk(Quirk::QualifiersBeforeAddressSpace);
    let mut named = HashMap::<BString, GlobalId>::new();
    let mut merged = HashMap::<Value, Value>::new();
    for id in rewriter.select_globals(|global| global.is_function() && global.is_declaration()) {
        let name = respelled(&rewriter[id].name, qualifiers_first);
        if let Some(name) = name.filter(|name| rewriter[id].name != *name) {
            rewriter[id].name = name.into();
            rewriter.log.place = Some(id);
            rewriter.log.note();
        }
        let first = *named.entry(rewriter[id].name.clone()).or_insert(id);
        if first != id {
            let ty = rewriter[id].ty;
            merged.insert(id.into(), rewriter.constant_bitcast(first.into(), ty));
            rewriter[id].removed = true;
        }
    }
    if !merged.is_empty() {
        rewriter.replace_values(|value| merged.get(&value).copied().unwrap_or(value));
    }
}

/// The atomic functions of OpenCL 1.0's extensions, without their `atom_`.
const ATOMICS: [&str; 11] = ["add", "sub", "xchg", "inc", "dec", "cmpxchg", "min", "max", "and", "or", "xor"];

/// The functions of OpenCL 2.0 that do in a program of 1.2 what an older one does. There all groups have one size.
const RENAMED: [(&str, &str); 2] = [("work_group_barrier", "barrier"), ("get_enqueued_local_size", "get_local_size")];

fn respelled(symbol: &[u8], qualifiers_first: bool) -> Option<String> {
    let mut builtin = Builtin::parse(symbol)?;
    for parameter in &mut builtin.parameters {
        if let Parameter::Named(name) = parameter
            && let Some(shape) = name.strip_prefix("ocl_image")
        {
            *name = format!("ocl_image{}", without_access(shape).replace('_', ""));
        }
    }
    if let Some((_, older)) = RENAMED.iter().find(|(newer, _)| builtin.name == *newer && builtin.parameters.len() == 1)
    {
        builtin.name = (*older).into();
    }
    // OpenCL 1.1 took those on 32 bits into its core under another name, and some libraries have only that.
    if let Some(operation) = builtin.name.strip_prefix("atom_").filter(|operation| ATOMICS.contains(operation))
        && let Some((address_space, _, pointee @ Parameter::Scalar(code))) =
            builtin.parameters.first().and_then(Parameter::pointee)
        && matches!(code.as_str(), "i" | "j" | "f")
    {
        builtin.parameters[0] = Parameter::pointer(address_space, "V", pointee);
        builtin.name = format!("atomic_{operation}");
    }
    Some(builtin.symbol(qualifiers_first))
}

/// The symbol of a built-in function on scalars and vectors. `None` if OpenCL has no such type.
pub fn builtin(types: &Types, name: &str, parameters: &[TypeId], is_signed: bool) -> Option<String> {
    let parameter = |&ty: &TypeId| {
        let (signed, unsigned) = match types.scalar(ty) {
            TypeId::I8 => ("c", "h"),
            TypeId::I16 => ("s", "t"),
            TypeId::I32 => ("i", "j"),
            TypeId::I64 => ("l", "m"),
            TypeId::HALF => ("Dh", "Dh"),
            TypeId::FLOAT => ("f", "f"),
            TypeId::DOUBLE => ("d", "d"),
            _ => return None,
        };
        let scalar = Parameter::Scalar(if is_signed { signed } else { unsigned }.into());
        match types.shape(ty) {
            None => Some(scalar),
            Some((lanes @ (2 | 3 | 4 | 8 | 16), false)) => Some(Parameter::Vector(lanes, Box::new(scalar))),
            Some(_) => None,
        }
    };
    Some(
        Builtin { name: name.into(), parameters: parameters.iter().map(parameter).collect::<Option<_>>()? }
            .symbol(false),
    )
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("_Z6vload4mPU3AS1Kf", "_Z6vload4mPKU3AS1f")]
    #[case("_Z6vload4mPKU3AS1f", "_Z6vload4mPKU3AS1f")]
    #[case("_Z5fractDv16_fPU3AS3S_", "_Z5fractDv16_fPU3AS3S_")]
    #[case(
        "_Z11read_imagef20ocl_image2d_array_ro11ocl_samplerDv4_i",
        "_Z11read_imagef16ocl_image2darray11ocl_samplerDv4_i"
    )]
    #[case("_Z12write_imagei20ocl_image2d_array_woDv4_iS0_", "_Z12write_imagei16ocl_image2darrayDv4_iS_")]
    #[case("_Z12write_imagei16ocl_image2darrayDv4_iS_", "_Z12write_imagei16ocl_image2darrayDv4_iS_")]
    #[case("_Z8atom_addPU3AS1ii", "_Z10atomic_addPVU3AS1ii")]
    #[case("_Z8atom_addPU3AS1Vll", "_Z8atom_addPVU3AS1ll")]
    #[case("_Z18work_group_barrierj", "_Z7barrierj")]
    fn a_builtin_gets_its_old_name(#[case] new: &str, #[case] old: &str) {
        assert_eq!(respelled(new.as_bytes(), true).as_deref(), Some(old));
    }

    #[test]
    fn a_repeated_vector_is_a_back_reference() {
        let types = Types::default();
        let floats = types.vector(TypeId::FLOAT, 4);
        assert_eq!(builtin(&types, "fma", &[floats; 3], true).as_deref(), Some("_Z3fmaDv4_fS_S_"));
    }
}
