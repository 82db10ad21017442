//! DXC lays a vector out like an array of its elements, whatever its datalayout says. LLVM aligns it by its size.

use hashbrown::HashMap;

use super::leaves_dxil;
use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[Rule {
    id: "dxil-vector-layout",
    kind: Meaning,
    applies: other("a pointer cast that relies on DXC's layout of vectors")
        .only_if(|conversion| leaves_dxil(conversion) && conversion.source_has_typed_pointers),
    machines: Machines::Only(&[Arch::Dxil]),
    treatment: Treatment::Refused,
    why: "A library may use `[9 x float]` as `[3 x <3 x float>]`, which LLVM pads to twelve. Without such a cast the \
          difference does not show, since each variable is reached only through its own type.",
    evidence: "DXC's DataLayout.h, `getTypeSizeInBits`",
    hooks: &[Hook::Pass { stage: Stage::Input, run: refuse_casts }],
}];

/// The datalayout as DXC takes it.
pub(super) fn as_in_dxc(layout: &DataLayout) -> DataLayout {
    let mut own = layout.clone();
    own.aligns_vectors_as_elements = true;
    own
}

/// The size that DXC gives a type, unless LLVM puts one of its numbers elsewhere.
pub(super) fn dense_size(types: &Types, layout: &DataLayout, ty: TypeId) -> Option<u64> {
    let size = |layout: &DataLayout| layout.extent(types, ty, &mut HashMap::new()).map(|extent| extent.size);
    // The padding of a lone vector comes after all its elements.
    size(&as_in_dxc(layout)).filter(|&own| types.is_vector(ty) || Some(own) == size(layout))
}

fn refuse_casts(rewriter: &mut HeaderRewriter) {
    let types = &rewriter.types;
    let layout = &rewriter.conversion.source_layout;
    let is_padded = |ty: TypeId| types.is_aggregate(ty) && dense_size(types, layout, ty).is_none();
    let relies_on_layout = |scope: Scope, cast: Operation| {
        let pointees = || types.pointee(scope.type_of(cast.operands[0])).zip(types.pointee(cast.ty));
        // Lifetime markers take an `i8*`.
        cast.op == Op::Cast(Cast::Bitcast)
            && pointees().is_some_and(|(from, to)| to != TypeId::I8 && (is_padded(from) || is_padded(to)))
    };
    let found = rewriter.survey(|query, body| {
        let constants = body
            .order()
            .iter()
            .flat_map(|&id| body.operands(id))
            .filter_map(|&operand| query.constant(operand)?.operation());
        let mut operations = body.order().iter().map(|&id| *body.instruction(id)).chain(constants);
        operations.any(|operation| relies_on_layout(query.scope, operation)).then_some(body.function)
    });
    for function in found.into_iter().flatten() {
        rewriter.log.place = Some(function);
        rewriter.log.refuse(Subject::Rule);
    }
}
