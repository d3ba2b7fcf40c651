//! The integer arithmetic that defines every result, bit for bit.
//!
//! Each file has a twin of the same name in `shaders/shared/`. Changing a bit here changes the
//! tokens of seeded requests.

pub(crate) mod decay;
pub(crate) mod distance;
pub(crate) mod fixed;
pub(crate) mod key;
pub(crate) mod noise;
pub(crate) mod penalty;
pub(crate) mod real;
pub(crate) mod sums;

#[cfg(test)]
mod tests;
