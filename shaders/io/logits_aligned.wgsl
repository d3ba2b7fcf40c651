// Loads for rows that start on 16-byte boundaries. A load past the row's end gives bits that the
// caller must discard.

@group(2) @binding(0) var<storage, read> logits: array<StoredQuad>;

fn logits_word(index: u32) -> u32 {
    return word_in(logits[index / 4u][index % 4u * QUAD_PARTS / 4u], index);
}

// `token` is a multiple of 4.
fn raw_quad(token: u32) -> vec4<u32> {
    let quad = (row_start + token) / 4u;
    let words = unpack_quad(logits[quad >> u32(is_half())]);
    return select(words, split_halves(select(words.xy, words.zw, (quad & 1u) != 0u)), is_half());
}

// `token` is a multiple of 8.
fn raw_octet(token: u32) -> Octet {
    if is_half() {
        let words = unpack_quad(logits[(row_start + token) / 8u]);
        return Octet(split_halves(words.xy), split_halves(words.zw));
    }
    let quad = (row_start + token) / 4u;
    return Octet(unpack_quad(logits[quad]), unpack_quad(logits[quad + 1u]));
}
