//! The reference's copy of each sequence, and comparing a sampler's results with its own.

use std::collections::HashMap;
use std::fmt::Debug;

use super::buffers::check_written;
use super::capture::Capture;
use crate::api::{Config, Draw, Error, Mask, NgramDrafter, Outcome, Result, Sequence, Status};
use crate::cross_check::request::{Matrix, Request};
use crate::host::HostSampler;
use crate::host::reference::Reference;
use crate::math::key::{key_from_f32, key_to_f32};
use crate::math::noise::BLOCK;
use crate::params::Params;
use crate::snapshot::Snapshot;
use crate::stages::Stage;

/// How a result differs from the reference's.
#[derive(Debug, Default)]
pub(super) struct Difference {
    pub part: String,
    pub values: String,
    /// The row at fault, and whether its logits were aligned. Running it in parts names the `part`.
    pub replay: Option<Box<(Request, bool)>>,
}

/// The reference refuses a call that the sampler took.
impl From<Error> for Difference {
    fn from(error: Error) -> Self {
        let values = format!("only the reference says: {error}");
        Self { part: "a refusal".into(), values, replay: None }
    }
}

pub(super) fn compare<T: Debug + PartialEq>(
    part: &str,
    name: &str,
    ours: &T,
    theirs: &T,
) -> Result<(), Difference> {
    if ours == theirs {
        return Ok(());
    }
    let [ours, theirs] = [ours, theirs].map(|value| format!("{value:?}"));
    let values = format!("{name}: {ours:.200}, where the reference has {theirs:.200}");
    Err(Difference { part: part.into(), values, replay: None })
}

#[derive(Debug)]
pub(super) struct Twins {
    pub reference: HostSampler<Reference>,
    /// By the handle of the sampler that is checked.
    twins: HashMap<Sequence, Sequence>,
}

impl Twins {
    /// The reference takes whatever the sampler has taken, so its pools have no end.
    pub fn new(config: &Config) -> Result<Self> {
        let config =
            config.clone().history_pool(u32::MAX).list_pool(u32::MAX).max_reported(u32::MAX);
        Ok(Self { reference: HostSampler::new(config)?, twins: HashMap::new() })
    }

    pub fn of(&self, sequence: Sequence) -> Result<Sequence> {
        self.twins.get(&sequence).copied().ok_or(Error::StaleSequence)
    }

    pub fn pair(&mut self, ours: Sequence, theirs: Sequence) {
        self.twins.insert(ours, theirs);
    }

    pub fn remove(&mut self, sequence: Sequence) -> Result<()> {
        self.reference.remove(self.twins.remove(&sequence).ok_or(Error::StaleSequence)?)
    }

    /// Takes on the tokens of a step that is not repeated.
    pub fn adopt(&mut self, outcome: &Outcome) -> Result<(), Difference> {
        let Some(sequence) = outcome.sequence().filter(|_| outcome.status != Status::Refused)
        else {
            return Ok(());
        };
        let history = &mut self.reference.state_mut(self.of(sequence)?)?.history;
        for &token in &outcome.tokens {
            history.push(token, outcome.mu.map_or(history.mu(), key_from_f32));
        }
        if outcome.status.is_inert() {
            history.status = outcome.status;
        }
        compare("an unchecked step", "position", &outcome.position, &(history.position() as u32))
    }

    /// Repeats a draw, which comes without its masks and drafts. `earlier` are those before it, and
    /// `room` is what the sampler's pool left it.
    pub fn check(
        &mut self,
        (draw, earlier): (Draw, &[Draw]),
        capture: Option<&Capture>,
        outcome: &Outcome,
        room: Option<u32>,
    ) -> Result<(), Difference> {
        let is_at_fault = capture.is_none()
            || draw.sequence.is_some_and(|sequence| !self.twins.contains_key(&sequence));
        let repeats = |other: &Draw| {
            draw.sequence.is_some_and(|it| other.sequence == Some(it))
                || draw.slot.is_some_and(|it| other.slot == Some(it))
        };
        // Only the sampler knows its budgets, for reports and for masks.
        let is_over_budget = matches!(&outcome.error, Some(Error::Draw { cause, .. }) if matches!(**cause, Error::Limit { .. }));
        let is_refused = outcome.status == Status::Refused;
        let may_be_refused = || is_over_budget || earlier.iter().any(repeats);
        let is_due = is_at_fault || (is_refused && may_be_refused());
        compare("a refusal", "refused", &is_refused, &is_due)?;
        let twin = draw.sequence.and_then(|sequence| self.of(sequence).ok());
        let Some(capture) = capture.filter(|_| !is_refused) else {
            return capture.map_or(Ok(()), |capture| check_written(capture, outcome, &[], 0));
        };
        if capture.has_invalid_id(self.vocab()) {
            let state = twin.map(|twin| self.reference.state(twin)).transpose()?;
            let ending = state.map(|state| state.history.status).filter(|status| status.is_inert());
            let expected = (ending.unwrap_or(Status::InvalidId), &[][..]);
            let got = (outcome.status, &*outcome.tokens);
            compare("a bad id", "status and tokens", &got, &expected)?;
            return self
                .adopt(outcome)
                .and_then(|()| check_written(capture, outcome, &[], self.last_token(twin)));
        }

        let masks = Vec::from_iter(
            capture.masks.iter().map(|bits| bits.as_deref().map_or(Mask::All, Mask::Bits)),
        );
        let mut repeated = capture.target.map_or(draw, |token| draw.score(token));
        repeated = repeated.masks(&masks).drafts(&capture.drafts).scores(&capture.scores);
        repeated = capture.parents.as_ref().map_or(repeated, |parents| repeated.parents(parents));
        repeated.sequence = twin;
        repeated.distribution |= repeated.distribution_row.take().is_some();
        (repeated.proposals_row, repeated.skips_on_error) = (None, false);
        let logits = matrix(capture, self.vocab(), 0..capture.rows.len());
        let step = |reference: &mut HostSampler<_>| {
            reference.step(logits.host_logits(), &[repeated]).map(|outcomes| outcomes[0].clone())
        };
        let mut expected = self.reference.within(room, step)?;
        let distributions = expected.distributions.clone();
        expected.distributions.retain(|_| draw.distribution);

        if let Err(difference) = compare_outcomes(outcome, &expected) {
            let request = self.replay(repeated, capture, [outcome, &expected])?;
            return Err(Difference {
                replay: Some((request, capture.is_aligned).into()),
                ..difference
            });
        }
        check_written(capture, outcome, &distributions, self.last_token(twin))
    }

