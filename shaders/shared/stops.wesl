// Whether a drawn token meets a stop: a token, a run of tokens, or a string in the generated text.

import package::abi::{
    FLAG_STOP_STRINGS, LETTER_IS_LAST, LETTER_NUMBER_SHIFT, STATUS_BYTES_SHIFT, STATUS_STOPS_BIT, STATUS_STRING_BIT,
    STRING_BYTES, SequenceRecord, THREADS,
};
import package::shared::bits::{has, low_bits};
import package::shared::buffers::state;
import package::shared::history::{History, awaits_run, end_of, history_token, last_of_run, window_start};
import package::shared::workgroup::workgroup_max64;

// The first byte of a token's text in `state`, and the one after its last.
fn text_of(record: SequenceRecord, token: u32) -> vec2<u32> {
    let at = record.program.text_offsets + token;
    return vec2(state[at], state[at + 1u]);
}

// Whether the generated text, and then the bytes `newest`, end with a string up to this letter.
fn spells(history: History, record: SequenceRecord, newest: vec2<u32>, letter: u32) -> bool {
    var index = end_of(history);
    let earliest = max(record.progress.prompt, window_start(index, STRING_BYTES - 1u));
    var bytes = newest;
    var at = letter;
    var matches = true;
    var is_whole = false;
    while matches & !is_whole {
        if bytes.x < bytes.y {
            bytes.y--;
            let wanted = state[at];
            matches = ((state[bytes.y / 4u] >> (bytes.y % 4u * 8u)) & 0xffu) == (wanted & 0xffu);
            is_whole = (wanted >> LETTER_NUMBER_SHIFT) == 1u;
            at--;
        } else if index > earliest {
            index--;
            bytes = text_of(record, history_token(history, index));
        } else {
            matches = false;
        }
    }
    return matches;
}

const LENGTH_BITS = 16u;

// Two results of this thread: the longest start of a stop string that the text ends with, and its best
// whole match, as the bytes after the match in the high bits and its length in the low. It tries each
// letter at the token's end, and each string at each of the token's other bytes.
fn match_strings(history: History, record: SequenceRecord, token: u32, may_stop: bool, thread: u32) -> vec2<u32> {
    let letters = record.program.letters;
    let lasts = record.program.last_letters;
    let text = text_of(record, token);
    let inner = max(text.y - text.x, 1u) - 1u;
    var found = vec2(0u);
    for (var item = thread; item < letters.count + lasts.count * inner; item += THREADS) {
        var letter = letters.start + item;
        var after = 0u;
        if item >= letters.count {
            letter = state[lasts.start + (item - letters.count) / inner];
            after = (item - letters.count) % inner + 1u;
        }
        let word = state[letter];
        let length = select(0u, word >> LETTER_NUMBER_SHIFT, spells(history, record, vec2(text.x, text.y - after), letter));
        let stops = may_stop & (text.x < text.y) & (length != 0u);
        let whole = vec2(0u, select(0u, (after << LENGTH_BITS) | length, stops));
        found = max(found, select(vec2(length, 0u), whole, has(word, LETTER_IS_LAST)));
    }
    return found;
}

// What the stops add to the status of a row that draws this token. All threads make the call.
fn stop_status(flags: u32, history: History, record: SequenceRecord, token: u32, thread: u32) -> u32 {
    let tokens = record.program.stop_tokens;
    let runs = record.program.stop_sequences;
    let may_stop = end_of(history) - record.progress.prompt >= record.program.min_tokens;
    var meets = false;
    for (var index = thread; index < tokens.count; index += THREADS) {
        meets |= state[tokens.start + index] == token;
    }
    for (var index = thread; may_stop & (index < runs.count); index += THREADS) {
        if last_of_run(runs, index) == token {
            meets |= awaits_run(history, record.progress.prompt, runs, index);
        }
    }
    var own = vec2(0u);
    if has(flags, FLAG_STOP_STRINGS) {
        own = match_strings(history, record, token, may_stop, thread);
    }
    let best = workgroup_max64(own, u32(meets), thread);
    let trim = (best.y >> LENGTH_BITS) + (best.y & low_bits(LENGTH_BITS));
    let of_string = STATUS_STOPS_BIT | STATUS_STRING_BIT | (trim << STATUS_BYTES_SHIFT);
    return select((best.z * STATUS_STOPS_BIT) | (best.x << STATUS_BYTES_SHIFT), of_string, best.y != 0u);
}
