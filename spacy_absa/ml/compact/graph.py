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
_N_OUTLIERS = 16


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
    # The graph is already fused where that helps; SkipLayerNormalization is slower than its parts.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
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
        # The same few dimensions are large in every layer, and the layer norms give them away.
        norms = [name for name in weights.tensors if "attention.output.LayerNorm" in name]
        sizes = torch.stack([weights.tensors[name].abs() for name in sorted(norms)]).sum(dim=0)
        self.outliers = sizes.topk(_N_OUTLIERS).indices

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
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        projections = [f"{part}.output" for part in parts]
        joined = self.multiply_states(states, *parts)
        self.nodes.append(helper.make_node("Split", [joined], projections, axis=2))
        heads = self.config["num_attention_heads"]
        attended = self.node("MultiHeadAttention", *projections, domain=_FUSED, num_heads=heads)
        attended = self.multiply(attended, f"{name}.attention.output.dense")
        states = self.output(attended, states, f"{name}.attention.output")

        hidden = self.multiply_states(states, f"{name}.intermediate.dense")
        hidden = self.node("Gelu", hidden, domain=_FUSED)
        # A few wordpieces have huge activations here, so each row is brought to the same range.
        peaks = self.node("Max", self.node("ReduceMax", hidden, axes=[2]), torch.tensor(1.0))
        hidden = self.multiply(self.node("Div", hidden, peaks), f"{name}.output.dense")
        return self.output(self.node("Mul", hidden, peaks), states, f"{name}.output")

    def multiply(self, inputs: str, *names: str, bias: Tensor | str = "") -> str:
        """By the named matrices side by side, with the inputs rounded to one 8-bit scale."""
        pairs = [self.weights.as_int8(f"transformer.{name}.weight") for name in names]
        matrix, scales = (torch.cat(part) for part in zip(*pairs, strict=True))
        return self.node("DynamicQuantizeMatMul", inputs, matrix.T, scales, "", bias, domain=_FUSED)

    def multiply_states(self, states: str, *names: str) -> str:
        """A linear layer whose few outlying inputs stay in float32, or they'd stretch the scale."""
        mask = torch.ones(self.config["hidden_size"]).index_fill(0, self.outliers, 0)
        bias = torch.cat([self.weight(f"{name}.bias") for name in names])
        rounded = self.multiply(self.node("Mul", states, mask), *names, bias=bias)
        columns = torch.cat([self.weight(f"{name}.weight")[:, self.outliers] for name in names])
        exact = self.node("MatMul", self.node("Gather", states, self.outliers, axis=2), columns.T)
        return self.node("Add", rounded, exact)

    def output(self, product: str, skip: str, name: str) -> str:
        biased = self.node("Add", product, self.weight(f"{name}.dense.bias"))
        return self.add_and_normalize(biased, skip, f"{name}.LayerNorm")

    def add_and_normalize(self, inputs: str, skip: str, name: str) -> str:
        norm = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        epsilon = self.config["layer_norm_eps"]
        return self.node(
            "LayerNormalization", self.node("Add", inputs, skip), *norm, epsilon=epsilon
        )
