"""Averaging a pipeline's weights with those that it was trained from."""

import torch
from spacy.language import Language

from ..ml.shim import shim_of


@torch.no_grad()
def average_into(nlp: Language, other: Language) -> None:
    """Move each of `nlp`'s weights halfway to `other`'s. It often keeps the strengths of both."""
    for name in nlp.pipe_names:
        ours, theirs = (shim_of(each.get_pipe(name).model) for each in (nlp, other))  # type: ignore[attr-defined]
        for weight, goal in zip(ours.module.parameters(), theirs.module.parameters(), strict=True):
            weight.lerp_(goal, 0.5)
        ours.set_module(ours.module)
