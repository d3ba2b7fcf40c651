//! The ranges that real-valued parameters must lie in.

use alloc::format;

use crate::api::{Error, Result};

pub(crate) struct Range {
    low: f32,
    high: f32,
    wording: &'static str,
}

pub(crate) const ANY: Range = Range { low: f32::MIN, high: f32::MAX, wording: "finite" };
pub(crate) const UNIT: Range = Range { low: 0.0, high: 1.0, wording: "from 0 to 1" };
pub(crate) const NON_NEGATIVE: Range = Range { low: 0.0, wording: "finite and at least 0", ..ANY };
pub(crate) const AT_LEAST_ONE: Range = Range { low: 1.0, wording: "finite and at least 1", ..ANY };
pub(crate) const POSITIVE: Range =
    Range { low: f32::from_bits(1), wording: "finite and above 0", ..ANY };

pub(crate) const SHARE: Range = Range { high: 1.0, wording: "above 0 and at most 1", ..POSITIVE };

impl Range {
    pub fn check(&self, name: &str, value: f32) -> Result<()> {
        if (self.low..=self.high).contains(&value) {
            return Ok(());
        }
        // Rust's own formatting of floats would add 5 kB to what browsers download.
        let problem =
            format!("must be {}, but is {}", self.wording, zmij::Buffer::new().format(value));
        Err(Error::invalid(name, problem))
    }
}
