//! Each cut of a chain, on a sorted list.

use alloc::vec::Vec;

use crate::math::distance::Scale;
use crate::math::fixed::weight;
use crate::math::key::Key;
use crate::math::real::Real;
use crate::stages::kind::Kept;

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub id: u32,
    pub key: Key,
}

/// The tokens still kept, in rank order and never none, and the running temperature.
#[derive(Clone)]
pub(super) struct Sorted {
    pub tokens: Vec<Token>,
    pub temperature: Real,
}

impl Sorted {
    fn distances(&self) -> impl Iterator<Item = u32> {
        let scale = self.scale();
        self.tokens.iter().map(move |token| scale.distance(token.key))
    }

    fn count_from(&self, lowest: Key) -> usize {
        self.tokens.iter().take_while(|token| token.key >= lowest).count()
    }
}

/// How many of these tokens, at least one, it takes to gather a mass.
fn count_to_reach(mass: u64, distances: impl Iterator<Item = u32>) -> usize {
    let mut gathered = 0;
    let falls_short = |&distance: &u32| {
        gathered += weight(distance);
        gathered < mass
    };
    distances.take_while(falls_short).count() + 1
}

impl Kept for Sorted {
    fn first_key(&self) -> Key {
        self.tokens[0].key
    }

    fn temperature(&mut self) -> &mut Real {
        &mut self.temperature
    }

    fn scale(&self) -> Scale {
        Scale::new(self.first_key(), self.temperature)
    }

    fn mass(&self) -> u64 {
        self.distances().map(weight).sum()
    }

    fn for_each_key(&mut self, visit: &mut dyn FnMut(Key)) {
        self.tokens.iter().for_each(|token| visit(token.key));
    }

    fn keep_first(&mut self, count: u32) {
        self.tokens.truncate(count as usize);
    }

    fn keep_from(&mut self, lowest: Key) {
        self.tokens.truncate(self.count_from(lowest).max(1));
    }

    fn keep_mass(&mut self, mass: u64) {
        self.tokens.truncate(count_to_reach(mass, self.distances()));
    }

    fn keep_nearest(&mut self, centre: u32, mass: u64) {
        let (scale, mut nearest_first) = (self.scale(), Vec::from_iter(self.distances()));
        nearest_first.sort_by_key(|distance| distance.abs_diff(centre));
        let count = count_to_reach(mass, nearest_first.iter().copied());
        let radius = nearest_first[count - 1].abs_diff(centre);
        self.tokens.retain(|token| scale.distance(token.key).abs_diff(centre) <= radius);
    }

    fn drop_until_last_from(&mut self, lowest: Key) {
        self.tokens.drain(..self.count_from(lowest).saturating_sub(1));
    }
}
