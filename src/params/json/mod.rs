//! Parameters through serde, as the fields of a request file. A binary format holds their JSON.

pub(crate) mod read;
pub(crate) mod write;

use alloc::string::{String, ToString};

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use super::Params;
use super::field::parse_object;
use crate::api::error::Error;

impl Serialize for Params {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let fields = Value::Object(self.to_fields());
        if to.is_human_readable() { fields.serialize(to) } else { fields.to_string().serialize(to) }
    }
}

impl<'a> Deserialize<'a> for Params {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        let object = if from.is_human_readable() {
            Map::deserialize(from)?
        } else {
            parse_object(&String::deserialize(from)?).map_err(D::Error::custom)?
        };
        Self::new()
            .with_fields(&object, |field| Err(Error::invalid(field.name, "is not a parameter")))
            .map_err(D::Error::custom)
    }
}
