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
    sync_storage();
    for (var share = 0u; share < shares(); share++) {
        group_share(share);
    }
    sync_storage();

    let best = best_group();
    let whole = whole_row(own, max64(best.xy, floor_of(KEY_LOWEST)));
    early_bound = bound_by_groups(whole, ~best.w, own.top, own);

    // Only the extras within the bound stay listed. Masked ones fill the gaps between threads.
    open_entries(own);
    let found = adjust_entries(whole.listed, early_bound);
    let listed = min(whole.listed, reduce(MAX_PLACE_AND_WORDS, vec4(found, 0u)).z / LANES * LANES);
    for (var index = found.z; index < listed; index += LANES) {
        set_list(own.extras + index, U64_ZERO);
    }
    note_extras(listed, found.xy);
    sync_storage();
    finish_row(own);
}
