//! What all the samplers can do, as one trait.

#![allow(clippy::missing_errors_doc, reason = "the trait documents these calls")]

use alloc::vec::Vec;

use inherent::inherent;

use crate::api::{Config, Draw, Error, NgramDrafter, Outcome, Result, Sequence, check_limit};
use crate::math::noise::choice_seed;
use crate::params::Params;
use crate::snapshot::Snapshot;

/// What a sampler can still take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Room {
    /// Further sequences.
    pub sequences: u32,
    /// Tokens of history that no sequence holds or has set aside. A sequence takes its prompt and
    /// its output together, rounded up to pages of 256.
    pub history: u32,
}

/// A result that may still be on its way. It can be read any number of times.
///
/// Its types have these calls by themselves, so only generic code needs the trait.
pub trait Readback<T>: Clone {
    /// The result, if it has arrived. On a GPU this polls the device once, and never waits.
    ///
    /// # Errors
    ///
    /// [`Error::EncoderDropped`], [`Error::OutOfOrder`] or [`Error::DeviceLost`] if the work did
    /// not run. A `Shadow` gives [`Error::Mismatch`] if this call or an earlier one differs.
    fn try_read(&self) -> Result<Option<T>>;

    /// Waits for the result. On a native GPU this completes only while someone polls the device.
    ///
    /// # Errors
    ///
    /// Those of [`try_read`](Self::try_read).
    fn read(&self) -> impl Future<Output = Result<T>>;

    /// Polls the device until the result arrives. It does not wait for later submissions to end.
    ///
    /// # Errors
    ///
    /// Those of [`try_read`](Self::try_read), and [`Error::NotSubmitted`] while the encoder is
    /// unsubmitted.
    #[cfg(not(target_family = "wasm"))]
    fn read_blocking(&self) -> Result<T>;
}

/// A result of a CPU sampler, which is there at once.
#[derive(Clone, Debug)]
pub struct Ready<T>(pub(crate) T);

#[inherent]
impl<T: Clone> Readback<T> for Ready<T> {
    pub fn try_read(&self) -> Result<Option<T>> {
        Ok(Some(self.0.clone()))
    }

    pub async fn read(&self) -> Result<T> {
        Ok(self.0.clone())
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn read_blocking(&self) -> Result<T> {
        Ok(self.0.clone())
    }
}

/// No other crate can name this, so the trait can gain methods.
pub trait Sealed {}

/// The calls of every sampler, for a server that is written once. This page documents them.
///
/// Each sampler has them by itself too, so only generic code needs the trait. Other crates cannot
/// implement it. A call that returns an error has changed nothing.
///
/// ```
/// use tokdraw::{Config, CpuSampler, HostLogits, Params, Readback, Result, TokenSampler};
///
/// fn first_token<S: TokenSampler>(
///     sampler: &mut S,
///     encoder: &mut S::Encoder,
///     logits: S::Io<'_>,
/// ) -> Result<S::Pending<Vec<tokdraw::Outcome>>> {
///     let sequence = sampler.add(Params::greedy(), &[])?;
///     sampler.encode(encoder, logits, &[sequence])
/// }
///
/// let mut cpu = CpuSampler::new(Config::new(3))?;
/// let step = first_token(&mut cpu, &mut (), HostLogits::f32(&[0.5, 2.0, 1.0]))?;
/// assert_eq!(step.read_blocking()?[0].tokens, [1]);
/// # Ok::<(), tokdraw::Error>(())
/// ```
pub trait TokenSampler: Sealed + Sized {
    /// Where work is recorded: wgpu's `CommandEncoder`, or `()` on a CPU.
    type Encoder;
    /// wgpu's `ComputePass`, or `()` on a CPU.
    type Pass<'a>;
    /// What a step reads: `StepIo`, or [`HostLogits`](crate::HostLogits) on a CPU.
    type Io<'a>: Copy;
    /// What the n-gram drafter writes: an `Array`, or `&mut [u32]` on a CPU.
    type Drafts<'a>;
    /// How results come back.
    type Pending<T: Clone + Send + Sync + 'static>: Readback<T>;

    /// The sizes that it was built for.
    fn config(&self) -> &Config;

    /// Another sampler of this kind. On a GPU it has the same device, and shares the compiled
    /// kernels.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] or [`Error::Limit`] names the setting that is out of range, or that the
    /// device cannot hold.
    fn sibling(&self, config: Config) -> Result<Self>;