    pub fn check_snapshot(
        &mut self,
        part: &str,
        sequence: Sequence,
        snapshot: &Snapshot,
    ) -> Result<(), Difference> {
        let expected = self.reference.snapshot(self.of(sequence)?)?;
        let (ours, theirs) = (&snapshot.history, &expected.history);
        let alike = ours.tokens.iter().zip(&theirs.tokens).take_while(|(a, b)| a == b).count();
        let name = format!("token {alike} of the history");
        compare(part, &name, &ours.tokens.get(alike), &theirs.tokens.get(alike))?;
        compare(part, "status", &ours.status, &theirs.status)?;
        compare(part, "the whole", snapshot, &expected)
    }

    /// Checks where a draw that drew nothing says that its sequence stands, once its step is repeated.
    pub fn check_standing(&self, outcome: &Outcome) -> Result<(), Difference> {
        let twin = outcome.sequence().and_then(|sequence| self.of(sequence).ok());
        let Some(twin) = twin.filter(|_| outcome.tokens.is_empty()) else { return Ok(()) };
        let state = self.reference.state(twin)?;
        let expected = (state.history.position() as u32, state.held(self.reference.config()));
        compare(
            "a draw without tokens",
            "position and held",
            &(outcome.position, outcome.held),
            &expected,
        )
    }

    /// Repeats a follow, given both sequences as it left them, and what the pool left the follower.
    pub fn check_follow(
        &mut self,
        sequence: Sequence,
        [target, follower]: [&Snapshot; 2],
        room: Option<u32>,
    ) -> Result<(), Difference> {
        let mut targets = HostSampler::new(self.reference.config().alone())?;
        let history_alone = Snapshot { settings: Default::default(), ..target.clone() };
        let pair = (self.of(sequence)?, targets.restore(&history_alone)?);
        self.reference.within(room, |reference| reference.follow(&targets, &[pair]))?;
        self.check_snapshot("follow", sequence, follower)
    }

    pub fn check_drafts(
        &mut self,
        drafter: NgramDrafter,
        sequence: Sequence,
        drafts: &[u32],
    ) -> Result<(), Difference> {
        let expected = self.reference.draft_ngrams(drafter, &[self.of(sequence)?])?;
        compare("drafter", "drafts", &drafts, &&*expected)
    }

    fn vocab(&self) -> u32 {
        self.reference.config().vocab
    }

    /// What a slot gets for this sequence of the reference's.
    fn last_token(&self, twin: Option<Sequence>) -> u32 {
        let last = twin.and_then(|twin| self.reference.state(twin).ok()?.history.tokens.last());
        last.copied().filter(|&token| token < self.vocab()).unwrap_or(0)
    }

    /// The first row at which the two outcomes part, as a request of one step.
    fn replay(
        &self,
        draw: Draw,
        capture: &Capture,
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
            scores: if row == 0 { capture.scores.clone() } else { Vec::new() },
            score_top: draw.ranked_top.filter(|_| row == 0),
            propose: draw.proposals,
            exclude: draw.exclude,
            distribution: draw.distribution,
            score: capture.target.filter(|_| row == 0),
            ..Request::new(
                matrix(capture, self.vocab(), taken..taken + 1),
                Params::greedy().seed(0),
            )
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
        if let Some(bits) = &capture.masks[taken] {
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

fn matrix(capture: &Capture, vocab: u32, rows: std::ops::Range<usize>) -> Matrix {
    let (count, bytes) = (rows.len() as u32, capture.rows[rows].concat());
    Matrix::filled(capture.dtype, vocab, count, |all| all.copy_from_slice(&bytes))
}

fn compare_outcomes(ours: &Outcome, theirs: &Outcome) -> Result<(), Difference> {
    macro_rules! compare_fields {
        ($($field:ident),*) => { $(compare("", stringify!($field), &ours.$field, &theirs.$field)?;)* };
    }
    compare_fields!(tokens, status, position, mu, logprobs, distributions, score, scores, top);
    compare_fields!(path, proposals, trim, matched, held, in_thought, entropies);
    compare("", "outcome", ours, theirs)
}
