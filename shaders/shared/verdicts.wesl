// What the kernels after `grammar` do with what it has found.

import package::abi::{
    BLOCK, CHECKPOINTS, CHECKPOINT_SEEN, CHECKPOINT_TOKENS, LOOKBACK_VERDICTS, Program, SEQUENCE_RECORD_PARSED,
    STACKED_CHECKPOINT_WORDS, SequenceRecord, TEXT_IS_SPECIAL, THREADS, VERDICTS_ALLOWED, VERDICTS_CHECKPOINTS,
    VERDICTS_WORDS, View,
};
import package::shared::bits::has;
import package::shared::buffers::{scratch, state};
import package::shared::letters::text_unless;
import package::shared::lookback::lookback_of;
import package::shared::thought::is_listed;

fn verdicts_of(view: View) -> u32 {
    return scratch[lookback_of(view) + LOOKBACK_VERDICTS];
}

fn has_verdict(view: View, which: u32, token: u32) -> bool {
    return has(scratch[scratch[verdicts_of(view) + which] + token / BLOCK], 1u << (token % BLOCK));
}

// A token that is special or has no text may be forced anywhere, unless it stops.
fn allows_forced(view: View, program: Program, token: u32) -> bool {
    let text = text_unless(program, token, TEXT_IS_SPECIAL);
    return has_verdict(view, VERDICTS_ALLOWED, token) | ((text.x == text.y) & !is_listed(program.stop_tokens, token));
}

// Gives the sequence row 0's checkpoint, and clears those that a rewind has made stale. The kernel that
// made it could not, since its other workgroups were reading them. All threads make the call.
fn keep_checkpoint(view: View, sequence: u32, record: SequenceRecord, keeps: bool, thread: u32) {
    let verdicts = verdicts_of(view);
    let checkpoints = scratch[verdicts + VERDICTS_CHECKPOINTS];
    let slot = record.progress.length / CHECKPOINT_TOKENS % CHECKPOINTS;
    if keeps & (thread < STACKED_CHECKPOINT_WORDS) {
        state[checkpoints + slot * STACKED_CHECKPOINT_WORDS + thread] = scratch[verdicts + VERDICTS_WORDS + thread];
    }
    let other = THREADS - 1u - thread;
    if keeps & (other < CHECKPOINTS) & (other != slot) {
        let seen = checkpoints + other * STACKED_CHECKPOINT_WORDS + CHECKPOINT_SEEN;
        state[seen] = select(state[seen], 0u, state[seen] > record.parsed);
    }
    storageBarrier();
    if keeps & (thread == 0u) {
        state[sequence + SEQUENCE_RECORD_PARSED] = record.progress.length;
    }
}
