// One workgroup runs a row's chain, or a share of a long one, and draws its token.
// Reads: the summary, the parts of the row that matter. Writes: the row's outcome, and its interval
// for later dispatches.

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    join(thread);
    let own = plan.tasks[id.y];
    if locate(own) & is_live(own) {
        finish_row(own);
    }
}
