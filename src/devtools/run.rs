//! Running requests in batches, on any sampler.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use super::reply::Reply;
use super::{Matrix, Request};
use crate::host::engine::Engine;
use crate::math::noise::BLOCK;
use crate::{Config, Draw, HostSampler, Outcome, Params, Result, Sequence, limits};

/// The rows of a batch in one matrix, which a device buffer holds after `offset` bytes.
pub struct Packed {
    pub matrix: Matrix,
    pub offset: u32,
}

#[allow(async_fn_in_trait)]
pub trait Backend {
    type Batch;

    fn begin(&self, config: Config, logits: &Packed) -> Result<Self::Batch>;
    fn add(
        batch: &mut Self::Batch,
        params: Params,
        prompt: &[u32],
        generated: &[u32],
    ) -> Result<Sequence>;
    async fn step(
        &self,
        batch: &mut Self::Batch,
        logits: &Packed,
        rows: &[u32],
        draws: &[Draw<'_>],
    ) -> Result<Vec<Outcome>>;
}

pub struct OnHost<E>(PhantomData<E>);

pub const CPU: OnHost<crate::host::cpu::Fast> = OnHost(PhantomData);
pub const REFERENCE: OnHost<crate::host::reference::Reference> = OnHost(PhantomData);

impl<E: Engine> Backend for OnHost<E> {
    type Batch = HostSampler<E>;

    fn begin(&self, config: Config, _: &Packed) -> Result<Self::Batch> {
        HostSampler::new(config)
    }

    fn add(
        sampler: &mut Self::Batch,
        params: Params,
        prompt: &[u32],
        generated: &[u32],
    ) -> Result<Sequence> {
        let sequence = sampler.add(params, prompt)?;
        sampler.append(sequence, generated).map(|()| sequence)
    }

    async fn step(
        &self,
        sampler: &mut Self::Batch,
        logits: &Packed,
        rows: &[u32],
        draws: &[Draw<'_>],
    ) -> Result<Vec<Outcome>> {
        sampler.step(logits.matrix.host_logits().rows(rows), draws).map(<[Outcome]>::to_vec)
    }
}

/// What requests take of a sampler's budget.
#[derive(Clone, Copy, Default)]
struct Needs {
    logits: usize,
    rows: usize,
    history: usize,
    lists: usize,
    reported: usize,
}

/// The most tokens that a step may report, which keeps its results within one binding.
pub(super) const MOST_REPORTED: u32 = 4 << 20;

impl Needs {
    fn with(self, request: &Request) -> Self {
        let settings = &request.params.settings;
        let words =
            settings.stop_sequences.iter().chain(&settings.bad_words).map(|word| word.len() + 1);
        let breakers = settings.dry.as_ref().map_or(0, |dry| match dry.breaker_strings[..] {
            [] => dry.breakers.len(),
            _ => request.vocab.min(limits::BREAKERS) as usize,
        });
        let sets = 2 * (settings.bias.len() + settings.forced.len())
            + settings.suppress_first.len()
            + settings.stop_strings.iter().map(|string| string.len() + 2).sum::<usize>()
            + settings.stop_tokens.len()
            + breakers
            + (request.vocab / BLOCK) as usize;
        Self {
            logits: self.logits + request.logits.rows() as usize * request.logits.width as usize,
            rows: self.rows + request.rows_in_a_step() as usize,
            history: self.history + (request.final_length() + 1).next_multiple_of(256),
            lists: self.lists + sets + words.sum::<usize>() + 512,
            reported: self.reported + request.reported_in_a_step(),
        }
    }

    fn fit(&self) -> bool {
        self.rows <= 1024
            && self.logits <= 1 << 25
            && self.history <= 1 << 23
            && self.lists.max(self.reported) <= 1 << 21
    }
}

impl Request {
    pub(super) fn rows_in_a_step(&self) -> u32 {
        self.draft.as_ref().map_or(1, |draft| draft.len() as u32 + 1)
    }

    pub(super) fn final_length(&self) -> usize {
        self.prompt.len() + self.generated.len() + self.steps as usize
    }

    pub(super) fn top_logprobs(&self) -> usize {
        self.params.settings.logprobs.map_or(0, |(top, _)| top.min(self.vocab) as usize)
    }

    pub(super) fn reported_in_a_step(&self) -> usize {
        let listed = self.propose.unwrap_or(0) + u32::from(self.distribution) * self.vocab;
        let scored = self.score_top.unwrap_or(0) as usize + 2 * self.scores.len();
        self.rows_in_a_step() as usize * (self.top_logprobs() + listed as usize) + scored
    }

