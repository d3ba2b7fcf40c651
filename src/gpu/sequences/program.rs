//! A sequence's parameters as the words that the kernels read.

use super::counts::{TableNeeds, pieces_of};
use super::grammars::grammar_state;
use crate::api::TokenText;
use crate::api::set_bits;
use crate::gpu::abi::{
    Decay, LETTER_IS_LAST, LETTER_NUMBER_SHIFT, List, MEDIUM_RUN_PIECES, NONE, Penalties, Program,
    Runs, TEXT_IS_SPECIAL, THREADS,
};
use crate::math::key::key_from_f32;
use crate::math::noise::BLOCK;
use crate::math::real::Real;
use crate::math::sums::MU_UNSET;
use crate::params::Settings;

/// The lists of one program, which will be stored at `base`.
struct Lists {
    base: u32,
    words: Vec<u32>,
}

impl Lists {
    fn add(&mut self, count: usize, words: impl IntoIterator<Item = u32>) -> List {
        let start = self.base + self.words.len() as u32;
        self.words.extend(words);
        List { start, count: count as u32 }
    }

    fn add_tokens(&mut self, tokens: &[u32]) -> List {
        self.add(tokens.len(), tokens.iter().copied())
    }

    /// A bit for each of these tokens.
    fn add_bits(&mut self, tokens: &[u32], vocab: u32) -> u32 {
        let start = self.words.len();
        self.words.resize(start + vocab.div_ceil(BLOCK) as usize, 0);
        set_bits(&mut self.words[start..], tokens);
        self.base + start as u32
    }

    /// Returns the letters, and the index of each string's last.
    fn add_strings(&mut self, strings: &[String]) -> (List, List) {
        let (mut quads, mut facts, mut lasts) = (Vec::new(), Vec::new(), Vec::new());
        for (index, string) in (0..).zip(strings) {
            let mut quad = 0;
            for (number, byte) in (1..).zip(string.bytes()) {
                quad = (quad >> 8) | (u32::from(byte) << 24);
                quads.push(quad);
                let last = if number as usize == string.len() { LETTER_IS_LAST } else { 0 };
                facts.push((number << LETTER_NUMBER_SHIFT) | last | index);
            }
            lasts.push(quads.len() as u32 - 1);
        }
        (self.add(quads.len(), quads.into_iter().chain(facts)), self.add_tokens(&lasts))
    }

    fn add_runs(&mut self, runs: &[Vec<u32>]) -> Runs {
        if runs.is_empty() {
            return Runs::default();
        }
        let with = |pieces: u32| runs.iter().filter(move |run| pieces_of(run) == pieces);
        let sorted = with(THREADS).chain(with(MEDIUM_RUN_PIECES)).chain(with(1));
        let [long, medium] = [THREADS, MEDIUM_RUN_PIECES].map(|pieces| with(pieces).count() as u32);
        Runs { long, medium, ..self.add_runs_in_order(sorted) }
    }

    fn add_runs_in_order<'a>(&mut self, runs: impl Iterator<Item = &'a Vec<u32>> + Clone) -> Runs {
        let first = runs.clone().count() as u32 + 1;
        let ends = runs.clone().scan(first, |end, run| {
            *end += run.len() as u32;
            Some(*end)
        });
        let words = [first].into_iter().chain(ends).chain(runs.flatten().copied());
        Runs { start: self.add(0, words).start, count: first - 1, ..Runs::default() }
    }
}

