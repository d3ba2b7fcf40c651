//! Reading a schema as the values that meet it, or as those that fail it.

mod arrays;
mod document;
mod logic;
mod objects;
mod scalars;

use alloc::rc::Rc;
use alloc::vec;
use alloc::vec::Vec;

use document::Document;

use super::json::Json;
use super::text::Texts;
use super::text::dfa::Join;
use super::text::numbers::NUMBER;
use super::values::{Algebra, ArrayShape, Bounds, Node, ObjectShape, Role, StringShape, Values};
use super::{Map, Refusal, Result, Work};

/// References and combinations that may stand between a value and its keywords.
const MOST_INDIRECTIONS: usize = 64;
const NOT_ENFORCED: &str = "is not enforced";
const NOT_NEGATED: &str = "is not enforced under not or if, or in branches of oneOf that overlap";

pub struct Reader<'a> {
    pub algebra: Algebra<'a>,
    document: Document<'a>,
    all: Values<'a>,
    /// By role and address.
    parts: Map<(Role, usize), Rc<Values<'a>>>,
    reading: Vec<(Role, usize)>,
    nodes: Map<Node, Rc<Values<'a>>>,
}

/// One keyword of a schema, and whether the values are to fail it.
#[derive(Clone, Copy)]
struct Keyword<'a> {
    schema: &'a Json,
    name: &'a str,
    value: &'a Json,
    fails: bool,
}

impl Keyword<'_> {
    fn role(self) -> Role {
        role_of(self.fails)
    }

    fn unenforced(self, why: &'static str) -> Bounds {
        Bounds { unenforced: Some((self.value.address(), why)), ..Bounds::NONE }
    }
}

fn role_of(fails: bool) -> Role {
    if fails { Role::Fails } else { Role::Meets }
}

impl<'a> Reader<'a> {
    pub fn new(root: &'a Json, path: &'a str, work: &'a Work) -> Result<Self> {
        let mut texts = Texts::new(work);
        let (numbers, words) = (texts.regex(NUMBER)?, texts.listed(scalars::WORDS)?);
        let all = Values {
            atoms: texts.join(numbers, Join::Or, words)?,
            strings: vec![StringShape::ANY],
            arrays: vec![ArrayShape::ANY],
            objects: vec![ObjectShape::with(Vec::new()).into()],
        };
        let (parts, reading, nodes) = Default::default();
        Ok(Self {
            algebra: Algebra::new(texts),
            document: Document::new(root, path),
            all,
            parts,
            reading,
            nodes,
        })
    }

    pub fn root(&mut self) -> Node {
        self.algebra.node(Role::Meets, self.document.root)
    }

