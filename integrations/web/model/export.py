"""Exports a SmolLM2 model to ONNX, in the layout that transformers.js reads.

Usage: export.py FOLDER MODEL f32|int8. The model is a name on the Hugging Face hub. With int8 the
file is a fifth of the size, and the runtime widens the weights when it loads them.
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401 (it teaches numpy bfloat16)
import numpy as np
import onnx
from huggingface_hub import hf_hub_download
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

COPIED = ["config.json", "generation_config.json", "tokenizer.json", "tokenizer_config.json"]


class Graph:
    def __init__(self, config: dict[str, Any], weights: dict[str, Any], is_small: bool) -> None:
        self.config, self.weights, self.is_small = config, weights, is_small
        self.head_size: int = config["hidden_size"] // config["num_attention_heads"]
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def constant(self, array: Any, dtype: Any = np.float32) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(array, dtype, order="C"), name))
        return name

    def op(self, kind: str, *inputs: str, outputs: list[str] | None = None, **fields: Any) -> str:
        names = outputs or [f"value{len(self.nodes)}"]
        self.nodes.append(helper.make_node(kind, inputs, names, **fields))
        return names[0]

    def matrix(self, weights: Any, axis: int) -> str:
        """If it is to be small, the values along `axis` share a scale."""
        if not self.is_small:
            return self.constant(weights)
        weights = weights.astype(np.float32)
        scales = np.abs(weights).max(axis, keepdims=True) / 127
        steps = self.constant(np.round(weights / scales), np.int8)
        return self.op("Mul", self.op("Cast", steps, to=TensorProto.FLOAT), self.constant(scales))

    def project(self, x: str, name: str) -> str:
        return self.op("MatMul", x, self.matrix(self.weights[f"model.{name}.weight"].T, 0))

    def normalise(self, x: str, name: str) -> str:
        scale = self.constant(self.weights[f"model.{name}.weight"])
        return self.op(
            "SimplifiedLayerNormalization", x, scale, epsilon=self.config["rms_norm_eps"]
        )

    def positions(self) -> list[str]:
        """What attention takes after the cache: the lengths, and the rotary tables."""
        one = self.constant(1, np.int64)
        length = self.op("Gather", self.op("Shape", "attention_mask"), one)
        seen = self.op("ReduceSum", "attention_mask", self.constant([1], np.int64), keepdims=0)
        lengths = [
            self.op("Cast", it, to=TensorProto.INT32) for it in (self.op("Sub", seen, one), length)
        ]
        rates = self.config["rope_theta"] ** -(np.arange(0, self.head_size, 2) / self.head_size)
        angles = np.outer(np.arange(self.config["max_position_embeddings"]), rates)
        return [*lengths, self.constant(np.cos(angles)), self.constant(np.sin(angles))]

    def layer(self, x: str, index: int, positions: list[str]) -> str:
        own = f"layers.{index}"
        normed = self.normalise(x, f"{own}.input_layernorm")
        mixed = self.op(
            "GroupQueryAttention",
            *(self.project(normed, f"{own}.self_attn.{part}_proj") for part in "qkv"),
            *cache_names("past_key_values", [index]),
            *positions,
            outputs=[f"mixed{index}", *cache_names("present", [index])],
            domain="com.microsoft",
            num_heads=self.config["num_attention_heads"],
            kv_num_heads=self.config["num_key_value_heads"],
            do_rotary=1,
        )
        x = self.op("Add", x, self.project(mixed, f"{own}.self_attn.o_proj"))
        normed = self.normalise(x, f"{own}.post_attention_layernorm")
        gate, up = (self.project(normed, f"{own}.mlp.{part}_proj") for part in ("gate", "up"))
        inner = self.op("Mul", self.op("Mul", gate, self.op("Sigmoid", gate)), up)
        return self.op("Add", x, self.project(inner, f"{own}.mlp.down_proj"))

    def model(self) -> Any:
        layers, positions = list(range(self.config["num_hidden_layers"])), self.positions()
        embeddings = self.matrix(self.weights["model.embed_tokens.weight"], 1)
        x = self.op("Gather", embeddings, "input_ids")
        for index in layers:
            x = self.layer(x, index, positions)
        head = self.op("Transpose", embeddings)
        self.op("MatMul", self.normalise(x, "norm"), head, outputs=["logits"])

        def cache(kind: str, length: str) -> list[Any]:
            shape = ["batch_size", self.config["num_key_value_heads"], length, self.head_size]
            return [describe(name, TensorProto.FLOAT, shape) for name in cache_names(kind, layers)]

        describe = helper.make_tensor_value_info
        inputs = [
            describe("input_ids", TensorProto.INT64, ["batch_size", "sequence_length"]),
            describe("attention_mask", TensorProto.INT64, ["batch_size", "total_sequence_length"]),
            *cache("past_key_values", "past_sequence_length"),
        ]
        logits = describe(
            "logits",
            TensorProto.FLOAT,
            ["batch_size", "sequence_length", self.config["vocab_size"]],
        )
        outputs = [logits, *cache("present", "total_sequence_length")]
        graph = helper.make_graph(self.nodes, "smollm2", inputs, outputs, self.constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=8)


def cache_names(kind: str, layers: list[int]) -> list[str]:
    return [f"{kind}.{index}.{part}" for index in layers for part in ("key", "value")]


def main(folder: Path, name: str, is_small: bool) -> None:
    (folder / "onnx").mkdir(parents=True, exist_ok=True)
    for file in COPIED:
        shutil.copyfile(hf_hub_download(name, file), folder / file)
    config = json.loads((folder / "config.json").read_text())
    weights = load_file(hf_hub_download(name, "model.safetensors"))
    # The file appears only once it is whole.
    onnx.save(Graph(config, weights, is_small).model(), folder / "partial.onnx")
    (folder / "partial.onnx").replace(folder / "onnx/model.onnx")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], sys.argv[3] == "int8")
