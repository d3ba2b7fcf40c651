// Four tokens at once, from a row or from a list of places.

import package::abi::{ID_SHIFT, Interval, KEY_MASKED, LIST_RUN, NONE};
import package::shared::bits::{LANES, component, min4, unpack_flags};
import package::shared::buffers::scratch;
import package::shared::key::{Place, key_at, key_of, place};
import package::shared::row::{Row, raw_quad, visible_from, widen};
import package::shared::wide::less64;

// Lane i is the place `(ids[i], keys[i])`. A lane with no token is masked.
struct Quad {
    ids: vec4<u32>,
    keys: vec4<u32>,
}

// `token` is a multiple of 4, in a tile of the row.
fn row_quad(row: Row, token: u32) -> Quad {
    let is_visible = unpack_flags(visible_from(row, token), 0u);
    let raw = raw_quad(row, token);
    let keys = vec4(key_of(widen(raw.x)), key_of(widen(raw.y)), key_of(widen(raw.z)), key_of(widen(raw.w)));
    let ids = vec4(place(KEY_MASKED, token).x) - (LANES << vec4(ID_SHIFT));
    return Quad(ids, select(vec4(KEY_MASKED), keys, is_visible));
}

fn quads_in(listed: u32) -> u32 {
    return (listed + 3u) / 4u;
}

// A list holds the keys of LIST_RUN places and then their ids, so that the keys can be read alone.
fn key_address(list: u32, index: u32) -> u32 {
    return list + index + (index & ~(LIST_RUN - 1u));
}

fn four_words(at: u32) -> vec4<u32> {
    return vec4(scratch[at], scratch[at + 1u], scratch[at + 2u], scratch[at + 3u]);
}

fn list_keys(list: u32, listed: u32, quad: u32) -> vec4<u32> {
    return select(vec4(KEY_MASKED), four_words(key_address(list, 4u * quad)), LANES < vec4(listed - 4u * quad));
}

fn list_quad(list: u32, listed: u32, quad: u32) -> Quad {
    return Quad(four_words(key_address(list, 4u * quad) + LIST_RUN), list_keys(list, listed, quad));
}

fn load_place(list: u32, index: u32) -> Place {
    let at = key_address(list, index);
    return Place(scratch[at + LIST_RUN], scratch[at]);
}

fn store_place(list: u32, index: u32, own: Place) {
    let at = key_address(list, index);
    scratch[at + LIST_RUN] = own.x;
    scratch[at] = own.y;
}

fn lane_place(quad: Quad, lane: u32) -> Place {
    return Place(component(quad.ids, lane), component(quad.keys, lane));
}

fn quad_tokens(quad: Quad) -> vec4<u32> {
    return ~quad.ids >> vec4(ID_SHIFT);
}

// Which lanes are at `floor` or before it.
fn reach(quad: Quad, floor: Place) -> vec4<bool> {
    return quad.keys >= select(vec4(floor.y), vec4(floor.y + 1u), quad.ids < vec4(floor.x));
}

// Which lanes are before `at`.
fn precede(quad: Quad, at: Place) -> vec4<bool> {
    return quad.keys >= select(vec4(at.y), vec4(at.y + 1u), quad.ids <= vec4(at.x));
}

// Most quads lie clear of the interval's ends, where their keys alone tell.
fn are_kept(quad: Quad, kept: Interval) -> vec4<bool> {
    let above_floor = quad.keys - key_at(kept.floor);
    let span = key_at(kept.first) - key_at(kept.floor);
    var is_kept = above_floor < vec4(span);
    if (min4(min(above_floor, above_floor ^ vec4(span))) == 0u) | (kept.excluded != NONE) | less64(kept.first, kept.floor) {
        is_kept = reach(quad, kept.floor) & !precede(quad, kept.first) & (quad.ids != vec4(kept.excluded));
    }
    return is_kept;
}

fn is_inside(at: Place, kept: Interval) -> bool {
    return !less64(at, kept.floor) & !less64(kept.first, at) & (at.x != kept.excluded);
}
