//! Monotone fixed-point powers and logarithms, from polynomials that need only 32-bit products.

use super::real::Real;

/// Distances, scores and noise count bits (powers of two) with this many fractional bits.
pub(crate) const FRACTION_BITS: u32 = 24;
/// The first token weighs `2^WEIGHT_BITS`, so the largest vocabulary sums to at most 2^63.
pub(crate) const WEIGHT_BITS: u32 = 43;
pub(crate) const LOG_FRACTION_BITS: u32 = 58;

/// Minimax fit of `(2^x − 1) / x` on 0..1 in Q31, highest power first. All positive, so monotone.
pub(crate) const EXP2_TERMS: [i32; 5] =
    [4_035_810, 19_308_005, 119_869_703, 515_738_105, 1_488_532_025];
/// Minimax fit of `−log2(1 − u) / u` in `x = 2u`, on 0..1 in Q30, highest power first.
pub(crate) const LOG2_TERMS: [i32; 8] = [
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
pub(crate) fn mul_fraction(value: i32, fraction: u32) -> i32 {
    let high = value >> 16;
    high * (fraction >> 16) as i32
        + ((high * (fraction & 0xffff) as i32) >> 16)
        + (((value as u32 & 0xffff) * (fraction >> 16)) >> 16) as i32
}

/// [`mul_fraction`] with one product, for the polynomial's small terms (below 2^25).
#[inline(always)]
fn mul_fraction_roughly(value: i32, fraction: u32) -> i32 {
    (((value as u32 >> 9) * (fraction >> 16)) >> 7) as i32
}

/// `2^−distance` as a Q31 mantissa in 1..2 and the number of halvings still to apply.
#[inline(always)]
pub(crate) fn exp2_parts(distance: u32) -> (u32, u32) {
    let x = distance.wrapping_neg() << (32 - FRACTION_BITS);
    let mut sum = EXP2_TERMS[1] + mul_fraction_roughly(EXP2_TERMS[0], x);
    sum = EXP2_TERMS[2] + mul_fraction_roughly(sum, x);
    sum = EXP2_TERMS[3] + mul_fraction(sum, x);
    sum = EXP2_TERMS[4] + mul_fraction(sum, x);
    let halvings = (distance + ((1 << FRACTION_BITS) - 1)) >> FRACTION_BITS;
    ((1 << 31) + mul_fraction(sum, x) as u32, halvings)
}

/// `2^(WEIGHT_BITS − distance)`, truncated.
#[inline(always)]
pub(crate) fn weight(distance: u32) -> u64 {
    weight_of_parts(exp2_parts(distance))
}

#[inline(always)]
pub(crate) fn weight_of_parts((mantissa, halvings): (u32, u32)) -> u64 {
    (u64::from(mantissa) << (WEIGHT_BITS - 31)) >> halvings.min(63)
}

/// `−log2(fraction / 2^64)` with `LOG_FRACTION_BITS` fractional bits; `fraction` is at least 2.
///
/// Exact at powers of two, and precise in relative terms near 1, where rare tokens are decided.
pub(crate) fn neg_log2(fraction: u64) -> u64 {
    let halvings = (fraction - 1).leading_zeros();
    let shortfall = (fraction << halvings).wrapping_neg();
    // Only 24 bits reach the polynomial, so each step outweighs its rounding errors.
    let x = (shortfall >> 31) as u32 & !0xff;
    let slope = LOG2_TERMS.iter().fold(0, |sum, term| term + mul_fraction(sum, x));
    let rest = (u128::from(shortfall) * slope as u128) >> (94 - LOG_FRACTION_BITS);
    (u64::from(halvings) << LOG_FRACTION_BITS) + rest as u64
}

/// `log2` of a positive number.
pub(crate) fn log2(value: Real) -> Real {
    let ceiling = value.exponent + 32;
    let whole = Real::new(ceiling.unsigned_abs().into(), 0);
    let below = Real::new(neg_log2(u64::from(value.mantissa) << 32), -(LOG_FRACTION_BITS as i32));
    (if ceiling < 0 { -whole } else { whole }) - below
}

/// `2^−|bits|`, with `bits` capped at 128.
pub(crate) fn exp2_neg(bits: Real) -> Real {
    let (mantissa, halvings) = exp2_parts(bits.to_fixed(FRACTION_BITS as i32).min(1 << 31));
    Real::new(mantissa.into(), -31 - halvings as i32)
}
