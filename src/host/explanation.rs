//! What each penalty, mask and stage did to one row.

use alloc::vec::Vec;

use crate::api::{Candidate, Outcome, Score};
use crate::stages::Stage;

/// The story of one draw, from [`ReferenceSampler::explain`](crate::ReferenceSampler::explain).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The row as read, and then each setting that is on, in the order in which they act.
    pub effects: Vec<Effect>,
    /// What a step would give.
    pub outcome: Outcome,
}

/// The row after one setting has acted. The effect before it has the row before.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effect {
    /// `logits` for the row as read, or the setting's name in a request file.
    pub name: &'static str,
    /// The stage with its values, if it is one.
    pub stage: Option<Stage>,
    /// How many tokens are left.
    pub kept: u32,
    /// The share of the probability before it that those tokens had.
    pub mass: f64,
    /// How many of them it gave another logit.
    pub changed: u32,
    /// The first tokens that are left, up to [`Effect::LEADERS`].
    pub leaders: Vec<Candidate>,
    /// How each watched token now stands. One that is gone has −inf and no rank.
    pub watched: Vec<Score>,
    /// The tokens that it took out, in ascending order.
    pub removed: Vec<u32>,
}

impl Effect {
    /// The most leading tokens that are listed.
    pub const LEADERS: usize = 20;
}

impl Explanation {
    /// What took a token out, unless it could be drawn.
    pub fn removed_by(&self, token: u32) -> Option<&Effect> {
        let removes = |effect: &&Effect| effect.removed.binary_search(&token).is_ok();
        // A forced token is drawn even if the row lacks it.
        self.effects.iter().find(removes).filter(|_| self.outcome.tokens.first() != Some(&token))
    }
}