    /// Starts a sequence after `prompt`, whose ids outside the vocabulary are placeholders. It sets
    /// aside room for the output too, unless [`Config::history_pool`] caps the pool.
    ///
    /// ```
    /// # use tokdraw::{Config, CpuSampler, Draw, HostLogits, Params, Status};
    /// # let mut sampler = CpuSampler::new(Config::new(4))?;
    /// # let logits = HostLogits::f32(&[0.5, 2.0, -1.0, 1.5]);
    /// let sequence = sampler.add(Params::new().temperature(0.7).seed(42), &[0, 3])?;
    /// assert_eq!(sampler.seed(sequence)?, 42);
    /// # Ok::<(), tokdraw::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`], [`Error::TokenOutOfRange`] or [`Error::Limit`] names a bad parameter, or
    /// what could never fit. [`Error::Full`] if there is no room until a sequence is removed, and
    /// [`Error::Busy`] if too many changes wait for the device.
    fn add(&mut self, params: Params, prompt: &[u32]) -> Result<Sequence>;

    /// [`add`](Self::add), with room set aside under a capped pool too: for all of `max_tokens`, or
    /// for the longest history if that is not set. That holds for its forks and later turns as well.
    ///
    /// ```
    /// # use tokdraw::{Config, CpuSampler, Draw, HostLogits, Params, Status};
    /// # let mut sampler = CpuSampler::new(Config::new(4))?;
    /// # let logits = HostLogits::f32(&[0.5, 2.0, -1.0, 1.5]);
    /// let before = sampler.room().sequences;
    /// sampler.admit(Params::greedy().max_tokens(500), &[0, 3])?;
    /// assert_eq!(sampler.room().sequences, before - 1);
    /// # Ok::<(), tokdraw::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of `add`, and [`Error::Limit`] if `max_tokens` would pass `max_history`.
    fn admit(&mut self, params: Params, prompt: &[u32]) -> Result<Sequence>;

    /// [`admit`](Self::admit) for a request's `n` choices: all of them, or none. They share their
    /// prompt. The first has the request's seed, and each other one a seed that follows from it.
    ///
    /// ```
    /// # use tokdraw::{Config, CpuSampler, Params};
    /// # let mut sampler = CpuSampler::new(Config::new(4))?;
    /// let choices = sampler.admit_choices(Params::new().seed(7), &[0, 3], 3)?;
    /// assert_eq!((choices.len(), sampler.seed(choices[0])?), (3, 7));
    /// # Ok::<(), tokdraw::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of `admit` and [`fork`](Self::fork), and [`Error::Invalid`] for no choices.
    fn admit_choices(
        &mut self,
        params: Params,
        prompt: &[u32],
        count: u32,
    ) -> Result<Vec<Sequence>> {
        if count == 0 {
            return Err(Error::invalid("choices", "must be at least 1"));
        }
        check_limit(
            "choices (Config::max_sequences)",
            count as usize,
            self.config().max_sequences,
        )?;
        let first = self.admit(params, prompt)?;
        let seed = self.seed(first)?;
        match self.fork(first, &Vec::from_iter((1..count).map(|index| choice_seed(seed, index)))) {
            Ok(others) => Ok([first].into_iter().chain(others).collect()),
            Err(error) => self.remove(first).and(Err(error)),
        }
    }

    /// Sets aside the history that the sequence needs to reach this position, whatever others do.
    ///
    /// It replaces an earlier reservation or admission, and lasts through rewinds. Forks and snapshots do not
    /// inherit it.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] unless the room is sure, [`Error::Limit`] if it never can be, and
    /// [`Error::StaleSequence`] for a sequence that was removed.
    fn reserve(&mut self, sequence: Sequence, position: u32) -> Result<()>;

    /// What it can still take. Steps that were not read back count as if all their tokens were
    /// kept.
    fn room(&mut self) -> Room;

    /// Forgets a sequence, and frees its slot and its history. Steps already recorded still draw
    /// for it.
    ///
    /// ```
    /// # use tokdraw::{Config, CpuSampler, Draw, HostLogits, Params, Status};
    /// # let mut sampler = CpuSampler::new(Config::new(4))?;
    /// # let logits = HostLogits::f32(&[0.5, 2.0, -1.0, 1.5]);
    /// let sequence = sampler.add(Params::greedy(), &[])?;
    /// sampler.remove(sequence)?;
    /// assert_eq!(sampler.remove(sequence), Err(tokdraw::Error::StaleSequence));
    /// # Ok::<(), tokdraw::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::StaleSequence`] for a sequence that was removed.
    fn remove(&mut self, sequence: Sequence) -> Result<()>;

