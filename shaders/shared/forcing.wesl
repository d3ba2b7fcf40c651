// One workgroup of the scan finds out whether a thinking budget or a position forces a row's token.
// It searches only the tokens that are new since the last step. Twin of src/host/thought.rs.

import package::abi::{
    FLAG_COMMITS, ID_SHIFT, KEY_FORCED, KEY_ZERO, List, ROW_IDS_THOUGHT, SEQUENCE_RECORD_THOUGHT, ScanTask,
    SequenceRecord, THOUGHT_AFTER_END, THOUGHT_AFTER_START, THOUGHT_SEARCHED, THREADS, TILE_BEST_WORDS, Thought,
    TileBest, store_thought,
};
import package::shared::bits::{has, low_bits};
import package::shared::buffers::{scratch, state};
import package::shared::history::{History, end_of, ends_with};
import package::shared::key::place;
import package::shared::quad::store_place;
import package::shared::wide::U64_ZERO;
import package::shared::workgroup::workgroup_max;

// The index after the last start and after the last end of a thought, without the drafts and with.
var<workgroup> thought_marks: array<atomic<u32>, 4>;

fn note_mark(history: History, end: u32, tokens: List, cell: u32) {
    if ends_with(history, 0u, end, tokens) {
        atomicMax(&thought_marks[cell + select(2u, 0u, end <= history.length)], end);
    }
}

// Where the row's latest thought starts and ends. Row 0 leaves that for the next step.
fn find_thought(task: ScanTask, record: SequenceRecord, history: History, late: bool, thread: u32) -> vec2<u32> {
    let program = record.program;
    var known = record.thought;
    // A rewind has removed the start or the end that was known, so the search starts again.
    if max(known.after_start, known.after_end) > known.searched {
        known = Thought();
    }
    if thread < 4u {
        atomicStore(&thought_marks[thread], select(known.after_start, known.after_end, thread % 2u == 1u));
    }
    workgroupBarrier();
    let last = select(end_of(history), 0u, program.thought_end.count == 0u);
    for (var end = known.searched + 1u + thread; end <= last; end += THREADS) {
        note_mark(history, end, program.thought_start, 0u);
        note_mark(history, end, program.thought_end, 1u);
    }
    workgroupBarrier();
    storageBarrier();
    let marks = vec2(atomicLoad(&thought_marks[0]), atomicLoad(&thought_marks[1]));
    if !late & (thread == 0u) & has(task.view.flags, FLAG_COMMITS) {
        store_thought(task.sequence + SEQUENCE_RECORD_THOUGHT, Thought(history.length, marks.x, marks.y));
    } else if thread == 0u {
        // `commit` moves this to the sequence's record, which the draw's other rows are still reading.
        let at = task.view.ids + ROW_IDS_THOUGHT;
        scratch[at + THOUGHT_SEARCHED] = history.length;
        scratch[at + THOUGHT_AFTER_START] = marks.x;
        scratch[at + THOUGHT_AFTER_END] = marks.y;
    }
    return max(marks, vec2(atomicLoad(&thought_marks[2]), atomicLoad(&thought_marks[3])));
}

// Its best has KEY_FORCED if a token is forced. The next `TileBest` is then a list of that token.
fn find_forced(task: ScanTask, record: SequenceRecord, history: History, late: bool, thread: u32) -> TileBest {
    const ID_BITS = 32u - ID_SHIFT;
    let program = record.program;
    let end = end_of(history);
    // The token to force, with its priority in the high bits. The longest begun end marker wins.
    var claim = 0u;
    for (var index = thread; index < program.forced.count; index += THREADS) {
        let at = program.forced.start + 2u * index;
        claim = select(claim, (1u << ID_BITS) | state[at + 1u], state[at] == end - record.progress.prompt);
    }
    let marks = find_thought(task, record, history, late, thread);
    let ending = program.thought_end;
    let is_spent = (marks.x != 0u) & (marks.y < marks.x + ending.count) & (end - marks.x >= program.thought_budget);
    if is_spent & (thread < ending.count) {
        if ends_with(history, marks.x, end, List(ending.start, thread)) {
            claim = ((thread + 2u) << ID_BITS) | state[ending.start + thread];
        }
    }
    claim = workgroup_max(claim, thread);
    let token = claim & low_bits(ID_BITS);
    if thread == 0u {
        store_place(task.view.bests + task.view.scanners * TILE_BEST_WORDS, 0u, place(KEY_ZERO, token));
    }
    return TileBest(select(U64_ZERO, place(KEY_FORCED, token), claim != 0u), 0u, 0u);
}
