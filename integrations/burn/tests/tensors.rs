use std::sync::LazyLock;

use burn::backend::wgpu::WgpuSetup;
use burn::tensor::{Device, Int, Tensor, TensorData};
use tokdraw::{Config, Draw, HostLogits, Mask, NgramDrafter, Params, ReferenceSampler, Status};
use tokdraw_burn::{Error, TensorSampler, Tensors};

mod manual;

static GPU: LazyLock<(Device, WgpuSetup)> = LazyLock::new(|| {
    Device::wgpu_options()
        .init_with_setup()
        .expect("a GPU driver is needed; scripts/burn installs a software one")
});

#[test]
fn burn_fuses_just_with_its_default_features() {
    let backend = std::any::type_name::<burn::backend::Wgpu>();
    assert_eq!(backend.contains("Fusion"), cfg!(feature = "burn-defaults"), "{backend}");
}

#[test]
fn the_manual_s_example_feeds_its_tokens_back_on_the_device() {
    assert!(include_str!("../../../docs/burn.md").contains(include_str!("manual/mod.rs")));
    let table =
        Vec::from_iter((0..25).map(|at| if at % 5 == (at / 5 + 1) % 5 { 3f32 } else { 0.0 }));
    let table = Tensor::<2>::from_data(TensorData::new(table, [5, 5]), &GPU.0);
    let forward = |tokens| table.clone().select(0, tokens) * 20.0 - 1.0;
    let text = manual::generate(&GPU.1, 5, Tensor::from_data([3], &GPU.0), forward).unwrap();
    assert_eq!(text, [4, 0, 1, 2, 3, 4, 0, 1]);
}

#[test]
fn masks_drafts_paths_and_faulty_draws_pass_through_tensors() {
    let (device, setup) = &*GPU;
    let mut gpu = TensorSampler::new(setup, Config::new(8)).unwrap();
    let [looping, masked, faulty] =
        [(); 3].map(|()| gpu.add(Params::greedy(), &[7, 7, 7, 2, 7, 7]).unwrap());
    let drafts = gpu.draft(device, NgramDrafter::new(1..=2, 4).unwrap(), &[looping]).unwrap();
    assert_eq!(drafts.clone().try_into_vec_as::<i32>().unwrap(), [2, 7, 7, -1]);
    let masks = Tensor::<2, Int>::from_data([[1], [3]], device) * 4;
    let paths = Tensor::<1, Int>::zeros([7], device);
    let draws = [
        Draw::new(looping).drafts_from_buffer(0, 4).masks(&[
            Mask::Buffer(0),
            Mask::All,
            Mask::All,
            Mask::All,
            Mask::All,
        ]),
        Draw::new(masked).mask(Mask::Buffer(1)),
        // The pool's buffer goes on, but the tensor has no such row.
        Draw::new(faulty).mask(Mask::Buffer(2)).skip_on_error(),
    ];
    let logits = Tensor::<1, Int>::arange(0..56, device).float().reshape([7, 8]);
    let tensors = Tensors::default().masks(&masks).drafts(&drafts).paths(&paths);
    let (tokens, step) = gpu.sample_with(logits, tensors, &draws).unwrap();
    assert_eq!((tokens + 1).try_into_vec_as::<i32>().unwrap(), [8, 4, 1]);
    assert_eq!(paths.try_into_vec_as::<i32>().unwrap(), [3, 0, 1, 2, -1, 0, 0]);
    let outcomes = step.read_blocking().unwrap();
    assert_eq!((&*outcomes[0].tokens, outcomes[2].status), (&[2, 7, 7, 7][..], Status::Refused));
    let Some(tokdraw::Error::Draw { cause, .. }) = &outcomes[2].error else { panic!() };
    assert!(matches!(**cause, tokdraw::Error::TooShort { .. }));
}

#[test]
fn padded_tensors_and_drafts_are_sampled_and_unusable_ones_refused() {
    let (device, setup) = &*GPU;
    let values = Vec::from_iter((0..3 * 40).map(|index| (index * 37 % 23) as f32 / 8.0));
    // The sum is still in Burn's queue when the step is recorded.
    let tensor = || Tensor::<2>::from_data(TensorData::new(values.clone(), [3, 40]), device) + 1.0;
    let sums = Vec::from_iter(values.iter().map(|value| value + 1.0));
    let mut gpu = TensorSampler::new(setup, Config::new(33)).unwrap();
    let mut reference = ReferenceSampler::new(Config::new(33)).unwrap();
    let ours = [1, 2].map(|seed| gpu.add(Params::new().seed(seed), &[]).unwrap());
    let theirs = [1, 2].map(|seed| reference.add(Params::new().seed(seed), &[]).unwrap());

    for drafts in [&[][..], &[5]] {
        let draws = |[a, b]: [_; 2]| [Draw::new(a).drafts(drafts), Draw::new(b)];
        let (tokens, step) = gpu.sample(tensor(), &draws(ours)).unwrap();
        let expected = reference.step(HostLogits::f32(&sums).stride(40), &draws(theirs)).unwrap();
        assert_eq!(step.read_blocking().unwrap(), expected);
        assert_eq!(
            tokens.try_into_vec_as::<u32>().unwrap(),
            [0, 1].map(|draw| expected[draw].token().unwrap())
        );
    }
    assert!(matches!(gpu.sample(tensor().narrow(1, 0, 32), &ours), Err(Error::Shape(_))));
    assert!(matches!(gpu.sample(tensor().narrow(0, 0, 1), &ours), Err(Error::Shape(_))));
    let transposed = tensor().reshape([40, 3]).transpose();
    assert!(matches!(gpu.sample(transposed, &ours), Err(Error::Layout(_))));
}

/// Once larger tensors have made a pool outdated, a cleanup moves whatever is not pinned out of it.
#[test]
fn tensors_stay_in_place_until_their_step_is_submitted() {
    let (device, setup) = &*GPU;
    let mut gpu = TensorSampler::new(setup, Config::new(8)).unwrap();
    for length in [1 << 10, 1 << 16, 1 << 20] {
        let draw = Draw::new(gpu.add(Params::greedy(), &[]).unwrap()).mask(Mask::Buffer(0)).slot(0);
        let [masks, slots] = [4, 9].map(|word| Tensor::<1, Int>::full([length], word, device));
        let tensors = Tensors::default().masks(&masks).slot_tokens(&slots);
        let larger = Tensor::<1>::ones([32 * length], device);
        assert_eq!(larger.clone().narrow(0, 0, 1).try_into_vec_as::<f32>().unwrap(), [1.0]);
        device.memory_cleanup();
        let (tokens, _) = gpu.sample_with(Tensor::zeros([1, 8], device), tensors, &[draw]).unwrap();
        assert_eq!(tokens.try_into_vec_as::<i32>().unwrap(), [2]);
        assert_eq!(slots.narrow(0, 0, 2).try_into_vec_as::<i32>().unwrap(), [2, 9]);
    }
}

#[test]
fn slots_are_filled_before_the_first_step() {
    let (device, setup) = &*GPU;
    let mut gpu = TensorSampler::new(setup, Config::new(8)).unwrap();
    let (sequence, slots) =
        (gpu.add(Params::new(), &[3, 5]).unwrap(), Tensor::<1, Int>::zeros([2], device));
    gpu.fill_slots(Tensors::default().slot_tokens(&slots), &[Draw::new(sequence).slot(1)]).unwrap();
    assert_eq!(slots.try_into_vec_as::<i32>().unwrap(), [0, 5]);
}
