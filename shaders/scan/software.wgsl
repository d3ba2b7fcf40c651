// The scan for drivers that run on the CPU.
// Reads: the row, its visibility bits. Writes: block maxima, THREAD_GROUPS groups for each thread.

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let own = plan.tasks[id.y];
    if locate(own) & is_live(own) {
        scan_share(id.x);
    }
}
