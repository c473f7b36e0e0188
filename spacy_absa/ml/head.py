"""What the two heads have in common."""

from collections.abc import Sequence
from typing import Any, Self

import numpy
import torch
from torch import Tensor

from .sequences import Floats, Sequences, to_numpy
from .storage import StoredModule


class Head(StoredModule):
    """Turns encoded words into spans. `rows` has one (words, width) tensor for each encoder."""

    calibration: Tensor  # (kinds of score, 2): a slope and a bias, on the log-odds

    def __init__(self, *, labels: Sequence[str], n_score_kinds: int, **spec: Any) -> None:
        super().__init__(labels=list(labels), **spec)
        self.labels = list(labels)
        self.register_buffer("calibration", torch.tensor([[1.0, 0.0]] * n_score_kinds))

    def loss(self, rows: Sequence[Tensor], sequences: Sequences, gold: Sequence[Any]) -> Tensor:
        """The summed loss, given each window's gold annotation."""
        raise NotImplementedError

    def predict(
        self, rows: Sequence[Tensor], sequences: Sequences, given: Sequence[Any] | None
    ) -> Sequence[Any]:
        """Each window's annotation, taking what is `given` about it as true."""
        raise NotImplementedError

    def resized_state(self, sources: Sequence[int | None]) -> dict[str, Tensor]:
        """The tensors that depend on the labels, given each new label's old index, if any."""
        raise NotImplementedError

    def with_labels(self, labels: Sequence[str]) -> Self:
        """A copy for other labels, which keeps what it knows of boundaries and of shared labels."""
        sources = [self.labels.index(label) if label in self.labels else None for label in labels]
        head = type(self)(**{**self.spec, "labels": labels})
        head.load_state_dict({**self.state_dict(), **self.resized_state(sources)})
        return head

    def calibrated(self, probabilities: Floats, kind: int = 0) -> list[float]:
        """Platt scaling, which changes nothing until it is fitted."""
        slope, bias = to_numpy(self.calibration)[kind].tolist()
        clipped = probabilities.astype(numpy.float64).clip(1e-9, 1 - 1e-9)
        return (1 / (1 + (1 / clipped - 1) ** slope * numpy.exp(-bias))).tolist()


def rows_for_labels(rows: Tensor, sources: Sequence[int | None]) -> Tensor:
    """One of `rows` (labels, ...) for each source. A new label starts as the mean of the old."""
    return torch.stack([rows.mean(dim=0) if source is None else rows[source] for source in sources])
