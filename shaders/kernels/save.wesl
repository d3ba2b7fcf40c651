// One workgroup copies out a sequence's progress, and after it the pages that its history fills.
//
// Reads: the sequence's record and pages.
// Writes: `destination`.

import package::abi::{
    Header, PAGE, PAGE_WORDS, PROGRESS_LENGTH, PROGRESS_WORDS, SEQUENCE_RECORD_WORDS, SaveTask, THREADS,
};
import package::shared::buffers::{destination, pages, state};

struct Plan {
    header: Header,
    tasks: array<SaveTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    if thread < PROGRESS_WORDS {
        destination[task.start + thread] = state[task.sequence + thread];
    }
    let words = min((state[task.sequence + PROGRESS_LENGTH] + PAGE - 1u) / PAGE, task.pages) * PAGE_WORDS;
    for (var word = thread; word < words; word += THREADS) {
        let page = state[task.sequence + SEQUENCE_RECORD_WORDS + word / PAGE_WORDS];
        destination[task.start + PROGRESS_WORDS + word] = pages[page + word % PAGE_WORDS];
    }
}
