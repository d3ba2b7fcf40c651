// One workgroup finds which stops a history has begun: the letters of stop strings up to which its
// text ends with them, and the stop sequences that lack only their last token. The scan does this
// beside its read, so that the kernel that draws has only the new token to look at.

import package::abi::{
    FLAG_STOP_STRINGS, ID_SHIFT, LETTER_IS_LAST, LOOKBACK_RUNS, LOOKBACK_WORDS, Program, ROW_STATE_WORDS, STRING_BYTES,
    SequenceRecord, THREADS, View,
};
import package::shared::bits::{LANES, has, low_bits};
import package::shared::buffers::{scratch, state};
import package::shared::history::{History, end_of, history_token};
import package::shared::letters::{facts_of_letter, letter_number, text_of};
import package::shared::runs::{compare_piece, piece_count};
import package::shared::workgroup::{share_word, shared_word};

// The text's last bytes. The first word has the last four.
var<workgroup> text_end: array<atomic<u32>, STRING_BYTES / 4u>;
// The bytes in each group of the last tokens, which shorten the search for a byte's token.
const GROUP = 16u;
var<workgroup> group_lengths: array<atomic<u32>, THREADS / GROUP>;
// A bit for each letter that is begun, and from LOOKBACK_RUNS on, for each stop sequence that is not.
var<workgroup> findings: array<atomic<u32>, LOOKBACK_WORDS>;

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
        let at = text_of(program, token >> ID_SHIFT).y - 1u - left;
        byte = (state[at / 4u] >> (at % 4u * 8u)) & 0xffu;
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

// Notes the letters that the last `most_tokens` generated tokens have begun. Returns the longest start
// of a string among this thread's. All threads make the call, once the findings are cleared.
fn find_begun_letters(history: History, record: SequenceRecord, most_tokens: u32, thread: u32) -> u32 {
    let program = record.program;
    let end = end_of(history);
    let tokens = min(end - record.progress.prompt, most_tokens);
    var own = 0u;
    if thread < tokens {
        let token = history_token(history, end - 1u - thread);
        let text = text_of(program, token);
        own = (token << ID_SHIFT) | (text.y - text.x);
    }
    if thread < STRING_BYTES / 4u {
        atomicStore(&text_end[thread], 0u);
    }
    if thread < THREADS / GROUP {
        atomicStore(&group_lengths[thread], 0u);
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

// All threads make the call.
fn look_back(view: View, history: History, record: SequenceRecord, thread: u32) {
    if thread < LOOKBACK_WORDS {
        atomicStore(&findings[thread], 0u);
    }
    workgroupBarrier();
    if has(view.flags, FLAG_STOP_STRINGS) {
        // A string spans no more tokens than it may have bytes, and one of them is still to be drawn.
        find_begun_letters(history, record, STRING_BYTES - 1u, thread);
    }
    let runs = record.program.stop_sequences;
    for (var index = thread; index < piece_count(runs); index += THREADS) {
        let piece = compare_piece(history, record.progress.prompt, runs, index);
        if piece.differs {
            atomicOr(&findings[LOOKBACK_RUNS + piece.run / 32u], 1u << (piece.run % 32u));
        }
    }
    workgroupBarrier();
    if thread < LOOKBACK_WORDS {
        scratch[lookback_of(view) + thread] = atomicLoad(&findings[thread]);
    }
}
