//! The fields that reading leaves to the caller.

use alloc::string::String;
use core::fmt;

use crate::api::Error;

/// A field of a request or of a config that tokdraw does not serve.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LeftField {
    /// Its name in [`Reading::left`](crate::Reading::left).
    pub name: String,
    /// Where it stands, such as `request.options.num_ctx` or `generation_config.max_time`.
    pub path: String,
    /// Its value, as the JSON that was given.
    pub value: String,
    /// Why it is left.
    pub why: Left,
}

/// Why a field is left to the caller.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Left {
    /// tokdraw does not know the name, which may be misspelt.
    Unknown,
    /// It is known, but this dialect does not read it or it is the runtime's work, as `n` is.
    NotServed,
    /// It needs [`Config::token_text`](crate::Config::token_text).
    NeedsTokenText,
    /// It needs the end tokens of a [`generation_config`](crate::Layers::generation_config).
    NeedsConfig,
    /// It needs the model's markers of thoughts or of tool calls: see [`Layers::thinking`](crate::Layers::thinking)
    /// and `Layers::tools`.
    NeedsMarkers,
    /// It asks for a grammar that cannot be compiled, for this reason.
    NotCompiled(Error),
    /// The caller asked for that: see [`Layers::leave`](crate::Layers::leave).
    Asked,
}

impl fmt::Display for Left {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Unknown => "is not a known field",
            Self::NotServed => "is the runtime's to serve",
            Self::NeedsTokenText => "needs the tokens' text",
            Self::NeedsConfig => "needs the model's generation config",
            Self::NeedsMarkers => "needs the model's markers",
            Self::NotCompiled(error) => return write!(formatter, "cannot be compiled: {error}"),
            Self::Asked => "is left as the caller asked",
        })
    }
}
