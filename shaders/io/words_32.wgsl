// How buffers that are read several words at a time are declared. `words_64.wgsl` is the other way.

alias StoredPair = vec2<u32>;
alias StoredQuad = vec4<u32>;

fn unpack_pair(stored: StoredPair) -> vec2<u32> {
    return stored;
}

fn pack_pair(words: vec2<u32>) -> StoredPair {
    return words;
}

fn unpack_quad(stored: StoredQuad) -> vec4<u32> {
    return stored;
}

fn pack_quad(words: vec4<u32>) -> StoredQuad {
    return words;
}

// A quad's components, each of which can be loaded alone.
const QUAD_PARTS = 4u;

// The word at `address`, from the component that holds it.
fn word_in(part: u32, address: u32) -> u32 {
    return part;
}
