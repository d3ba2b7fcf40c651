// One workgroup lists the tokens of a row's final interval that have the best scores, the best first,
// and then NONE. Each round ranks a sample of the tokens that pass a bar, and raises the bar to the
// last one wanted, until the sample is all of them.

import package::abi::{BLOCK, Header, Interval, KEY_MASKED, NONE, ReportTask, STREAM_BLOCK, THREADS, load_interval};
import package::shared::buffers::scratch;
import package::shared::distance::distance_of;
import package::shared::group::{group_hits, group_place, sieve_new};
import package::shared::interval::{noise_of, scale_of};
import package::shared::key::{key_at, token_at};
import package::shared::noise::{Noise, noise_ceiling, random_bits, score, token_noise};
import package::shared::quad::is_inside;
import package::shared::row::{Row, is_served, row_new};
import package::shared::sweep::{batch_group, is_swept, next_batch, sweep_new};
import package::shared::wide::less64;
import package::shared::workgroup::agreed;

struct Plan {
    header: Header,
    tasks: array<ReportTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

// A place in xy, and its score in z. Zeros stand for none.
alias Rival = vec3<u32>;

var<workgroup> rivals: array<Rival, THREADS>;
var<workgroup> rival_count: atomic<u32>;
var<workgroup> ranked: array<Rival, THREADS>;

fn is_worse(a: Rival, b: Rival) -> bool {
    return (a.z < b.z) | ((a.z == b.z) & less64(a.xy, b.xy));
}

fn better(a: Rival, b: Rival) -> Rival {
    return select(a, b, is_worse(a, b));
}

// Lists the tokens that reach the bar while there is room, and returns this thread's best of the rest.
fn collect(row: Row, kept: Interval, noise: Noise, bar: Rival, thread: u32) -> Rival {
    let scale = scale_of(kept);
    let sieve = sieve_new(key_at(kept.floor));
    var best_left: Rival;
    // A block, and the most noise that it has.
    var ceiling = vec2(NONE, 0u);
    var sweep = sweep_new(row, kept);
    loop {
        sweep = next_batch(sweep, row, kept.floor, thread);
        for (var index = thread; index < sweep.groups; index += THREADS) {
            let group = batch_group(sweep, row, index);
            for (var hits = group_hits(group, sieve); hits != 0u; hits &= hits - 1u) {
                let at = group_place(group, firstTrailingBit(hits));
                let block = token_at(at) / BLOCK;
                if block != ceiling.x {
                    ceiling = vec2(block, noise_ceiling(random_bits(noise, STREAM_BLOCK + block).y));
                }
                let distance = distance_of(scale, key_at(at));
                if is_inside(at, kept) & (score(distance, ceiling.y) >= max(bar.z, best_left.z)) {
                    let rival = Rival(at, score(distance, token_noise(noise, token_at(at))));
                    if !is_worse(rival, bar) {
                        let slot = atomicAdd(&rival_count, 1u);
                        if slot < THREADS {
                            rivals[slot] = rival;
                        } else {
                            best_left = better(best_left, rival);
                        }
                    }
                }
            }
        }
        if is_swept(sweep, thread) {
            break;
        }
    }
    return best_left;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let view = task.view;
    let row = row_new(plan.header, view);
    if !is_served(plan.header, view, row, thread) {
        return;
    }
    let kept = load_interval(view.interval);
    var bar: Rival;
    loop {
        rivals[thread] = Rival();
        ranked[thread] = Rival();
        if thread == 0u {
            atomicStore(&rival_count, 0u);
        }
        let best_left = collect(row, kept, noise_of(view), bar, thread);
        let own = better(rivals[thread], best_left);
        let count = atomicLoad(&rival_count);
        rivals[thread] = own;
        workgroupBarrier();
        var rank = 0u;
        for (var other = 0u; other < min(count, THREADS); other++) {
            rank += u32(is_worse(own, rivals[other]));
        }
        if thread < count {
            ranked[rank] = own;
        }
        workgroupBarrier();
        bar = ranked[task.top - 1u];
        if agreed(count <= THREADS, thread) {
            break;
        }
    }
    if thread < task.top {
        let at = ranked[thread].xy;
        scratch[task.list + thread] = select(NONE, token_at(at), key_at(at) != KEY_MASKED);
    }
}
