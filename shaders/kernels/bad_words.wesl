// Bans a bad word's last token in one row, if the history ends with the rest of the word. A thread
// compares a short word, or a piece of a long one.
//
// Reads: the history, the drafts and the sequence's bad words.
// Writes: a ban in the row's marks in `counts`.

import package::abi::{BANNED, CountTask, Header, THREADS, load_sequence_record};
import package::shared::counts::mark_token;
import package::shared::history::history_of;
import package::shared::receipt::is_late;
import package::shared::runs::{Piece, compare_piece, last_of_run, piece_count};

struct Plan {
    header: Header,
    tasks: array<CountTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

// Whether any piece of a word differs. A workgroup's words are consecutive, so each has its own.
var<workgroup> differences: array<atomic<u32>, THREADS>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let record = load_sequence_record(task.sequence);
    let words = record.program.bad_words;
    let history = history_of(task.sequence, record, task.ids, task.first_row);
    atomicExchange(&differences[thread], 0u);
    var piece: Piece;
    if !is_late() & (id.x * THREADS + thread < piece_count(words)) {
        piece = compare_piece(history, 0u, words, id.x * THREADS + thread);
    }
    workgroupBarrier();
    if piece.differs {
        atomicOr(&differences[piece.run % THREADS], 1u);
    }
    workgroupBarrier();
    if piece.is_first & (atomicLoad(&differences[piece.run % THREADS]) == 0u) {
        mark_token(task, plan.header.vocab, task.first_row, last_of_run(words, piece.run), BANNED);
    }
}
