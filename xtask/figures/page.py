"""Rewrites the marked parts of the performance page and the README from a file of measurements."""

import json
import os
import platform
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from chart import Bar, Panel, draw
from markdown import ROOT, duration, rewrite, table

Line = dict[str, Any]

USUAL: Line = {"vocab": 128_256, "dtype": "f32"}
ENDS = [1, 128]
# The parameters, then the target and the aim in microseconds, each at batch 1 and 128.
WORKLOADS: dict[str, tuple[str, list[int], list[int]]] = {
    "greedy": ("Temperature 0", [8, 31], [6, 28]),
    "chat": ("Temperature 0.7, top-k 50, top-p 0.9", [14, 38], [10, 33]),
    "min-p": ("Min-p 0.05", [14, 38], [10, 33]),
    "plain": ("No cut", [14, 40], [10, 33]),
    "penalties": ("`chat`, three penalties, 2,048 tokens of history", [19, 45], [14, 38]),
    "grammar": ("`chat`, masks that allow 1% or 99%", [16, 42], [12, 35]),
    "wide": ("Top-k 1,000, top-p 0.9", [35, 75], [22, 50]),
    "nucleus": ("Top-p 0.95", [28, 75], [18, 45]),
    "mixed": ("Rows cycle through those above but `grammar`", [8, 80], [6, 55]),
    "flat": ("Equal and near-equal logits, top-p 0.9", [90, 300], [50, 150]),
    "logprobs": ("`chat`, 20 raw log-probabilities", [38, 150], [22, 90]),
    "dry": ("`chat`, DRY, 8,192 tokens of history", [28, 55], [18, 42]),
    "window": ("`penalties` over the last 64 tokens", [19, 45], [14, 38]),
    "long": ("`penalties`, a bias, `min_tokens`, 32,768 tokens of history", [30, 90], [18, 50]),
    "typical": ("Typical-p 0.95 alone", [90, 400], [40, 200]),
}
# What each is, and its target: so many times another workload, plus so many microseconds.
FEATURES: dict[str, tuple[str, str, float, float]] = {
    "stops": ("`chat`, four stop strings, a thinking budget", "chat", 1, 4),
    "tree": ("`chat`, verifying trees of 15 nodes from a buffer", "chat", 1.3, 2),
    "tree-penalties": ("The same for `penalties`", "penalties", 1.3, 2),
    "drafter": ("The n-gram drafter alone, 8,192 tokens of history", "", 0, 10),
}
HEADLINE = ["greedy", "chat", "min-p", "penalties", "nucleus", "mixed"]
CHAT_KERNELS = ["apply", "scan f32 aligned unadjusted", "top_k f32 aligned"]


def processor() -> str:
    info = Path("/proc/cpuinfo")
    text: str = info.read_text() if info.exists() else ""
    found = re.search(r"model name\s*: (.*)", text)
    # The CPU sampler's speed depends on it, and virtual machines hide the model.
    vectors: str = ", AVX-512" if "avx512f" in text else ", AVX2" if "avx2" in text else ""
    return f"{found[1] if found else platform.processor()}{vectors}, {os.cpu_count()} cores"


def pair(values: Iterable[object]) -> str:
    return " / ".join(map(str, values))


