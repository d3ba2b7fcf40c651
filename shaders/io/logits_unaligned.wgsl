// Loads for rows that start on any element. A load past the row's end gives bits that the caller
// must discard.

@group(2) @binding(0) var<storage, read> logits: array<u32>;

fn logits_word(index: u32) -> u32 {
    return logits[index];
}

fn raw_quad(token: u32) -> vec4<u32> {
    let at = row_start + token;
    let index = at >> u32(is_half());
    let words = vec3(logits[index], logits[index + 1u], logits[index + 2u]);
    if is_half() {
        let shifted = (words.xy >> vec2(16u)) | (words.yz << vec2(16u));
        return split_halves(select(words.xy, shifted, (at & 1u) != 0u));
    }
    return vec4(words, logits[index + 3u]);
}

fn raw_octet(token: u32) -> Octet {
    return Octet(raw_quad(token), raw_quad(token + 4u));
}
