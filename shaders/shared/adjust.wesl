// Biases, penalties and bans: the adjusted place of each token that has an entry in the counts.

import package::abi::{
    BANNED, BLOCK, DRY_LARGEST_EXPONENT, ENTRY_COUNTED, ENTRY_SEEN, ENTRY_TOKEN, FLAG_MAY_ONLY_STOP, KEY_MASKED,
    MASK_IN_ARRAY, MASK_IN_PLAN, MASK_IN_SCRATCH, MOST_DRAFTS, NONE, OCCURRENCES_COUNT, OCCURRENCES_MASS,
    OCCURRENCES_OLDEST, Occurrences, ScanTask, SequenceRecord, THREADS,
};
import package::shared::bits::{ALL_BITS, has};
import package::shared::buffers::{scratch, state};
import package::shared::counts::{
    IS_BREAKER, IS_STOP_TOKEN, IS_SUPPRESSED_FIRST, TOKEN_BITS, counts, entry_address, is_counted, occurrences_address,
};
import package::shared::decay::decayed_penalty;
import package::shared::history::{History, depth_of, end_of, history_token, penalty_start};
import package::shared::key::{Place, place};
import package::shared::penalty::{apply_repetition, count_penalty, f32_add, f32_sub};
import package::shared::row::{Row, existing, raw_key};
import package::shared::wide::{U64, U64_ZERO, count_bits64, leading_zeros64, shr64};
import package::shared::workgroup::{share_word, shared_word, workgroup_sum};

// For each draft, the token that it brings into the penalties' window and the one that it pushes
// out, or NONE, and whether the second had added to its frequency.
var<workgroup> window_changes: array<vec3<u32>, MOST_DRAFTS>;

fn list_window_changes(history: History, record: SequenceRecord, thread: u32) {
    if thread < depth_of(history) {
        let entering = history.length + thread;
        let window = record.program.penalty_window;
        var change = vec3(history_token(history, entering), NONE, 0u);
        if penalty_start(record, entering + 1u) > penalty_start(record, entering) {
            change.y = history_token(history, entering - window);
            change.z = u32(is_counted(record, entering - window));
        }
        window_changes[thread] = change;
    }
    workgroupBarrier();
}

// The number of tokens after the last of DRY's breakers.
fn since_breaker(record: SequenceRecord, history: History) -> u32 {
    let drafted = record.counted.draft_breakers & history.ancestors;
    let later = shr64(history.ancestors, (63u - leading_zeros64(drafted)) & 63u);
    return select(end_of(history) - record.counted.breaker_end, count_bits64(later) - 1u, any(drafted != U64_ZERO));
}

@group(2) @binding(2) var<storage, read> host_masks: array<u32>;
@group(2) @binding(3) var<storage, read> device_masks: array<u32>;

// A word of all the row's masks together.
fn allowed_word(task: ScanTask, block: u32) -> u32 {
    var word = ALL_BITS;
    if task.allowed != NONE {
        word = state[task.allowed + block];
    }
    if task.grammar != NONE {
        word &= scratch[task.grammar + block];
    }
    if task.mask.place == MASK_IN_PLAN {
        word &= host_masks[task.mask.start + block];
    } else if task.mask.place == MASK_IN_ARRAY {
        word &= device_masks[task.mask.start + block];
    } else if task.mask.place == MASK_IN_SCRATCH {
        word &= scratch[task.mask.start + block];
    }
    return word;
}

// Whether `min_tokens` masks the stop tokens: not if nothing else is allowed. All threads make the call.
fn masks_stops(task: ScanTask, record: SequenceRecord, position: u32, row: Row, thread: u32) -> bool {
    var is_early = position < record.program.min_tokens;
    if has(task.view.flags, FLAG_MAY_ONLY_STOP) {
        let stops = record.program.stop_tokens;
        var others = 0u;
        for (var block = thread; is_early & (block * BLOCK < row.vocab); block += THREADS) {
            others += countOneBits(allowed_word(task, block) & existing(row, block * BLOCK));
        }
        for (var index = thread; is_early & (index < stops.count); index += THREADS) {
            let token = state[stops.start + index];
            others -= (allowed_word(task, token / BLOCK) >> (token % BLOCK)) & 1u;
        }
        is_early = workgroup_sum(U64(others, 0u), thread).x != 0u;
    }
    return is_early;
}

