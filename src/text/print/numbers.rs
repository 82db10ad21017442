//! Integers of any width, and floats.

use crate::bitstream::unfold_sign;
use crate::ir::FloatKind;

/// An integer from its words, least significant first. Missing words are zero.
pub fn integer(words: &[u64], bits: u64, is_signed: bool) -> String {
    let words = &words[..words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1)];
    let low = words.iter().take(2).rfold(0, |wide, &word| wide << 64 | u128::from(word));
    match bits {
        1..=128 if is_signed => ((low << (128 - bits)) as i128 >> (128 - bits)).to_string(),
        _ if words.len() <= 2 => low.to_string(),
        // Decimal digits would take quadratic time, and an integer can have millions of bits.
        _ => words.iter().rfold(String::from("u0x"), |digits, word| digits + &format!("{word:016X}")),
    }
}

/// An integer whose words are sign-folded, as in records.
pub fn folded_integer(folded: &[u64], bits: u64, is_signed: bool) -> String {
    let mut words: Vec<_> = folded.iter().map(|&word| unfold_sign(word) as u64).collect();
    if let Some(top) = usize::try_from(bits / 64).ok().and_then(|index| words.get_mut(index)) {
        *top &= (1 << (bits % 64)) - 1;
    }
    integer(&words, bits, is_signed)
}

/// A float from its words, least significant first.
pub fn float(kind: FloatKind, words: &[u64]) -> String {
    let [low, high] = [0, 1].map(|index| words.get(index).copied().unwrap_or(0));
    match kind {
        FloatKind::Half => format!("0xH{low:04X}"),
        FloatKind::BFloat => format!("0xR{low:04X}"),
        FloatKind::Single => double(widened(low as u32)),
        FloatKind::Double => double(low),
        FloatKind::X86Extended => format!("0xK{high:04X}{low:016X}"),
        FloatKind::Quad => format!("0xL{low:016X}{high:016X}"),
        FloatKind::PpcDoubleDouble => format!("0xM{low:016X}{high:016X}"),
    }
}

/// Assembly writes a `float` as the `double` of equal value. A hardware conversion would quiet a signalling NaN.
fn widened(bits: u32) -> u64 {
    match f32::from_bits(bits) {
        number if number.is_nan() => u64::from(bits >> 31) << 63 | 0x7FF << 52 | u64::from(bits & 0x7F_FFFF) << 29,
        number => f64::from(number).to_bits(),
    }
}

/// A `half` as the `double` of equal value.
pub fn widened_half(bits: u64) -> String {
    let (sign, exponent, fraction) = (bits >> 15 << 63, bits >> 10 & 0x1F, bits & 0x3FF);
    double(
        sign | match exponent {
            0 => (fraction as f64 / f64::from(1 << 24)).to_bits(),
            0x1F => 0x7FF << 52 | fraction << 42,
            _ => (exponent + 1023 - 15) << 52 | fraction << 42,
        },
    )
}

fn double(bits: u64) -> String {
    let number = f64::from_bits(bits);
    if !number.is_finite() {
        return format!("0x{bits:016X}");
    }
    // These are the fewest digits that give the number back, but LLVM also insists on a point.
    let shortest = format!("{number:?}");
    if shortest.contains('.') { shortest } else { shortest.replace('e', ".0e") }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(&[0xFF], 8, "-1")]
    #[case(&[u64::MAX], 128, "18446744073709551615")]
    #[case(&[u64::MAX, 1], 65, "-1")]
    #[case(&[7, 0, 0], 256, "7")]
    #[case(&[1, 0, 2], 256, "u0x000000000000000200000000000000000000000000000001")]
    fn integers_keep_their_value(#[case] words: &[u64], #[case] bits: u64, #[case] text: &str) {
        assert_eq!(integer(words, bits, true), text);
    }

    #[rstest]
    #[case(FloatKind::Double, 1e300f64.to_bits(), "1.0e300")]
    #[case(FloatKind::Double, (-0f64).to_bits(), "-0.0")]
    #[case(FloatKind::Single, 0.1f32.to_bits().into(), "0.10000000149011612")]
    #[case(FloatKind::Single, 0x7FA0_0000, "0x7FF4000000000000")]
    fn floats_keep_their_bits(#[case] kind: FloatKind, #[case] bits: u64, #[case] text: &str) {
        assert_eq!(float(kind, &[bits]), text);
    }
}
