// One workgroup finds where a row's latest thought starts and closes. It searches only the tokens that
// are new since the last step. Twin of src/text/thought.rs.

import package::abi::{List, NONE, SequenceRecord, THREADS, Thought};
import package::shared::buffers::state;
import package::shared::history::{History, end_of, ends_with, history_token};
import package::shared::runs::run_tokens;
import package::shared::workgroup::workgroup_max;

const START = 0u;
const END = 1u;

fn is_open(thought: Thought) -> bool {
    return (thought.after_start != 0u) & (thought.close == 0u);
}

// The index from which stops can match.
fn answer_start(thought: Thought, record: SequenceRecord) -> u32 {
    return select(max(thought.close / 2u - thought.close % 2u, record.progress.prompt), thought.searched, is_open(thought));
}

fn is_listed(sorted: List, token: u32) -> bool {
    var first = sorted.start;
    for (var count = sorted.count; count > 1u; count -= count / 2u) {
        first += select(0u, count / 2u, state[first + count / 2u] <= token);
    }
    return (sorted.count != 0u) & (state[first] == token);
}

// A `Thought`'s `close` if the token before `end` closes a thought from `start`, or else NONE.
fn close_at(record: SequenceRecord, history: History, start: u32, end: u32) -> u32 {
    let markers = record.program.markers;
    var close = NONE;
    for (var marker = END; marker < markers.count; marker++) {
        if ends_with(history, start, end, run_tokens(markers, marker)) {
            close = min(close, 2u * end + u32(marker != END));
        }
    }
    if end <= record.progress.prompt {
        close = select(close, 2u * end, is_listed(record.program.stop_tokens, history_token(history, end - 1u)));
    }
    return close;
}

// All threads make the call.
fn find_thought(record: SequenceRecord, history: History, thread: u32) -> Thought {
    var known = record.thought;
    // A rewind has removed the start that was known, so the search starts again.
    if known.after_start > known.searched {
        known = Thought();
    }
    let last = select(end_of(history), 0u, record.program.markers.count == 0u);
    var start = 0u;
    for (var end = known.searched + 1u + thread; end <= last; end += THREADS) {
        start = select(start, end, ends_with(history, 0u, end, run_tokens(record.program.markers, START)));
    }
    start = max(workgroup_max(start, thread), known.after_start);
    let is_closed = (start == known.after_start) & (known.close != 0u) & (known.close / 2u <= known.searched);
    var close = NONE;
    for (var end = max(known.searched, start) + 1u + thread; (start != 0u) & !is_closed & (close == NONE) & (end <= last); end += THREADS) {
        close = close_at(record, history, start, end);
    }
    close = ~workgroup_max(~close, thread);
    return Thought(end_of(history), start, select(select(close, 0u, close == NONE), known.close, is_closed));
}

// The token that would complete this marker now, or NONE.
fn awaited_token(record: SequenceRecord, history: History, thought: Thought, marker: u32) -> u32 {
    var token = NONE;
    if (marker < record.program.markers.count) & ((marker == START) | is_open(thought)) {
        let tokens = run_tokens(record.program.markers, marker);
        let start = select(thought.after_start, 0u, marker == START);
        if ends_with(history, start, thought.searched, List(tokens.start, tokens.count - 1u)) {
            token = state[tokens.start + tokens.count - 1u];
        }
    }
    return token;
}
