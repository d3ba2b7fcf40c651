//! The shapes that can occur in a text, each cut down to what can be finished.

use alloc::vec;
use alloc::vec::Vec;

use super::schema::Reader;
use super::text::dfa::{Dfa, Join};
use super::text::{Strings, Texts};
use super::values::{ArrayShape, Bounds, Node, ObjectShape, StringShape, Values};
use super::{Map, Result, Set, refusal};
use crate::DEPTH;

/// The levels that a node or shape needs if it has no value within the limit.
const NEVER: u32 = DEPTH + 1;

/// A set of strings, and what is known of each of its states.
pub struct Letters {
    pub dfa: Dfa,
    /// The fewest characters to the end.
    pub distances: Vec<u32>,
    /// Whether any plain text may follow, and whether the string may also end after any.
    pub takes_plain: Vec<bool>,
    pub ends_after_plain: Vec<bool>,
}

impl Letters {
    pub fn new(dfa: Dfa) -> Self {
        let (takes_plain, ends_after_plain) =
            (dfa.take_plain_text(|_| true), dfa.take_plain_text(|it| it.accepts));
        Self { distances: dfa.distances(), takes_plain, ends_after_plain, dfa }
    }
}

/// Indices in `Shapes`, and the levels of nesting that its shallowest value needs.
#[derive(Default)]
pub struct Value {
    pub atoms: Option<u32>,
    pub shapes: Vec<u32>,
    pub levels: u32,
}

pub struct Member {
    pub name: Vec<char>,
    pub node: u32,
    pub is_required: bool,
    /// The required members that follow it.
    pub required_after: u32,
}

pub enum Kind {
    String {
        letters: u32,
        is_constant: bool,
    },
    /// The last item stands for all later ones.
    Array {
        items: Vec<u32>,
    },
    /// Other keys may come from the member `listed` on. Each is a set of keys and a node.
    Object {
        members: Vec<Member>,
        listed: u32,
        others: Vec<(u32, u32)>,
    },
}

pub struct Shape {
    pub kind: Kind,
    pub least: u32,
    pub most: u32,
    pub levels: u32,
    /// The deepest that it can lie, counting itself.
    pub deepest: u32,
}

#[derive(Default)]
pub struct Shapes {
    pub letters: Vec<Letters>,
    pub nodes: Vec<Value>,
    pub shapes: Vec<Shape>,
}

/// A shape of one schema.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Found<'a> {
    String(StringShape),
    Array(ArrayShape),
    Object(alloc::rc::Rc<ObjectShape<'a>>),
}

impl Found<'_> {
    fn bounds(&self) -> Bounds {
        match self {
            Self::String(shape) => shape.bounds,
            Self::Array(shape) => shape.bounds,
            Self::Object(shape) => shape.bounds,
        }
    }

    fn nodes(&self) -> Vec<Node> {
        match self {
            Self::String(_) => Vec::new(),
            Self::Array(shape) => [&shape.first[..], &[shape.rest]].concat(),
            Self::Object(shape) => shape
                .named
                .iter()
                .map(|it| it.node)
                .chain(shape.others.iter().map(|it| it.1))
                .collect(),
        }
    }
}

/// All that one schema can reach. Its root is the first node.
struct Graph<'a> {
    reader: Reader<'a>,
    /// Each one's atoms and shapes.
    nodes: Map<Node, (Strings, Vec<usize>)>,
    /// For a string, its set. For an object, those of its other keys, without the named ones.
    shapes: Map<Found<'a>, Vec<Strings>>,
    node_levels: Vec<u32>,
    shape_levels: Vec<u32>,
}

impl<'a> Graph<'a> {
    fn new(mut reader: Reader<'a>) -> Result<Self> {
        let (mut queue, mut nodes, mut shapes) =
            (Set::from_iter([reader.root()]), Map::default(), Map::default());
        while let Some(&node) = queue.get_index(nodes.len()) {
            let Values { atoms, strings, arrays, objects } = (*reader.values_of(node)?).clone();
            let (arrays, objects) =
                (arrays.into_iter().map(Found::Array), objects.into_iter().map(Found::Object));
            let mut own = Vec::new();
            for found in strings.into_iter().map(Found::String).chain(arrays).chain(objects) {
                let inner = found.nodes();
                reader.algebra.texts.work.spend(20 + 6 * inner.len())?;
                let entry = shapes.entry(found);
                own.push(entry.index());
                if let indexmap::map::Entry::Vacant(entry) = entry {
                    queue.extend(inner);
                    let sets = sets_of(entry.key(), &mut reader.algebra.texts)?;
                    entry.insert(sets);
                }
            }
            nodes.insert(node, (atoms, own));
        }
        let (node_levels, shape_levels) = (vec![NEVER; nodes.len()], vec![NEVER; shapes.len()]);
        Ok(Self { reader, nodes, shapes, node_levels, shape_levels })
    }

