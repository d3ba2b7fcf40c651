//! An automaton's records while they still refer to each other by number, and their layout in words.

use alloc::vec;
use alloc::vec::Vec;

use super::text::dfa::Span;
use super::{Map, Result, Work, refusal};
use crate::WORDS;
use crate::automaton::{
    ACCEPTS, BRANCH, DEAD, FINISHED, FORCES, OPERATION_SHIFT, RETURN, ROW_ACTIONS, ROW_ROOM,
    ROW_RUNS, START,
};

/// The number of a record.
pub type Id = u32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Action {
    pub operation: u32,
    /// A record, or for a return the number of its exit.
    pub operand: u32,
}

/// By sorted bytes.
pub type Actions = Vec<Span<Action>>;

pub struct Row {
    pub accepts: bool,
    pub room: u32,
    pub actions: Actions,
}

pub enum Record {
    Row(Row),
    Branch { threshold: u32, links: [Id; 2] },
    Call(Vec<Id>),
}

pub struct Tables<'a> {
    pub work: &'a Work,
    records: Vec<Record>,
    words: usize,
    /// The rows inside a character's spelling, which many states share.
    inner_rows: Map<Actions, Id>,
}

impl Row {
    /// The first byte of each run, and its action.
    fn runs(&self) -> impl Iterator<Item = (u32, Option<Action>)> {
        let ends = [0].into_iter().chain(self.actions.iter().map(|span| span.last + 1));
        let spans = self.actions.iter().map(Some).chain([None]);
        ends.zip(spans).flat_map(|(end, span)| {
            let gap = (end < span.map_or(256, |span| span.first)).then_some((end, None));
            gap.into_iter().chain(span.map(|span| (span.first, Some(span.to))))
        })
    }
}

impl Record {
    fn words(&self) -> usize {
        match self {
            Self::Row(row) if row.actions.is_empty() => 0,
            Self::Row(row) => ROW_ACTIONS as usize + row.runs().count(),
            Self::Branch { .. } => 3,
            Self::Call(links) => links.len(),
        }
    }
}

impl<'a> Tables<'a> {
    pub fn new(work: &'a Work) -> Self {
        Self { work, records: Vec::new(), words: START as usize + 1, inner_rows: Map::default() }
    }

    pub fn reserve(&mut self) -> Id {
        self.records.push(Record::Call(Vec::new()));
        self.records.len() as Id - 1
    }

    pub fn set(&mut self, id: Id, record: Record) -> Result<()> {
        self.take_words(record.words())?;
        self.records[id as usize] = record;
        Ok(())
    }

    pub fn add(&mut self, record: Record) -> Result<Id> {
        let id = self.reserve();
        self.set(id, record).map(|()| id)
    }

    pub fn inner_row(&mut self, actions: Actions) -> Result<Id> {
        self.work.spend(6 + actions.len())?;
        if let Some(&known) = self.inner_rows.get(&actions) {
            return Ok(known);
        }
        let id =
            self.add(Record::Row(Row { accepts: false, room: 0, actions: actions.clone() }))?;
        Ok(*self.inner_rows.entry(actions).or_insert(id))
    }

    pub fn extend_call(&mut self, call: Id, link: Id) -> Result<()> {
        if let Record::Call(links) = &mut self.records[call as usize] {
            links.push(link);
        }
        self.take_words(1)
    }

    pub fn lay_out(&self, start: Id) -> Vec<u32> {
        let mut next = START + 1;
        let links = Vec::from_iter(self.records.iter().map(|record| {
            let address = next;
            next += record.words() as u32;
            match record {
                Record::Row(row) if row.actions.is_empty() => {
                    [DEAD, FINISHED][usize::from(row.accepts)]
                }
                Record::Branch { .. } => address | BRANCH,
                _ => address,
            }
        }));
        let (link, mut words) = (|id: Id| links[id as usize], vec![0; START as usize]);
        words.reserve_exact(self.words - words.len());
        words[FINISHED as usize] = ACCEPTS;
        words.push(link(start));
        for record in self.records.iter().filter(|record| record.words() > 0) {
            match record {
                Record::Row(row) => push_row(row, link, &mut words),
                Record::Branch { threshold, links } => {
                    words.extend([*threshold, link(links[0]), link(links[1])])
                }
                Record::Call(links) => words.extend(links.iter().map(|&id| link(id))),
            }
        }
        words
    }

    fn take_words(&mut self, words: usize) -> Result<()> {
        self.words += words;
        if self.words > WORDS as usize {
            return Err(refusal("", "is too large: its automaton takes over the limit of 16 MiB"));
        }
        self.work.spend(words / 2)
    }
}

fn push_row(row: &Row, link: impl Fn(Id) -> u32, words: &mut Vec<u32>) {
    let mut head = [0; ROW_ACTIONS as usize];
    head[0] = match row.actions[..] {
        _ if row.accepts => ACCEPTS,
        [Span { first, last, .. }] if first == last => FORCES | first,
        _ => 0,
    };
    head[ROW_ROOM as usize] = row.room;
    let runs = &mut head[ROW_RUNS as usize..];
    row.runs().skip(1).for_each(|(byte, _)| runs[byte as usize / 16] |= 1 << (byte % 16));
    let mut earlier = 0;
    for word in runs {
        (*word, earlier) = (*word | (earlier << 16), earlier + word.count_ones());
    }
    words.extend(head);
    let word = |Action { operation, operand }| {
        (operation << OPERATION_SHIFT) | if operation == RETURN { operand } else { link(operand) }
    };
    words.extend(row.runs().map(|(_, action)| action.map_or(DEAD, word)));
}
