// What a thread of a sweep holds at once: half a block of the row, or a quad of a list. A threshold
// picks out the few tokens that matter, and only those become places.

import package::abi::{BLOCK, KEY_ZERO, LIST_RUN, NONE, SIGN};
import package::shared::bits::{component, has, low_bits, pack_flags};
import package::shared::buffers::scratch;
import package::shared::key::{Place, key_of, place};
import package::shared::quad::{key_address, list_keys};
import package::shared::row::{OCTET, Octet, RAW_INFINITY, Row, narrow_magnitude, raw_key, raw_octet, visible_from, widen};
import package::shared::wide::abs_diff;

const GROUP = BLOCK / 2u;

struct Group {
    // The first token, or NONE for a quad of a list.
    token: u32,
    // A bit for each visible token of the row, or the address of a quad's ids.
    visible: u32,
    // Raw logits, or a quad's keys.
    front: Octet,
    back: Octet,
}

fn row_group(row: Row, token: u32) -> Group {
    return Group(token, visible_from(row, token) & low_bits(GROUP), raw_octet(row, token), raw_octet(row, token + OCTET));
}

fn list_group(list: u32, listed: u32, index: u32) -> Group {
    return Group(NONE, key_address(list, 4u * index) + LIST_RUN, Octet(list_keys(list, listed, index), vec4(0u)), Octet());
}

// A quick test on raw bits for a key of at least `key`. It is exact for finite logits, and may let NaN
// and +inf through.
struct Threshold {
    key: u32,
    // The raw logits that pass are those from `low` to `low + span`.
    low: u32,
    span: u32,
}

fn threshold_new(key: u32) -> Threshold {
    let magnitude = min(narrow_magnitude(abs_diff(key, KEY_ZERO)), RAW_INFINITY);
    let is_positive = key > KEY_ZERO;
    let span = select(SIGN + min(magnitude, RAW_INFINITY - 1u), RAW_INFINITY - magnitude, is_positive);
    return Threshold(key, select(0u, magnitude, is_positive), span);
}

fn passes(threshold: Threshold, raw: vec4<u32>) -> vec4<bool> {
    return raw - threshold.low <= vec4(threshold.span);
}

fn octet_hits(threshold: Threshold, raw: Octet, shift: u32) -> u32 {
    return pack_flags(passes(threshold, raw.front), shift) | pack_flags(passes(threshold, raw.back), shift + 4u);
}

fn row_hits(group: Group, threshold: Threshold) -> u32 {
    return (octet_hits(threshold, group.front, 0u) | octet_hits(threshold, group.back, OCTET)) & group.visible;
}

// A bit for each lane that passes.
fn group_hits(group: Group, threshold: Threshold) -> u32 {
    var hits: u32;
    if group.token == NONE {
        hits = pack_flags(group.front.front >= vec4(threshold.key), 0u);
    } else {
        hits = row_hits(group, threshold);
    }
    return hits;
}

fn group_place(group: Group, lane: u32) -> Place {
    var at: Place;
    if group.token == NONE {
        at = Place(scratch[group.visible + lane], component(group.front.front, lane));
    } else {
        let front = select(group.front.front, group.back.front, has(lane, OCTET));
        let back = select(group.front.back, group.back.back, has(lane, OCTET));
        at = place(key_of(widen(component(select(front, back, has(lane, 4u)), lane))), group.token + lane);
    }
    return at;
}

// A word by which any thread can find a lane's place again: its token, or the address of its id.
fn group_handle(group: Group, lane: u32) -> u32 {
    return select(group.token, SIGN | group.visible, group.token == NONE) + lane;
}

fn place_of_handle(row: Row, found: u32) -> Place {
    var at = place(raw_key(row, found), found);
    if found >= SIGN {
        at = Place(scratch[found - SIGN], scratch[found - SIGN - LIST_RUN]);
    }
    return at;
}
