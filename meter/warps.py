"""From the log of a workgroup to what its warps ask of caches, banks and atomics.

The threads of a warp that reach a site in the same turn of every loop around it make one request.
"""

import json
from array import array
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from addresses import EVENT_BYTES, LOG_BYTES, SITE_BITS, Site

WARP, BANKS, SECTOR_BYTES, LINE_BYTES = 32, 32, 32, 128

# Beside the costs of runs:
#   requests, sectors, lines  requests to buffers, and the sum of what each touches
#   fetched                   sectors that the workgroup had not loaded before, or that it writes
#   footprint                 sectors that it touches at all, once each
#   misses                    the trips that wait for one of those
#   passes, conflicts         turns of the banks, and those beyond the fewest that so many words need
#   queued, mergeable         lanes that wait for another's update of the same word of workgroup memory, and those of
#                             them whose whole warp updates one word, which a compiler can turn into a reduction
#   far_queued                the same in a buffer
Counts = Counter[str]
Sector = tuple[str, int]


@dataclass(frozen=True)
class Shader:
    threads: int
    workgroup_bytes: int
    sites: list[Site]


@dataclass
class Profile:
    """The counts of each warp between two barriers, and those of each site."""

    phases: list[list[Counts]] = field(default_factory=list)
    sites: defaultdict[int, Counts] = field(default_factory=lambda: defaultdict(Counter))
    total: Counts = field(default_factory=Counter)

    def of_sites(self, numbers: list[int]) -> Counts:
        return sum((self.sites[number] for number in numbers), Counter())


@cache
def read_shader(path: Path) -> Shader:
    about = json.loads(path.read_text())
    return Shader(
        about["threads"], about["workgroup_bytes"], [Site(**site) for site in about["sites"]]
    )


def read_log(path: Path, log: int, threads: int) -> "array[int]":
    """Of a very long run, only the start has room in the log."""
    words, row = array("I"), EVENT_BYTES * threads
    with open(path, "rb") as logs:
        logs.seek(log * LOG_BYTES)
        while (data := logs.read(row)).strip(b"\0"):
            words.frombytes(data)
            if 4 * len(words) + row > LOG_BYTES:
                break
    return words


def requests(words: "array[int]", shader: Shader, warp: int) -> list[dict[int, list[int]]]:
    """For each phase, the offsets under each tag."""
    barriers = {number for number, site in enumerate(shader.sites) if site.kind == "barrier"}
    phases: list[dict[int, list[int]]] = [defaultdict(list)]
    step, mask = 2 * shader.threads, (1 << SITE_BITS) - 1
    for thread in range(warp * WARP, min((warp + 1) * WARP, shader.threads)):
        phase = 0
        for tag, offset in zip(words[2 * thread :: step], words[2 * thread + 1 :: step]):
            if tag & mask in barriers:
                phase += 1
                if phase == len(phases):
                    phases.append(defaultdict(list))
            elif tag:
                phases[phase][tag].append(offset)
    return phases


def touched(site: Site, offsets: list[int], size: int) -> set[int]:
    return {
        unit
        for at in set(offsets)
        for unit in range(at // size, (at + 4 * site.words - 1) // size + 1)
    }


def waiting_lanes(site: Site, offsets: list[int]) -> int:
    return max(Counter(offsets).values()) - 1 if site.kind == "update" else 0


def bank_counts(site: Site, offsets: list[int]) -> Counts:
    """A bank gives one word a turn, to all the lanes that want it."""
    words = touched(site, offsets, 4)
    passes, queued = (
        max(Counter(word % BANKS for word in words).values()),
        waiting_lanes(site, offsets),
    )
    conflicts = passes - -(-len(words) // BANKS)
    return Counter(
        passes=passes, conflicts=conflicts, queued=queued, mergeable=queued * (len(words) == 1)
    )


def profile(words: "array[int]", shader: Shader) -> Profile:
    """The nearest cache keeps all that the workgroup has loaded. Atomics and stores go past it. What one warp
    fetches is there for the others after the next barrier."""
    found = Profile()
    cached: set[Sector] = set()
    footprint: set[Sector] = set()
    for phase in zip(
        *(requests(words, shader, warp) for warp in range(-(-shader.threads // WARP)))
    ):
        found.phases.append([])
        arriving: set[Sector] = set()
        for tags in phase:
            counts: Counts = Counter()
            own: set[Sector] = set()
            missed: set[tuple[int, int, int]] = set()
            for tag, offsets in tags.items():
                turns, number = divmod(tag, 1 << SITE_BITS)
                site, access = shader.sites[number], Counter[str]()
                if site.storage == "Workgroup":
                    access = bank_counts(site, offsets)
                elif site.storage:
                    sectors = {
                        (site.variable, sector) for sector in touched(site, offsets, SECTOR_BYTES)
                    }
                    lacking = sectors - cached - own if site.kind == "load" else sectors
                    if lacking and site.trip:
                        missed.add((turns, site.run, site.trip))
                    if site.kind == "load":
                        own |= lacking
                        lacking = lacking - arriving
                    lines, queued = (
                        len(touched(site, offsets, LINE_BYTES)),
                        waiting_lanes(site, offsets),
                    )
                    access = Counter(
                        requests=1,
                        sectors=len(sectors),
                        lines=lines,
                        fetched=len(lacking),
                        far_queued=queued,
                    )
                    access["footprint"] = len(sectors - footprint)
                    footprint |= sectors
                counts.update(site.costs)
                counts.update(access)
                found.sites[number].update(access, visits=1, lanes=len(offsets))
            counts["misses"] = len(missed)
            arriving |= own
            found.phases[-1].append(counts)
            found.total.update(counts)
        cached |= arriving
    return found