    pub fn values_of(&mut self, node: Node) -> Result<Rc<Values<'a>>> {
        if let Some(known) = self.nodes.get(&node) {
            return Ok(known.clone());
        }
        let mut values = None::<Rc<Values>>;
        for (role, part) in self.algebra.conditions(node) {
            let own = self.read(role, part)?;
            values = Some(match values {
                Some(earlier) => self.algebra.and(&earlier, &own)?.into(),
                None => own,
            });
        }
        Ok(self
            .nodes
            .entry(node)
            .or_insert(values.unwrap_or_else(|| self.all.clone().into()))
            .clone())
    }

    pub fn refusal(&self, address: usize, problem: &str) -> Refusal {
        self.document.refusal(address, problem)
    }

    fn read(&mut self, role: Role, part: &'a Json) -> Result<Rc<Values<'a>>> {
        let key = (role, part.address());
        if let Some(known) = self.parts.get(&key) {
            return Ok(known.clone());
        }
        if self.reading.contains(&key) || self.reading.len() == MOST_INDIRECTIONS {
            // `is_empty` passes over this refusal, so its path is found only once it gets out.
            return Err(super::refusal(
                "",
                "refers to itself with no array or object between, or through over 64 steps",
            ));
        }
        self.reading.push(key);
        let values = match (role, part) {
            (Role::Equals, _) => self.constants(core::slice::from_ref(part)),
            (_, Json::Bool(allows)) => Ok(self.all_if(*allows == (role == Role::Meets))),
            (_, Json::Object(_)) => self.read_keywords(part, role == Role::Fails),
            _ => Err(self.refusal(part.address(), "must be a schema: an object, true or false")),
        };
        self.reading.pop();
        Ok(self.parts.entry(key).or_insert(values?.into()).clone())
    }

    fn read_keywords(&mut self, schema: &'a Json, fails: bool) -> Result<Values<'a>> {
        let mut values = self.all_if(!fails);
        for (name, value) in schema.members() {
            let keyword = Keyword { schema, name, value, fails };
            if self.document.has_effect(schema, name)
                && let Some(own) = self.read_keyword(keyword)?
            {
                values = self.combine(values, &own, fails)?;
            }
        }
        Ok(values)
    }

    /// `None` for a keyword that constrains nothing by itself.
    fn read_keyword(&mut self, keyword: Keyword<'a>) -> Result<Option<Values<'a>>> {
        Ok(Some(match keyword.name {
            "type" => self.types(keyword)?,
            "enum" | "const" => self.listed(keyword)?,
            "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => {
                return self.bound(keyword);
            }
            "multipleOf" => self.multiples(keyword)?,
            "pattern" => self.pattern(keyword)?,
            "format" => return self.format(keyword),
            "minLength" | "maxLength" => self.bounded_strings(keyword, self.counted(keyword)?),
            "minItems" | "maxItems" => self.bounded_arrays(keyword, self.counted(keyword)?),
            "minProperties" | "maxProperties" => {
                self.bounded_objects(keyword, self.counted(keyword)?)
            }
            "items" | "prefixItems" | "additionalItems" => return Ok(self.items(keyword)),
            "uniqueItems" if matches!(keyword.value, Json::Bool(false)) => return Ok(None),
            "uniqueItems" => self.unique_items(keyword),
            "unevaluatedItems" | "unevaluatedProperties"
                if matches!(keyword.value, Json::Bool(true)) =>
            {
                return Ok(None);
            }
            "contains" | "unevaluatedItems" => {
                self.bounded_arrays(keyword, Some(keyword.unenforced(NOT_ENFORCED)))
            }
            "unevaluatedProperties" => {
                self.bounded_objects(keyword, Some(keyword.unenforced(NOT_ENFORCED)))
            }
            "properties" => self.properties(keyword)?,
            "required" => self.required(keyword, keyword.value)?,
            "additionalProperties" | "patternProperties" | "propertyNames" => {
                self.other_properties(keyword)?
            }
            "dependencies" | "dependentRequired" | "dependentSchemas" => {
                self.dependencies(keyword)?
            }
            "$ref" => (*self
                .read(keyword.role(), self.document.target(keyword.schema, keyword.value)?)?)
            .clone(),
            "not" => (*self.read(role_of(!keyword.fails), keyword.value)?).clone(),
            "allOf" | "anyOf" => self.all_or_any(keyword)?,
            "oneOf" => self.one_of(keyword)?,
            "if" => self.conditional(keyword)?,
            "$dynamicRef" | "$recursiveRef" | "extends" | "disallow" | "divisibleBy" => {
                return Err(self.refusal(keyword.value.address(), NOT_ENFORCED));
            }
            _ => return Ok(None),
        }))
    }

    fn all_if(&self, has_all: bool) -> Values<'a> {
        if has_all { self.all.clone() } else { Values::NONE }
    }

    fn combine(&mut self, one: Values<'a>, other: &Values<'a>, unites: bool) -> Result<Values<'a>> {
        if unites { self.algebra.or(one, other) } else { self.algebra.and(&one, other) }
    }

    /// A keyword of one type holds for all values of the others.
    fn other_types(&self, keyword: Keyword) -> Values<'a> {
        self.all_if(!keyword.fails)
    }

    fn expected(&self, keyword: Keyword, what: &str) -> Refusal {
        self.refusal(keyword.value.address(), &alloc::format!("must be {what}"))
    }

    /// The bounds that a `min…` or `max…` sets, unless no count is within them.
    fn counted(&self, keyword: Keyword) -> Result<Option<Bounds>> {
        let count = if let Json::Number(number) = keyword.value { number.as_f64() } else { None };
        let count = count.filter(|&count| count >= 0.0 && count % 1.0 == 0.0);
        // No text is as long as the largest count, which leaves room to add to it.
        let count =
            (count.ok_or_else(|| self.expected(keyword, "a whole number"))? as u32).min(1 << 30);
        Ok(match (keyword.name.starts_with("min"), keyword.fails) {
            (true, false) => Some(Bounds { least: count, ..Bounds::NONE }),
            (true, true) => count.checked_sub(1).map(|most| Bounds { most, ..Bounds::NONE }),
            (false, false) => Some(Bounds { most: count, ..Bounds::NONE }),
            (false, true) => Some(Bounds { least: count + 1, ..Bounds::NONE }),
        })
    }
}
