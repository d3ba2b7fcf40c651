//! The reference's work on one row, a setting at a time.

use alloc::vec;
use alloc::vec::Vec;

use super::chain::{Sorted, Token};
use super::{adjust, candidates, ranked, read};
use crate::api::{Mask, Score};
use crate::host::engine::Row;
use crate::host::explanation::Effect;
use crate::math::fixed::weight;
use crate::math::key::{KEY_MASKED, KEY_ZERO, Key};
use crate::math::penalty::Penalties;
use crate::math::real::Real;
use crate::params::Settings;
use crate::stages::kind::Kept;
use crate::stages::{Stage, active_stages};

/// Switches one setting off.
type Switch = fn(&mut Settings);

/// What acts before the chain, in order. The step's own mask has no setting.
const SWITCHES: [(&str, Switch); 10] = [
    ("logit_bias", |it| it.bias.clear()),
    ("repetition_penalty", |it| it.penalties.iter_mut().for_each(|set| set.repetition = 1.0)),
    ("presence_penalty", |it| it.penalties.iter_mut().for_each(|set| set.presence = 0.0)),
    ("frequency_penalty", |it| it.penalties.iter_mut().for_each(|set| set.frequency = 0.0)),
    ("dry", |it| it.dry = None),
    ("allowed", |it| it.allowed = None),
    ("min_tokens", |it| it.min_tokens = 0),
    ("suppress_first", |it| it.suppress_first.clear()),
    ("bad_words", |it| it.bad_words.clear()),
    ("no_repeat_ngram", |it| it.no_repeat_ngram = 0),
];
const MASK_FOLLOWS: usize = 5;

struct Trace<'a> {
    effects: Vec<Effect>,
    watched: &'a [u32],
    /// Both as the last effect left them.
    keys: Vec<Key>,
    kept: Option<Sorted>,
}

impl Trace<'_> {
    fn note(&mut self, name: &'static str, stage: Option<Stage>, kept: Option<Sorted>) {
        let mut keys = vec![KEY_MASKED; self.keys.len()];
        let tokens = kept.as_ref().map_or(&[][..], |kept| &kept.tokens);
        tokens.iter().for_each(|token| keys[token.id as usize] = token.key);
        let mass = self.kept.as_ref().map_or(1.0, |before| {
            let scale = before.scale();
            let left = before.tokens.iter().filter(|token| keys[token.id as usize] != KEY_MASKED);
            let mass: u64 = left.map(|token| weight(scale.distance(token.key))).sum();
            mass as f64 / before.mass() as f64
        });
        let differing =
            || (0..).zip(self.keys.iter().zip(&keys)).filter(|(_, (old, new))| old != new);
        let removed = Vec::from_iter(differing().filter(|it| *it.1.1 == KEY_MASKED).map(|it| it.0));
        let changed =
            if self.kept.is_some() { differing().count() - removed.len() } else { 0 } as u32;
        let all = kept.as_ref().map(|kept| candidates(kept, kept.mass())).unwrap_or_default();
        let standing = |&token: &u32| {
            let index = all.iter().position(|candidate| candidate.token == token);
            let logprob = index.map_or(f32::NEG_INFINITY, |index| all[index].logprob);
            Score {
                logprob,
                is_argmax: index == Some(0),
                rank: index.map(|index| index as u32 + 1),
            }
        };
        let watched = self.watched.iter().map(standing).collect();
        let leaders = all.iter().take(Effect::LEADERS).copied().collect();
        self.effects.push(Effect {
            name,
            stage,
            kept: all.len() as u32,
            mass,
            changed,
            leaders,
            watched,
            removed,
        });
        (self.keys, self.kept) = (keys, kept);
    }
}

/// The row's mask is `own_mask`, narrowed by its grammar.
pub(crate) fn trace(row: &Row, own_mask: Mask, watched: &[u32]) -> Vec<Effect> {
    let raw = read(row.logits).0;
    let mut trace =
        Trace { effects: Vec::new(), watched, keys: vec![KEY_ZERO; raw.len()], kept: None };
    trace.note("logits", None, ranked(&raw));
    if let Some(id) = row.forced(adjust::thought_start(row)) {
        let name = if row.forced(None) == Some(id) { "forced" } else { "thinking" };
        let tokens = vec![Token { id, key: trace.keys[id as usize].max(KEY_MASKED + 1) }];
        trace.note(name, None, Some(Sorted { tokens, temperature: Real::ONE }));
        return trace.effects;
    }
    let first = |count: usize| {
        let mut settings = row.settings.clone();
        settings.penalties.get_or_insert(Penalties::NONE);
        SWITCHES[count..].iter().for_each(|(_, switch_off)| switch_off(&mut settings));
        settings
    };
    let after = |settings: &Settings, mask| {
        let (row, mut keys) = (Row { settings, mask, ..*row }, raw.clone());
        adjust::adjust(&mut keys, &row);
        adjust::mask(&mut keys, &row);
        ranked(&keys)
    };
    for (index, (name, _)) in SWITCHES.into_iter().enumerate() {
        let settings = first(index + 1);
        if settings != first(index) {
            trace.note(
                name,
                None,
                after(&settings, if index > MASK_FOLLOWS { row.mask } else { Mask::All }),
            );
        }
        if index == MASK_FOLLOWS && !matches!(own_mask, Mask::All) {
            trace.note("mask", None, after(&settings, own_mask));
        }
        if index == MASK_FOLLOWS && row.settings.grammar.is_some() {
            trace.note("grammar", None, after(&settings, row.mask));
        }
    }
    let Some(mut kept) = trace.kept.clone() else { return trace.effects };
    for (stage, coin) in active_stages(&row.settings.chain) {
        row.apply(&mut kept, stage, coin);
        trace.note(stage.name(), Some(stage), Some(kept.clone()));
    }
    if let (Some(excluded), true) = (row.exclude, kept.tokens.len() > 1) {
        kept.tokens.retain(|token| token.id != excluded);
        trace.note("exclude", None, Some(kept));
    }
    trace.effects
}
