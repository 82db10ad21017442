//! Fits the signatures of intrinsics to the types of a module.

use crate::ir::{FloatKind, FunctionType, Global, Header, Type, TypeId, Types};
use crate::version::{Intrinsic, Pattern, Release, Signature};

/// A signature with its overloads filled in.
pub struct Fitted {
    pub signature: TypeId,
    /// The types that the intrinsic's name has to spell.
    pub overloads: Vec<TypeId>,
}

impl Intrinsic {
    /// The intrinsic that a declaration is of, as the release that wrote it would have seen it.
    pub fn identify(global: &Global, source: Release) -> Option<Self> {
        let longest = Self::candidates(&global.name).next()?;
        if longest.name() == global.name {
            return Some(longest);
        }
        // A vendor's release may be ahead of the one that it resembles.
        Self::candidates(&global.name).find(|candidate| candidate.is_in(source)).or(Some(longest))
    }

    /// Whether any release gave it this type, whatever its pointers point to.
    pub fn ever_had_type(self, header: &Header, actual: &FunctionType) -> bool {
        let types = &header.types;
        self.signatures().rev().any(|signature| {
            let Some(fitted) = signature.instantiate(types, actual, header.typed_pointers) else { return false };
            let expected = types.signature(fitted.signature);
            let mut parameters = actual.parameters.iter().zip(&expected.parameters);
            types.differ_only_in_pointee(actual.result, expected.result)
                && parameters.all(|(&actual, &expected)| types.differ_only_in_pointee(actual, expected))
                && self.lanes_agree(types, signature, &fitted)
        })
    }

    /// Intrinsics.td lets each overloaded number be a vector of any length, and leaves it to the verifier or the
    /// reference to say that `llvm.lrint` keeps its lanes, and that a length for `llvm.memset` has none.
    fn lanes_agree(self, types: &Types, signature: Signature, fitted: &Fitted) -> bool {
        let patterns = signature.results().chain(signature.parameters()).filter(|pattern| pattern.is_overload());
        let numbers =
            patterns.zip(&fitted.overloads).filter(|(own, _)| matches!(own, Pattern::AnyInt | Pattern::AnyFloat));
        let mut shapes = numbers.map(|(_, &ty)| types.shape(ty));
        let first = if signature.results().len() == 0 { None } else { shapes.next().flatten() };
        let may_share_exponent = self.name().ends_with(".powi") || self.name().ends_with(".ldexp");
        // Until it had vectors, the table gave `llvm.*.with.overflow` one bit whatever its operands were.
        let results = types.as_struct(types.signature(fitted.signature).result).map_or(&[][..], |own| &own.fields);
        shapes.all(|shape| shape == first || shape.is_none() && may_share_exponent)
            && (first.is_none() || results.iter().all(|&ty| types.shape(ty) == first))
            || Self::is_target_symbol(self.name().as_bytes())
    }
}

impl Signature {
    /// Whether a function type is exactly one of its overloads.
    pub fn fits(self, header: &Header, function_type: TypeId) -> bool {
        let actual = header.types.signature(function_type);
        let fitted = self.instantiate(&header.types, actual, header.typed_pointers);
        fitted.is_some_and(|fitted| fitted.signature == function_type)
    }

