//! The compiler, in the order of its work:
//!
//! 1. `schema` turns keywords into `values`, which are unions of shapes. `text` gives it sets of strings.
//! 2. `shapes` keeps those that can occur, so that no text runs into a dead end.
//! 3. `spots` says what may follow at each spot of a shape, and `subsets` joins spots into states.
//! 4. `spelling` turns characters into bytes, and `tables` lays out the words.

mod json;
mod schema;
mod shapes;
mod spelling;
mod spots;
mod subsets;
mod tables;
mod text;
mod values;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::Cell;

pub use json::Json;
use schema::Reader;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use shapes::Shapes;
use spots::{Language, Top, Wrapped};
use text::dfa::Dfa;

type Map<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;
type Set<T> = indexmap::IndexSet<T, foldhash::fast::RandomState>;
type Result<T> = core::result::Result<T, Refusal>;

/// Why a grammar cannot be compiled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Refusal {
    /// Such as `regex` or `json_schema/properties/tags/uniqueItems`.
    pub path: String,
    pub problem: String,
}

fn refusal(path: impl Into<String>, problem: impl Into<String>) -> Refusal {
    Refusal { path: path.into(), problem: problem.into() }
}

/// A count of the compiler's steps, which bounds its time and memory alike on every machine.
#[derive(Default)]
struct Work(Cell<usize>);

impl Work {
    const MOST: usize = 30_000_000;

    fn spend(&self, steps: usize) -> Result<()> {
        self.0.set(self.0.get().saturating_add(steps));
        if self.0.get() > Self::MOST {
            return Err(refusal(
                "",
                "is too large: it takes over the limit of 30 million steps to compile",
            ));
        }
        Ok(())
    }
}

/// A grammar as a request file has it.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regex: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choice: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(borrow)]
    pub json_schema: Option<&'a RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tags: Option<Vec<Tag<'a>>>,
    /// Whether the answer starts with a tag, or else is a text of `json_schema`.
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    pub tag_first: bool,
    /// Whether the answer ends with its first tag.
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    pub one_tag: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tag<'a> {
    pub begin: String,
    /// Text that must follow `begin`, before the JSON.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub lead: String,
    #[serde(borrow)]
    pub json_schema: &'a RawValue,
    pub end: String,
}

pub struct Compiled {
    pub words: Vec<u32>,
    /// The texts around the tags' JSON, which may name special tokens. Empty unless it has tags.
    pub tag_texts: Vec<String>,
}

/// Compiles the JSON of a [`Source`].
pub fn compile(json: &str) -> Result<Compiled> {
    if json.len() > crate::SOURCE_BYTES as usize {
        let problem =
            format!("{} bytes are above the limit of {}", json.len(), crate::SOURCE_BYTES);
        return Err(refusal("", problem));
    }
    let source: Source = serde_json::from_str(json).map_err(|it| refusal("", it.to_string()))?;
    let (work, has_options) = (Work::default(), source.tag_first || source.one_tag);
    let of_text = |dfa: Dfa| match dfa.is_empty() {
        true => Err(refusal("", "allows no text")),
        false => subsets::build(&Language::of_text(dfa), &work),
    };
    let (name, words) = match (&source.regex, &source.choice, &source.json_schema, &source.tags) {
        (Some(regex), None, None, None) if !has_options => {
            ("regex", text::regex::whole(regex, &work).and_then(of_text))
        }
        (None, Some(choice), None, None) if !has_options => {
            ("choice", Dfa::of_strings(choice.iter().map(String::as_str), &work).and_then(of_text))
        }
        (None, None, Some(_), None) if !has_options => ("json_schema", of_json(&source, &work)),
        (None, None, schema, Some(_)) if schema.is_none() || source.tag_first => {
            ("tags", of_json(&source, &work))
        }
        _ => return Err(refusal("", "must have one of regex, choice, json_schema and tags")),
    };
    let words = words.map_err(|it| it.or_at(name))?;
    let texts = source.tags.into_iter().flatten().flat_map(|tag| [tag.begin + &tag.lead, tag.end]);
    Ok(Compiled { words, tag_texts: texts.collect() })
}

impl Refusal {
    /// Gives it a path, unless it has one.
    fn or_at(self, path: impl Into<String>) -> Self {
        if self.path.is_empty() { Self { path: path.into(), ..self } } else { self }
    }
}

fn of_json(source: &Source, work: &Work) -> Result<Vec<u32>> {
    let tags = source.tags.as_deref().unwrap_or_default();
    if source.tags.is_some() && (tags.is_empty() || tags.iter().any(|tag| tag.begin.is_empty())) {
        return Err(refusal("", "must list a tag, and no begin may be empty"));
    }
    let tagged = tags.iter().enumerate().map(|(index, tag)| {
        (format!("tags/{index}/json_schema"), &tag.json_schema, [&*tag.begin, &tag.lead, &tag.end])
    });
    let bare = source.json_schema.iter().map(|schema| ("json_schema".into(), schema, [""; 3]));
    let (mut shapes, mut wrapped) = (Shapes::default(), Vec::new());
    for (path, text, [begin, lead, end]) in tagged.chain(bare) {
        let schema = Json::parse(text.get()).map_err(|it| refusal(&path, it.to_string()))?;
        let node = shapes.add(Reader::new(&schema, &path, work)?).map_err(|it| it.or_at(&path))?;
        wrapped.push(Wrapped {
            begin: begin.as_bytes(),
            lead: lead.as_bytes(),
            node,
            end: end.as_bytes(),
        });
    }
    let top = Top::Json {
        wrapped,
        starts_free: !tags.is_empty() && !source.tag_first,
        ends_free: !source.one_tag,
    };
    subsets::build(&Language { shapes, top }, work)
}
