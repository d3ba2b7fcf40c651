//! Deterministic automata over characters. Every state can reach one that accepts.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;

use crate::PLAIN;
use crate::compile::{Result, Set, Work};

pub const LAST_CHARACTER: u32 = char::MAX as u32;

/// What the characters or bytes from `first` to `last` lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span<T> {
    pub first: u32,
    pub last: u32,
    pub to: T,
}

impl<T> Span<T> {
    pub fn one(symbol: impl Into<u32>, to: T) -> Self {
        let first = symbol.into();
        Self { first, last: first, to }
    }

    pub fn to<U>(&self, to: U) -> Span<U> {
        Span { first: self.first, last: self.last, to }
    }
}

/// Adds a span after the others, or widens the last.
pub fn push_span<T: PartialEq>(spans: &mut Vec<Span<T>>, span: Span<T>) {
    match spans.last_mut() {
        Some(last) if last.last + 1 == span.first && last.to == span.to => last.last = span.last,
        _ => spans.push(span),
    }
}

/// Cuts spans that overlap into sorted ones that do not, each with all that it leads to.
pub fn split<T: Copy>(spans: &[Span<T>], work: &Work) -> Result<Vec<Span<Vec<T>>>> {
    let mut cuts = Vec::from_iter(spans.iter().flat_map(|span| [span.first, span.last + 1]));
    cuts.sort_unstable();
    cuts.dedup();
    let piece = |pair: &[u32]| Span { first: pair[0], last: pair[1] - 1, to: Vec::new() };
    let mut pieces = Vec::from_iter(cuts.windows(2).map(piece));
    for span in spans {
        let [start, end] =
            [span.first, span.last + 1].map(|at| cuts.partition_point(|&cut| cut < at));
        work.spend(3 + 3 * (end - start))?;
        pieces[start..end].iter_mut().for_each(|piece| piece.to.push(span.to));
    }
    pieces.retain(|piece| !piece.to.is_empty());
    Ok(pieces)
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub accepts: bool,
    /// Sorted, and apart.
    pub edges: Vec<Span<u32>>,
}

/// It starts in its first state. With none it has no strings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dfa {
    pub states: Vec<State>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Join {
    And,
    Or,
    Without,
}

impl Dfa {
    pub fn all() -> Self {
        let edges = vec![Span { first: 0, last: LAST_CHARACTER, to: 0 }];
        Self { states: vec![State { accepts: true, edges }] }
    }

    pub fn is_empty(&self) -> bool {
        self.states.is_empty()
    }

    /// Has a state for each key that can be reached. `follow` adds a key's sorted edges, and says
    /// whether it accepts.
    pub fn explore<K: Hash + Eq>(
        start: K,
        work: &Work,
        mut follow: impl FnMut(&K, &mut Vec<Span<K>>) -> Result<bool>,
    ) -> Result<Self> {
        let (mut keys, mut states, mut spans) = (Set::from_iter([start]), Vec::new(), Vec::new());
        while let Some(key) = keys.get_index(states.len()) {
            let mut state = State { accepts: follow(key, &mut spans)?, edges: Vec::new() };
            work.spend(24 + 4 * spans.len())?;
            for Span { first, last, to } in spans.drain(..) {
                // Surrogates are no characters.
                if first < 0xd800 || last > 0xdfff {
                    push_span(
                        &mut state.edges,
                        Span { first, last, to: keys.insert_full(to).0 as u32 },
                    );
                }
            }
            states.push(state);
        }
        Ok(Self { states }.trimmed())
    }

