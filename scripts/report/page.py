"""Rewrites the marked parts of the performance page and the README from a file of measurements."""

import json
import os
import platform
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from chart import Bar, Panel, draw

Line = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
USUAL: Line = {"batch": 32, "vocab": 128_256, "dtype": "f32"}
BATCHES = [1, 8, 32, 128, 1024]
VOCABS = [32_000, 128_256, 262_144]
# The parameters, and the aims for step over floor on lavapipe and on hardware.
WORKLOADS: dict[str, tuple[str, float, float]] = {
    "greedy": ("Temperature 0", 1.2, 1.2),
    "chat": ("Temperature 0.7, top-k 50, top-p 0.9", 1.5, 1.5),
    "penalties": ("`chat`, three penalties, 2,048 tokens of history", 1.7, 1.6),
    "min-p": ("Min-p 0.05", 1.5, 1.5),
    "wide": ("Top-k 1,000, top-p 0.9", 3, 2.5),
    "plain": ("No cut", 2, 1.6),
    "nucleus": ("Top-p 0.95", 5, 3),
    "mixed": ("Rows cycle through those above", 3, 2.5),
    "flat": ("Equal and near-equal logits, top-p 0.9", 12, 8),
    "grammar": ("`chat`, masks that allow 1% or 99%", 1.8, 1.6),
    "logprobs": ("`chat`, 20 raw log-probabilities", 4, 3.5),
    "dry": ("`chat`, DRY, 8,192 tokens of history", 2.5, 2),
}


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def duration(us: float) -> str:
    return f"{us:.0f} µs" if us < 1000 else f"{us / 1000:.{1 if us < 1e5 else 0}f} ms"


def ratio(line: Line) -> float:
    return float(line["step_us"] / line["floor_us"])


def mebibytes(line: Line) -> str:
    return f"{line['device_bytes'] / 2**20:.1f} MiB"


def processor() -> str:
    info = Path("/proc/cpuinfo")
    text: str = info.read_text() if info.exists() else ""
    found = re.search(r"model name\s*: (.*)", text)
    # Lavapipe's floor depends on it, and virtual machines hide the model.
    vectors: str = ", AVX-512" if "avx512f" in text else ", AVX2" if "avx2" in text else ""
    return f"{found[1] if found else platform.processor()}{vectors}, {os.cpu_count()} cores"


