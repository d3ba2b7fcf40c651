use burn::tensor::{Device, Tensor, TensorData};
use tokdraw::{Config, Draw, HostLogits, Params, ReferenceSampler};
use tokdraw_burn::{Error, TensorSampler};

#[test]
fn padded_tensors_and_drafts_are_sampled_and_unusable_ones_refused() {
    let (device, setup) = Device::wgpu_options()
        .init_with_setup()
        .expect("a GPU driver is needed; scripts/burn installs a software one");
    let values = Vec::from_iter((0..3 * 40).map(|index| (index * 37 % 23) as f32 / 8.0));
    // The sum is still in Burn's queue when the step is recorded.
    let tensor = || Tensor::<2>::from_data(TensorData::new(values.clone(), [3, 40]), &device) + 1.0;
    let sums = Vec::from_iter(values.iter().map(|value| value + 1.0));
    let mut gpu = TensorSampler::new(&setup, Config::new(33)).unwrap();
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
