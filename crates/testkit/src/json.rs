//! JSON that may hold millions of logits, read without a tree of values.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use tokdraw::internals::requests::Field;

/// The most bytes in a request, or in a logits file of text.
pub const LONGEST_TEXT: usize = 64 << 20;

/// Quotes Python's bare `NaN`, `Infinity` and `-Infinity`, which makes the text JSON.
pub fn quote_non_finite(text: &str) -> Cow<'_, str> {
    if !text.contains("NaN") && !text.contains("Infinity") {
        return text.into();
    }
    let (mut quoted, mut rest) = (String::new(), text);
    let (mut in_string, mut escaped) = (false, false);
    while let Some(next) = rest.chars().next() {
        let words = ["NaN", "Infinity", "-Infinity"];
        if let Some(word) = words.into_iter().find(|word| !in_string && rest.starts_with(word)) {
            quoted.extend(["\"", word, "\""]);
            rest = &rest[word.len()..];
            continue;
        }
        in_string ^= next == '"' && !escaped;
        escaped = in_string && next == '\\' && !escaped;
        quoted.push(next);
        rest = &rest[next.len_utf8()..];
    }
    quoted.into()
}

/// The text of an object's member, and how many members the object has.
pub fn find_member<'a>(text: &'a str, name: &str) -> serde_json::Result<(Option<&'a str>, usize)> {
    struct Finder<'n>(&'n str);

    impl<'a> Visitor<'a> for Finder<'_> {
        type Value = (Option<&'a str>, usize);

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("an object")
        }

        fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let (mut found, mut count) = (None, 0);
            while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
                found = (name == self.0).then(|| value.get()).or(found);
                count += 1;
            }
            Ok((found, count))
        }
    }

    let mut reader = serde_json::Deserializer::from_str(text);
    let found = reader.deserialize_map(Finder(name))?;
    reader.end().map(|()| found)
}

/// Nested lists of numbers, equally long at each depth.
#[derive(Default)]
pub struct Numbers {
    pub shape: Vec<usize>,
    pub values: Vec<f32>,
    /// The depth at which the numbers are, once one is read.
    depth: Option<usize>,
}

impl Numbers {
    pub fn parse(text: &str) -> serde_json::Result<Self> {
        let (mut numbers, mut reader) = (Self::default(), serde_json::Deserializer::from_str(text));
        Item { numbers: &mut numbers, depth: 0, index: 0 }.deserialize(&mut reader)?;
        reader.end().map(|()| numbers)
    }
}

struct Item<'a> {
    numbers: &'a mut Numbers,
    depth: usize,
    index: usize,
}

impl Item<'_> {
    fn push<E: de::Error>(self, value: f32) -> Result<(), E> {
        if *self.numbers.depth.get_or_insert(self.depth) != self.depth {
            return Err(E::custom("the rows are ragged: numbers and lists are mixed"));
        }
        self.numbers.values.push(value);
        Ok(())
    }
}

impl<'a> DeserializeSeed<'a> for Item<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, from: D) -> Result<(), D::Error> {
        if self.depth == 0 { from.deserialize_seq(self) } else { from.deserialize_any(self) }
    }
}

impl<'a> Visitor<'a> for Item<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(if self.depth == 0 { "a list" } else { "a number" })
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.push(value as f32)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<(), E> {
        self.push(Field { name: "a logit", value: &name.into() }.real().map_err(E::custom)?)
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        let Self { numbers, depth, index: row } = self;
        let mut index = 0;
        while items.next_element_seed(Item { numbers, depth: depth + 1, index })?.is_some() {
            index += 1;
        }
        numbers.shape.resize(numbers.shape.len().max(depth + 1), 0);
        match std::mem::replace(&mut numbers.shape[depth], index) {
            _ if index == 0 => Err(de::Error::custom("a row is empty")),
            others if others == 0 || others == index => Ok(()),
            others => Err(de::Error::custom(format_args!(
                "the rows are ragged: row {row} has {index} entries and row 0 has {others}"
            ))),
        }
    }
}
