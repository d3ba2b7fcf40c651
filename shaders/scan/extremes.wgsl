// The maximum of a run of logits, at three integer operations a logit and with no conversion.

struct Extremes {
    // Of the visible logits: the highest is the signed maximum, or the unsigned minimum if all are
    // negative.
    high: i32,
    low: u32,
    // Of all logits: these pass an infinity if any is bad.
    top: i32,
    bottom: u32,
}

fn max4_signed(values: vec4<u32>) -> i32 {
    return max(max(i32(values.x), i32(values.y)), max(i32(values.z), i32(values.w)));
}

fn quad_extremes(raw: vec4<u32>, token: u32, visible: u32) -> Extremes {
    let shown = select(vec4(SIGN | raw_infinity()), raw, quad_flags(visible, token) | vec4(!MASKED));
    return Extremes(max4_signed(shown), min4(shown), max4_signed(raw), max4(raw));
}

fn both(a: Extremes, b: Extremes) -> Extremes {
    return Extremes(max(a.high, b.high), min(a.low, b.low), max(a.top, b.top), max(a.bottom, b.bottom));
}

// `offset` is the octet's place in the block that starts at `start`.
fn octet_extremes(start: u32, offset: u32, visible: u32) -> Extremes {
    let raw = raw_octet(start + offset);
    return both(quad_extremes(raw.front, offset, visible), quad_extremes(raw.back, offset + 4u, visible));
}

// Meaningful only if the run is clean.
fn highest_key(extremes: Extremes) -> u32 {
    let bits = widen(select(extremes.low, u32(extremes.high), extremes.high >= 0));
    return select(select(0u - bits, KEY_MASKED, bits == (SIGN | F32_INFINITY)), bits | SIGN, extremes.high >= 0);
}

fn is_clean(extremes: Extremes) -> bool {
    return (extremes.top < i32(raw_infinity())) & (extremes.bottom <= (SIGN | raw_infinity()));
}

// For a quad that may hold bad logits or cross the row's end: its highest visible key, and the
// complement of its lowest bad index, which is 0 if there is none.
fn careful_quad(token: u32, visible: u32) -> vec2<u32> {
    let raw = raw_quad(token);
    let exists = existing(token / BLOCK);
    let bad = vec4(is_bad(widen(raw.x)), is_bad(widen(raw.y)), is_bad(widen(raw.z)), is_bad(widen(raw.w)));
    let marks = select(vec4(0u), ~(vec4(token) + vec4(0u, 1u, 2u, 3u)), bad & quad_flags(exists, token));
    return vec2(max4(quad_keys(raw, token, visible & exists)), max4(marks));
}

// The latest place that a group's first token can have.
fn write_group(group: u32, key: u32, block: u32) {
    set_list(task.groups + group, place(key, block * BLOCK + BLOCK - 1u));
}

fn write_bad_mark(group: u32, mark: u32) {
    set_list(task.groups + header.groups + group, vec2(mark, 0u));
}
