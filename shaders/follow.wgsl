// One workgroup gives a drafting sequence the generated tokens and the status of its target.
// Reads: the target sampler's state. Writes: the drafting sequence.

@group(2) @binding(0) var<storage, read> leaders: array<u32>;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let turn = plan.turns[id.y];
    let leader_prompt = leaders[turn.leader + PROGRESS_PROMPT];
    let position = leaders[turn.leader + PROGRESS_LENGTH] - leader_prompt;
    let prompt = state[turn.sequence + PROGRESS_PROMPT];
    let fits = prompt + position <= state[turn.sequence + PROGRESS_CAPACITY];
    for (var index = lane; fits & (index < position); index += LANES) {
        let source = leaders[turn.leader + PAGE_TABLE + (leader_prompt + index) / PAGE] + (leader_prompt + index) % PAGE;
        let address = history_address(turn.sequence, prompt + index);
        state[address] = leaders[source];
        state[address + PAGE] = leaders[source + PAGE];
    }
    if lane == 0u {
        state[turn.sequence + PROGRESS_STATUS] = select(STATUS_HISTORY_FULL, leaders[turn.leader + PROGRESS_STATUS], fits);
        if fits {
            state[turn.sequence + PROGRESS_LENGTH] = prompt + position;
        }
    }
}
