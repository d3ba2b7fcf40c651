// One workgroup finds what a history has begun: the letters of stop strings up to which its text ends
// with them, and the stop sequences, markers and repetitions that lack only their last token. The scan
// does this beside its read, so that the kernel that draws has only the new token to look at.

import package::abi::{
    FLAG_STOP_STRINGS, ID_SHIFT, LETTER_IS_LAST, LOOKBACK_HELD, LOOKBACK_IS_THINKING, LOOKBACK_MARKERS,
    LOOKBACK_PATTERNS, LOOKBACK_RUNS, MOST_MARKERS, NONE, Program, ROW_STATE_WORDS, STATUS_RUNNING, STRING_BYTES,
    SequenceRecord, THREADS, Thought, View,
};
import package::shared::bits::{LANES, has, low_bits};
import package::shared::buffers::{scratch, state};
import package::shared::history::{History, end_of, history_quad, history_token};
import package::shared::letters::{facts_of_letter, letter_number, text_byte, text_of};
import package::shared::runs::{compare_piece, piece_count};
import package::shared::thought::{answer_start, awaited_token, is_open};
import package::shared::workgroup::{share_word, shared_word};

// The text's last bytes. The first word has the last four.
var<workgroup> text_end: array<atomic<u32>, STRING_BYTES / 4u>;
// The bytes in each group of the last tokens, which shorten the search for a byte's token.
const GROUP = 16u;
var<workgroup> group_lengths: array<atomic<u32>, THREADS / GROUP>;
// A bit for each letter that is begun, and from LOOKBACK_RUNS on, for each stop sequence that is not. The
// last word has the bytes to hold back.
var<workgroup> findings: array<atomic<u32>, LOOKBACK_HELD + 1u>;

// Stands for a byte before the text's start. UTF-8 never has it, so it matches no letter.
const NO_BYTE = 0xffu;

// The byte that has `after` others behind it. Each of the last tokens' threads has shared its id and length.
fn byte_from_end(program: Program, after: u32) -> u32 {
    var left = after;
    var index = 0u;
    var goes_on = true;
    while goes_on & (index < THREADS) {
        let length = atomicLoad(&group_lengths[index / GROUP]);
        goes_on = left >= length;
        left -= select(0u, length, goes_on);
        index += select(0u, GROUP, goes_on);
    }
    var token = 0u;
    for (goes_on = index < THREADS; goes_on; index++) {
        token = shared_word(index);
        goes_on = left >= (token & low_bits(ID_SHIFT));
        left -= select(0u, token & low_bits(ID_SHIFT), goes_on);
    }
    var byte = NO_BYTE;
    if token != 0u {
        byte = text_byte(text_of(program, token >> ID_SHIFT).y - 1u - left);
    }
    return byte;
}

// Whether the text ends with a string up to this letter. Sixteen bytes are compared at a time.
fn is_begun(program: Program, letter: u32, number: u32) -> bool {
    var matches = true;
    for (var done = 0u; matches & (done < number); done += 16u) {
        let word = min(done / 4u + LANES, vec4((number - 1u) / 4u));
        let at = program.letters.start + letter - 4u * word;
        let text = vec4(
            atomicLoad(&text_end[word.x]), atomicLoad(&text_end[word.y]), atomicLoad(&text_end[word.z]), atomicLoad(&text_end[word.w]),
        );
        let unused_bits = 32u - 8u * min(number - 4u * word, vec4(4u));
        matches = all(((vec4(state[at.x], state[at.y], state[at.z], state[at.w]) ^ text) >> unused_bits) == vec4(0u));
    }
    return matches;
}

