"""Faster training for a spacy-transformers model that sits inside one of our components."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from spacy_transformers.layers.transformer_model import TransformerModel
from thinc.api import Model, get_torch_default_device
from torch import Tensor, nn

from .optimizer import mixed_precision


def inline_transformers(model: Model) -> list[nn.Module]:
    return [node.transformer for node in model.walk() if isinstance(node, TransformerModel)]


def has_inline_transformer(model: Model) -> bool:
    return bool(inline_transformers(model))


@contextmanager
def transformer_precision(model: Model) -> Iterator[None]:
    """Mixed precision for the model's transformers, which Thinc offers on CUDA only."""
    with ExitStack() as stack:
        for transformer in inline_transformers(model):
            stack.enter_context(mixed_precision(get_torch_default_device()))
            stack.enter_context(transformer.register_forward_hook(_outputs_to_float))
        yield


def _outputs_to_float(module: nn.Module, inputs: Any, outputs: Any) -> None:
    """numpy has no bfloat16."""
    for name, value in list(outputs.items()):
        if isinstance(value, Tensor):
            outputs[name] = value.float()
