//! The integer arithmetic that defines every result, bit for bit.
//!
//! Each file has a twin of the same name in `shaders/shared/`. Changing a bit here changes the
//! tokens of seeded requests.

pub mod decay;
pub mod distance;
pub mod fixed;
pub mod key;
pub mod noise;
pub mod penalty;
pub mod raw_mass;
pub mod real;
pub mod sums;

#[cfg(test)]
mod tests;
