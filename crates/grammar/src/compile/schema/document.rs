//! What concerns a schema as a whole: its draft, and where its references lead.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::compile::json::Json;
use crate::compile::{Map, Refusal, Result, refusal};

pub struct Document<'a> {
    pub root: &'a Json,
    path: &'a str,
    /// The number of the draft that it names, if that is 7 or earlier.
    old_draft: Option<u32>,
    /// For the address of each schema with a `$ref`: the nearest schema around it that has an id.
    bases: Map<usize, &'a Json>,
    ids: Map<&'a str, &'a Json>,
    anchors: Map<(usize, String), &'a Json>,
}

impl<'a> Document<'a> {
    pub fn new(root: &'a Json, path: &'a str) -> Self {
        let named = root.get("$schema").and_then(Json::text).unwrap_or_default();
        let old_draft =
            (3..=7).find(|draft| named.contains(&format!("json-schema.org/draft-0{draft}/schema")));
        let (bases, ids, anchors) = Default::default();
        let mut document = Self { root, path, old_draft, bases, ids, anchors };
        document.index(root, root);
        document
    }

    pub fn refusal(&self, address: usize, problem: &str) -> Refusal {
        refusal(
            format!("{}{}", self.path, self.root.pointer_to(address).unwrap_or_default()),
            problem,
        )
    }

    /// Old drafts lack some keywords, and pass over all beside a `$ref`.
    pub fn has_effect(&self, schema: &Json, keyword: &str) -> bool {
        let Some(draft) = self.old_draft else { return true };
        let since = match keyword {
            "const" | "contains" | "propertyNames" => 6,
            "if" => 7,
            _ => 3,
        };
        draft >= since && (keyword == "$ref" || schema.get("$ref").is_none())
    }

    pub fn target(&self, schema: &'a Json, reference: &Json) -> Result<&'a Json> {
        let found = reference.text().and_then(|text| {
            let (id, fragment) = text.split_once('#').unwrap_or((text, ""));
            let base =
                *if id.is_empty() { self.bases.get(&schema.address()) } else { self.ids.get(id) }?;
            let fragment = percent_decoded(fragment)?;
            if !fragment.is_empty() && !fragment.starts_with('/') {
                return self.anchors.get(&(base.address(), fragment)).copied();
            }
            fragment.split('/').skip(1).try_fold(base, |part, step| {
                let step = step.replace("~1", "/").replace("~0", "~");
                part.get(&step).or_else(|| part.items().get(step.parse::<usize>().ok()?))
            })
        });
        found.ok_or_else(|| self.refusal(reference.address(), "leads to no part of this schema"))
    }

    fn index(&mut self, part: &'a Json, mut base: &'a Json) {
        let name = if self.old_draft.is_some_and(|draft| draft <= 4) { "id" } else { "$id" };
        let id = part.get(name).and_then(Json::text).filter(|_| self.has_effect(part, name));
        let (id, fragment) = id.map_or(("", ""), |id| id.split_once('#').unwrap_or((id, "")));
        if !id.is_empty() {
            base = part;
            self.ids.insert(id, part);
        }
        let anchor = part.get("$anchor").and_then(Json::text).unwrap_or(fragment);
        self.anchors.extend((!anchor.is_empty()).then(|| ((base.address(), anchor.into()), part)));
        self.bases.extend(part.get("$ref").map(|_| (part.address(), base)));
        part.members()
            .map(|(_, value)| value)
            .chain(part.items())
            .for_each(|inner| self.index(inner, base));
    }
}

fn percent_decoded(text: &str) -> Option<String> {
    let mut pieces = text.split('%');
    let mut bytes = Vec::from(pieces.next()?);
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}
