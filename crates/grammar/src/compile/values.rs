//! Sets of JSON values, as unions of shapes. What lies inside an array or object is a `Node`, which is
//! worked out only when needed, so that schemas can refer to themselves.

use alloc::rc::Rc;
use alloc::vec;
use alloc::vec::Vec;

use super::json::Json;
use super::text::dfa::Join;
use super::text::{Strings, Texts};
use super::{Map, Result, Set, refusal};

/// The most shapes of one type in a union.
const MOST_SHAPES: usize = 1024;

/// What a value has to do with a part of the schema.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Meets,
    Fails,
    Equals,
}

/// The values that meet some conditions: an index in `Algebra::nodes`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node(pub usize);

impl Node {
    pub const ANY: Self = Self(0);
    pub const NEVER: Self = Self(1);
}

/// What all three kinds of shape have: their least and most characters or members, and a keyword that
/// is not enforced. That is refused only if the shape can occur.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub least: u32,
    pub most: u32,
    /// The address of the keyword's value, and why.
    pub unenforced: Option<(usize, &'static str)>,
    /// For an object: the address of the value that set `least`.
    pub least_from: usize,
}

impl Bounds {
    pub const NONE: Self = Self { least: 0, most: u32::MAX, unenforced: None, least_from: 0 };

    fn and(self, other: Self) -> Option<Self> {
        let (least, most) = (self.least.max(other.least), self.most.min(other.most));
        let least_from = if least == self.least { self.least_from } else { other.least_from };
        (least <= most).then_some(Self {
            least,
            most,
            least_from,
            unenforced: self.unenforced.or(other.unenforced),
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StringShape {
    pub strings: Strings,
    /// Kept apart, since not every validator checks a format. So none may tell two branches apart.
    pub format: Strings,
    pub is_constant: bool,
    pub bounds: Bounds,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ArrayShape {
    pub first: Vec<Node>,
    pub rest: Node,
    pub bounds: Bounds,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Property<'a> {
    pub name: &'a str,
    pub node: Node,
    pub is_required: bool,
    /// Whether `properties` lists it, which gives it its place.
    pub is_listed: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ObjectShape<'a> {
    pub named: Vec<Property<'a>>,
    /// The values of other keys, by sets that are apart. A key in none of them is not allowed.
    pub others: Vec<(Strings, Node)>,
    pub bounds: Bounds,
}

impl StringShape {
    pub const ANY: Self = Self {
        strings: Strings::ALL,
        format: Strings::ALL,
        is_constant: false,
        bounds: Bounds::NONE,
    };
}

impl ArrayShape {
    pub const ANY: Self = Self { first: Vec::new(), rest: Node::ANY, bounds: Bounds::NONE };

    pub fn item(&self, index: usize) -> Node {
        self.first.get(index).copied().unwrap_or(self.rest)
    }
}

impl<'a> ObjectShape<'a> {
    pub fn with(named: Vec<Property<'a>>) -> Self {
        Self { named, others: vec![(Strings::ALL, Node::ANY)], bounds: Bounds::NONE }
    }
}

#[derive(Clone)]
pub struct Values<'a> {
    /// The spellings of its numbers, and of `true`, `false` and `null`.
    pub atoms: Strings,
    pub strings: Vec<StringShape>,
    pub arrays: Vec<ArrayShape>,
    pub objects: Vec<Rc<ObjectShape<'a>>>,
}

impl Values<'_> {
    pub const NONE: Self =
        Self { atoms: Strings::NONE, strings: Vec::new(), arrays: Vec::new(), objects: Vec::new() };

    pub fn is_empty(&self) -> bool {
        self.atoms == Strings::NONE
            && self.strings.len() + self.arrays.len() + self.objects.len() == 0
    }
}

pub struct Algebra<'a> {
    pub texts: Texts<'a>,
    /// Each is a list of conditions: a role, and the address of a part of the schema.
    nodes: Set<Vec<(Role, usize)>>,
    parts: Map<usize, &'a Json>,
}

impl<'a> Algebra<'a> {
    pub fn new(texts: Texts<'a>) -> Self {
        let mut algebra =
            Self { texts, nodes: Set::from_iter([Vec::new()]), parts: Map::default() };
        static FALSE: Json = Json::Bool(false);
        algebra.add_node(Role::Meets, &FALSE);
        algebra
    }

    pub fn node(&mut self, role: Role, part: &'a Json) -> Node {
        let is_true =
            matches!(part, Json::Bool(true)) || matches!(part, Json::Object(it) if it.is_empty());
        match (role, part) {
            (Role::Meets, _) if is_true => Node::ANY,
            (Role::Fails, _) if is_true => Node::NEVER,
            (Role::Meets, Json::Bool(false)) => Node::NEVER,
            (Role::Fails, Json::Bool(false)) => Node::ANY,
            _ => self.add_node(role, part),
        }
    }

    pub fn conditions(&self, node: Node) -> Vec<(Role, &'a Json)> {
        self.nodes[node.0].iter().map(|(role, address)| (*role, self.parts[address])).collect()
    }

    pub fn both(&mut self, one: Node, other: Node) -> Result<Node> {
        Ok(match (one, other) {
            (Node::NEVER, _) | (_, Node::NEVER) => Node::NEVER,
            (Node::ANY, kept) | (kept, Node::ANY) => kept,
            _ => {
                let (ours, theirs) = (&self.nodes[one.0], &self.nodes[other.0]);
                self.texts.work.spend((4 + ours.len()) * (4 + theirs.len()))?;
                let all = ours.iter().chain(theirs.iter().filter(|it| !ours.contains(it)));
                Node(self.nodes.insert_full(all.copied().collect()).0)
            }
        })
    }

    pub fn or(&mut self, mut one: Values<'a>, other: &Values<'a>) -> Result<Values<'a>> {
        one.atoms = self.texts.join(one.atoms, Join::Or, other.atoms)?;
        self.texts.work.spend(other.arrays.iter().map(|it| it.first.len()).sum())?;
        self.unite(&mut one.strings, other.strings.iter().copied())?;
        self.unite(&mut one.arrays, other.arrays.iter().cloned())?;
        self.unite(&mut one.objects, other.objects.iter().cloned())?;
        Ok(one)
    }

    pub fn and(&mut self, one: &Values<'a>, other: &Values<'a>) -> Result<Values<'a>> {
        self.texts.work.spend(20)?;
        Ok(Values {
            atoms: self.texts.join(one.atoms, Join::And, other.atoms)?,
            strings: self.pairs(&one.strings, &other.strings, Self::both_strings)?,
            arrays: self.pairs(&one.arrays, &other.arrays, Self::both_arrays)?,
            objects: self.pairs(&one.objects, &other.objects, Self::both_objects)?,
        })
    }

