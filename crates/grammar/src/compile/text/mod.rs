//! Regular sets of strings, each stored once so that equal ones share their states.

pub mod dfa;
pub mod formats;
pub mod numbers;
mod pattern;
pub mod regex;

use alloc::string::String;

use dfa::{Dfa, Join};

use super::{Map, Result, Set, Work};

/// One of the sets in `Texts`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Strings(usize);

impl Strings {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(1);
}

pub struct Texts<'a> {
    pub work: &'a Work,
    sets: Set<Dfa>,
    joined: Map<(Strings, Join, Strings), Strings>,
    /// By their source, and whether that is a schema's pattern.
    regexes: Map<(String, bool), Strings>,
}

impl<'a> Texts<'a> {
    pub fn new(work: &'a Work) -> Self {
        let sets = Set::from_iter([Dfa::default(), Dfa::all()]);
        Self { work, sets, joined: Map::default(), regexes: Map::default() }
    }

    pub fn add(&mut self, dfa: Dfa) -> Strings {
        Strings(self.sets.insert_full(dfa).0)
    }

    pub fn get(&self, strings: Strings) -> &Dfa {
        &self.sets[strings.0]
    }

    pub fn listed<'s>(&mut self, strings: impl IntoIterator<Item = &'s str>) -> Result<Strings> {
        Dfa::of_strings(strings, self.work).map(|dfa| self.add(dfa))
    }

    /// The strings that match whole, in Rust's syntax.
    pub fn regex(&mut self, source: &str) -> Result<Strings> {
        self.compiled(source, false)
    }

    /// The strings that hold a match, in JavaScript's syntax.
    pub fn pattern(&mut self, source: &str) -> Result<Strings> {
        self.compiled(source, true)
    }

    pub fn join(&mut self, left: Strings, join: Join, right: Strings) -> Result<Strings> {
        Ok(match (left, join, right) {
            (kept, Join::And, Strings::ALL) | (Strings::ALL, Join::And, kept) => kept,
            (kept, Join::Or | Join::Without, Strings::NONE) | (Strings::NONE, Join::Or, kept) => {
                kept
            }
            (Strings::NONE, ..) | (_, Join::And, Strings::NONE) => Strings::NONE,
            (_, Join::And | Join::Or, _) if left == right => left,
            key => match self.joined.get(&key) {
                Some(&known) => known,
                None => {
                    let joined = self.add(self.get(left).join(join, self.get(right), self.work)?);
                    *self.joined.entry(key).or_insert(joined)
                }
            },
        })
    }

    fn compiled(&mut self, source: &str, is_pattern: bool) -> Result<Strings> {
        let key = (source.into(), is_pattern);
        if let Some(&known) = self.regexes.get(&key) {
            return Ok(known);
        }
        let dfa = if is_pattern { pattern::compile } else { regex::whole }(source, self.work)?;
        let strings = self.add(dfa);
        Ok(*self.regexes.entry(key).or_insert(strings))
    }
}
