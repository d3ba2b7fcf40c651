//! Each workload's step beside its floor, under criterion. Tokens are checked after each workload.

use std::cell::{LazyCell, RefCell};
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use tokdraw_testkit::bench::{Bench, FloorForm};
use tokdraw_testkit::block_on;
use tokdraw_testkit::context::Context;
use tokdraw_testkit::workloads::{NAMES, Workload};

/// Steps between rewinds, which keep the history near the workload's length.
const RUN: u64 = 64;

fn workloads(criterion: &mut Criterion) {
    let context = block_on(Context::open()).unwrap();
    let floors = FloorForm::ALL;
    for workload in NAMES.map(Workload::new) {
        // Made on first use, so that a filter skips the others' compilation.
        let bench = LazyCell::new(|| {
            RefCell::new(block_on(Bench::new(&context, workload, &floors)).unwrap())
        });
        let mut has_stepped = false;
        let mut group = criterion.benchmark_group(workload.name);
        group.sampling_mode(SamplingMode::Flat).sample_size(10);
        group.warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(2));
        group.throughput(Throughput::Bytes(
            (workload.batch * workload.vocab * workload.dtype.size()).into(),
        ));
        group.bench_function("floor", |bencher| {
            let bench = bench.borrow();
            bencher.iter_custom(|count| {
                microseconds((0..count).map(|_| block_on(bench.time_floor())).sum())
            });
        });
        group.bench_function("step", |bencher| {
            let mut bench = bench.borrow_mut();
            let mut step = |index: u64| {
                if index.is_multiple_of(RUN) {
                    bench.rewind().unwrap();
                }
                block_on(bench.time_step(false)).unwrap()
            };
            if !std::mem::replace(&mut has_stepped, true) {
                step(0);
            }
            bencher.iter_custom(|count| microseconds((0..count).map(&mut step).sum()));
        });
        if has_stepped {
            block_on(bench.borrow_mut().check()).unwrap();
        }
    }
}

fn microseconds(count: f64) -> Duration {
    Duration::from_secs_f64(count / 1e6)
}

criterion_group!(benches, workloads);
criterion_main!(benches);
