//! Inputs and outputs in the caller's buffers.

use tokdraw::*;
use tokdraw_testkit::block_on;
use tokdraw_testkit::rounded;

use super::support::*;
use tokdraw_testkit::context::Context;

fn with_sequences(count: u64) -> (Sampler, ReferenceSampler, Vec<Sequence>, Vec<Sequence>) {
    let (mut gpu, mut reference) = (sampler(), ReferenceSampler::new(config()).unwrap());
    let ours = (0..count).map(|seed| gpu.add(chat(seed), &[3]).unwrap()).collect();
    let theirs = (0..count).map(|seed| reference.add(chat(seed), &[3]).unwrap()).collect();
    (gpu, reference, ours, theirs)
}

#[test]
fn outputs_may_share_the_buffer_of_the_logits_which_stay_untouched() {
    let mut logits = real_logits(3);
    logits[2 * VOCAB as usize..].fill(f32::NAN);
    let words: Vec<u32> = [&[77; 3][..], bytemuck::cast_slice(&logits), &[77; 9]].concat();
    let (buffer, end) = (CONTEXT.upload(&words), 3 + logits.len());
    let (mut gpu, mut reference, ours, theirs) = with_sequences(3);
    let output = |word: usize| Array::new(&buffer).offset(4 * (end + word) as u64).stride(3);
    let io = StepIo::new(Logits::f32(&buffer).offset(12))
        .tokens(output(0))
        .statuses(output(1))
        .last_tokens(output(2));
    let outcomes = step(&mut gpu, io, &ours);
    assert_eq!(outcomes, reference.step(HostLogits::f32(&logits), &theirs).unwrap());

    let after: Vec<u32> = CONTEXT.download(&buffer);
    assert_eq!(after[..end], words[..end]);
    for (outcome, written) in outcomes.iter().zip(after[end..].chunks(3)) {
        assert_eq!([written[0], written[2]], [outcome.token().unwrap_or(0); 2]);
        assert_eq!(Status::from_word(written[1]), Some(outcome.status));
        assert_eq!(written[1] & Status::DREW_BIT != 0, outcome.token().is_some());
        assert_eq!(written[1] & Status::NON_FINITE_BIT != 0, outcome.non_finite);
    }
    assert_eq!(outcomes[2].status, Status::AllMasked);
}

#[test]
fn masks_come_as_ids_host_bits_or_device_bits_and_change_at_every_step() {
    let logits = real_logits(3);
    let buffer = CONTEXT.upload(&logits);
    let (mut gpu, mut reference, ours, theirs) = with_sequences(3);
    for round in 1..8 {
        let ids = Vec::from_iter((0..VOCAB).filter(|token| token % (round * 9) == round));
        // An extra word as llguidance adds it, and set bits past the vocabulary as xgrammar leaves them.
        let mut bits = [[0; 31].as_slice(), &[!0 << (VOCAB % 32), !0]].concat();
        ids.iter().for_each(|token| bits[*token as usize / 32] |= 1 << (token % 32));
        let masks = CONTEXT.upload(&[&[0; 34][..], &bits].concat());
        let io = StepIo::new(Logits::f32(&buffer)).masks(Array::new(&masks).offset(4).stride(33));
        let kinds = [Mask::Ids(&ids), Mask::Bits(&bits), Mask::Buffer(1)];
        let draws = Vec::from_iter(
            ours.iter().zip(kinds).map(|(&s, mask)| Draw::new(s).mask(mask).exclude(ids[0])),
        );
        let expected = Vec::from_iter(
            theirs.iter().map(|&s| Draw::new(s).mask(Mask::Ids(&ids)).exclude(ids[0])),
        );
        let outcomes = step(&mut gpu, io, &draws);
        assert_eq!(outcomes, reference.step(HostLogits::f32(&logits), &expected).unwrap());
        assert!(outcomes.iter().all(|outcome| ids.contains(&outcome.tokens[0])));
    }
}

