// Copies one of the sampler's buffers to the larger or smaller one that takes its place. Every
// recording carries this until it is confirmed, and only the first to run does it.
//
// Reads: the old buffer.
// Writes: the new buffer, who has filled it, and the receipt of an old `state`.

import package::abi::{Header, ResizeTask, STATE_LATEST_SERIAL, THREADS};
import package::shared::receipt::serial;

struct Plan {
    header: Header,
    tasks: array<ResizeTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

@group(1) @binding(0) var<storage, read_write> old_words: array<u32>;
@group(1) @binding(1) var<storage, read_write> new_words: array<u32>;
// The serial number of the recording that does the copy, or 0. Either gives its own threads one answer.
@group(1) @binding(2) var<storage, read_write> copier: u32;

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let task = plan.tasks[0];
    let earlier = copier;
    if (earlier != 0u) & (earlier != serial) {
        return;
    }
    for (var word = id.x; word < task.count; word += task.threads) {
        new_words[word] = old_words[word];
    }
    // Earlier work that has not run yet binds the old `state`, and must find there that it is late.
    if id.x == STATE_LATEST_SERIAL {
        copier = serial;
        if task.is_state != 0u {
            old_words[STATE_LATEST_SERIAL] = serial;
        }
    }
}
