// What every dispatch is told. The fields are described in src/gpu/layout.rs.

struct Header {
    first: u32,
    count: u32,
    serial: u32,
    vocab: u32,
    groups: u32,
    tiles: u32,
    dtype: u32,
    first_row: u32,
    row_count: u32,
    base: u32,
    stride: u32,
    inbox: u32,
}

// A copy of `plan.header`, which is cheaper to read. Tint takes private variables for non-uniform,
// so whatever steers a barrier comes from `plan` itself.
var<private> header: Header;
