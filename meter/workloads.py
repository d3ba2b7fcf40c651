"""The workloads of docs/performance.md, as request files."""

import ast
import json
import random
import struct
from array import array
from functools import cache
from pathlib import Path
from typing import Any

PEAK = 5000
CHAT = {"temperature": 0.7, "top_k": 50, "top_p": 0.9}
PENALTIES = {"repetition_penalty": 1.1, "frequency_penalty": 0.1, "presence_penalty": 0.2}
PARAMS: dict[str, dict[str, Any]] = {
    "greedy": {"temperature": 0},
    "chat": CHAT,
    "penalties": CHAT | PENALTIES,
    "min-p": {"min_p": 0.05},
    "wide": {"top_k": 1000, "top_p": 0.9},
    "plain": {},
    "nucleus": {"top_p": 0.95},
    "mixed": {},
    "flat": {"top_p": 0.9},
    "grammar": CHAT,
    "logprobs": CHAT | {"logprobs": 20},
    "dry": CHAT | {"dry": {"multiplier": 0.8}},
    "window": CHAT | PENALTIES | {"penalty_window": 64},
    "long": CHAT | PENALTIES | {"logit_bias": {"7": -5}, "min_tokens": 99_999, "stop_tokens": [2]},
    "typical": {"chain": [{"typical_p": 0.95}]},
    "server": {},
}
USUAL = list(PARAMS)
# The kinds of row that a batch cycles through, where they are not all alike.
CYCLES = {
    "mixed": USUAL[:7],
    "server": ["chat", "nucleus", "penalties", "greedy", "logprobs", "grammar", "chat", "plain"],
}
HISTORY = {"penalties": 2048, "dry": 8192, "window": 2048, "long": 32_768}
PARAMS["ngram"], HISTORY["ngram"] = CHAT | {"no_repeat_ngram": 3}, 8192
# Histories that repeat their first tokens over and over.
PERIODS = {f"{name}-loop-{period}": period for name in ("dry", "ngram") for period in (1, 20)}
PARAMS |= {name: PARAMS[name.split("-")[0]] for name in PERIODS}
HISTORY |= {name: HISTORY[name.split("-")[0]] for name in PERIODS}
# One such row stands among rows of `chat`. It draws token 0, whose text is "a", over and over.
REPEATING = CHAT | {"logit_bias": {"0": 100}, "generated": [0] * 32_800}
PARAMS |= {
    "costly-strings": REPEATING | {"stop_strings": [f"{digit}{'a' * 255}" for digit in range(4)]},
    "costly-sequence": REPEATING | {"stop_sequences": [[9] + [0] * 1023]},
    "costly-word": REPEATING | {"bad_words": [[0] * 32_767 + [9]]},
}


@cache
def real_row(source: Path, index: int, vocab: int) -> list[float]:
    data = source.read_bytes()
    start = 10 + struct.unpack_from("<H", data, 8)[0]
    rows, columns = ast.literal_eval(data[10:start].decode())["shape"]
    row = array("f", data[start:])[index % rows * columns :][:columns].tolist()
    threshold = sorted(row)[-PEAK]
    tail = [logit for logit in row if logit < threshold]
    return (row + tail * (vocab // len(tail)))[:vocab]


def write(
    folder: Path, source: Path, name: str, batch: int, vocab: int, dtype: str, steps: int
) -> Path:
    """Up to 16 different rows, so that a large batch is quick to make."""
    values, bases = array("f"), []
    cycle = CYCLES.get(name, [name])
    for index in range(min(batch, 16 - 16 % len(cycle))):
        rng, own = random.Random(index), cycle[index % len(cycle)]
        own = "chat" if index > 0 and own.startswith("costly") else own
        row, shift = real_row(source, index + 3, vocab), rng.randrange(vocab)
        row = row[shift:] + row[:shift]
        if name == "flat":
            row = [1 + 0.01 * rng.random() * (1 - index % 2) for _ in row]
        values.extend(row)
        base = PARAMS[own] | {"logits": {"file": "logits.npy", "row": index}, "dtype": dtype}
        if own in HISTORY:
            ranked = sorted(range(vocab), key=row.__getitem__, reverse=True)
            tokens = [ranked[int(vocab ** rng.random()) - 1] for _ in range(HISTORY[own])]
            base["generated"] = [tokens[at % PERIODS.get(own, at + 1)] for at in range(len(tokens))]
        if own == "grammar":
            base["allowed"] = [t for t in range(vocab) if (rng.random() < 0.01) == (index % 2 == 0)]
        bases.append(base | ({"token_text": ["a"]} if name == "costly-strings" else {}))
    header = str({"descr": "<f4", "fortran_order": False, "shape": (len(bases), vocab)}).ljust(117)
    (folder / "logits.npy").write_bytes(
        b"\x93NUMPY\1\0\x76\0" + header.encode() + b"\n" + values.tobytes()
    )
    lines = (bases[row % len(bases)] | {"seed": row, "steps": steps} for row in range(batch))
    (folder / "requests.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    return folder / "requests.jsonl"
