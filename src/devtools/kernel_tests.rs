//! Tests that run kernels of their own: the shared arithmetic, and a planted fault.

use crate::devtools::block_on;
use crate::devtools::random::Random;
use crate::devtools::v31::context::Context;
use crate::gpu::kernels::{Kernel, Variant, source_of};
use crate::math::distance::FAR;
use crate::math::fixed::weight;
use crate::math::key::{key_from_f32, widen_f16};
use crate::math::noise::{exponential, noise_ceiling, threefry};
use crate::math::penalty::saturate;
use crate::{Config, Logits, Params, wgpu};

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
    let pipeline = context.pipeline(source_of("arithmetic_test"));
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
    assert!(sampler.cross_check(Logits::f32(&buffer), &rows).unwrap().is_none());

    let greedy = Variant::from(Kernel::Greedy);
    let faulty = greedy.source().replace("token_at(winner)", "token_at(winner) ^ 1u");
    assert_ne!(faulty, greedy.source());
    sampler.pipelines().replace(greedy, &faulty);
    let mismatch = sampler.cross_check(Logits::f32(&buffer), &rows).unwrap().unwrap();
    assert_eq!((mismatch.row, &*mismatch.part), (1, "draw"));
    assert!(mismatch.request.contains(r#""logits":[3.0,0.0,1.0,2.0]"#), "{}", mismatch.request);
}
