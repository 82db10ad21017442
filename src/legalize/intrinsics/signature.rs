//! Fits the signatures in versions/intrinsics/ to actual types. docs/adding-a-release.md explains their notation.

use smallvec::SmallVec;

use crate::ir::{FloatKind, FunctionType, Type, TypeId, Types};

const IMMEDIATE: char = '#';

/// A signature with its overloads filled in.
pub struct Fitted {
    pub signature: TypeId,
    /// The types that the intrinsic's name has to spell.
    pub overloads: Vec<TypeId>,
}

/// The patterns of the results and of the fixed parameters, and whether more may follow.
fn split(written: &str) -> (SmallVec<[&str; 2]>, SmallVec<[&str; 8]>, bool) {
    let (results, parameters) = written.trim_end_matches(')').split_once('(').unwrap_or_default();
    let list = |text| str::split(text, ',').filter(|&pattern: &&str| !matches!(pattern, "" | "..."));
    let unmarked = list(parameters).map(|pattern| pattern.trim_start_matches(IMMEDIATE));
    (list(results).collect(), unmarked.collect(), parameters.ends_with("..."))
}

/// The positions of the parameters that take only a number.
pub fn immediates(written: &str) -> impl Iterator<Item = usize> {
    let parameters = written.split_once('(').unwrap_or_default().1.split(',');
    parameters.enumerate().filter(|(_, pattern)| pattern.starts_with(IMMEDIATE)).map(|(position, _)| position)
}

pub fn parameter_count(written: &str) -> usize {
    split(written).1.len()
}

/// The type that an intrinsic has when its overloads are those of `actual`. The rest of `actual` may be anything.
/// `None` if the counts differ or an overload is of the wrong class.
pub fn instantiate(types: &Types, written: &str, actual: &FunctionType, typed_pointers: bool) -> Option<Fitted> {
    let (results, parameters, variadic) = split(written);
    let actual_results = match results.len() {
        0 => &[],
        1 => std::slice::from_ref(&actual.result),
        count => types.as_struct(actual.result).filter(|fields| fields.fields.len() == count)?.fields.as_slice(),
    };
    let takes_more = actual.variadic || actual.parameters.len() > parameters.len();
    let actual_parameters = actual.parameters.get(..parameters.len()).filter(|_| variadic || !takes_more)?;
    let pairs =
        || results.iter().chain(&parameters).copied().zip(actual_results.iter().chain(actual_parameters).copied());

    let is_overload = |&(pattern, _): &(&str, TypeId)| pattern.starts_with("any");
    let mut fitter =
        Fitter { types, typed_pointers, overloads: pairs().filter(is_overload).map(|(_, ty)| ty).collect() };
    for (slot, (pattern, ty)) in pairs().filter(is_overload).enumerate() {
        fitter.overloads[slot] = fitter.expected(pattern, ty)?;
    }
    let expected = pairs().map(|(pattern, ty)| fitter.expected(pattern, ty)).collect::<Option<Vec<_>>>()?;
    let (results, parameters) = expected.split_at(results.len());
    let result = match results {
        [] => TypeId::VOID,
        [only] => *only,
        _ if results == actual_results => actual.result,
        _ => types.tuple(results),
    };
    Some(Fitted { signature: types.function(result, parameters, variadic), overloads: fitter.overloads })
}

struct Fitter<'a> {
    types: &'a Types,
    typed_pointers: bool,
    overloads: Vec<TypeId>,
}

impl Fitter<'_> {
    fn overload(&self, number: &str) -> Option<TypeId> {
        self.overloads.get(number.parse::<usize>().ok()?).copied()
    }

    fn pointer(&self, pointee: Option<&str>, space: u32, actual: TypeId) -> Option<TypeId> {
        let own = self.types.pointee(actual).unwrap_or(TypeId::I8);
        let pointee =
            pointee.filter(|_| self.typed_pointers).map_or(Some(own), |pattern| self.expected(pattern, own))?;
        Some(self.types.pointer(self.typed_pointers.then_some(pointee), space))
    }

    fn expected(&self, pattern: &str, actual: TypeId) -> Option<TypeId> {
        let types = self.types;
        let (head, inner) = pattern.split_once(':').map_or((pattern, None), |(head, inner)| (head, Some(inner)));
        let (word, number) = head.split_at(head.find(|c: char| c.is_ascii_digit()).unwrap_or(head.len()));
        let float = |kind: FloatKind| Some(types.intern(Type::Float(kind)));
        match (word, number) {
            ("any" | "_", _) => Some(actual),
            ("anyint", _) => types.int_bits(actual).map(|_| actual),
            ("anyfloat", _) => types.float_kind(actual).map(|_| actual),
            ("anyvector", _) => types.shape(actual).map(|_| actual),
            ("anyptr", _) if !types.is_vector(actual) => self.pointer(inner, types.space(actual)?, actual),
            ("anyptrs", _) => Some(types.shaped_like(actual, self.pointer(inner, types.space(actual)?, actual)?)),
            ("p", _) => self.pointer(inner, number.parse().unwrap_or(0), actual),
            ("=", _) => self.overload(number),
            ("element", _) => Some(types.scalar(self.overload(number)?)),
            ("lanes", _) => {
                Some(types.shaped_like(self.overload(number)?, self.expected(inner?, types.scalar(actual))?))
            }
            ("v" | "nxv", _) => {
                let element = self.expected(inner?, types.scalar(actual))?;
                Some(types.intern(Type::Vector { lanes: number.parse().ok()?, scalable: word == "nxv", element }))
            }
            ("i", _) => Some(types.int(number.parse().ok()?)),
            ("f", "16") => Some(TypeId::HALF),
            ("f", "32") => Some(TypeId::FLOAT),
            ("f", "64") => Some(TypeId::DOUBLE),
            ("f", "80") => float(FloatKind::X86Extended),
            ("f", _) => float(FloatKind::Quad),
            ("bf", _) => float(FloatKind::BFloat),
            ("ppcf", _) => float(FloatKind::PpcDoubleDouble),
            ("mmx", _) => Some(types.intern(Type::Mmx)),
            ("amx", _) => Some(types.intern(Type::Amx)),
            ("target", _) => matches!(types[actual], Type::Target(_)).then_some(actual),
            ("token", _) => Some(TypeId::TOKEN),
            ("metadata", _) => Some(TypeId::METADATA),
            ("{}", _) => Some(types.tuple(&[])),
            _ => None,
        }
    }
}
