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
        hide(task.visible, token);
    } else {
        atomicMax(&summary[slot_of(token, 0u) + SLOT_REPEAT], matched);
    }
}

// A bit for each of the 32 shifts from `start` that can give a repeat worth noting, judged by its
// first two tokens. Most cannot. The shifts that fill the table always count.
fn promising_shifts(search: Search, start: u32) -> u32 {
    let latest = search.count - 1u - min(start, search.count - 1u);
    let earliest = latest - min(latest, 31u);
    let page = history_address(task.sequence, latest / PAGE * PAGE);
    let earlier_page = history_address(task.sequence, earliest / PAGE * PAGE);
    let wanted = vec2(ending[0], ending[1]);
    var equal = vec2(0u);
    var step = 0u;
    loop {
        let index = latest - min(latest, step);
        let token = state[select(earlier_page, page, index / PAGE == latest / PAGE) + index % PAGE];
        equal |= vec2<u32>(vec2(token) == wanted) << vec2(step);
        continuing {
            step++;
            break if step == 32u;
        }
    }
    let promising = select(equal.x, equal.x & ((equal.y >> 1u) | SIGN), search.shortest > 1u);
    return select(promising, 0xffffffffu, (search.shortest == 0u) | (start < search.longest));
}

// The match that reaches farthest back so far: its shift, and the shift at which it ends.
var<private> farthest: vec2<u32>;
var<private> noted: vec2<u32>;

// Measures the shifts from `start` that have a bit. It is one flat loop, so that a long match in one
// thread does not multiply with the others' shifts.
fn measure_shifts(search: Search, start: u32, shifts: u32) {
    var left = shifts;
    var matched = NONE;
    while left != 0u {
        let shift = start + firstTrailingBit(left);
        if matched == NONE {
            matched = 0u;
            if shift < farthest.y {
                matched = min(repeat_lengths[shift - farthest.x], farthest.y - shift);
            }
        }
        let may_grow = (matched < search.longest) & (shift + matched < search.window);
        if may_grow && ending[matched] == token_back(search, shift + matched) {
            matched++;
            continue;
        }
        farthest = select(farthest, vec2(shift, shift + matched), shift + matched > farthest.y);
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
        left &= left - 1u;
        matched = NONE;
    }
}

fn search_run(search: Search, first: u32, end: u32) {
    farthest = vec2(0u);
    noted = vec2(NONE, 0u);
    for (var start = first; start < end; start += 32u) {
        measure_shifts(search, start, promising_shifts(search, start) & (0xffffffffu >> (32u - min(end - start, 32u))));
    }
}

fn search_repeats(search: Search) {
    for (var steps = lane; steps < search.longest; steps += LANES) {
        ending[steps] = token_back(search, steps);
    }
    sync();
    var done = 1u;
    while done <= search.window {
        // In whole cache lines, so that all threads meet a new line together and their misses overlap.
        let share = ((search.window - done) / (32u * LANES) + 1u) * 32u;
        let run = select(share, min(share, done), done < search.longest);
        let start = done + lane * run;
        search_run(search, start, min(start + run, search.window + 1u));
        done += run * LANES;
        sync();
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
