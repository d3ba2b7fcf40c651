//! What only the CPU samplers do.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use tokdraw::*;
use tokdraw_testkit::workloads::{NAMES, Workload};

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes to the system allocator unchanged.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_steady_step_allocates_nothing() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        // A grammar makes its mask anew.
        for name in NAMES.into_iter().filter(|&name| name != "json") {
            let workload = Workload { batch: 7, vocab: 6000, ..Workload::new(name) };
            let (logits, mut sampler) =
                (workload.logits(), CpuSampler::new(workload.config()).unwrap());
            let batch =
                Vec::from_iter((0..7).map(|row| {
                    sampler.add(workload.params(row), &workload.generated(row)).unwrap()
                }));
            // The second run finds every buffer, the histories too, already grown.
            let counts = [(); 2].map(|()| {
                batch.iter().for_each(|&sequence| sampler.rewind(sequence, 0).unwrap());
                let before = ALLOCATIONS.get();
                (0..8).for_each(|_| {
                    assert_eq!(sampler.step(logits.host_logits(), &batch).unwrap().len(), 7)
                });
                ALLOCATIONS.get() - before
            });
            assert!(counts[0] > 0 && counts[1] == 0, "{name}: {counts:?}");
        }
    });
}

#[test]
fn a_drafter_follows_its_target() {
    let [mut drafter, mut target] = [(); 2].map(|()| CpuSampler::new(Config::new(9)).unwrap());
    let pair =
        (drafter.add(Params::new(), &[1]).unwrap(), target.add(Params::new(), &[2, 3]).unwrap());
    drafter.append(pair.0, &[4, 5, 6]).unwrap();
    target.append(pair.1, &[4, 7]).unwrap();
    drafter.follow(&target, &[pair]).unwrap();
    let state = drafter.snapshot(pair.0).unwrap();
    assert_eq!((state.prompt(), state.generated()), (&[1][..], &[4, 7][..]));
}

#[test]
fn short_logits_and_device_buffers_are_refused() {
    let mut sampler = CpuSampler::new(Config::new(3)).unwrap();
    let draw = Draw::new(sampler.add(Params::greedy(), &[]).unwrap());
    assert!(matches!(
        sampler.step(HostLogits::f32(&[0.0; 2]), &[draw]),
        Err(Error::TooShort { .. })
    ));
    assert!(matches!(
        sampler.step(HostLogits::f32(&[0.0; 3]), &[draw.mask(Mask::Buffer(0))]),
        Err(Error::Draw { index: 0, cause, .. }) if matches!(*cause, Error::MissingBuffer { .. })
    ));
    assert_eq!(
        sampler.step(HostLogits::bf16(&[0, 0x4000, 0x3f80]), &[draw]).unwrap()[0].tokens,
        [1]
    );
}