    /// The type that an intrinsic has when its overloads are those of `actual`. The rest of `actual` may be anything.
    /// `None` if the counts differ or an overload is of the wrong class.
    pub fn instantiate(self, types: &Types, actual: &FunctionType, typed_pointers: bool) -> Option<Fitted> {
        let actual_results = match self.results().len() {
            0 => &[],
            1 => std::slice::from_ref(&actual.result),
            count => types.as_struct(actual.result).filter(|tuple| tuple.fields.len() == count)?.fields.as_slice(),
        };
        let takes_more = actual.variadic || actual.parameters.len() > self.parameter_count();
        if takes_more && !self.is_variadic() {
            return None;
        }
        let actual_parameters = actual.parameters.get(..self.parameter_count())?;
        let actual_types = actual_results.iter().chain(actual_parameters).copied();
        let pairs = self.results().chain(self.parameters()).zip(actual_types);
        let overloads = pairs.clone().filter(|(pattern, _)| pattern.is_overload());

        let mut fitter = Fitter { types, typed_pointers, overloads: overloads.clone().map(|(_, ty)| ty).collect() };
        for (slot, (pattern, ty)) in overloads.enumerate() {
            fitter.overloads[slot] = fitter.expected(pattern, ty)?;
        }
        let expected = pairs.map(|(pattern, ty)| fitter.expected(pattern, ty)).collect::<Option<Vec<_>>>()?;
        let (results, parameters) = expected.split_at(actual_results.len());
        let result = match results {
            [] => TypeId::VOID,
            [only] => *only,
            _ if results == actual_results => actual.result,
            _ => types.tuple(results),
        };
        Some(Fitted { signature: types.function(result, parameters, self.is_variadic()), overloads: fitter.overloads })
    }
}

struct Fitter<'a> {
    types: &'a Types,
    typed_pointers: bool,
    overloads: Vec<TypeId>,
}

impl Fitter<'_> {
    fn overload(&self, number: u8) -> Option<TypeId> {
        self.overloads.get(usize::from(number)).copied()
    }

    fn pointer(&self, pointee: Option<&Pattern>, address_space: u32, actual: TypeId) -> Option<TypeId> {
        if !self.typed_pointers {
            return Some(self.types.pointer(None, address_space));
        }
        let actual_pointee = self.types.pointee(actual).unwrap_or(TypeId::I8);
        let pointee = match pointee {
            Some(pattern) => self.expected(pattern, actual_pointee)?,
            None => actual_pointee,
        };
        Some(self.types.pointer(Some(pointee), address_space))
    }

    /// The type that a pattern stands for, where a call has `actual`.
    fn expected(&self, pattern: &Pattern, actual: TypeId) -> Option<TypeId> {
        let types = self.types;
        Some(match *pattern {
            Pattern::Any | Pattern::Derived => actual,
            Pattern::AnyInt => types.int_bits(actual).map(|_| actual)?,
            Pattern::AnyFloat => types.float_kind(actual).map(|_| actual)?,
            Pattern::AnyVector => types.shape(actual).map(|_| actual)?,
            Pattern::AnyPointer { .. } if types.is_vector(actual) => return None,
            Pattern::AnyPointer { pointee } => self.pointer(pointee, types.address_space(actual)?, actual)?,
            Pattern::AnyPointers { pointee } => {
                types.shaped_like(actual, self.pointer(pointee, types.address_space(actual)?, actual)?)
            }
            Pattern::Pointer { address_space, pointee } => self.pointer(pointee, address_space, actual)?,
            Pattern::SameAs(overload) => self.overload(overload)?,
            Pattern::ElementOf(overload) => types.scalar(self.overload(overload)?),
            Pattern::LanesOf { overload, element } => {
                types.shaped_like(self.overload(overload)?, self.expected(element, types.scalar(actual))?)
            }
            Pattern::Vector { lanes, scalable, element } => {
                let element = self.expected(element, types.scalar(actual))?;
                types.intern(Type::Vector { lanes, scalable, element })
            }
            Pattern::Int(bits) => types.int(bits),
            Pattern::Half => TypeId::HALF,
            Pattern::Float => TypeId::FLOAT,
            Pattern::Double => TypeId::DOUBLE,
            Pattern::BFloat => types.intern(Type::Float(FloatKind::BFloat)),

            Pattern::Fp128 => types.intern(Type::Float(FloatKind::Quad)),
            Pattern::PpcFp128 => types.intern(Type::Float(FloatKind::PpcDoubleDouble)),
            Pattern::Mmx => types.intern(Type::Mmx),
            Pattern::Amx => types.intern(Type::Amx),
            Pattern::TargetExtension => matches!(types[actual], Type::Target(_)).then_some(actual)?,
            Pattern::Token => TypeId::TOKEN,
            Pattern::Metadata => TypeId::METADATA,
            Pattern::EmptyStruct => types.tuple(&[]),
        })
    }
}
