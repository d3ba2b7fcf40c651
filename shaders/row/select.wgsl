// Radix select: the place at which a count or a mass is reached, BIN_BITS a pass.

const BIN_BITS = select(8u, 6u, NARROW_LEAN);
const BINS = 1u << BIN_BITS;
const OWN_BINS = BINS / LANES;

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
    sync();
}

fn bin_amount(by_mass: bool, bin: u32) -> U64 {
    if by_mass {
        return U64(atomicLoad(&bin_mass_low[bin]), atomicLoad(&bin_mass_high[bin]));
    }
    return U64(atomicLoad(&bin_counts[bin]), 0u);
}

// The amount before the bin in xy, its index in z (NONE if the bins fall short), its count in w.
fn choose_bin(by_mass: bool, needed: U64) -> vec4<u32> {
    if lane == 0u {
        board = vec4(0u, 0u, NONE, 0u);
    }
    sync();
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
        board = vec4(before, bin, atomicLoad(&bin_counts[bin]));
    }
    return read_board();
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
