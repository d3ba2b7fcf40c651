//! The reference's copy of each sequence, and comparing a sampler's results with its own.

use std::collections::HashMap;
use std::fmt::Debug;

use crate::api::config::Config;
use crate::api::draw::{Draw, Mask};
use crate::api::error::{Error, Result};
use crate::api::inputs::DrawInputs;
use crate::api::outcome::Outcome;
use crate::api::slots::Sequence;
use crate::api::status::Status;
use crate::cross_check::request::{Matrix, Request};
use crate::host::HostSampler;
use crate::host::reference::Reference;
use crate::math::key::key_to_f32;
use crate::math::noise::BLOCK;
use crate::params::Params;
use crate::sampler::TokenSampler;
use crate::snapshot::Snapshot;
use crate::stages::Stage;

#[derive(Debug)]
pub(super) struct Twins {
    pub reference: HostSampler<Reference>,
    /// By the handle of the sampler that is checked.
    pub handles: HashMap<Sequence, Sequence>,
}

impl Twins {
    pub fn new(config: &Config) -> Result<Self> {
        Ok(Self { reference: HostSampler::new(config.clone())?, handles: HashMap::new() })
    }

    fn vocab(&self) -> u32 {
        self.reference.config().vocab
    }

    pub fn of(&self, sequence: Sequence) -> Result<Sequence> {
        self.handles.get(&sequence).copied().ok_or(Error::StaleSequence)
    }

    /// Takes the word of a step that is not repeated.
    pub fn adopt(&mut self, place: impl Fn() -> String, outcome: &Outcome) -> Result<()> {
        let Some(sequence) = outcome.sequence() else { return Ok(()) };
        let position = self.reference.adopt(self.of(sequence)?, outcome)?;
        let found = difference("position", &outcome.position, &position);
        found.map_or(Ok(()), |difference| {
            Err(Error::Mismatch { place: place(), difference, request: None })
        })
    }

    /// Repeats a draw, which comes without its masks and drafts.
    pub fn check(
        &mut self,
        place: impl Fn() -> String,
        draw: Draw,
        inputs: &DrawInputs,
        outcome: &Outcome,
    ) -> Result<()> {
        let (vocab, twin) =
            (self.vocab(), draw.sequence.map(|sequence| self.of(sequence)).transpose()?);
        if inputs.has_invalid_id(vocab) {
            let before = twin.map(|twin| self.reference.snapshot(twin)).transpose()?;
            let ending = before.map(|before| before.status()).filter(|status| status.has_ended());
            let expected = (ending.unwrap_or(Status::InvalidId), &[][..]);
            return match difference(
                "status and tokens",
                &(outcome.status, &*outcome.tokens),
                &expected,
            ) {
                Some(difference) => {
                    Err(Error::Mismatch { place: place(), difference, request: None })
                }
                None => self.adopt(place, outcome),
            };
        }
        let masks = Vec::from_iter(
            inputs.masks.iter().map(|bits| bits.as_deref().map_or(Mask::All, Mask::Bits)),
        );
        let mut repeated = inputs
            .target
            .map_or(draw, |token| draw.score(token))
            .masks(&masks)
            .drafts(&inputs.drafts)
            .scores(&inputs.scores);
        repeated = inputs.parents.as_ref().map_or(repeated, |parents| repeated.parents(parents));
        repeated.proposals_row = None;
        (repeated.sequence, repeated.distribution_row, repeated.skips_on_error) =
            (twin, None, false);
        let logits = matrix(inputs, vocab, 0..inputs.rows.len());
        let expected = self.reference.step(logits.host_logits(), &[repeated])?[0].clone();

        // The reference has no pool to run out of.
        if let (Some(twin), Status::HistoryFull) = (twin, outcome.status)
            && expected.tokens.starts_with(&outcome.tokens)
        {
            return self.reference.cut_short(twin, outcome.position);
        }
        let Some(difference) = outcome_difference(outcome, &expected) else { return Ok(()) };
        let request = self.replay(repeated, inputs, [outcome, &expected])?.to_line();
        Err(Error::Mismatch { place: place(), difference, request: Some(request) })
    }

