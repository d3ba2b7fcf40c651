// The tokens' text and the letters of stop strings.

import package::abi::{LETTER_NUMBER_SHIFT, Program, TEXT_IS_SPECIAL};
import package::shared::buffers::state;

// The first byte of a token's text in `state`, and the one after its last. `hidden` marks those without.
fn text_unless(program: Program, token: u32, hidden: u32) -> vec2<u32> {
    let at = program.text_offsets + token;
    let text = vec2(state[at], state[at + 1u]);
    return select(text, text.yy, (text.x & hidden) != 0u) & vec2(~TEXT_IS_SPECIAL);
}

// The text that the request sees.
fn text_of(program: Program, token: u32) -> vec2<u32> {
    return text_unless(program, token, program.hidden_text);
}

fn text_byte(at: u32) -> u32 {
    return (state[at / 4u] >> (at % 4u * 8u)) & 0xffu;
}

// Its string, its number within that, and whether it is the last: see LETTER_IS_LAST.
fn facts_of_letter(program: Program, letter: u32) -> u32 {
    return state[program.letters.start + program.letters.count + letter];
}

fn letter_number(facts: u32) -> u32 {
    return facts >> LETTER_NUMBER_SHIFT;
}
