//! A sequence's parameters as the words that the kernels read.

use super::layout::{NONE, Program};
use super::route::Route;
use crate::draw::set_bits;
use crate::history::MU_UNSET;
use crate::host::engine::current_mu;
use crate::math::key::key_from_f32;
use crate::math::noise::BLOCK;
use crate::params::Settings;

/// The lists of one program, which will be stored at `base`.
struct Lists {
    base: u32,
    words: Vec<u32>,
}

impl Lists {
    fn add(&mut self, words: impl IntoIterator<Item = u32>) -> u32 {
        let address = self.base + self.words.len() as u32;
        self.words.extend(words);
        address
    }

    fn add_runs(&mut self, runs: &[Vec<u32>]) -> u32 {
        if runs.is_empty() {
            return 0;
        }
        let first = runs.len() as u32 + 1;
        let ends = runs.iter().scan(first, |end, run| {
            *end += run.len() as u32;
            Some(*end)
        });
        self.add([first].into_iter().chain(ends).chain(runs.iter().flatten().copied()))
    }
}

/// The program, and the lists that it expects at `base`. Their length does not depend on `base`.
pub(crate) fn assemble(
    settings: &Settings,
    route: &Route,
    seed: u64,
    vocab: u32,
    base: u32,
) -> (Program, Vec<u32>) {
    let mut lists = Lists { base, words: Vec::new() };
    let penalties = settings.penalties();
    let allowed = settings.allowed.as_ref().map(|tokens| {
        let mut bits = vec![0; vocab.div_ceil(BLOCK) as usize];
        set_bits(&mut bits, tokens);
        lists.add(bits)
    });
    let mut program = Program {
        seed_low: seed as u32,
        seed_high: (seed >> 32) as u32,
        min_tokens: settings.min_tokens,
        max_tokens: settings.max_tokens.unwrap_or(NONE),
        starting_mu: current_mu(settings, MU_UNSET),
        repetition: key_from_f32(penalties.repetition),
        frequency: key_from_f32(penalties.frequency),
        presence: key_from_f32(penalties.presence),
        penalty_window: route.penalty_window,
        penalize_prompt: settings.penalize_prompt.into(),
        ngram: settings.no_repeat_ngram,
        biases: lists
            .add(settings.bias.iter().flat_map(|(&token, &bias)| [token, key_from_f32(bias)])),
        bias_count: settings.bias.len() as u32,
        allowed: allowed.unwrap_or(NONE),
        stop_tokens: lists.add(settings.stop_tokens.iter().copied()),
        stop_token_count: settings.stop_tokens.len() as u32,
        stop_sequences: lists.add_runs(&settings.stop_sequences),
        stop_sequence_count: settings.stop_sequences.len() as u32,
        bad_words: lists.add_runs(&settings.bad_words),
        bad_word_count: settings.bad_words.len() as u32,
        stage_count: route.stages.len() as u32,
        ..Program::default()
    };
    program.stages[..route.stages.len()].copy_from_slice(&route.stages);
    if let Some(dry) = &settings.dry {
        program.dry_allowed = dry.allowed;
        program.dry_window = dry.window.unwrap_or(NONE);
        program.dry_amounts = lists.add(dry.amounts().map(key_from_f32));
        program.breakers = lists.add(dry.breakers.iter().copied());
        program.breaker_count = dry.breakers.len() as u32;
    }
    (program, lists.words)
}
