//! An f32 through serde. JSON has no infinities, so text formats get their names.

use alloc::string::{String, ToString};

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serializer};

#[doc(hidden)]
pub fn serialize<S: Serializer>(value: &f32, to: S) -> Result<S::Ok, S::Error> {
    if value.is_finite() || !to.is_human_readable() {
        to.serialize_f32(*value)
    } else {
        to.serialize_str(&value.to_string())
    }
}

pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<f32, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Written {
        Number(f32),
        Name(String),
    }

    if !from.is_human_readable() {
        return f32::deserialize(from);
    }
    match Written::deserialize(from)? {
        Written::Number(number) => Ok(number),
        Written::Name(name) => {
            named(&name).ok_or_else(|| D::Error::invalid_value(Unexpected::Str(&name), &"a number"))
        }
    }
}

/// What is not finite, as Rust, Python and JavaScript spell it.
pub fn named(name: &str) -> Option<f32> {
    let size = match &*name.strip_prefix(['+', '-']).unwrap_or(name).to_ascii_lowercase() {
        "inf" | "infinity" => f32::INFINITY,
        "nan" => f32::NAN,
        _ => return None,
    };
    Some(if name.starts_with('-') { -size } else { size })
}
