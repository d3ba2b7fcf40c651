// The one read of the logits. A workgroup takes a tile, and keeps the maximum of each block.
// Workgroups past the last tile adjust the tokens that have entries in the sequence's counts, which
// the tiles leave out, and look for begun stops and a forced token.
//
// Reads: the row's logits, its masks, the sequence's record and its table in `counts`.
// Writes: each block's maximum, noise bound and visible tokens, the adjusted tokens, a `TileBest` for
//   each workgroup, each tile's raw mass, the row's `RowState` and begun stops, and the receipt.

import package::abi::{
    BLOCK, FLAG_BARE, FLAG_COMMITS, FLAG_EXACT_FIRST, FLAG_FIRST_ONLY, FLAG_FORCES, FLAG_GRAMMAR, FLAG_LOOKS_BACK,
    FLAG_MIROSTAT, FLAG_STOPS, FLAG_THINKS, FLAG_VALIDATED, FLAG_WEIGHED, Header, KEY_LOWEST, NONE, PROGRESS_LENGTH,
    PROGRESS_PROMPT, ROW_IDS_IS_INVALID, ROW_IDS_IS_PADDED, ROW_IDS_THOUGHT, ROW_IDS_WORDS, ROW_RESULT_MU,
    ROW_RESULT_WORDS, RowState, SEQUENCE_RECORD_THOUGHT, SIGN, STATUS_RUNNING, STREAM_BLOCK, ScanTask, SequenceRecord,
    THOUGHT_AFTER_START, THOUGHT_CLOSE, THOUGHT_SEARCHED, THREADS, TILE, TILE_BEST_WORDS, Thought, TileBest, View,
    load_sequence_record, store_row_state, store_thought, store_tile_best,
};
import package::shared::adjust::{adjusted_place, adjusting_new, allowed_word};
import package::shared::bits::{LANES, float_sum4, has, max4, min4};
import package::shared::buffers::{scratch, state};
import package::shared::counts::counts;
import package::shared::estimate::{block_ceiling, float_rate};
import package::shared::forcing::find_forced;
import package::shared::history::{History, ancestors_of, current_mu, depth_of, end_of, obstacle, parent_row, share_drafts};
import package::shared::key::{Place, key_at, key_of, key_to_bits, place, token_at};
import package::shared::lookback::look_back;
import package::shared::noise::{Noise, random_bits};
import package::shared::quad::store_place;
import package::shared::raw_mass::{add_plain_octet, is_plain, prepare_weighing, sum_of_tile, weigh_with_care};
import package::shared::receipt::{is_late, note_step};
import package::shared::rough_mass::{RAW_LOWEST, rough_weights};
import package::shared::row::{
    OCTET, Octet, RAW_INFINITY, RAW_MASKED, Row, existing, is_bad, is_served, raw_key, raw_logit, raw_octet, row_new,
    shown, widen,
};
import package::shared::thought::find_thought;
import package::shared::verdicts::keep_checkpoint;
import package::shared::wide::{U64, U64_ZERO, max64};
import package::shared::workgroup::{
    max64_in_zeroed_cells, set_word, shared_word, workgroup_float_sum, workgroup_max, workgroup_max64, zero_cells,
};