/// The program, and the lists that it expects at `base`. They are `Settings::list_words` long,
/// and start with the bits of the allowed tokens, if there are any.
pub(crate) fn assemble(settings: &Settings, vocab: u32, base: u32) -> (Program, Vec<u32>) {
    let mut lists = Lists { base, words: Vec::new() };
    if let Some(tokens) = &settings.allowed {
        lists.add_bits(tokens, vocab);
    }
    let (penalties, needs) = (settings.penalties(), TableNeeds::of(settings));
    let repetition = Real::from_f32(penalties.repetition);
    let biases = settings.bias.iter().flat_map(|(&token, &bias)| [token, key_from_f32(bias)]);
    let forced = settings.forced.iter().flat_map(|(&position, &token)| [position, token]);
    let (letters, last_letters) = lists.add_strings(&settings.stop_strings);
    let mut program = Program {
        letters,
        last_letters,
        longest_string: settings.stop_strings.iter().map(String::len).max().unwrap_or(0) as u32,
        forced: lists.add(settings.forced.len(), forced),
        suppressed_first: lists.add_tokens(&settings.suppress_first),
        suppressed_at: settings.suppress_first_at,
        pause_tokens: lists.add_tokens(&settings.pause_tokens),
        shortest_pattern: *settings.repetition.get_pattern_sizes().start(),
        pattern_sizes: settings.repetition.get_pattern_sizes().count() as u32,
        pattern_copies: settings.repetition.min_count,
        hidden_text: if settings.shows_special_tokens { 0 } else { TEXT_IS_SPECIAL },
        thought_budget: settings.thinking.as_ref().map_or(NONE, |it| it.get_budget()),
        min_tokens: settings.min_tokens,
        max_tokens: settings.max_tokens.unwrap_or(NONE),
        starting_mu: settings.current_mu(MU_UNSET),
        stop_tokens: lists.add_tokens(&settings.stop_tokens),
        stop_sequences: lists.add_runs(&settings.stop_sequences),
        bad_words: lists.add_runs(&settings.bad_words),
        biases: lists.add(settings.bias.len(), biases),
        penalties: Penalties {
            repetition: repetition.into(),
            reciprocal: (((1 << 63) - (1 << 32)) / u64::from(repetition.mantissa)) as u32,
            frequency: Real::from_f32(penalties.frequency).into(),
            presence: key_from_f32(penalties.presence),
        },
        penalty_window: needs.map_or(0, |needs| needs.penalty_window),
        match_window: needs.map_or(0, |needs| needs.match_window),
        penalize_prompt: settings.penalize_prompt.into(),
        spares_prompt: needs.is_some_and(|needs| needs.spares_prompt).into(),
        breakers: NONE,
        ngram: settings.no_repeat_ngram,
        dry_allowed: NONE,
        longest_match: settings.no_repeat_ngram.saturating_sub(1),
        ..Program::default()
    };
    if let Some(dry) = &settings.dry {
        program.dry_allowed = dry.allowed;
        program.dry_window = dry.window.unwrap_or(NONE);
        program.dry_amounts = lists.add_tokens(&dry.amounts().map(key_from_f32)).start;
        if !dry.breakers.is_empty() {
            program.breakers = lists.add_bits(&dry.breakers, vocab);
        }
        program.spread_breakers = lists.add_runs(&dry.spread_breakers());
        program.longest_match = program.longest_match.max(dry.longest() as u32);
    }
    if let Some(decay) = settings.decay() {
        let (rate, of_presence) = (decay.rate.into(), decay.of_presence.into());
        program.decay = Decay { rate, horizon: decay.horizon, of_presence };
    }
    if let Some(thinking) = &settings.thinking {
        program.markers = lists.add_runs_in_order(thinking.all_markers());
        program.thought_ending = lists.add_tokens(&[&thinking.closing[..], &thinking.end].concat());
        program.has_closing = (!thinking.closing.is_empty()).into();
    }
    lists.add(0, grammar_state(settings));
    (program, lists.words)
}

/// The tokens' text, as it lies at `base`.
pub(crate) fn text_words(text: &TokenText, vocab: u32, base: u32) -> Vec<u32> {
    let first_byte = 4 * (base + vocab + 1);
    let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| (word << 8) | u32::from(byte));
    let kind = |token| if text.is_special(token) { TEXT_IS_SPECIAL } else { 0 };
    let offsets = (0..=vocab).map(|token| (first_byte + text.offset(token)) | kind(token));
    offsets.chain(text.bytes_below(vocab).chunks(4).map(word)).collect()
}
