// One thread adds the weight of one token of the history, by its age, to its entry's occurrences in
// one row. The sums are exact, so the order of threads cannot matter.
//
// Reads: the history, and the table in `counts`.
// Writes: each entry's `Occurrences` in `counts`.

import package::abi::{
    CountTask, Header, OCCURRENCES_COUNT, OCCURRENCES_MASS, OCCURRENCES_OLDEST, THREADS, load_sequence_record,
};
import package::shared::counts::{counts, find_entry, is_counted, occurrences_address};
import package::shared::decay::aged_weight;
import package::shared::history::{end_of, history_of, history_token};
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
    let decay = record.program.decay;
    let history = history_of(task.sequence, record, task.ids, task.first_row);
    let age = id.x * THREADS + thread;
    let index = end_of(history) - 1u - age;
    if is_late() | (age >= min(min(decay.horizon, record.program.penalty_window), end_of(history))) | !is_counted(record, index) {
        return;
    }
    let token = history_token(history, index);
    if token < plan.header.vocab {
        let at = occurrences_address(task.table, task.marks, find_entry(task.table, token));
        let mass = aged_weight(decay, age);
        let before = atomicAdd(&counts[at + OCCURRENCES_MASS], mass.x);
        atomicAdd(&counts[at + OCCURRENCES_MASS + 1u], mass.y + u32(before + mass.x < before));
        atomicMax(&counts[at + OCCURRENCES_OLDEST], age);
        atomicAdd(&counts[at + OCCURRENCES_COUNT], 1u);
    }
}
