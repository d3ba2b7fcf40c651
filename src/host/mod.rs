//! The sampler that keeps its sequences in host memory, over either CPU engine.

mod counts;
pub(crate) mod cpu;
mod drafter;
pub(crate) mod engine;
mod explain;
pub(crate) mod explanation;
pub(crate) mod logits;
pub(crate) mod reference;
mod step;
mod token_sampler;

use alloc::vec::Vec;
use core::{fmt, mem};

use engine::Engine;
pub use logits::HostLogits;
use step::{HostSequence, Job, StepInput};

use crate::api::screening::Screening;
use crate::api::{
    Config, Drafts, Draw, Error, Mask, Outcome, Parents, Result, Sequence, Slots, Status, Target,
};
use crate::budget::{Budget, Claim, PoolSizes, Promise};
use crate::params::Params;
use crate::snapshot::Snapshot;
use crate::snapshot::history::{History, check_length, check_same_vocab};
use crate::text::answer::Rules;
use crate::text::index::TokenIndex;

/// A sampler for logits in host memory. Use it as [`CpuSampler`](crate::CpuSampler) or
/// [`ReferenceSampler`](crate::ReferenceSampler). [`TokenSampler`](crate::TokenSampler) documents the
/// calls that it shares with the GPU sampler.
///
/// ```
/// use tokdraw::{Config, CpuSampler, HostLogits, Params};
///
/// let mut sampler = CpuSampler::new(Config::new(4))?;
/// let sequence = sampler.add(Params::greedy().seed(1), &[])?;
/// let outcomes = sampler.step(HostLogits::f32(&[0.5, 2.0, -1.0, 1.5]), &[sequence])?;
/// assert_eq!(outcomes[0].tokens, [1]);
/// # Ok::<(), tokdraw::Error>(())
/// ```
pub struct HostSampler<E> {
    config: Config,
    slots: Slots<HostSequence>,
    budget: Budget,
    /// One for each thread.
    engines: Vec<E>,
    jobs: Vec<Job>,
    outcomes: Vec<Outcome>,
    screening: Screening,
    /// Made for the first sequence that has a grammar.
    index: Option<TokenIndex>,
}

/// A log must not show what users wrote.
impl<E> fmt::Debug for HostSampler<E> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("HostSampler").field("config", &self.config).finish_non_exhaustive()
    }
}

impl<E: Engine> HostSampler<E> {
    /// An empty sampler.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] or [`Error::Limit`] names the setting that is out of range.
    pub fn new(config: Config) -> Result<Self> {
        config.validate()?;
        let (slots, budget) =
            (Slots::new(&config), Budget::new(&config, PoolSizes::usual(&config), u32::MAX));
        let (engines, jobs, outcomes, screening) = Default::default();
        Ok(Self { config, slots, budget, engines, jobs, outcomes, screening, index: None })
    }

    /// [`TokenSampler::follow`](crate::TokenSampler::follow), with no encoder.
    ///
    /// # Errors
    ///
    /// Those of the trait's call.
    pub fn follow(&mut self, target: &Self, pairs: &[(Sequence, Sequence)]) -> Result<()> {
        check_same_vocab(self.config.vocab, target.config.vocab)?;
        self.slots.check_distinct(pairs.iter().map(|pair| pair.0))?;
        pairs.iter().try_for_each(|pair| target.slots.get(pair.1).map(drop))?;
        for &(follower, leader) in pairs {
            let leader = &target.slots.get(leader)?.history;
            self.slots.note_rewind(follower, 0)?;
            let live = self.slots.get_mut(follower)?;
            let length = (live.history.prompt_len() + leader.position()) as u32;
            self.budget.grow(&mut live.claim, length);
            if length > self.config.max_history || live.claim.shortage().is_some() {
                live.history.status = Status::HistoryFull;
                continue;
            }
            let pairs = live.history.generated().iter().zip(leader.generated());
            let shared = pairs.take_while(|(ours, theirs)| ours == theirs).count();
            live.truncate(shared);
            live.history.tokens.extend(&leader.generated()[shared..]);
            live.history.mus.clone_from(&leader.mus);
            live.history.status = leader.status;
        }
        Ok(())
    }