    fn index(&self, node: Node) -> usize {
        self.nodes.get_index_of(&node).unwrap_or_default()
    }

    fn levels(&self, node: Node) -> u32 {
        self.node_levels[self.index(node)]
    }

    /// Lowers the levels until they hold. Inner nodes come later, so few rounds are needed.
    fn settle(&mut self) -> Result<()> {
        let mut has_changed = true;
        while core::mem::take(&mut has_changed) {
            for index in (0..self.nodes.len()).rev() {
                let (atoms, shapes) = &self.nodes[index];
                let mut levels = if *atoms == Strings::NONE { NEVER } else { 0 };
                for &shape in shapes {
                    self.shape_levels[shape] = self.levels_of_shape(shape)?;
                    levels = levels.min(self.shape_levels[shape]);
                }
                has_changed |= core::mem::replace(&mut self.node_levels[index], levels) != levels;
            }
        }
        Ok(())
    }

    fn levels_of_shape(&self, index: usize) -> Result<u32> {
        let Some((found, sets)) = self.shapes.get_index(index) else { return Ok(NEVER) };
        let (Bounds { least, most, .. }, nodes) = (found.bounds(), found.nodes());
        self.reader.algebra.texts.work.spend(8 + 3 * nodes.len())?;
        let inner = match found {
            Found::String(_) => return Ok(if sets[0] == Strings::NONE { NEVER } else { 0 }),
            Found::Array(_) => {
                nodes.iter().take(least as usize).map(|&node| self.levels(node)).max()
            }
            Found::Object(shape) => {
                let levels = |is_required| {
                    let members =
                        shape.named.iter().filter(move |it| it.is_required == is_required);
                    Vec::from_iter(members.map(|it| self.levels(it.node)))
                };
                let (required, mut optional) = (levels(true), levels(false));
                optional.sort_unstable();
                let others = shape.others.iter().zip(sets).filter(|it| *it.1 != Strings::NONE);
                let other = others.map(|(&(_, node), _)| self.levels(node)).min().unwrap_or(NEVER);
                let lacking = (least as usize).checked_sub(required.len() + 1);
                let filling =
                    lacking.map(|last| other.min(optional.get(last).copied().unwrap_or(NEVER)));
                let excess = (required.len() > most as usize).then_some(NEVER);
                required.into_iter().chain(filling).chain(excess).max()
            }
        };
        Ok(NEVER.min(inner.unwrap_or(0) + 1))
    }

    /// The nodes that a shape can hold.
    fn inner_nodes(&self, found: &Found) -> Vec<Node> {
        let (nodes, can_occur) =
            (found.nodes().into_iter(), |node: &Node| self.levels(*node) < DEPTH);
        match found {
            Found::Array(shape) => {
                nodes.take_while(can_occur).take(shape.bounds.most as usize).collect()
            }
            _ => nodes.filter(can_occur).collect(),
        }
    }

    /// For each shape, the deepest that it can lie, or 0 if it cannot occur.
    fn depths(&self) -> Result<Vec<u32>> {
        let (mut depths, mut level) = (vec![0; self.shapes.len()], Set::from_iter([0]));
        for depth in 1..=NEVER {
            let shapes =
                core::mem::take(&mut level).into_iter().flat_map(|node: usize| &self.nodes[node].1);
            for &shape in shapes.filter(|&&shape| self.shape_levels[shape] < NEVER) {
                if let (Some((found, _)), true) =
                    (self.shapes.get_index(shape), depths[shape] < depth)
                {
                    let inner = self.inner_nodes(found);
                    self.reader.algebra.texts.work.spend(8 + 3 * inner.len())?;
                    depths[shape] = depth;
                    level.extend(inner.into_iter().map(|node| self.index(node)));
                }
            }
        }
        Ok(depths)
    }
}

