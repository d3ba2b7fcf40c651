// One workgroup lists the tokens of a row's final interval that have the best scores, the best first,
// and then NONE. Each round ranks up to THREADS of the tokens whose scores pass a bar, and raises the bar
// to the last one wanted. It ends when a round has seen every token that passes.
//
// Reads: the row's `Interval`, the block maxima, and the logits of the blocks that reach it.
// Writes: the list of proposals.

import package::abi::{BLOCK, Header, Interval, KEY_MASKED, NONE, ReportTask, STREAM_BLOCK, THREADS, load_interval};
import package::shared::buffers::scratch;
import package::shared::distance::distance_of;
import package::shared::group::{group_hits, group_place, threshold_new};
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
alias Scored = vec3<u32>;

var<workgroup> contenders: array<Scored, THREADS>;
var<workgroup> contender_count: atomic<u32>;
var<workgroup> ranked: array<Scored, THREADS>;

fn is_worse(a: Scored, b: Scored) -> bool {
    return (a.z < b.z) | ((a.z == b.z) & less64(a.xy, b.xy));
}

fn better(a: Scored, b: Scored) -> Scored {
    return select(a, b, is_worse(a, b));
}

// Lists the tokens that reach the bar while there is room, and returns this thread's best of the rest.
fn collect(row: Row, kept: Interval, noise: Noise, bar: Scored, thread: u32) -> Scored {
    let scale = scale_of(kept);
    let threshold = threshold_new(key_at(kept.floor));
    var best_left: Scored;
    // A block, and the most noise that it has.
    var ceiling = vec2(NONE, 0u);
    var sweep = sweep_new(row, kept);
    loop {
        sweep = next_batch(sweep, row, kept.floor, thread);
        for (var index = thread; index < sweep.groups; index += THREADS) {
            let group = batch_group(sweep, row, index);
            for (var hits = group_hits(group, threshold); hits != 0u; hits &= hits - 1u) {
                let at = group_place(group, firstTrailingBit(hits));
                let block = token_at(at) / BLOCK;
                if block != ceiling.x {
                    ceiling = vec2(block, noise_ceiling(random_bits(noise, STREAM_BLOCK + block).y));
                }
                let distance = distance_of(scale, key_at(at));
                if is_inside(at, kept) & (score(distance, ceiling.y) >= max(bar.z, best_left.z)) {
                    let contender = Scored(at, score(distance, token_noise(noise, token_at(at))));
                    if !is_worse(contender, bar) {
                        let slot = atomicAdd(&contender_count, 1u);
                        if slot < THREADS {
                            contenders[slot] = contender;
                        } else {
                            best_left = better(best_left, contender);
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
    var bar: Scored;
    loop {
        contenders[thread] = Scored();
        ranked[thread] = Scored();
        if thread == 0u {
            atomicExchange(&contender_count, 0u);
        }
        let best_left = collect(row, kept, noise_of(view), bar, thread);
        let own = better(contenders[thread], best_left);
        let count = atomicLoad(&contender_count);
        contenders[thread] = own;
        workgroupBarrier();
        var rank = 0u;
        for (var other = 0u; other < min(count, THREADS); other++) {
            rank += u32(is_worse(own, contenders[other]));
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
