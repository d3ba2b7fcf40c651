//! The fields with which clients ask for structured output and tool calls.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde_json::Value;
use serde_json::value::RawValue;
use tokdraw_grammar::Source;

use super::layer::{Layer, Member};
use super::reader::Reader;
use super::{Dialect, Left};
use crate::api::{Error, Result};
use crate::params::field::is_empty;
use crate::params::{Grammar, Tag};

const ANY_OBJECT: &str = r#"{"type":"object"}"#;
const NO_ARGUMENTS: &str = r#"{"type":"object","additionalProperties":false}"#;

/// How a model writes a tool call. With it, [`Layers`](crate::Layers) turns `tools` and `tool_choice` into
/// a grammar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ToolFormat {
    begin: String,
    lead: String,
    end: String,
}

impl ToolFormat {
    /// A call is `begin`, `lead` with the tool's name in place of `{name}`, the arguments, and `end`.
    pub fn new(begin: impl Into<String>, lead: impl Into<String>, end: impl Into<String>) -> Self {
        Self { begin: begin.into(), lead: lead.into(), end: end.into() }
    }

    /// That of Hermes, and of Qwen 2.5 and 3.
    pub fn hermes() -> Self {
        Self::new("<tool_call>", "\n{\"name\": \"{name}\", \"arguments\": ", "}\n</tool_call>")
    }

    /// `None` for a tool that is no function.
    fn tag(&self, tool: &str) -> Option<(String, Tag)> {
        // Chat nests the function, and responses do not.
        let function = at(tool, &["function"]).unwrap_or(tool);
        let name: String = serde_json::from_str(at(function, &["name"])?).ok()?;
        let quoted = Value::from(&*name).to_string();
        let tag =
            Tag::new(&self.begin, at(function, &["parameters"]).unwrap_or(NO_ARGUMENTS), &self.end);
        let is_function = at(tool, &["type"]).is_none_or(|kind| kind == "\"function\"");
        is_function
            .then(|| (name, tag.lead(self.lead.replace("{name}", &quoted[1..quoted.len() - 1]))))
    }
}

/// The text of what lies under these names, which keeps the order of a schema's properties.
fn at<'a>(json: &'a str, path: &[&str]) -> Option<&'a str> {
    path.iter().try_fold(json, |json, &name| {
        let members: BTreeMap<String, Option<&RawValue>> = serde_json::from_str(json).ok()?;
        Some((*members.get(name)?)?.get())
    })
}

/// The key of a grammar that the field asks for, and its value.
fn asked_for<'a>(member: Member<'a>, dialect: Dialect) -> Option<(&'static str, &'a str)> {
    let (json, value) = (member.json, member.field.value);
    let schema_of = |format: &'a str, kind: &Value| {
        let schema = at(format, &["json_schema", "schema"]).or(at(format, &["schema"]));
        let schema = match kind.as_str()? {
            "json_object" => schema.unwrap_or(ANY_OBJECT),
            "json_schema" => schema.unwrap_or("{}"),
            _ => return None,
        };
        Some(("json_schema", schema))
    };
    match (member.field.name, dialect) {
        _ if value == "" => None,
        ("format", Dialect::Ollama) => {
            Some(("json_schema", if value == "json" { ANY_OBJECT } else { json }))
        }
        (_, Dialect::Ollama) => None,
        ("response_format", _) => schema_of(json, &value["type"]),
        ("json_schema", _) => Some(("json_schema", json)),
        (_, Dialect::LlamaCpp) => None,
        ("text", _) => schema_of(at(json, &["format"])?, &value["format"]["type"]),
        ("guided_json", _) => Some(("json_schema", json)),
        ("guided_regex" | "regex", _) => Some(("regex", json)),
        ("guided_choice", _) => Some(("choice", json)),
        ("structured_outputs", _) => {
            let mut set = value
                .as_object()?
                .iter()
                .filter(|(name, value)| *name == "json" || !is_empty(value));
            match (set.next()?.0.as_str(), set.next()) {
                ("json", None) => Some(("json_schema", at(json, &["json"])?)),
                ("json_object", None) => Some(("json_schema", ANY_OBJECT)),
                ("regex", None) => Some(("regex", at(json, &["regex"])?)),
                ("choice", None) => Some(("choice", at(json, &["choice"])?)),
                _ => None,
            }
        }
        _ => None,
    }
}

impl Reader<'_> {
    /// Takes the fields that make a grammar, and leaves them with the reason if they make none.
    pub fn structured_output(&mut self, layer: &mut Layer) {
        let format = layer
            .members
            .values()
            .find_map(|&member| Some((member, asked_for(member, self.dialect)?)));
        let (tools, choice) =
            (layer.members.get("tools").copied(), layer.members.get("tool_choice").copied());
        let may_call = choice.is_none_or(|choice| choice.field.value != "none");
        let tools = tools.filter(|tools| may_call && !is_empty(tools.field.value));
        let schema = format.and_then(|(_, (key, json))| (key == "json_schema").then_some(json));
        let mut names = Vec::from_iter(format.map(|(member, _)| member.field.name));
        let grammar = match (tools.zip(self.tools), format) {
            (None, None) => return,
            (Some((tools, style)), _) => {
                names.retain(|_| schema.is_some());
                names.extend(["tools", "tool_choice", "parallel_tool_calls"]);
                let is_single = layer
                    .members
                    .get("parallel_tool_calls")
                    .is_some_and(|it| *it.field.value == false);
                self.has_text().then(|| calls(style, tools, choice, schema, is_single))
            }
            // Alone, the format would rule out the calls.
            (None, Some((member, _))) if tools.is_some() => {
                layer.members.remove(member.field.name);
                return self.leave(member, Left::NeedsMarkers);
            }
            (None, Some((_, (key, json)))) => {
                self.has_text().then(|| Grammar::from_json(&alloc::format!("{{\"{key}\":{json}}}")))
            }
        };
        for member in names.into_iter().filter_map(|name| layer.members.remove(name)) {
            match &grammar {
                None => self.leave(member, Left::NeedsTokenText),
                Some(Err(error)) => self.leave(member, Left::NotCompiled(error.clone())),
                Some(Ok(grammar)) => self.params.settings.grammar = Some(grammar.clone()),
            }
        }
    }
}

/// An answer that is no call is free text, or else a text of `schema`.
fn calls(
    style: &ToolFormat,
    tools: Member,
    choice: Option<Member>,
    schema: Option<&str>,
    is_single: bool,
) -> Result<Grammar> {
    let listed: Option<Vec<&RawValue>> = serde_json::from_str(tools.json).ok();
    let tags = listed.and_then(|listed| {
        listed.iter().map(|tool| style.tag(tool.get())).collect::<Option<Vec<_>>>()
    });
    let mut tags =
        tags.ok_or_else(|| Error::invalid("tools", "must be a list of functions with names"))?;
    let choice = choice.map(|choice| choice.field).filter(|choice| choice.value != "auto");
    let named = choice.filter(|choice| choice.value != "required");
    if let Some(choice) = named {
        tags.retain(|(name, _)| {
            choice.value["function"]["name"] == **name || choice.value["name"] == **name
        });
        if tags.is_empty() {
            return Err(choice.expected("auto, required, none or one of the tools"));
        }
    }
    Grammar::of(&Source {
        tags: Some(tags.iter().map(|(_, tag)| tag.source()).collect::<Result<_>>()?),
        json_schema: schema
            .filter(|_| choice.is_none())
            .and_then(|json| serde_json::from_str(json).ok()),
        tag_first: choice.is_some() || schema.is_some(),
        one_tag: is_single || named.is_some(),
        ..Source::default()
    })
}
