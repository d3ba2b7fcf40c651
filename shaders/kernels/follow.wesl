// One workgroup gives a drafting sequence the generated tokens and the status of its target, which
// it reads from the other sampler's state. Only the tokens since it last followed are compared.
//
// Reads: the target's record in `source`, and its pages in `destination`.
// Writes: the drafting sequence's history and progress, and the receipt.

import package::abi::{
    COUNTED_INTACT, FollowTask, Following, Header, PAGE, PROGRESS_LENGTH, PROGRESS_MU, PROGRESS_PROMPT, PROGRESS_STATUS,
    SEQUENCE_RECORD_COUNTED, SEQUENCE_RECORD_FOLLOWING, SEQUENCE_RECORD_PARSED, SEQUENCE_RECORD_THOUGHT,
    SEQUENCE_RECORD_WORDS, STATE_LATEST_SERIAL, STATUS_HISTORY_FULL, THOUGHT_SEARCHED, THREADS, load_sequence_record,
    store_following,
};
import package::shared::buffers::{destination, pages, source, state};
import package::shared::history::page_address;
import package::shared::receipt::{is_after, is_late, note_run};
import package::shared::workgroup::workgroup_max;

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
    let own = load_sequence_record(task.sequence);
    let prompt = own.progress.prompt;
    let late = is_late() | is_after(source[STATE_LATEST_SERIAL], task.followed_serial);
    let fits = !late & (prompt + position <= own.progress.capacity);
    var first_change = position;
    let start = select(0u, own.following.position, own.following.stamp == task.stamp);
    for (var index = start + thread; fits & (index < position); index += THREADS) {
        let page = source[task.followed + SEQUENCE_RECORD_WORDS + (target_prompt + index) / PAGE];
        let theirs = page + (target_prompt + index) % PAGE;
        let ours = page_address(task.sequence, prompt + index);
        first_change = select(first_change, min(first_change, index), pages[ours] != destination[theirs]);
        pages[ours] = destination[theirs];
        pages[ours + PAGE] = destination[theirs + PAGE];
    }
    let intact = prompt + ~workgroup_max(~first_change, thread);
    storageBarrier();
    if !late & (thread == 0u) {
        note_run(late);
        state[task.sequence + PROGRESS_STATUS] = select(STATUS_HISTORY_FULL, source[task.followed + PROGRESS_STATUS], fits);
        if fits {
            state[task.sequence + PROGRESS_LENGTH] = prompt + position;
            state[task.sequence + PROGRESS_MU] = source[task.followed + PROGRESS_MU];
            state[task.sequence + SEQUENCE_RECORD_COUNTED + COUNTED_INTACT] = min(own.counted.intact, intact);
            state[task.sequence + SEQUENCE_RECORD_THOUGHT + THOUGHT_SEARCHED] = min(own.thought.searched, intact);
            state[task.sequence + SEQUENCE_RECORD_PARSED] = min(own.parsed, intact);
            store_following(task.sequence + SEQUENCE_RECORD_FOLLOWING, Following(task.stamp, position));
        }
    }
}
