//! A device proves that it runs its kernels right.

use tokdraw::internals::gpu::{compiled_names, replace_kernel, share_kernels};
use tokdraw::*;
use tokdraw_testkit::block_on;
use tokdraw_testkit::context::Context;

use super::kernels::plant;
use super::support::*;

#[test]
fn a_sound_device_passes_in_each_layout_and_compiles_nothing_more() {
    let context = block_on(Context::open()).unwrap();
    let (buffer, mut gpu) = (context.upload(&real_logits(2)), context.sampler(config()).unwrap());
    for logits in [Logits::f32(&buffer), Logits::f16(&buffer).offset(2), Logits::bf16(&buffer)] {
        gpu.warm_up(logits, &[chat(1)]).unwrap();
        let compiled = gpu.compiled_kernels();
        assert_eq!(gpu.warm_up_and_prove(logits, &[chat(1)]), Ok(()));
        assert_eq!(gpu.compiled_kernels(), compiled);
    }
}

#[test]
fn a_planted_fault_is_a_typed_error_that_names_its_kernel() {
    let context = block_on(Context::open()).unwrap();
    let (buffer, mut gpu) = (context.upload(&real_logits(1)), context.sampler(config()).unwrap());
    plant(&gpu, "top_k f32 aligned", "sum4(before)", "sum4(before) / 2u");
    match gpu.warm_up_and_prove(Logits::f32(&buffer), &[chat(1)]) {
        Err(Error::Miscompiled { kernels, .. }) => assert_eq!(kernels, ["top_k f32 aligned"]),
        other => panic!("{other:?}"),
    }
}

/// Metal has skipped dispatches without a word.
#[test]
fn any_kernel_that_does_nothing_is_found() {
    let context = block_on(Context::open()).unwrap();
    let (buffer, mut gpu) = (context.upload(&real_logits(1)), context.sampler(config()).unwrap());
    let logits = Logits::f32(&buffer);
    gpu.warmer(logits).unwrap().warm_all();
    assert_eq!(gpu.warm_up_and_prove(logits, &[]), Ok(()));
    let passes = |name: &String| {
        let mut faulty = Sampler::new(&context.device, &context.queue, config()).unwrap();
        replace_kernel(&faulty, name, "@compute @workgroup_size(1) fn main() {}");
        share_kernels(&gpu, &faulty);
        let verdict = faulty.warm_up_and_prove(logits, &[]);
        assert!(matches!(verdict, Ok(()) | Err(Error::Miscompiled { .. })), "{name}: {verdict:?}");
        verdict.is_ok()
    };
    let unnoticed = Vec::from_iter(compiled_names(&gpu).into_iter().filter(passes));
    assert_eq!(unnoticed, [""; 0]);
}
