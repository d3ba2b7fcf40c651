//! Running requests in batches, on any sampler.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use super::reply::Reply;
use super::{Matrix, Request};
use crate::sizes::{Needs, final_length, rows_in_a_step};
use tokdraw::internals::Engine;
use tokdraw::{Config, Draw, HostSampler, Outcome, Result, TokenSampler};

/// The rows of a batch in one matrix, which a device buffer holds after `offset` bytes.
pub struct Packed {
    pub matrix: Matrix,
    pub offset: u32,
}

#[cfg(feature = "gpu")]
impl Packed {
    /// What that buffer holds. The padding is NaN, which shows if it is ever read.
    pub fn buffer_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0xff; self.offset as usize];
        bytes.extend(self.matrix.bytes());
        bytes.resize(bytes.len().next_multiple_of(16), 0xff);
        bytes
    }

    pub fn in_buffer<'a, B>(&self, buffer: &'a B) -> tokdraw::Logits<'a, B> {
        let logits = tokdraw::Logits::new(buffer, self.matrix.dtype);
        logits.offset(self.offset.into()).stride(self.matrix.width)
    }
}

/// A kind of sampler, with what it needs to run batches of requests.
#[allow(async_fn_in_trait)]
pub trait Runner {
    type Batch;

    fn begin(&self, config: Config, logits: &Packed) -> Result<Self::Batch>;
    fn sampler(batch: &mut Self::Batch) -> &mut impl TokenSampler;
    async fn step(
        &self,
        batch: &mut Self::Batch,
        logits: &Packed,
        rows: &[u32],
        draws: &[Draw<'_>],
    ) -> Result<Vec<Outcome>>;
}

pub struct OnHost<E>(PhantomData<E>);

pub const CPU: OnHost<tokdraw::internals::Fast> = OnHost(PhantomData);
pub const REFERENCE: OnHost<tokdraw::internals::Reference> = OnHost(PhantomData);

impl<E: Engine> Runner for OnHost<E> {
    type Batch = HostSampler<E>;

    fn begin(&self, config: Config, _: &Packed) -> Result<Self::Batch> {
        HostSampler::new(config)
    }

    fn sampler(sampler: &mut Self::Batch) -> &mut impl TokenSampler {
        sampler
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

/// Runs valid requests, those of one vocabulary and format together. `offset` is where the logits
/// start in a device buffer, and `progress` hears of each step's rows.
pub async fn run(
    backend: &impl Runner,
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

async fn run_batch<B: Runner>(
    backend: &B,
    requests: &[&Request],
    needs: Needs,
    offset: u32,
    progress: &impl Fn(usize),
) -> Result<Vec<Reply>> {
    let longest = requests.iter().map(|request| final_length(request)).max().unwrap_or(0);
    let config = requests[0]
        .config()
        .max_sequences(requests.len() as u32)
        .max_rows(needs.rows as u32)
        .max_history(longest.max(1) as u32)
        .history_pool(needs.history as u32)
        .max_reported(needs.reported as u32);
    let logits = Packed { matrix: pack(requests), offset };
    let mut batch = backend.begin(config, &logits)?;
    let (mut active, mut replies, mut first_row) = (Vec::new(), Vec::new(), 0);
    for (index, request) in requests.iter().enumerate() {
        let sampler = B::sampler(&mut batch);
        let sequence = sampler.add(request.params.clone(), &request.prompt)?;
        sampler.append(sequence, &request.generated)?;
        replies.push(Reply::new(request, sampler.seed(sequence)?));
        active.push((index, sequence, first_row));
        first_row += request.logits.rows();
    }
    for step in 0.. {
        active.retain(|&(index, ..)| {
            step * rows_in_a_step(requests[index]) < requests[index].steps
                && replies[index].finish().is_none()
        });
        if active.is_empty() {
            break;
        }
        let draws = Vec::from_iter(
            active.iter().map(|&(index, sequence, _)| requests[index].draw(sequence, step)),
        );
        let rows = Vec::from_iter(active.iter().flat_map(|&(index, _, first_row)| {
            let last = requests[index].logits.rows() - 1;
            (step..step + rows_in_a_step(requests[index])).map(move |row| first_row + row.min(last))
        }));
        for (&(index, ..), outcome) in
            active.iter().zip(backend.step(&mut batch, &logits, &rows, &draws).await?)
        {
            replies[index].absorb(outcome);
        }
        progress(rows.len());
    }
    replies.iter_mut().zip(requests).for_each(|(reply, request)| reply.add_text(request));
    Ok(replies)
}
