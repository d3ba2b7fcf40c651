"""Checks the meter on tiny kernels whose counts are known. It needs `pip install wgpu`."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tracing import environment, read_trace

FRAME = """
struct Pair { a: u32, b: vec4<u32> }
@group(0) @binding(0) var<storage, read_write> words: array<u32>;
@group(0) @binding(1) var<storage, read_write> vectors: array<vec4<u32>>;
@group(0) @binding(2) var<storage, read_write> pairs: array<Pair>;
@group(0) @binding(3) var<storage, read_write> counters: array<atomic<u32>>;
var<workgroup> banks: array<u32, 2112>;
var<workgroup> wide: array<vec4<u32>, 64>;
var<workgroup> cells: array<atomic<u32>, 64>;

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) t: u32) { BODY }
"""
# A body, the workgroups that run it, and its counts. A workgroup has two warps.
KNOWN: dict[str, tuple[str, int, dict[str, int]]] = {
    "coalesced": ("words[t] = t;", 1, {"requests": 2, "sectors": 8, "lines": 2, "fetched": 8}),
    "misaligned": ("words[t + 1u] = t;", 1, {"sectors": 10, "lines": 4}),
    "stride 2": ("words[2u * t] = t;", 1, {"sectors": 16, "lines": 4}),
    "stride 8": ("words[8u * t] = t;", 1, {"sectors": 64, "lines": 16}),
    "stride 32": ("words[32u * t] = t;", 1, {"sectors": 64, "lines": 64}),
    "vectors": ("vectors[t] = vec4(t);", 1, {"sectors": 32, "lines": 8}),
    "padded struct": ("pairs[t].b = vec4(t);", 1, {"sectors": 64, "lines": 16}),
    "broadcast": (
        "atomicAdd(&cells[t], words[id.x + 5u]);",
        1,
        {"sectors": 2, "lines": 2, "fetched": 1, "misses": 2},
    ),
    "octets": (
        "atomicAdd(&cells[t], dot(vectors[2u * t], vectors[2u * t + 1u]));",
        1,
        {"sectors": 128, "lines": 32, "fetched": 64},
    ),
    "hit": (
        "atomicAdd(&cells[t], words[t + words[t]]);",
        1,
        {"trips": 4, "misses": 2, "fetched": 8},
    ),
    "miss": (
        "atomicAdd(&cells[t], words[t + words[t] + 64u]);",
        1,
        {"trips": 4, "misses": 4, "fetched": 16},
    ),
    "no conflict": ("words[t] = banks[t];", 1, {"passes": 2, "conflicts": 0}),
    "2-way": ("words[t] = banks[2u * t];", 1, {"passes": 4, "conflicts": 2}),
    "32-way": ("words[t] = banks[32u * t];", 1, {"passes": 64, "conflicts": 62}),
    "padded to 33": ("words[t] = banks[33u * t];", 1, {"passes": 2, "conflicts": 0}),
    "one word": ("words[t] = banks[id.x];", 1, {"passes": 2, "conflicts": 0, "queued": 0}),
    "wide": ("vectors[t] = wide[t];", 1, {"passes": 8, "conflicts": 0}),
    "one cell": ("atomicAdd(&cells[0], t);", 1, {"queued": 62, "mergeable": 62}),
    "four cells": ("atomicAdd(&cells[t % 4u], t);", 1, {"queued": 14, "mergeable": 0}),
    "own cells": ("atomicAdd(&cells[t], t);", 1, {"queued": 0}),
    "one counter": (
        "atomicAdd(&counters[0], t);",
        1,
        {"far_queued": 62, "fetched": 2, "footprint": 1},
    ),
    "half a warp": ("if t < 16u { words[t] = t; }", 1, {"requests": 1, "sectors": 2}),
    "branches": (
        "if t % 2u == 0u { words[t] = 1u; } else { vectors[t].x = 2u; }",
        1,
        {"requests": 4},
    ),
    # Lanes meet by turn, and not by how often each has come by.
    "turns": (
        "for (var i = 0u; i < 4u + id.x; i++) { if t % 4u == i { words[t] = i; } }",
        1,
        {"requests": 8, "sectors": 32},
    ),
    "nested": (
        "for (var i = 0u; i < 3u + id.x; i++) {"
        " for (var j = 0u; j <= t % 2u; j++) { words[t] = j; } workgroupBarrier(); }",
        1,
        {"requests": 12, "sectors": 48},
    ),
    "sampled": (
        "words[64u * id.x + t] = t;",
        1000,
        {"requests": 2000, "sectors": 8000, "lines": 2000},
    ),
}


def launch() -> None:
    import wgpu

    device = wgpu.gpu.request_adapter_sync().request_device_sync()
    about = {"visibility": wgpu.ShaderStage.COMPUTE, "buffer": {"type": "storage"}}
    layout = device.create_bind_group_layout(
        entries=[{"binding": binding, **about} for binding in range(4)]
    )
    for name, (body, workgroups, _) in KNOWN.items():
        buffers = [
            device.create_buffer(size=1 << 20, usage=wgpu.BufferUsage.STORAGE) for _ in range(4)
        ]
        entries = [
            {"binding": binding, "resource": {"buffer": buffer}}
            for binding, buffer in enumerate(buffers)
        ]
        group = device.create_bind_group(layout=layout, entries=entries)
        stage = {"module": device.create_shader_module(code=FRAME.replace("BODY", body))}
        pipeline_layout = device.create_pipeline_layout(bind_group_layouts=[layout])
        encoder = device.create_command_encoder()
        work = encoder.begin_compute_pass()
        work.set_pipeline(
            device.create_compute_pipeline(label=name, layout=pipeline_layout, compute=stage)
        )
        work.set_bind_group(0, group)
        work.dispatch_workgroups(workgroups)
        work.end()
        device.queue.submit([encoder.finish()])


def check(out: Path) -> int:
    # Under WGPU_DEBUG, wgpu-py looks for a library that it does not ship.
    subprocess.check_call(
        [sys.executable, __file__, "launch"],
        env=environment(out, "count", 16) | {"WGPU_DEBUG": "0"},
    )
    wrong = 0
    for (name, (_, _, expected)), [dispatch] in zip(
        KNOWN.items(), read_trace(out).submissions, strict=True
    ):
        got = {count: dispatch.counts[count] for count in expected}
        wrong += got != expected
        print(f"{name:14} {got}", "" if got == expected else f"WRONG: expected {expected}")
    return wrong


if __name__ == "__main__":
    if sys.argv[1:] == ["launch"]:
        launch()
    else:
        with tempfile.TemporaryDirectory() as folder:
            sys.exit(check(Path(folder)))
