// What both preparations read of a row's sequence, and what they leave for later kernels.

fn program(field: u32) -> u32 {
    return state[task.sequence + field];
}

fn load_penalties() -> Penalties {
    return penalties_new(program(PROGRAM_REPETITION), program(PROGRAM_FREQUENCY), program(PROGRAM_PRESENCE));
}

fn penalty_start(own: Task, count: u32) -> u32 {
    return count - min(count, state[own.sequence + PROGRAM_PENALTY_WINDOW]);
}

// `own_first` is the first of this thread's extras.
fn note_extras(count: u32, own_first: Place) {
    let first = reduce(MAX_PAIR, vec4(own_first, U64_ZERO)).xy;
    if lane == 0u {
        set_list(task.notes + NOTE_EXTRA_COUNT, vec2(count, 0u));
        set_list(task.notes + NOTE_FIRST_EXTRA, first);
    }
}
