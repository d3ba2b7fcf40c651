// How the device tells which recorded work has run, and keeps it in order.
//
// Each recording has a serial number. They are odd, rise with the order of recording, and wrap around.
// Work is late if later work has run before it. Its plan may then name memory that has another owner,
// so it changes no sequence and none of the caller's buffers.

import package::abi::{SCRATCH_RECEIPT, STATE_LATEST_SERIAL};
import package::shared::buffers::{scratch, state};

@group(0) @binding(1) var<uniform> serial: u32;

fn is_after(one: u32, other: u32) -> bool {
    return i32(one - other) > 0;
}

// Another thread may be in `note_run` meanwhile. Its old word and its new one give the same answer.
fn is_late() -> bool {
    return is_after(state[STATE_LATEST_SERIAL], serial);
}

fn note_run(late: bool) {
    if !late {
        state[STATE_LATEST_SERIAL] = serial;
    }
}

// Also says which step the results in `scratch` belong to. After a late step that is an even number,
// which no step has.
fn note_step(late: bool) {
    scratch[SCRATCH_RECEIPT] = serial + u32(late);
    note_run(late);
}
