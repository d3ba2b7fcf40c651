// Comparing the end of a history with runs of tokens: bad words and stop sequences. A long run is
// shared among threads, a piece each, so that no thread compares more than 128 tokens.

import package::abi::{List, MEDIUM_RUN_PIECES, Runs, THREADS};
import package::shared::bits::LANES;
import package::shared::buffers::state;
import package::shared::history::{History, end_of, history_quad};

struct Piece {
    run: u32,
    // The pieces of a run are consecutive, and never lie in two workgroups.
    is_first: bool,
    // Whether it shows that the history does not end with all of the run but its last token.
    differs: bool,
}

fn piece_count(runs: Runs) -> u32 {
    return runs.count + runs.long * (THREADS - 1u) + runs.medium * (MEDIUM_RUN_PIECES - 1u);
}

fn run_tokens(runs: Runs, run: u32) -> List {
    let offset = state[runs.start + run];
    return List(runs.start + offset, state[runs.start + run + 1u] - offset);
}

fn last_of_run(runs: Runs, run: u32) -> u32 {
    return state[runs.start + state[runs.start + run + 1u] - 1u];
}

// Only the history from `start` on counts.
fn compare_piece(history: History, start: u32, runs: Runs, piece: u32) -> Piece {
    let first_medium = runs.long * THREADS;
    let first_short = first_medium + runs.medium * MEDIUM_RUN_PIECES;
    var run = runs.long + runs.medium + piece - first_short;
    var pieces = 1u;
    if piece < first_medium {
        run = piece / THREADS;
        pieces = THREADS;
    } else if piece < first_short {
        run = runs.long + (piece - first_medium) / MEDIUM_RUN_PIECES;
        pieces = MEDIUM_RUN_PIECES;
    }
    let last = runs.start + state[runs.start + run + 1u] - 1u;
    let length = last - runs.start - state[runs.start + run];
    let end = end_of(history);
    let own = piece & (pieces - 1u);
    var matches = length <= end - start;
    for (var done = 4u * own; matches & (done < length); done += 4u * pieces) {
        let back = min(vec4(done + 1u) + LANES, vec4(length));
        let at = last - back;
        matches = all(history_quad(history, end - back) == vec4(state[at.x], state[at.y], state[at.z], state[at.w]));
    }
    return Piece(run, own == 0u, !matches);
}
