//! The verification itself: its digest, its reach, and that it can fail.

use std::collections::BTreeSet;

use tokdraw::*;
use tokdraw_testkit::block_on;
use tokdraw_testkit::run::{CPU, Packed, REFERENCE, Runner, run};
use tokdraw_testkit::verify::{SHORT_DIGEST, SHORT_ROWS, Verification};

use crate::cases::parse;
use crate::gpu::support::CONTEXT;

fn verified(backend: &impl Runner, rows: u32) -> Verification {
    let mut check = Verification::new(rows, 0, None);
    while !check.is_done() {
        block_on(check.advance(backend)).unwrap();
    }
    check
}

#[test]
fn the_gpu_gives_the_expected_digest() {
    let check = verified(&*CONTEXT, SHORT_ROWS);
    assert_eq!((check.rows, check.mismatches, &*check.digest()), (SHORT_ROWS, 0, SHORT_DIGEST));
}

/// Moves each first-listed log-probability by one unit in the last place.
struct Faulty;

impl Runner for Faulty {
    type Batch = CpuSampler;

    fn begin(&self, config: Config, logits: &Packed) -> Result<CpuSampler> {
        CPU.begin(config, logits)
    }

    fn sampler(sampler: &mut Self::Batch) -> &mut impl TokenSampler {
        sampler
    }

    async fn step(
        &self,
        sampler: &mut CpuSampler,
        logits: &Packed,
        rows: &[u32],
        draws: &[Draw<'_>],
    ) -> Result<Vec<Outcome>> {
        let mut outcomes = CPU.step(sampler, logits, rows, draws).await?;
        outcomes
            .iter_mut()
            .flat_map(|outcome| &mut outcome.logprobs)
            .for_each(|entry| entry.logprob = entry.logprob.next_down());
        Ok(outcomes)
    }
}

#[test]
fn one_wrong_bit_is_noticed() {
    let (faulty, sound) = (verified(&Faulty, 200), verified(&CPU, 200));
    assert!(faulty.mismatches > 0 && sound.mismatches == 0);
    assert_ne!(faulty.digest(), sound.digest());
}

#[test]
fn every_request_replays_from_its_line_and_every_feature_is_drawn_on() {
    let (mut check, mut fields) = (Verification::new(1500, 1, None), BTreeSet::new());
    while !check.is_done() {
        let mut requests = check.next_batch().unwrap().0;
        requests.retain(|request| request.vocab < 5000);
        let lines = Vec::from_iter(requests.iter().map(|request| request.to_line()));
        let parsed = Vec::from_iter(lines.iter().map(|line| parse(line, "").unwrap()));
        assert_eq!(
            block_on(run(&REFERENCE, &parsed, 0, &drop)),
            block_on(run(&REFERENCE, &requests, 0, &drop))
        );
        fields.extend(
            lines.iter().flat_map(|line| line.split('"').skip(1).step_by(2).map(String::from)),
        );
    }
    let features = "temperature top_k top_p min_p typical_p top_n_sigma epsilon eta xtc dynamic_temperature \
        mirostat repetition_penalty penalty_window dry allowed exclude score draft processed raw f16 bf16 nan inf \
        top_h penalty_decay decay_presence thinking forced suppress_first stop_strings breaker_strings \
        scores score_top parents propose";
    assert_eq!(
        Vec::from_iter(features.split_whitespace().filter(|&name| !fields.contains(name))),
        [""; 0]
    );
}
