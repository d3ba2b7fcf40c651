// Finding a row in the bound logits, and reading it. "Raw" bits have a logit at the top of a word,
// in its own format. A load past the row's end is clamped, and gives bits to discard.

import package::abi::{BLOCK, FLAG_ROW_IN_IDS, Header, KEY_MASKED, NONE, REBIAS, ROW_IDS_ROW, SIGN, View};
import package::shared::bits::{ALL_BITS, LANES, component, has, low_bits, unpack_flags};
import package::shared::buffers::{scratch, source};
import package::shared::key::{Place, key_of, place, widen_f16};
import package::shared::real::f32_parts;
import package::shared::workgroup::agreed;

struct Row {
    // Whether the bound part of the logits holds it. If not, another dispatch serves it.
    is_bound: bool,
    start: u32,
    vocab: u32,
    tiles: u32,
    maxima: u32,
    // A block's visible tokens are its word here, or else all: then `unmasked` has every bit.
    visible: u32,
    unmasked: u32,
}

fn row_new(header: Header, view: View) -> Row {
    var index = view.row;
    if has(view.flags, FLAG_ROW_IN_IDS) {
        index = scratch[view.ids + ROW_IDS_ROW];
    }
    let offset = index - header.window.first_row;
    let is_unmasked = view.visible == NONE;
    return Row(
        offset < header.window.row_count, header.window.start + offset * header.window.stride,
        header.vocab, header.tiles, view.maxima,
        select(view.visible, view.maxima, is_unmasked), select(0u, ALL_BITS, is_unmasked),
    );
}

// `row.is_bound`, in a form that may steer barriers.
fn is_served(header: Header, view: View, row: Row, thread: u32) -> bool {
    var is_bound = view.row - header.window.first_row < header.window.row_count;
    if has(view.flags, FLAG_ROW_IN_IDS) {
        is_bound = agreed(row.is_bound, thread);
    }
    return is_bound;
}

@if(ALIGNED) @group(2) @binding(0) var<storage, read> source_vectors: array<vec4<u32>>;

@if(ALIGNED)
fn logits_word(index: u32) -> u32 {
    return component(source_vectors[index / 4u], index);
}
@else
fn logits_word(index: u32) -> u32 {
    return source[index];
}

@if(F16) const RAW_FRACTION_BITS = 26u;
@else const RAW_FRACTION_BITS = 23u;
const RAW_INFINITY = (~SIGN >> RAW_FRACTION_BITS) << RAW_FRACTION_BITS;
const RAW_MASKED = SIGN | RAW_INFINITY;

// Whether it is NaN or +inf.
fn is_bad(raw: u32) -> bool {
    return ((raw & ~SIGN) >= RAW_INFINITY) & (raw != RAW_MASKED);
}

@if(F16)
fn widen(raw: u32) -> u32 {
    return widen_f16(raw);
}
@else
fn widen(raw: u32) -> u32 {
    return raw;
}

// The raw form of an f32's magnitude. Its low bits keep its order among the raw logits.
@if(F16)
fn narrow_magnitude(magnitude: u32) -> u32 {
    // The exponent biases of the two formats differ by this, and an f16's exponent is 3 bits shorter.
    const REBIAS = 127u - 15u;
    let parts = f32_parts(min(magnitude, (REBIAS + 31u) << 23u));
    let dropped = min(REBIAS + 1u - min(parts.y, REBIAS + 1u), 31u);
    let significand = (parts.x << 3u) >> dropped;
    let sticky = u32((significand << dropped) != (parts.x << 3u));
    return ((max(parts.y, REBIAS + 1u) - (REBIAS + 1u)) << 26u) + (significand | sticky);
}
@else
fn narrow_magnitude(magnitude: u32) -> u32 {
    return magnitude;
}

@if(F32)
fn raw_logit(row: Row, token: u32) -> u32 {
    return logits_word(row.start + min(token, row.vocab - 1u));
}
@else
fn raw_logit(row: Row, token: u32) -> u32 {
    let at = row.start + min(token, row.vocab - 1u);
    return (logits_word(at / 2u) >> (at % 2u * 16u)) << 16u;
}

fn split_halves(words: vec2<u32>) -> vec4<u32> {
    return vec4(words.x << 16u, words.x & 0xffff0000u, words.y << 16u, words.y & 0xffff0000u);
}

@if(F32)
fn raw_quad(row: Row, token: u32) -> vec4<u32> {
    let at = min(vec4(row.start + token) + LANES, vec4(row.start + row.vocab - 1u));
    return vec4(logits_word(at.x), logits_word(at.y), logits_word(at.z), logits_word(at.w));
}
@else
fn raw_quad(row: Row, token: u32) -> vec4<u32> {
    let at = min(vec3((row.start + token) / 2u) + LANES.xyz, vec3((row.start + row.vocab - 1u) / 2u));
    let words = vec3(logits_word(at.x), logits_word(at.y), logits_word(at.z));
    return split_halves(select(words.xy, (words.xy >> vec2(16u)) | (words.yz << vec2(16u)), row.start % 2u == 1u));
}

// Eight logits, which is one aligned load of halves.
const OCTET = 8u;

struct Octet {
    front: vec4<u32>,
    back: vec4<u32>,
}

@if(ALIGNED && F32)
fn raw_octet(row: Row, token: u32) -> Octet {
    let at = min(vec2((row.start + token) / 4u) + LANES.xy, vec2((row.start + row.vocab - 1u) / 4u));
    return Octet(source_vectors[at.x], source_vectors[at.y]);
}
@elif(ALIGNED)
fn raw_octet(row: Row, token: u32) -> Octet {
    let words = source_vectors[(row.start + min(token, row.vocab - 1u)) / 8u];
    return Octet(split_halves(words.xy), split_halves(words.zw));
}
@elif(F32)
fn raw_octet(row: Row, token: u32) -> Octet {
    return Octet(raw_quad(row, token), raw_quad(row, token + 4u));
}
@else
fn raw_octet(row: Row, token: u32) -> Octet {
    let last = (row.start + row.vocab - 1u) / 2u;
    let at = min(vec4((row.start + token) / 2u) + LANES, vec4(last));
    let words = vec4(source[at.x], source[at.y], source[at.z], source[at.w]);
    let next = vec4(words.yzw, source[min(at.w + 1u, last)]);
    let pairs = select(words, (words >> vec4(16u)) | (next << vec4(16u)), row.start % 2u == 1u);
    return Octet(split_halves(pairs.xy), split_halves(pairs.zw));
}

// Puts -inf in place of the logits that have no bit.
fn shown(raw: Octet, bits: u32) -> Octet {
    let hidden = vec4(RAW_MASKED);
    return Octet(select(hidden, raw.front, unpack_flags(bits, 0u)), select(hidden, raw.back, unpack_flags(bits, 4u)));
}

fn raw_key(row: Row, token: u32) -> u32 {
    return key_of(widen(raw_logit(row, token)));
}

// A bit for each token from this one on that exists.
fn existing(row: Row, token: u32) -> u32 {
    return low_bits(row.vocab - min(token, row.vocab));
}

// A bit for each visible token from this one to the end of its block.
fn visible_from(row: Row, token: u32) -> u32 {
    return ((scratch[row.visible + token / BLOCK] | row.unmasked) >> (token % BLOCK)) & existing(row, token);
}

// Masked unless the token is visible.
fn visible_place(row: Row, token: u32) -> Place {
    return place(select(KEY_MASKED, raw_key(row, token), has(visible_from(row, token), 1u)), token);
}
