//! The reference's copy of each sequence, and comparing a sampler's results with its own.

use std::collections::HashMap;
use std::fmt::Debug;

use super::buffers::check_written;
use super::capture::Capture;
use crate::api::{Config, Draw, Error, Mask, NgramDrafter, Outcome, Result, Sequence, Status};
use crate::cross_check::request::{Matrix, Request};
use crate::gpu::abi::PAGE;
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

#[derive(Clone, Copy, Debug)]
struct Twin {
    sequence: Sequence,
    /// The position up to which it has room set aside.
    reserved: u32,
    /// Whether an append may have ended it for lack of pages, which only a later result tells.
    may_be_full: bool,
}

#[derive(Debug)]
pub(super) struct Twins {
    pub reference: HostSampler<Reference>,
    /// By the handle of the sampler that is checked.
    twins: HashMap<Sequence, Twin>,
    /// The pages in that sampler's pool. The reference has none.
    pool_pages: u32,
}

impl Twins {
    pub fn new(config: &Config, pool_pages: u32) -> Result<Self> {
        Ok(Self { reference: HostSampler::new(config.clone())?, twins: HashMap::new(), pool_pages })
    }

    pub fn of(&self, sequence: Sequence) -> Result<Sequence> {
        self.twin(sequence).map(|twin| twin.sequence)
    }

    /// Pairs a new sequence with the reference's. A fork has its parent too.
    pub fn pair(&mut self, ours: Sequence, theirs: Sequence, parent: Option<Sequence>) {
        let may_be_full =
            parent.and_then(|it| self.twins.get(&it)).is_some_and(|it| it.may_be_full);
        self.twins.insert(ours, Twin { sequence: theirs, reserved: 0, may_be_full });
    }

    pub fn remove(&mut self, sequence: Sequence) -> Result<()> {
        self.reference.remove(self.twins.remove(&sequence).ok_or(Error::StaleSequence)?.sequence)
    }

    pub fn reserve(&mut self, sequence: Sequence, position: u32) -> Result<()> {
        self.twins.entry(sequence).and_modify(|twin| twin.reserved = position);
        self.reference.reserve(self.of(sequence)?, position)
    }

    pub fn append(&mut self, sequence: Sequence, tokens: &[u32]) -> Result<()> {
        self.reference.append(self.of(sequence)?, tokens)?;
        let is_short = self.is_pool_short(0)?;
        self.twins.entry(sequence).and_modify(|twin| twin.may_be_full |= is_short);
        Ok(())
    }

    /// Takes on the tokens of a step that is not repeated.
    pub fn adopt(&mut self, outcome: &Outcome) -> Result<(), Difference> {
        let Some(sequence) = outcome.sequence().filter(|_| outcome.status != Status::Refused)
        else {
            return Ok(());
        };
        self.allow_for_append(sequence, outcome.status, outcome.position)?;
        let history = &mut self.reference.state_mut(self.of(sequence)?)?.history;
        for &token in &outcome.tokens {
            history.push(token, outcome.mu.map_or(history.mu(), key_from_f32));
        }
        if outcome.status.has_ended() {
            history.status = outcome.status;
        }
        compare("an unchecked step", "position", &outcome.position, &(history.position() as u32))
    }

    /// Repeats a draw, which comes without its masks and drafts. `earlier` are those before it.
    pub fn check(
        &mut self,
        (draw, earlier): (Draw, &[Draw]),
        capture: Option<&Capture>,
        outcome: &Outcome,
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
        let Some(capture) = capture else { return Ok(()) };
        if is_refused {
            return check_written(capture, outcome, &[]);
        }
        if let Some(sequence) = draw.sequence {
            self.allow_for_append(sequence, outcome.status, outcome.position)?;
        }
        let twin = draw.sequence.map(|sequence| self.twin(sequence)).transpose()?;
        if capture.has_invalid_id(self.vocab()) {
            let state = twin.map(|twin| self.reference.state_mut(twin.sequence)).transpose()?;
            let ending =
                state.map(|state| state.history.status).filter(|status| status.has_ended());
            let expected = (ending.unwrap_or(Status::InvalidId), &[][..]);
            let got = (outcome.status, &*outcome.tokens);
            compare("a bad id", "status and tokens", &got, &expected)?;
            return self.adopt(outcome).and_then(|()| check_written(capture, outcome, &[]));
        }

        let masks = Vec::from_iter(
            capture.masks.iter().map(|bits| bits.as_deref().map_or(Mask::All, Mask::Bits)),
        );
        let mut repeated = capture.target.map_or(draw, |token| draw.score(token));
        repeated = repeated.masks(&masks).drafts(&capture.drafts).scores(&capture.scores);
        repeated = capture.parents.as_ref().map_or(repeated, |parents| repeated.parents(parents));
        repeated.sequence = twin.map(|twin| twin.sequence);
        repeated.distribution |= repeated.distribution_row.take().is_some();
        (repeated.proposals_row, repeated.skips_on_error) = (None, false);
        let logits = matrix(capture, self.vocab(), 0..capture.rows.len());
        let mut expected = self.reference.step(logits.host_logits(), &[repeated])?[0].clone();
        let distributions = expected.distributions.clone();
        expected.distributions.retain(|_| draw.distribution);

        if let Some(twin) =
            twin.filter(|_| outcome.status == Status::HistoryFull && *outcome != expected)
            && outcome.position >= twin.reserved
            && outcome.position + expected.tokens.len() as u32
                == expected.position + outcome.tokens.len() as u32
            && expected.tokens.starts_with(&outcome.tokens)
            && expected.logprobs.starts_with(&outcome.logprobs)
            && (twin.may_be_full || self.is_pool_short(0)?)
        {
            self.end_as_full(twin.sequence, outcome.position)?;
        } else if let Err(difference) = compare_outcomes(outcome, &expected) {
            let request = self.replay(repeated, capture, [outcome, &expected])?;
            return Err(Difference {
                replay: Some((request, capture.is_aligned).into()),
                ..difference
            });
        }
        check_written(capture, outcome, &distributions)
    }

