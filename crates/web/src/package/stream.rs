//! A sequence's stream of text.

use tokdraw::{Outcome, Piece, Status, StopReason, TextStream};
use wasm_bindgen::prelude::*;

use super::arguments::Fields;

#[wasm_bindgen]
pub struct Stream(pub(super) TextStream);

/// The answer, the thought, and the stop string if one matched.
fn texts(Piece { answer, thought, stop, .. }: Piece) -> Vec<String> {
    let string = stop
        .and_then(|stop| if let StopReason::String(string) = stop { Some(string) } else { None });
    [answer, thought].into_iter().chain(string).collect()
}

#[wasm_bindgen]
impl Stream {
    pub fn push(&mut self, fields: &Fields, has_ended: bool) -> Vec<String> {
        let mut outcome = Outcome::default();
        outcome.tokens = fields.words("tokens").unwrap_or_default();
        outcome.status = if has_ended { Status::Stop } else { Status::Running };
        (outcome.trim, outcome.matched) = (fields.number("trim"), fields.number("matched"));
        texts(self.0.push(&outcome))
    }
}
