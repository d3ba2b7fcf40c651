//! The fields that several dialects share, though only one server has each: DRY, XTC and mirostat under
//! llama.cpp's names, thinking budgets, and vLLM's detection of repetition.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Left;
use super::layer::{Layer, Member};
use super::llama_cpp::{WINDOW, share};
use super::reader::Reader;
use crate::api::{Error, Result, check_limit, limits};
use crate::params::field::Field;
use crate::params::{Dry, Thinking};
use crate::stages::Stage;

const BREAKERS: [&str; 4] = ["\n", ":", "\"", "*"];

/// Whether a field is read here. Those of a config are read together with the request's.
pub(super) fn is_extra(name: &str) -> bool {
    ["dry_", "xtc_", "mirostat", "reasoning_budget_"].iter().any(|prefix| name.starts_with(prefix))
        || ["penalty_decay", "repetition_detection", "thinking_token_budget"].contains(&name)
}

impl Reader<'_> {
    /// All of them, where no `samplers` come in between.
    pub fn extras(&mut self, layer: &mut Layer) -> Result<()> {
        self.extras_but_mirostat(layer)?;
        self.mirostat(layer).map(drop)
    }

    pub fn extras_but_mirostat(&mut self, layer: &mut Layer) -> Result<()> {
        let threshold = share(self.real(layer, "xtc.threshold", "xtc_threshold")?.unwrap_or(0.1));
        if let Some(chance) = self.real(layer, "xtc.probability", "xtc_probability")? {
            self.set(Stage::Xtc { probability: share(chance), threshold });
        }
        self.params.settings.penalty_decay = layer.read("penalty_decay", Field::real)?;
        if let Some(field) = layer.take(&["repetition_detection"]) {
            self.params.settings.repetition = crate::params::json::read::repetition(field)?;
        }
        self.dry(layer)?;
        self.thinking(layer)
    }

    /// Returns whether it is on. llama.cpp then runs the temperature and nothing else before it.
    pub fn mirostat(&mut self, layer: &mut Layer) -> Result<bool> {
        let tau = self.real(layer, "mirostat.tau", "mirostat_tau")?.unwrap_or(5.0);
        let eta = self.real(layer, "mirostat.eta", "mirostat_eta")?.unwrap_or(0.1);
        let version = layer.read("mirostat", Field::count)?.unwrap_or(0);
        if version == 2 {
            self.params.named.retain(|stage| matches!(stage, Stage::Temperature(_)));
            (self.params.settings.penalties, self.params.settings.dry) = (None, None);
            self.set(Stage::Mirostat { tau, eta, mu: None });
        } else if version != 0 {
            self.lack("mirostat");
        }
        Ok(version != 0)
    }

    fn dry(&mut self, layer: &mut Layer) -> Result<()> {
        let switch = layer.members.get("dry_multiplier").copied();
        let mut dry =
            Dry::new(self.real(layer, "dry.multiplier", "dry_multiplier")?.unwrap_or(0.0));
        let base = self.real(layer, "dry.base", "dry_base")?;
        dry.base = base.filter(|&base| base >= 1.0).unwrap_or(dry.base);
        let allowed = self.take(layer, "dry.allowed", &["dry_allowed_length"]);
        dry.allowed = allowed.map_or(Ok(dry.allowed), Field::count)?;
        dry.window = layer.read("dry_penalty_last_n", Field::limit)?.unwrap_or(Some(WINDOW));
        let given = layer.members.get("dry_sequence_breakers").copied();
        let breakers = self.take(layer, "dry.breaker_strings", &["dry_sequence_breakers"]);
        let Some(switch) = switch.filter(|_| dry.multiplier != 0.0 && dry.window != Some(0)) else {
            return Ok(());
        };
        dry.breaker_strings =
            breakers.map_or(Ok(BREAKERS.map(String::from).into()), read_breakers)?;
        dry.breaker_strings.retain(|string| !string.is_empty());
        if !self.has_text() && !core::mem::take(&mut dry.breaker_strings).is_empty() {
            // The server's own four count as given.
            let field = Field { name: "dry_sequence_breakers", ..switch.field };
            let usual = Member { field, json: r#"["\n",":","\"","*"]"#, ..switch };
            self.leave(given.unwrap_or(usual), Left::NeedsTokenText);
        }
        self.params.settings.dry = Some(dry);
        Ok(())
    }

    fn thinking(&mut self, layer: &mut Layer) -> Result<()> {
        if let Some(member) =
            layer.take_member(&["reasoning_budget_tokens", "thinking_token_budget"])
        {
            self.budget = Some((member.field.limit()?, member.left(Left::NeedsMarkers)));
        }
        let start = self.spelt(layer, &["reasoning_budget_start_tag"])?.pop();
        let ends = self.spelt(layer, &["reasoning_budget_end_tags", "reasoning_budget_end_tag"])?;
        let thinking = &mut self.params.settings.thinking;
        let start = start.or_else(|| Some(thinking.as_ref()?.start.clone()));
        match (start, ends.split_first(), thinking) {
            (Some(start), Some((end, others)), thinking) => {
                *thinking = Some(Thinking::markers(start, end.clone()).other_ends(others.to_vec()));
            }
            (Some(start), None, Some(thinking)) => thinking.start = start,
            _ => {}
        }
        let message = layer.members.get("reasoning_budget_message").copied();
        let closing = self.spelt(layer, &["reasoning_budget_message"])?.pop();
        match (closing.zip(message), &mut self.params.settings.thinking) {
            (Some((closing, _)), Some(thinking)) => thinking.closing = closing,
            (Some((_, message)), None) => self.leave(message, Left::NeedsMarkers),
            _ => {}
        }
        Ok(())
    }

    /// The tokens of each of a field's texts that is not empty.
    fn spelt(&mut self, layer: &mut Layer, names: &[&'static str]) -> Result<Vec<Vec<u32>>> {
        let Some((field, text)) = self.take_with_text(layer, names).zip(self.config.text.as_ref())
        else {
            return Ok(Vec::new());
        };
        let strings = field.one_or_more(Field::text)?;
        check_limit(names[0], strings.len(), limits::OTHER_ENDS + 1)?;
        let spell =
            |string| text.spell(string).map_err(|it| Error::invalid(field.name, format!("{it}")));
        strings.into_iter().filter(|string| !string.is_empty()).map(spell).collect()
    }
}

/// Some clients send the list's JSON as a string.
fn read_breakers(field: Field) -> Result<Vec<String>> {
    let inner = field.value.as_str().and_then(|json| serde_json::from_str(json).ok());
    Field { value: inner.as_ref().unwrap_or(field.value), ..field }.strings()
}
