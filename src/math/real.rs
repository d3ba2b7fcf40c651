//! A software float with 32 significant bits and an exponent that never overflows.
//!
//! Every operation rounds to odd. A later rounding to f32 then equals one rounding of the exact
//! result, which is how the kernels get IEEE arithmetic.

use core::ops::{Add, Div, Mul, Neg, Sub};

use super::key::{F32_LARGEST, KEY_ZERO, Key, key_from_f32};

/// `±mantissa · 2^exponent`. The mantissa is zero or has its top bit set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Real {
    pub mantissa: u32,
    pub exponent: i32,
    pub negative: bool,
}

/// Below every other exponent, so that magnitudes order by exponent first.
pub const ZERO_EXPONENT: i32 = -(1 << 24);

#[derive(Clone, Copy, PartialEq)]
pub enum Rounding {
    NearestEven,
    Up,
}

impl Real {
    pub const ZERO: Self = Self::new(0, 0);
    pub const ONE: Self = Self::new(1, 0);
    pub const LOG2_E: Self = Self::new(0xb8aa_3b29, -31);
    pub const LN_2: Self = Self::new(0xb172_17f8, -32);

    /// `value · 2^exponent`.
    pub const fn new(value: u64, exponent: i32) -> Self {
        if value == 0 {
            return Self { mantissa: 0, exponent: ZERO_EXPONENT, negative: false };
        }
        let zeros = value.leading_zeros();
        let aligned = value << zeros;
        Self {
            mantissa: (aligned >> 32) as u32 | (aligned as u32 != 0) as u32,
            exponent: exponent + 32 - zeros as i32,
            negative: false,
        }
    }

    pub fn from_key(key: Key) -> Self {
        let magnitude = key.abs_diff(KEY_ZERO);
        let biased = (magnitude >> 23).max(1);
        let significand = magnitude - ((biased - 1) << 23);
        Self::new(significand.into(), biased as i32 - 150).signed(key < KEY_ZERO)
    }

    pub fn from_f32(value: f32) -> Self {
        Self::from_key(key_from_f32(value))
    }

    /// Rounds to an f32, saturating at the largest finite magnitude.
    pub fn to_key(self, rounding: Rounding) -> Key {
        let biased = self.exponent + 158;
        let dropped = 8 + (1 - biased).max(0) as u32;
        let (kept, rest) = if dropped > 32 {
            (0, self.mantissa.min(1))
        } else {
            let shifted = (u64::from(self.mantissa) << 32) >> dropped;
            ((shifted >> 32) as u32, shifted as u32)
        };
        let grows = match rounding {
            Rounding::NearestEven => rest | (kept & 1) > 1 << 31,
            Rounding::Up => rest != 0 && !self.negative,
        };
        let magnitude = (((biased.clamp(1, 255) - 1) as u32) << 23) + kept + u32::from(grows);
        let magnitude = magnitude.min(F32_LARGEST);
        if self.negative { KEY_ZERO - magnitude } else { KEY_ZERO + magnitude }
    }

    /// `|self| · 2^bits`, truncated and saturating.
    pub fn to_fixed(self, bits: i32) -> u32 {
        match self.exponent + bits {
            1.. => u32::MAX,
            shift => self.mantissa.unbounded_shr(shift.unsigned_abs()),
        }
    }

    pub fn is_zero(self) -> bool {
        self.mantissa == 0
    }

    pub fn is_below(self, other: Self) -> bool {
        (self - other).negative
    }

    pub fn max(self, other: Self) -> Self {
        if self.is_below(other) { other } else { self }
    }

    /// The square root of the magnitude, truncated.
    pub fn sqrt(self) -> Self {
        let shift = 32 - (self.exponent & 1);
        Self::new((u64::from(self.mantissa) << shift).isqrt(), (self.exponent - shift) >> 1)
    }

    fn signed(self, negative: bool) -> Self {
        Self { negative: negative && !self.is_zero(), ..self }
    }
}

impl Neg for Real {
    type Output = Self;

    fn neg(self) -> Self {
        self.signed(!self.negative)
    }
}

impl Add for Real {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let swap = (self.exponent, self.mantissa) < (other.exponent, other.mantissa);
        let (large, small) = if swap { (other, self) } else { (self, other) };
        let gap = (large.exponent - small.exponent).min(63);
        let whole = u64::from(small.mantissa) << 31;
        let addend = (whole >> gap) | u64::from((whole >> gap) << gap != whole);
        let base = u64::from(large.mantissa) << 31;
        let sum = if large.negative == small.negative { base + addend } else { base - addend };
        Self::new(sum, large.exponent - 31).signed(large.negative)
    }
}

impl Sub for Real {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Real {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let product = u64::from(self.mantissa) * u64::from(other.mantissa);
        Self::new(product, self.exponent + other.exponent).signed(self.negative != other.negative)
    }
}

impl Div for Real {
    type Output = Self;

    /// The divisor must not be zero.
    fn div(self, other: Self) -> Self {
        let (dividend, divisor) = (u64::from(self.mantissa) << 32, u64::from(other.mantissa));
        let quotient = ((dividend / divisor) << 1) | u64::from(dividend % divisor != 0);
        Self::new(quotient, self.exponent - other.exponent - 33)
            .signed(self.negative != other.negative)
    }
}
