"""Tables, and the marked parts of a page that scripts rewrite."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def text(value: object) -> str:
    """Shows someone else's string as it is, on one line."""
    printable = "".join(letter if letter.isprintable() else " " for letter in str(value))
    return re.sub(r"[\\`*_\[\]<>|&#~!]", r"\\\g<0>", printable)


def duration(us: float) -> str:
    if us >= 1e6:
        return f"{us / 1e6:.1f} s"
    return f"{us:.0f} µs" if us < 1000 else f"{us / 1000:.{1 if us < 1e5 else 0}f} ms"


def rewrite(path: Path, sections: dict[str, str]) -> None:
    page = path.read_text("utf-8")
    for name, content in sections.items():
        before, marker, rest = page.partition(f"<!-- {name} -->\n")
        page = f"{before}{marker}{content}\n{rest[rest.index('<!-- end -->') :]}"
    path.write_text(page, "utf-8")
