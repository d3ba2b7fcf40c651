//! JSON that keeps the order of an object's members, since that is the order of the properties.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Number;

use super::Map;

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Json {
    Null,
    Bool(bool),
    Number(Number),
    String(String),
    Array(Vec<Json>),
    Object(alloc::boxed::Box<Map<String, Json>>),
}

impl Json {
    /// Some clients send a schema's text as a string.
    pub(super) fn parse(text: &str) -> serde_json::Result<Self> {
        match serde_json::from_str(text)? {
            Self::String(inner) => serde_json::from_str(&inner),
            json => Ok(json),
        }
    }

    pub(super) fn get(&self, name: &str) -> Option<&Self> {
        if let Self::Object(members) = self { members.get(name) } else { None }
    }

    pub(super) fn text(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    pub(super) fn members(&self) -> impl Iterator<Item = (&str, &Self)> {
        let members = if let Self::Object(members) = self { Some(members.iter()) } else { None };
        members.into_iter().flatten().map(|(name, value)| (name.as_str(), value))
    }

    pub(super) fn items(&self) -> &[Self] {
        if let Self::Array(items) = self { items } else { &[] }
    }

    /// Tells it from equal values elsewhere in its document.
    pub(super) fn address(&self) -> usize {
        core::ptr::from_ref(self).addr()
    }

    /// The JSON pointer to the value with this address.
    pub(super) fn pointer_to(&self, address: usize) -> Option<String> {
        if self.address() == address {
            return Some(String::new());
        }
        let in_member = self.members().find_map(|(name, value)| {
            let rest = value.pointer_to(address)?;
            Some(format!("/{}{rest}", name.replace('~', "~0").replace('/', "~1")))
        });
        let mut items = self.items().iter().enumerate();
        in_member.or_else(|| {
            items.find_map(|(index, item)| {
                item.pointer_to(address).map(|rest| format!("/{index}{rest}"))
            })
        })
    }
}

impl<'a> Deserialize<'a> for Json {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'a> Visitor<'a> for AnyValue {
    type Value = Json;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json, E> {
        Ok(Json::Number(value.into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json, E> {
        Ok(Json::Number(value.into()))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Json, E> {
        Number::from_f64(value).map(Json::Number).ok_or_else(|| E::custom("a number is not finite"))
    }

    fn visit_str<E>(self, value: &str) -> Result<Json, E> {
        Ok(Json::String(value.into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, items: A) -> Result<Json, A::Error> {
        Deserialize::deserialize(SeqAccessDeserializer::new(items)).map(Json::Array)
    }

    fn visit_map<A: MapAccess<'a>>(self, members: A) -> Result<Json, A::Error> {
        Deserialize::deserialize(MapAccessDeserializer::new(members)).map(Json::Object)
    }
}
