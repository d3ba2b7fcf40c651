// One workgroup finishes a row whose chain keeps only its first token.
// Reads: the groups, one block of the row. Writes: the row's outcome.

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    join(thread);
    let own = plan.tasks[id.y];
    if !(locate(own) & is_live(own)) {
        return;
    }
    let found = find_first();
    let outcome = outcome_of_reading(own, found);
    if lane == 0u {
        let drawn = vec2(token_at(found.xy), outcome.y | STATUS_DREW_BIT);
        set_list(own.outcome, select(outcome, drawn, (outcome.y & STATUS_CODE_BITS) == STATUS_RUNNING));
    }
}