// Notes the letters that so many of the history's last tokens have begun. Returns the longest start of a
// string among this thread's. All threads make the call, once the findings are cleared.
fn find_begun_letters(history: History, program: Program, tokens: u32, thread: u32) -> u32 {
    let end = end_of(history);
    var own = 0u;
    if thread < tokens {
        let token = history_token(history, end - 1u - thread);
        let text = text_of(program, token);
        own = (token << ID_SHIFT) | (text.y - text.x);
    }
    if thread < STRING_BYTES / 4u {
        atomicExchange(&text_end[thread], 0u);
    }
    if thread < THREADS / GROUP {
        atomicExchange(&group_lengths[thread], 0u);
    }
    share_word(own, thread);
    atomicAdd(&group_lengths[thread / GROUP], own & low_bits(ID_SHIFT));
    workgroupBarrier();
    if thread < program.longest_string {
        atomicOr(&text_end[thread / 4u], byte_from_end(program, thread) << (24u - thread % 4u * 8u));
    }
    workgroupBarrier();
    var longest = 0u;
    for (var letter = thread; letter < program.letters.count; letter += THREADS) {
        let facts = facts_of_letter(program, letter);
        let number = letter_number(facts);
        if !has(facts, LETTER_IS_LAST) & is_begun(program, letter, number) {
            atomicOr(&findings[letter / 32u], 1u << (letter % 32u));
            longest = max(longest, number);
        }
    }
    return longest;
}

// Where a row's findings lie in `scratch`.
fn lookback_of(view: View) -> u32 {
    return view.row_state + ROW_STATE_WORDS;
}

fn has_finding(lookback: u32, index: u32) -> bool {
    return has(scratch[lookback + index / 32u], 1u << (index % 32u));
}

// The token that would complete the last copy of a pattern of this size, or NONE.
fn repeating_token(history: History, record: SequenceRecord, size: u32) -> u32 {
    let end = end_of(history);
    let compared = size * (record.program.pattern_copies - 1u) - 1u;
    var matches = compared + size <= end - record.progress.prompt;
    for (var done = 0u; matches & (done < compared); done += 4u) {
        let indices = end - min(vec4(done + 1u) + LANES, vec4(compared));
        matches = all(history_quad(history, indices) == history_quad(history, indices - size));
    }
    var token = NONE;
    if matches {
        token = history_token(history, end - size);
    }
    return token;
}

// All threads make the call.
fn look_back(view: View, history: History, record: SequenceRecord, thought: Thought, thread: u32) {
    let program = record.program;
    let lookback = lookback_of(view);
    let answer = answer_start(thought, record);
    if thread <= LOOKBACK_HELD {
        atomicExchange(&findings[thread], 0u);
    }
    workgroupBarrier();
    if has(view.flags, FLAG_STOP_STRINGS) {
        // A string spans no more tokens than it may have bytes. Unless it is paused, one is still to be drawn.
        let most = STRING_BYTES - u32(record.progress.status == STATUS_RUNNING);
        let held = find_begun_letters(history, program, min(thought.searched - answer, most), thread);
        if held != 0u {
            atomicMax(&findings[LOOKBACK_HELD], held);
        }
    }
    let runs = program.stop_sequences;
    for (var index = thread; index < piece_count(runs); index += THREADS) {
        let piece = compare_piece(history, answer, runs, index);
        if piece.differs {
            atomicOr(&findings[LOOKBACK_RUNS + piece.run / 32u], 1u << (piece.run % 32u));
        }
    }
    for (var index = thread; index < program.pattern_sizes; index += THREADS) {
        scratch[lookback + LOOKBACK_PATTERNS + index] = repeating_token(history, record, program.shortest_pattern + index);
    }
    if thread < MOST_MARKERS {
        scratch[lookback + LOOKBACK_MARKERS + thread] = awaited_token(record, history, thought, thread);
    }
    workgroupBarrier();
    if thread <= LOOKBACK_IS_THINKING {
        scratch[lookback + thread] = select(atomicLoad(&findings[min(thread, LOOKBACK_HELD)]), u32(is_open(thought)), thread > LOOKBACK_HELD);
    }
}