    /// The values that a key which the shape does not name may have.
    pub fn other_value(&self, shape: &ObjectShape, name: &str) -> Node {
        let holds = |&&(keys, _): &&(Strings, Node)| self.texts.get(keys).contains(name);
        shape.others.iter().find(holds).map_or(Node::NEVER, |&(_, node)| node)
    }

    fn add_node(&mut self, role: Role, part: &'a Json) -> Node {
        self.parts.insert(part.address(), part);
        Node(self.nodes.insert_full(vec![(role, part.address())]).0)
    }

    fn unite<T: PartialEq>(
        &self,
        union: &mut Vec<T>,
        shapes: impl IntoIterator<Item = T>,
    ) -> Result<()> {
        for shape in shapes {
            self.texts.work.spend(8 + union.len())?;
            if !union.contains(&shape) {
                union.push(shape);
            }
            if union.len() > MOST_SHAPES {
                return Err(refusal(
                    "",
                    "is too large: a value has over the limit of 1,024 alternatives",
                ));
            }
        }
        Ok(())
    }

    fn pairs<T: PartialEq>(
        &mut self,
        ours: &[T],
        theirs: &[T],
        both: fn(&mut Self, &T, &T) -> Result<Option<T>>,
    ) -> Result<Vec<T>> {
        let mut union = Vec::new();
        for (one, other) in ours.iter().flat_map(|one| theirs.iter().map(move |other| (one, other)))
        {
            self.texts.work.spend(4)?;
            let shape = both(self, one, other)?;
            self.unite(&mut union, shape)?;
        }
        Ok(union)
    }

    fn both_strings(
        &mut self,
        one: &StringShape,
        other: &StringShape,
    ) -> Result<Option<StringShape>> {
        let strings = self.texts.join(one.strings, Join::And, other.strings)?;
        let format = self.texts.join(one.format, Join::And, other.format)?;
        let is_constant = one.is_constant || other.is_constant;
        let bounds = one.bounds.and(other.bounds).filter(|_| strings != Strings::NONE);
        Ok(bounds.map(|bounds| StringShape { strings, format, is_constant, bounds }))
    }

    fn both_arrays(&mut self, one: &ArrayShape, other: &ArrayShape) -> Result<Option<ArrayShape>> {
        let length = one.first.len().max(other.first.len());
        self.texts.work.spend(2 * length)?;
        let first = (0..length).map(|index| self.both(one.item(index), other.item(index)));
        let (first, rest) = (first.collect::<Result<_>>()?, self.both(one.rest, other.rest)?);
        Ok(one.bounds.and(other.bounds).map(|bounds| ArrayShape { first, rest, bounds }))
    }

    fn both_objects(
        &mut self,
        one: &Rc<ObjectShape<'a>>,
        other: &Rc<ObjectShape<'a>>,
    ) -> Result<Option<Rc<ObjectShape<'a>>>> {
        let Some(bounds) = one.bounds.and(other.bounds) else { return Ok(None) };
        let mut named = Map::<&str, [Option<Property>; 2]>::default();
        for is_listed in [true, false] {
            for (side, shape) in [one, other].into_iter().enumerate() {
                for &property in shape.named.iter().filter(|it| it.is_listed == is_listed) {
                    self.texts.work.spend(
                        (5 + property.name.len() / 4) * (1 + one.others.len() + other.others.len()),
                    )?;
                    named.entry(property.name).or_default()[side] = Some(property);
                }
            }
        }
        let mut shape = ObjectShape { named: Vec::new(), others: Vec::new(), bounds };
        for (name, [ours, theirs]) in named {
            let value = |known: Option<Property>, shape| {
                known.map_or_else(|| self.other_value(shape, name), |it| it.node)
            };
            let node = self.both(value(ours, one), value(theirs, other))?;
            let is_required = ours.iter().chain(&theirs).any(|it| it.is_required);
            if is_required && node == Node::NEVER {
                return Ok(None);
            }
            let is_listed = ours.iter().chain(&theirs).any(|it| it.is_listed);
            shape.named.push(Property { name, node, is_required, is_listed });
        }
        for &(our_keys, ours) in &one.others {
            for &(their_keys, theirs) in &other.others {
                self.texts.work.spend(8)?;
                let (keys, node) =
                    (self.texts.join(our_keys, Join::And, their_keys)?, self.both(ours, theirs)?);
                shape
                    .others
                    .extend((keys != Strings::NONE && node != Node::NEVER).then_some((keys, node)));
            }
        }
        Ok(Some(shape.into()))
    }
}
