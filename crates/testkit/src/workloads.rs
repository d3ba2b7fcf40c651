//! The benchmark's workloads: real rows with common parameters.

use super::random::Random;
use super::{Matrix, real_rows};
use crate::rounded;
use tokdraw::internals::noise::BLOCK;
use tokdraw::internals::set_bits;
use tokdraw::{
    Config, Dry, Dtype, Grammar, LogprobsMode, NgramDrafter, Params, Stage, Thinking, TokenText,
};

pub const NAMES: [&str; 17] = [
    "greedy",
    "chat",
    "penalties",
    "min-p",
    "wide",
    "plain",
    "nucleus",
    "mixed",
    "flat",
    "grammar",
    "logprobs",
    "dry",
    "window",
    "long",
    "typical",
    "server",
    "json",
];
/// Each is `chat` or `penalties` with one more feature, whose cost it shows. `drafter` only drafts.
pub const FEATURES: [&str; 4] = ["stops", "tree", "tree-penalties", "drafter"];
/// A tree's rows: its root and 15 nodes.
const TREE_ROWS: u32 = 16;
/// `mixed` cycles through this many of the first workloads.
const MIXED: usize = 7;
/// The requests that `server` cycles through.
const SERVER: [&str; 8] =
    ["chat", "nucleus", "penalties", "greedy", "logprobs", "grammar", "chat", "plain"];
/// The schema of `json`.
pub const PEOPLE: &str = r#"{"type":"array","minItems":9,"items":{"type":"object","properties":{"name":{"type":"string"},"age":{"type":"integer"},"role":{"enum":["owner","guest"]}},"required":["name","age","role"],"additionalProperties":false}}"#;
/// Its rows start in a string, before a key, in a number and between two items.
const JSON_STARTS: [&str; 4] = [
    r#"[{"name":"A"#,
    r#"[{"name":"A","#,
    r#"[{"name":"A","age":4"#,
    r#"[{"name":"A","age":4,"role":"guest"}"#,
];
/// A `min_tokens` that no history reaches.
const NEVER: u32 = tokdraw::limits::HISTORY;

#[derive(Clone, Copy, Debug)]
pub struct Workload {
    pub name: &'static str,
    pub batch: u32,
    pub vocab: u32,
    pub dtype: Dtype,
    /// Tokens already generated, where the workload has a history. `None` is its usual number.
    pub history: Option<u32>,
}

impl Workload {
    pub fn new(name: &'static str) -> Self {
        Self { name, batch: 32, vocab: 128_256, dtype: Dtype::F32, history: None }
    }

    pub fn config(&self) -> Config {
        let room = (0..self.batch.min(MIXED as u32))
            .map(|row| self.history_length(row))
            .max()
            .unwrap_or(0)
            + 4096;
        let config = Config::new(self.vocab)
            .max_sequences(self.batch)
            .max_history(room)
            .history_pool(room.saturating_mul(self.batch).min(13 << 20));
        matches!(self.name, "stops" | "json")
            .then(|| self.text().ok())
            .flatten()
            .into_iter()
            .fold(config, Config::token_text)
    }

    /// The first row of each sequence. Only a tree takes more than one.
    pub fn first_rows(&self) -> impl Iterator<Item = u32> + use<> {
        (0..self.batch).step_by(self.rows_of_a_sequence() as usize)
    }

    /// The drafts and parents of a binary tree, in which a node's children are its row's two likeliest tokens.
    pub fn tree(&self, first_row: u32) -> [Vec<u32>; 2] {
        let nodes = 0..self.rows_of_a_sequence().min(self.batch - first_row) - 1;
        let token = |node: u32| self.ranked(first_row + node / 2)[(node % 2 % self.vocab) as usize];
        [nodes.clone().map(token).collect(), nodes.map(|node| (node / 2).wrapping_sub(1)).collect()]
    }

    pub fn drafter(&self) -> Option<NgramDrafter> {
        NgramDrafter::new(2..=5, 8).ok().filter(|_| self.name == "drafter")
    }

    pub fn logits(&self) -> Matrix {
        let size = (self.vocab * self.dtype.size()) as usize;
        Matrix::filled(self.dtype, self.vocab, self.batch, |bytes| {
            for (row, target) in (0..).zip(bytes.chunks_mut(size)) {
                target
                    .copy_from_slice(rounded(self.dtype, self.vocab, &self.row(row)).row_bytes(0));
            }
        })
    }

