//! Hands out runs of words. Each call takes logarithmic time, and a pool can be filled to its last word.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// The free runs, by their start and by their length. No two touch.
#[derive(Debug, Default)]
pub(crate) struct FreeRanges {
    ends: BTreeMap<u32, u32>,
    by_length: BTreeSet<(u32, u32)>,
    limit: u32,
    /// The highest that `end` has been since `take_peak`.
    peak: u32,
}

impl FreeRanges {
    pub fn new(all: Range<u32>) -> Self {
        let mut free = Self { limit: all.end, peak: all.start, ..Self::default() };
        free.insert(all);
        free
    }

    /// From the shortest run that is long enough.
    pub fn take(&mut self, length: u32) -> Option<Range<u32>> {
        if length == 0 {
            return Some(0..0);
        }
        let &(found, start) = self.by_length.range((length, 0)..).next()?;
        self.remove(start..start + found);
        self.insert(start + length..start + found);
        self.peak = self.peak.max(start + length);
        Some(start..start + length)
    }

    /// Gives a run of another length for this one, which stays taken if there is none.
    pub fn exchange(&mut self, old: Range<u32>, length: u32) -> Option<Range<u32>> {
        if length > old.len() as u32 {
            return self.take(length).inspect(|_| self.give_back(old));
        }
        self.give_back(old.start + length..old.end);
        Some(old.start..old.start + length)
    }

    /// The word after the last one that is taken.
    pub fn end(&self) -> u32 {
        let last = self.ends.last_key_value().filter(|&(_, &end)| end == self.limit);
        last.map_or(self.limit, |(&start, _)| start)
    }

    /// The words that memory has had to hold since the last call.
    pub fn take_peak(&mut self) -> u32 {
        let end = self.end();
        std::mem::replace(&mut self.peak, end)
    }

    pub fn give_back(&mut self, Range { mut start, mut end }: Range<u32>) {
        if start == end {
            return;
        }
        let before = self.ends.range(..start).next_back().filter(|&(_, &end)| end == start);
        if let Some((&earlier, _)) = before {
            self.remove(earlier..start);
            start = earlier;
        }
        if let Some(&later) = self.ends.get(&end) {
            self.remove(end..later);
            end = later;
        }
        self.insert(start..end);
    }

    fn insert(&mut self, Range { start, end }: Range<u32>) {
        if start < end {
            self.ends.insert(start, end);
            self.by_length.insert((end - start, start));
        }
    }

    fn remove(&mut self, Range { start, end }: Range<u32>) {
        self.ends.remove(&start);
        self.by_length.remove(&(end - start, start));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_the_best_fit_and_joins_what_comes_back() {
        let mut free = FreeRanges::new(10..30);
        let [a, b, c, d] = [8, 2, 3, 7].map(|length| free.take(length).unwrap());
        assert_eq!((d.clone(), free.take(1)), (23..30, None));
        free.give_back(a);
        free.give_back(c.clone());
        assert_eq!((free.take(9), free.take(3)), (None, Some(c.clone())));
        [d, b, c].into_iter().for_each(|range| free.give_back(range));
        assert_eq!(free.take(20), Some(10..30));
    }
}