    /// The sequence's seed, given or fresh.
    ///
    /// # Errors
    ///
    /// [`Error::StaleSequence`] for a sequence that was removed.
    fn seed(&self, sequence: Sequence) -> Result<u64>;

    /// Replaces a sequence's parameters from the next step on. Its seed stays unless `params` has
    /// one.
    ///
    /// ```
    /// # use tokdraw::{Config, CpuSampler, Draw, HostLogits, Params, Status};
    /// # let mut sampler = CpuSampler::new(Config::new(4))?;
    /// # let logits = HostLogits::f32(&[0.5, 2.0, -1.0, 1.5]);
    /// let sequence = sampler.add(Params::greedy(), &[])?;
    /// sampler.set_params(sequence, Params::greedy().allowed([0, 3]))?;
    /// assert_eq!(sampler.step(logits, &[sequence])?[0].tokens, [3]);
    /// # Ok::<(), tokdraw::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`add`](Self::add), and [`Error::StaleSequence`] for a sequence that was removed.
    fn set_params(&mut self, sequence: Sequence, params: Params) -> Result<()>;

    /// Adds tokens as if generated, without checking for stops. One that they would take past
    /// `max_history` ends as [`Status::HistoryFull`](crate::Status::HistoryFull). An ended or paused
    /// sequence ignores them, until [`next_turn`](Self::next_turn) or [`resume`](Self::resume).
    ///
    /// ```
    /// # use tokdraw::{Config, CpuSampler, Draw, HostLogits, Params, Status};
    /// # let mut sampler = CpuSampler::new(Config::new(4))?;
    /// # let logits = HostLogits::f32(&[0.5, 2.0, -1.0, 1.5]);
    /// let sequence = sampler.add(Params::greedy(), &[])?;
    /// sampler.append(sequence, &[2, 2])?;
    /// assert_eq!(sampler.step(logits, &[sequence])?[0].position, 3);
    /// # Ok::<(), tokdraw::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TokenOutOfRange`], [`Error::Limit`] past `max_history`, [`Error::Full`] if the pool
    /// lacks the pages, and [`Error::StaleSequence`] for a sequence that was removed.
    fn append(&mut self, sequence: Sequence, tokens: &[u32]) -> Result<()>;

    /// Begins another turn of a conversation, whether the sequence has ended or not. Its whole
    /// history and then `prompt` become its prompt, and it goes on as [`add`](Self::add) would with
    /// the same seed and parameters. So positions and `max_tokens` count from here.
    ///
    /// ```
    /// # use tokdraw::{Config, CpuSampler, Draw, HostLogits, Params, Status};
    /// # let mut sampler = CpuSampler::new(Config::new(4))?;
    /// # let logits = HostLogits::f32(&[0.5, 2.0, -1.0, 1.5]);
    /// let sequence = sampler.add(Params::greedy().stop_tokens([1]), &[0])?;
    /// assert_eq!(sampler.step(logits, &[sequence])?[0].status, Status::Stop);
    /// sampler.next_turn(sequence, &[2, 3])?;
    /// assert_eq!(sampler.snapshot(sequence)?.prompt(), [0, 1, 2, 3]);
    /// assert_eq!(sampler.step(logits, &[sequence])?[0].position, 1);
    /// # Ok::<(), tokdraw::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of `add`, for which steps that were not read back count as if all their tokens were
    /// kept. [`Error::StaleSequence`] for a sequence that was removed.
    fn next_turn(&mut self, sequence: Sequence, prompt: &[u32]) -> Result<()>;

    /// Makes a copy of a sequence for each seed: all of them, or none.
    ///
    /// ```
    /// # use tokdraw::{Config, CpuSampler, Draw, HostLogits, Params, Status};
    /// # let mut sampler = CpuSampler::new(Config::new(4))?;
    /// # let logits = HostLogits::f32(&[0.5, 2.0, -1.0, 1.5]);
    /// let first = sampler.add(Params::new().seed(1), &[0, 3])?;
    /// let others = sampler.fork(first, &[2, 3])?;
    /// assert_eq!(sampler.seed(others[1])?, 3);
    /// # Ok::<(), tokdraw::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if they do not all fit now, [`Error::Limit`] if they never can, and
    /// [`Error::StaleSequence`] for a sequence that was removed.
    fn fork(&mut self, sequence: Sequence, seeds: &[u64]) -> Result<Vec<Sequence>>;

