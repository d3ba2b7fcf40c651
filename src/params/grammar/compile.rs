//! Making grammars.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;

use serde_json::value::RawValue;
use tokdraw_grammar::Source;

use super::{Compiled, Grammar};
use crate::api::{Error, Result};

/// JSON between two texts, such as a tool call. See [`Grammar::tags`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Tag {
    begin: String,
    lead: String,
    json_schema: String,
    end: String,
}

impl Tag {
    /// Wherever `begin` appears, a text of the schema and then `end` follow.
    pub fn new(
        begin: impl Into<String>,
        json_schema: impl Into<String>,
        end: impl Into<String>,
    ) -> Self {
        Self {
            begin: begin.into(),
            lead: String::new(),
            json_schema: json_schema.into(),
            end: end.into(),
        }
    }

    /// Text that comes between `begin` and the JSON. Tags with one `begin` can differ in it.
    pub fn lead(self, lead: impl Into<String>) -> Self {
        Self { lead: lead.into(), ..self }
    }

    pub(crate) fn source(&self) -> Result<tokdraw_grammar::Tag<'_>> {
        let Self { begin, lead, end, .. } = self.clone();
        Ok(tokdraw_grammar::Tag { begin, lead, json_schema: raw(&self.json_schema)?, end })
    }
}

fn raw(schema: &str) -> Result<&RawValue> {
    let read = serde_json::from_str(schema.trim_start_matches('\u{feff}'));
    read.map_err(|cause| Error::invalid("grammar.json_schema", cause.to_string()))
}

#[allow(clippy::missing_errors_doc, reason = "they are those of `from_json`")]
impl Grammar {
    /// The JSON texts that a schema allows. It fails as [`from_json`](Self::from_json) does.
    pub fn json_schema(schema: &str) -> Result<Self> {
        Self::of(&Source { json_schema: Some(raw(schema)?), ..Source::default() })
    }

    /// The texts that match whole, in the syntax of the `regex` crate.
    pub fn regex(regex: &str) -> Result<Self> {
        Self::of(&Source { regex: Some(regex.into()), ..Source::default() })
    }

    /// One of these texts.
    pub fn choice(texts: impl IntoIterator<Item: Into<String>>) -> Result<Self> {
        Self::of(&Source {
            choice: Some(texts.into_iter().map(Into::into).collect()),
            ..Source::default()
        })
    }

    /// Any text, in which these tags are well formed.
    pub fn tags(tags: &[Tag]) -> Result<Self> {
        Self::of(&Source {
            tags: Some(tags.iter().map(Tag::source).collect::<Result<_>>()?),
            ..Source::default()
        })
    }

    pub(crate) fn of(source: &Source) -> Result<Self> {
        // Its keys are strings, so this cannot fail.
        Self::from_json(&serde_json::to_string(source).unwrap_or_default())
    }
}

fn compile(json: &str) -> Result<Arc<Compiled>> {
    let tokdraw_grammar::Compiled { words, tag_texts } =
        tokdraw_grammar::compile(json).map_err(|it| {
            Error::invalid(
                if it.path.is_empty() { "grammar".into() } else { format!("grammar.{}", it.path) },
                it.problem,
            )
        })?;
    Ok(Arc::new(Compiled { source: json.into(), words, tag_texts }))
}

#[cfg(not(feature = "std"))]
pub(super) fn shared(json: &str) -> Result<Arc<Compiled>> {
    compile(json)
}

/// Clients send one schema again and again, so a grammar that is still in use is not compiled anew.
#[cfg(feature = "std")]
pub(super) fn shared(json: &str) -> Result<Arc<Compiled>> {
    use std::collections::VecDeque;
    use std::sync::{Mutex, PoisonError, Weak};

    const MOST_KEPT: usize = 256;
    static LATEST: Mutex<VecDeque<Weak<Compiled>>> = Mutex::new(VecDeque::new());
    let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = latest().iter().filter_map(Weak::upgrade).find(|it| it.source == json) {
        return Ok(known);
    }
    let (compiled, mut latest) = (compile(json)?, latest());
    latest.retain(|it| it.strong_count() > 0);
    latest.truncate(MOST_KEPT - 1);
    latest.push_front(Arc::downgrade(&compiled));
    Ok(compiled)
}
