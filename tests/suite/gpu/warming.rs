//! What gets compiled, and when.

use tokdraw::*;
use tokdraw_testkit::block_on;
use tokdraw_testkit::random::Random;
use tokdraw_testkit::run::run;

use super::support::*;
use tokdraw_testkit::context::{Context, choose_adapter, instance};

fn draw(context: &Context, sampler: &mut Sampler, logits: &wgpu::Buffer, draw: Draw) -> Vec<u32> {
    let step = context.submit(|encoder| sampler.encode(encoder, Logits::f32(logits), &[draw]));
    step.unwrap().read_blocking().unwrap().remove(0).tokens
}

#[test]
fn a_step_compiles_only_what_it_dispatches_and_new_values_compile_nothing() {
    let context = block_on(Context::open()).unwrap();
    let (buffer, mut gpu) = (context.upload(&real_logits(3)), context.sampler(config()).unwrap());
    let sequence = gpu.add(Params::greedy(), &[]).unwrap();
    assert_eq!(gpu.compiled_kernels(), 0);
    draw(&context, &mut gpu, &buffer, sequence.into());
    assert_eq!((gpu.compiled_kernels(), gpu.dispatches()), (3, 3));

    let params = |temperature, k, p| Params::new().temperature(temperature).top_k(k).top_p(p);
    let logits = Logits::f32(&buffer);
    assert_eq!(gpu.is_warm(logits, &params(1.0, 0, 1.0)), Ok(false));
    gpu.warm_up(logits, &[params(1.0, 0, 1.0)]).unwrap();
    let compiled = gpu.compiled_kernels();
    for (temperature, k, p) in [(0.0, 0, 1.0), (1.0, 900, 0.1), (1.0, 0, 0.9), (0.7, 50, 0.9)] {
        assert_eq!(gpu.is_warm(logits, &params(temperature, k, p)), Ok(true));
        gpu.set_params(sequence, params(temperature, k, p)).unwrap();
        let masked = Draw::new(sequence).mask(Mask::Ids(&[1, 2])).drafts(&[1, 2]);
        assert!(!draw(&context, &mut gpu, &buffer, masked).is_empty());
    }
    assert_eq!(gpu.compiled_kernels(), compiled);
    assert_eq!(gpu.is_warm(logits, &chat(1)), Ok(false));
    assert_eq!(gpu.is_warm(Logits::f16(&buffer), &Params::greedy()), Ok(false));
}

#[test]
fn steps_go_on_while_another_thread_warms_and_then_no_request_compiles() {
    let context = block_on(Context::open()).unwrap();
    let logits = real_logits(1);
    let (buffer, mut gpu) = (context.upload(&logits), context.sampler(config()).unwrap());
    let warmer = gpu.warmer(Logits::f32(&buffer)).unwrap();
    let (all, sequence) = (warmer.remaining(), gpu.add(chat(1), &[]).unwrap());
    assert!(warmer.warm_next());
    assert_eq!((gpu.compiled_kernels(), warmer.remaining()), (1, all - 1));
    let tokens = std::thread::scope(|scope| {
        scope.spawn(|| warmer.warm_all());
        [(); 5].map(|()| draw(&context, &mut gpu, &buffer, sequence.into())[0])
    });
    assert_eq!(tokens[..], alone(chat(1), &[], &logits, 5));
    assert_eq!((gpu.compiled_kernels(), warmer.remaining(), warmer.warm_next()), (all, 0, false));

    for (batch, vocab) in (0..).zip([8, 1000, 9000].repeat(4)) {
        let mut random = Random::new(9, batch);
        let requests = (0..=batch).map(|_| random.request(vocab, vocab, Dtype::F32, 40));
        block_on(run(&context, &Vec::from_iter(requests), 0, &drop)).unwrap();
    }
    let mut drafter = gpu.sibling(config()).unwrap();
    let pair = (drafter.add(chat(1), &[]).unwrap(), sequence);
    context.submit(|encoder| drafter.follow(encoder, &mut gpu, &[pair])).unwrap();
    assert_eq!(gpu.compiled_kernels(), all);
}

#[test]
fn parameters_that_are_warm_compile_nothing_in_any_company() {
    let context = block_on(Context::open()).unwrap();
    let mut random = Random::new(3, 0);
    let (buffer, mut gpu) = (context.upload(&real_logits(1)), context.sampler(config()).unwrap());
    let mut batch = Vec::new();
    for _ in 0..12 {
        let params = random.request(VOCAB, VOCAB, Dtype::F32, 1).params;
        gpu.warm_up(Logits::f32(&buffer), std::slice::from_ref(&params)).unwrap();
        let compiled = gpu.compiled_kernels();
        batch.push(gpu.add(params, &[1, 2]).unwrap());
        for draws in [&batch[batch.len() - 1..], &batch] {
            let rows = vec![0; draws.len()];
            let logits = Logits::f32(&buffer).rows(&rows);
            context.submit(|encoder| gpu.encode_on_device(encoder, logits, draws)).unwrap();
            assert_eq!(gpu.compiled_kernels(), compiled);
        }
    }
}

/// Only Vulkan has pipeline caches. Lavapipe's stay empty, so the test learns that one is used from
/// the refusal of another device's.
#[test]
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "wgpu cannot check a cache's data, and these start with none")]
fn kernels_compile_through_a_pipeline_cache() {
    let adapter = block_on(choose_adapter(&instance())).unwrap();
    let required_features = wgpu::Features::PIPELINE_CACHE;
    let descriptor = wgpu::DeviceDescriptor { required_features, ..Default::default() };
    let [(device, queue), (other, _)] =
        [(); 2].map(|()| block_on(adapter.request_device(&descriptor)).unwrap());
    let usage = wgpu::BufferUsages::STORAGE;
    let logits = wgpu::BufferDescriptor { label: None, size: 16, usage, mapped_at_creation: false };
    let logits = device.create_buffer(&logits);
    let error_with_a_cache_of = |owner: &wgpu::Device| {
        let descriptor = wgpu::PipelineCacheDescriptor { label: None, data: None, fallback: true };
        let cache = unsafe { owner.create_pipeline_cache(&descriptor) };
        let mut gpu = Sampler::with_cache(&device, &queue, Config::new(4), &cache).unwrap();
        let (scope, sequence) = (
            device.push_error_scope(wgpu::ErrorFilter::Validation),
            gpu.add(Params::greedy(), &[]),
        );
        let mut encoder = device.create_command_encoder(&Default::default());
        gpu.encode(&mut encoder, Logits::f32(&logits), &[sequence.unwrap()]).unwrap();
        block_on(scope.pop()).map(|error| error.to_string())
    };
    assert_eq!(error_with_a_cache_of(&device), None);
    assert!(error_with_a_cache_of(&other).unwrap().contains("PipelineCache"));
}
