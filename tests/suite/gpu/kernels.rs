//! Tests that run kernels of their own: the shared arithmetic, and altered copies of those that ship.

use tokdraw::internals::distance::FAR;
use tokdraw::internals::fixed::weight;
use tokdraw::internals::gpu::{compiled_names, replace_kernel, source_of};
use tokdraw::internals::key::{key_from_f32, widen_f16};
use tokdraw::internals::noise::{exponential, noise_ceiling, threefry};
use tokdraw::internals::penalty::saturate;
use tokdraw::{Config, Dtype, Logits, Params, Sampler, wgpu};
use tokdraw_testkit::context::Context;
use tokdraw_testkit::parse::parse_request;
use tokdraw_testkit::random::Random;
use tokdraw_testkit::rounded;
use tokdraw_testkit::run::{REFERENCE, run};
use tokdraw_testkit::{Matrix, Request, block_on, real_rows};

/// Alters a kernel that the sampler has not used yet.
pub fn plant(sampler: &Sampler, kernel: &str, from: &str, to: &str) {
    assert!(source_of(kernel).contains(from), "{kernel} lacks {from}");
    assert!(!compiled_names(sampler).iter().any(|name| name == kernel));
    replace_kernel(sampler, kernel, &source_of(kernel).replace(from, to));
}

fn expected([x, y, z, w]: [u32; 4]) -> [u32; 16] {
    let (a, b, key) = (f32::from_bits(x), f32::from_bits(y), |value| key_from_f32(saturate(value)));
    let ([low, high], mass) = (threefry([x, y], [z, w]), weight(z % FAR));
    let variate = exponential((u64::from(w) << 32) | u64::from(z));
    let repeated = if b == 0.0 { 0 } else { key(if a > 0.0 { a / b.abs() } else { a * b.abs() }) };
    let amount = |count| key(if count == 0 { 0.0 } else { b + saturate(a * count as f32) });
    [
        [key(a + b), key(a - b), key(a * b), if b == 0.0 { 0 } else { key(a / b) }],
        [low, high, mass as u32, (mass >> 32) as u32],
        [variate as u32, (variate >> 32) as u32, noise_ceiling(w), widen_f16((z >> 16) as u16)],
        // The last says that the float bounds on a noise hold.
        [repeated, amount(w >> 8), amount(w % 4), 1],
    ]
    .concat()
    .try_into()
    .unwrap()
}

#[test]
fn the_kernels_arithmetic_equals_the_host_s() {
    let mut random = Random::new(0, 0);
    let mut float = || {
        let bits = random.bits() as u32;
        let exponent = if random.one_in(2) {
            random.below(255)
        } else {
            random.pick(&[0, 0, 1, 126, 127, 128, 150, 254])
        };
        (bits & random.pick(&[0x807f_ffff, 0x807f_ffff, 0x8070_0001, 0x8000_0000]))
            | (exponent << 23)
    };
    let inputs = Vec::from_iter((0..1u32 << 18).map(|index| {
        let [z, w] = threefry([1, 2], [index, 0]);
        [
            float(),
            float(),
            (index << 16) | (z & 0xffff),
            [w, w >> (index % 32), !(w >> (index % 32))][index as usize % 3],
        ]
    }));

    let context = block_on(Context::open()).unwrap();
    let pipeline = context.pipeline(include_str!("arithmetic.wgsl").into());
    let buffers = [context.upload(&inputs), context.upload(&vec![[0u32; 16]; inputs.len()])];
    let entries = &[0, 1].map(|binding| wgpu::BindGroupEntry {
        binding,
        resource: buffers[binding as usize].as_entire_binding(),
    });
    let group = context.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries,
    });
    context.submit(|encoder| {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(inputs.len() as u32 / 64, 1, 1);
    });
    let outputs = context.download::<[u32; 16]>(&buffers[1]);
    assert_eq!(outputs.len(), inputs.len());
    for (input, output) in inputs.into_iter().zip(outputs) {
        assert_eq!(output, expected(input), "{input:x?}");
    }
}

