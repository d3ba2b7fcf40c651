// One workgroup finds where a row's answer stands in its grammar, from the sequence's latest checkpoint.
// Twin of src/text/answer.rs.

import package::abi::{
    AnswerTask, CHECKPOINTS, CHECKPOINT_HAS_TEXT, CHECKPOINT_INDEX, CHECKPOINT_IS_THINKING, CHECKPOINT_ROW,
    CHECKPOINT_SEEN, CHECKPOINT_TOKENS, FLAG_THINKS, LINK_START, List, NONE, Runs, STACKED_CHECKPOINT_WORDS,
    SequenceRecord, TEXT_IS_SPECIAL, THREADS, Thought,
};
import package::shared::automaton::{Spelling, bytes_from, cursor, cursor_word, move_cursor, row_of_link, walk_from_cursor, walked};
import package::shared::bits::{LANES, has, max4};
import package::shared::buffers::{scratch, state};
import package::shared::history::{History, end_of, history_token};
import package::shared::runs::run_tokens;
import package::shared::thought::{END, START, find_thought, is_listed, is_open};
import package::shared::wide::U64_ZERO;
import package::shared::workgroup::agreed;

// The token that would go on with the start of a thought, or NONE, and whether more is to be read.
var<workgroup> reading: array<atomic<u32>, 2>;

// A thread reads so many bytes and tokens, and then another takes over. Lavapipe limits each one's loops.
const LEG = 2048u;
const FOUR_SPACES = 0x20202020u;

fn awaited_start() -> u32 {
    return atomicLoad(&reading[0]);
}

// A special token has its name if a tag names it, but only outside JSON.
fn spelling_at(task: AnswerTask, token: u32, depth: u32) -> Spelling {
    let offset = task.text_offsets + token;
    let text = vec2(state[offset], state[offset + 1u]);
    let bounds = text & vec2(~TEXT_IS_SPECIAL);
    var spelling = Spelling(bounds.y - bounds.x, bytes_from(bounds.x), 0u, offset);
    // An indent: a line feed or a space, and then spaces.
    if (spelling.head == FOUR_SPACES) | (spelling.head == FOUR_SPACES - 0x20u + 0x0au) {
        spelling.blanks = 4u;
        while (spelling.blanks < spelling.length) & (bytes_from(bounds.x + spelling.blanks) == FOUR_SPACES) {
            spelling.blanks += 4u;
        }
        spelling.blanks = min(spelling.blanks, spelling.length);
    }
    if has(text.x, TEXT_IS_SPECIAL) {
        let is_named = is_listed(List(task.tag_tokens, task.tag_token_count), token);
        spelling.length = select(0u, spelling.length, is_named & (depth == 0u));
    }
    return spelling;
}

struct Markers {
    // The first that stands whole at an index, or NONE, and its tokens.
    whole: u32,
    length: u32,
    // The next token of one that the rest of the history begins, or NONE.
    next: u32,
}

fn markers_at(markers: Runs, history: History, index: u32, is_thinking: bool) -> Markers {
    var found = Markers(NONE, 0u, NONE);
    let rest = end_of(history) - index;
    for (var marker = 0u; marker < select(min(markers.count, 1u), markers.count, is_thinking); marker++) {
        let tokens = run_tokens(markers, marker);
        var matches = true;
        for (var done = 0u; matches & (done < min(tokens.count, rest)); done++) {
            matches = history_token(history, index + done) == state[tokens.start + done];
        }
        if matches & (tokens.count > rest) {
            found.next = state[tokens.start + rest];
        } else if matches & (found.whole == NONE) {
            found = Markers(marker, tokens.count, found.next);
        }
    }
    return found;
}

