// Copies strided runs of words between `scratch` and other buffers. A dispatch can do so inside
// the caller's compute pass, and never binds the logits beside an output that shares their buffer.
//
// Reads: `source` or `scratch`, by the task's direction.
// Writes: `scratch` or `destination`.

import package::abi::{COPY_EXPORT, COPY_IMPORT, CopyTask, Header, THREADS};
import package::shared::buffers::{destination, scratch, source};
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
    } else {
        destination[inner] = source[outer];
    }
}
