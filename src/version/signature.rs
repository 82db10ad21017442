//! The signatures of intrinsics, parsed at build time. docs/adding-a-release.md explains their notation.

use super::packed::{Offsets, generated};

include!(concat!(env!("OUT_DIR"), "/patterns.rs"));

/// For each signature: the number of results, whether it is variadic, and an [`Entry`] for each result and parameter.
static SIGNATURES: &[u8] = generated!("signatures.bytes");
static SIGNATURE_OFFSETS: Offsets = Offsets(generated!("signatures.offsets"));

/// A little-endian position in `PATTERNS`, and whether the parameter is `immarg`.
type Entry = [u8; 3];

/// What a result or a parameter of an intrinsic may be. The `Any` patterns are the overloads, which are numbered from
/// 0, results first. A pointee counts only where pointers are typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Any,
    AnyInt,
    AnyFloat,
    AnyVector,
    AnyPointer {
        pointee: Option<&'static Pattern>,
    },
    /// A pointer or a vector of them.
    AnyPointers {
        pointee: Option<&'static Pattern>,
    },
    /// The type of an overload.
    SameAs(u8),
    /// The element type of an overload.
    ElementOf(u8),
    /// As many lanes as an overload has, or a scalar if that is one.
    LanesOf {
        overload: u8,
        element: &'static Pattern,
    },
    /// Derived from an overload in some other way, and taken on trust.
    Derived,
    Pointer {
        address_space: u32,
        pointee: Option<&'static Pattern>,
    },
    Vector {
        lanes: u32,
        scalable: bool,
        element: &'static Pattern,
    },
    Int(u32),
    Half,
    BFloat,
    Float,
    Double,

    Fp128,
    PpcFp128,
    Mmx,
    Amx,
    TargetExtension,
    Token,
    Metadata,
    EmptyStruct,
}

impl Pattern {
    /// Whether the name of the intrinsic spells the type.
    pub fn is_overload(&self) -> bool {
        use Pattern::*;
        matches!(self, Any | AnyInt | AnyFloat | AnyVector | AnyPointer { .. } | AnyPointers { .. })
    }
}

/// The type of an intrinsic in some release. Each is stored once, so equal signatures have the same number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature(pub(super) u16);

struct Parts {
    results: &'static [Entry],
    parameters: &'static [Entry],
    is_variadic: bool,
}

fn pattern_of(&[low, high, _]: &Entry) -> &'static Pattern {
    &PATTERNS[usize::from(u16::from_le_bytes([low, high]))]
}

impl Signature {
    fn parts(self) -> Parts {
        let bytes = &SIGNATURES[SIGNATURE_OFFSETS.range(self.0)];
        let (results, parameters) = bytes[2..].as_chunks().0.split_at(bytes[0].into());
        Parts { results, parameters, is_variadic: bytes[1] != 0 }
    }

    /// Several results form a struct.
    pub fn results(self) -> impl ExactSizeIterator<Item = &'static Pattern> + Clone {
        self.parts().results.iter().map(pattern_of)
    }

    /// The fixed parameters.
    pub fn parameters(self) -> impl ExactSizeIterator<Item = &'static Pattern> + Clone {
        self.parts().parameters.iter().map(pattern_of)
    }

    pub fn parameter_count(self) -> usize {
        self.parts().parameters.len()
    }

    pub fn is_variadic(self) -> bool {
        self.parts().is_variadic
    }

    /// The positions of the `immarg` parameters.
    pub fn immediates(self) -> impl Iterator<Item = usize> {
        let parameters = self.parts().parameters.iter().enumerate();
        parameters.filter_map(|(position, &[.., is_immediate])| (is_immediate != 0).then_some(position))
    }

    pub fn is_overloaded(self) -> bool {
        self.results().chain(self.parameters()).any(Pattern::is_overload)
    }

    /// Whether it has `x86_mmx`, and becomes `newer` when that is read as `<1 x i64>` and pointers as opaque.
    pub fn is_mmx_form_of(self, newer: Self) -> bool {
        let upgraded = |pattern: &Pattern| match *pattern {
            Pattern::Mmx => Pattern::Vector { lanes: 1, scalable: false, element: &Pattern::Int(64) },
            Pattern::Pointer { address_space, .. } => Pattern::Pointer { address_space, pointee: None },
            other => other,
        };
        self.results().chain(self.parameters()).any(|&pattern| pattern == Pattern::Mmx)
            && self.results().map(upgraded).eq(newer.results().map(upgraded))
            && self.parameters().map(upgraded).eq(newer.parameters().map(upgraded))
            && !newer.results().chain(newer.parameters()).any(|&pattern| pattern == Pattern::Mmx)
            && self.immediates().eq(newer.immediates())
    }
}
