// One workgroup of the scan finds out whether a thinking budget or a position forces a row's token.

import package::abi::{
    CHARACTER_WAIT, FLAG_GRAMMAR, ID_SHIFT, KEY_BLOCKED, KEY_FORCED, KEY_ZERO, List, NONE, Program, SequenceRecord,
    THREADS, TILE_BEST_WORDS, Thought, TileBest, View,
};
import package::shared::bits::{has, low_bits};
import package::shared::buffers::state;
import package::shared::history::{History, ends_with, history_token};
import package::shared::key::place;
import package::shared::letters::{text_byte, text_of};
import package::shared::quad::store_place;
import package::shared::thought::is_open;
import package::shared::verdicts::allows_forced;
import package::shared::wide::U64_ZERO;
import package::shared::workgroup::workgroup_max;

// Whether the text of a thought's last tokens ends inside a UTF-8 character.
fn ends_inside_character(program: Program, history: History, thought: Thought, vocab: u32) -> bool {
    // The bytes read, from the last, and the leading ones of the latest. A continuation byte has one.
    var bytes = 0u;
    var ones = 1u;
    for (var back = 1u; back <= min(thought.searched - thought.after_start, CHARACTER_WAIT); back++) {
        let token = history_token(history, thought.searched - back);
        let text = select(vec2(0u), text_of(program, min(token, vocab - 1u)), token < vocab);
        for (var at = text.y; (at > text.x) & (ones == 1u) & (bytes < 3u); at--) {
            ones = 31u - firstLeadingBit(~(text_byte(at - 1u) << 24u));
            bytes++;
        }
    }
    return (ones > bytes) & (bytes != 0u);
}

// Whether the thought ends with so many tokens of its closing and end, and the next one is due.
fn is_due(record: SequenceRecord, history: History, thought: Thought, begun: u32, vocab: u32) -> bool {
    let program = record.program;
    let end = thought.searched;
    let spent = thought.after_start + program.thought_budget;
    var due = ends_with(history, select(thought.after_start, spent, program.has_closing != 0u), end, List(program.thought_ending.start, begun));
    if (begun == 0u) & (program.text_offsets != NONE) & (end - max(spent, record.progress.prompt) < CHARACTER_WAIT) {
        due = !ends_inside_character(program, history, thought, vocab);
    }
    return due;
}

// Its best has KEY_FORCED if a token is forced. The next `TileBest` is then a list of that token.
fn find_forced(view: View, record: SequenceRecord, history: History, thought: Thought, vocab: u32, thread: u32) -> TileBest {
    const ID_BITS = 32u - ID_SHIFT;
    let program = record.program;
    let end = thought.searched;
    // The token to force, with its priority in the high bits. The longest begun ending wins.
    var claim = 0u;
    for (var index = thread; index < program.forced.count; index += THREADS) {
        let at = program.forced.start + 2u * index;
        claim = select(claim, (1u << ID_BITS) | state[at + 1u], state[at] == end - record.progress.prompt);
    }
    if is_open(thought) & (end - thought.after_start >= program.thought_budget) & (thread < program.thought_ending.count) {
        if is_due(record, history, thought, thread, vocab) {
            claim = ((thread + 2u) << ID_BITS) | state[program.thought_ending.start + thread];
        }
    }
    claim = workgroup_max(claim, thread);
    let token = claim & low_bits(ID_BITS);
    if thread == 0u {
        store_place(view.bests + view.scanners * TILE_BEST_WORDS, 0u, place(KEY_ZERO, token));
    }
    var key = KEY_FORCED;
    if has(view.flags, FLAG_GRAMMAR) & (claim != 0u) {
        key = select(KEY_BLOCKED, key, allows_forced(view, program, token));
    }
    return TileBest(select(U64_ZERO, place(key, token), claim != 0u), 0u, 0u);
}