class Results:
    def __init__(self, path: Path) -> None:
        self.lines: list[Line] = [json.loads(line) for line in path.read_text().splitlines()]
        self.adapter: str = self.step("chat")["adapter"]
        self.is_software = self.adapter.endswith("software")

    def select(self, measure: str | None, **fields: object) -> list[Line]:
        wanted = {"measure": measure, **fields}.items()
        return [line for line in self.lines if all(line.get(key) == is_ for key, is_ in wanted)]

    def step(self, workload: str, **changes: object) -> Line:
        return self.select(None, workload=workload, **{**USUAL, **changes})[0]

    def lead(self, place: str, workload: str, peer: str | None = None) -> float:
        """How many times as long a peer takes, by default the fastest. Ours is measured first."""
        ours, *others = self.select(place, workload=workload)
        times = [line["step_us"] for line in others if peer in (None, line["peer"])]
        return float(min(times) / ours["step_us"])

    def machine(self) -> str:
        caveat: str = (
            " This driver runs on the CPU, so its ratios count passes and work, and are not GPU"
            " speed. **No hardware figure exists yet.**"
        )
        return f"Measured on {self.adapter}; {processor()}." + (caveat if self.is_software else "")

    def aim(self, line: Line) -> str:
        _, on_software, on_hardware = WORKLOADS[line["workload"]]
        aim: float = on_software if self.is_software else on_hardware
        return f"{aim}{'' if round(ratio(line), 2) <= aim else ', missed'}"

    def workload_row(self, line: Line) -> list[object]:
        name: str = line["workload"]
        return [
            f"`{name}`",
            WORKLOADS[name][0],
            f"{duration(line['step_us'])} ± {line['spread'] / 2:.0%}",
            f"{duration(line['floor_us'])}, {line['floor_gb_s']:.1f} GB/s",
            f"**{ratio(line):.2f}**",
            self.aim(line),
            line["dispatches"],
            mebibytes(line),
        ]

    def sweep(self, axis: str, values: Sequence[object]) -> str:
        def cell(line: Line) -> str:
            return f"{duration(line['step_us'])} ({ratio(line):.1f})"

        rows = [
            [f"`{name}`", *(cell(self.step(name, **{axis: value})) for value in values)]
            for name in WORKLOADS
        ]
        memory = [mebibytes(self.step("chat", **{axis: value})) for value in values]
        head = ["Workload", *(f"{axis} {value}" for value in values)]
        return table(head, [*rows, ["Device memory, `chat`", *memory]])

    def newer_lavapipe(self) -> str:
        rows = [self.workload_row(line) for line in self.select("lavapipe 26")]
        head = ["Workload", "Step", "Floor", "Step / floor", "Aim"]
        return table(head, [[row[0], *row[2:6]] for row in rows]) if rows else "Not measured."

    def extremes(self) -> str:
        def cell(line: Line) -> str:
            return f"{ratio(line):.1f} ({line['batch']} × {line['vocab']}, {line['dtype']})"

        def row(name: str) -> list[object]:
            lines = sorted(self.select(None, workload=name), key=ratio)
            median: str = f"{ratio(lines[len(lines) // 2]):.1f}"
            return [f"`{name}`", len(lines), cell(lines[0]), median, cell(lines[-1])]

        return table(["Workload", "Shapes", "Lowest", "Median", "Highest"], map(row, WORKLOADS))

    def peers(self, place: str) -> str:
        def cell(workload: str, peer: str) -> str:
            lines = self.select(place, workload=workload, peer=peer)
            ours = self.select(place, workload=workload)[0]["step_us"]
            times = [line["step_us"] for line in lines]
            return "".join(f"{duration(time)} ({time / ours:.1f}×)" for time in times)

        names = dict.fromkeys(line["peer"] for line in self.select(place))
        rows = [[name, cell("chat", name), cell("nucleus", name)] for name in names]
        return table(["Sampler", "`chat`", "`nucleus`"], rows)

    def listing(self, measure: str, columns: dict[str, str]) -> str:
        def cell(key: str, value: Any) -> str:
            if key.endswith("_us"):
                return duration(value)
            if key == "device_bytes":
                return mebibytes({key: value})
            return f"{value:.1%}" if key in ("accepted", "best") else str(value)

        rows = [
            [f"`{line['workload']}`", *(cell(key, line[key]) for key in columns)]
            for line in self.select(measure)
        ]
        return table(["Workload", *columns.values()], rows)

    def headline(self) -> str:
        reads = {name: f"{ratio(self.step(name)):.1f}" for name in WORKLOADS}
        sorting = self.lead("device", "chat", "Burn's sort")
        return (
            f"- A step costs {reads['greedy']} reads of the logits when greedy, {reads['chat']} with"
            f" top-k and top-p, and {reads['nucleus']} with top-p alone.\n"
            f"- With top-k and top-p it is {sorting:.0f} times as fast as sorting with Burn's"
            " operations.\n"
            f"- On one core, the CPU sampler is {self.lead('cpu', 'chat'):.1f} times as fast as the"
            f" fastest of four peers with top-k and top-p, and {self.lead('cpu', 'nucleus'):.0f}"
            " times with top-p alone.\n\n"
            f"The batch is 32 and the vocabulary 128,256. {self.machine()}"
        )

    def sections(self) -> dict[str, str]:
        head = ["Workload", "Parameters", "Step", "Floor", "Step / floor", "Aim", "Dispatches"]
        steps = map(self.step, WORKLOADS)
        return {
            "machine": self.machine(),
            "workloads": table([*head, "Device memory"], map(self.workload_row, steps)),
            "lavapipe 26": self.newer_lavapipe(),
            "extremes": self.extremes(),
            "batches": self.sweep("batch", BATCHES),
            "vocabularies": self.sweep("vocab", VOCABS),
            "types": self.sweep("dtype", ["f32", "f16", "bf16"]),
            "history": self.listing(
                "history", {"history": "History", "step_us": "Step", "device_bytes": "Memory"}
            ),
            "cpu peers": self.peers("cpu"),
            "device peers": self.peers("device"),
            "recording": self.listing(
                "recording",
                {
                    "record_us": "Steady",
                    "cold_record_us": "Steady, cold caches",
                    "changed_record_us": "Changed batch",
                    "step_us": "The step itself",
                },
            ),
            "creation": self.listing(
                "creation",
                {"create_us": "Creation", "first_step_us": "First step", "kernels": "Kernels"},
            ),
            "acceptance": self.listing(
                "acceptance",
                {"deviation": "Noise", "accepted": "Accepted", "best": "Best possible"},
            ),
            "drafts": self.listing(
                "drafts", {"batch": "Sequences", "verify_us": "4 drafts", "plain_us": "5 steps"}
            ),
        }

    def chart(self) -> str:
        def race(place: str, workload: str, title: str) -> Panel:
            lines = self.select(place, workload=workload)
            bars = [
                Bar(line["peer"], line["step_us"], duration(line["step_us"]), line is lines[0])
                for line in lines
            ]
            return Panel(f"{workload}, {title}", bars)

        ratios = {name: ratio(self.step(name)) for name in WORKLOADS}
        steps = [Bar(name, value, f"{value:.2f}") for name, value in ratios.items()]
        batches = {f"batch {batch}": self.step("chat", batch=batch) for batch in BATCHES}
        per_row = {name: line["step_us"] / line["batch"] for name, line in batches.items()}
        left = [
            Panel("A step, in reads of the logits", [Bar("floor", 1, "1", False), *steps]),
            Panel(
                "chat, for each row", [Bar(name, us, duration(us)) for name, us in per_row.items()]
            ),
            Panel(
                "chat, device memory",
                [
                    Bar(name, line["device_bytes"], mebibytes(line))
                    for name, line in batches.items()
                ],
            ),
        ]
        places = {"cpu": "on one core", "device": "from the device"}
        right = [
            race(place, name, title)
            for place, title in places.items()
            for name in ("chat", "nucleus")
        ]
        return draw(f"{self.adapter}; {processor()}", [left, right])


def rewrite(path: Path, sections: dict[str, str]) -> None:
    text = path.read_text()
    for name, content in sections.items():
        before, marker, rest = text.partition(f"<!-- {name} -->\n")
        text = f"{before}{marker}{content}\n{rest[rest.index('<!-- end -->') :]}"
    path.write_text(text)


def main() -> None:
    results = Results(Path(sys.argv[1]))
    rewrite(ROOT / "docs/performance.md", results.sections())
    rewrite(ROOT / "README.md", {"headline": results.headline()})
    (ROOT / "docs/performance.svg").write_text(results.chart())


if __name__ == "__main__":
    main()