    pub fn of_strings<'a>(strings: impl IntoIterator<Item = &'a str>, work: &Work) -> Result<Self> {
        let mut sorted = Vec::from_iter(strings);
        sorted.sort_unstable();
        work.spend(sorted.iter().map(|string| 4 + string.len()).sum())?;
        // A key is a run of the strings, and the bytes that they share.
        Self::explore((0, sorted.len(), 0), work, |&(start, end, shared), spans| {
            let (next, mut at) = (|string: &str| string[shared..].chars().next(), start);
            for run in sorted[start..end].chunk_by(|one, other| next(one) == next(other)) {
                let key = |letter: char| (at, at + run.len(), shared + letter.len_utf8());
                spans.extend(next(run[0]).map(|letter| Span::one(letter, key(letter))));
                at += run.len();
            }
            Ok(start < end && sorted[start].len() == shared)
        })
    }

    /// The strings with so many characters.
    pub fn of_lengths(least: u32, most: Option<u32>, work: &Work) -> Result<Self> {
        Self::explore(0, work, |&length, spans| {
            let next = most
                .map_or(Some(least.min(length + 1)), |most| (length < most).then_some(length + 1));
            spans.extend(next.map(|to| Span { first: 0, last: LAST_CHARACTER, to }));
            Ok(length >= least)
        })
    }

    pub fn join(&self, join: Join, other: &Self, work: &Work) -> Result<Self> {
        // A state past the last stands for a string that has left its set.
        const OUT: u32 = u32::MAX;
        let (none, mut cuts) = (State::default(), Vec::new());
        Self::explore([0, 0], work, |&[left, right], spans| {
            let pair = [(self, left), (other, right)]
                .map(|(dfa, at)| dfa.states.get(at as usize).unwrap_or(&none));
            cuts.clear();
            cuts.extend(
                pair.iter().flat_map(|it| &it.edges).flat_map(|edge| [edge.first, edge.last + 1]),
            );
            cuts.sort_unstable();
            cuts.dedup();
            work.spend(2 * cuts.len())?;
            for piece in cuts.windows(2) {
                let to = pair.map(|state| state.next(piece[0]).unwrap_or(OUT));
                let needs = match join {
                    Join::And => !to.contains(&OUT),
                    Join::Or => to != [OUT; 2],
                    Join::Without => to[0] != OUT,
                };
                spans.extend(needs.then_some(Span { first: piece[0], last: piece[1] - 1, to }));
            }
            let [left, right] = pair.map(|state| state.accepts);
            Ok(match join {
                Join::And => left && right,
                Join::Or => left || right,
                Join::Without => left && !right,
            })
        })
    }

    pub fn contains(&self, string: &str) -> bool {
        let step =
            |state: &State, letter: char| self.states.get(state.next(letter.into())? as usize);
        self.states
            .first()
            .and_then(|start| string.chars().try_fold(start, step))
            .is_some_and(|it| it.accepts)
    }

    /// For each state, the fewest characters that lead to one that accepts.
    pub fn distances(&self) -> Vec<u32> {
        self.distances_to(|state| state.accepts, |_| true)
    }

    /// For each state, whether any plain text leads to a state, and only through those that `suit`.
    pub fn take_plain_text(&self, suits: impl Fn(&State) -> bool) -> Vec<bool> {
        let overlap = |edge: &Span<u32>| -> u32 {
            let with = |&(first, last): &(char, char)| {
                (edge.last.min(last.into()) + 1).saturating_sub(edge.first.max(first.into()))
            };
            let surrogates = (edge.last.min(0xdfff) + 1).saturating_sub(edge.first.max(0xd800));
            PLAIN.iter().map(with).sum::<u32>() - surrogates
        };
        let all = overlap(&Span { first: 0, last: LAST_CHARACTER, to: 0 });
        let fails =
            |state: &State| !suits(state) || state.edges.iter().map(overlap).sum::<u32>() < all;
        Vec::from_iter(
            self.distances_to(fails, |edge| overlap(edge) > 0).iter().map(|&it| it == u32::MAX),
        )
    }

    /// Merges states that no string tells apart. Long chains would take long and gain little, so those stay.
    pub fn minimized(self, work: &Work) -> Result<Self> {
        const MOST_ROUNDS: usize = 40;
        let (mut classes, mut count) = (vec![0; self.states.len()], 0);
        let size: usize = self.states.iter().map(|state| 6 + state.edges.len()).sum();
        for _ in 0..MOST_ROUNDS.min(2_000_000 / size.max(1)) {
            work.spend(size)?;
            let mut merged = Set::default();
            classes = Vec::from_iter(self.states.iter().map(|state| {
                let mut edges = Vec::with_capacity(state.edges.len());
                state
                    .edges
                    .iter()
                    .for_each(|edge| push_span(&mut edges, edge.to(classes[edge.to as usize])));
                merged.insert_full(State { accepts: state.accepts, edges }).0 as u32
            }));
            if merged.len() == self.states.len() {
                break;
            }
            if core::mem::replace(&mut count, merged.len()) == count {
                return Ok(Self { states: merged.into_iter().collect() });
            }
        }
        Ok(self)
    }

    /// `u32::MAX` for a state that reaches no goal by such edges.
    fn distances_to(
        &self,
        is_goal: impl Fn(&State) -> bool,
        counts: impl Fn(&Span<u32>) -> bool,
    ) -> Vec<u32> {
        let mut backwards = Vec::new();
        for (from, state) in self.states.iter().enumerate() {
            backwards.extend(
                state.edges.iter().filter(|edge| counts(edge)).map(|edge| (edge.to, from as u32)),
            );
        }
        backwards.sort_unstable();
        let mut distances =
            Vec::from_iter(self.states.iter().map(|it| if is_goal(it) { 0 } else { u32::MAX }));
        let mut queue =
            VecDeque::from_iter((0..).zip(&distances).filter(|it| *it.1 == 0).map(|it| it.0));
        while let Some(state) = queue.pop_front() {
            let sources = &backwards[backwards.partition_point(|edge| edge.0 < state)..];
            for &(_, from) in sources.iter().take_while(|edge| edge.0 == state) {
                if distances[from as usize] == u32::MAX {
                    distances[from as usize] = distances[state as usize] + 1;
                    queue.push_back(from);
                }
            }
        }
        distances
    }

    fn trimmed(self) -> Self {
        let mut live = 0..;
        let number = |&distance: &u32| (distance != u32::MAX).then(|| live.next()).flatten();
        let numbers = Vec::from_iter(self.distances().iter().map(number));
        let states = self.states.into_iter().zip(&numbers).filter(|it| it.1.is_some()).map(
            |(mut state, _)| {
                state
                    .edges
                    .retain_mut(|edge| numbers[edge.to as usize].map(|to| edge.to = to).is_some());
                state
            },
        );
        Self { states: states.collect() }
    }
}

impl State {
    fn next(&self, letter: u32) -> Option<u32> {
        let edge = self.edges.get(self.edges.partition_point(|edge| edge.last < letter))?;
        (edge.first <= letter).then_some(edge.to)
    }
}
