// The tokens' text and the letters of stop strings.

import package::abi::{LETTER_NUMBER_SHIFT, Program};
import package::shared::buffers::state;

// The first byte of a token's text in `state`, and the one after its last.
fn text_of(program: Program, token: u32) -> vec2<u32> {
    let at = program.text_offsets + token;
    return vec2(state[at], state[at + 1u]);
}

// Its number within its string from 1, and whether it is the last: see LETTER_IS_LAST.
fn facts_of_letter(program: Program, letter: u32) -> u32 {
    return state[program.letters.start + program.letters.count + letter];
}

fn letter_number(facts: u32) -> u32 {
    return facts >> LETTER_NUMBER_SHIFT;
}