    /// Returns to the state in which `position` tokens had been generated. A position that the
    /// sequence has not reached does nothing.
    ///
    /// An ended or paused sequence runs again, unless the token that stopped it is still its last.
    ///
    /// ```
    /// # use tokdraw::{Config, CpuSampler, Draw, HostLogits, Params, Status};
    /// # let mut sampler = CpuSampler::new(Config::new(4))?;
    /// # let logits = HostLogits::f32(&[0.5, 2.0, -1.0, 1.5]);
    /// let sequence = sampler.add(Params::greedy().max_tokens(1), &[])?;
    /// let ended = sampler.step(logits, &[sequence])?[0].clone();
    /// sampler.rewind(sequence, 0)?;
    /// assert!(sampler.is_stale(&ended));
    /// # Ok::<(), tokdraw::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::StaleSequence`] for a sequence that was removed.
    fn rewind(&mut self, sequence: Sequence, position: u32) -> Result<()>;

    /// Lets a [paused](Params::pause_after) sequence draw again. It does nothing to any other.
    ///
    /// ```
    /// # use tokdraw::{Config, CpuSampler, Draw, HostLogits, Params, Status};
    /// # let mut sampler = CpuSampler::new(Config::new(4))?;
    /// # let logits = HostLogits::f32(&[0.5, 2.0, -1.0, 1.5]);
    /// let sequence = sampler.add(Params::greedy().pause_after([1]), &[])?;
    /// assert_eq!(sampler.step(logits, &[sequence])?[0].status, Status::Paused);
    /// assert!(sampler.step(logits, &[sequence])?[0].tokens.is_empty());
    /// sampler.resume(sequence)?;
    /// assert_eq!(sampler.step(logits, &[sequence])?[0].position, 2);
    /// # Ok::<(), tokdraw::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::StaleSequence`] for a sequence that was removed.
    fn resume(&mut self, sequence: Sequence) -> Result<()>;

    /// Whether a call since its step may have undone any of this outcome: a rewind to before its
    /// end, any [`follow`](Self::follow), or the removal of its sequence. After
    /// [`next_turn`](Self::next_turn) or [`resume`](Self::resume), so are the outcomes without tokens
    /// that repeat the ending or the pause.
    ///
    /// A removal undoes nothing if a snapshot was made after the sequence's last step, as in
    /// [`preempt`](Self::preempt), since the snapshot goes on from those outcomes.
    fn is_stale(&self, outcome: &Outcome) -> bool;