#[test]
fn cross_check_names_the_row_and_the_part_that_a_faulty_kernel_gets_wrong() {
    let context = block_on(Context::open()).unwrap();
    let sampler = context.sampler(Config::new(4).max_sequences(2)).unwrap();
    let buffer = context.upload(&[0.5f32, 2.0, -1.0, 1.5, 3.0, 0.0, 1.0, 2.0]);
    let rows = [(Params::new().seed(1), &[][..], &[][..]), (Params::greedy().seed(2), &[], &[])];
    plant(&sampler, "greedy", "token_at(winner)", "token_at(winner) ^ 1u");
    assert!(sampler.cross_check(Logits::f32(&buffer), &rows[..1]).unwrap().is_none());
    let mismatch = sampler.cross_check(Logits::f32(&buffer), &rows).unwrap().unwrap();
    assert_eq!((mismatch.draw, &*mismatch.part), (1, "draw"));
    assert!(mismatch.request.contains(r#""logits":[3.0,0.0,1.0,2.0]"#), "{}", mismatch.request);
}

#[test]
fn a_shadow_finds_a_fault_deep_in_a_generation_and_gives_a_line_that_replays_it() {
    use tokdraw::{Draw, Error, Mask, Shadow};

    let context = block_on(Context::open()).unwrap();
    let sampler = context.sampler(Config::new(4)).unwrap();
    plant(&sampler, "scan f32 aligned adjusted", "if seen != 0u", "if seen != 0u && seen != 6u");
    let mut shadow = Shadow::new(sampler).unwrap();
    let buffer = context.upload(&[3.0f32, 2.0, 9.0, 0.0]);
    let params = Params::greedy().frequency_penalty(0.18).seed(1);
    let [sound, faulty] = [Params::greedy(), params].map(|params| shadow.add(params, &[]).unwrap());
    let draws = [sound.into(), Draw::new(faulty).mask(Mask::Ids(&[0, 1])).drafts(&[0, 0, 0])];
    let logits = Logits::f32(&buffer).rows(&[0; 5]);
    let mut step =
        || context.submit(|encoder| shadow.encode(encoder, logits, &draws))?.read_blocking();
    assert_eq!(step().unwrap()[1].tokens, [0; 4]);
    let Err(Error::Mismatch(mismatch)) = step() else { panic!("no mismatch") };
    assert_eq!((mismatch.step, mismatch.draw, &*mismatch.part), (1, 1, "adjust"));
    assert_eq!(mismatch.difference, "tokens: [0, 0, 0, 1], where the reference has [0, 0, 1]");

    let requests = [parse_request(&mismatch.request, &mut Matrix::default()).unwrap()];
    let on_gpu = block_on(run(&context, &requests, 0, &drop)).unwrap();
    let on_reference = block_on(run(&REFERENCE, &requests, 0, &drop)).unwrap();
    assert_eq!((&*on_gpu[0].tokens, &*on_reference[0].tokens), (&[0][..], &[1][..]));
}

/// Floats only guess or prune. So with guesses that miss and margins that settle nothing, the exact
/// paths behind them, which real rows seldom reach, must give the same results.
#[test]
fn the_exact_paths_behind_each_float_shortcut_agree_with_the_reference() {
    let rows = [3, 5, 7].map(|row| rounded(Dtype::F32, 9000, &real_rows::shaped(row, 9000, 99)));
    let settings = [
        Params::new().temperature(3.0).presence_penalty(0.1),
        Params::new().temperature(1.5).top_p(0.6),
        Params::new().temperature(9.0).top_k(700),
    ];
    let request = |(row, params): (&Matrix, &Params)| Request {
        steps: 12,
        distribution: params.get_top_k() == Some(700),
        ..Request::new(row.clone(), params.clone().seed(4))
    };
    let pairs = rows.iter().flat_map(|row| settings.iter().map(move |params| (row, params)));
    let requests = Vec::from_iter(pairs.map(request));
    let expected = block_on(run(&REFERENCE, &requests, 0, &drop)).unwrap();
    assert_eq!(expected.iter().filter(|reply| reply.distribution.is_some()).count(), rows.len());
    for [in_draw, in_gather] in [
        [
            ("const SCORE_MARGIN = ", "3u << 24u; const UNUSED = "),
            ("const BIN_MARGIN = ", "-9.0 + "),
        ],
        [("const ROUNDING_MARGIN = ", "0.1 + "), ("let guess = ", "vec2(KEY_LOWEST) + 0u * ")],
    ] {
        let context = block_on(Context::open()).unwrap();
        let sampler = context.sampler(Config::new(1)).unwrap();
        for (kernel, (from, added)) in
            [("draw f32 aligned", in_draw), ("gather f32 aligned", in_gather)]
        {
            plant(&sampler, kernel, from, &format!("{from}{added}"));
        }
        assert!(block_on(run(&context, &requests, 0, &drop)).unwrap() == expected, "{in_draw:?}");
    }
}
