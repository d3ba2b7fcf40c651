// `summary` for kernels that take it four words at a time where they can.

@group(1) @binding(1) var<storage, read_write> summary: array<StoredQuad>;

fn summary_word(address: u32) -> u32 {
    return word_in(summary[address / 4u][address % 4u * QUAD_PARTS / 4u], address);
}

// `address` is a multiple of 4.
fn summary_quad(address: u32) -> vec4<u32> {
    return unpack_quad(summary[address / 4u]);
}

// Maxima are read four at a time, so a row's last quad of them is written whole.
fn padded_blocks() -> u32 {
    return (header.vocab + 4u * BLOCK - 1u) / (4u * BLOCK) * 4u;
}
