//! What depends on the version of wgpu, on each one that is enabled.

use tokdraw::gpu::backend::Usage;
use tokdraw::gpu::{Backend, Sampler};
use tokdraw::*;
use tokdraw_testkit::block_on;
use tokdraw_testkit::run::{Packed, Runner};
use tokdraw_testkit::verify::{DIGESTS, Verification};

/// A device on which errors are no panic. The backend stands in for wgpu's own calls.
struct Device<B: Backend> {
    backend: B,
    first: Sampler<B>,
    encoder: Box<dyn Fn() -> B::Encoder>,
    submit: Box<dyn Fn(B::Encoder)>,
    destroy: Box<dyn Fn()>,
}

impl<B: Backend> Device<B> {
    fn upload(&self, bytes: &[u8]) -> B::Buffer {
        let buffer = self.backend.create_buffer("test", bytes.len() as u64, Usage::Upload);
        self.backend.write_buffer(&buffer, 0, bytes);
        buffer
    }
}

impl<B: Backend> Runner for Device<B> {
    type Batch = (Sampler<B>, B::Buffer);

    fn begin(&self, config: Config, logits: &Packed) -> Result<Self::Batch> {
        Ok((self.first.sibling(config)?, self.upload(&logits.buffer_bytes())))
    }

    fn sampler((sampler, _): &mut Self::Batch) -> &mut impl TokenSampler {
        sampler
    }

    async fn step(
        &self,
        (sampler, buffer): &mut Self::Batch,
        logits: &Packed,
        rows: &[u32],
        draws: &[Draw<'_>],
    ) -> Result<Vec<Outcome>> {
        let logits = logits.in_buffer(buffer).rows(rows);
        self.backend.submit(|encoder| sampler.encode(encoder, logits, draws))?.read_blocking()
    }
}

fn check<B: Backend>(device: Device<B>) {
    let (rows, digest) = DIGESTS[0];
    let mut verification = Verification::new(rows, 0, None);
    while !verification.is_done() {
        block_on(verification.advance(&device)).unwrap();
    }
    assert_eq!((verification.mismatches, &*verification.digest()), (0, digest));

    let mut gpu = device.first.sibling(Config::new(4).max_sequences(1)).unwrap();
    let buffer = device.upload([3.0f32, 2.0, 1.0, 0.0].map(f32::to_ne_bytes).as_flattened());
    let sequence = gpu.add(Params::greedy().presence_penalty(9.0), &[]).unwrap();
    let mut record = || {
        let mut encoder = (device.encoder)();
        let step = gpu.encode(&mut encoder, Logits::f32(&buffer), &[sequence]).unwrap();
        (encoder, step)
    };
    let submitted = |(encoder, step): (B::Encoder, gpu::Pending<B, Vec<Outcome>>)| {
        (device.submit)(encoder);
        step.read_blocking().map(|mut outcomes| outcomes.remove(0).tokens)
    };

    let (dropped, step) = record();
    drop(dropped);
    assert_eq!(step.read_blocking(), Err(Error::EncoderDropped));

    let mut refused = record();
    B::copy(&mut refused.0, (&buffer, 0..64), (&buffer, 64));
    assert_eq!(submitted(refused), Err(Error::EncoderDropped));

    let (late, waiting) = (record(), record());
    assert_eq!(
        (waiting.1.try_read(), waiting.1.read_blocking()),
        (Ok(None), Err(Error::NotSubmitted))
    );
    assert_eq!(submitted(waiting), Ok(vec![0]));
    assert_eq!(submitted(late), Err(Error::OutOfOrder));

    let [first, second] = [record(), record()];
    (device.submit)(first.0);
    assert_eq!(submitted(second), Ok(vec![2]));
    assert_eq!(first.1.read_blocking().unwrap()[0].tokens, [1]);

    (device.destroy)();
    assert_eq!(submitted(record()), Err(Error::DeviceLost));
}

macro_rules! on_version {
    ($version:ident, $feature:literal) => {
        #[test]
        #[cfg(feature = $feature)]
        fn $version() {
            use tokdraw::$version::{Wgpu, wgpu};
            let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
            descriptor.flags = wgpu::InstanceFlags::empty();
            let instance = wgpu::Instance::new(descriptor.with_env());
            let adapter = block_on(instance.request_adapter(&Default::default()));
            let adapter = adapter.expect(tokdraw_testkit::context::ADVICE);
            let (device, queue) = block_on(adapter.request_device(&Default::default())).unwrap();
            device.on_uncaptured_error(std::sync::Arc::new(drop));
            let other = device.clone();
            check(Device {
                backend: Wgpu::new(&device, &queue, None),
                first: Sampler::new(&device, &queue, Config::new(1)).unwrap(),
                encoder: Box::new(move || other.create_command_encoder(&Default::default())),
                submit: Box::new(move |encoder| _ = queue.submit([encoder.finish()])),
                destroy: Box::new(move || device.destroy()),
            });
        }
    };
}

on_version!(v29, "wgpu-29");
on_version!(v30, "wgpu-30");
on_version!(v31, "wgpu-31");
