use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::distance::{FAR, Scale, key_within};
use super::fixed::{WEIGHT_BITS, exp2_neg, log2, neg_log2, weight};
use super::key::*;
use super::noise::{exponential, gumbel, noise_ceiling, score, threefry};
use super::penalty::saturate;
use super::real::{Real, Rounding};
use super::sums::mass_share;

fn to_f64(real: Real) -> f64 {
    f64::from(real.mantissa)
        * f64::from(real.exponent).exp2()
        * if real.negative { -1.0 } else { 1.0 }
}

fn finite() -> impl Strategy<Value = f32> {
    use prop::num::f32::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL, ZERO};
    prop_oneof![
        POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO,
        -30f32..30.0,
        (-9..9).prop_map(|n| n as f32)
    ]
}

/// The known answers that the generator's authors publish with Random123.
#[test]
fn threefry_gives_its_published_answers() {
    assert_eq!(threefry([0, 0], [0, 0]), [0x6b20_0159, 0x99ba_4efe]);
    assert_eq!(threefry([!0, !0], [!0, !0]), [0x1cb9_96fc, 0xbb00_2be7]);
    assert_eq!(
        threefry([0x1319_8a2e, 0x0370_7344], [0x243f_6a88, 0x85a3_08d3]),
        [0xc492_3a9c, 0x483d_f7a0]
    );
}

#[test]
fn keys_read_the_special_values() {
    assert_eq!(key_from_f32(-0.0), key_from_f32(0.0));
    assert_eq!(key_from_f32(f32::INFINITY), key_from_f32(f32::MAX));
    assert_eq!(key_from_f32(f32::MIN), KEY_LOWEST);
    for masked in [f32::NAN, -f32::NAN, f32::NEG_INFINITY] {
        assert_eq!(key_from_f32(masked), KEY_MASKED);
    }
    assert_eq!(
        [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX].map(|x| is_bad(x.to_bits())),
        [true, true, false, false]
    );
}

#[test]
fn every_f16_widens_exactly() {
    for bits in 0..=u16::MAX {
        let (ours, theirs) = (f32::from_bits(widen_f16(bits)), half::f16::from_bits(bits).to_f32());
        assert!(
            ours.to_bits() == theirs.to_bits() || ours.is_nan() && theirs.is_nan(),
            "{bits:#x}"
        );
    }
}

#[test]
fn weight_is_monotone_and_accurate_at_every_fraction() {
    assert_eq!((weight(0), weight(FAR)), (1 << WEIGHT_BITS, 0));
    for distance in
        (1..=(1 << 24) + 1).chain((1..64).flat_map(|bits| (bits << 24) - 1..=(bits << 24) + 1))
    {
        assert!(weight(distance) <= weight(distance - 1), "{distance}");
    }
    for distance in (0..1 << 24).step_by(97) {
        let exact = (f64::from(WEIGHT_BITS) - f64::from(distance) / 16_777_216.0).exp2();
        assert!((weight(distance) as f64 / exact - 1.0).abs() < 1.1e-6, "{distance}");
    }
}

#[test]
fn a_single_power_is_more_accurate_than_a_weight() {
    for distance in (0..8u32 << 24).step_by(9973) {
        let power = exp2_neg(Real::new(distance.into(), -24));
        let exact = (-f64::from(distance) / 16_777_216.0).exp2();
        assert!((to_f64(power) / exact - 1.0).abs() < 2e-7, "{distance}");
    }
}

#[test]
fn the_logarithm_is_monotone_across_every_step_of_its_polynomial() {
    // Between steps it is a product with a constant slope, so only the seams can reverse.
    for step in 0..1u64 << 24 {
        let seam = (1 << 63) + (step << 39);
        assert!(
            neg_log2(seam) >= neg_log2(seam + 1) && neg_log2(seam - 1) >= neg_log2(seam),
            "{step}"
        );
    }
    for power in 2..64 {
        assert_eq!(neg_log2(1 << power), (64 - power) << 58);
        assert!(neg_log2((1 << power) - 1) >= neg_log2(1 << power));
    }
}

