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
    "flat": "Equal and near-equal logits, top-p 0.9",
    "logprobs": "`chat`, 20 raw log-probabilities",
    "dry": "`chat`, DRY, 8,192 tokens of history",
    "window": "`penalties` over the last 64 tokens",
    "long": "`penalties`, a bias, `min_tokens`, 32,768 tokens of history",
    "typical": "Typical-p 0.95 alone",
}
# What each is, and the workload that it adds to.
FEATURES: dict[str, tuple[str, str | None]] = {
    "stops": ("Four stop strings and a thinking budget, with `chat`", "chat"),
    "tree": ("Verifying trees of 15 nodes from a buffer, with `chat`", "chat"),
    "tree-penalties": ("The same with `penalties`", "penalties"),
    "drafter": ("The n-gram drafter, 8,192 tokens of history", None),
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
        return pair(
            "–" if (workload, batch) == ("mixed", 1) else self.time(workload, batch, **changes)
            for batch in ENDS
        )

    def floors(self, batches: list[int]) -> list[str]:
        return [f"{self.step('chat', batch)['floor_us']:.1f}" for batch in batches]

    def cell(self, workload: str, batch: int) -> str:
        """One row is no mix."""
        return "" if (workload, batch) == ("mixed", 1) else self.time(workload, batch)

    def workloads(self) -> str:
        batches = [1, 8, 32, 128]
        head = ["Workload", "Parameters", *(f"Batch {batch}" for batch in batches)]
        floor = ["The floor", "One dispatch that reads the logits", *self.floors(batches)]
        rows = [
            [f"`{name}`", about, *(self.cell(name, b) for b in batches)]
            for name, about in WORKLOADS.items()
        ]
        return table(head, [floor, *rows])

    def profiles(self) -> str:
        def cell(workload: str, batch: int) -> str:
            profile = self.step(workload, batch)["profile"] if self.cell(workload, batch) else []
            total = sum(time for _, time in profile)
            return ", ".join(f"{name.split()[0]} {time / total:.0%}" for name, time in profile)

        rows = [[f"`{name}`", *(cell(name, batch) for batch in ENDS)] for name in WORKLOADS]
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
        lines = self.select("tail")
        ratios = [f"{line['worst_us'] / line['model_us']:.2f}×" for line in lines]
        return table(
            ["", *(f"`{line['workload']}`" for line in lines)],
            [["The slowest step, over the mean", *ratios]],
        )

    def loops(self) -> str:
        def loops(name: str) -> list[str]:
            return [self.ends(f"{name}-loop-{length}") for length in (20, 1)]

        rows = [
            ["`dry`", "In the first table", *loops("dry")],
            ["`chat`, no repeated 3-gram", self.ends("ngram"), *loops("ngram")],
        ]
        return table(["Workload", "Random history", "A loop of 20 tokens", "One token"], rows)

    def costly(self) -> str:
        clients = {
            "strings": "Four stop strings of 256 bytes",
            "sequence": "A stop sequence of 1,024 tokens",
            "word": "A bad word of 32,768 tokens",
        }
        rows = [[about, self.time(f"costly-{name}", 8)] for name, about in clients.items()]
        return table(["One of the eight has", "Microseconds"], rows)

    def features(self) -> str:
        def time(name: str | None, batch: int) -> float:
            return (
                float(self.select("feature", workload=name, batch=batch)[0]["model_us"])
                if name
                else 0
            )

        def cell(name: str, batch: int) -> str:
            added = time(name, batch) - time(FEATURES[name][1], batch)
            return "" if name.startswith("tree") and batch == 1 else f"{added:.1f}"

        rows = [
            [f"`{name}`", about, *(cell(name, batch) for batch in (1, 16, 64))]
            for name, (about, _) in FEATURES.items()
        ]
        return table(["Workload", "What it is", "1 row", "16 rows", "64 rows"], rows)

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
            " unaligned f16. A runtime with both aligned and unaligned"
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
        about = {name: WORKLOADS[name] for name in HEADLINE}
        about["penalties"] = about["penalties"].replace("`chat`", about["chat"])
        about["mixed"] = "Seven kinds of request in one batch"
        rows = [[about[name], *(self.cell(name, batch) for batch in ENDS)] for name in HEADLINE]
        return table(["Modelled µs on an H100", "Batch 1", "Batch 128"], [floor, *rows])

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
        acceptance = {"deviation": "Noise", "accepted": "Accepted", "best": "Best possible"}
        parts: dict[str, dict[str, Callable[[], str]]] = {
            "steps": {
                "workloads": self.workloads,
                "profiles": self.profiles,
                "tails": self.tails,
                "loops": self.loops,
                "costly": self.costly,
            },
            "features": {"features": self.features},
            "shapes": {"shapes": self.shapes},
            "compilers": {"compiling": self.compiling},
            "host": {
                "recording": lambda: self.listing("recording", recording),
                "churn": self.churn,
                "creation": lambda: self.listing("creation", creation),
                "acceptance": lambda: self.listing("acceptance", acceptance),
            },
            "trees": {"trees": lambda: self.listing("trees", trees)},
            "peers": {"burn": self.burn, "cpu peers": self.cpu_peers},
        }
        return {name: section() for name, section in parts[part].items()}

    def chart(self) -> str:
        def panel(batch: int) -> Panel:
            floor = self.step("chat", batch)["floor_us"]
            times = {
                name: self.step(name, batch)["model_us"]
                for name in WORKLOADS
                if self.cell(name, batch)
            }
            bars = [Bar(name, time, f"{time:.0f}") for name, time in times.items()]
            return Panel(f"Batch {batch}", [Bar("floor", floor, f"{floor:.0f}", False), *bars])

        caption = "Microseconds for a step on an H100: modelled, not measured"
        return draw(caption, [[panel(batch)] for batch in ENDS])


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