class Results:
    def __init__(self, path: Path) -> None:
        self.lines: list[Line] = [json.loads(line) for line in path.read_text().splitlines()]

    def select(self, measure: str, **fields: object) -> list[Line]:
        wanted = {"measure": measure, **fields}.items()
        return [line for line in self.lines if all(line.get(key) == is_ for key, is_ in wanted)]

    def step(self, workload: str, batch: int, **changes: object) -> Line:
        return self.select("step", workload=workload, batch=batch, **{**USUAL, **changes})[0]

    def time(self, workload: str, batch: int, **changes: object) -> str:
        return f"{self.step(workload, batch, **changes)['model_us']:.1f}"

    def ends(self, workload: str, **changes: object) -> str:
        return pair(self.time(workload, batch, **changes) for batch in ENDS)

    def floors(self, batches: list[int]) -> list[str]:
        return [f"{self.step('chat', batch)['floor_us']:.1f}" for batch in batches]

    def workloads(self) -> str:
        batches = [1, 8, 32, 128]

        def row(name: str) -> list[str]:
            about, target, aim = WORKLOADS[name]
            times = [self.step(name, batch)["model_us"] for batch in ENDS]
            is_missed = any(time > most for time, most in zip(times, target))
            verdict = pair(target) + (", **missed**" if is_missed else "")
            return [f"`{name}`", about, *(self.time(name, b) for b in batches), verdict, pair(aim)]

        head = ["Workload", "Parameters", *(f"Batch {batch}" for batch in batches), "Target", "Aim"]
        floor = ["The floor", "One dispatch that reads the logits", *self.floors(batches), "", ""]
        return table(head, [floor, *map(row, WORKLOADS)])

    def profiles(self) -> str:
        def cell(line: Line) -> str:
            return ", ".join(f"{name.split()[0]} {time:.1f}" for name, time in line["profile"])

        rows = [[f"`{name}`", *(cell(self.step(name, b)) for b in ENDS)] for name in WORKLOADS]
        return table(["Workload", "Batch 1", "Batch 128"], rows)

    def shapes(self) -> str:
        columns: dict[str, Line] = {
            "f16": {"dtype": "f16"},
            "bf16": {"dtype": "bf16"},
            "Vocabulary 32,000": {"vocab": 32_000},
            "Vocabulary 262,144": {"vocab": 262_144},
        }
        rows = [
            [f"`{name}`", *(self.ends(name, **changes) for changes in columns.values())]
            for name in WORKLOADS
        ]
        return table(["Workload", *columns], rows)

    def tails(self) -> str:
        rows = [
            [
                f"`{line['workload']}`",
                line["steps"],
                f"{line['model_us']:.1f}",
                f"{line['worst_us']:.1f}",
            ]
            for line in self.select("tail")
        ]
        return table(["Workload", "Steps", "Mean", "Slowest"], rows)

    def loops(self) -> str:
        kinds = {"dry": "`dry`", "ngram": "`chat`, no repeated 3-gram"}
        rows = [
            [about, *(self.ends(name + history) for history in ("", "-loop-20", "-loop-1"))]
            for name, about in kinds.items()
        ]
        return table(["Workload", "Random history", "A loop of 20 tokens", "One token"], rows)

    def features(self) -> str:
        batches = [1, 16, 64]

        def time(name: str, batch: int) -> float:
            return float(self.select("feature", workload=name, batch=batch)[0]["model_us"])

        def cell(name: str, batch: int) -> str:
            _, base, factor, more = FEATURES[name]
            most = more + (factor * time(base, batch) if base else 0)
            if (name.startswith("tree") and batch == 1) or (not base and batch > 1):
                return "" if base else f"{time(name, batch):.1f}"
            verdict = ", **missed**" if time(name, batch) > most else ""
            return f"{time(name, batch):.1f} (target {most:.1f}{verdict})"

        plain = [
            [f"`{name}`", "", *(f"{time(name, b):.1f}" for b in batches)]
            for name in ("chat", "penalties")
        ]
        rows = [
            [f"`{name}`", FEATURES[name][0], *(cell(name, b) for b in batches)] for name in FEATURES
        ]
        return table(["Workload", "What it is", "1 row", "16 rows", "64 rows"], plain + rows)

    def compiling(self) -> str:
        lines = self.select("compiler")
        files: dict[str, list[Line]] = {}
        for line in lines:
            files.setdefault(line["kernel"].split()[0], []).append(line)

        def row(name: str) -> list[object]:
            variants = files[name]
            sizes = [
                max(line["amd"][key] for line in variants) for key in ("instructions", "registers")
            ]
            times = [max(line[key]["seconds"] for line in variants) for key in ("fxc", "dxc")]
            return [f"`{name}`", len(variants), *sizes, *(f"{time:.1f} s" for time in times)]

        def total(kernels: Iterable[Line]) -> str:
            return f"{sum(line['amd']['instructions'] for line in kernels):,}"

        def without(*words: str) -> list[Line]:
            return [line for line in lines if set(words).isdisjoint(line["kernel"].split())]

        head = ["Kernel", "Variants", "AMD instructions", "Registers", "FXC", "DXC"]
        chat = total(line for line in lines if line["kernel"] in CHAT_KERNELS)
        return (
            f"{table(head, map(row, sorted(files)))}\n\n"
            f"The kernels of `chat` come to {chat} AMD instructions. A `Warmer` compiles all those for"
            f" one layout of logits: {total(without('f32', 'bf16', 'aligned'))} at the most, for"
            " unaligned f16, against a target of 60,000. A runtime with both aligned and unaligned"
            f" f16 needs {total(without('f32', 'bf16'))}.\n\nTimed on {processor()}."
        )

    def burn(self) -> str:
        def cell(peer: str, workload: str, batch: int) -> str:
            lines = self.select("burn", peer=peer, workload=workload, batch=batch)
            if not lines:
                return ""
            one, two = sorted(lines, key=lambda line: int(line["count"]))
            time, dispatches = (two[key] - one[key] for key in ("model_us", "dispatches"))
            return f"{time:,.0f} in {dispatches}"

        lines = self.select("burn")
        columns = list(dict.fromkeys((line["workload"], line["batch"]) for line in lines))
        peers = dict.fromkeys(line["peer"] for line in lines)
        rows = [[peer, *(cell(peer, *column) for column in columns)] for peer in peers]
        return table(["Sampler", *(f"`{name}`, batch {batch}" for name, batch in columns)], rows)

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
            if key.endswith("ratio"):
                return f"{value:.1f}"
            if key == "device_bytes":
                return f"{value / 2**20:.0f} MiB"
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
        floor = ["Only reading the logits", *self.floors(ENDS)]
        about = {name: WORKLOADS[name][0] for name in HEADLINE}
        about["penalties"] = about["penalties"].replace("`chat`", about["chat"])
        about["mixed"] = "Seven kinds of request, one after another"
        rows = [[about[name], *(self.time(name, batch) for batch in ENDS)] for name in HEADLINE]
        return (
            f"{table(['Modelled µs on an H100', 'Batch 1', 'Batch 128'], [floor, *rows])}\n\n"
            f"On one core, the CPU sampler is measured at {self.speedup('chat'):.1f} times the speed of"
            f" the fastest of four peers with top-k and top-p, and {self.speedup('nucleus'):.0f} times"
            " with top-p alone."
        )

    def sections(self) -> dict[str, str]:
        recording = {
            "call": "Call",
            "record_us": "Steady",
            "changed_record_us": "Changed batch",
            "ratio": "Ratio",
            "call_us": "Steady, the call alone",
            "changed_call_us": "Changed, the call alone",
            "call_ratio": "Ratio",
        }
        creation = {"first_step_us": "First token", "kernels": "Kernels", "device_bytes": "Memory"}
        trees = {
            "shape": "Children at each level",
            "nodes": "Nodes",
            "tokens": "Tokens",
            "a_round": "Tokens a round",
        }
        acceptance = {"deviation": "Noise", "accepted": "Accepted", "best": "Best possible"}
        return {
            "workloads": self.workloads(),
            "profiles": self.profiles(),
            "shapes": self.shapes(),
            "tails": self.tails(),
            "features": self.features(),
            "trees": self.listing("trees", trees),
            "loops": self.loops(),
            "compiling": self.compiling(),
            "burn": self.burn(),
            "cpu peers": self.cpu_peers(),
            "recording": self.listing("recording", recording),
            "churn": self.churn(),
            "creation": self.listing("creation", creation),
            "acceptance": self.listing("acceptance", acceptance),
        }

    def chart(self) -> str:
        def panel(batch: int) -> Panel:
            floor = self.step("chat", batch)["floor_us"]
            times = {name: self.step(name, batch)["model_us"] for name in WORKLOADS}
            bars = [Bar(name, time, f"{time:.0f}") for name, time in times.items()]
            return Panel(f"Batch {batch}", [Bar("floor", floor, f"{floor:.0f}", False), *bars])

        caption = "Microseconds for a step on an H100: modelled, not measured"
        return draw(caption, [[panel(batch)] for batch in ENDS])


def main() -> None:
    results = Results(Path(sys.argv[1]))
    rewrite(ROOT / "docs/performance.md", results.sections())
    rewrite(ROOT / "README.md", {"headline": results.headline()})
    (ROOT / "docs/performance.svg").write_text(results.chart())


if __name__ == "__main__":
    main()
