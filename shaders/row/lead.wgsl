// Listing the first k tokens of a whole row, from the few blocks that hold them.

// How many tokens of the sampled blocks are among the first k, with room for chance and clusters.
fn sampled_share(k: u32) -> u32 {
    return k / SAMPLE_STEP + k / (4u * SAMPLE_STEP) + 16u;
}

// How many of the sampled blocks hold those tokens, if they do not cluster: b(1 - e^(-t/b)) or more.
fn sampled_holders(tokens: u32) -> u32 {
    let blocks = (plan.header.vocab + SAMPLE_STEP * BLOCK - 1u) / (SAMPLE_STEP * BLOCK);
    return tokens * blocks / (blocks + tokens / 2u) + 1u;
}

// The fused kernel finds this bound early.
var<private> early_bound: Place;

// A place that the first k tokens are at or before, since k groups are.
fn bound_by_groups(whole: Interval, lowest_group: u32, k: u32, own: Task) -> Place {
    var groups = in_list(whole, own.groups, plan.header.groups);
    groups.floor = max64(whole.floor, floor_of(lowest_group));
    return bound_by_count(groups, k, k / 8u);
}

// If k groups, blocks or tokens are at or before a place, so are the first k tokens. Each round
// tightens such a bound, and most rows need one round. Where k passes the number of groups, a sample
// of the blocks gives a guess instead, which holds if k tokens turn up.
fn list_first(whole: Interval, lowest_group: u32, k: u32, own: Task) -> Interval {
    var kept = whole;
    var is_sample = !NARROW_LEAN && k > plan.header.groups;
    var is_guess = is_sample;
    if FUSED {
        kept.floor = broadcast(vec4(early_bound, 0u, 0u)).xy;
    } else if !is_sample {
        kept.floor = bound_by_groups(whole, lowest_group, k, own);
    }
    var found = 0u;
    var is_done = false;
    loop {
        var wanted = select(k, sampled_share(k), is_sample);
        let opened = open_blocks_if(kept.floor, is_sample, false, 0u);
        let holders = select(k, sampled_holders(wanted), is_sample);
        let is_crowded = opened > holders + select(k / 2u + 16u, holders / 8u + 1u, is_sample);
        var leaders = in_list(kept, own.open, opened);
        if is_crowded {
            wanted = holders;
        } else {
            kept.listed = select(whole.listed, 0u, is_sample);
            let capacity = select(own.capacity, 4u * wanted, is_sample);
            found = gather(kept, opened, own.candidates, capacity);
            leaders = in_list(kept, own.candidates, min(found, capacity));
            if WIDE_LEAD && !is_sample && found > capacity {
                leaders = kept;
            }
        }
        is_done = !is_crowded & !is_sample & (found <= own.capacity);
        kept.floor = bound_by_count(leaders, wanted, select(wanted / 8u, 0u, is_done));
        if is_done & is_guess & (found < k) {
            kept.floor = whole.floor;
            is_guess = false;
            is_done = false;
        }
        is_sample &= is_crowded;
        continuing {
            break if is_done;
        }
    }
    kept = in_list(kept, own.candidates, found);
    if found > 2u * k {
        kept = in_list(kept, own.shortlist, gather(kept, 0u, own.shortlist, k));
    }
    return kept;
}
