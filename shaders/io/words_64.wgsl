// `words_32.wgsl` with 64-bit components. Lavapipe loads one component of one lane at a time, at
// about the same cost for either width.

alias StoredPair = u64;
alias StoredQuad = vec2<u64>;

fn unpack_pair(stored: StoredPair) -> vec2<u32> {
    return vec2(u32(stored), u32(stored >> 32u));
}

fn pack_pair(words: vec2<u32>) -> StoredPair {
    return u64(words.x) | (u64(words.y) << 32u);
}

fn unpack_quad(stored: StoredQuad) -> vec4<u32> {
    return vec4(unpack_pair(stored.x), unpack_pair(stored.y));
}

fn pack_quad(words: vec4<u32>) -> StoredQuad {
    return vec2(pack_pair(words.xy), pack_pair(words.zw));
}

const QUAD_PARTS = 2u;

fn word_in(part: u64, address: u32) -> u32 {
    let words = unpack_pair(part);
    return select(words.x, words.y, address % 2u != 0u);
}