#[test]
fn a_bad_id_on_the_device_is_that_row_s_status_and_harms_nothing() {
    let logits = real_logits(4);
    let (buffer, indices) = (CONTEXT.upload(&logits), CONTEXT.upload(&[3u32, 4, 0, 1, 2, 2, 1]));
    let ids = CONTEXT.upload(&[VOCAB, 5]);
    let (mut gpu, mut reference, ours, theirs) = with_sequences(4);
    let io = StepIo::new(Logits::f32(&buffer))
        .row_indices(Array::new(&indices))
        .drafts(Array::new(&ids))
        .targets(Array::new(&ids));
    let draws = [
        Draw::new(ours[0]).score_from_buffer(1),
        Draw::new(ours[1]),
        Draw::new(ours[2]).drafts_from_buffer(0, 1),
        Draw::new(ours[3]).score_from_buffer(0),
        Draw::score_only_from_buffer(0),
        Draw::score_only_from_buffer(1),
    ];
    let outcomes = step(&mut gpu, io, &draws);
    let good = reference
        .step(
            HostLogits::f32(&logits).rows(&[3, 1]),
            &[Draw::new(theirs[0]).score(5), Draw::score_only(5)],
        )
        .unwrap();
    assert_eq!([&outcomes[0], &outcomes[5]], [&good[0], &good[1]]);
    assert!(
        outcomes[1..5]
            .iter()
            .all(|bad| (bad.status, bad.token(), bad.score) == (Status::InvalidId, None, None))
    );
    assert_eq!(
        step(&mut gpu, Logits::f32(&buffer), &ours),
        reference.step(HostLogits::f32(&logits), &theirs).unwrap()
    );
}

#[test]
fn many_rows_are_scored_with_no_sequence() {
    let logits = real_logits(200);
    let draws = Vec::from_iter((0..200).map(|row| Draw::score_only(row * 5)));
    let outcomes = step(&mut sampler(), Logits::f32(&CONTEXT.upload(&logits)), &draws);
    assert_eq!(
        outcomes,
        ReferenceSampler::new(config()).unwrap().step(HostLogits::f32(&logits), &draws).unwrap()
    );
    assert!(outcomes.iter().all(|outcome| outcome.score.is_some() && outcome.tokens.is_empty()));
}

#[test]
fn the_whole_distribution_lands_in_a_buffer() {
    let (buffer, output) =
        (CONTEXT.upload(&real_logits(2)), CONTEXT.upload(&[1f32; 3 * VOCAB as usize]));
    let mut sampler = sampler();
    let (live, ended) =
        (sampler.add(chat(1), &[]).unwrap(), sampler.add(chat(2).max_tokens(0), &[]).unwrap());
    let draws = [
        Draw::new(live).distribution().distribution_to_buffer(2),
        Draw::new(ended).distribution_to_buffer(0),
    ];
    let outcomes = step(
        &mut sampler,
        StepIo::new(Logits::f32(&buffer)).distributions(Array::new(&output)),
        &draws,
    );
    let mut expected =
        [f32::NEG_INFINITY, 1.0, f32::NEG_INFINITY].map(|fill| vec![fill; VOCAB as usize]);
    assert!(outcomes[0].distributions[0].len() > 1);
    outcomes[0].distributions[0]
        .iter()
        .for_each(|kept| expected[2][kept.token as usize] = kept.logprob);
    assert_eq!(CONTEXT.download::<f32>(&output), expected.concat());
}

#[test]
fn a_step_records_into_the_caller_s_own_pass() {
    let logits = real_logits(2);
    let buffer = CONTEXT.upload(&logits);
    let (mut gpu, mut reference, ours, theirs) = with_sequences(2);
    let latest = CONTEXT.submit(|encoder| {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        (0..3).for_each(|_| gpu.encode_in_pass(&mut pass, Logits::f32(&buffer), &ours).unwrap());
        drop(pass);
        gpu.read_back(encoder)
    });
    let expected =
        [(); 3].map(|()| reference.step(HostLogits::f32(&logits), &theirs).unwrap().to_vec());
    assert_eq!(latest.read_blocking().unwrap(), expected[2]);
}

#[test]
fn logits_and_masks_larger_than_a_binding_are_split() {
    const ROWS: u32 = 1200;
    let context =
        block_on(Context::open_with(|limits| limits.max_storage_buffer_binding_size = 2 << 20))
            .unwrap();
    let config = Config::new(VOCAB).max_sequences(12).max_rows(12).max_history(64).list_pool(1);
    let logits = real_logits(ROWS as usize);
    let (buffer, masks) =
        (context.upload(&logits), context.upload(&vec![0x5555_5555u32; 12 << 16]));
    let scattered = Vec::from_iter((0..12).map(|row| row * 701 % ROWS));
    let (indices, plain) = (context.upload(&scattered), Logits::f32(&buffer));
    let spread = Vec::from_iter((0..12).map(|row| row * 100));
    for (io, rows) in [
        (StepIo::new(plain.stride(100 * VOCAB)), &spread),
        (StepIo::new(plain.rows(&scattered)), &scattered),
        (StepIo::new(plain).row_indices(Array::new(&indices)), &scattered),
    ] {
        let (mut gpu, mut reference) = (
            context.sampler(config.clone()).unwrap(),
            ReferenceSampler::new(config.clone()).unwrap(),
        );
        let params = |seed| Params::new().seed(u64::from(seed));
        let ours = Vec::from_iter(
            (0..12)
                .map(|row| Draw::new(gpu.add(params(row), &[]).unwrap()).mask(Mask::Buffer(row))),
        );
        let theirs = Vec::from_iter((0..12).map(|row| {
            Draw::new(reference.add(params(row), &[]).unwrap()).mask(Mask::Bits(&[0x5555_5555; 32]))
        }));
        let step = context
            .submit(|encoder| {
                gpu.encode(encoder, io.masks(Array::new(&masks).stride(1 << 16)), &ours)
            })
            .unwrap();
        assert_eq!(
            step.read_blocking().unwrap(),
            reference.step(HostLogits::f32(&logits).rows(rows), &theirs).unwrap()
        );
        assert!(gpu.dispatches() > 5, "five would do without splitting");
    }
}

