//! The names of built-in functions, as the clang of SPIR 1.2 mangled them.

use bstr::{BString, ByteSlice};
use hashbrown::HashMap;

use super::handles::without_access;
use super::is_spir;
use crate::driver::prelude::*;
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
    let original_qualifiers = rewriter.conversion.target.has_quirk(Quirk::QualifiersBeforeAddressSpace);
    let mut named = HashMap::<BString, GlobalId>::new();
    let mut merged = HashMap::<Value, Value>::new();
    for id in rewriter.select_globals(|global| global.is_function() && global.is_declaration()) {
        let name = rewriter[id].name.to_str().ok().and_then(|name| respelled(name, original_qualifiers));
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

/// A name that is preceded by its length, and what follows it.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let (length, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    rest.split_at_checked(length.parse().ok()?)
}

/// Names images without access or underscores, and may put `const` and `volatile` before the address space.
/// Neither changes what a back reference refers to.
fn respelled(symbol: &str, original_qualifiers: bool) -> Option<String> {
    let (function, mut rest) = split_name(symbol.strip_prefix("_Z")?)?;
    let mut spelled = format!("_Z{}{function}", function.len());
    while !rest.is_empty() {
        if let Some((address_space, after)) = rest.strip_prefix('U').and_then(split_name) {
            rest = if original_qualifiers { after.trim_start_matches(['r', 'V', 'K']) } else { after };
            spelled += &format!("{}U{}{address_space}", &after[..after.len() - rest.len()], address_space.len());
        } else if let Some((name, after)) = split_name(rest) {
            let image = name.strip_prefix("ocl_image").map(|shape| without_access(shape).replace('_', ""));
            let name = image.map_or(name.into(), |shape| format!("ocl_image{shape}"));
            spelled += &format!("{}{name}", name.len());
            rest = after;
        } else {
            // The digits in a vector type or a back reference are no length.
            let has_digits = rest.starts_with("Dv") || rest.starts_with('S');
            let (token, after) = rest.split_at_checked(if has_digits { rest.find('_')? + 1 } else { 1 })?;
            spelled += token;
            rest = after;
        }
    }
    Some(spelled)
}

/// The symbol of a built-in function on scalars and vectors. `None` if OpenCL has no such type.
pub fn builtin(types: &Types, name: &str, parameters: &[TypeId], is_signed: bool) -> Option<String> {
    let mut symbol = format!("_Z{}{name}", name.len());
    let mut vectors = Vec::new();
    for &parameter in parameters {
        let (signed, unsigned) = match types.scalar(parameter) {
            TypeId::I8 => ("c", "h"),
            TypeId::I16 => ("s", "t"),
            TypeId::I32 => ("i", "j"),
            TypeId::I64 => ("l", "m"),
            TypeId::HALF => ("Dh", "Dh"),
            TypeId::FLOAT => ("f", "f"),
            TypeId::DOUBLE => ("d", "d"),
            _ => return None,
        };
        let scalar = if is_signed { signed } else { unsigned };
        symbol += &match (types.shape(parameter), vectors.iter().position(|&earlier| earlier == parameter)) {
            (None, _) => scalar.into(),
            (_, Some(0)) => "S_".into(),
            (_, Some(later)) => format!("S{}_", later - 1),
            (Some((lanes @ (2 | 3 | 4 | 8 | 16), false)), None) => {
                vectors.push(parameter);
                format!("Dv{lanes}_{scalar}")
            }
            _ => return None,
        };
    }
    Some(symbol)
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
    fn a_builtin_gets_its_old_name(#[case] new: &str, #[case] old: &str) {
        assert_eq!(respelled(new, true).as_deref(), Some(old));
    }

    #[test]
    fn a_repeated_vector_is_a_back_reference() {
        let types = Types::default();
        let floats = types.vector(TypeId::FLOAT, 4);
        assert_eq!(builtin(&types, "fma", &[floats; 3], true).as_deref(), Some("_Z3fmaDv4_fS_S_"));
    }
}
