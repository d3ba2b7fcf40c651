//! What the parameters and the history do to the logits before the chain.

use alloc::vec;
use alloc::vec::Vec;

use crate::api::Mask;
use crate::host::engine::Row;
use crate::math::key::{KEY_MASKED, Key};
use crate::math::penalty::Tally;
use crate::params::Dry;

pub(super) fn adjust(keys: &mut [Key], row: &Row) {
    let mut tallies = vec![Tally::default(); keys.len()];
    for (&token, &bias) in &row.settings.bias {
        tallies[token as usize].bias = bias;
    }
    let start = row.window_start(row.settings.penalty_window);
    for (index, &token) in row.history.tokens.iter().enumerate().skip(start) {
        // A placeholder has no tally.
        let Some(tally) = tallies.get_mut(token as usize) else { continue };
        tally.seen = true;
        tally.count += u32::from(row.settings.penalize_prompt || index >= row.history.prompt_len());
    }
    let decay = row.settings.decay();
    if let Some(decay) = &decay {
        for (token, age) in row.aged(decay.horizon).filter(|it| (it.0 as usize) < keys.len()) {
            decay.add(&mut tallies[token as usize].near, age);
        }
    }
    if let Some(dry) = &row.settings.dry {
        tally_dry(&mut tallies, dry, row);
    }
    let penalties = row.settings.penalties();
    for (key, tally) in keys.iter_mut().zip(tallies) {
        *key = penalties.adjust(*key, tally, decay.as_ref());
    }
}

/// The index at which an open thought starts.
pub(super) fn thought_start(row: &Row) -> Option<usize> {
    let (thinking, tokens) = (row.settings.thinking.as_ref()?, &row.history.tokens);
    let start = (0..=tokens.len()).rfind(|&end| tokens[..end].ends_with(&thinking.start))?;
    let holds = |end: &Vec<u32>| tokens[start..].windows(end.len()).any(|run| run == end);
    let in_prompt = tokens.get(start..row.history.prompt_len()).unwrap_or_default();
    let has_stop =
        in_prompt.iter().any(|token| row.settings.stop_tokens.binary_search(token).is_ok());
    (!has_stop && !thinking.all_markers().skip(1).any(holds)).then_some(start)
}

fn tally_dry(tallies: &mut [Tally], dry: &Dry, row: &Row) {
    let (window, reach) = (&row.history.tokens[row.window_start(dry.window)..], row.dry_reach(dry));
    let mut longest = vec![None; tallies.len()];
    // The window's first token follows nothing, so it extends no repeat, not even an empty one.
    for (index, token) in window.iter().enumerate().skip(1) {
        let pairs = window[..index].iter().rev().zip(window.iter().rev());
        let length = pairs.take(reach).take_while(|(a, b)| a == b).count();
        let is_breaker = dry.breakers.binary_search(token).is_ok();
        if let Some(longest) = longest.get_mut(*token as usize).filter(|_| !is_breaker) {
            *longest = Some(length).max(*longest);
        }
    }
    let amounts = dry.amounts();
    for (tally, length) in tallies.iter_mut().zip(longest) {
        if let Some(exponent) = length.and_then(|length| length.checked_sub(dry.allowed as usize)) {
            tally.dry = amounts[exponent];
        }
    }
}

pub(super) fn mask(keys: &mut [Key], row: &Row) {
    if let Some(allowed) = &row.settings.allowed {
        keep_only(keys, allowed.iter().copied());
    }
    match row.mask {
        Mask::Ids(allowed) => keep_only(keys, allowed.iter().copied()),
        Mask::Bits(words) => {
            let is_set = |token: &u32| (words[*token as usize / 32] >> (token % 32)) & 1 == 1;
            keep_only(keys, (0..row.logits.len() as u32).filter(is_set));
        }
        Mask::All | Mask::Buffer(_) => {}
    }
    for token in row.banned() {
        keys[token as usize] = KEY_MASKED;
    }
    let (history, n) = (&row.history.tokens, row.settings.no_repeat_ngram as usize);
    if n > 0 {
        for ngram in history.windows(n).filter(|ngram| history.ends_with(&ngram[..n - 1])) {
            if let Some(key) = keys.get_mut(ngram[n - 1] as usize) {
                *key = KEY_MASKED;
            }
        }
    }
}

fn keep_only(keys: &mut [Key], allowed: impl Iterator<Item = u32>) {
    let mut kept = vec![KEY_MASKED; keys.len()];
    for token in allowed {
        kept[token as usize] = keys[token as usize];
    }
    keys.copy_from_slice(&kept);
}