#[test]
fn cross_check_passes_on_the_caller_s_logits() {
    let halves = rounded(Dtype::F16, VOCAB + 1, &real_logits(4)[..3 * (VOCAB as usize + 1)]);
    let buffer = CONTEXT.upload(&[halves.bytes(), &[0; 4]].concat());
    let logits = Logits::f16(&buffer).offset(2).stride(VOCAB + 1).rows(&[2, 1]);
    let rows = [(chat(1), &[1, 2][..], &[3][..]), (Params::new().top_p(0.5), &[], &[])];
    assert!(sampler().cross_check(logits, &rows).unwrap().is_none());
    assert!(matches!(
        sampler().cross_check(logits.rows(&[9, 1]), &rows),
        Err(Error::TooShort { .. })
    ));
}

#[test]
fn slots_and_masks_cost_no_dispatch_and_a_whole_request_takes_six() {
    let logits = CONTEXT.upload(&real_logits(4));
    let [tokens, slot_tokens, positions, masks] =
        [0, 0, 0, u32::MAX].map(|word| CONTEXT.upload(&[word; 64]));
    let plain =
        StepIo::new(Logits::f32(&logits)).tokens(Array::new(&tokens)).masks(Array::new(&masks));
    let slotted =
        plain.slot_tokens(Array::new(&slot_tokens)).slot_positions(Array::new(&positions));
    let usual = Params::new().top_k(50).top_p(0.9);
    let penalised = usual.clone().presence_penalty(0.5);
    let reported = penalised.clone().logprobs(5, LogprobsMode::Raw);
    for (params, mask, drafts, dispatches) in [
        (usual, Mask::All, &[][..], 2),
        (penalised.clone(), Mask::Buffer(0), &[], 3),
        (penalised, Mask::Ids(&[5, 6]), &[], 3),
        (reported.clone(), Mask::Buffer(0), &[], 4),
        (reported, Mask::Buffer(0), &[5, 6], 6),
    ] {
        let mut gpu = sampler();
        let sequence = gpu.add(params, &[1]).unwrap();
        let draw = Draw::new(sequence).slot(3).mask(mask).drafts(drafts);
        let [_, outcome] = [(); 2].map(|()| step(&mut gpu, slotted, &[draw]).remove(0));
        assert_eq!(gpu.dispatches(), dispatches);
        let slot = [&slot_tokens, &positions].map(|buffer| CONTEXT.download::<u32>(buffer)[3]);
        assert_eq!(slot, [*outcome.tokens.last().unwrap(), outcome.position]);
    }
}

#[test]
fn neither_wide_alignments_nor_the_size_of_the_device_changes_a_token() {
    let widen = |limits: &mut wgpu::Limits| {
        limits.min_storage_buffer_offset_alignment = 1024;
        limits.min_uniform_buffer_offset_alignment = 512;
    };
    let context = block_on(Context::open_with(widen)).unwrap();
    let row = tokdraw_testkit::real_rows::shaped(3, 40_000, 1);
    let buffer = context.upload(&row);
    let params = Params::new().chain([Stage::TypicalP(0.9)]).presence_penalty(0.5).seed(2);
    let mut cpu = CpuSampler::new(Config::new(40_000)).unwrap();
    let sequence = cpu.add(params.clone(), &[]).unwrap();
    let expected = cpu.step(HostLogits::f32(&row), &[sequence]).unwrap();
    let dispatches = [0, 200].map(|multiprocessors| {
        let mut gpu =
            context.sampler(Config::new(40_000).multiprocessors(multiprocessors)).unwrap();
        let sequence = gpu.add(params.clone(), &[]).unwrap();
        let step = context.submit(|encoder| gpu.encode(encoder, Logits::f32(&buffer), &[sequence]));
        assert_eq!(step.unwrap().read_blocking().unwrap(), expected);
        gpu.dispatches()
    });
    assert!(dispatches[0] < dispatches[1]);
}
