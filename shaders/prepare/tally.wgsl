// A sequence keeps a tally from step to step: an entry and a count for each token of its history,
// and visibility bits that hide those tokens. A step counts only the tokens that the tally lacks,
// which is all of them if its stamp is stale or there is none.

const SLOT_SIZE = TALLY_SLOT_WORDS;

// A bit in each word for each token just counted, which tells most other tokens from those.
var<private> recent: vec2<u32>;

// The counts follow the tally's visibility bits.
fn count_address(index: u32) -> u32 {
    return task.tally_visible + (header.vocab + BLOCK - 1u) / BLOCK + index;
}

fn write_entry(index: u32, token: u32, count: u32) {
    set_list(entry_address(index), vec2(token, count_penalty(penalties, count)));
    if index < room {
        atomicStore(&summary[count_address(index)], count);
    }
}

fn signature(token: u32) -> vec2<u32> {
    return vec2(1u) << (vec2(token, token >> 5u) & vec2(31u));
}

fn seen_slot(token: u32) -> u32 {
    recent |= signature(token);
    return claim_slot(token, 0u).x;
}

// Adds a slot's count to an entry that may have one, and marks the slot as used up.
fn merge_entry(index: u32) {
    let token = list_at(entry_address(index)).x;
    var probe = first_probe(token);
    var tag = 0u;
    loop {
        tag = atomicLoad(&summary[slot_at(probe.index) + SLOT_TAG]);
        probe.index += select(probe.stride, 0u, tag == token + 1u);
        continuing {
            break if (tag == 0u) | (tag == token + 1u);
        }
    }
    if tag != 0u {
        let slot = slot_at(probe.index);
        atomicStore(&summary[slot + SLOT_TAG], TAG_MARK);
        write_entry(index, token, atomicLoad(&summary[count_address(index)]) + atomicLoad(&summary[slot + SLOT_COUNT]));
    }
}

fn merge_entries(count: u32) {
    for (var start = lane; start < count; start += 32u * LANES) {
        var hits = 0u;
        var run = 0u;
        loop {
            hits |= u32(all((signature(list_at(entry_address(start + run * LANES)).x) & recent) != vec2(0u))) << run;
            continuing {
                run++;
                break if (run == 32u) | (start + run * LANES >= count);
            }
        }
        for (; hits != 0u; hits &= hits - 1u) {
            merge_entry(start + firstTrailingBit(hits) * LANES);
        }
    }
}

// Empties the table. Its unmarked slots become entries after the first `count`.
fn add_entries(count: u32) {
    for (var index = lane; index < (1u << task.table_bits); index += LANES) {
        let tag = take(slot_at(index) + SLOT_TAG);
        let times = take(slot_at(index) + SLOT_COUNT);
        if (tag & ~TAG_MARK) != 0u {
            write_entry(count + atomicAdd(&pushed, 1u), tag - 1u, times);
            if is_keeper(task) {
                hide(task.tally_visible, tag - 1u);
            }
        }
    }
}

// Brings the entries up to the row's history, and returns their number.
fn update_tally(own: Task) -> u32 {
    open_entries(own);
    let head = broadcast(vec4(list_at(own.tally), list_at(own.tally + 1u)));
    let count = history_count(own);
    let is_fresh = (own.tally_room != 0u) & (head.x == own.stamp) & (head.y <= count);
    let known = select(0u, head.z, is_fresh);
    for (var index = lane; !is_keeper(own) & (index < known); index += LANES) {
        set_list(own.extras + index, list_at(own.tally + TALLY_HEAD_ENTRIES + index));
    }
    if is_keeper(own) & !is_fresh {
        show_all(own.tally_visible);
    }

    let start = select(penalty_start(own, count), head.y, is_fresh);
    task.table_bits = min(own.table_bits, firstLeadingBit(max(2u * (count - start), 8u) - 1u) + 1u);
    count_history(start, count);
    recent = reduce(UNION, vec4(recent, 0u, 0u)).xy;
    sync_storage();
    merge_entries(known);
    begin_list();
    add_entries(known);
    let entries = known + end_list();
    if is_keeper(own) & (lane == 0u) {
        set_list(own.tally, vec2(select(0u, own.stamp, entries <= room), count));
        set_list(own.tally + 1u, vec2(entries, 0u));
    }
    return entries;
}
