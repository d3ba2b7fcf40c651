// `repeats` for the rows of drafts. A thread has one shift. A row's repeat runs back through its
// drafts to the deepest that differs at that shift, and if none does, on into the history.
//
// Reads: the history, the drafts, and each shift's count from `repeats`.
// Writes: the rows' marks in `counts`.

import package::abi::{BANNED, CountTask, Header, ID_SHIFT, MOST_DRAFTS, THREADS, load_sequence_record};
import package::shared::bits::GOLDEN_RATIO;
import package::shared::counts::{counts, mark_token, repeat_mark};
import package::shared::history::{ancestors_of, draft_token, stored_token};
import package::shared::receipt::is_late;
import package::shared::wide::{U64, U64_ONE, U64_ZERO, count_bits64, leading_zeros64, nth_bit64, shl64, shr64};

struct Plan {
    header: Header,
    tasks: array<CountTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

// Each draft's token, and in yz the drafts up to it.
var<workgroup> nodes: array<vec3<u32>, MOST_DRAFTS>;
// The tokens of history that this workgroup's shifts can reach, the latest first.
var<workgroup> reached: array<u32, THREADS + MOST_DRAFTS>;

// When the text loops, most shifts mark the same few tokens. So each row keeps its highest marks here,
// as a token above a length, and only one that another token displaces goes to `counts` at once.
const KEPT_BITS = 3u;
var<workgroup> kept_marks: array<atomic<u32>, (MOST_DRAFTS << KEPT_BITS)>;
const LONGEST_MARK = (1u << ID_SHIFT) - 1u;

fn store_mark(task: CountTask, node: u32, kept: u32) {
    let length = kept & LONGEST_MARK;
    mark_token(task, plan.header.vocab, node + 1u, kept >> ID_SHIFT, select(length, BANNED, length == LONGEST_MARK));
}

// Returns the mark that finds no place, or 0.
fn keep_mark(node: u32, token: u32, length: u32) -> u32 {
    let place = (node << KEPT_BITS) | ((token * GOLDEN_RATIO) >> (32u - KEPT_BITS));
    let own = (token << ID_SHIFT) | min(length, LONGEST_MARK);
    var earlier = atomicLoad(&kept_marks[place]);
    if earlier < own {
        earlier = atomicMax(&kept_marks[place], own);
    }
    return select(min(earlier, own), 0u, (earlier >> ID_SHIFT) == token);
}

// The token that stands `shift` before the draft at this depth of a branch.
fn shifted_token(branch: U64, depth: u32, shift: u32, thread: u32) -> u32 {
    var token = reached[thread + MOST_DRAFTS - depth];
    if depth >= shift {
        var node = depth - shift;
        // In a line of drafts, a node's index is its depth.
        if count_bits64(branch) + leading_zeros64(branch) != 64u {
            node = nth_bit64(branch, node);
        }
        token = nodes[node].x;
    }
    return token;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let record = load_sequence_record(task.sequence);
    let length = record.progress.length;
    let shift = id.x * THREADS + thread + 1u;
    let has_work = !is_late() & (shift <= min(record.program.match_window, length + task.last_row));
    if thread < task.last_row {
        nodes[thread] = vec3(draft_token(task.ids, thread), ancestors_of(task.ids, thread + 1u));
    }
    for (var index = thread; index < THREADS + MOST_DRAFTS; index += THREADS) {
        let back = max(id.x * THREADS + index + 1u, MOST_DRAFTS + 1u) - MOST_DRAFTS;
        reached[index] = stored_token(task.sequence, length - min(back, length));
    }
    for (var place = thread; place < (task.last_row << KEPT_BITS); place += THREADS) {
        atomicExchange(&kept_marks[place], 0u);
    }
    let at_history_end = atomicLoad(&counts[task.table.matches + select(0u, shift - 1u, has_work)]);
    workgroupBarrier();

    var differing = U64_ZERO;
    for (var node = 0u; has_work & (node < task.last_row); node++) {
        let branch = nodes[node].yz;
        let depth = count_bits64(branch);
        if (shift >= length + depth) | (shifted_token(branch, depth - 1u, shift, thread) != nodes[node].x) {
            differing |= shl64(U64_ONE, node);
        }
        var matched = depth + at_history_end;
        if any((differing & branch) != U64_ZERO) {
            matched = count_bits64(shr64(branch, 63u - leading_zeros64(differing & branch))) - 1u;
        }
        let mark = repeat_mark(record.program, length + depth, shift, matched);
        if (mark != 0u) & (shift <= length + depth) & (node + 1u >= task.first_row) {
            let token = shifted_token(branch, depth, shift, thread);
            var displaced = 0u;
            if token < plan.header.vocab {
                displaced = keep_mark(node, token, mark);
            }
            if displaced != 0u {
                store_mark(task, node, displaced);
            }
        }
    }
    workgroupBarrier();
    for (var place = thread; place < (task.last_row << KEPT_BITS); place += THREADS) {
        let kept = atomicLoad(&kept_marks[place]);
        if kept != 0u {
            store_mark(task, place >> KEPT_BITS, kept);
        }
    }
}
