//! Mistakes are typed errors that leave the sampler as it was.

use tokdraw::*;

use super::support::*;

#[test]
fn a_refused_step_records_nothing_and_changes_nothing() {
    let logits = real_logits(2);
    let (buffer, tiny) = (CONTEXT.upload(&logits), CONTEXT.upload(&[0u32; 1]));
    let uniform = CONTEXT.buffer(1 << 14, wgpu::BufferUsages::UNIFORM);
    let mut gpu = sampler();
    let [a, b, removed] = [1, 2, 3].map(|seed| gpu.add(chat(seed), &[]).unwrap());
    let foreign = sampler().add(chat(0), &[]).unwrap();
    gpu.remove(removed).unwrap();
    gpu.add(chat(4), &[]).unwrap();
    let (plain, one) = (Logits::f32(&buffer), Draw::new(a));
    let io = StepIo::new(plain);
    let mistakes: &[(StepIo<_>, &[Draw], &str)] = &[
        (io, &[removed.into()], "removed"),
        (io, &[foreign.into()], "another sampler"),
        (io, &[one, one], "twice"),
        (Logits::f32(&uniform).into(), &[one], "STORAGE"),
        (plain.offset(4).into(), &[one, b.into()], "logits: 8004 bytes are needed"),
        (plain.offset(u64::MAX - 3).into(), &[one], "bytes are needed"),
        (plain.offset(2).into(), &[one], "multiple of 4"),
        (plain.stride(VOCAB - 1).into(), &[one], "stride"),
        (plain.stride(u32::MAX).rows(&[u32::MAX]).into(), &[one], "bytes are needed"),
        (plain.rows(&[0, 1]).into(), &[one], "2 indices"),
        (io.tokens(Array::new(&tiny)), &[one, b.into()], "tokens: 8 bytes"),
        (io.statuses(Array::new(&uniform)), &[one], "statuses: the buffer lacks"),
        (io.masks(Array::new(&tiny)), &[one.mask(Mask::Buffer(0))], "masks: 128 bytes"),
        (io.masks(Array::new(&buffer).stride(31)), &[one.mask(Mask::Buffer(0))], "stride 31"),
        (
            io.distributions(Array::new(&tiny)),
            &[one.distribution_to_buffer(u32::MAX)],
            "distributions",
        ),
        (io, &[one.mask(Mask::Buffer(0))], "masks: a draw refers"),
        (io, &[one.mask(Mask::Bits(&[0; 31]))], "mask: 128 bytes"),
        (io, &[one.mask(Mask::Ids(&[VOCAB]))], "allowed: token 1000"),
        (io, &[one.masks(&[Mask::All; 2])], "2 masks"),
        (io, &[one.exclude(VOCAB)], "exclude"),
        (io, &[one.score(VOCAB)], "score"),
        (io, &[one.drafts(&[VOCAB])], "draft"),
        (io, &[one.drafts_from_buffer(0, u32::MAX)], "above the limit"),
        (io, &[Draw::score_only(0).distribution()], "score_only"),
        (io, &[Draw::score_only(0); 257], "max_rows"),
    ];
    let mut encoder = CONTEXT.encoder();
    for (io, draws, cause) in mistakes {
        let error = gpu.encode(&mut encoder, *io, draws).unwrap_err().to_string();
        assert!(error.contains(cause), "{error:?} lacks {cause:?}");
    }
    CONTEXT.queue.submit([encoder.finish()]);
    assert_eq!(step(&mut gpu, plain, &[a])[0].tokens, alone(chat(1), &[], &logits, 1));
    assert_eq!(step(&mut gpu, plain, &[a; 0]), []);
}

#[test]
fn a_refused_change_leaves_the_sequence_as_it_was() {
    let mut gpu = CONTEXT.sampler(config().list_pool(8)).unwrap();
    let sequence = gpu.add(chat(1).stop_tokens([5]), &[1, 2, 3]).unwrap();
    let before = snapshot(&mut gpu, sequence);
    assert!(matches!(
        gpu.set_params(sequence, Params::new().top_p(2.0)),
        Err(Error::Invalid { .. })
    ));
    assert!(matches!(
        gpu.set_params(sequence, Params::new().allowed([1])),
        Err(Error::Limit { .. })
    ));
    assert!(matches!(gpu.append(sequence, &[1, VOCAB]), Err(Error::TokenOutOfRange { .. })));
    assert!(matches!(gpu.append(sequence, &[1; 2046]), Err(Error::Limit { .. })));
    assert!(matches!(gpu.fork(sequence, &[0; 8]), Err(Error::Limit { .. })));
    assert_eq!(gpu.fork(sequence, &[0; 7]).unwrap().len(), 7);
    let longer = gpu.set_params(sequence, chat(1).stop_tokens([5, 6]));
    assert!(matches!(longer, Err(Error::Full { setting: "list_pool", .. })));
    assert_eq!(snapshot(&mut gpu, sequence), before);
}

#[test]
fn a_full_sampler_refuses_the_newcomer_and_harms_no_one() {
    let logits = real_logits(2);
    let buffer = CONTEXT.upload(&logits);
    let mut gpu = CONTEXT.sampler(config().max_sequences(3).history_pool(512)).unwrap();
    let (long, short) = (gpu.add(chat(1), &[7; 254]).unwrap(), gpu.add(chat(2), &[]).unwrap());
    assert!(matches!(gpu.add(chat(3), &[]), Err(Error::Full { setting: "history_pool", .. })));
    assert!(matches!(gpu.fork(short, &[1, 2]), Err(Error::Full { setting: "max_sequences", .. })));

    let steps =
        [(); 4].map(|()| step(&mut gpu, Logits::f32(&buffer).rows(&[0, 0]), &[long, short]));
    let statuses = steps.each_ref().map(|step| step[0].status);
    assert_eq!(
        statuses,
        [Status::Running, Status::Running, Status::HistoryFull, Status::HistoryFull]
    );
    assert_eq!(steps.map(|step| step[1].tokens[0]).to_vec(), alone(chat(2), &[], &logits, 4));

    gpu.remove(short).unwrap();
    gpu.rewind(long, 2).unwrap();
    assert_eq!(
        step(&mut gpu, Logits::f32(&buffer), &[long])[0].tokens,
        alone(chat(1), &[7; 254], &logits, 3)[2..]
    );
}
