//! Next-token logits of HuggingFaceTB/SmolLM2-135M-Instruct. `data/README.md` gives their origin.

use std::sync::LazyLock;

pub const VOCAB: usize = 49_152;
pub const PROMPTS: [&str; 8] = [
    "Once upon a time",
    "<html>\n<",
    "import numpy as",
    "She opened the door and saw",
    "He said, \"",
    "{\"name\": \"",
    "Breaking news:",
    "no no no no no no no no",
];
/// Widening repeats only the logits below this many of the highest.
const PEAK: usize = 5000;

static ROWS: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let file = include_bytes!("../../../data/smollm2.npy");
    let data = &file[file.len() - 4 * VOCAB * PROMPTS.len()..];
    data.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
});

static TAILS: LazyLock<Vec<Vec<f32>>> = LazyLock::new(|| {
    let tail = |row: &[f32]| {
        let threshold = *row.to_vec().select_nth_unstable_by(VOCAB - PEAK, f32::total_cmp).1;
        row.iter().copied().filter(|&logit| logit < threshold).collect()
    };
    ROWS.chunks(VOCAB).map(tail).collect()
});

pub fn row(index: usize) -> &'static [f32] {
    &ROWS[index % PROMPTS.len() * VOCAB..][..VOCAB]
}

/// A row cut or widened to `vocab`, with its real peak and tail, and rotated.
pub fn shaped(index: usize, vocab: usize, rotation: usize) -> Vec<f32> {
    let tail = TAILS[index % PROMPTS.len()].iter().cycle();
    let mut logits = Vec::from_iter(row(index).iter().chain(tail).copied().take(vocab));
    logits.rotate_right(rotation % vocab);
    logits
}

/// The text of each token.
pub fn token_texts() -> serde_json::Result<Vec<String>> {
    serde_json::from_str(include_str!("../../../data/smollm2-tokens.json"))
}
