// One draw's work in a kernel that changes sequences. The fields are described in src/gpu/layout.rs.

struct Turn {
    flags: u32,
    sequence: u32,
    first_row: u32,
    rows: u32,
    leader: u32,
}

struct Plan {
    header: Header,
    turns: array<Turn>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;
@group(1) @binding(0) var<storage, read_write> state: array<u32>;
