// One draw's work in a kernel that changes sequences. The fields are described in src/gpu/layout.rs.

struct Turn {
    flags: u32,
    sequence: u32,
    first_row: u32,
    rows: u32,
    leader: u32,
}

@group(0) @binding(1) var<storage, read> turns: array<Turn>;
@group(1) @binding(0) var<storage, read_write> state: array<u32>;
