"""Rewrites the marked parts of the performance page and the README from one part's measurements."""

import json
import os
import platform
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from chart import Bar, Panel, draw
from markdown import ROOT, duration, rewrite, table

Line = dict[str, Any]

USUAL: Line = {"vocab": 128_256, "dtype": "f32"}
DEVICES = {"m1": "M1", "h100": "H100"}
ENDS = [1, 128]
WORKLOADS: dict[str, str] = {
    "greedy": "Temperature 0",
    "chat": "Temperature 0.7, top-k 50, top-p 0.9",
    "min-p": "Min-p 0.05",
    "plain": "No cut",
    "penalties": "`chat`, three penalties, 2,048 tokens of history",
    "grammar": "`chat`, masks that allow 1% or 99%",
    "wide": "Top-k 1,000, top-p 0.9",
    "nucleus": "Top-p 0.95",
    "mixed": "Rows cycle through those above but `grammar`",
    "server": "Rows cycle through eight ordinary requests",
    "json": "`chat` under a JSON schema",
    "flat": "Equal and near-equal logits, top-p 0.9",
    "logprobs": "`chat`, 20 raw log-probabilities",
    "dry": "`chat`, DRY, 8,192 tokens of history",
    "window": "`penalties` over the last 64 tokens",
    "long": "`penalties`, a bias, `min_tokens`, 32,768 tokens of history",
    "typical": "Typical-p 0.95 alone",
}
FEATURES: dict[tuple[str, int], str] = {
    ("chat", 16): "`chat`",
    ("stops", 16): "With four stop strings and a thinking budget",
    ("tree", 16): "Verifying a tree of 15 nodes from a buffer",
    ("ngram", 16): "With no repeated 3-gram, and 8,192 tokens of history",
    ("dry-loop-20", 16): "With DRY, and as much history that loops through 20 tokens",
    ("dry-loop-1", 16): "The same with one token",
    ("penalties", 16): "`penalties`",
    ("tree-penalties", 16): "Verifying that tree",
    ("drafter", 16): "The n-gram drafter alone, on 8,192 tokens",
}
COSTLY: dict[tuple[str, int], str] = {
    ("chat", 8): "Nothing more",
    ("costly-strings", 8): "Four stop strings of 256 bytes",
    ("costly-sequence", 8): "A stop sequence of 1,024 tokens",
    ("costly-word", 8): "A bad word of 32,768 tokens",
}
# One row is no mix.
MIXES = [("mixed", 1), ("server", 1)]
COLUMNS = [(device, batch) for device in DEVICES for batch in ENDS]
HEADLINE = ["greedy", "chat", "min-p", "penalties", "nucleus", "logprobs", "json", "server"]
CHAT_KERNELS = ["apply", "scan f16 unaligned unadjusted", "top_k f16 unaligned"]


def processor() -> str:
    info = Path("/proc/cpuinfo")
    text: str = info.read_text() if info.exists() else ""
    found = re.search(r"model name\s*: (.*)", text)
    # The CPU sampler's speed depends on it, and virtual machines hide the model.
    vectors: str = ", AVX-512" if "avx512f" in text else ", AVX2" if "avx2" in text else ""
    return f"{found[1] if found else platform.processor()}{vectors}, {os.cpu_count()} cores"


