"""The compact encoder as an ONNX graph for one window, built from its stored weights.

It is written out rather than exported, which takes milliseconds instead of seconds, needs no torch
module, and uses ONNX Runtime's fused int8 operators directly.
"""

from typing import Any

import onnxruntime
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor

from ..storage import Weights
from .module import first_position

_FUSED = "com.microsoft"


def build_session(weights: Weights) -> onnxruntime.InferenceSession:
    """Maps `ids` (1, pieces) and `firsts` (tokens,) to (1, tokens, width), in one thread."""
    graph = _Graph(weights)
    states = graph.embed("ids")
    for layer in range(graph.config["num_hidden_layers"]):
        states = graph.layer(states, f"encoder.layer.{layer}")
    output = graph.node("Gather", states, "firsts", axis=1)

    model = helper.make_model(
        helper.make_graph(
            graph.nodes,
            "compact_encoder",
            [
                helper.make_tensor_value_info("ids", TensorProto.INT64, [1, "pieces"]),
                helper.make_tensor_value_info("firsts", TensorProto.INT64, ["tokens"]),
            ],
            [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)],
            graph.constants,
        ),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # It would keep one plan for each length of window.
    if not torch.cpu._is_vnni_supported():
        # Older x86 kernels saturate on int8 products. The exact ones are half as fast.
        options.add_session_config_entry("session.x64quantprecision", "1")
    return onnxruntime.InferenceSession(
        model.SerializeToString(), options, ["CPUExecutionProvider"]
    )


class _Graph:
    """Each method adds nodes and returns the name of their output."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.config = weights.spec["config"]
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def node(self, operator: str, *inputs: str | Tensor, **attributes: Any) -> str:
        names = [name if isinstance(name, str) else self.constant(name) for name in inputs]
        output = f"{operator}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def constant(self, tensor: Tensor) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(tensor.numpy(), name))
        return name

    def weight(self, name: str) -> Tensor:
        return self.weights.as_float(f"transformer.{name}")

    def embed(self, ids: str) -> str:
        table, scales = self.weights.as_int8("transformer.embeddings.word_embeddings.weight")
        words = self.node("Cast", self.node("Gather", table, ids), to=TensorProto.FLOAT)
        words = self.node("Mul", words, self.node("Gather", scales[:, None], ids))
        positions = self.weight("embeddings.position_embeddings.weight")
        positions = positions[first_position(self.config) :]
        positions = positions + self.weight("embeddings.token_type_embeddings.weight")[0]
        length = self.node("Shape", ids, start=1)
        used = self.node("Slice", positions[None], torch.tensor([0]), length, torch.tensor([1]))
        return self.add_and_normalize(words, used, "embeddings.LayerNorm")

    def layer(self, states: str, name: str) -> str:
        projections = [
            self.linear(states, f"{name}.attention.self.{part}")
            for part in ("query", "key", "value")
        ]
        heads = self.config["num_attention_heads"]
        attended = self.node("MultiHeadAttention", *projections, domain=_FUSED, num_heads=heads)
        attended = self.linear(attended, f"{name}.attention.output.dense")
        states = self.add_and_normalize(attended, states, f"{name}.attention.output.LayerNorm")
        hidden = self.node("Gelu", self.linear(states, f"{name}.intermediate.dense"), domain=_FUSED)
        hidden = self.linear(hidden, f"{name}.output.dense")
        return self.add_and_normalize(hidden, states, f"{name}.output.LayerNorm")

    def linear(self, inputs: str, name: str) -> str:
        matrix, scales = self.weights.as_int8(f"transformer.{name}.weight")
        bias = self.weight(f"{name}.bias")
        return self.node("DynamicQuantizeMatMul", inputs, matrix.T, scales, "", bias, domain=_FUSED)

    def add_and_normalize(self, inputs: str, skip: str, name: str) -> str:
        gain, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        epsilon = self.config["layer_norm_eps"]
        return self.node(
            "SkipLayerNormalization", inputs, skip, gain, bias, domain=_FUSED, epsilon=epsilon
        )
