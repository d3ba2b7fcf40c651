//! The kernels' arithmetic against Rust's f32 and against its twin in `math`.

use crate::gpu::constants::constants;
use crate::gpu::kernels::MATH;
use crate::harness::block_on;
use crate::harness::random::Random;
use crate::math::distance::FAR;
use crate::math::fixed::weight;
use crate::math::key::{key_from_f32, widen_f16};
use crate::math::noise::{exponential, noise_ceiling, threefry};
use crate::math::penalty::saturate;
use crate::v31::rig::Rig;
use crate::wgpu;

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
        [repeated, amount(w >> 8), amount(w % 4), 0],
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

    let rig = block_on(Rig::open()).unwrap();
    let pipeline = rig.pipeline(constants() + MATH + include_str!("arithmetic.wgsl"));
    let buffers = [rig.upload(&inputs), rig.upload(&vec![[0u32; 16]; inputs.len()])];
    let entries = &[0, 1].map(|binding| wgpu::BindGroupEntry {
        binding,
        resource: buffers[binding as usize].as_entire_binding(),
    });
    let group = rig.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries,
    });
    rig.submit(|encoder| {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(inputs.len() as u32 / 64, 1, 1);
    });
    let outputs = rig.download::<[u32; 16]>(&buffers[1]);
    assert_eq!(outputs.len(), inputs.len());
    for (input, output) in inputs.into_iter().zip(outputs) {
        assert_eq!(output, expected(input), "{input:x?}");
    }
}
