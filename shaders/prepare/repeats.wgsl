// Where the end of the history has occurred before, for DRY and the n-gram ban.
//
// This is the Z algorithm on the reversed history. Each thread takes a run of shifts and needs the
// table only up to the run's length, so runs start short and grow as the table does. The work is
// linear in the window, whatever the history.

var<workgroup> ending: array<u32, LONGEST_REPEAT>;
var<workgroup> repeat_lengths: array<u32, LONGEST_REPEAT>;

struct Search {
    count: u32,
    window: u32,
    // Repeats shorter than `shortest` are ignored, and none is followed past `longest`.
    shortest: u32,
    longest: u32,
    bans: bool,
}

fn token_back(search: Search, steps: u32) -> u32 {
    return history_token(task.sequence, search.count - 1u - steps);
}

fn note_repeat(search: Search, token: u32, matched: u32) {
    if search.bans {
        hide(token);
    } else {
        atomicMax(&summary[slot_of(token, 0u) + SLOT_REPEAT], matched);
    }
}

// One flat loop, so that a long match in one thread does not multiply with the others' runs.
fn search_run(search: Search, start: u32, end: u32) {
    var shift = start;
    var matched = 0u;
    var left = 0u;
    var right = 0u;
    var noted = vec2(NONE, 0u);
    while shift < end {
        let may_grow = (matched < search.longest) & (shift + matched < search.window);
        if may_grow && ending[matched] == token_back(search, shift + matched) {
            matched++;
            continue;
        }
        if shift + matched > right {
            left = shift;
            right = shift + matched;
        }
        if shift < search.longest {
            repeat_lengths[shift] = matched;
        }
        if matched >= search.shortest {
            let found = vec2(token_back(search, shift - 1u), matched);
            if (found.x != noted.x) | (found.y > noted.y) {
                note_repeat(search, found.x, matched);
                noted = found;
            }
        }
        shift++;
        matched = 0u;
        if (shift < right) & (shift < end) {
            matched = min(repeat_lengths[shift - left], right - shift);
        }
    }
}

fn search_repeats(search: Search) {
    for (var steps = lane; steps < search.longest; steps += LANES) {
        ending[steps] = token_back(search, steps);
    }
    workgroupBarrier();
    var done = 1u;
    while done <= search.window {
        let share = (search.window - done) / LANES + 1u;
        let run = select(share, min(share, done), done < search.longest);
        let start = done + lane * run;
        search_run(search, start, min(start + run, search.window + 1u));
        done += run * LANES;
        workgroupBarrier();
    }
}

// DRY's repeats reach back no farther than the last breaker.
fn dry_search(own: Task, count: u32) -> Search {
    let window = min(count, state[own.sequence + PROGRAM_DRY_WINDOW]);
    let allowed = state[own.sequence + PROGRAM_DRY_ALLOWED];
    let breakers = state[own.sequence + PROGRAM_BREAKER_COUNT];
    var longest = min(window, allowed + DRY_LARGEST_EXPONENT);
    for (var steps = lane; (steps < longest) & (breakers != 0u); steps += LANES) {
        let token = history_token(own.sequence, count - 1u - steps);
        longest = select(longest, steps, list_holds(state[own.sequence + PROGRAM_BREAKERS], breakers, token));
    }
    return Search(count, window, allowed, ~reduce(MAX_PAIR, vec4(~longest, 0u, 0u, 0u)).x, false);
}

fn find_repeats(own: Task, count: u32) {
    let ngram = state[own.sequence + PROGRAM_NGRAM];
    let has_dry = state[own.sequence + PROGRAM_DRY_ALLOWED] != 0u;
    // The n-gram ban is search 0 and DRY is search 1.
    var which = u32(ngram == 0u);
    if which <= u32(has_dry) {
        loop {
            var search = Search(count, count, ngram - 1u, min(ngram - 1u, count), true);
            if which == 1u {
                search = dry_search(own, count);
            }
            if search.longest >= search.shortest {
                search_repeats(search);
            }
            continuing {
                which++;
                break if which > u32(has_dry);
            }
        }
    }
}
