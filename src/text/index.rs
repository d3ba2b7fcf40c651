//! The vocabulary, sorted so that a grammar's mask needs few tokens walked. It suits every grammar, and
//! the fast CPU sampler and the device read the same words.
//!
//! Inside a string most tokens are plain text, which a bit settles. Elsewhere most die on their first
//! byte, or on the one after a leading space, and those with one such **opening** lie together.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use tokdraw_grammar::automaton::DEAD;
use tokdraw_grammar::is_plain;

use super::answer::Standing;
use crate::api::TokenText;

/// Each **part** of so many tokens has words of its own.
pub(crate) const PART_TOKENS: u32 = 16_384;
const PLANE_WORDS: u32 = PART_TOKENS / 32;
/// A part starts with planes of a bit for each token: those without text, the plain ones, and each bit of
/// the number of characters in a plain one.
pub(crate) const SILENT_PLANE: u32 = 0;
pub(crate) const PLAIN_PLANE: u32 = PLANE_WORDS;
pub(crate) const LENGTH_PLANES: u32 = 2 * PLANE_WORDS;
pub(crate) const LENGTH_BITS: u32 = 8;
/// For each opening and one more: its first entry, and in the high half its first plain one.
pub(crate) const OPENINGS: u32 = LENGTH_PLANES + LENGTH_BITS * PLANE_WORDS;
/// Two words for each token with text. The first has its index in the part, above that its leading white
/// space, and above that its length. The second has its first four bytes.
pub(crate) const ENTRIES: u32 = OPENINGS + 520;
/// The leading white space is counted up to one less than this.
pub(crate) const BLANKS: u32 = 64;
pub(crate) const PART_WORDS: u32 = ENTRIES + 2 * PART_TOKENS;

#[derive(Debug)]
pub struct TokenIndex {
    pub(crate) words: Vec<u32>,
}

fn opening(text: &[u8]) -> Option<usize> {
    match *text {
        [] => None,
        [b' ', second, ..] => Some(256 + usize::from(second)),
        [first, ..] => Some(first.into()),
    }
}

fn plain_length(text: &[u8]) -> Option<u32> {
    let length = str::from_utf8(text)
        .ok()?
        .chars()
        .try_fold(0, |count, it| is_plain(it).then_some(count + 1))?;
    (length < 1 << LENGTH_BITS).then_some(length)
}

impl TokenIndex {
    pub(crate) fn new(text: &TokenText, vocab: u32) -> Self {
        let mut words = vec![0; (vocab.div_ceil(PART_TOKENS) * PART_WORDS) as usize];
        for (first, part) in
            (0..vocab).step_by(PART_TOKENS as usize).zip(words.chunks_mut(PART_WORDS as usize))
        {
            let mut groups = vec![[const { Vec::new() }; 2]; 513];
            for index in 0..PART_TOKENS.min(vocab - first) {
                let bytes =
                    if text.is_special(first + index) { &[] } else { text.get(first + index) };
                let mut mark =
                    |plane: u32| part[(plane + index / 32) as usize] |= 1 << (index % 32);
                let Some(opening) = opening(bytes) else {
                    mark(SILENT_PLANE);
                    continue;
                };
                let length = plain_length(bytes);
                if let Some(length) = length {
                    mark(PLAIN_PLANE);
                    (0..LENGTH_BITS)
                        .filter(|bit| length >> bit & 1 == 1)
                        .for_each(|bit| mark(LENGTH_PLANES + bit * PLANE_WORDS));
                }
                let head =
                    bytes.iter().take(4).rfold(0, |word, &byte| (word << 8) | u32::from(byte));
                let blanks = bytes
                    .iter()
                    .take(BLANKS as usize - 1)
                    .take_while(|byte| b" \t\n\r".contains(byte))
                    .count() as u32;
                groups[opening][usize::from(length.is_some())]
                    .extend([(bytes.len() as u32 * BLANKS + blanks) * PART_TOKENS + index, head]);
            }
            let mut entry = 0;
            for (opening, [others, plain]) in groups.iter().enumerate() {
                part[OPENINGS as usize + opening] =
                    (entry | ((entry + others.len() / 2) << 16)) as u32;
                entry += (others.len() + plain.len()) / 2;
            }
            part[ENTRIES as usize..]
                .iter_mut()
                .zip(groups.iter().flatten().flatten())
                .for_each(|(to, &word)| *to = word);
        }
        words.truncate(words.len() - 2 * (vocab.next_multiple_of(PART_TOKENS) - vocab) as usize);
        Self { words }
    }

