//! One JSON object of settings, whose fields are taken one by one so that the rest can be told.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde_json::value::RawValue;

use crate::api::{Error, Result};
use crate::params::field::{Field, Object, fields, parse_object};

/// An object both as tidy values and as it was written.
pub(super) struct Document<'a> {
    path: String,
    object: Object,
    written: BTreeMap<String, &'a RawValue>,
}

impl<'a> Document<'a> {
    pub fn parse(path: &str, json: &'a str) -> Result<Self> {
        let object = parse_object(json).map_err(|error| Error::invalid(path, error.to_string()))?;
        let written = serde_json::from_str(json.trim_start_matches('\u{feff}'));
        let written = written.map_err(|cause| Error::invalid(path, cause.to_string()))?;
        Ok(Self { path: path.into(), object, written })
    }

    pub fn layer(&self) -> Layer<'_> {
        let mut layer = Layer::default();
        layer.members.extend(fields(&self.object).map(|field| {
            (field.name, Member { field, json: self.written[field.name].get(), within: &self.path })
        }));
        layer
    }
}

#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub field: Field<'a>,
    pub json: &'a str,
    /// The path of the object that holds it.
    pub within: &'a str,
}

impl<'a> Member<'a> {
    pub fn path(self) -> String {
        format!("{}.{}", self.within, self.field.name)
    }

    pub fn document(self) -> Result<Document<'a>> {
        self.field.object().and_then(|_| Document::parse(&self.path(), self.json))
    }
}

#[derive(Default)]
pub(super) struct Layer<'a> {
    /// Those that are not yet taken.
    pub members: BTreeMap<&'a str, Member<'a>>,
    pub taken: Vec<&'static str>,
}

impl<'a> Layer<'a> {
    /// The first of these names that is set. The others count as taken too.
    pub fn take_member(&mut self, names: &[&'static str]) -> Option<Member<'a>> {
        let mut first = None;
        for &name in names {
            if let Some(member) = self.members.remove(name) {
                self.taken.push(name);
                first.get_or_insert(member);
            }
        }
        first
    }

    pub fn take(&mut self, names: &[&'static str]) -> Option<Field<'a>> {
        self.take_member(names).map(|member| member.field)
    }

    pub fn read<T>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(Field<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.take(&[name]).map(read).transpose()
    }

    /// Moves the chosen fields of an earlier layer to this one, unless it has its own.
    pub fn inherit(&mut self, earlier: &mut Self, is_chosen: impl Fn(&str) -> bool) {
        earlier.members.retain(|&name, &mut member| {
            if is_chosen(name) {
                self.members.entry(name).or_insert(member);
            }
            !is_chosen(name)
        });
    }
}