class Results:
    def __init__(self, path: Path) -> None:
        self.lines: list[Line] = [json.loads(line) for line in path.read_text().splitlines()]

    def select(self, measure: str, **fields: object) -> list[Line]:
        wanted = {"measure": measure, **fields}.items()
        return [line for line in self.lines if all(line.get(key) == is_ for key, is_ in wanted)]

    def step(self, workload: str, device: str, batch: int, **changes: object) -> Line:
        return self.select(
            "step", workload=workload, device=device, batch=batch, **USUAL | changes
        )[0]

    def cell(self, workload: str, device: str, batch: int, **changes: object) -> str:
        if (workload, batch) in MIXES:
            return ""
        step = self.step(workload, device, batch, **changes)
        return f"{step['model_us']:,.0f} ({step['model_us'] / step['floor_us']:.2f}×)"

    def times(self, head: list[str], labels: dict[str, list[str]], floor: list[str]) -> str:
        floors = [f"{self.step('chat', *column)['floor_us']:,.0f}" for column in COLUMNS]
        rows = [
            [*label, *(self.cell(name, *it) for it in COLUMNS)] for name, label in labels.items()
        ]
        columns = (f"{DEVICES[device]}, batch {batch}" for device, batch in COLUMNS)
        return table([*head, *columns], [floor + floors, *rows])

    def workloads(self) -> str:
        labels = {name: [f"`{name}`", about] for name, about in WORKLOADS.items()}
        return self.times(
            ["Workload", "Parameters"], labels, ["The floor", "One dispatch that reads the logits"]
        )

    def profiles(self) -> str:
        def cell(workload: str, device: str, batch: int) -> str:
            times: dict[str, float] = {}
            for name, time in self.step(workload, device, batch)["profile"]:
                times[name.split()[0]] = times.get(name.split()[0], 0) + time
            shares = (f"{name} {time / sum(times.values()):.0%}" for name, time in times.items())
            return "" if (workload, batch) in MIXES else ", ".join(shares)

        rows = [
            [f"`{name}`", cell(name, "m1", 1), cell(name, "m1", 128), cell(name, "h100", 128)]
            for name in WORKLOADS
        ]
        return table(["Workload", "M1, batch 1", "M1, batch 128", "H100, batch 128"], rows)

    def shapes(self) -> str:
        shapes: dict[str, Line] = {
            "f16": {"dtype": "f16"},
            "bf16": {"dtype": "bf16"},
            "Vocabulary 32,000": {"vocab": 32_000},
            "Vocabulary 262,144": {"vocab": 262_144},
        }
        columns = [(name, device) for device in DEVICES for name in ("chat", "logprobs")]
        rows = [
            [about, *(self.cell(*column, 128, **shape) for column in columns)]
            for about, shape in shapes.items()
        ]
        return table(
            ["Batch 128", *(f"{DEVICES[device]}, `{name}`" for name, device in columns)], rows
        )

    def steps_of(self, head: str, steps: dict[tuple[str, int], str]) -> str:
        rows = [
            [about, *(f"{self.step(name, device, batch)['model_us']:.0f}" for device in DEVICES)]
            for (name, batch), about in steps.items()
        ]
        return table([head, *DEVICES.values()], rows)

    def compiling(self) -> str:
        lines = self.select("compiler")
        files: dict[str, list[Line]] = {}
        for line in lines:
            files.setdefault(line["kernel"].split()[0], []).append(line)

        def row(name: str) -> list[object]:
            variants = files[name]
            sizes = [
                max(line["amd"][key] for line in variants)
                for key in ("instructions", "registers", "spills")
            ]
            times = [max(line[key]["seconds"] for line in variants) for key in ("fxc", "dxc")]
            return [f"`{name}`", len(variants), *sizes, *(f"{time:.1f} s" for time in times)]

        def total(kernels: Iterable[Line]) -> str:
            return f"{sum(line['amd']['instructions'] for line in kernels):,}"

        head = ["Kernel", "Variants", "AMD instructions", "Registers", "Spills", "FXC", "DXC"]
        chat = total(line for line in lines if line["kernel"] in CHAT_KERNELS)
        return (
            f"{table(head, map(row, sorted(files)))}\n\n"
            f"The kernels of `chat` come to {chat} AMD instructions, and all that a `Warmer` compiles"
            f" to {total(lines)}.\n\nTimed on {processor()}."
        )

    def sorting(self) -> str:
        """The sort is the first submission, and our steady step the last."""
        columns = [(device, batch) for device in DEVICES for batch in (1, 16)]

        def row(about: str, index: int) -> list[object]:
            lines = [
                (self.select("sorting", batch=batch)[index], device) for device, batch in columns
            ]
            return [
                about,
                lines[0][0]["dispatches"],
                *(f"{line['model_us'][device]:,.0f}" for line, device in lines),
            ]

        head = [
            "Top-p 0.95",
            "Dispatches",
            *(f"{DEVICES[device]}, batch {batch}" for device, batch in columns),
        ]
        return table(head, [row("tokdraw", -1), row("A sort of the vocabulary", 0)])

    def speedup(self, workload: str) -> float:
        """How many times as long the fastest peer takes on a CPU. Ours is measured first."""
        ours, *others = (line["step_us"] for line in self.select("cpu", workload=workload))
        return float(min(others) / ours)

    def cpu_peers(self) -> str:
        def cell(workload: str, peer: str) -> str:
            ours = self.select("cpu", workload=workload)[0]["step_us"]
            time = self.select("cpu", workload=workload, peer=peer)[0]["step_us"]
            return f"{duration(time)} ({time / ours:.1f}×)"

        names = dict.fromkeys(line["peer"] for line in self.select("cpu"))
        rows = [[name, cell("chat", name), cell("nucleus", name)] for name in names]
        return f"{table(['Sampler', '`chat`', '`nucleus`'], rows)}\n\nMeasured on {processor()}."

    def listing(self, measure: str, columns: dict[str, str]) -> str:
        def cell(key: str, value: Any) -> str:
            if key.endswith("_us"):
                return duration(value)
            if key == "device_bytes":
                return f"{value / 2**20:.1f} MiB"
            return f"{value:.1%}" if key in ("accepted", "best") else str(value)

        rows = [
            [f"`{line['workload']}`", *(cell(key, line[key]) for key in columns)]
            for line in self.select(measure)
        ]
        return table(["Workload", *columns.values()], rows)

    def churn(self) -> str:
        rows = [[f"{it['sequences']:,}", duration(it["churn_us"])] for it in self.select("churn")]
        return table(["Sequences", "Removing half and adding them again"], rows)

    def headline(self) -> str:
        labels = {name: [WORKLOADS[name].replace("`chat`", "As the second")] for name in HEADLINE}
        return self.times(
            ["Modelled µs, and times the floor"], labels, ["The floor: only reading the logits"]
        )

    def cpu_headline(self) -> str:
        return (
            f"On one core, the CPU sampler is measured at {self.speedup('chat'):.1f} times the speed of"
            f" the fastest of four peers with top-k and top-p, and {self.speedup('nucleus'):.0f} times"
            " with top-p alone."
        )

    def sections(self, part: str) -> dict[str, str]:
        recording = {
            "call": "Call",
            "record_us": "Steady",
            "changed_record_us": "Changed batch",
            "call_us": "Steady, the call alone",
            "changed_call_us": "Changed, the call alone",
        }
        creation = {"first_step_us": "First token", "kernels": "Kernels", "device_bytes": "Memory"}
        trees = {
            "shape": "Children at each level",
            "nodes": "Nodes",
            "tokens": "Tokens",
            "a_round": "Tokens a round",
        }
        masks = {
            "what": "Work",
            "compile_us": "Compiling",
            "mean_us": "A token",
            "slow_us": "99th percentile",
        }
        acceptance = {"deviation": "Noise", "accepted": "Accepted", "best": "Best possible"}
        parts: dict[str, dict[str, Callable[[], str]]] = {
            "steps": {"workloads": self.workloads, "profiles": self.profiles},
            "features": {
                "features": lambda: self.steps_of("16 rows", FEATURES),
                "costly": lambda: self.steps_of("One of the eight has", COSTLY),
            },
            "shapes": {"shapes": self.shapes},
            "compilers": {"compiling": self.compiling},
            "host": {
                "recording": lambda: self.listing("recording", recording),
                "churn": self.churn,
                "masks": lambda: self.listing("masks", masks),
                "creation": lambda: self.listing("creation", creation),
                "acceptance": lambda: self.listing("acceptance", acceptance),
            },
            "trees": {"trees": lambda: self.listing("trees", trees)},
            "sorting": {"sorting": self.sorting},
            "wasm": {
                "wasm": lambda: self.listing(
                    "wasm", {"ours_us": "tokdraw", "theirs_us": "transformers.js"}
                )
            },
            "peers": {"cpu peers": self.cpu_peers},
        }
        return {name: section() for name, section in parts[part].items()}

    def chart(self) -> str:
        def panel(device: str, batch: int) -> Panel:
            steps = {
                name: self.step(name, device, batch)
                for name in WORKLOADS
                if (name, batch) not in MIXES
            }
            ratios = {name: step["model_us"] / step["floor_us"] for name, step in steps.items()}
            bars = [Bar(name, ratio, f"{ratio:.1f}") for name, ratio in ratios.items()]
            return Panel(f"{DEVICES[device]}, batch {batch}", [Bar("floor", 1, "1", False), *bars])

        caption = "A step, in multiples of one read of the logits: modelled, not measured"
        return draw(caption, [[panel(device, batch) for batch in ENDS] for device in DEVICES])


def main() -> None:
    part, results = sys.argv[1], Results(Path(sys.argv[2]))
    rewrite(ROOT / "docs/performance.md", results.sections(part))
    if part == "steps":
        rewrite(ROOT / "README.md", {"headline": results.headline()})
        (ROOT / "docs/performance.svg").write_text(results.chart())
    if part == "peers":
        rewrite(ROOT / "README.md", {"cpu headline": results.cpu_headline()})


if __name__ == "__main__":
    main()
