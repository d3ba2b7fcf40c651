"""The GPUs that the model knows. Each constant names its source, and "guess" where no measurement was found.

[RRZE]    github.com/RRZE-HPC/gpu-benches: gpu-latency and gpu-small-kernels. Its GH200 and H200 stand in for the H100,
          and its A40 for the RTX 3060.
[Turner]  github.com/philipturner/metal-benchmarks, README
[sheet]   The maker's specification, quoted from memory
"""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Device:
    cycles_per_us: int
    multiprocessors: int
    # These five are for each multiprocessor.
    integer_lanes: int
    resident_threads: int
    workgroup_bytes: int
    fetch_bytes_per_cycle: int
    # The cycles that its caches and banks take for one line or one turn, of 128 bytes.
    port_cycles: float
    bytes_per_us: float
    # A step that touches more than this waits for memory, and a smaller one for this cache.
    cache_bytes: int
    op_cycles: float
    hit_cycles: int
    cache_cycles: int
    memory_cycles: int
    barrier_cycles: int
    # For each lane that waits for another's update of the same word.
    queue_cycles: float
    # Whether its compiler turns a warp's updates of one word into a reduction.
    merges_atomics: bool
    # A launch, and the pipeline barrier that wgpu puts before it. It is the device's time, and not the host's.
    dispatch_us: float
    # What its driver calls it, by which a program may split its work.
    is_integrated: bool = False
    # How many ordinary instructions more than one these cost.
    surcharges: dict[str, int] = field(default_factory=dict)


DEVICES = {
    "h100": Device(
        cycles_per_us=1755,  # [sheet]: the PCIe card's boost clock
        multiprocessors=132,  # [sheet]
        integer_lanes=64,  # [sheet]
        resident_threads=1024,  # 64 K registers [sheet], at a guess of 64 a thread
        workgroup_bytes=228 << 10,  # [sheet]
        fetch_bytes_per_cycle=64,  # Guess
        port_cycles=1,  # [Turner]: 128 bytes a cycle, for Ampere and Ada
        bytes_per_us=3.0e6,  # 90% of 3.35 TB/s [sheet]
        cache_bytes=25 << 20,  # [RRZE]: latency is flat up to 25 MB, which is half of the L2
        op_cycles=4,  # Guess: one dependent instruction
        hit_cycles=32,  # [RRZE]
        cache_cycles=280,  # [RRZE]
        memory_cycles=610,  # [RRZE], over 97 MB
        barrier_cycles=30,  # Guess
        queue_cycles=2,  # Guess, from memory of table 4.2 in arXiv 1804.06826: 6 cycles alone, 66 for 32 lanes
        merges_atomics=False,  # Unknown for its Vulkan compiler
        dispatch_us=2.0,  # [RRZE]: 1.3 µs in a CUDA graph, 2.5 µs without
        surcharges={"specials": 3},  # [Turner]: 16 a cycle
    ),
    "rtx3060": Device(
        cycles_per_us=1777,  # [sheet]
        multiprocessors=28,  # [sheet]
        integer_lanes=64,  # [sheet]
        resident_threads=1024,  # As for the H100
        workgroup_bytes=100 << 10,  # [Turner]
        fetch_bytes_per_cycle=32,  # Guess
        port_cycles=1,  # [Turner]
        bytes_per_us=0.33e6,  # 92% of 360 GB/s [sheet]
        cache_bytes=2304 << 10,  # Guess: 2.25 of the 3 MB of L2 [sheet]
        op_cycles=4,  # As for the H100
        hit_cycles=33,  # [RRZE]
        cache_cycles=250,  # [RRZE]
        memory_cycles=550,  # [RRZE]
        barrier_cycles=30,  # Guess
        queue_cycles=2,  # As for the H100
        merges_atomics=False,  # As for the H100
        dispatch_us=2.0,  # [RRZE]: 1.1 µs in a CUDA graph, 2.1 µs without
        surcharges={"specials": 3},  # [Turner]
    ),
    "m1": Device(
        cycles_per_us=1278,  # [Turner]
        multiprocessors=8,  # [Turner]
        integer_lanes=128,  # [Turner]
        resident_threads=768,  # [Turner]: 208 KB of registers, at a guess of 64 a thread
        workgroup_bytes=60 << 10,  # [Turner]
        fetch_bytes_per_cycle=32,  # [Turner]
        port_cycles=2,  # [Turner]: 64 bytes a cycle from the cache. A guess for the banks.
        bytes_per_us=0.06e6,  # 88% of 68 GB/s [sheet]
        cache_bytes=768 << 10,  # [Turner]
        op_cycles=4,  # [Turner]: 3.5 to 3.9 for one dependent instruction
        hit_cycles=55,  # Guess
        cache_cycles=200,  # Guess
        memory_cycles=450,  # Guess
        barrier_cycles=50,  # Guess
        queue_cycles=2,  # Guess
        merges_atomics=False,  # Unknown
        dispatch_us=2.0,  # Later Apple GPUs: 2.05 in penta2himajin/qwisp#143, 1.3 in kryptic-sh/infr#14
        is_integrated=True,
        surcharges={"products": 3, "shifts": 3, "specials": 3},  # [Turner]: 32 of each a cycle
    ),
    "iris-xe": Device(
        cycles_per_us=1300,  # [sheet], for 96 units
        multiprocessors=6,  # [sheet]
        integer_lanes=128,  # [sheet]: 16 units of 8 lanes
        resident_threads=1792,  # [sheet]: 7 threads a unit, at a guess of 16 lanes each
        workgroup_bytes=64 << 10,  # Guess: as for Gen 9 in [Turner]
        fetch_bytes_per_cycle=64,  # [Turner], for Gen 9
        port_cycles=2,  # [Turner], for Gen 9: 64 bytes a cycle
        bytes_per_us=0.05e6,  # Guess: 73% of LPDDR4X's 68 GB/s [sheet]
        cache_bytes=3840 << 10,  # [sheet]
        op_cycles=6,  # Guess
        hit_cycles=100,  # Guess
        cache_cycles=200,  # Guess
        memory_cycles=600,  # Guess
        barrier_cycles=60,  # Guess
        queue_cycles=2,  # Guess
        merges_atomics=True,  # From memory of Mesa's nir_opt_uniform_atomics. Unknown on Windows.
        dispatch_us=5.0,  # Guess
        is_integrated=True,
        surcharges={
            "products": 2,
            "specials": 3,
        },  # Guess: it multiplies 32 bits by 16, and adds the parts
    ),
}