// Reads on toward the end, or if it `settles`, until the rest could be the beginning of a marker.
fn read_leg(task: AnswerTask, markers: Runs, history: History, settles: bool) {
    let end = end_of(history);
    var index = cursor_word(CHECKPOINT_INDEX);
    var is_thinking = cursor_word(CHECKPOINT_IS_THINKING) != 0u;
    var has_text = cursor_word(CHECKPOINT_HAS_TEXT) != 0u;
    var awaited = awaited_start();
    var goes_on = true;
    for (var spent = 0u; goes_on & (spent < LEG); spent += 8u) {
        var found = Markers(NONE, 0u, NONE);
        if has(task.flags, FLAG_THINKS) {
            found = markers_at(markers, history, index, is_thinking);
            awaited = select(awaited, found.next, !settles & !is_thinking & !has_text & (awaited == NONE));
        }
        goes_on = (index < end) & !(settles & (found.next != NONE));
        if goes_on {
            is_thinking = select(found.whole == START, is_thinking, found.whole == NONE);
            // Another end is part of the answer.
            if !is_thinking & (found.whole > END) {
                let start = walk_from_cursor();
                let text = spelling_at(task, history_token(history, index), start.kept);
                move_cursor(walked(task.automaton, start, text));
                has_text |= text.length != 0u;
                spent += text.length;
            }
            index += select(1u, found.length, found.whole <= END);
        }
    }
    atomicExchange(&cursor[CHECKPOINT_INDEX], index);
    atomicExchange(&cursor[CHECKPOINT_IS_THINKING], u32(is_thinking));
    atomicExchange(&cursor[CHECKPOINT_HAS_TEXT], u32(has_text));
    atomicExchange(&reading[0], awaited);
    atomicExchange(&reading[1], u32(goes_on));
}

// Fills `cursor` with the latest checkpoint that still holds, or with the start of the answer.
fn load_checkpoint(task: AnswerTask, record: SequenceRecord, late: bool, thread: u32) {
    let starts = task.checkpoints + LANES * STACKED_CHECKPOINT_WORDS;
    let seen = vec4(state[starts.x], state[starts.y], state[starts.z], state[starts.w]);
    let latest = max4(select(vec4(0u), seen, seen <= vec4(record.parsed)));
    var is_thinking = false;
    if has(task.flags, FLAG_THINKS) {
        if agreed(latest == 0u, thread) {
            var fresh = record;
            fresh.thought = Thought();
            is_thinking = is_open(find_thought(fresh, History(task.sequence, record.progress.prompt, 0u, U64_ZERO), thread));
        }
    }
    if thread < STACKED_CHECKPOINT_WORDS {
        var word = select(select(0u, record.progress.prompt, thread == CHECKPOINT_INDEX), u32(is_thinking), thread == CHECKPOINT_IS_THINKING);
        if late {
            word = u32(thread == CHECKPOINT_IS_THINKING);
        } else if latest != 0u {
            word = state[task.checkpoints + latest / CHECKPOINT_TOKENS % CHECKPOINTS * STACKED_CHECKPOINT_WORDS + thread];
        } else if thread == CHECKPOINT_ROW {
            word = row_of_link(task.automaton, state[task.automaton + LINK_START], 0u, 0u);
        }
        atomicExchange(&cursor[thread], word);
    }
    if thread == 0u {
        atomicExchange(&reading[0], NONE);
    }
}

// Leaves the answer's end in `cursor`, and a checkpoint at `saved` in `scratch` unless that is NONE. The
// automaton in a late step's plan may have another owner, so such a row stands in a thought, which needs
// none. All threads make the call.
fn find_standing(task: AnswerTask, record: SequenceRecord, history: History, saved: u32, late: bool, thread: u32) {
    load_checkpoint(task, record, late, thread);
    var settles = saved != NONE;
    var goes_on = true;
    for (var reader = 0u; goes_on; reader = (reader + 8u) % THREADS) {
        workgroupBarrier();
        if (thread == reader) & !late {
            read_leg(task, record.program.markers, history, settles);
        }
        workgroupBarrier();
        goes_on = agreed(!late & (atomicLoad(&reading[1]) != 0u), thread);
        if settles & !goes_on {
            if thread < STACKED_CHECKPOINT_WORDS {
                scratch[saved + thread] = select(cursor_word(thread), history.length, thread == CHECKPOINT_SEEN);
            }
            settles = false;
            goes_on = has(task.flags, FLAG_THINKS);
        }
    }
}