fn load_occurrences(at: u32) -> Occurrences {
    let mass = U64(atomicLoad(&counts[at + OCCURRENCES_MASS]), atomicLoad(&counts[at + OCCURRENCES_MASS + 1u]));
    return Occurrences(mass, atomicLoad(&counts[at + OCCURRENCES_OLDEST]), atomicLoad(&counts[at + OCCURRENCES_COUNT]));
}

// What all the entries of a row share.
struct Adjusting {
    depth: u32,
    since_breaker: u32,
    // An entry with one of these bits is masked.
    masked_traits: u32,
}

// All threads make the call.
fn adjusting_new(task: ScanTask, record: SequenceRecord, history: History, depth: u32, row: Row, thread: u32) -> Adjusting {
    var since = history.length - record.counted.breaker_end;
    if task.draw_row > 0u {
        list_window_changes(history, record, thread);
        since = since_breaker(record, history);
    }
    if record.program.spread_breakers.count != 0u {
        since = min(since, history.length + depth - atomicLoad(&counts[task.table.spread_ends + task.draw_row]));
    }
    let position = history.length + depth - record.progress.prompt;
    let stops = select(0u, IS_STOP_TOKEN, masks_stops(task, record, position, row, thread));
    // Nearly every count is below THREADS, so a thread works out the penalty for each of those.
    share_word(count_penalty(record.program.penalties, thread), thread);
    return Adjusting(depth, since, stops | select(0u, IS_SUPPRESSED_FIRST, position == record.program.suppressed_at));
}

fn adjusted_place(task: ScanTask, record: SequenceRecord, row: Row, adjusting: Adjusting, index: u32) -> Place {
    let program = record.program;
    let traits = atomicLoad(&counts[entry_address(task.table, index, ENTRY_TOKEN)]);
    let token = traits & TOKEN_BITS;
    var key = raw_key(row, token);
    var seen = 0u;
    var counted = 0u;
    if program.penalty_window != 0u {
        counted = atomicLoad(&counts[entry_address(task.table, index, ENTRY_COUNTED)]);
        // Without drafts it only matters whether the token was seen, and a counted one was.
        seen = counted;
        if (counted == 0u) | (adjusting.depth != 0u) {
            seen = atomicLoad(&counts[entry_address(task.table, index, ENTRY_SEEN)]);
        }
    }
    var mark = 0u;
    if task.marks != NONE {
        mark = atomicLoad(&counts[task.marks + index]);
    }
    var is_masked = (key == KEY_MASKED) | (mark == BANNED) | has(traits, adjusting.masked_traits)
        | !has(allowed_word(task, token / BLOCK), 1u << (token % BLOCK));

    for (var draft = 0u; draft < adjusting.depth; draft++) {
        let change = window_changes[draft];
        seen += u32(change.x == token) - u32(change.y == token);
        counted += u32(change.x == token) - select(0u, change.z, change.y == token);
    }
    if index < program.biases.count {
        let bias = state[program.biases.start + 2u * index + 1u];
        is_masked |= bias == KEY_MASKED;
        key = f32_add(key, bias);
    }
    if seen != 0u {
        var amount: u32;
        if program.decay.horizon == 0u {
            amount = shared_word(counted % THREADS);
            if counted >= THREADS {
                amount = count_penalty(program.penalties, counted);
            }
        } else {
            let near = load_occurrences(occurrences_address(task.table, task.marks, index));
            amount = decayed_penalty(program.penalties, program.decay, near, counted);
        }
        key = f32_sub(apply_repetition(program.penalties, key), amount);
    }
    let repeat = min(mark - 1u, adjusting.since_breaker);
    if (mark != 0u) & (repeat >= program.dry_allowed) & !has(traits, IS_BREAKER) {
        key = f32_sub(key, state[program.dry_amounts + min(repeat - program.dry_allowed, DRY_LARGEST_EXPONENT)]);
    }
    return place(select(key, KEY_MASKED, is_masked), token);
}
