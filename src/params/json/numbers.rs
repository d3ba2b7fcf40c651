//! Numbers as people write them in JSON, for serde's `with`.

use alloc::string::ToString;
use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::api::{Error, Result};
use crate::params::field::Field;

/// A number that a reader who rounds to f64 and then to f32 takes back exactly.
pub(crate) fn number(value: f32) -> Value {
    if !value.is_finite() {
        return value.to_string().to_ascii_lowercase().into();
    }
    let short = value.to_string().parse().ok().filter(|&short: &f64| short as f32 == value);
    short.unwrap_or(value.into()).into()
}

/// Reads as other runtimes' fields are read. Serde's path names the field.
fn read<'a, D: Deserializer<'a>, T>(from: D, rule: fn(Field) -> Result<T>) -> Result<T, D::Error> {
    rule(Field { name: "", value: &Value::deserialize(from)? }).map_err(|error| match error {
        Error::Invalid { problem, .. } => D::Error::custom(problem),
        other => D::Error::custom(other),
    })
}

pub(super) fn top_k<'a, D: Deserializer<'a>>(from: D) -> Result<u32, D::Error> {
    read(from, |field| field.top_k())
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Real(#[serde(with = "real")] pub f32);

pub(super) mod real {
    use super::*;

    pub fn serialize<S: Serializer>(value: &f32, to: S) -> Result<S::Ok, S::Error> {
        number(*value).serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<f32, D::Error> {
        read(from, |field| field.real())
    }
}

pub(super) mod optional_real {
    use super::*;

    pub fn serialize<S: Serializer>(value: &Option<f32>, to: S) -> Result<S::Ok, S::Error> {
        value.map(Real).serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Option<f32>, D::Error> {
        real::deserialize(from).map(Some)
    }
}

/// An object whose keys are token ids.
pub(super) struct Biases(pub Vec<(u32, f32)>);

impl Serialize for Biases {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|&(token, bias)| (token, Real(bias))))
    }
}

impl<'a> Deserialize<'a> for Biases {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        read(from, |field| field.biases().map(Self))
    }
}
