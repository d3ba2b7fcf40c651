// Copies strided runs of words between `scratch` and other buffers. A dispatch can do so inside
// the caller's compute pass, and never binds the logits beside an output that shares their buffer.
//
// Reads: `source`, `scratch` or a sequence, by the task's direction.
// Writes: `scratch` or `destination`.

import package::abi::{
    COPY_EXPORT, COPY_FETCH, COPY_IF_DRAWN, COPY_IMPORT, COPY_POSITION, CopyTask, Header, ROW_RESULT_STATUS,
    ROW_RESULT_WORDS, STATUS_DREW_BIT, THREADS, load_progress,
};
import package::shared::bits::has;
import package::shared::buffers::{destination, scratch, source};
import package::shared::history::next_input;
import package::shared::receipt::is_late;

struct Plan {
    header: Header,
    tasks: array<CopyTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let index = id.x * THREADS + thread;
    if is_late() | (index >= task.count) {
        return;
    }
    let inner = task.inner.start + index * task.inner.stride;
    let outer = task.outer.start + index * task.outer.stride;
    if task.direction == COPY_EXPORT {
        destination[outer] = scratch[inner];
    } else if task.direction == COPY_IMPORT {
        scratch[inner] = source[outer];
    } else if task.direction == COPY_FETCH {
        destination[inner] = source[outer];
    } else if task.direction == COPY_IF_DRAWN {
        let status = scratch[task.results + index * ROW_RESULT_WORDS + ROW_RESULT_STATUS];
        destination[outer] = select(0u, scratch[inner], has(status, STATUS_DREW_BIT));
    } else {
        let progress = load_progress(inner);
        let last_token = next_input(inner, progress.length, plan.header.vocab);
        destination[outer] = select(last_token, progress.length - progress.prompt, task.direction == COPY_POSITION);
    }
}
