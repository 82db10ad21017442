//! The flags operand, whose bits mean something else for each kind of operation.

use crate::ir::{Binary, Cast, Flags, Op};
use crate::version::{Feature, Release};

/// Up to LLVM 5, the lowest bit said `fast`, and there was no other way to say `reassoc` or `afn`.
const OLD_FAST: u64 = 1;

/// The flags that take the lowest bits, in order, and whether fast-math flags follow them.
#[inline]
fn layout(op: Op) -> (&'static [Flags], bool) {
    match op {
        Op::Binary(Binary::Add | Binary::Sub | Binary::Mul | Binary::Shl) | Op::Cast(Cast::Trunc) => {
            (&[Flags::NUW, Flags::NSW], false)
        }
        Op::Binary(Binary::UDiv | Binary::SDiv | Binary::LShr | Binary::AShr) => (&[Flags::EXACT], false),
        Op::Binary(Binary::Or) => (&[Flags::DISJOINT], false),
        Op::Binary(operation) => (&[], operation.is_float()),
        Op::Cast(Cast::ZExt) => (&[Flags::NNEG], false),
        Op::Cast(Cast::UiToFp) => (&[Flags::NNEG], true),
        Op::Cast(cast) => (&[], matches!(cast, Cast::FpTrunc | Cast::FpExt | Cast::SiToFp)),
        Op::Compare(predicate) if !predicate.is_float() => (&[Flags::SAMESIGN], false),
        Op::Gep { .. } => (&[Flags::INBOUNDS, Flags::NUSW, Flags::NUW], false),
        _ => (&[], true),
    }
}

/// `None` if a bit has no known meaning.
#[inline]
pub fn decode(op: Op, operand: u64) -> Option<Flags> {
    let (low, has_fast_math) = layout(op);
    let mut flags =
        low.iter().zip(0..).filter(|(_, bit)| operand >> bit & 1 == 1).map(|(&flag, _)| flag).collect::<Flags>();
    if flags.contains(Flags::INBOUNDS) {
        flags -= Flags::NUSW;
    }
    match operand >> low.len() {
        0 => Some(flags),
        rest @ ..=0xFF if has_fast_math => {
            Some(flags | if rest & OLD_FAST != 0 { Flags::FAST } else { Flags::from_bits_retain(rest as u16) })
        }
        _ => None,
    }
}

#[inline]
pub fn encode(op: Op, mut flags: Flags, release: Release) -> u64 {
    if flags.is_empty() {
        return 0;
    }
    if flags.contains(Flags::INBOUNDS) && release.has(Feature::GepNoWrap) {
        flags |= Flags::NUSW;
    }
    let mut fast_math = u64::from((flags & Flags::FAST).bits());
    if flags.contains(Flags::FAST) && release.lacks(Feature::SeparateFastMath) {
        let contract = if release.has(Feature::ContractFlag) { Flags::CONTRACT } else { Flags::NONE };
        fast_math = OLD_FAST | u64::from((Flags::NNAN | Flags::NINF | Flags::NSZ | Flags::ARCP | contract).bits());
    }
    let (low, _) = layout(op);
    low.iter()
        .zip(0..)
        .fold(fast_math << low.len(), |operand, (&flag, bit)| operand | u64::from(flags.contains(flag)) << bit)
}
