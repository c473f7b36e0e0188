"""Running one of our torch modules as a `tok2vec` layer."""

from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import Any

import torch
from spacy.tokens import Doc
from thinc.api import Model, torch2xp, xp2torch
from thinc.types import Floats2d
from torch import Tensor

from .shim import shim_of


def run_torch_encoder(
    model: Model, docs: list[Doc], encode: Callable[[Any], Tensor], is_train: bool
) -> tuple[list[Floats2d], Callable]:
    """Thinc's forward result, where `encode(module)` gives one row for each token of the Docs."""
    shim = shim_of(model)
    if not any(map(len, docs)):
        return [model.ops.alloc2f(0, model.get_dim("nO")) for _ in docs], lambda _: []
    if is_train:
        with shim.training() as module:
            rows = encode(module)
    else:
        with torch.inference_mode():
            rows = encode(shim.module)

    def backprop(d_rows: list[Floats2d]) -> list[Doc]:
        rows.backward(xp2torch(model.ops.xp.concatenate(d_rows)))
        return []

    return split_by_doc(torch2xp(rows.detach()), docs), backprop


def split_by_doc(rows: Any, docs: list[Doc]) -> list[Floats2d]:
    return [rows[start:end] for start, end in pairwise(accumulate(map(len, docs), initial=0))]
