// Whether a drawn token meets a stop: a token, a run of tokens, or a string in the generated text.
// What the history has begun is known from `lookback.wesl`.

import package::abi::{
    FLAG_STOP_STRINGS, LETTER_IS_LAST, LOOKBACK_RUNS, Program, STATUS_BYTES_SHIFT, STATUS_STOPS_BIT, STATUS_STRING_BIT,
    THREADS, View,
};
import package::shared::bits::{has, low_bits};
import package::shared::buffers::state;
import package::shared::letters::{facts_of_letter, letter_number, text_of};
import package::shared::lookback::{has_finding, lookback_of};
import package::shared::runs::last_of_run;
import package::shared::workgroup::workgroup_max64;

// The four bytes of `state` before this one.
fn bytes_before(end: u32) -> u32 {
    let shift = end % 4u * 8u;
    return (state[end / 4u - 1u] >> shift) | ((state[end / 4u] << 1u) << (31u - shift));
}

// Whether four bytes end as a string does at this letter, in their last `count` at least.
fn ends_like(program: Program, letter: u32, bytes: u32, count: u32) -> bool {
    return ((state[program.letters.start + letter] ^ bytes) >> (32u - 8u * min(count, 4u))) == 0u;
}

// Whether the generated text, and then the bytes `newest`, end with a string up to this letter.
fn spells(program: Program, lookback: u32, newest: vec2<u32>, letter: u32, number: u32) -> bool {
    let count = min(newest.y - newest.x, number);
    var matches = (count == number) | has_finding(lookback, letter - min(count, letter));
    for (var done = 0u; matches & (done < count); done += 4u) {
        matches = ends_like(program, letter - done, bytes_before(newest.y - done), count - done);
    }
    return matches;
}

const LENGTH_BITS = 16u;

// Two results of this thread: the longest start of a stop string that the text ends with, and its best
// whole match, as the bytes after the match in the high bits and its length in the low. It tries each
// letter at the token's end, and each string at each of the token's other bytes.
fn match_strings(program: Program, lookback: u32, token: u32, may_stop: bool, thread: u32) -> vec2<u32> {
    let letters = program.letters;
    let lasts = program.last_letters;
    let text = text_of(program, token);
    let inner = max(text.y - text.x, 1u) - 1u;
    var found = vec2(0u);
    for (var item = thread; item < letters.count + lasts.count * inner; item += THREADS) {
        var letter = item;
        var after = 0u;
        if item >= letters.count {
            letter = state[lasts.start + (item - letters.count) / inner];
            after = (item - letters.count) % inner + 1u;
        }
        let facts = facts_of_letter(program, letter);
        let number = letter_number(facts);
        let length = select(0u, number, spells(program, lookback, vec2(text.x, text.y - after), letter, number));
        let whole = vec2(0u, select(0u, (after << LENGTH_BITS) | length, may_stop & (length != 0u)));
        found = max(found, select(vec2(length, 0u), whole, has(facts, LETTER_IS_LAST)));
    }
    return found;
}

// What the stops add to the status of a row that draws this token. All threads make the call.
fn stop_status(view: View, program: Program, position: u32, token: u32, thread: u32) -> u32 {
    let tokens = program.stop_tokens;
    let runs = program.stop_sequences;
    let lookback = lookback_of(view);
    let may_stop = position >= program.min_tokens;
    var meets = false;
    for (var index = thread; index < tokens.count; index += THREADS) {
        meets |= state[tokens.start + index] == token;
    }
    for (var run = thread; may_stop & (run < runs.count); run += THREADS) {
        meets |= (last_of_run(runs, run) == token) & !has_finding(lookback + LOOKBACK_RUNS, run);
    }
    var own = vec2(0u);
    if has(view.flags, FLAG_STOP_STRINGS) {
        own = match_strings(program, lookback, token, may_stop, thread);
    }
    let best = workgroup_max64(own, u32(meets), thread);
    let trim = (best.y >> LENGTH_BITS) + (best.y & low_bits(LENGTH_BITS));
    let of_string = STATUS_STOPS_BIT | STATUS_STRING_BIT | (trim << STATUS_BYTES_SHIFT);
    return select((best.z * STATUS_STOPS_BIT) | (best.x << STATUS_BYTES_SHIFT), of_string, best.y != 0u);
}
