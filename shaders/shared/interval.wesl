// The state of a chain: where it starts, and the ways in which a stage narrows it.

import package::abi::{
    FLAG_RAW, FLAG_RESUMES, FLAG_STRICT, GREEDY_BELOW, Interval, KEY_BLOCKED, KEY_FORCED, KEY_LOWEST, KEY_MASKED,
    KEY_ZERO, NONE, Query, ROW_STATE_POSITION, Real, STATUS_ALL_MASKED, STATUS_CODE_BITS, STATUS_FORCED_BIT,
    STATUS_NON_FINITE, STATUS_NON_FINITE_BIT, STATUS_READ_BIT, STATUS_RUNNING, STATUS_SKIPPED, TILE_BEST_WORDS, View,
    load_interval, load_row_state, load_tile_best, store_interval,
};
import package::shared::bits::has;
import package::shared::buffers::scratch;
import package::shared::distance::{Scale, key_in_reach, key_within, scale_new};
import package::shared::key::{Place, floor_of, key_at};
import package::shared::noise::Noise;
import package::shared::real::{LOG2_E, real_div, real_from_key, real_is_below, real_mul};
import package::shared::wide::{U64, U64_ZERO, max64, min64};
import package::shared::workgroup::{max64_in_zeroed_cells, zero_cells};

// Every token matches.
const ANY_TOKEN = Query(KEY_MASKED, NONE, 0u, U64_ZERO, U64_ZERO);

// The value and the status of a row's outcome before it draws.
fn reading_of(flags: u32, is_live: bool, first: Place, bad_mark: u32) -> vec2<u32> {
    let is_refused = has(flags, FLAG_STRICT) & (bad_mark != 0u);
    let code = select(select(STATUS_RUNNING, STATUS_ALL_MASKED, key_at(first) == KEY_MASKED), STATUS_NON_FINITE, is_refused);
    let status = code | STATUS_READ_BIT | select(0u, STATUS_NON_FINITE_BIT, bad_mark != 0u);
    return vec2(select(0u, ~bad_mark, is_refused), select(STATUS_SKIPPED, status, is_live));
}

fn can_draw(reading: vec2<u32>) -> bool {
    return (reading.y & STATUS_CODE_BITS) == STATUS_RUNNING;
}

// Every visible token, or the one that is forced. A row that cannot draw gets none, so its kernels soon end.
fn whole_row(view: View, thread: u32) -> Interval {
    let row_state = load_row_state(view.row_state);
    let own = load_tile_best(view.bests + min(thread, view.scanners - 1u) * TILE_BEST_WORDS);
    let counts = thread < view.scanners;
    // This is the first reduction of every kernel that calls it.
    zero_cells(thread);
    workgroupBarrier();
    let best = max64_in_zeroed_cells(select(U64_ZERO, own.first, counts), select(0u, own.bad_mark, counts));
    let is_forced = key_at(best.xy) >= KEY_BLOCKED;
    let first = Place(best.x, select(best.y, select(KEY_MASKED, KEY_ZERO, best.y == KEY_FORCED), is_forced));
    let reading = reading_of(view.flags, row_state.is_live != 0u, first, best.z) | vec2(0u, select(0u, STATUS_FORCED_BIT, is_forced));
    let floor = floor_of(KEY_LOWEST);
    let list = select(vec2(view.adjusted, select(row_state.adjusted, 0u, has(view.flags, FLAG_RAW))), vec2(view.bests + view.scanners * TILE_BEST_WORDS, 1u), is_forced);
    return Interval(
        reading, max64(first, floor), floor, NONE, view.temperature, view.rate,
        list.x, select(0u, list.y, can_draw(reading)), u32(can_draw(reading) & !is_forced),
        row_state.mu, U64_ZERO, ANY_TOKEN,
    );
}

// The interval as the row's last dispatch left it.
fn open_interval(view: View, thread: u32) -> Interval {
    var kept: Interval;
    if has(view.flags, FLAG_RESUMES) {
        kept = load_interval(view.interval);
    } else {
        kept = whole_row(view, thread);
    }
    return kept;
}

fn save_interval(view: View, kept: Interval, thread: u32) {
    storageBarrier();
    if thread == 0u {
        store_interval(view.next_interval, kept);
    }
}

fn noise_of(view: View) -> Noise {
    return Noise(U64(view.seed_low, view.seed_high), scratch[view.row_state + ROW_STATE_POSITION]);
}

fn scale_of(kept: Interval) -> Scale {
    return scale_new(key_at(kept.first), kept.rate);
}

fn in_list(kept: Interval, list: u32, listed: u32) -> Interval {
    var moved = kept;
    moved.list = list;
    moved.listed = listed;
    moved.has_row = 0u;
    return moved;
}

// Drops what comes after `last`, but never the first.
fn cut_at(kept: Interval, last: Place) -> Interval {
    var cut = kept;
    cut.floor = max64(kept.floor, min64(last, kept.first));
    return cut;
}

// Keeps the tokens at most `bits` below the first.
fn keep_in_reach(kept: Interval, bits: Real) -> Interval {
    return cut_at(kept, floor_of(key_in_reach(scale_of(kept), bits)));
}

fn heat(kept: Interval, factor: Real) -> Interval {
    var heated = kept;
    let product = real_mul(kept.temperature, factor);
    if real_is_below(product, real_from_key(GREEDY_BELOW)) {
        heated.floor = kept.first;
    } else {
        heated.temperature = product;
        heated.rate = real_div(LOG2_E, product);
    }
    return heated;
}

// The floor of one of the min-p cuts in `Cuts`.
fn floor_within(first: Place, gap: Real) -> Place {
    var lowest = KEY_LOWEST;
    if gap.negative == 0u {
        lowest = key_within(key_at(first), gap);
    }
    return floor_of(lowest);
}
