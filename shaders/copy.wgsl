// Copies strided runs of words between two buffers. A dispatch can do so inside the caller's
// compute pass, and never binds the logits beside an output that shares their buffer.

struct Segment {
    source: u32,
    source_stride: u32,
    destination: u32,
    destination_stride: u32,
    count: u32,
}

struct Plan {
    header: Header,
    segments: array<Segment>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;
@group(1) @binding(0) var<storage, read> source: array<u32>;
@group(2) @binding(0) var<storage, read_write> destination: array<u32>;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let segment = plan.segments[id.y];
    let end = min((id.x + 1u) * COPY_TILE, segment.count);
    for (var index = id.x * COPY_TILE + lane; index < end; index += LANES) {
        destination[segment.destination + index * segment.destination_stride] = source[segment.source + index * segment.source_stride];
    }
}
