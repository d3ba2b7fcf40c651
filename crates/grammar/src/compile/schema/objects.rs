//! The keywords of objects.

use alloc::vec;
use alloc::vec::Vec;

use super::{Keyword, NOT_ENFORCED, NOT_NEGATED, Reader};
use crate::compile::json::Json;
use crate::compile::text::Strings;
use crate::compile::text::dfa::{Dfa, Join};
use crate::compile::values::{Bounds, Node, ObjectShape, Property, Role, Values};
use crate::compile::{Result, Set};

fn unlisted(name: &str, node: Node, is_required: bool) -> Property<'_> {
    Property { name, node, is_required, is_listed: false }
}

impl<'a> Reader<'a> {
    pub(super) fn properties(&mut self, keyword: Keyword<'a>) -> Result<Values<'a>> {
        if !matches!(keyword.value, Json::Object(_)) {
            return Err(self.expected(keyword, "an object"));
        }
        let named = Vec::from_iter(keyword.value.members().map(|(name, part)| {
            let node = self.algebra.node(keyword.role(), part);
            Property { name, node, is_required: keyword.fails, is_listed: !keyword.fails }
        }));
        Ok(self.each_or_all(keyword, named))
    }

    pub(super) fn required(&mut self, keyword: Keyword<'a>, names: &'a Json) -> Result<Values<'a>> {
        let names =
            matches!(names, Json::Array(_)).then(|| names.items().iter().map(Json::text).collect());
        let names: Set<&str> =
            names.flatten().ok_or_else(|| self.expected(keyword, "a list of names"))?;
        let node = if keyword.fails { Node::NEVER } else { Node::ANY };
        Ok(self.each_or_all(
            keyword,
            names.into_iter().map(|name| unlisted(name, node, !keyword.fails)).collect(),
        ))
    }

    /// `additionalProperties`, `patternProperties` and `propertyNames`.
    pub(super) fn other_properties(&mut self, keyword: Keyword<'a>) -> Result<Values<'a>> {
        if self.algebra.node(Role::Meets, keyword.value) == Node::ANY {
            return Ok(self.all_if(!keyword.fails));
        }
        if keyword.fails {
            return Ok(self.bounded_objects(
                keyword,
                Some(Bounds { least: 1, ..keyword.unenforced(NOT_NEGATED) }),
            ));
        }
        let of_schema = |name| keyword.schema.get(name).into_iter().flat_map(Json::members);
        let mut shape = ObjectShape::with(Vec::new());
        if keyword.name == "propertyNames" {
            shape.others[0].0 = self.names(keyword)?;
        } else if keyword.name == "patternProperties" {
            for (pattern, part) in of_schema("patternProperties") {
                let (keys, node) =
                    (self.matching(pattern, part)?, self.algebra.node(Role::Meets, part));
                shape.others = self.narrowed(&shape.others, keys, node)?;
            }
        } else {
            shape
                .named
                .extend(of_schema("properties").map(|(name, _)| unlisted(name, Node::ANY, false)));
            let mut keys = Strings::ALL;
            for (pattern, part) in of_schema("patternProperties") {
                let matching = self.matching(pattern, part)?;
                keys = self.algebra.texts.join(keys, Join::Without, matching)?;
            }
            let node = self.algebra.node(Role::Meets, keyword.value);
            shape.others = self.narrowed(&shape.others, keys, node)?;
        }
        Ok(Values { objects: vec![shape.into()], ..self.all.clone() })
    }

    /// An object that has the key meets what depends on it.
    pub(super) fn dependencies(&mut self, keyword: Keyword<'a>) -> Result<Values<'a>> {
        let mut values = self.all_if(!keyword.fails);
        for (name, part) in keyword.value.members() {
            let with = |property| Values {
                objects: vec![ObjectShape::with(vec![property]).into()],
                ..Values::NONE
            };
            let dependent = match part {
                Json::Array(_) => self.required(keyword, part)?,
                _ => (*self.read(keyword.role(), part)?).clone(),
            };
            let mut own = self.algebra.and(&with(unlisted(name, Node::ANY, true)), &dependent)?;
            if !keyword.fails {
                let absent = Values {
                    objects: with(unlisted(name, Node::NEVER, false)).objects,
                    ..self.all.clone()
                };
                own = self.algebra.or(own, &absent)?;
            }
            values = self.combine(values, &own, keyword.fails)?;
        }
        Ok(values)
    }

    pub(super) fn bounded_objects(&self, keyword: Keyword, bounds: Option<Bounds>) -> Values<'a> {
        let shape = |bounds| {
            ObjectShape {
                bounds: Bounds { least_from: keyword.value.address(), ..bounds },
                ..ObjectShape::with(Vec::new())
            }
            .into()
        };
        Values { objects: Vec::from_iter(bounds.map(shape)), ..self.other_types(keyword) }
    }

    /// An object meets a keyword with all of these, and fails it with any one.
    fn each_or_all(&self, keyword: Keyword, named: Vec<Property<'a>>) -> Values<'a> {
        let groups = if keyword.fails {
            named.into_iter().map(|it| vec![it]).collect()
        } else {
            vec![named]
        };
        let objects = groups.into_iter().map(|named| ObjectShape::with(named).into());
        Values { objects: objects.collect(), ..self.other_types(keyword) }
    }

    /// Gives these keys one more condition.
    fn narrowed(
        &mut self,
        others: &[(Strings, Node)],
        keys: Strings,
        node: Node,
    ) -> Result<Vec<(Strings, Node)>> {
        let mut parts = Vec::new();
        for &(own, earlier) in others {
            self.algebra.texts.work.spend(16)?;
            parts.push((self.algebra.texts.join(own, Join::Without, keys)?, earlier));
            parts.push((
                self.algebra.texts.join(own, Join::And, keys)?,
                self.algebra.both(earlier, node)?,
            ));
        }
        parts.retain(|&(keys, node)| keys != Strings::NONE && node != Node::NEVER);
        Ok(parts)
    }

    /// The strings that `propertyNames` allows.
    fn names(&mut self, keyword: Keyword<'a>) -> Result<Strings> {
        let mut names = Strings::NONE;
        for shape in &self.read(Role::Meets, keyword.value)?.strings {
            let Bounds { least, most, unenforced, .. } = shape.bounds;
            if let Some((address, _)) = unenforced {
                return Err(self.refusal(address, NOT_ENFORCED));
            }
            let texts = &mut self.algebra.texts;
            let lengths =
                texts.add(Dfa::of_lengths(least, (most != u32::MAX).then_some(most), texts.work)?);
            let own = [shape.format, lengths]
                .into_iter()
                .try_fold(shape.strings, |it, more| texts.join(it, Join::And, more))?;
            names = texts.join(names, Join::Or, own)?;
        }
        Ok(names)
    }
}
