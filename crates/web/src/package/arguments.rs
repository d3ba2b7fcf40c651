//! The objects that `ts/arguments.ts` has checked.

use tokdraw::internals::read_tokenizer;
use tokdraw::{Config, Draw, Dtype, Mask, Sequence, TokenText};
use wasm_bindgen::prelude::*;

use super::backend::GpuBuffer;

#[wasm_bindgen]
extern "C" {
    pub type Fields;

    #[wasm_bindgen(method, indexing_getter)]
    pub fn number(this: &Fields, name: &str) -> Option<u32>;
    #[wasm_bindgen(method, indexing_getter)]
    pub fn size(this: &Fields, name: &str) -> Option<f64>;
    #[wasm_bindgen(method, indexing_getter)]
    pub fn text(this: &Fields, name: &str) -> Option<String>;
    #[wasm_bindgen(method, indexing_getter)]
    pub fn texts(this: &Fields, name: &str) -> Option<Vec<String>>;
    #[wasm_bindgen(method, indexing_getter)]
    pub fn words(this: &Fields, name: &str) -> Option<Vec<u32>>;
    #[wasm_bindgen(method, indexing_getter)]
    pub fn halves(this: &Fields, name: &str) -> Option<Vec<u16>>;
    #[wasm_bindgen(method, indexing_getter)]
    pub fn floats(this: &Fields, name: &str) -> Option<Vec<f32>>;
    #[wasm_bindgen(method, indexing_getter)]
    pub fn buffer(this: &Fields, name: &str) -> Option<GpuBuffer>;
    #[wasm_bindgen(method, indexing_getter)]
    fn list(this: &Fields, name: &str) -> Option<Vec<Bytes>>;

    type Bytes;

    #[wasm_bindgen(method, js_name = subarray)]
    fn to_vec(this: &Bytes) -> Vec<u8>;
}

impl Fields {
    pub fn config(&self) -> tokdraw::Result<Config> {
        type Setter = fn(Config, u32) -> Config;
        let setters: [(&str, Setter); 10] = [
            ("maxSequences", Config::max_sequences),
            ("maxRows", Config::max_rows),
            ("maxHistory", Config::max_history),
            ("historyPool", Config::history_pool),
            ("listPool", Config::list_pool),
            ("maxReported", Config::max_reported),
            ("maxStages", Config::max_stages),
            ("maxLogprobs", Config::max_logprobs),
            ("maxInFlight", Config::max_in_flight),
            ("multiprocessors", Config::multiprocessors),
        ];
        let config = Config::new(self.number("vocab").unwrap_or(0));
        let config = setters
            .into_iter()
            .fold(config, |config, (name, set)| self.number(name).into_iter().fold(config, set));
        let text =
            self.list("tokenText").map(|tokens| TokenText::new(tokens.iter().map(Bytes::to_vec)));
        let special = self.words("specialTokens");
        let text = text
            .or_else(|| self.text("tokenizer").map(|json| read_tokenizer(&json)))
            .transpose()?;
        let text = text.map(|text| special.into_iter().fold(text, TokenText::special));
        Ok(text.into_iter().fold(config, Config::token_text))
    }

    pub fn dtype(&self) -> Dtype {
        match self.text("dtype").as_deref() {
            Some("f16") => Dtype::F16,
            Some("bf16") => Dtype::Bf16,
            _ => Dtype::F32,
        }
    }
}

/// A draw, and the lists that it borrows.
pub struct OwnedDraw {
    sequence: Sequence,
    mask_row: Option<u32>,
    lists: [Option<Vec<u32>>; 5],
}

impl OwnedDraw {
    pub fn new(sequence: Sequence, fields: &Fields) -> Self {
        let lists =
            ["allowed", "mask", "drafts", "parents", "scores"].map(|name| fields.words(name));
        Self { sequence, mask_row: fields.number("maskRow"), lists }
    }

    pub fn draw(&self) -> Draw<'_> {
        let [allowed, bits, drafts, parents, scores] = self.lists.each_ref().map(Option::as_deref);
        let mask =
            allowed.map(Mask::Ids).or(bits.map(Mask::Bits)).or(self.mask_row.map(Mask::Buffer));
        let draw = Draw::new(self.sequence).mask(mask.unwrap_or_default());
        let draw = draw.drafts(drafts.unwrap_or_default()).scores(scores.unwrap_or_default());
        parents.map_or(draw, |parents| draw.parents(parents))
    }
}
