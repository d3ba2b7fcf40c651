//! Joins the spots at which a text can be into one state.
//!
//! The inside of a string, array or object is a **module**: one for each set of shapes that a value can
//! start as, whoever calls it. Its **exits** are the sets of shapes that the value can turn out to have.

use alloc::vec::Vec;

use super::spots::{Edge, Edges, Language, Spot};
use super::tables::{Action, Id, Record, Row, Tables};
use super::text::dfa::{Span, push_span, split};
use super::{Map, Result, Set, Work, refusal};
use crate::automaton::{BY_DEPTH, CALL, RETURN};

#[derive(Default)]
struct Module {
    exits: Set<Vec<u32>>,
    /// Indices in `Builder::calls`.
    callers: Vec<usize>,
}

/// The module in which a call stands, and where each of the shapes that it enters leads.
type Call = (usize, Vec<(u32, Spot)>);

struct Builder<'a> {
    language: &'a Language<'a>,
    work: &'a Work,
    tables: Tables<'a>,
    /// By their shapes. The first is the top of the text.
    modules: Map<Vec<u32>, Module>,
    calls: Map<Call, Id>,
    states: Map<(usize, Vec<Spot>), Id>,
}

/// What a state's rows share.
#[derive(Clone, Copy)]
struct State {
    module: usize,
    accepts: bool,
    room: u32,
}

pub fn build(language: &Language, work: &Work) -> Result<Vec<u32>> {
    let (modules, (calls, states)) = (Map::from_iter([Default::default()]), Default::default());
    let mut builder = Builder { language, work, tables: Tables::new(work), modules, calls, states };
    let start = builder.state(0, language.start())?;
    let (mut done, mut edges) = (0, Edges::new());
    while let Some((&(module, ref spots), &id)) = builder.states.get_index(done) {
        edges.clear();
        let mut state = State { module, accepts: false, room: language.room(spots) };
        for &spot in spots {
            let earlier = edges.len();
            state.accepts |= language.follow(spot, &mut edges);
            work.spend(2 + 6 * (edges.len() - earlier))?;
        }
        let record = builder.branch(state, &edges, [0, BY_DEPTH])?;
        builder.tables.set(id, record)?;
        done += 1;
    }
    Ok(builder.tables.lay_out(start))
}

impl Builder<'_> {
    fn state(&mut self, module: usize, mut spots: Vec<Spot>) -> Result<Id> {
        self.work.spend(6 + 3 * spots.len())?;
        spots.sort_unstable();
        spots.dedup();
        self.language.prune(&mut spots);
        Ok(*self.states.entry((module, spots)).or_insert_with(|| self.tables.reserve()))
    }

    /// A row, or a branch between the counts or depths at which different edges exist. The count and the
    /// depth are known to be at least `lowest`.
    fn branch(&mut self, state: State, edges: &[Span<Edge>], lowest: [u32; 2]) -> Result<Record> {
        let ends = |edge: &Span<Edge>| {
            let guard = edge.to.guard;
            [guard.least, guard.most.wrapping_add(1), guard.deepest.wrapping_add(1) | BY_DEPTH]
        };
        let is_open = |&threshold: &u32| threshold > lowest[usize::from(threshold >= BY_DEPTH)];
        let mut thresholds = Vec::from_iter(edges.iter().flat_map(ends).filter(is_open));
        thresholds.sort_unstable();
        thresholds.dedup();
        let Some(&threshold) = thresholds.get(thresholds.len() / 2) else {
            return self.row(state, edges);
        };
        self.work.spend(12 * edges.len())?;
        let (mut below, mut rest, mut raised) = (Edges::new(), Edges::new(), lowest);
        raised[usize::from(threshold >= BY_DEPTH)] = threshold;
        for &edge in edges {
            let (mut low, guard) = (edge, edge.to.guard);
            let [least, most] = if threshold >= BY_DEPTH {
                [0, guard.deepest | BY_DEPTH]
            } else {
                [guard.least, guard.most]
            };
            if most >= threshold - 1 {
                *if threshold >= BY_DEPTH {
                    &mut low.to.guard.deepest
                } else {
                    &mut low.to.guard.most
                } = u32::MAX;
            }
            below.extend((least < threshold).then_some(low));
            rest.extend((most >= threshold).then_some(edge));
        }
        let (below, rest) =
            (self.branch(state, &below, lowest)?, self.branch(state, &rest, raised)?);
        Ok(Record::Branch { threshold, links: [self.tables.add(below)?, self.tables.add(rest)?] })
    }

    fn row(
        &mut self,
        State { module, accepts, room }: State,
        edges: &[Span<Edge>],
    ) -> Result<Record> {
        let mut actions = Vec::new();
        for piece in split(edges, self.work)? {
            let operation = piece.to[0].operation;
            if piece.to.iter().any(|edge| edge.operation != operation) {
                return Err(refusal(
                    "",
                    "are ambiguous: one's JSON could be read as another's text",
                ));
            }
            let operand = match operation {
                CALL => {
                    self.call(module, piece.to.iter().map(|edge| (edge.shape, edge.to)).collect())?
                }
                RETURN => self.exit(module, piece.to.iter().map(|edge| edge.shape).collect())?,
                _ => self.state(module, piece.to.iter().map(|edge| edge.to).collect())?,
            };
            push_span(&mut actions, piece.to(Action { operation, operand }));
        }
        Ok(Record::Row(Row { accepts, room, actions: self.tables.spell(&actions)? }))
    }

    fn call(&mut self, caller: usize, mut ways: Vec<(u32, Spot)>) -> Result<Id> {
        ways.sort_unstable();
        ways.dedup();
        let mut shapes = Vec::from_iter(ways.iter().map(|&(shape, _)| shape));
        shapes.dedup();
        let (id, call) = match self.calls.entry((caller, ways)) {
            indexmap::map::Entry::Occupied(known) => return Ok(*known.get()),
            indexmap::map::Entry::Vacant(new) => {
                let call = new.index();
                (*new.insert(self.tables.reserve()), call)
            }
        };
        let spots = shapes.iter().map(|&shape| Spot::Inside { shape, state: 0 }).collect();
        let entry = self.modules.entry(shapes);
        let module = entry.index();
        entry.or_default().callers.push(call);
        let entrance = self.state(module, spots)?;
        self.tables.set(id, Record::Call(Vec::from([entrance])))?;
        (0..self.modules[module].exits.len())
            .try_for_each(|exit| self.go_on(call, module, exit))?;
        Ok(id)
    }

    fn exit(&mut self, module: usize, mut shapes: Vec<u32>) -> Result<u32> {
        shapes.sort_unstable();
        shapes.dedup();
        let (exit, is_new) = self.modules[module].exits.insert_full(shapes);
        for caller in 0..if is_new { self.modules[module].callers.len() } else { 0 } {
            self.go_on(self.modules[module].callers[caller], module, exit)?;
        }
        Ok(exit as u32 + 1)
    }

    /// Gives a call the link for its next exit.
    fn go_on(&mut self, call: usize, module: usize, exit: usize) -> Result<()> {
        let Some((&(caller, ref ways), &id)) = self.calls.get_index(call) else { return Ok(()) };
        self.work.spend(ways.len())?;
        let shapes = &self.modules[module].exits[exit];
        let spots =
            ways.iter().filter(|(shape, _)| shapes.binary_search(shape).is_ok()).map(|&(_, to)| to);
        let link = self.state(caller, spots.collect())?;
        self.tables.extend_call(id, link)
    }
}
