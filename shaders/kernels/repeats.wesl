// Marks the tokens that would extend a repeat, for DRY and the n-gram ban. Each thread has four
// shifts, and keeps count of how many of the history's last tokens equal those so much earlier.
//
// Reads: the history, the drafts, and each shift's stored count.
// Writes: those counts and the rows' marks in `counts`.

import package::abi::{
    BANNED, CountTask, Header, NONE, Program, REPEAT_SHIFTS, SequenceRecord, THREADS, load_sequence_record,
};
import package::shared::bits::{LANES, component, has, pack_flags};
import package::shared::buffers::state;
import package::shared::counts::{counts, mark_token};
import package::shared::history::{end_of, history_of, history_token, page_address};
import package::shared::receipt::is_late;

struct Plan {
    header: Header,
    tasks: array<CountTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

// For a shift at which the history's last token matches. Only the tokens since the last step are
// compared: if all match, the stored count carries on, less any tokens that were rewound.
fn match_length(task: CountTask, record: SequenceRecord, shift: u32, stored: u32) -> u32 {
    let length = record.progress.length;
    let counted = record.counted;
    let added = length - counted.kept;
    let carried = select(0u, stored - min(stored, counted.removed), shift < counted.kept);
    let is_whole = (shift < counted.kept) & (counted.removed == 0u);
    let most = min(min(length - shift, record.program.longest_match), select(NONE, added + carried, is_whole));
    var matched = select(1u, max(carried, 1u), added == 0u);
    var goes_on = true;
    while goes_on {
        matched += select(0u, carried, matched == added);
        goes_on = matched < most;
        if goes_on {
            let index = length - 1u - matched;
            goes_on = state[page_address(task.sequence, index)] == state[page_address(task.sequence, index - shift)];
            matched += u32(goes_on);
        }
    }
    return min(matched, most);
}

// BANNED, or the length of the repeat for DRY, or 0 if the token at this shift needs no mark.
fn mark_of(program: Program, shift: u32, matched: u32) -> u32 {
    let in_window = min(matched, program.dry_window - min(shift, program.dry_window));
    let is_banned = (program.ngram != 0u) & (matched + 1u >= program.ngram);
    return select(select(0u, in_window, in_window >= program.dry_allowed), BANNED, is_banned);
}

// A row's match runs back through its drafts, and if it takes all, on into the history.
fn mark_drafted_rows(task: CountTask, record: SequenceRecord, shift: u32, at_history_end: u32) {
    for (var draw_row = max(task.first_row, 1u); draw_row <= task.last_row; draw_row++) {
        let history = history_of(task.sequence, record, task.ids, draw_row);
        let end = end_of(history);
        if shift <= end {
            var index = end;
            var goes_on = true;
            while goes_on & (index > max(history.length, shift)) {
                goes_on = history_token(history, index - 1u) == history_token(history, index - 1u - shift);
                index -= u32(goes_on);
            }
            let mark = mark_of(record.program, shift, end - index + select(0u, at_history_end, index == history.length));
            if mark != 0u {
                mark_token(task, plan.header.vocab, draw_row, history_token(history, end - shift), mark);
            }
        }
    }
}

// The token this far before the history's end, or else the first.
fn token_back(task: CountTask, length: u32, back: u32) -> u32 {
    return state[page_address(task.sequence, length - min(back, length))];
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let record = load_sequence_record(task.sequence);
    let length = record.progress.length;
    let shifts = vec4(id.x * REPEAT_SHIFTS + 4u * thread + 1u) + LANES;
    let widest = min(record.program.match_window, length + task.last_row);
    if is_late() | (shifts.x > widest) {
        return;
    }
    let at = task.table.matches + shifts - 1u;
    let stored = vec4(atomicLoad(&counts[at.x]), atomicLoad(&counts[at.y]), atomicLoad(&counts[at.z]), atomicLoad(&counts[at.w]));
    let before = vec4(
        token_back(task, length, shifts.x + 1u), token_back(task, length, shifts.y + 1u),
        token_back(task, length, shifts.z + 1u), token_back(task, length, shifts.w + 1u),
    );
    let following = vec4(token_back(task, length, shifts.x), before.xyz);
    let does_match = (before == vec4(token_back(task, length, 1u))) & (shifts < vec4(length));
    let marks_all = (task.last_row > 0u) | (record.program.ngram == 1u);
    let has_work = (does_match | (stored != vec4(0u)) | vec4(marks_all)) & (shifts <= vec4(widest));

    // When the text loops, neighbouring shifts all lead to one token. It is marked once.
    var marked = vec2(NONE, 0u);
    for (var lanes = pack_flags(has_work, 0u); lanes != 0u; lanes &= lanes - 1u) {
        let lane = firstTrailingBit(lanes);
        let shift = shifts.x + lane;
        var matched = 0u;
        if has(pack_flags(does_match, 0u), 1u << lane) {
            matched = match_length(task, record, shift, component(stored, lane));
        }
        atomicStore(&counts[at.x + lane], matched);
        let mark = vec2(component(following, lane), mark_of(record.program, shift, matched));
        if (task.first_row == 0u) & (shift <= length) & (mark.y > select(0u, marked.y, mark.x == marked.x)) {
            mark_token(task, plan.header.vocab, 0u, mark.x, mark.y);
            marked = mark;
        }
        if task.last_row > 0u {
            mark_drafted_rows(task, record, shift, matched);
        }
    }
}