    pub fn params(&self, row: u32) -> Params {
        let plain = Params::new().seed(row.into());
        let chat = plain.clone().temperature(0.7).top_k(50).top_p(0.9);
        let penalties =
            chat.clone().repetition_penalty(1.1).frequency_penalty(0.1).presence_penalty(0.2);
        match self.name_of(row) {
            "greedy" => plain.temperature(0.0),
            "penalties" | "tree-penalties" => penalties,
            "stops" => {
                let [start, end] = [1, 2].map(|token| [token % self.vocab]);
                let strings = ["\n\nUser:", "</answer>", "<|im_end|>", "Observation:"];
                chat.stop_strings(strings).thinking(Thinking::new(start, end, 1024))
            }
            "window" => penalties.penalty_window(64),
            "long" => {
                let [biased, stop] = [7, 2].map(|token| token % self.vocab);
                penalties.logit_bias([(biased, -5.0)]).min_tokens(NEVER).stop_tokens([stop])
            }
            "typical" => plain.chain([Stage::TypicalP(0.95)]),
            "min-p" => plain.min_p(0.05),
            "wide" => plain.top_k(1000).top_p(0.9),
            "plain" => plain,
            "nucleus" => plain.top_p(0.95),
            "flat" => plain.top_p(0.9),
            "logprobs" => chat.logprobs(20, LogprobsMode::Raw),
            "json" => Grammar::json_schema(PEOPLE).into_iter().fold(chat, Params::grammar),
            "dry" => chat.dry(Dry::new(0.8)),
            _ => chat,
        }
    }

    /// Tokens whose frequencies fall with their rank in the row, as words' do in text (Zipf's law):
    /// each doubling of the rank is equally likely. Of 2,048, about half are distinct.
    pub fn generated(&self, row: u32) -> Vec<u32> {
        if self.name == "json" {
            let start = JSON_STARTS[row as usize % JSON_STARTS.len()];
            let text = Self { vocab: self.vocab.min(256), ..*self }.text();
            return text.and_then(|text| text.spell(start)).unwrap_or_default();
        }
        let length = self.history_length(row);
        if length == 0 {
            return Vec::new();
        }
        let (ranked, mut random) = (self.ranked(row), Random::new(row.into(), 1));
        let token = |_| {
            let octave = 1 << random.below(self.vocab.ilog2().max(1));
            ranked[(octave + random.below(octave) - 1) as usize]
        };
        (0..length).map(token).collect()
    }

    /// A bitmask for each row, which allows 1% or 99% of the tokens.
    pub fn masks(&self) -> Option<Vec<u32>> {
        let mask = |row: u32| {
            let (mut random, mut words) = (Random::new(row.into(), 2), vec![0; self.mask_words()]);
            let is_free = !self.has_mask(row);
            let allowed = (0..self.vocab).filter(|&token| {
                token == 0 || is_free || random.one_in(100) == row.is_multiple_of(2)
            });
            set_bits(&mut words, &Vec::from_iter(allowed));
            words
        };
        (0..self.batch)
            .any(|row| self.has_mask(row))
            .then(|| (0..self.batch).flat_map(mask).collect())
    }

    pub fn has_mask(&self, row: u32) -> bool {
        self.name_of(row) == "grammar"
    }

    pub fn mask_words(&self) -> usize {
        self.vocab.div_ceil(BLOCK) as usize
    }

    fn rows_of_a_sequence(&self) -> u32 {
        if self.name.starts_with("tree") { TREE_ROWS } else { 1 }
    }

    /// The real tokens, and then again with one more letter.
    pub fn text(&self) -> tokdraw::Result<TokenText> {
        let real = real_rows::token_texts()
            .map_err(|cause| tokdraw::internals::invalid("tokens", cause.to_string()))?;
        let widened = ["", "q", "z", "x"]
            .iter()
            .cycle()
            .flat_map(|letter| real.iter().map(move |text| format!("{text}{letter}")));
        TokenText::new(widened.take(self.vocab as usize))
    }

    fn ranked(&self, row: u32) -> Vec<u32> {
        let (logits, mut ranked) = (self.row(row), Vec::from_iter(0..self.vocab));
        ranked.sort_by(|&a, &b| logits[b as usize].total_cmp(&logits[a as usize]));
        ranked
    }

    fn name_of(&self, row: u32) -> &'static str {
        match self.name {
            "mixed" => NAMES[row as usize % MIXED],
            "server" => SERVER[row as usize % SERVER.len()],
            name => name,
        }
    }

    fn history_length(&self, row: u32) -> u32 {
        match self.name_of(row) {
            "penalties" | "tree-penalties" | "window" => self.history.unwrap_or(2048),
            "long" => self.history.unwrap_or(32_768),
            "dry" | "drafter" => self.history.unwrap_or(8192),
            _ => 0,
        }
    }

    fn row(&self, row: u32) -> Vec<f32> {
        let mut random = Random::new(row.into(), 0);
        match (self.name, row % 2) {
            ("flat", 0) => vec![1.0; self.vocab as usize],
            ("flat", _) => (0..self.vocab).map(|_| random.between(1.0, 1.01)).collect(),
            _ => real_rows::shaped(
                row as usize,
                self.vocab as usize,
                random.below(self.vocab) as usize,
            ),
        }
    }
}