#[test]
fn the_generator_s_extreme_outputs_give_usable_noise() {
    let (least, most) = (exponential(u64::MAX), exponential(0));
    assert_eq!(most, 60 << 58);
    let (luckiest, unluckiest) = (gumbel(least / 32), gumbel(most / 32 + most));
    assert_eq!(luckiest, 63 << 24);
    assert!(unluckiest > 0 && unluckiest < 1 << 21);
    assert!(score(FAR, luckiest) < score(0, unluckiest), "a far token never wins");
    assert!(noise_ceiling(u32::MAX) >= luckiest);
}

#[test]
fn no_noise_passes_its_block_s_ceiling() {
    // The ceiling sees 24 bits, and the luckiest block that shares them has all the others set.
    for high in (0..1u64 << 24).step_by(5).chain((1 << 24) - 4096..1 << 24) {
        let random = (high << 40) | ((1 << 40) - 1);
        assert!(gumbel(exponential(random) / 32) <= noise_ceiling((random >> 32) as u32), "{high}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 50_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn soft_float_equals_rust_s(a in finite(), b in finite()) {
        let (x, y, nearest) = (Real::from_f32(a), Real::from_f32(b), |real: Real| real.to_key(Rounding::NearestEven));
        prop_assert_eq!(nearest(x + y), key_from_f32(saturate(a + b)));
        prop_assert_eq!(nearest(x - y), key_from_f32(saturate(a - b)));
        prop_assert_eq!(nearest(x * y), key_from_f32(saturate(a * b)));
        if b != 0.0 {
            prop_assert_eq!(nearest(x / y), key_from_f32(saturate(a / b)));
        }
        prop_assert_eq!(key_from_f32(a).cmp(&key_from_f32(b)), a.partial_cmp(&b).unwrap());
    }

    #[test]
    fn a_cut_is_the_lowest_key_within_the_gap(first in -1e5f32..1e5, gap in 1e-3f32..100.0) {
        let (cut, exact) = (key_within(key_from_f32(first), Real::from_f32(gap)), f64::from(first) - f64::from(gap));
        prop_assert!(f64::from(key_to_f32(cut)) >= exact && f64::from(key_to_f32(cut - 1)) < exact);
    }

    #[test]
    fn distance_is_monotone_and_accurate(a in finite(), b in finite(), temperature in prop_oneof![1e-5f32..4.0, 1f32..3e38]) {
        let (first, key) = (key_from_f32(a.max(b)), key_from_f32(a.min(b)));
        let scale = Scale::new(first, Real::from_f32(temperature));
        prop_assert!(scale.distance(key - 1) >= scale.distance(key) || key == KEY_LOWEST);
        let exact = (f64::from(a) - f64::from(b)).abs() / f64::from(temperature) / std::f64::consts::LN_2;
        prop_assert!((f64::from(scale.distance(key)) / 16_777_216.0 - exact.min(64.0)).abs() < 5e-7);
    }

    #[test]
    fn logarithms_and_roots_are_accurate(value in 1e-38f32..3e38, small in 1e-6f32..4.0) {
        for value in [value, small] {
            prop_assert!((to_f64(log2(Real::from_f32(value))) - f64::from(value).log2()).abs() < 4e-7);
            prop_assert!((to_f64(Real::from_f32(value).sqrt()) / f64::from(value).sqrt() - 1.0).abs() < 1e-9);
        }
    }

    #[test]
    fn a_share_of_the_mass_is_its_exact_ceiling(numerator in 0u32..=1 << 24, mass in 1u64..=1 << 63) {
        let exact = (u128::from(numerator) * u128::from(mass)).div_ceil(1 << 24);
        prop_assert_eq!(u128::from(mass_share(numerator as f32 / 16_777_216.0, mass)), exact);
    }
}
