//! Masks and adjustments, at a cost that follows the tokens they touch.

use alloc::vec::Vec;
use core::mem;

use super::repeats::for_each_repeat;
use super::scanned_row::{LEN, Summary};
use crate::api::{Mask, set_bits};
use crate::host::engine::Row;
use crate::math::decay::Decay;
use crate::math::key::{KEY_MASKED, key_of, place};
use crate::math::noise::BLOCK;
use crate::math::penalty::Tally;

#[derive(Debug, Default)]
pub(super) struct Adjuster {
    /// For each token, its index in `touched` plus one, or zero.
    indices: Vec<u32>,
    touched: Vec<(u32, Tally)>,
    bits: Vec<u32>,
    lengths: Vec<usize>,
}

impl Adjuster {
    /// Fills the summary's visibility bits and its list of adjusted tokens.
    pub fn prepare(&mut self, row: &Row, summary: &mut Summary) {
        summary.forget_adjustments();
        let mut visible =
            Visible { words: &mut summary.visible, blocks: row.logits.len().div_ceil(LEN) };
        self.mask(row, &mut visible);
        let decay = row.settings.decay();
        self.tally(row, decay.as_ref());
        let penalties = row.settings.penalties();
        for (token, tally) in self.touched.drain(..) {
            self.indices[token as usize] = 0;
            let key =
                penalties.adjust(key_of(row.logits.get(token as usize)), tally, decay.as_ref());
            if visible.hide(token) && key != KEY_MASKED {
                summary.adjusted.push(place(key, token));
            }
        }
    }

    fn mask(&mut self, row: &Row, visible: &mut Visible) {
        for mask in [row.settings.allowed.as_deref().map_or(Mask::All, Mask::Ids), row.mask] {
            match mask {
                Mask::Ids(tokens) => {
                    self.bits.clear();
                    self.bits.resize(visible.blocks, 0);
                    set_bits(&mut self.bits, tokens);
                    visible.keep_only(&self.bits);
                }
                Mask::Bits(words) => visible.keep_only(words),
                Mask::All | Mask::Buffer(_) => {}
            }
        }
        for token in row.banned() {
            visible.hide(token);
        }
        if let Some(prefix) = (row.settings.no_repeat_ngram as usize).checked_sub(1) {
            for_each_repeat(&row.history.tokens, prefix, &mut self.lengths, |token, length| {
                if length == prefix && (token as usize) < row.logits.len() {
                    visible.hide(token);
                }
            });
        }
    }

    fn tally(&mut self, row: &Row, decay: Option<&Decay>) {
        let is_token = |token: u32| (token as usize) < row.logits.len();
        self.indices.resize(row.logits.len(), 0);
        for (&token, &bias) in &row.settings.bias {
            self.tally_of(token).bias = bias;
        }
        for entry in row.counts.entries.iter().filter(|entry| is_token(entry.token)) {
            let tally = self.tally_of(entry.token);
            (tally.seen, tally.count) = (true, entry.counted);
        }
        if let Some(decay) = decay {
            for (token, age) in row.aged(decay.horizon).filter(|&(token, _)| is_token(token)) {
                decay.add(&mut self.tally_of(token).near, age);
            }
        }
        let Some(dry) = &row.settings.dry else { return };
        let window = &row.history.tokens[row.window_start(dry.window)..];
        let is_plain = |token: &u32| dry.breakers.binary_search(token).is_err();
        // The window's first token comes last, and extends no repeat.
        let (longest, mut left) = (row.dry_reach(dry), window.len());
        let (amounts, mut lengths) = (dry.amounts(), mem::take(&mut self.lengths));
        for_each_repeat(window, longest, &mut lengths, |token, length| {
            left -= 1;
            if let Some(exponent) = length
                .checked_sub(dry.allowed as usize)
                .filter(|_| left > 0 && is_token(token) && is_plain(&token))
            {
                // The amount's magnitude never falls with the length, so the longest repeat wins.
                let tally = self.tally_of(token);
                if amounts[exponent].abs() > tally.dry.abs() {
                    tally.dry = amounts[exponent];
                }
            }
        });
        self.lengths = lengths;
    }

    fn tally_of(&mut self, token: u32) -> &mut Tally {
        let index = &mut self.indices[token as usize];
        if *index == 0 {
            self.touched.push((token, Tally::default()));
            *index = self.touched.len() as u32;
        }
        &mut self.touched[*index as usize - 1].1
    }
}

/// Visibility bits, made only when a token is first hidden.
struct Visible<'a> {
    words: &'a mut Vec<u32>,
    blocks: usize,
}

impl Visible<'_> {
    fn keep_only(&mut self, allowed: &[u32]) {
        self.words.resize(self.blocks, u32::MAX);
        self.words.iter_mut().zip(allowed).for_each(|(word, allowed)| *word &= allowed);
    }

    /// Returns whether the token was visible.
    fn hide(&mut self, token: u32) -> bool {
        self.words.resize(self.blocks, u32::MAX);
        let (word, bit) = (&mut self.words[(token / BLOCK) as usize], 1 << (token % BLOCK));
        mem::replace(word, *word & !bit) & bit != 0
    }
}
