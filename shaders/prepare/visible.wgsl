// `summary` for the preparations, whose threads write it word by word, and its visibility bits.

@group(1) @binding(1) var<storage, read_write> summary: array<atomic<u32>>;

fn show_all(visible: u32) {
    for (var block = lane; block * BLOCK < header.vocab; block += LANES) {
        atomicStore(&summary[visible + block], 0xffffffffu);
    }
}

// Returns whether the token was visible.
fn hide(visible: u32, token: u32) -> bool {
    let bit = 1u << (token % BLOCK);
    return (atomicAnd(&summary[visible + token / BLOCK], ~bit) & bit) != 0u;
}
