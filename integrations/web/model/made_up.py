"""Writes tiny models with random weights for the tests: one with f16 logits, a Whisper and a LLaVA.

Usage: made_up.py FOLDER
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import numpy_helper, parser

VOCAB, WIDTH = 200, 8
CACHE = "float[batch, 1, past, 8] key, float[batch, 1, past, 8] value"
PRESENT = "float[batch, 1, total, 8] all_keys, float[batch, 1, total, 8] all_values"
# Every earlier position counts, so a cache that is wrong changes the tokens.
REMEMBER = """
    new = Unsqueeze(x, one)
    all_keys = Concat<axis = 2>(key, new)
    all_values = Concat<axis = 2>(value, new)
    memory = ReduceMean<axes = [2], keepdims = 0>(all_keys)
    mixed = Add(x, memory)
"""
# The parser takes no dots in a name.
NAMES = {
    "key": "past_key_values.0.key",
    "value": "past_key_values.0.value",
    "all_keys": "present.0.key",
    "all_values": "present.0.value",
}
IDS = "int64[batch, time] input_ids"
MASK = "int64[batch, total] attention_mask"
LOGITS = f"float[batch, time, {VOCAB}] logits"
SIZES = {"num_hidden_layers": 1, "num_attention_heads": 1, "num_key_value_heads": 1}
TEXT = SIZES | {"model_type": "llama", "hidden_size": WIDTH, "vocab_size": VOCAB, "eos_token_id": 0}


def write_graph(path: Path, inputs: str, outputs: str, body: str) -> None:
    header = '<ir_version: 8, opset_import: ["" : 17]>'
    model = parser.parse_model(f"{header} made_up ({inputs}) => ({outputs}) {{ {body} }}")
    random, graph = np.random.default_rng(1), model.graph
    constants = {
        "embeddings": random.normal(size=(VOCAB, WIDTH)).astype(np.float32),
        "head": random.normal(size=(WIDTH, VOCAB)).astype(np.float32),
        "one": np.array([1]),
        "rows": np.array([0, -1, WIDTH]),
    }
    used = {name for node in graph.node for name in node.input}
    graph.initializer.extend(
        numpy_helper.from_array(constants[it], it) for it in sorted(used & constants.keys())
    )
    for value in [*graph.input, *graph.output]:
        value.name = NAMES.get(value.name, value.name)
    for names in [names for node in graph.node for names in (node.input, node.output)]:
        names[:] = [NAMES.get(name, name) for name in names]
    path.parent.mkdir(parents=True, exist_ok=True)
    onnx.save(model, path)


def write_configs(folder: Path, config: dict[str, Any], generation: dict[str, Any]) -> None:
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "generation_config.json").write_text(json.dumps({"eos_token_id": 0} | generation))


def halves(folder: Path) -> None:
    body = f"x = Gather(embeddings, input_ids) {REMEMBER} wide = MatMul(mixed, head)"
    outputs = f"{LOGITS.replace('float', 'float16')}, {PRESENT}"
    body += " [halve] logits = Cast<to = 10>(wide)"
    write_graph(folder / "onnx/model.onnx", f"{IDS}, {MASK}, {CACHE}", outputs, body)
    write_configs(folder, TEXT, {"pad_token_id": 1})


def whisper(folder: Path) -> None:
    heard = "float[batch, frames, 8] encoder_hidden_states"
    write_graph(
        folder / "onnx/encoder_model.onnx",
        "float[batch, 8, frames] input_features",
        "float[batch, frames, 8] last_hidden_state",
        "last_hidden_state = Transpose<perm = [0, 2, 1]>(input_features)",
    )
    body = """
        x = Gather(embeddings, input_ids)
        sound = ReduceMean<axes = [1]>(encoder_hidden_states)
        mixed = Add(x, sound)
        logits = MatMul(mixed, head)
    """
    write_graph(folder / "onnx/decoder_model_merged.onnx", f"{IDS}, {heard}", LOGITS, body)
    sizes = {
        f"{side}_{size}": 1
        for side in ("encoder", "decoder")
        for size in ("layers", "attention_heads")
    }
    config = {
        "model_type": "whisper",
        "is_encoder_decoder": True,
        "d_model": WIDTH,
        "vocab_size": VOCAB,
    }
    generation = {
        "decoder_start_token_id": 148,
        "no_timestamps_token_id": 149,
        "begin_suppress_tokens": list(range(75)),
        "suppress_tokens": list(range(100, 149)),
    }
    write_configs(folder, config | sizes | {"max_source_positions": 2}, generation)


def llava(folder: Path) -> None:
    embeds = "float[batch, time, 8] inputs_embeds"
    write_graph(
        folder / "onnx/embed_tokens.onnx",
        IDS,
        embeds,
        "inputs_embeds = Gather(embeddings, input_ids)",
    )
    write_graph(
        folder / "onnx/vision_encoder.onnx",
        "float[batch, 1, 2, 8] pixel_values",
        "float[batch, 2, 8] image_features",
        "image_features = Reshape(pixel_values, rows)",
    )
    body = f"x = Identity(inputs_embeds) {REMEMBER} logits = MatMul(mixed, head)"
    write_graph(
        folder / "onnx/decoder_model_merged.onnx",
        f"{embeds}, {MASK}, {CACHE}",
        f"{LOGITS}, {PRESENT}",
        body,
    )
    write_configs(
        folder, {"model_type": "llava", "image_token_index": 199, "text_config": TEXT}, {}
    )


if __name__ == "__main__":
    for write in (halves, whisper, llava):
        write(Path(sys.argv[1]) / write.__name__)
