"""Tokens a round with trees and lines of drafts, on real models, as JSON lines.

Usage: trees.py TOKDRAW TARGET.onnx DRAFTER.onnx TOKENIZER.json

A branch counts only while it equals the text, so it is enough to know where the target's token
stands among the drafter's proposals at each position of that text.
"""

import json
import subprocess
import sys
from itertools import accumulate
from operator import mul
from typing import Any

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

PROMPTS = [
    "Tell me a story about a lighthouse keeper.",
    "Explain how vaccines work.",
    "Write a Python function that merges two sorted lists.",
    "What should I cook for six people on a small budget?",
    "Write a polite email that asks for a later deadline.",
    "Compare trains and planes for a journey of 600 km.",
]
LENGTH = 96
WORKLOADS: dict[str, dict[str, float]] = {
    "chat": {"temperature": 0.7, "top_k": 50, "top_p": 0.9},
    "plain": {},
}
# The children of each node, level by level.
SHAPES = [[1] * 4, [2, 2, 1, 1], [4, 2, 2, 2], [1] * 8, [2, 2, 2, 1, 1, 1, 1, 1]]


class Model:
    def __init__(self, path: str) -> None:
        self.session: Any = onnxruntime.InferenceSession(path)
        self.cache: dict[str, Any] = {}

    def forward(self, text: list[int], fresh: int) -> list[float]:
        """The logits after the text, of which it has seen all but the last `fresh` tokens."""
        if fresh == len(text):
            self.cache = {
                it.name: np.zeros([1, it.shape[1], 0, it.shape[3]], np.float32)
                for it in self.session.get_inputs()[2:]
            }
        ids = {
            "input_ids": np.array([text[-fresh:]]),
            "attention_mask": np.array([[1] * len(text)]),
        }
        logits, *present = self.session.run(None, ids | self.cache)
        self.cache = dict(zip(self.cache, present))
        return list(logits[0, -1].tolist())


def ranks(
    binary: str, models: list[Model], prompt: list[int], params: dict[str, float]
) -> list[int]:
    text: list[int] = []
    found: list[int] = []
    for position in range(LENGTH):
        rows = [model.forward(prompt + text, 1 if position else len(prompt)) for model in models]
        both: dict[str, Any] = {**params, "prompt": prompt, "generated": text, "stop_tokens": [2]}
        requests = [{**both, "logits": rows[0]}, {**both, "logits": rows[1], "propose": 4}]
        command = [binary, "sample", "--requests", "-", "--backend", "cpu", "--json"]
        lines = subprocess.check_output(command, input=json.dumps(requests), text=True).splitlines()
        drawn, drafted = map(json.loads, lines)
        text += drawn["tokens"]
        found.append([*drafted["proposals"][0], *[-1] * 4, text[-1]].index(text[-1]))
        if drawn["finish"]:
            break
    return found


def rounds(found: list[int], shape: list[int]) -> int:
    count, depth = 0, len(shape)
    for before in [4, *found[:-1]]:
        is_accepted = depth < len(shape) and before < shape[depth]
        count, depth = (count, depth + 1) if is_accepted else (count + 1, 0)
    return count


def main(binary: str, target: str, drafter: str, tokenizer: str) -> None:
    models, encode = [Model(target), Model(drafter)], Tokenizer.from_file(tokenizer).encode
    chats = [f"<|im_start|>user\n{it}<|im_end|>\n<|im_start|>assistant\n" for it in PROMPTS]
    for name, params in WORKLOADS.items():
        texts = [
            ranks(binary, models, encode(chat).ids, params | {"seed": seed})
            for seed, chat in enumerate(chats)
        ]
        tokens = sum(map(len, texts))
        for shape in SHAPES:
            line = {
                "measure": "trees",
                "workload": name,
                "shape": ", ".join(map(str, shape)),
                "nodes": sum(accumulate(shape, mul)),
                "tokens": tokens,
                "a_round": f"{tokens / sum(rounds(found, shape) for found in texts):.2f}",
            }
            print(json.dumps(line))


if __name__ == "__main__":
    main(*sys.argv[1:])
