// The state of a chain: an interval of the rank order, and where its tokens are found.

struct Interval {
    first: Place,
    // No kept token is after this place.
    floor: Place,
    temperature: Real,
    excluded: u32,
    // The tokens are those of this list and, while `dense` is not 0, the visible ones of the row.
    list: u32,
    listed: u32,
    dense: u32,
    // A top-p cut left to the draw: a token is inside if less than this mass is before it. 0: none.
    nucleus: U64,
    nucleus_temperature: Real,
}

var<workgroup> saved_interval: Interval;
// The entry of a saved interval that has its list.
const SAVED_LIST = 4u;

fn whole_row(own: Task, first: Place) -> Interval {
    var extras = 0u;
    if has(own.flags, TASK_EXTRAS) {
        extras = broadcast(vec4(list_at(own.notes + NOTE_EXTRA_COUNT), 0u, 0u)).x;
    }
    return Interval(first, floor_of(KEY_LOWEST), lead_temperature(own), NONE, own.extras, extras, 1u, U64_ZERO, REAL_ONE);
}

fn in_list(kept: Interval, list: u32, listed: u32) -> Interval {
    var moved = kept;
    moved.list = list;
    moved.listed = listed;
    moved.dense = 0u;
    return moved;
}

// Drops what comes after `last`, but never the first.
fn cut_at(kept: Interval, last: Place) -> Interval {
    var cut = kept;
    cut.floor = max64(kept.floor, min64(last, kept.first));
    return cut;
}

fn scale_of(kept: Interval) -> Scale {
    return scale_new(key_at(kept.first), kept.temperature);
}

fn save_interval(kept: Interval) {
    let at = task.notes + NOTE_INTERVAL;
    set_list(at, kept.first);
    set_list(at + 1u, kept.floor);
    set_list(at + 2u, vec2(kept.temperature.mantissa, u32(kept.temperature.exponent)));
    set_list(at + 3u, vec2(kept.excluded, kept.dense));
    set_list(at + SAVED_LIST, vec2(kept.list, kept.listed));
    set_list(at + 5u, kept.nucleus);
    set_list(at + 6u, vec2(kept.nucleus_temperature.mantissa, u32(kept.nucleus_temperature.exponent)));
}

fn load_temperature(at: u32) -> Real {
    return Real(list_at(at).x, i32(list_at(at).y), 0u);
}

fn load_interval() -> Interval {
    if lane == 0u {
        let at = task.notes + NOTE_INTERVAL;
        let marks = list_at(at + 3u);
        let list = list_at(at + SAVED_LIST);
        saved_interval = Interval(
            list_at(at), list_at(at + 1u), load_temperature(at + 2u), marks.x, list.x, list.y, marks.y,
            list_at(at + 5u), load_temperature(at + 6u),
        );
    }
    return workgroupUniformLoad(&saved_interval);
}