    /// Sets a bit for each token that the grammar allows.
    pub(crate) fn allow(&self, standing: &Standing, bits: &mut [u32]) {
        if standing.is_thinking {
            bits.fill(u32::MAX);
        } else {
            self.allow_by_text(standing, bits);
        }
        let settings = standing.rules.settings;
        for &token in
            settings.stop_tokens.iter().chain(&settings.tag_tokens.0).chain(&standing.awaited)
        {
            let word = &mut bits[token as usize / 32];
            *word = (*word & !(1 << (token % 32)))
                | (u32::from(standing.allows(token)) << (token % 32));
        }
    }

    /// The longest token that this text starts with, and of those the last.
    pub(crate) fn longest_start(&self, text: &TokenText, bytes: &[u8]) -> Option<u32> {
        let openings = [bytes, bytes.get(..1)?].map(opening);
        let tokens = self.parts().flat_map(|(first, part)| {
            let entries =
                openings.into_iter().flatten().flat_map(|opening| entries(part, opening, true));
            entries.map(move |entry| first + part[ENTRIES as usize + 2 * entry] % PART_TOKENS)
        });
        tokens
            .filter(|&token| bytes.starts_with(text.get(token)))
            .max_by_key(|&token| (text.get(token).len(), token))
    }

    fn parts(&self) -> impl Iterator<Item = (u32, &[u32])> {
        (0..).step_by(PART_TOKENS as usize).zip(self.words.chunks(PART_WORDS as usize))
    }

    fn allow_by_text(&self, standing: &Standing, bits: &mut [u32]) {
        let (automaton, cursor) = (standing.automaton(), &standing.cursor);
        let (room, spaced) = (automaton.room(cursor), automaton.walk(cursor, b" ").row);
        let is_alive = |&opening: &usize| {
            automaton.action([cursor.row, spaced][opening / 256], opening as u8) != DEAD
        };
        let (openings, silence) = (
            Vec::from_iter((0..512).filter(is_alive)),
            u32::from(standing.allows_silence()).wrapping_neg(),
        );
        for ((first, part), bits) in self.parts().zip(bits.chunks_mut(PLANE_WORDS as usize)) {
            for (at, word) in (0..).zip(&mut *bits) {
                *word = (part[(SILENT_PLANE + at) as usize] & silence)
                    | room.map_or(0, |room| plain_within(part, at, room));
            }
            for entry in openings.iter().flat_map(|&opening| entries(part, opening, room.is_none()))
            {
                let at = ENTRIES as usize + 2 * entry;
                let (index, head) = (part[at] % PART_TOKENS, part[at + 1].to_le_bytes());
                let bytes = head
                    .get(..(part[at] / PART_TOKENS / BLANKS) as usize)
                    .unwrap_or_else(|| standing.rules.text.get(first + index));
                bits[index as usize / 32] |=
                    u32::from(automaton.walk(cursor, bytes).row != DEAD) << (index % 32);
            }
        }
    }
}

fn entries(part: &[u32], opening: usize, with_plain: bool) -> Range<usize> {
    let [own, next] = [0, 1].map(|offset| part[OPENINGS as usize + opening + offset] as usize);
    own & 0xffff..if with_plain { next & 0xffff } else { own >> 16 }
}

/// A word of the plain tokens that have at most `room` characters.
fn plain_within(part: &[u32], at: u32, room: u32) -> u32 {
    let exceeds = |longer: u32, bit: u32| {
        let plane = part[(LENGTH_PLANES + bit * PLANE_WORDS + at) as usize];
        if room >> bit & 1 == 1 { longer & plane } else { longer | plane }
    };
    part[(PLAIN_PLANE + at) as usize]
        & if room >> LENGTH_BITS == 0 { !(0..LENGTH_BITS).fold(0, exceeds) } else { u32::MAX }
}