    /// Saves a sequence, which stays in the sampler.
    ///
    /// # Errors
    ///
    /// [`Error::StaleSequence`] for a sequence that was removed.
    pub fn snapshot(&self, sequence: Sequence) -> Result<Snapshot> {
        let live = self.slots.save(sequence)?;
        let (settings, history) = (live.settings.clone(), live.history.clone());
        Ok(Snapshot { vocab: self.config.vocab, seed: live.seed, settings, history })
    }

    /// Runs one step, and returns an outcome for each draw.
    ///
    /// With the `rayon` feature the draws run in parallel on the current pool.
    ///
    /// # Errors
    ///
    /// [`Error::Draw`] if a draw is at fault, unless it [may be skipped](Draw::skip_on_error).
    /// [`Error::TooShort`] or [`Error::Invalid`] if the logits are.
    pub fn step<'a, D>(&mut self, logits: HostLogits, draws: &[D]) -> Result<&[Outcome]>
    where
        D: Into<Draw<'a>> + Copy + Sync,
    {
        let vocab = self.config.vocab;
        let listed = || draws.iter().map(|&draw| draw.into());
        let sizes = (vocab, self.config.rows());
        let check = |_, draw: &Draw, _: Option<&HostSequence>| check_no_device_buffer(draw);
        logits.validate(vocab, self.screening.screen(listed(), &mut self.slots, sizes, check)?)?;

        self.jobs.resize_with(draws.len(), Job::default);
        self.outcomes.resize_with(draws.len().max(self.outcomes.len()), Outcome::default);
        self.swap_sequences(listed())?;
        for (job, draw) in self.jobs.iter_mut().zip(listed()).filter(|(job, _)| job.is_lent) {
            let length = job.live.length_after(draw.rows());
            self.budget.grow(&mut job.live.claim, length);
        }
        let step = StepInput { logits, config: &self.config, index: self.index.as_ref() };
        let (jobs, outcomes) = (&mut self.jobs, &mut self.outcomes[..draws.len()]);
        self.engines.resize_with(threads(), E::default);
        run_jobs(&mut self.engines, step, draws, jobs, outcomes);
        for Job { live, .. } in self.jobs.iter_mut().filter(|job| job.is_lent) {
            self.budget.trim(&mut live.claim, live.history.tokens.len() as u32);
        }
        self.swap_sequences(listed())?;
        for (index, (draw, outcome)) in listed().zip(&mut self.outcomes).enumerate() {
            outcome.origin = self.slots.origin(draw.sequence);
            if let Some(error) = self.screening.error_of(index) {
                *outcome = Outcome::refused(outcome.origin, error.clone());
                if let Some(Ok(live)) = draw.sequence.map(|sequence| self.slots.get(sequence)) {
                    (outcome.position, outcome.held) =
                        (live.history.position() as u32, live.held(&self.config));
                }
            }
        }
        Ok(&self.outcomes[..draws.len()])
    }

    /// Lets a `Shadow` give the reference the tokens of a step that it does not check.
    #[cfg(all(feature = "gpu", feature = "serde", not(target_family = "wasm")))]
    pub(crate) fn state_mut(&mut self, sequence: Sequence) -> Result<&mut HostSequence> {
        self.slots.get_mut(sequence)
    }

    /// Lets a `Shadow` give the reference the room that its own sampler had for one call.
    #[cfg(all(feature = "gpu", feature = "serde", not(target_family = "wasm")))]
    pub(crate) fn within<T>(&mut self, room: Option<u32>, call: impl FnOnce(&mut Self) -> T) -> T {
        let usual = self.config.max_history;
        self.config.max_history = usual.min(room.unwrap_or(usual));
        let result = call(self);
        self.config.max_history = usual;
        result
    }

    #[cfg(all(feature = "gpu", feature = "serde", not(target_family = "wasm")))]
    pub(crate) fn state(&self, sequence: Sequence) -> Result<&HostSequence> {
        self.slots.get(sequence)
    }

    /// Starts a sequence, if the budget and a slot have room for it.
    fn start(&mut self, mut live: HostSequence) -> Result<Sequence> {
        let mut claim = Claim::default();
        self.slots.check_room_and(self.budget.check(&claim, live.needs()))?;
        self.budget.fit(&mut claim, live.needs())?;
        live.claim = claim;
        let sequence = self.slots.insert(live)?;
        self.index_tokens_for(sequence).map(|()| sequence)
    }

