"""Turns the JSON files of `tokdraw report` into the table of GPUs in the performance page.

With no arguments it reads those in docs/reports.
"""

import json
import sys
from pathlib import Path

from markdown import ROOT, duration, rewrite, table, text

FORMAT = 1
SHOWN = [("greedy", 1), ("chat", 1), ("chat", 128), ("nucleus", 128)]
HEAD = ["GPU", "Driver", "`verify`", "First token", "Floor, 128"]


def row(path: Path) -> list[str]:
    report = json.loads(path.read_bytes())
    if report["format"] != FORMAT:
        raise ValueError(f"its format is {text(report['format'])}, and this script reads {FORMAT}")
    steps = {(step["workload"], step["batch"]): step for step in report["steps"]}

    def time(workload: str, batch: int, field: str = "step_us") -> str:
        step = steps.get((workload, batch), {})
        return "**failed**" if "error" in step else duration(step[field]) if step else ""

    verified = report["verify"]
    return [
        text(report["adapter"]) + (" (software)" if report["is_software"] else ""),
        ", ".join(text(report[field]) for field in ("backend", "driver", "os")),
        f"{'Passed' if verified['passed'] else '**Failed**'}, {text(verified['rows'])} rows",
        duration(report["compiling"]["first_token_us"]),
        time("chat", 128, "floor_us"),
        *(time(*shown) for shown in SHOWN),
    ]


def section(paths: list[Path]) -> str:
    rows: list[list[str]] = []
    for path in paths:
        try:
            rows.append(row(path))
        except (OSError, ValueError, KeyError, TypeError) as cause:
            sys.exit(f"{path} is not a JSON file of `tokdraw report`: {cause!r}")
    head = [*HEAD, *(f"`{workload}`, {batch}" for workload, batch in SHOWN)]
    return table(head, sorted(rows)) if rows else "No report has come in yet."


if __name__ == "__main__":
    given = [Path(name) for name in sys.argv[1:]] or sorted(ROOT.glob("docs/reports/*.json"))
    rewrite(ROOT / "docs/performance.md", {"hardware": section(given)})