    /// The bytes of its logits, and about those that the rest of it and its reply take while they run.
    pub fn memory(&self) -> [usize; 2] {
        let (steps, needs) = (self.steps as usize, Needs::default().with(self));
        let reports = self.params.settings.logprobs.map_or(0, |_| 64 + 8 * self.top_logprobs());
        let allowed = self.params.settings.allowed.as_ref().map_or(0, Vec::len);
        let words = needs.history + needs.lists + needs.reported;
        [self.logits.bytes().len(), 12 * words + 6 * allowed + reports * steps]
    }
}

/// Runs valid requests, those of one vocabulary and format together. `offset` is where the logits
/// start in a device buffer, and `progress` hears of each step's rows.
pub async fn run(
    backend: &impl Backend,
    requests: &[Request],
    offset: u32,
    progress: &impl Fn(usize),
) -> Result<Vec<Reply>> {
    let mut batches: BTreeMap<_, Vec<(Needs, Vec<usize>)>> = BTreeMap::new();
    for (index, request) in requests.iter().enumerate() {
        let Request { vocab, logits, text, .. } = request;
        let alike = batches.entry((vocab, logits.dtype, logits.width, text)).or_default();
        match alike.last_mut().filter(|(needs, _)| needs.with(request).fit()) {
            Some((needs, members)) => {
                *needs = needs.with(request);
                members.push(index);
            }
            None => alike.push((Needs::default().with(request), vec![index])),
        }
    }
    let mut replies = vec![Reply::default(); requests.len()];
    for (needs, members) in batches.into_values().flatten() {
        let batch = Vec::from_iter(members.iter().map(|&index| &requests[index]));
        for (index, reply) in
            members.into_iter().zip(run_batch(backend, &batch, needs, offset, progress).await?)
        {
            replies[index] = reply;
        }
    }
    Ok(replies)
}

fn pack(requests: &[&Request]) -> Matrix {
    let rows = requests
        .iter()
        .flat_map(|request| (0..request.logits.rows()).map(|row| request.logits.row_bytes(row)));
    let Matrix { dtype, width, .. } = requests[0].logits;
    Matrix::filled(dtype, width, rows.clone().count() as u32, |bytes| {
        let targets = bytes.chunks_mut((width * dtype.size()) as usize);
        targets.zip(rows).for_each(|(target, row)| target.copy_from_slice(row));
    })
}

async fn run_batch<B: Backend>(
    backend: &B,
    requests: &[&Request],
    needs: Needs,
    offset: u32,
    progress: &impl Fn(usize),
) -> Result<Vec<Reply>> {
    let longest = requests.iter().map(|request| request.final_length()).max().unwrap_or(0);
    let config = requests[0]
        .config()
        .max_sequences(requests.len() as u32)
        .max_rows(needs.rows as u32)
        .max_history(longest.max(1) as u32)
        .history_pool(needs.history as u32)
        .list_pool(needs.lists as u32)
        .max_reported(needs.reported as u32);
    let logits = Packed { matrix: pack(requests), offset };
    let mut batch = backend.begin(config, &logits)?;
    let (mut active, mut replies, mut first_row) = (Vec::new(), Vec::new(), 0);
    for (index, request) in requests.iter().enumerate() {
        let seed = request.params.seed_or_fresh()?;
        let sequence = B::add(
            &mut batch,
            request.params.clone().seed(seed),
            &request.prompt,
            &request.generated,
        )?;
        replies.push(Reply::new(request, seed));
        active.push((index, sequence, first_row));
        first_row += request.logits.rows();
    }
    for step in 0.. {
        active.retain(|&(index, ..)| {
            step * requests[index].rows_in_a_step() < requests[index].steps
                && !replies[index].status.has_ended()
        });
        if active.is_empty() {
            break;
        }
        let draws = Vec::from_iter(
            active.iter().map(|&(index, sequence, _)| requests[index].draw(sequence, step)),
        );
        let rows = Vec::from_iter(active.iter().flat_map(|&(index, _, first_row)| {
            let last = requests[index].logits.rows() - 1;
            (step..step + requests[index].rows_in_a_step())
                .map(move |row| first_row + row.min(last))
        }));
        for (&(index, ..), outcome) in
            active.iter().zip(backend.step(&mut batch, &logits, &rows, &draws).await?)
        {
            replies[index].absorb(outcome);
        }
        progress(rows.len());
    }
    Ok(replies)
}
