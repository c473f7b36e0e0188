"""Windows of different lengths, held end to end as one (words, width) tensor."""

from collections.abc import Sequence
from functools import cached_property

import numpy
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

Ints = NDArray[numpy.int64]
Floats = NDArray[numpy.floating]


class Sequences:
    """Where each window lies among the rows, and how to pad them."""

    def __init__(self, lengths: Sequence[int]) -> None:
        self.lengths: Ints = numpy.array(lengths, dtype=numpy.int64)
        self.starts: Ints = self.lengths.cumsum() - self.lengths
        steps = numpy.arange(max(lengths))
        self.mask = steps < self.lengths[:, None]  # (windows, longest)
        # Indexing rows with this pads each window with copies of its first row.
        self.padded: Ints = self.starts[:, None] + steps * self.mask

    @cached_property
    def unpadded(self) -> Ints:
        """Where each row is among the flattened padded ones."""
        return numpy.flatnonzero(self.mask)

    @cached_property
    def flipped(self) -> Ints:
        """The order of rows that reverses each window in place."""
        mirrors = numpy.repeat(2 * self.starts + self.lengths - 1, self.lengths)
        return mirrors - numpy.arange(len(mirrors))


def take(rows: Tensor, indices: Ints) -> Tensor:
    """`rows[indices]`, with a much quicker backward pass."""
    return nn.functional.embedding(torch.as_tensor(indices, device=rows.device), rows)


def to_numpy(tensor: Tensor) -> Floats:
    return tensor.detach().cpu().numpy()


class SequenceLSTM(nn.Module):
    """An LSTM whose output for a window doesn't depend on the padding. Width 0 passes rows through.

    `width` counts both directions. They run as two one-way LSTMs, the second on reversed windows,
    because packed sequences miss the fused CPU kernel.
    """

    def __init__(self, input_width: int, width: int, *, bidirectional: bool = True) -> None:
        super().__init__()
        directions = 0 if width == 0 else 2 if bidirectional else 1
        self.directions = nn.ModuleList(
            nn.LSTM(input_width, width // directions, batch_first=True) for _ in range(directions)
        )
        self.width = width // directions * directions if directions else input_width

    def forward(self, rows: Tensor, sequences: Sequences) -> Tensor:
        outputs = []
        for is_backward, lstm in enumerate(self.directions):
            read, write = sequences.padded, sequences.unpadded
            if is_backward:
                read, write = sequences.flipped[read], write[sequences.flipped]
            states, _ = lstm(take(rows, read))  # (windows, longest, width)
            outputs.append(take(states.flatten(0, 1), write))
        return torch.cat(outputs, dim=1) if outputs else rows
