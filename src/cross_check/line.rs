//! A request as a line that `tokdraw sample --requests` replays.

use serde_json::{Value, json};

use super::request::Request;
use crate::api::Dtype;
use crate::api::TokenText;
use crate::params::json::numbers::number;

/// Its name in a request file.
pub fn dtype_name(dtype: Dtype) -> &'static str {
    match dtype {
        Dtype::F32 => "f32",
        Dtype::F16 => "f16",
        Dtype::Bf16 => "bf16",
    }
}

impl Request {
    /// The request as one line of JSON, logits included.
    pub fn to_line(&self) -> String {
        let row = |row| Value::from_iter(self.logits.values(row).map(number));
        let logits = match self.logits.rows() {
            1 => row(0),
            rows => (0..rows.max(self.steps)).map(|step| row(step.min(rows - 1))).collect(),
        };
        let mut line = json!({
            "logits": logits, "dtype": dtype_name(self.logits.dtype), "vocab": self.vocab,
            "prompt": self.prompt, "generated": self.generated, "steps": self.steps,
            "exclude": self.exclude, "distribution": self.distribution, "score": self.score,
            "draft": self.draft, "parents": self.parents, "score_top": self.score_top,
            "scores": (!self.scores.is_empty()).then_some(&self.scores), "propose": self.propose,
            "token_text": self.text.as_ref().map(token_text),
            "special_tokens": self.text.as_ref().map(TokenText::special_tokens).filter(|it| !it.is_empty()),
            "text": self.wants_text.then_some(true),
        });
        if let (Value::Object(line), Value::Object(params)) = (&mut line, self.params.to_json()) {
            line.retain(|_, value| !value.is_null());
            line.extend(params);
        }
        line.to_string()
    }
}

/// A token that is no UTF-8 on its own is a list of bytes.
fn token_text(text: &TokenText) -> Value {
    let token = |bytes| str::from_utf8(bytes).map_or_else(|_| json!(bytes), Value::from);
    (0..text.tokens()).map(|id| token(text.get(id))).collect()
}
