// `summary` for kernels that write it word by word.

@group(1) @binding(1) var<storage, read_write> summary: array<atomic<u32>>;

fn summary_word(address: u32) -> u32 {
    return atomicLoad(&summary[address]);
}

fn summary_quad(address: u32) -> vec4<u32> {
    return vec4(summary_word(address), summary_word(address + 1u), summary_word(address + 2u), summary_word(address + 3u));
}