    fn index_tokens_for(&mut self, sequence: Sequence) -> Result<()> {
        if let Some(Rules { text, vocab, .. }) =
            Rules::of(&self.slots.get(sequence)?.settings, &self.config)
        {
            self.index.get_or_insert_with(|| TokenIndex::new(text, vocab));
        }
        Ok(())
    }

    /// `append`, whatever a grammar says. A `Shadow` needs that where its sampler could not tell.
    pub(crate) fn append_freely(&mut self, sequence: Sequence, tokens: &[u32]) -> Result<()> {
        let HostSequence { history, claim, .. } = self.slots.get_mut(sequence)?;
        if history.status.is_inert() {
            return Ok(());
        }
        let length = (history.tokens.len() + tokens.len()) as u32;
        if length > self.config.max_history {
            history.status = Status::HistoryFull;
        } else {
            self.budget.grow_fully(claim, length)?;
            tokens.iter().for_each(|&token| history.push(token, history.mu()));
        }
        Ok(())
    }

    fn trim(&mut self, sequence: Sequence) -> Result<()> {
        let HostSequence { claim, history, .. } = self.slots.get_mut(sequence)?;
        self.budget.trim(claim, history.tokens.len() as u32);
        Ok(())
    }

    fn start_request(
        &mut self,
        params: &Params,
        prompt: &[u32],
        promise: Promise,
    ) -> Result<Sequence> {
        let settings = params.resolve(&self.config)?;
        check_length(promise.least_length(&settings, prompt), self.config.max_history)?;
        let (seed, history) = (params.seed_or_fresh()?, History::new(prompt));
        let mut live = HostSequence { settings, seed, history, ..HostSequence::default() };
        live.claim.promise = promise;
        self.start(live)
    }

    /// Lends the draws' sequences to their jobs, or takes them back.
    fn swap_sequences<'a>(&mut self, draws: impl Iterator<Item = Draw<'a>>) -> Result<()> {
        let mut rows = 0;
        for (index, (job, draw)) in self.jobs.iter_mut().zip(draws).enumerate() {
            (job.first_row, job.is_skipped) = (rows, self.screening.error_of(index).is_some());
            rows += draw.rows();
            job.is_lent = draw.sequence.is_some() && !job.is_skipped;
            if let Some(sequence) = draw.sequence.filter(|_| job.is_lent) {
                mem::swap(&mut job.live, self.slots.touch(sequence)?);
            }
        }
        Ok(())
    }
}

fn threads() -> usize {
    #[cfg(feature = "rayon")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "rayon"))]
    1
}

/// Shares the draws among the engines, a thread each.
fn run_jobs<'a, D: Into<Draw<'a>> + Copy + Sync>(
    engines: &mut [impl Engine],
    step: StepInput,
    draws: &[D],
    jobs: &mut [Job],
    outcomes: &mut [Outcome],
) {
    #[cfg(feature = "rayon")]
    if engines.len() > 1 && draws.len() > 1 {
        let middle = (draws.len() * (engines.len() / 2) / engines.len()).max(1);
        let (engines, draws) = (engines.split_at_mut(engines.len() / 2), draws.split_at(middle));
        let (jobs, outcomes) = (jobs.split_at_mut(middle), outcomes.split_at_mut(middle));
        rayon::join(
            || run_jobs(engines.0, step, draws.0, jobs.0, outcomes.0),
            || run_jobs(engines.1, step, draws.1, jobs.1, outcomes.1),
        );
        return;
    }
    for ((&draw, job), outcome) in draws.iter().zip(jobs).zip(outcomes) {
        job.run(&mut engines[0], step, &draw.into(), outcome);
    }
}

pub(crate) fn check_no_device_buffer(draw: &Draw) -> Result<()> {
    let uses = [
        ("drafts", matches!(draw.drafts, Drafts::Buffer { .. })),
        ("parents", matches!(draw.parents, Parents::Buffer(_))),
        ("proposals", draw.proposals_row.is_some()),
        ("targets", matches!(draw.target, Some(Target::Buffer(_)))),
        ("masks", (0..draw.rows()).any(|row| matches!(draw.mask_of(row), Mask::Buffer(_)))),
        ("distributions", draw.distribution_row.is_some()),
    ];
    uses.iter()
        .find(|(_, used)| *used)
        .map_or(Ok(()), |&(name, _)| Err(Error::MissingBuffer { name }))
}
