//! The keywords of types, constants, numbers and strings.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::cmp::Ordering;

use super::{Keyword, NOT_ENFORCED, NOT_NEGATED, Reader};
use crate::compile::Result;
use crate::compile::json::Json;
use crate::compile::text::Strings;
use crate::compile::text::dfa::Join;
use crate::compile::text::formats::{Format, format_named};
use crate::compile::text::numbers::{FRACTION, INTEGER, NUMBER, decimal};
use crate::compile::values::{
    ArrayShape, Bounds, Node, ObjectShape, Property, Role, StringShape, Values,
};

pub const WORDS: [&str; 3] = ["true", "false", "null"];
const TYPES: [&str; 7] = ["null", "boolean", "integer", "number", "string", "array", "object"];

impl<'a> Reader<'a> {
    pub(super) fn types(&mut self, keyword: Keyword<'a>) -> Result<Values<'a>> {
        let names = if let Json::Array(names) = keyword.value {
            names
        } else {
            core::slice::from_ref(keyword.value)
        };
        if !names.iter().all(|name| name.text().is_some_and(|name| TYPES.contains(&name))) {
            return Err(self.expected(keyword, "a type of JSON, or a list of those"));
        }
        let lists = |wanted| names.iter().any(|name| name.text() == Some(wanted));
        let has = |name| lists(name) != keyword.fails;
        let numbers = match (lists("number"), lists("integer"), keyword.fails) {
            (true, _, false) | (false, false, true) => Some(NUMBER),
            (false, true, fails) => Some(if fails { FRACTION } else { INTEGER }),
            _ => None,
        };
        let atoms =
            [numbers, has("null").then_some("null"), has("boolean").then_some("true|false")];
        let atoms = Vec::from_iter(atoms.into_iter().flatten()).join("|");
        Ok(Values {
            atoms: if atoms.is_empty() {
                Strings::NONE
            } else {
                self.algebra.texts.regex(&atoms)?
            },
            strings: self.all_if(has("string")).strings,
            arrays: self.all_if(has("array")).arrays,
            objects: self.all_if(has("object")).objects,
        })
    }

    /// `enum` and `const`.
    pub(super) fn listed(&mut self, keyword: Keyword<'a>) -> Result<Values<'a>> {
        let constants = match (keyword.name, keyword.value) {
            ("const", value) => core::slice::from_ref(value),
            (_, Json::Array(values)) => values,
            _ => return Err(self.expected(keyword, "a list")),
        };
        let listed = self.constants(constants)?;
        if !keyword.fails {
            return Ok(listed);
        }
        let (mut others, texts) = (self.all.clone(), &mut self.algebra.texts);
        let words = texts.listed(WORDS)?;
        others.atoms = texts.join(others.atoms, Join::Without, listed.atoms)?;
        for constant in constants {
            // A number has other spellings too.
            if let Json::Number(number) = constant {
                let unequal = texts.compared(&decimal(number), Ordering::is_ne)?;
                let unequal = texts.join(unequal, Join::Or, words)?;
                others.atoms = texts.join(others.atoms, Join::And, unequal)?;
            }
        }
        for shape in &listed.strings {
            others.strings[0].strings = texts.join(Strings::ALL, Join::Without, shape.strings)?;
        }
        let bounds = Some(keyword.unenforced(NOT_NEGATED));
        if !listed.arrays.is_empty() {
            others.arrays = self.bounded_arrays(keyword, bounds).arrays;
        }
        if !listed.objects.is_empty() {
            others.objects = self.bounded_objects(keyword, bounds).objects;
        }
        Ok(others)
    }

    pub(super) fn constants(&mut self, constants: &'a [Json]) -> Result<Values<'a>> {
        let (mut values, mut atoms) = (Values::NONE, Vec::<String>::new());
        for constant in constants {
            let mut node = |part| self.algebra.node(Role::Equals, part);
            match constant {
                Json::Null => atoms.push("null".into()),
                Json::Bool(flag) => atoms.push(format!("{flag}")),
                Json::Number(number) => atoms.extend([decimal(number), format!("{number}")]),
                Json::String(_) => {}
                Json::Array(items) => values.arrays.push(ArrayShape {
                    first: items.iter().map(node).collect(),
                    rest: Node::NEVER,
                    bounds: Bounds { least: items.len() as u32, ..Bounds::NONE },
                }),
                Json::Object(_) => {
                    let property = |(name, part)| Property {
                        name,
                        node: node(part),
                        is_required: true,
                        is_listed: true,
                    };
                    let named = constant.members().map(property).collect();
                    values.objects.push(
                        ObjectShape { named, others: Vec::new(), bounds: Bounds::NONE }.into(),
                    );
                }
            }
        }
        values.atoms = self.algebra.texts.listed(atoms.iter().map(String::as_str))?;
        let strings = self.algebra.texts.listed(constants.iter().filter_map(Json::text))?;
        let shape = StringShape { strings, is_constant: true, ..StringShape::ANY };
        values.strings.extend((strings != Strings::NONE).then_some(shape));
        Ok(values)
    }

    pub(super) fn bound(&mut self, keyword: Keyword<'a>) -> Result<Option<Values<'a>>> {
        let number = match keyword.value {
            Json::Number(number) => number,
            // In draft 4 this only qualifies the other bound.
            Json::Bool(_) if keyword.name.starts_with("exclusive") => return Ok(None),
            _ => return Err(self.expected(keyword, "a number")),
        };
        let is_minimum = keyword.name.ends_with("inimum");
        let qualifier =
            keyword.schema.get(if is_minimum { "exclusiveMinimum" } else { "exclusiveMaximum" });
        let is_exclusive =
            keyword.name.starts_with("exclusive") || matches!(qualifier, Some(Json::Bool(true)));
        let (is_lower, is_exclusive) = (is_minimum != keyword.fails, is_exclusive != keyword.fails);
        let side = if is_lower { Ordering::Greater } else { Ordering::Less };
        // A reader of floats would round 0.99999999999999999 to 1, so the bound moves to the next float.
        let float =
            number.as_f64().filter(|float| is_exclusive && (1e-9..1e15).contains(&float.abs()));
        let moved = float
            .map(|float| format!("{}", if is_lower { float.next_up() } else { float.next_down() }));
        let may_equal = !is_exclusive || moved.is_some();
        let bound = moved.unwrap_or_else(|| decimal(number));
        let numbers = self
            .algebra
            .texts
            .compared(&bound, |order| order == side || (order.is_eq() && may_equal))?;
        self.with_numbers(keyword, numbers).map(Some)
    }

    pub(super) fn multiples(&mut self, keyword: Keyword<'a>) -> Result<Values<'a>> {
        let text =
            if let Json::Number(number) = keyword.value { decimal(number) } else { String::new() };
        let places = text.split_once('.').map_or(0, |(_, fraction)| fraction.len() as u32);
        let step = text.replace('.', "").parse::<u32>().ok().filter(|&step| step > 0);
        // Validators divide floats, so they disagree on a step such as 0.01, which no float is.
        let Some(step) =
            step.filter(|step| 5u32.checked_pow(places).is_some_and(|power| step % power == 0))
        else {
            let problem = "is enforced only for a whole number below 2^32, or a fraction such as 0.25 that is exact in binary";
            return Err(self.refusal(keyword.value.address(), problem));
        };
        let numbers = self.algebra.texts.multiples(step.into(), places, !keyword.fails)?;
        self.with_numbers(keyword, numbers)
    }

    pub(super) fn pattern(&mut self, keyword: Keyword<'a>) -> Result<Values<'a>> {
        let source = keyword.value.text().ok_or_else(|| self.expected(keyword, "a string"))?;
        let matching = self.matching(source, keyword.value)?;
        let join = if keyword.fails { Join::Without } else { Join::And };
        let strings = self.algebra.texts.join(Strings::ALL, join, matching)?;
        Ok(Values {
            strings: vec![StringShape { strings, ..StringShape::ANY }],
            ..self.other_types(keyword)
        })
    }

    /// A refusal has the path of `part`.
    pub(super) fn matching(&mut self, pattern: &str, part: &Json) -> Result<Strings> {
        self.algebra.texts.pattern(pattern).map_err(|it| self.refusal(part.address(), &it.problem))
    }

    pub(super) fn format(&mut self, keyword: Keyword<'a>) -> Result<Option<Values<'a>>> {
        let unenforced = |why| StringShape { bounds: keyword.unenforced(why), ..StringShape::ANY };
        let shape = match format_named(keyword.value.text().unwrap_or_default()) {
            Format::Note => return Ok(None),
            Format::NotEnforced => unenforced(NOT_ENFORCED),
            Format::Known(..) if keyword.fails => unenforced(NOT_NEGATED),
            Format::Known(regex, most) => {
                let format = self.algebra.texts.regex(&regex)?;
                StringShape { format, bounds: Bounds { most, ..Bounds::NONE }, ..StringShape::ANY }
            }
        };
        Ok(Some(Values { strings: vec![shape], ..self.other_types(keyword) }))
    }

    pub(super) fn bounded_strings(&self, keyword: Keyword, bounds: Option<Bounds>) -> Values<'a> {
        let strings =
            Vec::from_iter(bounds.map(|bounds| StringShape { bounds, ..StringShape::ANY }));
        Values { strings, ..self.other_types(keyword) }
    }

    fn with_numbers(&mut self, keyword: Keyword, numbers: Strings) -> Result<Values<'a>> {
        let words = if keyword.fails { Strings::NONE } else { self.algebra.texts.listed(WORDS)? };
        Ok(Values {
            atoms: self.algebra.texts.join(numbers, Join::Or, words)?,
            ..self.other_types(keyword)
        })
    }
}