struct Plan {
    header: Header,
    tasks: array<ScanTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

const BLOCK_OCTETS = BLOCK / OCTET;

// As raw bits, so that only the block's maximum is converted to a key.
var<workgroup> octet_maxima: array<array<u32, BLOCK_OCTETS>, THREADS>;

fn max4_signed(values: vec4<i32>) -> i32 {
    return max(max(values.x, values.y), max(values.z, values.w));
}

fn signed_maximum(raw: Octet) -> i32 {
    return max4_signed(max(vec4<i32>(raw.front), vec4<i32>(raw.back)));
}

fn signed_maxima(a: Octet, b: Octet, c: Octet, d: Octet) -> vec4<i32> {
    return vec4(signed_maximum(a), signed_maximum(b), signed_maximum(c), signed_maximum(d));
}

fn unsigned_minimum(raw: Octet) -> u32 {
    return min4(min(raw.front, raw.back));
}

fn unsigned_maximum(a: Octet, b: Octet) -> u32 {
    return max4(max(max(a.front, a.back), max(b.front, b.back)));
}

// The highest of raw logits is their signed maximum, or their unsigned minimum if all are negative.
// None may be NaN.
fn highest_raw(signed_high: i32, unsigned_low: u32) -> u32 {
    return select(unsigned_low, u32(signed_high), signed_high >= 0);
}

fn octet_visibility(octet: u32) -> u32 {
    return shared_word(octet / BLOCK_OCTETS) >> (octet % BLOCK_OCTETS * OCTET);
}

fn set_octet_maximum(octet: u32, raw: u32) {
    octet_maxima[octet / BLOCK_OCTETS][octet % BLOCK_OCTETS] = raw;
}

// Reads this thread's octets again, one logit at a time. Returns the complement of the index of its
// first NaN or +inf, or 0.
fn scan_with_care(row: Row, start: u32, thread: u32) -> u32 {
    var bad_mark = 0u;
    for (var octet = thread; octet < TILE / OCTET; octet += THREADS) {
        var highest = RAW_MASKED;
        for (var member = 0u; member < OCTET; member++) {
            let token = start + octet * OCTET + member;
            let raw = raw_logit(row, token);
            if ((raw & ~SIGN) <= RAW_INFINITY) & has(octet_visibility(octet), 1u << member) {
                highest = highest_raw(max(i32(highest), i32(raw)), min(highest, raw));
            }
            bad_mark = max(bad_mark, select(0u, ~token, is_bad(raw) & (token < row.vocab)));
        }
        set_octet_maximum(octet, highest);
    }
    return bad_mark;
}

fn visible_word(task: ScanTask, row: Row, block: u32) -> u32 {
    let within = min(block, (row.vocab - 1u) / BLOCK);
    var word = existing(row, block * BLOCK);
    if task.view.visible != NONE {
        word &= allowed_word(task, within);
        @if(ADJUSTED)
        if task.table.bits != NONE {
            word &= ~atomicLoad(&counts[task.table.bits + within]);
        }
        scratch[task.view.visible + block] = word;
    }
    return word;
}

// The lowest visible token of a block that has the block's maximum.
fn first_in_block(row: Row, start: u32, best: Place, thread: u32) -> Place {
    var complement = 0u;
    if thread < BLOCK {
        let token = token_at(best) + thread;
        let is_visible = has(shared_word((token - start) / BLOCK), 1u << thread);
        complement = select(0u, ~token, is_visible & (raw_key(row, token) == key_at(best)));
    }
    return place(key_at(best), ~workgroup_max(complement, thread));
}

fn floored(raw: Octet) -> Octet {
    return Octet(min(raw.front, vec4(RAW_LOWEST)), min(raw.back, vec4(RAW_LOWEST)));
}

fn rough_octet(raw: Octet, highest: f32, rate: f32) -> f32 {
    return float_sum4(rough_weights(raw.front, highest, rate) + rough_weights(raw.back, highest, rate));
}

// A thread's logits. They lie THREADS octets apart, so that neighbours load neighbours.
alias Octets = array<Octet, 4>;

// `visible` has a bit for each token of this thread's block that the view shows.
fn summarise(view: View, row: Row, noise: Noise, raw: Octets, visible: u32, tile: u32, thread: u32) -> TileBest {
    let start = tile * TILE;
    let block = tile * THREADS + thread;
    var a = raw[0];
    var b = raw[1];
    var c = raw[2];
    var d = raw[3];
    var highs = signed_maxima(a, b, c, d);
    var most_negative = max(unsigned_maximum(a, b), unsigned_maximum(c, d));
    // As integers, NaN and +inf exceed an infinity in the signed order or in the unsigned one.
    let is_ordinary = (max4_signed(highs) < i32(RAW_INFINITY)) & (most_negative <= RAW_MASKED);
    set_word(visible, thread);
    zero_cells(thread);
    workgroupBarrier();
    // Only the tile's last octet can be ragged. Those past it are dropped whole.
    let length = row.vocab - start;
    if (view.visible != NONE) | ((length < TILE) & (length % OCTET != 0u)) {
        a = shown(a, octet_visibility(thread));
        b = shown(b, octet_visibility(thread + THREADS));
        c = shown(c, octet_visibility(thread + 2u * THREADS));
        d = shown(d, octet_visibility(thread + 3u * THREADS));
        highs = signed_maxima(a, b, c, d);
        most_negative = RAW_MASKED;
    }
    let exists = (vec4(thread) + LANES * THREADS) * OCTET < vec4(length);
    set_octet_maximum(thread, select(RAW_MASKED, highest_raw(highs.x, unsigned_minimum(a)), exists.x));
    set_octet_maximum(thread + THREADS, select(RAW_MASKED, highest_raw(highs.y, unsigned_minimum(b)), exists.y));
    set_octet_maximum(thread + 2u * THREADS, select(RAW_MASKED, highest_raw(highs.z, unsigned_minimum(c)), exists.z));
    set_octet_maximum(thread + 3u * THREADS, select(RAW_MASKED, highest_raw(highs.w, unsigned_minimum(d)), exists.w));
    var bad_mark = 0u;
    if !is_ordinary {
        bad_mark = scan_with_care(row, start, thread);
    }
    workgroupBarrier();

    let own = octet_maxima[thread];
    let octets = vec4(own[0], own[1], own[2], own[3]);
    let maximum = key_of(widen(highest_raw(max4_signed(vec4<i32>(octets)), min4(octets))));
    if !has(view.flags, FLAG_FIRST_ONLY) {
        scratch[view.maxima + block] = maximum;
    }
    if view.ceilings != NONE {
        scratch[view.ceilings + block] = block_ceiling(random_bits(noise, STREAM_BLOCK + block));
    }
    let best = max64_in_zeroed_cells(place(maximum, block * BLOCK), bad_mark);
    var first = best.xy;
    if has(view.flags, FLAG_EXACT_FIRST) {
        first = first_in_block(row, start, first, thread);
    }
    var mass = 0.0;
    if has(view.flags, FLAG_WEIGHED) {
        let highest = bitcast<f32>(key_to_bits(max(key_at(first), KEY_LOWEST)));
        let rate = float_rate(view.rate);
        if most_negative > RAW_LOWEST {
            a = floored(a);
            b = floored(b);
            c = floored(c);
            d = floored(d);
        }
        let masses = vec4(rough_octet(a, highest, rate), rough_octet(b, highest, rate), rough_octet(c, highest, rate), rough_octet(d, highest, rate));
        mass = workgroup_float_sum(float_sum4(select(vec4(0.0), masses, exists)), thread);
    }
    return TileBest(first, best.z, bitcast<u32>(mass));
}

// `drawn` is the tile's summary under the task's own view.
fn weigh_tile(task: ScanTask, row: Row, whole: Octets, drawn: TileBest, tile: u32, thread: u32) {
    let start = tile * TILE;
    var best = drawn;
    if task.view.visible != NONE {
        var view: View;
        view.flags = FLAG_EXACT_FIRST;
        view.maxima = task.raw_maxima;
        view.ceilings = NONE;
        view.visible = NONE;
        workgroupBarrier();
        best = summarise(view, row, Noise(), whole, existing(row, start + thread * BLOCK), tile, thread);
    }
    var raw = whole;
    if row.vocab - start < TILE {
        let token = start + thread * OCTET;
        const GAP = THREADS * OCTET;
        raw = Octets(
            shown(raw[0], existing(row, token)), shown(raw[1], existing(row, token + GAP)),
            shown(raw[2], existing(row, token + 2u * GAP)), shown(raw[3], existing(row, token + 3u * GAP)),
        );
    }
    let first = key_at(best.first);
    var sum = vec2(0u);
    if is_plain(first) & (best.bad_mark == 0u) {
        // A loop, since the code of all four would be too long.
        for (var half = 0u; half < 2u; half++) {
            sum = add_plain_octet(add_plain_octet(sum, first, raw[0]), first, raw[1]);
            raw = Octets(raw[2], raw[3], raw[2], raw[3]);
        }
    } else {
        sum = weigh_with_care(row, start, first, thread);
    }
    sum = sum_of_tile(sum, thread);
    if thread == 0u {
        scratch[task.raw_masses + 2u * tile] = sum.x;
        scratch[task.raw_masses + 2u * tile + 1u] = sum.y;
        store_tile_best(task.raw_bests + tile * TILE_BEST_WORDS, best);
    }
}

fn scan_tile(task: ScanTask, row: Row, noise: Noise, tile: u32, thread: u32) -> TileBest {
    let token = tile * TILE + thread * OCTET;
    // No branch stands between the loads, so all are in flight together.
    let raw = Octets(
        raw_octet(row, token), raw_octet(row, token + THREADS * OCTET),
        raw_octet(row, token + 2u * THREADS * OCTET), raw_octet(row, token + 3u * THREADS * OCTET),
    );
    let visible = visible_word(task, row, tile * THREADS + thread);
    @if(WEIGHED)
    if task.raw_masses != NONE {
        prepare_weighing(thread);
    }
    let best = summarise(task.view, row, noise, raw, visible, tile, thread);
    @if(WEIGHED)
    if task.raw_masses != NONE {
        weigh_tile(task, row, raw, best, tile, thread);
    }
    return best;
}

@if(ADJUSTED)
fn adjust_entries(task: ScanTask, record: SequenceRecord, history: History, depth: u32, row: Row, part: u32, thread: u32) -> TileBest {
    let adjusting = adjusting_new(task, record, history, depth, row, thread);
    var first = U64_ZERO;
    let stride = (task.view.scanners - row.tiles - u32(has(task.view.flags, FLAG_LOOKS_BACK))) * THREADS;
    for (var index = part * THREADS + thread; index < record.counted.entries; index += stride) {
        let at = adjusted_place(task, record, row, adjusting, index);
        store_place(task.view.adjusted, index, at);
        first = max64(first, at);
    }
    return TileBest(workgroup_max64(first, 0u, thread).xy, 0u, 0u);
}

// Row 0 leaves what it has learnt of the thought for the next step.
@if(ADJUSTED)
fn keep_thought(task: ScanTask, thought: Thought, late: bool) {
    if !late & has(task.view.flags, FLAG_COMMITS) {
        store_thought(task.sequence + SEQUENCE_RECORD_THOUGHT, thought);
    } else {
        // `commit` moves this to the sequence's record, which the draw's other rows are still reading.
        let at = task.view.ids + ROW_IDS_THOUGHT;
        scratch[at + THOUGHT_SEARCHED] = thought.searched;
        scratch[at + THOUGHT_AFTER_START] = thought.after_start;
        scratch[at + THOUGHT_CLOSE] = thought.close;
    }
}

@if(ADJUSTED)
fn read_history(task: ScanTask, record: SequenceRecord, history: History, late: bool, thread: u32) -> TileBest {
    let view = task.view;
    var thought = Thought(end_of(history), 0u, 0u);
    if has(view.flags, FLAG_THINKS) {
        thought = find_thought(record, history, thread);
        storageBarrier();
        if thread == 0u {
            keep_thought(task, thought, late);
        }
    }
    if has(view.flags, FLAG_GRAMMAR) & (task.draw_row == 0u) {
        keep_checkpoint(view, task.sequence, record, !late, thread);
    }
    var best: TileBest;
    if has(view.flags, FLAG_FORCES) {
        best = find_forced(view, record, history, thought, plan.header.vocab, thread);
    }
    if has(view.flags, FLAG_STOPS) {
        look_back(view, history, record, thought, thread);
    }
    return best;
}

fn state_of_row(task: ScanTask, record: SequenceRecord, history: History, depth: u32, position: u32, late: bool) -> RowState {
    let view = task.view;
    var is_live = !late & (has(view.flags, FLAG_BARE) | (obstacle(record, depth) == STATUS_RUNNING));
    if has(view.flags, FLAG_VALIDATED) {
        is_live &= (scratch[view.ids + ROW_IDS_IS_INVALID] | scratch[view.ids + ROW_IDS_IS_PADDED]) == 0u;
    }
    var mu = current_mu(record, record.progress.mu);
    if has(view.flags, FLAG_MIROSTAT) & (task.draw_row > 0u) {
        let rows_back = task.draw_row - parent_row(history.ids, task.draw_row - 1u);
        mu = scratch[view.outcome - rows_back * ROW_RESULT_WORDS + ROW_RESULT_MU];
    }
    return RowState(u32(is_live), position, mu, select(0u, record.counted.entries, task.table.bits != NONE));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let view = task.view;
    let row = row_new(plan.header, view);
    if !is_served(plan.header, view, row, thread) {
        return;
    }
    if id.x >= view.scanners {
        return;
    }
    // The first thread stores the `TileBest`, so the last does this at the same time.
    let stores_row_state = (id.x == 0u) & (thread == THREADS - 1u);
    // Most threads need only the sequence's position, so only a few load its whole record.
    var record: SequenceRecord;
    var late = false;
    if stores_row_state | (id.x >= plan.header.tiles) {
        late = is_late();
        record = load_sequence_record(task.sequence);
        // The table in a late step's plan may have another owner.
        record.counted.entries = select(record.counted.entries, 0u, late);
    } else {
        record.progress.length = state[task.sequence + PROGRESS_LENGTH];
        record.progress.prompt = state[task.sequence + PROGRESS_PROMPT];
    }
    var history = History(task.sequence, record.progress.length, view.ids, U64_ZERO);
    var position = record.progress.length - record.progress.prompt;
    var depth = 0u;
    if task.draw_row > 0u {
        history.ids -= task.draw_row * ROW_IDS_WORDS;
        history.ancestors = ancestors_of(history.ids, task.draw_row);
        depth = depth_of(history);
        position += depth;
        @if(ADJUSTED) share_drafts(history, thread);
    }
    var best: TileBest;
    if id.x < plan.header.tiles {
        best = scan_tile(task, row, Noise(U64(view.seed_low, view.seed_high), position), id.x, thread);
    } else if has(view.flags, FLAG_LOOKS_BACK) & (id.x + 1u == view.scanners) {
        @if(ADJUSTED) best = read_history(task, record, history, late, thread);
    } else {
        @if(ADJUSTED) best = adjust_entries(task, record, history, depth, row, id.x - plan.header.tiles, thread);
    }
    if thread == 0u {
        store_tile_best(view.bests + id.x * TILE_BEST_WORDS, best);
    }
    if stores_row_state {
        store_row_state(view.row_state, state_of_row(task, record, history, depth, position, late));
        note_step(late);
    }
}
