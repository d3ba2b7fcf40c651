// What a drawn token meets: a stop of any kind, the end of its grammar, a repetition or a pause, and whether it is in a thought.
// What the history has begun is known from `lookback.wesl`.

import package::abi::{
    FLAG_GRAMMAR, FLAG_STOP_STRINGS, FLAG_THINKS, LETTER_IS_LAST, LOOKBACK_HELD, LOOKBACK_IS_THINKING, LOOKBACK_MARKERS,
    LOOKBACK_PATTERNS, LOOKBACK_RUNS, MEETS_PAUSE, MEETS_REPETITION, MEETS_STOP, Program, STATUS_BYTES_SHIFT,
    STATUS_MEETS_SHIFT, STATUS_THOUGHT_BIT, STRING_INDEX_BITS, THREADS, VERDICTS_FINISHING, View,
};
import package::shared::bits::{has, low_bits};
import package::shared::buffers::{scratch, state};
import package::shared::letters::{facts_of_letter, letter_number, text_of};
import package::shared::lookback::{has_finding, lookback_of};
import package::shared::runs::last_of_run;
import package::shared::verdicts::has_verdict;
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

const LENGTH_BITS = 12u;

// Two results of this thread: the longest start of a stop string that the text ends with, and its best
// whole match, as the bytes after the match, its length, and the complement of its string's index. It
// tries each letter at the token's end, and each string at each of the token's other bytes.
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
        let rating = (((after << LENGTH_BITS) | length) << STRING_INDEX_BITS) | (~facts & low_bits(STRING_INDEX_BITS));
        let whole = vec2(0u, select(0u, rating, may_stop & (length != 0u)));
        found = max(found, select(vec2(length, 0u), whole, has(facts, LETTER_IS_LAST)));
    }
    return found;
}

// Whether this token is part of a thought or of its markers. Another end is part of the answer.
fn is_thought(lookback: u32, token: u32) -> bool {
    let at = lookback + LOOKBACK_MARKERS;
    let is_own_marker = any(vec2(scratch[at], scratch[at + 1u]) == vec2(token));
    let is_other_end = any(vec4(scratch[at + 2u], scratch[at + 3u], scratch[at + 4u], scratch[at + 5u]) == vec4(token));
    return is_own_marker | ((scratch[lookback + LOOKBACK_IS_THINKING] != 0u) & !is_other_end);
}

// The status bits of a row that draws nothing: the bytes that its sequence holds back.
fn standing_status(view: View) -> u32 {
    var held = 0u;
    if has(view.flags, FLAG_STOP_STRINGS) {
        held = scratch[lookback_of(view) + LOOKBACK_HELD];
    }
    return held << STATUS_BYTES_SHIFT;
}

// The status bits of a row that draws this token. All threads make the call.
fn stop_status(view: View, program: Program, position: u32, token: u32, thread: u32) -> u32 {
    let tokens = program.stop_tokens;
    let runs = program.stop_sequences;
    let lookback = lookback_of(view);
    let may_stop = position >= program.min_tokens;
    var in_thought = false;
    if has(view.flags, FLAG_THINKS) {
        in_thought = is_thought(lookback, token);
    }
    var meets = 0u;
    for (var index = thread; index < program.pause_tokens.count; index += THREADS) {
        meets = select(meets, MEETS_PAUSE, state[program.pause_tokens.start + index] == token);
    }
    for (var index = thread; may_stop & (index < program.pattern_sizes); index += THREADS) {
        meets = select(meets, MEETS_REPETITION, scratch[lookback + LOOKBACK_PATTERNS + index] == token);
    }
    for (var index = thread; index < tokens.count; index += THREADS) {
        meets = select(meets, MEETS_STOP, state[tokens.start + index] == token);
    }
    for (var run = thread; may_stop & !in_thought & (run < runs.count); run += THREADS) {
        meets = select(meets, MEETS_STOP, (last_of_run(runs, run) == token) & !has_finding(lookback + LOOKBACK_RUNS, run));
    }
    if has(view.flags, FLAG_GRAMMAR) {
        meets = select(meets, MEETS_STOP, has_verdict(view, VERDICTS_FINISHING, token));
    }
    var own = vec2(0u);
    if has(view.flags, FLAG_STOP_STRINGS) & !in_thought {
        own = match_strings(program, lookback, token, may_stop, thread);
    }
    let best = workgroup_max64(own, meets, thread);
    let found = best.y >> STRING_INDEX_BITS;
    let trim = (found >> LENGTH_BITS) + (found & low_bits(LENGTH_BITS));
    let string = (trim << STRING_INDEX_BITS) | (~best.y & low_bits(STRING_INDEX_BITS));
    let met = select(vec2(best.z, select(best.x, 0u, best.z == MEETS_STOP)), vec2(MEETS_STOP, string), best.y != 0u);
    return (met.x << STATUS_MEETS_SHIFT) | (met.y << STATUS_BYTES_SHIFT) | select(0u, STATUS_THOUGHT_BIT, in_thought);
}
