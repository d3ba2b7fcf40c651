//! Each stage as a cut of a sorted list.

use alloc::vec::Vec;

use super::Token;
use crate::host::engine::Row;
use crate::math::distance::Scale;
use crate::math::fixed::weight;
use crate::math::key::Key;
use crate::math::real::Real;
use crate::math::rules::{self, Spread, Sums};
use crate::params::Stage;

/// The tokens still kept, in rank order and never none, and the running temperature.
pub(super) struct Kept {
    pub tokens: Vec<Token>,
    pub temperature: Real,
}

impl Kept {
    pub fn scale(&self) -> Scale {
        Scale::new(self.tokens[0].key, self.temperature)
    }

    pub fn sums(&self) -> Sums {
        self.distances().fold(Sums::default(), Sums::with)
    }

    pub fn apply(&mut self, stage: Stage, coin: u32, row: &Row) {
        let count = self.tokens.len();
        if count == 1 {
            return;
        }
        match stage {
            Stage::Temperature(factor) => self.heat(Real::from_f32(factor)),
            Stage::TopK(k) => self.keep_first(k as usize),
            Stage::TopP(p) => self.keep_first(self.count_to_reach(p, self.distances())),
            Stage::MinP(p) => self.keep_in_reach(rules::surprise_of(p)),
            Stage::TypicalP(p) => self.keep_typical(p),
            Stage::TopNSigma(n) => self.keep_first(self.count_from(self.sigma_cut(n))),
            Stage::Epsilon(e) => self.keep_in_reach(rules::probability_reach(e, self.sums().mass)),
            Stage::Eta(e) => self.keep_in_reach(rules::eta_reach(e, self.sums())),
            Stage::Xtc { probability, threshold } => {
                if rules::coin(row.noise(), coin, probability) {
                    let reach = rules::probability_reach(threshold, self.sums().mass);
                    let top_choices = self.count_from(self.scale().key_in_reach(reach));
                    self.tokens.drain(..top_choices.saturating_sub(1));
                }
            }
            Stage::DynamicTemperature { temperature, range, exponent } => {
                let values = [temperature, range, exponent];
                self.heat(rules::dynamic_factor(values, self.sums(), count as u32));
            }
            Stage::Mirostat { .. } => {
                self.keep_in_reach(Real::from_key(row.mu()) - rules::log_total(self.sums().mass));
            }
        }
    }

    fn distances(&self) -> impl Iterator<Item = u32> {
        let scale = self.scale();
        self.tokens.iter().map(move |token| scale.distance(token.key))
    }

    fn heat(&mut self, factor: Real) {
        if rules::is_greedy(self.temperature * factor) {
            self.keep_first(1);
        } else {
            self.temperature = self.temperature * factor;
        }
    }

    fn keep_first(&mut self, count: usize) {
        self.tokens.truncate(count.max(1));
    }

    fn keep_in_reach(&mut self, reach: Real) {
        self.keep_first(self.count_from(self.scale().key_in_reach(reach)));
    }

    fn count_from(&self, lowest: Key) -> usize {
        self.tokens.iter().take_while(|token| token.key >= lowest).count()
    }

    /// How many of these tokens, at least one, it takes to gather a share of the mass.
    fn count_to_reach(&self, share: f32, distances: impl Iterator<Item = u32>) -> usize {
        let needed = rules::mass_share(share, self.sums().mass);
        let mut gathered = 0;
        let falls_short = |&distance: &u32| {
            gathered += weight(distance);
            gathered < needed
        };
        distances.take_while(falls_short).count() + 1
    }

    fn keep_typical(&mut self, share: f32) {
        let (scale, centre) = (self.scale(), self.sums().typical_distance());
        let mut nearest_first: Vec<u32> = self.distances().collect();
        nearest_first.sort_by_key(|distance| distance.abs_diff(centre));
        let count = self.count_to_reach(share, nearest_first.iter().copied());
        let radius = nearest_first[count - 1].abs_diff(centre);
        self.tokens.retain(|token| scale.distance(token.key).abs_diff(centre) <= radius);
    }

    fn sigma_cut(&self, n: f32) -> Key {
        let first = self.tokens[0].key;
        let counted = &self.tokens[..self.count_from(rules::sigma_floor(first))];
        let spread = Spread::new(first, counted[counted.len() - 1].key);
        let count = counted.len() as u32;
        let offsets = counted.iter().map(|token| u64::from(spread.offset(token.key))).sum();
        let mean = Spread::mean(offsets, count);
        spread.cut(n, counted.iter().map(|token| spread.square(token.key, mean)).sum(), count)
    }
}
