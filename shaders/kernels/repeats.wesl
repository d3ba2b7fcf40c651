// Marks the tokens that would extend a repeat, for DRY and the n-gram ban. Each thread has four
// shifts, and keeps count of how many of the history's last tokens equal those so much earlier.
//
// Reads: the history, and each shift's stored count.
// Writes: those counts and the first row's marks in `counts`.

import package::abi::{CountTask, Header, NONE, REPEAT_SHIFTS, SequenceRecord, THREADS, load_sequence_record};
import package::shared::bits::{LANES, component, has, pack_flags};
import package::shared::counts::{counts, mark_token, repeat_mark};
import package::shared::history::{stored_quad, stored_token};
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
            // Four tokens at a time, but never past the point at which the stored count takes over.
            let count = min(select(most, min(added, most), matched < added) - matched, 4u);
            let indices = length - 1u - matched - min(LANES, vec4(count - 1u));
            let differing = pack_flags(stored_quad(task.sequence, indices) != stored_quad(task.sequence, indices - shift), 0u);
            matched += min(firstTrailingBit(differing), count);
            goes_on = differing == 0u;
        }
    }
    return min(matched, most);
}

// The token this far before the history's end, or else the first.
fn token_back(task: CountTask, length: u32, back: u32) -> u32 {
    return stored_token(task.sequence, length - min(back, length));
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
    let marks_all = (record.program.ngram == 1u) | (record.program.dry_allowed == 0u);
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
        let mark = vec2(component(following, lane), repeat_mark(record.program, length, shift, matched));
        if (task.first_row == 0u) & (shift <= length) & (mark.y > select(0u, marked.y, mark.x == marked.x)) {
            mark_token(task, plan.header.vocab, 0u, mark.x, mark.y);
            marked = mark;
        }
    }
}
