// Radix select: the place at which a count or a mass is reached, eight bits a pass.

const BIN_BITS = 8u;
const BINS = 1u << BIN_BITS;
const OWN_BINS = BINS / LANES;
const SAMPLE_STEP = 8u;

var<workgroup> bin_counts: array<atomic<u32>, BINS>;
var<workgroup> bin_mass_low: array<atomic<u32>, BINS>;
var<workgroup> bin_mass_high: array<atomic<u32>, BINS>;

// Typical-p takes tokens by their nearness to a centre, and the other stages in rank order.
fn is_typical(by_mass: bool) -> bool {
    return ENTROPY & by_mass & (query.centre != NONE);
}

fn add_to_bin(by_mass: bool, at: Place, bits: u32) {
    let order = select(at, U64(~abs_diff(bits, query.centre), 0u), is_typical(by_mass));
    if less64(order, query.low) | less64(query.high, order) {
        return;
    }
    let bin = shr64(sub64(query.high, order), query.shift).x;
    atomicAdd(&bin_counts[bin], 1u);
    if by_mass {
        // Each carry is seen by the one thread that causes it, so the order of threads is free.
        let mass = weight(bits);
        let before = atomicAdd(&bin_mass_low[bin], mass.x);
        atomicAdd(&bin_mass_high[bin], mass.y + u32(before + mass.x < before));
    }
}

fn clear_bins(by_mass: bool) {
    for (var bin = lane; bin < BINS; bin += LANES) {
        atomicStore(&bin_counts[bin], 0u);
        if by_mass {
            atomicStore(&bin_mass_low[bin], 0u);
            atomicStore(&bin_mass_high[bin], 0u);
        }
    }
    if lane == 0u {
        chosen_bin = vec4(0u, 0u, NONE, 0u);
    }
    workgroupBarrier();
}

fn bin_amount(by_mass: bool, bin: u32) -> U64 {
    if by_mass {
        return U64(atomicLoad(&bin_mass_low[bin]), atomicLoad(&bin_mass_high[bin]));
    }
    return U64(atomicLoad(&bin_counts[bin]), 0u);
}

// The amount before the bin in xy, its index in z (NONE if the bins fall short), its count in w.
var<workgroup> chosen_bin: vec4<u32>;

fn choose_bin(by_mass: bool, needed: U64) -> vec4<u32> {
    workgroupBarrier();
    var own = U64_ZERO;
    for (var bin = lane * OWN_BINS; bin < (lane + 1u) * OWN_BINS; bin++) {
        own = add64(own, bin_amount(by_mass, bin));
    }
    var before = sum_before(own);
    if less64(before, needed) & !less64(add64(before, own), needed) {
        var bin = lane * OWN_BINS;
        loop {
            let through = add64(before, bin_amount(by_mass, bin));
            if !less64(through, needed) {
                break;
            }
            before = through;
            bin++;
        }
        chosen_bin = vec4(before, bin, atomicLoad(&bin_counts[bin]));
    }
    return workgroupUniformLoad(&chosen_bin);
}

// A bound such that the tokens from the top of the order down to it are the fewest that reach
// `amount`, or all if none do. By count, up to `slack` more may be let in, which saves passes.
fn select_bound(by_mass: bool, kept: Interval, centre: u32, amount: U64, slack: u32) -> U64 {
    let typical = ENTROPY & by_mass & (centre != NONE);
    var low = select(kept.floor, U64(~FAR, 0u), typical);
    var high = select(kept.first, U64(0xffffffffu, 0u), typical);
    var needed = max64(amount, U64_ONE);
    var searched = kept;
    var done = false;
    query.centre = centre;
    loop {
        let shift = max(64u - leading_zeros64(sub64(high, low)), BIN_BITS) - BIN_BITS;
        query.low = low;
        query.high = high;
        query.shift = shift;
        searched.floor = select(low, kept.floor, typical);
        clear_bins(by_mass);
        sweep(select(JOB_COUNT_BINS, JOB_MASS_BINS, by_mass), searched);
        let chosen = choose_bin(by_mass, needed);
        done = chosen.z == NONE;
        if !done {
            high = sub64(high, shl64(U64(chosen.z, 0u), shift));
            low = sub64(high, min64(sub64(high, low), sub64(shl64(U64_ONE, shift), U64_ONE)));
            needed = sub64(needed, chosen.xy);
            done = (shift == 0u) | (chosen.w <= select(needed.x + slack, 1u, by_mass));
        }
        continuing {
            break if done;
        }
    }
    return low;
}

fn bound_by_count(kept: Interval, count: u32, slack: u32) -> Place {
    return select_bound(false, kept, NONE, U64(count, 0u), slack);
}

// Lists the maximum of every SAMPLE_STEP-th block as open_blocks would, and returns their number.
fn sample_blocks() -> u32 {
    let count = plan.header.vocab / (SAMPLE_STEP * BLOCK);
    for (var index = lane; index < count; index += LANES) {
        lists[task.open + index] = place(summary[(task.maxima + index * SAMPLE_STEP) / 4u].x, (index * SAMPLE_STEP + 1u) * BLOCK - 1u);
    }
    storageBarrier();
    return count;
}

// How many sampled blocks hold the first k tokens, if those lie at random, with room to spare.
fn blocks_for(k: u32) -> u32 {
    let blocks = plan.header.vocab / BLOCK;
    let tokens = k + k / 8u;
    return 2u * blocks * tokens / (2u * blocks + tokens) / SAMPLE_STEP + 6u;
}

// Lists the first k tokens of a whole row. If k blocks have their maxima at or before a place, so
// have the first k tokens. Groups of blocks give such a place sooner still. For a larger k, a sample
// of the blocks gives a guess, which holds if k tokens turn up.
fn list_first(whole: Interval, k: u32, own: Task) -> Interval {
    var kept = whole;
    var is_guess = k > plan.header.groups;
    var leaders = in_list(kept, own.groups, plan.header.groups);
    if is_guess {
        leaders = in_list(kept, own.open, sample_blocks());
    }
    let wanted = select(k, blocks_for(k), is_guess);
    kept.floor = bound_by_count(leaders, wanted, wanted / 8u);
    var opened = NONE;
    var found = 0u;
    loop {
        if opened == NONE {
            opened = open_blocks(kept.floor);
            if opened > 2u * k + 16u {
                kept.floor = bound_by_count(in_list(kept, own.open, opened), k, k / 8u);
                opened = open_blocks(kept.floor);
            }
        }
        found = gather(kept, opened, own.candidates, own.capacity);
        // If more tokens turn up than fit, those that did fit give a better bound for another try.
        kept.floor = bound_by_count(in_list(kept, own.candidates, min(found, own.capacity)), k, 0u);
        if is_guess & (found < k) {
            kept.floor = whole.floor;
            opened = NONE;
        }
        continuing {
            is_guess = false;
            break if (opened != NONE) & (found <= own.capacity);
        }
    }
    return in_list(kept, own.shortlist, gather(in_list(kept, own.candidates, found), 0u, own.shortlist, k));
}
