//! Monotone fixed-point powers and logarithms, from polynomials that need only 32-bit products.

use super::real::Real;

/// Distances, scores and noise count bits (powers of two) with this many fractional bits.
pub const FRACTION_BITS: u32 = 24;
/// The first token weighs `2^WEIGHT_BITS`, so the largest vocabulary sums to at most 2^63.
pub const WEIGHT_BITS: u32 = 43;
pub const LOG_FRACTION_BITS: u32 = 58;
/// The fractional bits of a power's mantissa.
pub const MANTISSA_BITS: u32 = 30;

/// A fit of `(2^x − 1) / x` at the 256ths of 0..1, highest power first: in Q16, Q24 and then Q32.
pub const EXP2_TERMS: [u32; 5] = [122, 151_412, 239_653_383, 1_031_492_221, 2_977_063_820];
/// The slope of `2^x` within a 256th, in Q16. It is the steepest that overshoots no next 256th.
pub const EXP2_SLOPE: u32 = 45_488;
/// Minimax fit of `−log2(1 − u) / u` in `x = 2u`, on 0..1 in Q30, highest power first.
pub const LOG2_TERMS: [i32; 8] = [
    14_436_148,
    -26_336_846,
    37_958_805,
    3_958_058,
    52_511_337,
    128_582_691,
    387_291_450,
    1_549_082_005,
];

/// `value · fraction / 2^32`, at most 3 too low, and monotone in `value`.
#[inline(always)]
pub fn mul_fraction(value: i32, fraction: u32) -> i32 {
    let high = value >> 16;
    high * (fraction >> 16) as i32
        + ((high * (fraction & 0xffff) as i32) >> 16)
        + (((value as u32 & 0xffff) * (fraction >> 16)) >> 16) as i32
}

/// `2^−distance` as a mantissa in 1..2 and the number of halvings still to apply.
///
/// A whole row may be weighed, so each step takes one product: the polynomial sees only the top
/// eight bits of the fraction, and a straight line serves for the rest.
#[inline(always)]
pub fn exp2_parts(distance: u32) -> (u32, u32) {
    let x = distance.wrapping_neg();
    let (coarse, fine) = ((x >> 16) & 0xff, x & 0xffff);
    let mut sum = (EXP2_TERMS[0] * coarse + EXP2_TERMS[1]) * coarse + EXP2_TERMS[2];
    sum = (sum >> 8) * coarse + EXP2_TERMS[3];
    sum = (sum >> 8) * coarse + EXP2_TERMS[4];
    let power = (1 << MANTISSA_BITS) + (((sum >> 8) * coarse) >> 2);
    let rise = ((power >> 15) * ((fine * EXP2_SLOPE) >> 16)) >> 9;
    (power + rise, (distance + ((1 << FRACTION_BITS) - 1)) >> FRACTION_BITS)
}

/// `2^(WEIGHT_BITS − distance)`, truncated.
#[inline(always)]
pub fn weight(distance: u32) -> u64 {
    weight_of_parts(exp2_parts(distance))
}

#[inline(always)]
pub fn weight_of_parts((mantissa, halvings): (u32, u32)) -> u64 {
    (u64::from(mantissa) << (WEIGHT_BITS - MANTISSA_BITS)) >> halvings.min(63)
}

/// `−log2(fraction / 2^64)` with `LOG_FRACTION_BITS` fractional bits; `fraction` is at least 2.
///
/// Exact at powers of two, and precise in relative terms near 1, where rare tokens are decided.
pub fn neg_log2(fraction: u64) -> u64 {
    let halvings = (fraction - 1).leading_zeros();
    let shortfall = (fraction << halvings).wrapping_neg();
    // Only 24 bits reach the polynomial, so each step outweighs its rounding errors.
    let x = (shortfall >> 31) as u32 & !0xff;
    let slope = LOG2_TERMS.iter().fold(0, |sum, term| term + mul_fraction(sum, x));
    let rest = (u128::from(shortfall) * slope as u128) >> (94 - LOG_FRACTION_BITS);
    (u64::from(halvings) << LOG_FRACTION_BITS) + rest as u64
}

/// `log2` of a positive number.
pub fn log2(value: Real) -> Real {
    let ceiling = value.exponent + 32;
    let whole = Real::new(ceiling.unsigned_abs().into(), 0);
    let below = Real::new(neg_log2(u64::from(value.mantissa) << 32), -(LOG_FRACTION_BITS as i32));
    (if ceiling < 0 { -whole } else { whole }) - below
}

/// `2^−|bits|`, with `bits` capped at 128.
///
/// A weight's error of 1e-6 would be too much for an entropy of 10, so one Newton step follows.
pub fn exp2_neg(bits: Real) -> Real {
    let capped = bits.to_fixed(FRACTION_BITS as i32).min(1 << 31);
    let (mantissa, halvings) = exp2_parts(capped);
    let guess = Real::new(mantissa.into(), -((MANTISSA_BITS + halvings) as i32));
    let excess = log2(guess) + Real::new(capped.into(), -(FRACTION_BITS as i32));
    guess - guess * (excess * Real::LN_2)
}
