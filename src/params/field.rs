//! Reading JSON values as parameters, with errors that name the field.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde_json::{Map, Value};

use crate::api::real_number;
use crate::api::{Error, Result};

/// A member of a JSON object.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub name: &'a str,
    pub value: &'a Value,
}

pub type Object = Map<String, Value>;

/// Parses a JSON object, and tidies it as below.
pub fn parse_object(text: &str) -> Result<Object> {
    match serde_json::from_str(text.trim_start_matches('\u{feff}')) {
        Ok(Value::Object(mut object)) => {
            tidy(&mut object);
            Ok(object)
        }
        Ok(_) => Err(Error::invalid("JSON", "an object is expected")),
        Err(cause) => Err(Error::invalid("JSON", cause.to_string())),
    }
}

/// At every depth, drops members that are `null`, and turns a count such as `5.0` into `5`.
pub(crate) fn tidy(object: &mut Object) {
    fn tidy_value(value: &mut Value) {
        // Above 2^53 a float may not be the number that was written.
        let is_count = |&float: &f64| {
            (float as u64 as f64).to_bits() == float.to_bits() && float < 9_007_199_254_740_992.0
        };
        match value {
            Value::Object(object) => tidy(object),
            Value::Array(items) => items.iter_mut().for_each(tidy_value),
            _ => {
                if let Some(count) = value.as_f64().filter(is_count) {
                    *value = (count as u64).into();
                }
            }
        }
    }
    object.retain(|_, value| !value.is_null());
    object.values_mut().for_each(tidy_value);
}

pub fn fields(object: &Object) -> impl Iterator<Item = Field<'_>> {
    object.iter().map(|(name, value)| Field { name, value })
}

/// Whether it is zero, false or holds nothing.
pub(crate) fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(flag) => !flag,
        Value::Number(number) => number.as_f64() == Some(0.0),
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.is_empty(),
    }
}

impl<'a> Field<'a> {
    pub fn expected(self, what: &str) -> Error {
        let shown: String = self.value.to_string().chars().take(40).collect();
        Error::invalid(self.name, format!("must be {what}, but is {shown}"))
    }

    /// A number, or the name of one that JSON lacks. Validation refuses those where it must.
    pub fn real(self) -> Result<f32> {
        let number = self.value.as_f64().map(|number| number as f32);
        number
            .or_else(|| self.value.as_str().and_then(real_number::named))
            .ok_or_else(|| self.expected("a number"))
    }

    pub fn whole(self) -> Result<u64> {
        self.value.as_u64().ok_or_else(|| self.expected("a whole number from 0 to 2^64 - 1"))
    }

    pub fn count(self) -> Result<u32> {
        let count = self.whole().ok().and_then(|whole| whole.try_into().ok());
        count.ok_or_else(|| self.expected("a whole number from 0 to 2^32 - 1"))
    }

    /// −1 is another way to say off, and any k past the vocabulary keeps everything.
    pub fn top_k(self) -> Result<u32> {
        if self.value.as_f64() == Some(-1.0) {
            return Ok(0);
        }
        let k = self.whole().map_err(|_| self.expected("a whole number, or -1 for off"))?;
        Ok(k.try_into().unwrap_or(u32::MAX))
    }

    pub fn flag(self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn list<T>(self, read: impl Fn(Self) -> Result<T>) -> Result<Vec<T>> {
        let items = self.value.as_array().ok_or_else(|| self.expected("a list"))?;
        items.iter().map(|value| read(Self { value, ..self })).collect()
    }

    pub fn tokens(self) -> Result<Vec<u32>> {
        self.list(Self::count)
    }

    pub fn text(self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.expected("a string"))
    }

    pub fn strings(self) -> Result<Vec<String>> {
        self.list(|field| field.text().map(String::from))
    }

    /// A list, or what would be its only item.
    pub fn one_or_more<T>(self, read: impl Fn(Self) -> Result<T>) -> Result<Vec<T>> {
        if self.value.is_array() { self.list(read) } else { Ok(alloc::vec![read(self)?]) }
    }

    pub fn pair(self) -> Result<[Self; 2]> {
        let pair = self.list(Ok)?.try_into();
        pair.map_err(|_| self.expected("a list of pairs"))
    }

    pub fn is_negative(self) -> bool {
        self.value.as_f64().is_some_and(|number| number < 0.0)
    }

    /// A count, where any negative number stands for no limit.
    pub fn limit(self) -> Result<Option<u32>> {
        (!self.is_negative()).then(|| self.count()).transpose()
    }

    pub fn object(self) -> Result<&'a Object> {
        self.value.as_object().ok_or_else(|| self.expected("an object"))
    }

    pub fn biases(self) -> Result<Vec<(u32, f32)>> {
        let bias = |entry: Field| {
            let not_an_id = || {
                Error::invalid(
                    self.name,
                    format!("the key {} is not a token id", Value::from(entry.name)),
                )
            };
            Ok((
                entry.name.parse().map_err(|_| not_an_id())?,
                Field { name: self.name, ..entry }.real()?,
            ))
        };
        fields(self.object()?).map(bias).collect()
    }
}
