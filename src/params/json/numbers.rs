//! Numbers as people write them in JSON, for serde's `serialize_with`.

use alloc::string::ToString;
use alloc::vec::Vec;

use serde::{Serialize, Serializer};
use serde_json::Value;

/// A number that a reader who rounds to f64 and then to f32 takes back exactly.
pub(crate) fn number(value: f32) -> Value {
    if !value.is_finite() {
        return value.to_string().to_ascii_lowercase().into();
    }
    let short = value.to_string().parse().ok().filter(|&short: &f64| short as f32 == value);
    short.unwrap_or(value.into()).into()
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Real(#[serde(serialize_with = "real")] pub f32);

pub(super) fn real<S: Serializer>(value: &f32, to: S) -> Result<S::Ok, S::Error> {
    number(*value).serialize(to)
}

pub(super) fn optional_real<S: Serializer>(value: &Option<f32>, to: S) -> Result<S::Ok, S::Error> {
    value.map(Real).serialize(to)
}

/// An object whose keys are token ids.
pub(super) struct Biases(pub Vec<(u32, f32)>);

impl Serialize for Biases {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|&(token, bias)| (token, Real(bias))))
    }
}