    pub fn check_snapshot(
        &mut self,
        part: &str,
        sequence: Sequence,
        snapshot: &Snapshot,
    ) -> Result<(), Difference> {
        self.allow_for_append(sequence, snapshot.status(), snapshot.generated().len() as u32)?;
        let expected = self.reference.snapshot(self.of(sequence)?)?;
        let (ours, theirs) = (&snapshot.history, &expected.history);
        let alike = ours.tokens.iter().zip(&theirs.tokens).take_while(|(a, b)| a == b).count();
        let name = format!("token {alike} of the history");
        compare(part, &name, &ours.tokens.get(alike), &theirs.tokens.get(alike))?;
        compare(part, "status", &ours.status, &theirs.status)?;
        compare(part, "the whole", snapshot, &expected)
    }

    /// Repeats a follow, given both sequences as it left them. `growth` is the most pages that the
    /// call's followers can have gained.
    pub fn check_follow(
        &mut self,
        sequence: Sequence,
        [target, follower]: [&Snapshot; 2],
        growth: u64,
    ) -> Result<(), Difference> {
        let twin = self.of(sequence)?;
        if follower.status() == Status::HistoryFull
            && follower.generated() != target.generated()
            && self.is_pool_short(growth)?
        {
            self.end_as_full(twin, u32::MAX)?;
        } else {
            let mut targets = HostSampler::new(self.reference.config().alone())?;
            let mut history_alone = target.clone();
            history_alone.settings = Default::default();
            let pair = (twin, targets.restore(&history_alone)?);
            self.reference.follow(&targets, &[pair])?;
        }
        self.check_snapshot("follow", sequence, follower)
    }

    pub fn check_drafts(
        &mut self,
        drafter: NgramDrafter,
        sequence: Sequence,
        drafts: &[u32],
    ) -> Result<(), Difference> {
        let twin = self.twin(sequence)?;
        if twin.may_be_full && drafts[0] == Draw::PADDING {
            return Ok(());
        }
        compare(
            "drafter",
            "drafts",
            &drafts,
            &&*self.reference.draft_ngrams(drafter, &[twin.sequence])?,
        )
    }

    fn vocab(&self) -> u32 {
        self.reference.config().vocab
    }

    fn twin(&self, sequence: Sequence) -> Result<Twin> {
        self.twins.get(&sequence).copied().ok_or(Error::StaleSequence)
    }

    /// Whether the histories, their next tokens and `more` pages would overfill the pool if no page
    /// were shared. If not, no sequence may lack a page.
    fn is_pool_short(&mut self, more: u64) -> Result<bool> {
        let mut pages = more;
        for twin in self.twins.values() {
            let history = &self.reference.state_mut(twin.sequence)?.history;
            let length = history.prompt_len() + history.position().max(twin.reserved as usize);
            pages += length as u64 / u64::from(PAGE) + 1;
        }
        Ok(pages > self.pool_pages.into())
    }

    /// Takes back an append if this result shows that it found no pages, and that is possible.
    fn allow_for_append(
        &mut self,
        sequence: Sequence,
        status: Status,
        position: u32,
    ) -> Result<()> {
        let twin = self.twin(sequence)?;
        let is_behind =
            (position as usize) < self.reference.state_mut(twin.sequence)?.history.position();
        if twin.may_be_full && status == Status::HistoryFull && is_behind {
            self.end_as_full(twin.sequence, position)?;
        }
        Ok(())
    }

    fn end_as_full(&mut self, twin: Sequence, position: u32) -> Result<()> {
        let state = self.reference.state_mut(twin)?;
        state.truncate(state.history.position().min(position as usize));
        state.history.status = Status::HistoryFull;
        Ok(())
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
    compare_fields!(path, proposals, trim, held);
    compare("", "outcome", ours, theirs)
}
