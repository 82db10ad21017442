//! What happens to pointers last, once no rule adds an operation.

use crate::driver::prelude::*;
use crate::passes::pointer_vectors;
use crate::passes::pointers::{add_element_types, cast_resolvers, make_typed};

pub static RULES: &[Rule] = &[
    Rule {
        id: "pointer-vectors",
        kind: Syntax,
        applies: lacks(Feature::VectorsOfAnyPointer).or(&[Feature::PointerVectors]).called("a vector of pointers"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a vector of integers, and a `getelementptr` on it is done lane by lane. LLVM 3.1 and 3.2 \
              have such vectors only of pointers to numbers, and with one index.",
        evidence: "Type.cpp, `VectorType::isValidElementType`",
        hooks: &[
            Hook::Pass { stage: Stage::Output, run: pointer_vectors::run },
            Hook::Type { when: If(is_forbidden_vector) },
            Hook::Instruction {
                opcodes: &[Opcode::Gep],
                when: If(|query, gep| is_long_vector_gep(query, *gep)),
                fix: None,
            },
            Hook::Constant {
                classes: &[ConstantClass::Expression(Opcode::Gep)],
                when: If(|query, gep| gep.operation().is_some_and(|gep| is_long_vector_gep(query, gep))),
                fix: None,
            },
        ],
    },
    Rule {
        id: "opaque-pointers",
        kind: Syntax,
        applies: about(Feature::OpaquePointers).only_if(|conversion| conversion.typed_pointers),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Each pointer gets the pointee that its uses suggest, and a `bitcast` goes wherever a use disagrees. \
              docs/pointers.md says how.",
        evidence: "OpaquePointers.rst",
        hooks: &[
            Hook::Pass { stage: Stage::Output, run: infer_pointees },
            Hook::Type { when: If(|query, ty| matches!(query.types()[ty], Type::Pointer { pointee: None, .. })) },
        ],
    },
    Rule {
        id: "implied-element-types",
        kind: Syntax,
        applies: other("a pointee that the target's assembler wants spelled out").only_if(|conversion| {
            conversion.is_text
                && conversion.typed_pointers
                && conversion.has(Feature::ExplicitAsmTypes)
                && conversion.changes_release()
        }),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "Since LLVM 14 the bitcode reader adds `elementtype` and casts an ifunc's resolver by itself, but \
              `llvm-as` demands both as written.",
        evidence: "BitcodeReader.cpp, `propagateAttributeTypes`",
        hooks: &[Hook::Pass { stage: Stage::Output, run: spell_out_pointees }],
    },
];

fn is_forbidden_vector(query: &Query, ty: TypeId) -> bool {
    let types = query.types();
    let is_number = |pointee: TypeId| matches!(types[pointee], Type::Int(_) | Type::Float(_));
    types.is_vector(ty)
        && types.address_space(ty).is_some()
        && (query.conversion.lacks(Feature::PointerVectors) || !types.pointee(ty).is_none_or(is_number))
}

fn is_long_vector_gep(query: &Query, operation: Operation) -> bool {
    // While pointers are opaque, the vector has yet to be taken apart.
    query.module.typed_pointers
        && query.types().is_vector(operation.ty)
        && operation.as_gep().is_some_and(|gep| gep.indices.len() != 1)
}

fn infer_pointees(rewriter: &mut HeaderRewriter) {
    if rewriter.typed_pointers {
        return;
    }
    if !rewriter.globals.is_empty() || rewriter.header.pool.constant_count() != 0 {
        let since = Feature::OpaquePointers.releases().oldest();
        rewriter.log.note_about(Subject::since("opaque pointers", since));
    }
    make_typed(rewriter);
}

fn spell_out_pointees(rewriter: &mut HeaderRewriter) {
    rewriter.rewrite_bodies(|rewriter| add_element_types(rewriter.editor.module, rewriter.editor.body));
    cast_resolvers(rewriter.header);
    rewriter.log.note();
}