    /// Records a step and the readback of its outcomes, one for each draw: 16 bytes a row, plus any
    /// reports. A CPU sampler runs the step at once.
    ///
    /// ```no_run
    /// # use tokdraw::*;
    /// # fn example(sampler: &mut Sampler, encoder: &mut wgpu::CommandEncoder, sequence: Sequence,
    /// #     [logits, ids]: [&wgpu::Buffer; 2]) -> Result<()> {
    /// let step = sampler.encode(encoder, Logits::f16(logits), &[sequence])?;
    /// // Once the encoder is submitted:
    /// let token = step.read_blocking()?[0].token();
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Draw`] if a draw is at fault, unless it [may be skipped](Draw::skip_on_error).
    /// [`Error::TooShort`], [`Error::NotStorage`] or [`Error::Invalid`] names a buffer that is.
    /// [`Error::Busy`] past `max_in_flight`. Nothing is recorded then.
    fn encode<'a, 'b>(
        &mut self,
        encoder: &mut Self::Encoder,
        io: impl Into<Self::Io<'b>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<Self::Pending<Vec<Outcome>>>;

    /// Records a step whose results go only to the caller's buffers, such as `StepIo::tokens`.
    ///
    /// Now and then the sampler reads back for itself, to learn which changes have run and how much
    /// room it has. Nothing ever waits for that.
    ///
    /// ```no_run
    /// # use tokdraw::*;
    /// # fn example(sampler: &mut Sampler, encoder: &mut wgpu::CommandEncoder, sequence: Sequence,
    /// #     [logits, ids]: [&wgpu::Buffer; 2]) -> Result<()> {
    /// let io = StepIo::new(Logits::f16(logits)).tokens(Array::new(ids));
    /// sampler.encode_on_device(encoder, io, &[sequence])?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`encode`](Self::encode).
    fn encode_on_device<'a, 'b>(
        &mut self,
        encoder: &mut Self::Encoder,
        io: impl Into<Self::Io<'b>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()>;

    /// Records a step in the caller's own pass, which then has another pipeline and other bind
    /// groups 0 to 2.
    ///
    /// A pass cannot read back, so follow it with [`read_back`](Self::read_back) or
    /// [`flush`](Self::flush), now and then at least. Until one of those arrives, every step
    /// carries the changes to sequences again, in one more dispatch. Without `read_back`, admission
    /// counts every row as a token.
    ///
    /// ```no_run
    /// # use tokdraw::*;
    /// # fn example(sampler: &mut Sampler, encoder: &mut wgpu::CommandEncoder, sequence: Sequence,
    /// #     [logits, ids]: [&wgpu::Buffer; 2]) -> Result<()> {
    /// let mut pass = encoder.begin_compute_pass(&Default::default());
    /// sampler.encode_in_pass(&mut pass, Logits::f16(logits), &[sequence])?;
    /// drop(pass);
    /// let step = sampler.read_back(encoder);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`encode`](Self::encode).
    fn encode_in_pass<'a, 'b>(
        &mut self,
        pass: &mut Self::Pass<'_>,
        io: impl Into<Self::Io<'b>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()>;

    /// Records the readback of the latest step, in that step's encoder or a later one.
    fn read_back(&mut self, encoder: &mut Self::Encoder) -> Self::Pending<Vec<Outcome>>;

    /// Records the changes to sequences that still wait, and the reading of a receipt for them.
    /// Every step carries them too.
    ///
    /// # Errors
    ///
    /// [`Error::Busy`] past `max_in_flight`.
    fn flush(&mut self, encoder: &mut Self::Encoder) -> Result<()>;

    /// Records the writing of the draws' [slots](Draw::slot) as a step would leave them, and draws
    /// nothing. Call it before the forward pass once `add`, `append`, `rewind`, `restore` or any
    /// other call has changed a sequence. A CPU sampler only checks the draws.
    ///
    /// ```no_run
    /// # use tokdraw::*;
    /// # fn example(sampler: &mut Sampler, encoder: &mut wgpu::CommandEncoder, sequence: Sequence,
    /// #     [logits, ids]: [&wgpu::Buffer; 2]) -> Result<()> {
    /// let io = StepIo::new(Logits::f16(logits)).slot_tokens(Array::new(ids));
    /// let draws = [Draw::new(sequence).slot(3)];
    /// sampler.fill_slots(encoder, io, &draws)?;
    /// // The forward pass reads `ids` here.
    /// let step = sampler.encode(encoder, io, &draws)?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`encode`](Self::encode).
    fn fill_slots<'a, 'b>(
        &mut self,
        encoder: &mut Self::Encoder,
        io: impl Into<Self::Io<'b>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()>;

    /// Records the writing of a row of drafts for each sequence, from its own history.
    ///
    /// ```no_run
    /// # use tokdraw::*;
    /// # fn example(sampler: &mut Sampler, encoder: &mut wgpu::CommandEncoder, sequence: Sequence,
    /// #     [logits, ids]: [&wgpu::Buffer; 2]) -> Result<()> {
    /// sampler.draft_ngrams(encoder, NgramDrafter::new(2..=5, 4)?, &[sequence], Array::new(ids))?;
    /// let io = StepIo::new(Logits::f16(logits)).drafts(Array::new(ids));
    /// sampler.encode(encoder, io, &[Draw::new(sequence).drafts_from_buffer(0, 4)])?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooShort`] if the rows do not fit, [`Error::Busy`] past `max_in_flight`, and
    /// [`Error::StaleSequence`] for a sequence that was removed.
    fn draft_ngrams(
        &mut self,
        encoder: &mut Self::Encoder,
        drafter: NgramDrafter,
        sequences: &[Sequence],
        drafts: Self::Drafts<'_>,
    ) -> Result<()>;

    /// Records the rolling back of drafting sequences to what their targets accepted, with no
    /// readback.
    ///
    /// Each pair is a sequence of this sampler and one of `target`, which must be on the same
    /// device. The first takes on the second's generated tokens, μ and status.
    ///
    /// ```no_run
    /// # use tokdraw::*;
    /// # fn example(sampler: &mut Sampler, encoder: &mut wgpu::CommandEncoder, sequence: Sequence,
    /// #     [logits, ids]: [&wgpu::Buffer; 2], target: &mut Sampler, verified: Sequence) -> Result<()> {
    /// sampler.follow(encoder, target, &[(sequence, verified)])?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the vocabularies differ, [`Error::DuplicateSequence`], [`Error::Busy`]
    /// past `max_in_flight`, and [`Error::StaleSequence`] for a sequence that was removed.
    fn follow(
        &mut self,
        encoder: &mut Self::Encoder,
        target: &mut Self,
        pairs: &[(Sequence, Sequence)],
    ) -> Result<()>;

    /// Records the saving of any number of sequences, as they are after all earlier calls. They stay
    /// in the sampler.
    ///
    /// Each sampler also has a `snapshot` for one sequence, which on a CPU takes no encoder.
    ///
    /// ```no_run
    /// # use tokdraw::*;
    /// # fn example(sampler: &mut Sampler, encoder: &mut wgpu::CommandEncoder, sequence: Sequence,
    /// #     [logits, ids]: [&wgpu::Buffer; 2]) -> Result<()> {
    /// let saved = sampler.snapshot_all(encoder, &[sequence])?;
    /// // Once the encoder is submitted:
    /// let bytes = saved.read_blocking()?[0].to_bytes();
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::StaleSequence`] for a sequence that was removed.
    fn snapshot_all(
        &mut self,
        encoder: &mut Self::Encoder,
        sequences: &[Sequence],
    ) -> Result<Self::Pending<Vec<Snapshot>>>;

    /// Saves sequences and removes them, which makes room at once. The outcomes of their steps in
    /// flight still arrive, and are not [stale](Self::is_stale). Each snapshot goes on after those.
    ///
    /// ```no_run
    /// # use tokdraw::*;
    /// # fn example(sampler: &mut Sampler, encoder: &mut wgpu::CommandEncoder, sequence: Sequence) -> Result<()> {
    /// let saved = sampler.preempt(encoder, &[sequence])?;
    /// // Once the encoder is submitted, and there is room again:
    /// let resumed = sampler.restore(&saved.read_blocking()?[0])?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::StaleSequence`] for a sequence that was removed.
    fn preempt(
        &mut self,
        encoder: &mut Self::Encoder,
        sequences: &[Sequence],
    ) -> Result<Self::Pending<Vec<Snapshot>>> {
        let saved = self.snapshot_all(encoder, sequences)?;
        // All were there for the snapshot, so only one that is listed twice can be gone.
        sequences.iter().for_each(|&sequence| _ = self.remove(sequence));
        Ok(saved)
    }

    /// Resumes a saved sequence as a new one.
    ///
    /// # Errors
    ///
    /// Those of [`add`](Self::add), and [`Error::Invalid`] if the vocabulary differs.
    fn restore(&mut self, snapshot: &Snapshot) -> Result<Sequence>;

    /// Compiles now what steps with these parameters, at any values, need for logits laid out so. A
    /// CPU sampler only checks the parameters.
    ///
    /// That covers masks and drafts, but not a [`Draw`]'s scores, distribution, proposals or
    /// exclusion, nor the n-gram drafter. Without any warming, a step compiles just the kernels
    /// that it dispatches.
    ///
    /// ```no_run
    /// # use tokdraw::*;
    /// # fn example(sampler: &mut Sampler, encoder: &mut wgpu::CommandEncoder, sequence: Sequence,
    /// #     [logits, ids]: [&wgpu::Buffer; 2]) -> Result<()> {
    /// let params = Params::new().top_p(0.9);
    /// sampler.warm_up(Logits::f16(logits), &[params.clone()])?;
    /// assert!(sampler.is_warm(Logits::f16(logits), &params)?);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// Those that a step would give for the logits, and `add` for the parameters.
    fn warm_up<'a>(&mut self, logits: impl Into<Self::Io<'a>>, params: &[Params]) -> Result<()>;

    /// Whether [`warm_up`](Self::warm_up) would have nothing to compile. It never waits for a
    /// compile.
    ///
    /// # Errors
    ///
    /// Those of `warm_up`.
    fn is_warm<'a>(&self, logits: impl Into<Self::Io<'a>>, params: &Params) -> Result<bool>;
}
