//! What a library's tags say about a function, from its module's metadata. An error is the obstacle, as a noun phrase.

use bstr::{BStr, ByteSlice};

use crate::air::{Description, Entry, Versions};
use crate::container::metallib::{Attribute, Constant, FUNCTION_KINDS, NewFunction, Patch};
use crate::ir::{Build, Header, Value};

/// Each scalar's `MTLDataType`. Its vectors of two, three and four follow it.
const DATA_TYPES: [(&str, u8); 12] = [
    ("float", 0x03),
    ("half", 0x10),
    ("int", 0x1D),
    ("uint", 0x21),
    ("short", 0x25),
    ("ushort", 0x29),
    ("char", 0x2D),
    ("uchar", 0x31),
    ("bool", 0x35),
    ("long", 0x51),
    ("ulong", 0x55),
    ("bfloat", 0x79),
];

/// Parameters that are attributes too, but whose tags no source shows.
const UNKNOWN_INPUTS: [&str; 3] = ["air.patch_control_point_input", "air.patch_input", "air.stage_in"];

/// All but its module.
pub fn describe(module: &Header, entry: Entry, versions: &Versions) -> Result<NewFunction, String> {
    let function = &module[entry.function];
    if !function.has_body || function.name.is_empty() || function.name.contains(&0) {
        return Err("an entry point without a body or a name".into());
    }
    if let Some(key) = UNKNOWN_INPUTS.iter().find(|key| entry.parameters(module).any(|parameter| parameter.has(key))) {
        return Err(format!("a parameter that is `{key}`, which only Apple's `metallib` can describe,"));
    }
    let kind = FUNCTION_KINDS.iter().position(|kind| entry.list.strip_prefix("air.") == Some(kind)).unwrap_or_default();
    let constants = module.named_list("air.function_constants").iter().map(|&node| constant(module, node));
    let attributes = entry.parameters(module).filter(|parameter| parameter.has("air.vertex_input")).map(attribute);
    let patch = entry.properties(module).find(|property| property.has("air.patch")).map(patch);
    let Versions { air, language, .. } = versions;
    Ok(NewFunction {
        name: function.name.clone(),
        kind: kind as u8,
        versions: [air.0, air.1, language.0, language.1].map(|number| number as u16),
        constants: constants
            .collect::<Option<_>>()
            .ok_or("a function constant without a known type, a name or an index")?,
        attributes: attributes.collect::<Option<_>>().ok_or("a vertex input without a known type or an index")?,
        patch: patch.map(|own| own.ok_or("a patch of an unknown shape or size")).transpose()?,
        module: Vec::new(),
    })
}

fn data_type(name: &BStr) -> Option<u8> {
    let (scalar, lanes) = match name.split_last()? {
        (digit @ b'2'..=b'4', scalar) => (scalar, digit - b'0'),
        _ => (name.as_bytes(), 1),
    };
    DATA_TYPES.iter().find(|(own, _)| own.as_bytes() == scalar).map(|(_, first)| first + lanes - 1)
}

/// From `!{ptr addrspace(2) @initializer, !"float", !"name", i32 index, i1 required}`.
fn constant(module: &Header, node: Value) -> Option<Constant> {
    let scope = module.scope();
    let &[_, ty, name, index, ref rest @ ..] = scope.tuple(node) else { return None };
    Some(Constant {
        name: scope.string(name).filter(|name| !name.contains(&0))?.into(),
        data_type: data_type(scope.string(ty)?)?,
        index: scope.wrapped_unsigned(index)?.try_into().ok()?,
        is_required: rest.first().is_none_or(|&required| scope.wrapped_unsigned(required) != Some(0)),
    })
}

fn attribute(parameter: Description) -> Option<Attribute> {
    Some(Attribute {
        name: Some(parameter.text("air.arg_name").unwrap_or_default()).filter(|name| !name.contains(&0))?.into(),
        data_type: data_type(parameter.text("air.arg_type_name")?)?,
        index: parameter.number("air.location_index")?.try_into().ok()?,
    })
}

fn patch(property: Description) -> Option<Patch> {
    let shape = property.text("air.patch").filter(|&shape| shape == "triangle" || shape == "quad")?;
    let control_points = Some(property.number("air.patch_control_point").unwrap_or(0)).filter(|&count| count < 64)?;
    Some(Patch { is_quad: shape == "quad", control_points: control_points as u8 })
}
