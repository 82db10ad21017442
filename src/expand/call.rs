//! A call to an intrinsic in its newest form, so that each expansion is written once.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::parameters;
use crate::driver::prelude::*;

#[derive(Clone)]
pub struct IntrinsicCall {
    pub intrinsic: Intrinsic,
    /// The type of the result.
    pub ty: TypeId,
    pub arguments: SmallVec<[Value; 6]>,
    pub attributes: Attributes,
    pub flags: Flags,
    /// The instruction of the input, unless a fix has asked for this call.
    pub original: Option<InstId>,
}

/// An intrinsic with the types of a call's result and arguments.
pub type Overload = (Intrinsic, SmallVec<[TypeId; 6]>);

#[derive(Default)]
struct WellTyped(HashMap<Overload, bool>);

impl IntrinsicCall {
    /// `None` if the callee is no intrinsic, or is called with another type than its own.
    pub fn of(rewriter: &mut Rewriter, site: &CallSite) -> Option<Self> {
        let intrinsic = site.callee.intrinsic.filter(|_| site.is_well_formed(&rewriter.query()))?.newest_spelling();
        let CallSite { ty, attributes, flags, original, .. } = *site;
        let mut call = Self { intrinsic, ty, arguments: site.arguments.clone(), attributes, flags, original };
        parameters::make_newest(rewriter, &mut call);
        Some(call)
    }

    /// The alignment that it promises for a pointer argument.
    pub fn alignment_of(&self, header: &Header, index: usize) -> u64 {
        header.attributes.number(self.attributes, Slot::parameter(index), Attr::Align).unwrap_or(1)
    }

    pub fn overload(&self, rewriter: &Rewriter) -> Overload {
        let arguments = self.arguments.iter().map(|&argument| rewriter.type_of(argument));
        (self.intrinsic, std::iter::once(self.ty).chain(arguments).collect())
    }

    /// Whether any release gave the intrinsic these types. Expansions take them on trust.
    pub fn is_well_typed(&self, rewriter: &mut Rewriter) -> bool {
        let header = rewriter.header();
        let overload = self.overload(rewriter);
        *rewriter.cache::<WellTyped>().0.entry(overload).or_insert_with_key(|(intrinsic, types)| {
            let actual = FunctionType { result: types[0], parameters: types[1..].into(), variadic: false };
            intrinsic.ever_had_type(header, &actual)
        })
    }
}

/// Replaces a call with what an expansion makes of it.
pub fn expand_with(
    rewriter: &mut Rewriter,
    site: &CallSite,
    expansion: impl FnOnce(&mut Rewriter, &IntrinsicCall) -> Option<Value>,
) -> Repair {
    let Some(call) =
        IntrinsicCall::of(rewriter, site).filter(|call| !site.is_terminator && call.is_well_typed(rewriter))
    else {
        return Repair::Declined;
    };
    expansion(rewriter, &call).filter(|&result| site.ty == TypeId::VOID || rewriter.type_of(result) == site.ty).into()
}

/// Emits a call to an intrinsic in its newest form, or what stands in for it. `None` if nothing can.
pub fn call_intrinsic(
    rewriter: &mut Rewriter,
    intrinsic: impl Into<Intrinsic>,
    ty: TypeId,
    arguments: &[Value],
) -> Option<Value> {
    call_intrinsic_with_flags(rewriter, intrinsic, Flags::NONE, ty, arguments)
}

pub fn call_intrinsic_with_flags(
    rewriter: &mut Rewriter,
    intrinsic: impl Into<Intrinsic>,
    flags: Flags,
    ty: TypeId,
    arguments: &[Value],
) -> Option<Value> {
    let site = CallSite { flags, ..CallSite::request(rewriter, intrinsic.into(), ty, arguments) };
    rewriter.request(&site)
}
