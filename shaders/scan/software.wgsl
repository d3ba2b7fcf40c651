// The scan for drivers that run on the CPU. A workgroup takes one share of a row.
// Reads: the row, its visibility bits. Writes: block maxima, groups.

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    join(thread);
    let own = plan.tasks[id.y];
    if !(locate(own) & is_live(own)) {
        return;
    }
    scan_shares(id.x, 1u);
    if KEEPS_MAXIMA {
        sync_storage();
        group_share(id.x);
    }
}
