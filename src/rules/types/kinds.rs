//! The types that some releases do not have.

use crate::driver::prelude::*;
use crate::version;

pub static RULES: &[Rule] = &[
    Rule {
        id: "half",
        kind: Syntax,
        applies: lacks(Feature::Half),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "No other type has its rounding and its place in calling conventions.",
        evidence: "LLVMBitCodes.h, `TYPE_CODE_HALF`",
        hooks: &[Hook::Type { when: If(|_, ty| ty == TypeId::HALF) }],
    },
    Rule {
        id: "token",
        kind: Syntax,
        applies: lacks(Feature::Tokens),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "An optimizer may not merge or copy a token, and no older type says so.",
        evidence: "LLVMBitCodes.h, `TYPE_CODE_TOKEN`",
        hooks: &[Hook::Type { when: If(|_, ty| ty == TypeId::TOKEN) }],
    },
    Rule {
        id: "x86-amx",
        kind: Syntax,
        applies: lacks(Feature::Amx),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Older back ends have no tile registers.",
        evidence: "LLVMBitCodes.h, `TYPE_CODE_X86_AMX`",
        hooks: &[Hook::Type { when: If(|query, ty| query.types()[ty] == Type::Amx) }],
    },
    Rule {
        id: "target-extension-types",
        kind: Syntax,
        applies: lacks(Feature::TargetTypes),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Only the back end that defines such a type knows what it stands for.",
        evidence: "LLVMBitCodes.h, `TYPE_CODE_TARGET_TYPE`",
        hooks: &[Hook::Type { when: If(|query, ty| matches!(query.types()[ty], Type::Target(_))) }],
    },
    Rule {
        id: "later-target-types",
        kind: Verifier,
        applies: other("a target extension type that the target does not know").only_if(Conversion::is_downgrade),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "A release that does not know the name gives the type no size and no way to be passed.",
        evidence: "Type.cpp, `getTargetTypeInfo`",
        hooks: &[Hook::Type { when: Named(later_target_type) }],
    },
    Rule {
        id: "integer-width",
        kind: Syntax,
        applies: other("an integer wider than the target allows"),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "The greatest width has changed twice.",
        evidence: "DerivedTypes.h, `MAX_INT_BITS`",
        hooks: &[Hook::Type { when: Named(too_wide_integer) }],
    },
    Rule {
        id: "scalable-vectors",
        kind: Syntax,
        applies: lacks(Feature::ScalableVectors),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Their length is known only at run time, so no fixed vector can stand in.",
        evidence: "LangRef, `vscale`",
        hooks: &[Hook::Type { when: If(|query, ty| query.types().is_scalable(ty)) }],
    },
    Rule {
        id: "scalable-fields",
        kind: Verifier,
        applies: lacks(Feature::ScalableFields),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Older releases allow only members of a fixed size in a struct.",
        evidence: "Type.cpp, `StructType::isValidElementType`",
        hooks: &[Hook::Type {
            when: If(|query, ty| query.types().as_struct(ty).is_some() && query.types().has_scalable_member(ty)),
        }],
    },
    Rule {
        id: "scalable-arrays",
        kind: Verifier,
        applies: lacks(Feature::ScalableArrays),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Older releases allow only elements of a fixed size in an array.",
        evidence: "Type.cpp, `ArrayType::isValidElementType`",
        hooks: &[Hook::Type {
            when: If(|query, ty| {
                matches!(query.types()[ty], Type::Array { .. }) && query.types().has_scalable_member(ty)
            }),
        }],
    },
    Rule {
        id: "label-parameters",
        kind: Verifier,
        applies: lacks(Feature::LabelParameters),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "No call could pass such an argument, and later releases reject the function type itself.",
        evidence: "Type.cpp, `FunctionType::isValidArgumentType`",
        hooks: &[Hook::Type { when: If(has_label_parameter) }],
    },
];

fn later_target_type(query: &Query, ty: TypeId) -> Option<Subject> {
    let Type::Target(target) = &query.types()[ty] else { return None };
    let since = version::target_type_since(&target.name).filter(|&since| query.conversion.loses_what_came_in(since))?;
    Some(Subject::since(format!("the type `target(\"{}\")`", target.name), since))
}

fn too_wide_integer(query: &Query, ty: TypeId) -> Option<Subject> {
    let Type::Int(bits) = query.types()[ty] else { return None };
    let fits = |release: Release| u64::from(bits) <= release.values().integer_bits;
    (!fits(query.conversion.release))
        .then(|| Subject::since(format!("an integer of {bits} bits"), Release::first(fits)))
}

fn has_label_parameter(query: &Query, ty: TypeId) -> bool {
    let is_no_value = |&parameter: &TypeId| parameter == TypeId::LABEL || query.types().is_opaque_struct(parameter);
    query.types().signature(ty).parameters.iter().any(is_no_value)
}
