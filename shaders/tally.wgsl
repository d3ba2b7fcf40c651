// One workgroup applies the penalties of a row that has no other adjustment.
// Reads: the sequence, the logits of its tokens. Writes: the tally, visibility bits, the extras.

// Hides the extras in bits that are the row's own, and masks those that were hidden already.
fn hide_extras(count: u32) -> Place {
    var first = U64_ZERO;
    for (var index = lane; index < count; index += LANES) {
        let extra = list_at(task.extras + index);
        let shown = select(U64_ZERO, extra, hide(task.visible, token_at(extra)));
        set_list(task.extras + index, shown);
        first = max64(first, shown);
    }
    return first;
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    join(thread);
    let own = plan.tasks[id.y];
    if !(locate(own) & is_live(own)) {
        return;
    }
    if !is_keeper(own) & !has(own.flags, TASK_MASK_IMPORTED) {
        show_all(own.visible);
    }
    let entries = update_tally(own);
    // The fused kernel applies the entries itself.
    var first = adjust_entries(select(entries, 0u, has(own.flags, TASK_FUSED)), U64_ZERO).xy;
    if !is_keeper(own) | has(own.flags, TASK_MASK_IMPORTED) {
        first = hide_extras(entries);
    }
    note_extras(entries, first);
}
