// `summary` for kernels that take it four words at a time where they can.

@group(1) @binding(1) var<storage, read_write> summary: array<vec4<u32>>;

fn summary_word(address: u32) -> u32 {
    return summary[address / 4u][address % 4u];
}

// `address` is a multiple of 4.
fn summary_quad(address: u32) -> vec4<u32> {
    return summary[address / 4u];
}
