// The formats of logits. "Raw" bits have a logit at the top of a word, in its own format.

// Eight logits, which is one load of halves.
struct Octet {
    front: vec4<u32>,
    back: vec4<u32>,
}

// The kernels that take most time are compiled for one format; the others serve all.
fn dtype() -> u32 {
    return select(DTYPE, header.dtype, DTYPE == NONE);
}

fn is_half() -> bool {
    return dtype() != DTYPE_F32;
}

fn raw_infinity() -> u32 {
    return select(F32_INFINITY, 0x7c000000u, dtype() == DTYPE_F16);
}

fn widen(raw: u32) -> u32 {
    return select(raw, widen_f16(raw), dtype() == DTYPE_F16);
}

fn widen_quad(raw: vec4<u32>) -> vec4<u32> {
    return vec4(widen(raw.x), widen(raw.y), widen(raw.z), widen(raw.w));
}

fn split_halves(words: vec2<u32>) -> vec4<u32> {
    return vec4(words.x << 16u, words.x & 0xffff0000u, words.y << 16u, words.y & 0xffff0000u);
}

fn raw_logit(token: u32) -> u32 {
    let at = row_start + token;
    let word = logits_word(at >> u32(is_half()));
    return select(word, select(word << 16u, word & 0xffff0000u, (at & 1u) != 0u), is_half());
}

// For each of the four tokens from `token`, whether its bit is set in its block's word.
fn quad_flags(word: u32, token: u32) -> vec4<bool> {
    return vec4<i32>(vec4(word) << (vec4(31u, 30u, 29u, 28u) - token % BLOCK)) < vec4(0);
}

// A bit for each token of the block that exists.
fn existing(block: u32) -> u32 {
    let left = header.vocab - min(block * BLOCK, header.vocab);
    return select(0xffffffffu, (1u << (left % BLOCK)) - 1u, left < BLOCK);
}

// The keys of four raw logits from `token`, masked where `visible` has no bit.
fn quad_keys(raw: vec4<u32>, token: u32, visible: u32) -> vec4<u32> {
    let keys = vec4(key_of(widen(raw.x)), key_of(widen(raw.y)), key_of(widen(raw.z)), key_of(widen(raw.w)));
    return select(vec4(KEY_MASKED), keys, quad_flags(visible, token));
}

fn max4(values: vec4<u32>) -> u32 {
    return max(max(values.x, values.y), max(values.z, values.w));
}

fn min4(values: vec4<u32>) -> u32 {
    return min(min(values.x, values.y), min(values.z, values.w));
}
