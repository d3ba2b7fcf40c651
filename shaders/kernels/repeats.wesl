// Marks the tokens that would extend a repeat, for DRY and the n-gram ban. Each thread has one
// shift, and keeps count of how many of the history's last tokens equal those so much earlier.

import package::abi::{BANNED, CountTask, Header, SequenceRecord, THREADS, load_sequence_record};
import package::shared::buffers::state;
import package::shared::counts::{counts, mark_token};
import package::shared::history::{History, draft_token, history_token, page_address};

struct Plan {
    header: Header,
    tasks: array<CountTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

// Only the tokens since the last step are compared. If all match, the stored count carries on.
fn match_length(task: CountTask, record: SequenceRecord, shift: u32) -> u32 {
    let length = record.progress.length;
    let earlier = record.counted.earlier_length;
    let longest = record.program.longest_match;
    let stored = atomicLoad(&counts[task.table.matches + shift - 1u]);
    let most = min(min(length - earlier, length - min(shift, length)), longest);
    var matched = 0u;
    while matched < most {
        let index = length - 1u - matched;
        if state[page_address(task.sequence, index)] != state[page_address(task.sequence, index - shift)] {
            break;
        }
        matched++;
    }
    return min(matched + select(0u, stored, (matched == length - earlier) & (shift < earlier)), longest);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let record = load_sequence_record(task.sequence);
    let program = record.program;
    let history = History(task.sequence, record.progress.length, task.ids);
    let shift = id.x * THREADS + thread + 1u;
    if shift > min(program.match_window, history.length + task.last_depth) {
        return;
    }
    var matched = match_length(task, record, shift);
    atomicStore(&counts[task.table.matches + shift - 1u], matched);

    for (var end = max(history.length, shift); end <= history.length + task.last_depth; end++) {
        let depth = end - history.length;
        let token = history_token(history, end - shift);
        let in_window = min(matched, program.dry_window - min(shift, program.dry_window));
        let is_banned = (program.ngram != 0u) & (matched + 1u >= program.ngram);
        if (depth >= task.first_depth) & (is_banned | (in_window >= program.dry_allowed)) {
            mark_token(task, depth, token, select(in_window, BANNED, is_banned));
        }
        if depth < task.last_depth {
            matched = select(0u, matched + 1u, draft_token(task.ids, depth) == token);
        }
    }
}