    pub fn check_snapshot(
        &self,
        index: usize,
        sequence: Sequence,
        snapshot: &Snapshot,
    ) -> Result<()> {
        let expected = self.reference.snapshot(self.of(sequence)?)?;
        let (ours, theirs) = (&snapshot.history, &expected.history);
        let alike = ours.tokens.iter().zip(&theirs.tokens).take_while(|(a, b)| a == b).count();
        let found = difference(
            &format!("token {alike} of the history"),
            &ours.tokens.get(alike),
            &theirs.tokens.get(alike),
        )
        .or_else(|| difference("status", &ours.status, &theirs.status))
        .or_else(|| difference("snapshot", snapshot, &expected));
        let place = format!("snapshot {index} of a call");
        found.map_or(Ok(()), |difference| Err(Error::Mismatch { place, difference, request: None }))
    }

    pub fn follow(&mut self, follower: Sequence, target: &Snapshot) -> Result<()> {
        let mut targets = HostSampler::new(self.reference.config().alone())?;
        let pair = (self.of(follower)?, targets.restore(target)?);
        self.reference.follow(&targets, &[pair])
    }

    /// The first row at which the two outcomes part, as a request of one step.
    fn replay(
        &self,
        draw: Draw,
        inputs: &DrawInputs,
        [ours, theirs]: [&Outcome; 2],
    ) -> Result<Request> {
        let agrees = |&row: &usize| {
            let [a, b] = [ours, theirs].map(|side| {
                (side.tokens.get(row), side.logprobs.get(row), side.distributions.get(row))
            });
            a == b
                && (ours.score, &ours.scores, &ours.top)
                    == (theirs.score, &theirs.scores, &theirs.top)
        };
        let row = (0..theirs.tokens.len().saturating_sub(1)).take_while(agrees).count();
        let taken = row.checked_sub(1).map_or(0, |step| theirs.path[step] as usize + 1);
        let mut request = Request {
            text: self.reference.config().text.clone(),
            scores: if row == 0 { inputs.scores.clone() } else { Vec::new() },
            score_top: draw.ranked_top.filter(|_| row == 0),
            propose: draw.proposals,
            exclude: draw.exclude,
            distribution: draw.distribution,
            score: inputs.target.filter(|_| row == 0),
            ..Request::new(matrix(inputs, self.vocab(), taken..taken + 1), Params::greedy().seed(0))
        };
        let Some(twin) = draw.sequence else { return Ok(request) };
        let Snapshot { seed, mut settings, mut history, .. } = self.reference.snapshot(twin)?;
        let position = history.position() - theirs.tokens.len() + row;
        history.tokens.truncate(history.prompt_len() + position);
        history.mus.truncate(position);
        let current = key_to_f32(settings.current_mu(history.mu()));
        if let Some(Stage::Mirostat { mu, .. }) = settings.chain.last_mut() {
            *mu = Some(current);
        }
        if let Some(bits) = &inputs.masks[taken] {
            let mut allowed =
                settings.allowed.take().unwrap_or_else(|| (0..self.vocab()).collect());
            allowed.retain(|token| bits[(token / BLOCK) as usize] >> (token % BLOCK) & 1 == 1);
            settings.allowed = Some(allowed);
        }
        request.params = Params::from_settings(settings, seed);
        request.generated = history.tokens.split_off(history.prompt_len());
        Ok(Request { prompt: history.tokens, ..request })
    }
}

fn matrix(inputs: &DrawInputs, vocab: u32, rows: std::ops::Range<usize>) -> Matrix {
    let (count, bytes) = (rows.len() as u32, inputs.rows[rows].concat());
    Matrix::filled(inputs.dtype, vocab, count, |all| all.copy_from_slice(&bytes))
}

fn difference<T: Debug + PartialEq>(name: &str, ours: &T, theirs: &T) -> Option<String> {
    let short = |value: &T| format!("{:.200}", format!("{value:?}"));
    (ours != theirs)
        .then(|| format!("{name}: {}, where the reference has {}", short(ours), short(theirs)))
}

fn outcome_difference(ours: &Outcome, theirs: &Outcome) -> Option<String> {
    macro_rules! first_of {
        ($($field:ident),*) => {
            None$(.or_else(|| difference(stringify!($field), &ours.$field, &theirs.$field)))*
        };
    }
    first_of!(tokens, status, position, mu, logprobs, distributions, score, scores, top)
        .or_else(|| first_of!(path, proposals, trim, held))
        .or_else(|| difference("outcome", ours, theirs))
}
