//! What a stage's file defines, and what its rule can ask of a sampler.

use crate::math::distance::Scale;
use crate::math::key::Key;
use crate::math::real::Real;
use crate::math::sums::{Sums, is_greedy};

/// What the planner knows of one kind of stage.
#[cfg_attr(not(feature = "gpu"), allow(dead_code))]
pub(crate) struct Kind {
    /// Its name in requests and errors, and that of its file in `shaders/stages`.
    pub name: &'static str,
    /// Whether it always keeps the first token and the temperature.
    pub only_cuts_the_tail: bool,
    /// The dispatches that run it on the device.
    pub passes: &'static [Pass],
}

#[cfg(feature = "gpu")]
impl Kind {
    /// The n of a stage that begins by listing the first n tokens.
    pub fn listed_first(&self) -> Option<u32> {
        if let [Pass::List(count), ..] = self.passes { Some(*count) } else { None }
    }
}

/// The tokens that a chain still keeps, never none. Each host sampler selects in its own way.
pub(crate) trait Kept {
    fn first_key(&self) -> Key;
    fn temperature(&mut self) -> &mut Real;
    fn scale(&self) -> Scale;
    fn mass(&self) -> u64;
    /// Visits the keys in any order.
    fn for_each_key(&mut self, visit: &mut dyn FnMut(Key));
    fn keep_first(&mut self, count: u32);
    /// Drops the keys below `lowest`, but never the first token.
    fn keep_from(&mut self, lowest: Key);
    /// Keeps the shortest prefix with this mass.
    fn keep_mass(&mut self, mass: u64);
    /// Keeps the tokens nearest a distance that have this mass, and any as near as the last.
    fn keep_nearest(&mut self, centre: u32, mass: u64);
    /// Of the tokens with at least this key, drops all but the last.
    fn drop_until_last_from(&mut self, lowest: Key);

    fn sums(&mut self) -> Sums {
        let (scale, mut sums) = (self.scale(), Sums::default());
        self.for_each_key(&mut |key| sums = sums.with(scale.distance(key)));
        sums
    }

    fn heat(&mut self, factor: Real) {
        match *self.temperature() * factor {
            product if is_greedy(product) => self.keep_first(1),
            product => *self.temperature() = product,
        }
    }

    /// Keeps the tokens at most `bits` below the first.
    fn keep_in_reach(&mut self, bits: Real) {
        self.keep_from(self.scale().key_in_reach(bits));
    }
}

/// One dispatch of a stage. `Measure` and `Select` do what the rule before them put in the query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    /// The next step of the rule in the stage's shader.
    Rule,
    Measure(Measure),
    Select(Select),
    /// Keeps the first n tokens, for n up to 128, and lists them in no order. A rule can then give
    /// each a thread. The list may also hold places outside the interval.
    List(u32),
    /// The row's draw, for a last stage that has more to do after it.
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Mass,
    /// The mass, the sum of weight times distance, and the count.
    Entropy,
    /// The first and the last token that match the query.
    Ends,
    /// The count of the tokens that match, and the sum of their offsets or squared deviations.
    Offsets,
    Squares,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Select {
    /// Cuts after as many tokens as the stage's first value.
    Count,
    /// Cuts where the query's mass is reached.
    Mass,
    /// Keeps the tokens nearest the query's centre that hold its mass.
    Nearest,
}
