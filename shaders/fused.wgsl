// The scan, the penalties of a tally and a lean finish in one workgroup, for a driver that runs on the
// CPU. The row is then still in that core's cache when its penalised tokens and its best blocks are
// read again. The row has its tally's visibility bits.

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    join(thread);
    let own = plan.tasks[id.y];
    if !(locate(own) & is_live(own)) {
        return;
    }
    scan_shares(0u, shares());
    open_entries(own);
    let entries = broadcast(vec4(lists[own.notes + NOTE_EXTRA_COUNT], 0u, 0u)).x;
    note_extras(entries, adjust_entries(entries));
    sync_storage();
    for (var share = 0u; share < shares(); share++) {
        group_share(share);
    }
    sync_storage();
    sync_storage();
    finish_row(own);
}
