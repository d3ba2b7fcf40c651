// Reading a sequence's paged history, the drafts that follow it.

import package::abi::{
    List, MOST_DRAFTS, MU_UNSET, PAGE, ROW_IDS_ANCESTORS, ROW_IDS_DRAFT, ROW_IDS_PARENT, ROW_IDS_WORDS,
    SEQUENCE_RECORD_WORDS, STATUS_HISTORY_FULL, STATUS_LENGTH, STATUS_RUNNING, SequenceRecord,
};
import package::shared::bits::{LANES, component, max4};
import package::shared::buffers::{pages, scratch, state};
import package::shared::wide::{U64, U64_ZERO, count_bits64, nth_bit64};

// The history as one row sees it.
struct History {
    sequence: u32,
    // The number of tokens in its pages. Later ones are drafts, from the `RowIds` of the draw.
    length: u32,
    ids: u32,
    ancestors: U64,
}

fn ancestors_of(ids: u32, draw_row: u32) -> U64 {
    var ancestors = U64_ZERO;
    if draw_row > 0u {
        let at = ids + draw_row * ROW_IDS_WORDS + ROW_IDS_ANCESTORS;
        ancestors = U64(scratch[at], scratch[at + 1u]);
    }
    return ancestors;
}

// `ids` are those of the draw's first row.
fn history_of(sequence: u32, record: SequenceRecord, ids: u32, draw_row: u32) -> History {
    return History(sequence, record.progress.length, ids, ancestors_of(ids, draw_row));
}

// The number of drafts that the row sees.
fn depth_of(history: History) -> u32 {
    return count_bits64(history.ancestors);
}

fn end_of(history: History) -> u32 {
    return history.length + depth_of(history);
}

// A page holds its tokens, and PAGE words on, the value of mirostat's mu after each.
fn page_address(sequence: u32, index: u32) -> u32 {
    return state[sequence + SEQUENCE_RECORD_WORDS + index / PAGE] + index % PAGE;
}

fn stored_token(sequence: u32, index: u32) -> u32 {
    return pages[page_address(sequence, index)];
}

fn stored_quad(sequence: u32, indices: vec4<u32>) -> vec4<u32> {
    return vec4(
        stored_token(sequence, indices.x), stored_token(sequence, indices.y),
        stored_token(sequence, indices.z), stored_token(sequence, indices.w),
    );
}

fn draft_token(ids: u32, node: u32) -> u32 {
    return scratch[ids + node * ROW_IDS_WORDS + ROW_IDS_DRAFT];
}

// The row whose token this draft guesses.
fn parent_row(ids: u32, node: u32) -> u32 {
    return scratch[ids + node * ROW_IDS_WORDS + ROW_IDS_PARENT] + 1u;
}

// The scan reads the history in many places, so it looks each of the row's drafts up once.
var<workgroup> seen_drafts: array<u32, MOST_DRAFTS>;

// All threads make the call.
fn share_drafts(history: History, thread: u32) {
    if thread < depth_of(history) {
        seen_drafts[thread] = draft_token(history.ids, nth_bit64(history.ancestors, thread));
    }
    workgroupBarrier();
}

// The draft at this depth of the row's branch.
@if(SCAN)
fn seen_draft(history: History, depth: u32) -> u32 {
    return seen_drafts[depth];
}
@else
fn seen_draft(history: History, depth: u32) -> u32 {
    return draft_token(history.ids, nth_bit64(history.ancestors, depth));
}

fn history_token(history: History, index: u32) -> u32 {
    var token: u32;
    if index < history.length {
        token = stored_token(history.sequence, index);
    } else {
        token = seen_draft(history, index - history.length);
    }
    return token;
}

fn history_quad(history: History, indices: vec4<u32>) -> vec4<u32> {
    var tokens = stored_quad(history.sequence, min(indices, vec4(max(history.length, 1u) - 1u)));
    if max4(indices) >= history.length {
        for (var lane = 0u; lane < 4u; lane++) {
            let index = component(indices, lane);
            tokens = vec4(tokens.yzw, select(seen_draft(history, max(index, history.length) - history.length), tokens.x, index < history.length));
        }
    }
    return tokens;
}

// The index from which a window covers `count` tokens.
fn window_start(count: u32, window: u32) -> u32 {
    return count - min(count, window);
}

// The index from which the penalties see a history of this length.
fn penalty_start(record: SequenceRecord, length: u32) -> u32 {
    let first = select(0u, record.progress.prompt, record.program.spares_prompt != 0u);
    return max(window_start(length, record.program.penalty_window), first);
}

// Why the sequence could not draw after `depth` more tokens, or STATUS_RUNNING.
fn obstacle(record: SequenceRecord, depth: u32) -> u32 {
    let progress = record.progress;
    let full = select(STATUS_RUNNING, STATUS_HISTORY_FULL, progress.length + depth >= progress.capacity);
    let spent = select(full, STATUS_LENGTH, progress.length + depth - progress.prompt >= record.program.max_tokens);
    return select(progress.status, spent, progress.status == STATUS_RUNNING);
}

// The mu that mirostat works with, given the one stored after the last token.
fn current_mu(record: SequenceRecord, stored: u32) -> u32 {
    return select(stored, record.program.starting_mu, stored == MU_UNSET);
}

// Whether the history's tokens from `start` to `end` finish with these.
fn ends_with(history: History, start: u32, end: u32, tokens: List) -> bool {
    var matches = tokens.count <= end - start;
    for (var done = 0u; matches & (done < tokens.count); done += 4u) {
        let back = min(vec4(done + 1u) + LANES, vec4(tokens.count));
        let at = tokens.start + tokens.count - back;
        matches = all(history_quad(history, end - back) == vec4(state[at.x], state[at.y], state[at.z], state[at.w]));
    }
    return matches;
}

// The last token, for a look-up, which must stay in range after an empty prompt or a placeholder.
fn next_input(sequence: u32, length: u32, vocab: u32) -> u32 {
    let token = stored_token(sequence, max(length, 1u) - 1u);
    return select(0u, token, (length > 0u) & (token < vocab));
}
