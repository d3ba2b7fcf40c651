// One thread bans a bad word's last token in one row, if the history ends with the rest of the word.
//
// Reads: the history, the drafts and the sequence's bad words.
// Writes: a ban in the row's marks in `counts`.

import package::abi::{BANNED, CountTask, Header, THREADS, load_sequence_record};
import package::shared::counts::mark_token;
import package::shared::history::{awaits_run, history_of, last_of_run};
import package::shared::receipt::is_late;

struct Plan {
    header: Header,
    tasks: array<CountTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let record = load_sequence_record(task.sequence);
    let words = record.program.bad_words;
    let history = history_of(task.sequence, record, task.ids, task.first_row);
    let word = id.x * THREADS + thread;
    if is_late() | (word >= words.count) {
        return;
    }
    if awaits_run(history, 0u, words, word) {
        mark_token(task, plan.header.vocab, task.first_row, last_of_run(words, word), BANNED);
    }
}