fn sets_of(found: &Found, texts: &mut Texts) -> Result<Vec<Strings>> {
    match found {
        Found::String(StringShape { strings, format, bounds, .. }) => {
            let mut set = texts.join(*strings, Join::And, *format)?;
            // A count cannot tell whether a pattern can still get long enough.
            if set != Strings::ALL {
                let long = texts.add(Dfa::of_lengths(bounds.least, None, texts.work)?);
                set = texts.join(set, Join::And, long)?;
            }
            texts.work.spend(4 * texts.get(set).states.len())?;
            let fits =
                texts.get(set).distances().first().is_some_and(|&shortest| shortest <= bounds.most);
            Ok(vec![if fits { set } else { Strings::NONE }])
        }
        Found::Object(shape) if !shape.others.is_empty() => {
            let named = texts.listed(shape.named.iter().map(|it| it.name))?;
            shape.others.iter().map(|&(keys, _)| texts.join(keys, Join::Without, named)).collect()
        }
        _ => Ok(Vec::new()),
    }
}

impl Shapes {
    /// Adds a schema, and returns the node of its root.
    pub fn add(&mut self, reader: Reader) -> Result<u32> {
        let mut graph = Graph::new(reader)?;
        graph.settle()?;
        if graph.node_levels[0] == NEVER {
            return Err(refusal("", "allows no value within the limit of 64 levels"));
        }
        let (depths, first_node, first_letters) =
            (graph.depths()?, self.nodes.len(), self.letters.len());
        let (mut sets, mut numbers) = (Set::default(), vec![None; depths.len()]);
        let mut letters = |set: Strings| (first_letters + sets.insert_full(set).0) as u32;
        for (index, (found, own_sets)) in
            graph.shapes.iter().enumerate().filter(|it| depths[it.0] > 0)
        {
            let Bounds { least, mut most, unenforced, least_from } = found.bounds();
            if let Some((address, why)) = unenforced {
                return Err(graph.reader.refusal(address, why));
            }
            let number = |node: Node| (first_node + graph.index(node)) as u32;
            let kind = match found {
                Found::String(shape) => {
                    Kind::String { letters: letters(own_sets[0]), is_constant: shape.is_constant }
                }
                Found::Array(shape) => {
                    let items = Vec::from_iter(graph.inner_nodes(found).into_iter().map(number));
                    most = if items.len() > shape.first.len() { most } else { items.len() as u32 };
                    Kind::Array { items }
                }
                Found::Object(shape) => {
                    let can_occur = |node: Node| graph.levels(node) < DEPTH;
                    let others = shape
                        .others
                        .iter()
                        .zip(own_sets)
                        .filter(|(it, keys)| can_occur(it.1) && **keys != Strings::NONE);
                    let others = Vec::from_iter(
                        others.map(|(&(_, node), &keys)| (letters(keys), number(node))),
                    );
                    let named = || shape.named.iter().filter(|it| can_occur(it.node));
                    let mut required_after = named().filter(|it| it.is_required).count() as u32;
                    if least > required_after + 1 && !others.is_empty() {
                        // Further keys may repeat, and would be counted twice.
                        let problem = "is enforced only up to one more than are required, unless all keys are named";
                        return Err(graph.reader.refusal(least_from, problem));
                    }
                    let members = named().map(|it| {
                        required_after -= u32::from(it.is_required);
                        Member {
                            name: it.name.chars().collect(),
                            node: number(it.node),
                            is_required: it.is_required,
                            required_after,
                        }
                    });
                    Kind::Object {
                        members: members.collect(),
                        listed: named().filter(|it| it.is_listed).count() as u32,
                        others,
                    }
                }
            };
            numbers[index] = Some(self.shapes.len() as u32);
            self.shapes.push(Shape {
                kind,
                least,
                most,
                levels: graph.shape_levels[index],
                deepest: depths[index],
            });
        }
        for ((atoms, shapes), &levels) in graph.nodes.values().zip(&graph.node_levels) {
            let atoms = (*atoms != Strings::NONE).then(|| letters(*atoms));
            self.nodes.push(Value {
                atoms,
                shapes: shapes.iter().filter_map(|&it| numbers[it]).collect(),
                levels,
            });
        }
        let texts = &graph.reader.algebra.texts;
        self.letters.extend(sets.into_iter().map(|set| Letters::new(texts.get(set).clone())));
        Ok(first_node as u32)
    }
}
