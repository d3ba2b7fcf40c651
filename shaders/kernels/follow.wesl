// One workgroup gives a drafting sequence the generated tokens and the status of its target, which
// it reads from the other sampler's state.

import package::abi::{
    FollowTask, Header, PAGE, PROGRESS_CAPACITY, PROGRESS_LENGTH, PROGRESS_MU, PROGRESS_PROMPT, PROGRESS_STATUS,
    SEQUENCE_RECORD_WORDS, STATUS_HISTORY_FULL, THREADS,
};
import package::shared::buffers::{source, state};
import package::shared::history::page_address;

struct Plan {
    header: Header,
    tasks: array<FollowTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let target_prompt = source[task.followed + PROGRESS_PROMPT];
    let position = source[task.followed + PROGRESS_LENGTH] - target_prompt;
    let prompt = state[task.sequence + PROGRESS_PROMPT];
    let fits = prompt + position <= state[task.sequence + PROGRESS_CAPACITY];
    for (var index = thread; fits & (index < position); index += THREADS) {
        let page = source[task.followed + SEQUENCE_RECORD_WORDS + (target_prompt + index) / PAGE];
        let theirs = page + (target_prompt + index) % PAGE;
        let ours = page_address(task.sequence, prompt + index);
        state[ours] = source[theirs];
        state[ours + PAGE] = source[theirs + PAGE];
    }
    if thread == 0u {
        state[task.sequence + PROGRESS_STATUS] = select(STATUS_HISTORY_FULL, source[task.followed + PROGRESS_STATUS], fits);
        if fits {
            state[task.sequence + PROGRESS_LENGTH] = prompt + position;
            state[task.sequence + PROGRESS_MU] = source[task.followed + PROGRESS_MU];
        }
    }
}
