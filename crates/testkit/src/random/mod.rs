//! Seeded random requests that reach every feature and edge. Only exact operations make them, so
//! they are the same on every platform.

mod extras;
pub mod grammars;

use super::{Matrix, Request, real_rows};
use crate::rounded;
use tokdraw::internals::key::key_from_f32;
use tokdraw::internals::noise::Noise;
use tokdraw::{Dry, Dtype, LogprobsMode, Params, Stage};

pub struct Random {
    noise: Noise,
    drawn: u32,
}

/// Sizes at which some kernel's tile, strip, chunk or list ends.
const SMALL_EDGES: [u32; 11] = [2, 4, 8, 32, 64, 128, 256, 512, 1024, 2048, 4096];
const LARGE_EDGES: [u32; 9] =
    [8192, 16_384, 32_000, 32_768, 49_152, 65_536, 128_256, 131_072, 262_144];

impl Random {
    pub fn new(seed: u64, stream: u32) -> Self {
        Self { noise: Noise { seed, position: stream }, drawn: 0 }
    }

    pub fn bits(&mut self) -> u64 {
        self.drawn = self.drawn.wrapping_add(1);
        self.noise.random(self.drawn)
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        (self.bits() % u64::from(limit)) as u32
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as u32) as usize]
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.below(1 << 24) as f32 / 16_777_216.0)
    }

    /// Usually from the range, and sometimes one of the extremes.
    fn value(&mut self, low: f32, high: f32, extremes: &[f32]) -> f32 {
        if self.one_in(6) { self.pick(extremes) } else { self.between(low, high) }
    }

    fn tokens(&mut self, most: u32, from: &[u32]) -> Vec<u32> {
        (0..=self.below(most)).map(|_| self.pick(from)).collect()
    }

    pub fn dtype(&mut self) -> Dtype {
        self.pick(&[Dtype::F32, Dtype::F16, Dtype::Bf16])
    }

    /// Every fourth batch has a large vocabulary; the edges come round in order.
    pub fn vocab(&mut self, batch: u32) -> u32 {
        let edge = match batch % 4 {
            3 => LARGE_EDGES[(batch / 4) as usize % LARGE_EDGES.len()],
            _ => SMALL_EDGES[batch as usize % SMALL_EDGES.len()],
        };
        let vocab =
            if self.one_in(5) { edge / 2 + self.below(edge) } else { edge + self.below(3) - 1 };
        vocab.min(262_144)
    }

    pub fn row(&mut self, vocab: u32) -> Vec<f32> {
        let mut row =
            real_rows::shaped(self.below(8) as usize, vocab as usize, self.below(vocab) as usize);
        let level = self.pick(&[0.0, -0.0, 1.0, -7.5, 20.0, 60_000.0, 1e-40]);
        let scale = self.pick(&[1e-42, 1e-6, 0.05, 40.0, 1e4, 5e36]);
        match self.below(12) {
            0 => row.fill(level),
            1 => row.fill_with(|| level + self.between(0.0, 1e-3)),
            2 => row.iter_mut().for_each(|logit| *logit = (*logit as i32) as f32),
            3 => row.iter_mut().for_each(|logit| *logit = *logit * scale + level),
            4 => {
                (0..).zip(&mut row).for_each(|(index, logit)| *logit = level + index as f32 * 1e-4)
            }
            5 => row.fill_with(|| f32::from_bits(self.bits() as u32 & !(1 << 23))),
            _ => {}
        }
        if self.one_in(5) {
            let (mask, odds) =
                (self.pick(&[f32::NEG_INFINITY, -1e9, f32::MIN]), self.pick(&[2, 40, 1 << 20]));
            row.iter_mut().filter(|_| !self.one_in(odds)).for_each(|logit| *logit = mask);
        }
        if self.one_in(10) {
            for _ in 0..=self.below(3) {
                row[self.below(vocab) as usize] = self.pick(&[f32::NAN, -f32::NAN, f32::INFINITY]);
            }
        }
        row
    }

    fn stage(&mut self, vocab: u32, kinds: u32) -> Stage {
        let shares = [0.0, 1.0, 0.5, 1e-8, 1e-42, 0.999_999_9];
        match self.below(kinds) {
            0 => Stage::Temperature(self.value(0.1, 2.0, &[0.0, 5e-6, 1e-5, 1e-3, 100.0, 3e38])),
            1 => {
                let most = self.pick(&[4, 64, 64, 300, 2100, vocab + 2]);
                Stage::TopK(self.below(most))
            }
            2 => Stage::TopP(self.value(0.1, 1.0, &shares)),
            3 => Stage::MinP(self.value(0.0, 0.2, &shares)),
            4 => Stage::TypicalP(self.value(0.1, 1.0, &shares)),
            5 => Stage::TopNSigma(self.value(0.3, 4.0, &[1e-30, 1.0, 1e6, 3e38])),
            6 => Stage::Epsilon(self.value(0.0, 0.003, &shares)),
            7 => Stage::Eta(self.value(0.0, 0.003, &shares)),
            8 => Stage::Xtc {
                probability: self.value(0.3, 1.0, &shares),
                threshold: self.value(0.0, 0.15, &shares),
            },
            _ => Stage::DynamicTemperature {
                temperature: self.value(0.3, 1.5, &[0.0, 3e38]),
                range: self.value(0.0, 1.0, &[0.0, 5.0]),
                exponent: self.value(0.3, 2.0, &[0.0, 1e-20, 1e20]),
            },
        }
    }

    pub fn chain(&mut self, vocab: u32) -> Vec<Stage> {
        let (kinds, longest) = (self.pick(&[4, 10]), if self.one_in(30) { 16 } else { 5 });
        let mut chain = Vec::from_iter((0..self.below(longest)).map(|_| self.stage(vocab, kinds)));
        if self.one_in(10) {
            let mu = self.one_in(3).then(|| self.value(0.0, 12.0, &[-1.0, 300.0, 3e38]));
            chain.push(Stage::Mirostat {
                tau: self.value(1.0, 8.0, &[0.0, 3e38]),
                eta: self.value(0.0, 1.0, &[0.0, 1e30]),
                mu,
            });
        }
        chain
    }

    /// Lists of tokens draw on `likely`, so that they meet the history and the draws.
    pub fn params(&mut self, vocab: u32, likely: &[u32]) -> Params {
        let mut params =
            Params::new().chain(self.chain(vocab)).seed(self.bits()).strict(self.one_in(8));
        let is_penalized = self.one_in(3);
        if is_penalized {
            params = params
                .repetition_penalty(self.value(0.7, 1.6, &[1.0, 1e-42, 3e38]))
                .frequency_penalty(self.value(-0.3, 0.8, &[0.0, 1e-42, 3e38, -3e38]))
                .presence_penalty(self.value(-0.5, 1.5, &[0.0, 3e38, -3e38]))
                .penalize_prompt(self.one_in(2));
            params = if self.one_in(2) { params.penalty_window(self.below(40)) } else { params };
        }
        if self.one_in(5) {
            params = params.logprobs(
                self.pick(&[0, 1, 5, 20, 20, 300, 2049]),
                self.pick(&[LogprobsMode::Raw, LogprobsMode::Processed]),
            );
        }
        params = if self.one_in(2) { self.constrain(params, vocab, likely) } else { params };
        self.steer(params, is_penalized, likely)
    }

    fn constrain(&mut self, mut params: Params, vocab: u32, likely: &[u32]) -> Params {
        if self.one_in(4) {
            let tokens = self.tokens(8, likely).into_iter();
            params = params
                .logit_bias(tokens.map(|token| {
                    (token, self.value(-5.0, 5.0, &[f32::NEG_INFINITY, 3e38, -3e38]))
                }));
        }
        if self.one_in(3) {
            let dry = Dry::new(self.value(0.1, 2.0, &[0.0, -0.5, 3e38])).base(self.value(
                1.0,
                2.0,
                &[1.0, 1.001, 3e38],
            ));
            let dry = dry
                .allowed(self.pick(&[0, 1, 1, 2, 2, 3, 256]))
                .breakers(self.tokens(2, likely).into_iter().skip(1));
            params = params.dry(if self.one_in(3) { dry.window(self.below(600)) } else { dry });
        }
        if self.one_in(5) {
            let odds = self.pick(&[2, 100]);
            params = params.allowed((0..vocab).filter(|_| self.one_in(odds)));
        }
        if self.one_in(4) {
            params = params.stop_tokens(self.tokens(3, likely)).min_tokens(self.below(6));
        }
        if self.one_in(4) {
            params = params.stop_sequences(
                (0..12).map(|_| [self.tokens(2, likely), vec![self.pick(likely)]].concat()),
            );
        }
        if self.one_in(4) {
            params = params.bad_words((0..self.below(20)).map(|_| self.tokens(3, likely)));
        }
        if self.one_in(5) {
            params = params.no_repeat_ngram(self.pick(&[1, 2, 2, 3, 5, 512]));
        }
        if self.one_in(6) { params.max_tokens(self.below(12)) } else { params }
    }

    /// Random tokens, a short loop with slips in it, or mostly distinct ones.
    pub fn history(&mut self, vocab: u32, likely: &[u32]) -> Vec<u32> {
        let longest = if self.one_in(100) { 20_000 } else { self.pick(&[1, 4, 12, 60, 700]) };
        let (length, cycle, kind) =
            (self.below(longest) as usize, self.tokens(3, likely), self.below(4));
        let token = |index: usize| match kind {
            0 if !self.one_in(300) => cycle[index % cycle.len()],
            1 => self.below(vocab),
            _ => self.pick(likely),
        };
        (0..length).map(token).collect()
    }

    /// A request of at most `most_rows` rows on these logits, of which `vocab` columns count.
    pub fn request_on(&mut self, logits: Matrix, vocab: u32, most_rows: u32) -> Request {
        let mut likely = Vec::from_iter(
            logits
                .values(0)
                .take(vocab as usize)
                .zip(0..)
                .map(|(logit, id)| (key_from_f32(logit), id)),
        );
        let count = likely.len().min(6);
        likely.select_nth_unstable_by(count - 1, |a, b| b.cmp(a));
        let mut likely = Vec::from_iter(likely[..count].iter().map(|&(_, id)| id));
        likely.sort_unstable();
        likely.push(self.below(vocab));

        let steps =
            if logits.rows() > 1 { logits.rows() } else { 1 + self.below(5) }.min(most_rows);
        let params = self.params(vocab, &likely);
        let mut prompt = self.history(vocab, &likely);
        let generated =
            prompt.split_off(prompt.len() - prompt.len().min(self.pick(&[0, 2, 5, 1 << 20])));
        let request = Request {
            exclude: self.one_in(10).then(|| self.pick(&likely)),
            distribution: self.one_in(if vocab > 5000 { 12 } else { 5 }),
            score: self.one_in(8).then(|| self.pick(&likely)),
            draft: self.one_in(5).then(|| (1..steps).map(|_| self.pick(&likely)).collect()),
            logits,
            vocab,
            params,
            prompt,
            generated,
            steps,
            ..Request::default()
        };
        let request = self.extend(request, &likely, most_rows);
        if self.one_in(7) { self.under_a_grammar(request, most_rows) } else { request }
    }

    /// Padding holds NaN and a high logit, which show if it is ever read.
    pub fn request(&mut self, vocab: u32, width: u32, dtype: Dtype, most_rows: u32) -> Request {
        let rows = if self.one_in(4) { 1 + self.below(4) } else { 1 };
        let padding = [f32::NAN, 5e4].into_iter().cycle().take((width - vocab) as usize);
        let values = Vec::from_iter(
            (0..rows).flat_map(|_| self.row(vocab).into_iter().chain(padding.clone())),
        );
        self.request_on(rounded(dtype, width, &values), vocab, most_rows)
    }
}
