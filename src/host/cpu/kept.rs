//! The interval that the chain narrows: a bound on the row at first, then an unsorted list.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::scanned_row::ScannedRow;
use super::vectorized;
use crate::api::Candidate;
use crate::math::distance::Scale;
use crate::math::fixed::{WEIGHT_BITS, exp2_parts, weight_of_parts};
use crate::math::key::{KEY_LOWEST, KEY_ZERO, Key, Place, key_at, key_to_f32, place, token_at};
use crate::math::real::Real;

pub(super) struct Kept<'a> {
    /// The row, until the tokens are listed.
    pub scanned: Option<ScannedRow<'a>>,
    pub list: &'a mut Vec<Place>,
    pub first: Place,
    /// No kept token is after this place.
    pub floor: Place,
    pub temperature: Real,
}

impl<'a> Kept<'a> {
    /// Every unmasked token, if there is one.
    pub fn all(scanned: ScannedRow<'a>, list: &'a mut Vec<Place>) -> Option<Self> {
        let floor = u64::from(KEY_LOWEST) << 32;
        Some(Self {
            scanned: Some(scanned),
            list,
            first: scanned.first()?,
            floor,
            temperature: Real::ONE,
        })
    }

    /// One token, which is certain.
    pub fn only(token: u32, list: &'a mut Vec<Place>) -> Self {
        let first = place(KEY_ZERO, token);
        list.clear();
        list.push(first);
        Self { scanned: None, list, first, floor: first, temperature: Real::ONE }
    }

    pub fn scale(&self) -> Scale {
        Scale::new(key_at(self.first), self.temperature)
    }

    pub fn listed(&mut self) -> &mut Vec<Place> {
        if let Some(scanned) = self.scanned.take() {
            scanned.gather(self.floor, self.list);
        }
        self.list
    }

    /// Drops what comes after `floor`, but never the first.
    pub fn cut(&mut self, floor: Place) {
        self.floor = self.floor.max(floor.min(self.first));
        if self.scanned.is_none() {
            self.list.retain(|&place| place >= self.floor);
        }
    }

    /// Keeps the tokens that pass a test, which at least one must.
    pub fn retain(&mut self, test: impl Fn(Place) -> bool) {
        self.listed().retain(|&place| test(place));
        self.first = self.list.iter().copied().max().unwrap_or(self.first);
    }

    pub fn keep_first(&mut self, k: usize) {
        if k == 1 {
            self.scanned = None;
            self.list.clear();
            self.list.push(self.first);
        } else if let Some(scanned) = self.scanned {
            let bound = scanned.bound_on_first(k, self.floor, self.list);
            self.cut(bound);
        }
        if self.listed().len() > k {
            let dropped = self.list.len() - k;
            self.list.select_nth_unstable(dropped);
            self.list.drain(..dropped);
        }
    }

    /// Sums a weight over the keys at or before `floor`. `parts` must accept any key.
    #[inline(always)]
    fn sum_from(&self, floor: Place, parts: impl Fn(Key) -> (u32, u32) + Copy) -> u64 {
        vectorized(
            #[inline(always)]
            || {
                let list = self.scanned.map_or(&*self.list, |scanned| &scanned.summary.adjusted);
                let counted = |&place: &Place| {
                    weight_of_parts(parts(key_at(place))) * u64::from(place >= floor)
                };
                let listed: u64 = list.iter().map(counted).sum();
                let Some(scanned) = self.scanned else { return listed };
                listed + scanned.sum_blocks(floor, parts)
            },
        )
    }

    pub fn mass_from(&self, floor: Place, scale: Scale) -> u64 {
        self.sum_from(
            floor,
            #[inline(always)]
            move |key| exp2_parts(scale.distance(key)),
        )
    }

    pub fn count_from(&self, floor: Place) -> u32 {
        (self.sum_from(floor, |_| exp2_parts(0)) >> WEIGHT_BITS) as u32
    }

    /// `None` for a masked token.
    pub fn logprob(&self, token: Place, log_total: Real) -> Option<f32> {
        let key = key_at(token);
        (key >= KEY_LOWEST).then(|| key_to_f32(self.scale().logprob(key, log_total)))
    }

    pub fn mass(&self) -> u64 {
        self.mass_from(self.floor, self.scale())
    }

    /// Lists the first `count` tokens in rank order, and keeps only those.
    pub fn list_first(&mut self, count: usize, log_total: Real, out: &mut Vec<Candidate>) {
        out.clear();
        if count == 0 {
            return;
        }
        self.keep_first(count);
        self.list.sort_unstable_by_key(|&place| Reverse(place));
        let scale = self.scale();
        out.extend(self.list.iter().map(|&place| Candidate {
            token: token_at(place),
            logprob: key_to_f32(scale.logprob(key_at(place), log_total)),
        }));
    }
}
