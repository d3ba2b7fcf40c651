// The buffers that every dispatch binds. Group 0 is the plan, which each kernel declares itself.

@group(1) @binding(0) var<storage, read_write> state: array<u32>;
@group(1) @binding(1) var<storage, read_write> scratch: array<u32>;
@group(1) @binding(2) var<storage, read_write> pages: array<u32>;

// The logits, the host's commands, another sampler's state, or the source of a copy.
@group(2) @binding(0) var<storage, read> source: array<u32>;
// The caller's tokens, the destination of a copy, or another sampler's pages.
@group(2) @binding(1) var<storage, read_write> destination: array<u32>;
