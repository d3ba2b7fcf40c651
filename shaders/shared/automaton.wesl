// Walking a grammar's automaton in `state`. Twin of crates/grammar/src/automaton.rs.

import package::abi::{
    BRANCH_BY_DEPTH, CHECKPOINT_COUNT, CHECKPOINT_DEPTH, CHECKPOINT_ROW, CHECKPOINT_SPACES, CHECKPOINT_WORDS,
    LINK_BRANCH, MOST_SPACES, OPERATION_CALL, OPERATION_COUNT, OPERATION_RETURN, OPERATION_SHIFT, OPERATION_SPACE,
    ROW_ACTIONS, ROW_DEAD, ROW_RUNS, STACKED_CHECKPOINT_WORDS, TEXT_IS_SPECIAL, TOKEN_DEPTH,
};
import package::shared::bits::{has, low_bits};
import package::shared::buffers::state;

// Where the row's answer stands: a `Checkpoint`, and its frames.
var<workgroup> cursor: array<atomic<u32>, STACKED_CHECKPOINT_WORDS>;

fn cursor_word(word: u32) -> u32 {
    return atomicLoad(&cursor[word]);
}

// TOKEN_DEPTH words in registers, the latest first.
struct Stack {
    near: vec4<u32>,
    far: vec4<u32>,
}

fn pushed(stack: Stack, word: u32) -> Stack {
    return Stack(vec4(word, stack.near.xyz), vec4(stack.near.w, stack.far.xyz));
}

fn popped(stack: Stack) -> Stack {
    return Stack(vec4(stack.near.yzw, stack.far.x), stack.far.yzww);
}

struct Walk {
    row: u32,
    count: u32,
    spaces: u32,
    // The cursor's frames that are left, and those that the token has added.
    kept: u32,
    added: u32,
    calls: Stack,
    counts: Stack,
}

fn walk_from_cursor() -> Walk {
    return Walk(
        cursor_word(CHECKPOINT_ROW), cursor_word(CHECKPOINT_COUNT), cursor_word(CHECKPOINT_SPACES),
        cursor_word(CHECKPOINT_DEPTH), 0u, Stack(), Stack(),
    );
}

fn action_of(automaton: u32, row: u32, byte: u32) -> u32 {
    let runs = state[automaton + row + ROW_RUNS + byte / 16u];
    return state[automaton + row + ROW_ACTIONS + (runs >> 16u) + countOneBits(runs << (31u - byte % 16u))];
}

fn row_of_link(automaton: u32, first: u32, count: u32, depth: u32) -> u32 {
    var link = first;
    while has(link, LINK_BRANCH) {
        let at = automaton + link - LINK_BRANCH;
        let threshold = state[at];
        link = select(state[at + 1u], state[at + 2u], select(count, depth | BRANCH_BY_DEPTH, has(threshold, BRANCH_BY_DEPTH)) >= threshold);
    }
    return link;
}

fn stepped(automaton: u32, before: Walk, byte: u32) -> Walk {
    var walk = before;
    let action = action_of(automaton, walk.row, byte);
    let operation = action >> OPERATION_SHIFT;
    var link = action & low_bits(OPERATION_SHIFT);
    walk.spaces = select(0u, walk.spaces + 1u, operation == OPERATION_SPACE);
    walk.count += u32(operation == OPERATION_COUNT);
    if (operation >= OPERATION_CALL) | has(link, LINK_BRANCH) {
        if operation == OPERATION_CALL {
            walk.calls = pushed(walk.calls, link);
            walk.counts = pushed(walk.counts, walk.count);
            walk.added++;
            walk.count = 0u;
            link = select(state[automaton + link], ROW_DEAD, walk.added > TOKEN_DEPTH);
        } else if operation == OPERATION_RETURN {
            var frame = vec2(walk.calls.near.x, walk.counts.near.x);
            if walk.added > 0u {
                walk.calls = popped(walk.calls);
                walk.counts = popped(walk.counts);
                walk.added--;
            } else {
                walk.kept--;
                frame = vec2(cursor_word(CHECKPOINT_WORDS + 2u * walk.kept), cursor_word(CHECKPOINT_WORDS + 2u * walk.kept + 1u));
            }
            link = state[automaton + frame.x + link];
            walk.count = frame.y;
        }
        link = row_of_link(automaton, link, walk.count, walk.kept + walk.added);
    }
    walk.row = select(link, ROW_DEAD, walk.spaces > MOST_SPACES);
    return walk;
}

// The four bytes of `state` from this one on.
fn bytes_from(at: u32) -> u32 {
    let shift = at % 4u * 8u;
    return (state[at / 4u] >> shift) | ((state[at / 4u + 1u] << 1u) << (31u - shift));
}

// A token's text. Most die within their first four bytes, which are at hand.
struct Spelling {
    length: u32,
    head: u32,
    // So many of its first bytes are white space.
    blanks: u32,
    // The word that says where it lies.
    offset: u32,
}

fn walked(automaton: u32, start: Walk, text: Spelling) -> Walk {
    var walk = start;
    var bytes = text.head;
    var loaded = 4u;
    for (var done = 0u; (done < text.length) & (walk.row != ROW_DEAD); done++) {
        if done >= loaded {
            bytes = bytes_from((state[text.offset] & ~TEXT_IS_SPECIAL) + done);
            loaded = done + 4u;
        }
        walk = stepped(automaton, walk, bytes & 0xffu);
        bytes >>= 8u;
        // Between two tokens of JSON, more white space only counts.
        if (walk.spaces != 0u) & (done + 2u < text.blanks) {
            walk.spaces += text.blanks - 1u - done;
            walk.row = select(walk.row, ROW_DEAD, walk.spaces > MOST_SPACES);
            done = text.blanks - 1u;
            loaded = 0u;
        }
    }
    return walk;
}

// Only one thread at a time may call this.
fn move_cursor(walk: Walk) {
    var calls = walk.calls;
    var counts = walk.counts;
    for (var left = select(walk.added, 0u, walk.row == ROW_DEAD); left > 0u; left--) {
        atomicExchange(&cursor[CHECKPOINT_WORDS + 2u * (walk.kept + left - 1u)], calls.near.x);
        atomicExchange(&cursor[CHECKPOINT_WORDS + 2u * (walk.kept + left - 1u) + 1u], counts.near.x);
        calls = popped(calls);
        counts = popped(counts);
    }
    atomicExchange(&cursor[CHECKPOINT_ROW], walk.row);
    atomicExchange(&cursor[CHECKPOINT_COUNT], walk.count);
    atomicExchange(&cursor[CHECKPOINT_SPACES], walk.spaces);
    atomicExchange(&cursor[CHECKPOINT_DEPTH], walk.kept + walk.added);
}
