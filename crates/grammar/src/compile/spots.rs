//! The spots of a text, and what may follow at each. A text can be at several, if its schema has unions.

use alloc::vec;
use alloc::vec::Vec;

use super::shapes::{Kind, Letters, Member, Shape, Shapes};
use super::spelling::{BYTES, ESCAPED, IN_JSON, IN_UTF8};
use super::text::dfa::{Dfa, Span};
use crate::automaton::{CALL, COUNT, MOVE, RETURN, SPACE};
use crate::{DEPTH, is_plain};

/// A schema's text between other texts. A schema by itself has empty ones.
pub struct Wrapped<'a> {
    pub begin: &'a [u8],
    pub lead: &'a [u8],
    pub node: u32,
    pub end: &'a [u8],
}

pub enum Top<'a> {
    /// The first of the shapes' sets of strings.
    Text,
    /// Whether any text may come before the first tag, and after a tag.
    Json { wrapped: Vec<Wrapped<'a>>, starts_free: bool, ends_free: bool },
}

pub struct Language<'a> {
    pub shapes: Shapes,
    pub top: Top<'a>,
}

/// What a value belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    Wrapped {
        index: u32,
    },
    Item {
        shape: u32,
        index: u32,
    },
    /// `next` is the first member that may follow it.
    Member {
        shape: u32,
        node: u32,
        next: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Spot {
    Text {
        state: u32,
    },
    Free,
    BeforeFirstTag,
    /// So many bytes of these texts are read.
    Begin {
        index: u32,
        read: u32,
    },
    Lead {
        index: u32,
        read: u32,
    },
    End {
        index: u32,
        read: u32,
    },
    /// In a string, or just inside an array or object.
    Inside {
        shape: u32,
        state: u32,
    },
    BeforeKey {
        shape: u32,
        next: u32,
    },
    Key {
        shape: u32,
        member: u32,
        read: u32,
    },
    OtherKey {
        shape: u32,
        next: u32,
        other: u32,
        state: u32,
    },
    BeforeColon(Slot),
    BeforeValue(Slot),
    Atom(Slot, u32),
    AfterValue(Slot),
}

/// When an edge exists: the count is from `least` to `most`, and the depth is at most `deepest`.
#[derive(Clone, Copy, PartialEq)]
pub struct Guard {
    pub least: u32,
    pub most: u32,
    pub deepest: u32,
}

impl Guard {
    const ALWAYS: Self = Self { least: 0, most: u32::MAX, deepest: u32::MAX };

    /// The count and between `fewest` and `most` more must be able to meet the shape's bounds.
    fn counting(shape: &Shape, fewest: u32, most: u32) -> Option<Self> {
        let highest =
            if shape.most == u32::MAX { u32::MAX } else { shape.most.checked_sub(fewest)? };
        Some(Self { least: shape.least.saturating_sub(most), most: highest, ..Self::ALWAYS })
    }
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub guard: Guard,
    pub operation: u32,
    /// After a call, this is where the text goes on.
    pub to: Spot,
    /// The shape that a call enters or a return leaves.
    pub shape: u32,
}

pub type Edges = Vec<Span<Edge>>;

fn edge(operation: u32, to: Spot) -> Edge {
    Edge { guard: Guard::ALWAYS, operation, to, shape: 0 }
}

fn on_byte(byte: u8, edge: Edge) -> Span<Edge> {
    Span::one(BYTES + u32::from(byte), edge)
}

fn add_spaces(to: Spot, edges: &mut Edges) {
    edges.extend(b" \t\n\r".map(|byte| on_byte(byte, edge(SPACE, to))));
}

fn shifted(letters: &Span<u32>, base: u32, to: Edge) -> Span<Edge> {
    Span { first: base + letters.first, last: base + letters.last, to }
}

impl Language<'_> {
    pub fn of_text(dfa: Dfa) -> Self {
        Self {
            shapes: Shapes { letters: vec![Letters::new(dfa)], ..Shapes::default() },
            top: Top::Text,
        }
    }

    pub fn start(&self) -> Vec<Spot> {
        let Top::Json { wrapped, starts_free, .. } = &self.top else {
            return vec![Spot::Text { state: 0 }];
        };
        let start = |(index, it): (u32, &Wrapped)| match (it.begin, starts_free) {
            ([], _) => Spot::BeforeValue(Slot::Wrapped { index }),
            (_, true) => Spot::Free,
            (_, false) => Spot::BeforeFirstTag,
        };
        (0..).zip(wrapped).map(start).collect()
    }

    /// Wherever a `begin` is whole, its tag must follow.
    pub fn prune(&self, spots: &mut Vec<Spot>) {
        if spots.iter().any(|spot| matches!(spot, Spot::Lead { .. })) {
            spots.retain(|spot| !matches!(spot, Spot::Free | Spot::Begin { .. }));
        }
    }

    /// A row's room for plain text.
    pub fn room(&self, spots: &[Spot]) -> u32 {
        let all = |takes_plain: bool| if takes_plain { u32::MAX } else { 0 };
        let needs_other_text =
            |rest: &[u8]| rest.iter().any(|&byte| byte.is_ascii() && !is_plain(byte.into()));
        let mut rooms = spots.iter().map(|&spot| match spot {
            Spot::Text { state } => all(self.shapes.letters[0].takes_plain[state as usize]),
            Spot::Free => all(self
                .wrapped()
                .iter()
                .all(|it| it.begin.is_empty() || needs_other_text(it.begin))),
            Spot::Begin { index, read } => {
                all(needs_other_text(&self.wrapped()[index as usize].begin[read as usize..]))
            }
            Spot::OtherKey { shape, other, state, .. } => all(self
                .letters(self.object(shape).2[other as usize].0)
                .takes_plain[state as usize]),
            Spot::Inside { shape, state } => match self.shape(shape) {
                &Shape { kind: Kind::String { letters, .. }, most, .. } => {
                    let Letters { takes_plain, ends_after_plain, .. } = self.letters(letters);
                    most & all(if most == u32::MAX { takes_plain } else { ends_after_plain }
                        [state as usize])
                }
                _ => 0,
            },
            _ => 0,
        });
        if spots.iter().any(|spot| matches!(spot, Spot::Free | Spot::Begin { .. })) {
            return all(spots.contains(&Spot::Free) && rooms.all(|room| room == u32::MAX));
        }
        // Where one spot has little room and another cannot tell, the tokens need walking.
        let (most, is_known) =
            rooms.fold((0, true), |(most, is_known), room| (room.max(most), is_known && room != 0));
        most & all(is_known || most == u32::MAX)
    }

    /// Adds the edges that leave a spot. Returns whether the whole text may end there.
    pub fn follow(&self, spot: Spot, edges: &mut Edges) -> bool {
        match spot {
            Spot::Text { state } => {
                let state = &self.shapes.letters[0].dfa.states[state as usize];
                edges.extend(
                    state
                        .edges
                        .iter()
                        .map(|it| shifted(it, IN_UTF8, edge(MOVE, Spot::Text { state: it.to }))),
                );
                return state.accepts;
            }
            Spot::Free | Spot::BeforeFirstTag => {
                if spot == Spot::Free {
                    edges.push(Span { first: BYTES, last: BYTES + 255, to: edge(MOVE, spot) });
                } else {
                    add_spaces(spot, edges);
                }
                for (index, _) in (0..).zip(self.wrapped()).filter(|(_, it)| !it.begin.is_empty()) {
                    self.follow(Spot::Begin { index, read: 0 }, edges);
                }
                return spot == Spot::Free;
            }
            Spot::Begin { index, read } => {
                let begin = self.wrapped()[index as usize].begin;
                let is_last = read as usize + 1 == begin.len();
                let to = if is_last {
                    Spot::Lead { index, read: 0 }
                } else {
                    Spot::Begin { index, read: read + 1 }
                };
                edges.push(on_byte(begin[read as usize], edge(MOVE, to)));
            }
            Spot::Lead { index, read } => {
                match self.wrapped()[index as usize].lead.get(read as usize) {
                    Some(&byte) => {
                        edges.push(on_byte(byte, edge(MOVE, Spot::Lead { index, read: read + 1 })))
                    }
                    None => self.add_value(Slot::Wrapped { index }, edges),
                }
            }
            Spot::End { index, read } => {
                let own = &self.wrapped()[index as usize];
                let Some(&byte) = own.end.get(read as usize) else {
                    let goes_on = matches!(self.top, Top::Json { ends_free: true, .. })
                        && !own.begin.is_empty();
                    return !goes_on || self.follow(Spot::Free, edges);
                };
                edges.push(on_byte(byte, edge(MOVE, Spot::End { index, read: read + 1 })));
            }
            Spot::Inside { shape, state } => self.add_inside(shape, state, edges),
            Spot::BeforeKey { shape, next } => {
                add_spaces(spot, edges);
                self.add_keys(shape, next, edges);
            }
            Spot::Key { shape, member, read } => {
                let Member { name, node, .. } = &self.object(shape).0[member as usize];
                edges.push(match name.get(read as usize) {
                    Some(&letter) => Span::one(
                        IN_JSON + u32::from(letter),
                        edge(MOVE, Spot::Key { shape, member, read: read + 1 }),
                    ),
                    None => on_byte(
                        b'"',
                        edge(
                            MOVE,
                            Spot::BeforeColon(Slot::Member {
                                shape,
                                node: *node,
                                next: member + 1,
                            }),
                        ),
                    ),
                });
            }
            Spot::OtherKey { shape, next, other, state } => {
                let (keys, node) = self.object(shape).2[other as usize];
                let state = &self.letters(keys).dfa.states[state as usize];
                let to = |state| edge(MOVE, Spot::OtherKey { shape, next, other, state });
                edges.extend(state.edges.iter().map(|it| shifted(it, IN_JSON, to(it.to))));
                let end = edge(MOVE, Spot::BeforeColon(Slot::Member { shape, node, next }));
                edges.extend(state.accepts.then_some(on_byte(b'"', end)));
            }
            Spot::BeforeColon(slot) => {
                add_spaces(spot, edges);
                edges.push(on_byte(b':', edge(MOVE, Spot::BeforeValue(slot))));
            }
            Spot::BeforeValue(slot) => {
                if !matches!(slot, Slot::Wrapped { .. }) {
                    add_spaces(spot, edges);
                }
                self.add_value(slot, edges);
            }
            Spot::Atom(slot, state) => {
                return self.add_atom(slot, state, edges) && self.follow(after(slot), edges);
            }
            Spot::AfterValue(Slot::Wrapped { index }) => {
                return self.follow(Spot::End { index, read: 0 }, edges);
            }
            Spot::AfterValue(Slot::Item { shape, index }) => {
                add_spaces(spot, edges);
                // An array counts its commas.
                self.add_end(shape, b']', 1, edges);
                let next = Slot::Item {
                    shape,
                    index: (index + 1).min(self.items(shape).len() as u32 - 1),
                };
                let guard = Guard::counting(self.shape(shape), 2, u32::MAX)
                    .map(|it| self.holding(it, shape, self.node_of(next)));
                edges.extend(guard.map(|guard| {
                    on_byte(b',', Edge { guard, ..edge(COUNT, Spot::BeforeValue(next)) })
                }));
            }
            Spot::AfterValue(Slot::Member { shape, next, .. }) => {
                add_spaces(spot, edges);
                let first_key = edges.len();
                let may_end = self.add_keys(shape, next, edges);
                // A comma is allowed when a key is.
                let mut guards = Vec::from_iter(edges.drain(first_key..).map(|key| key.to.guard));
                guards.dedup();
                edges.extend(guards.into_iter().map(|guard| {
                    on_byte(b',', Edge { guard, ..edge(MOVE, Spot::BeforeKey { shape, next }) })
                }));
                if may_end {
                    self.add_end(shape, b'}', 0, edges);
                }
            }
        }
        false
    }

    fn add_value(&self, slot: Slot, edges: &mut Edges) {
        self.add_atom(slot, 0, edges);
        for &shape in &self.shapes.nodes[self.node_of(slot) as usize].shapes {
            let Shape { kind, levels, deepest, .. } = self.shape(shape);
            let byte = match kind {
                Kind::String { .. } => b'"',
                Kind::Array { .. } => b'[',
                Kind::Object { .. } => b'{',
            };
            let may_not_fit = *levels > 0 && deepest - 1 + levels > DEPTH;
            let guard = Guard {
                deepest: if may_not_fit { DEPTH - levels } else { u32::MAX },
                ..Guard::ALWAYS
            };
            edges.push(on_byte(byte, Edge { guard, operation: CALL, to: after(slot), shape }));
        }
    }

    /// Returns whether the atom may end.
    fn add_atom(&self, slot: Slot, state: u32, edges: &mut Edges) -> bool {
        let Some(atoms) = self.shapes.nodes[self.node_of(slot) as usize].atoms else {
            return false;
        };
        let state = &self.letters(atoms).dfa.states[state as usize];
        edges.extend(
            state.edges.iter().map(|it| shifted(it, BYTES, edge(MOVE, Spot::Atom(slot, it.to)))),
        );
        state.accepts
    }

    fn add_inside(&self, shape: u32, state: u32, edges: &mut Edges) {
        let own = self.shape(shape);
        if let &Kind::String { letters, is_constant } = &own.kind {
            let Letters { dfa, distances, .. } = self.letters(letters);
            for letters in &dfa.states[state as usize].edges {
                let Some(guard) =
                    Guard::counting(own, 1 + distances[letters.to as usize], u32::MAX)
                else {
                    continue;
                };
                let to = Edge { guard, ..edge(COUNT, Spot::Inside { shape, state: letters.to }) };
                edges.push(shifted(letters, IN_JSON, to));
                edges.extend((!is_constant).then(|| shifted(letters, ESCAPED, to)));
            }
            if dfa.states[state as usize].accepts {
                self.add_end(shape, b'"', 0, edges);
            }
            return;
        }
        add_spaces(Spot::Inside { shape, state }, edges);
        if let Kind::Array { items } = &own.kind {
            self.add_end(shape, b']', 0, edges);
            if !items.is_empty() {
                self.add_value(Slot::Item { shape, index: 0 }, edges);
            }
        } else if self.add_keys(shape, 0, edges) {
            self.add_end(shape, b'}', 0, edges);
        }
    }

    /// The byte that closes a shape which has `uncounted` members more than its count.
    fn add_end(&self, shape: u32, byte: u8, uncounted: u32, edges: &mut Edges) {
        let guard =
            Guard { least: self.shape(shape).least.saturating_sub(uncounted), ..Guard::ALWAYS };
        edges.push(on_byte(byte, Edge { guard, operation: RETURN, to: Spot::Free, shape }));
    }

    /// The quotes that open the keys which may come next, and which an object counts. Returns whether
    /// no member is still required.
    fn add_keys(&self, shape: u32, next: u32, edges: &mut Edges) -> bool {
        let ((members, listed, others), own) = (self.object(shape), self.shape(shape));
        let mut add = |node, [fewest, most]: [u32; 2], to| {
            let guard = Guard::counting(own, fewest, most).map(|it| self.holding(it, shape, node));
            edges.extend(guard.map(|guard| on_byte(b'"', Edge { guard, ..edge(COUNT, to) })));
        };
        let mut required = None;
        for (member, it) in (next..).zip(&members[next as usize..]) {
            let most = if others.is_empty() { members.len() as u32 - member } else { u32::MAX };
            add(it.node, [1 + it.required_after, most], Spot::Key { shape, member, read: 0 });
            if it.is_required {
                required = Some((member, it.required_after + 1));
                break;
            }
        }
        if required.is_none_or(|(member, _)| member >= listed) {
            for (other, &(_, node)) in (0..).zip(others) {
                let key = Spot::OtherKey { shape, next: next.max(listed), other, state: 0 };
                add(node, [1 + required.map_or(0, |(_, count)| count), u32::MAX], key);
            }
        }
        required.is_none()
    }

    /// Adds that the shape must have room below it for a value of this node.
    fn holding(&self, guard: Guard, shape: u32, node: u32) -> Guard {
        let levels = self.shapes.nodes[node as usize].levels;
        let may_not_fit = levels > 0 && self.shape(shape).deepest + levels > DEPTH;
        Guard { deepest: if may_not_fit { DEPTH - levels } else { u32::MAX }, ..guard }
    }

    fn node_of(&self, slot: Slot) -> u32 {
        match slot {
            Slot::Wrapped { index } => self.wrapped()[index as usize].node,
            Slot::Item { shape, index } => self.items(shape)[index as usize],
            Slot::Member { node, .. } => node,
        }
    }

    fn wrapped(&self) -> &[Wrapped<'_>] {
        if let Top::Json { wrapped, .. } = &self.top { wrapped } else { &[] }
    }

    fn shape(&self, shape: u32) -> &Shape {
        &self.shapes.shapes[shape as usize]
    }

    fn letters(&self, letters: u32) -> &Letters {
        &self.shapes.letters[letters as usize]
    }

    fn items(&self, shape: u32) -> &[u32] {
        if let Kind::Array { items } = &self.shape(shape).kind { items } else { &[] }
    }

    fn object(&self, shape: u32) -> (&[Member], u32, &[(u32, u32)]) {
        match &self.shape(shape).kind {
            Kind::Object { members, listed, others } => (members, *listed, others),
            _ => (&[], 0, &[]),
        }
    }
}

/// The spot after a value, which no longer depends on what the value was.
fn after(slot: Slot) -> Spot {
    Spot::AfterValue(match slot {
        Slot::Member { shape, next, .. } => Slot::Member { shape, node: 0, next },
        slot => slot,
    })
}
