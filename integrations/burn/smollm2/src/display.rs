//! Showing completions as they grow.

use std::io::{IsTerminal, Write};

use anyhow::{Error, Result};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use serde_json::json;
use tokdraw::{Logprobs, Outcome};
use tokenizers::Tokenizer;

/// The characters of a completion that its live line shows.
const SHOWN: usize = 70;

/// A terminal gets a live line for each prompt. JSON, and a pipe, get a line for each token.
pub struct Display<'a> {
    tokenizer: &'a Tokenizer,
    json: bool,
    completions: Vec<Completion<'a>>,
}

struct Completion<'a> {
    prompt: &'a str,
    tokens: Vec<u32>,
    text: String,
    line: ProgressBar,
}

impl<'a> Display<'a> {
    pub fn new(tokenizer: &'a Tokenizer, prompts: &'a [String], json: bool) -> Result<Self> {
        let (lines, style) =
            (MultiProgress::new(), ProgressStyle::with_template("{spinner} {msg}")?);
        let completion = |prompt: &'a String| {
            let line =
                if json { ProgressBar::hidden() } else { lines.add(ProgressBar::new_spinner()) };
            let line = line.with_style(style.clone()).with_message(format!("{prompt:?}"));
            line.enable_steady_tick(std::time::Duration::from_millis(200));
            Completion { prompt, tokens: Vec::new(), text: String::new(), line }
        };
        Ok(Self { tokenizer, json, completions: prompts.iter().map(completion).collect() })
    }

    pub fn update(&mut self, outcomes: &[Outcome]) -> Result<()> {
        let counts = outcomes.iter().map(|outcome| outcome.tokens.len()).enumerate();
        for (index, at) in counts.flat_map(|(index, count)| (0..count).map(move |at| (index, at))) {
            let (completion, outcome) = (&mut self.completions[index], &outcomes[index]);
            let token = outcome.tokens[at];
            completion.tokens.push(token);
            let text = self.tokenizer.decode(&completion.tokens, true).map_err(Error::msg)?;
            // A character may take several tokens, and waits until it is whole.
            let text = text.trim_end_matches(char::REPLACEMENT_CHARACTER);
            let piece = text.strip_prefix(&completion.text).unwrap_or_default();
            if self.json {
                let mut line = json!({"index": index, "token": token, "text": piece});
                if let Some(Logprobs { logprob, rank, top, .. }) = outcome.logprobs.get(at) {
                    let top = Vec::from_iter(top.iter().map(|one| (one.token, one.logprob)));
                    line["logprobs"] = json!({"logprob": logprob, "rank": rank, "top": top});
                }
                writeln!(std::io::stdout(), "{line}")?;
            } else if !std::io::stderr().is_terminal() {
                writeln!(std::io::stderr(), "[{index}] {piece:?}")?;
            }
            completion.text = text.into();
            let whole = Vec::from_iter(format!("{}{text}", completion.prompt).escape_debug());
            completion
                .line
                .set_message(String::from_iter(&whole[whole.len().saturating_sub(SHOWN)..]));
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        self.completions.iter().for_each(|completion| completion.line.finish_and_clear());
        for (index, Completion { prompt, text, .. }) in self.completions.iter().enumerate() {
            if !self.json {
                writeln!(std::io::stdout(), "[{index}] {prompt}{text}")?;
            }
        }
        Ok(())
    }
}
