"""BIO tags: 0 is O, and label `n` has B = 2n + 1 and I = 2n + 2."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy

from .sequences import Floats, Ints, Sequences

# Finite, because -inf turns into NaN in training.
FORBIDDEN = -1e4


class WordSpan(NamedTuple):
    """Words `start` to `end` of a window."""

    start: int
    end: int
    label: str = ""
    score: float = 1.0


class Transitions(NamedTuple):
    start: Floats  # (tags,)
    between: Floats  # (from tag, to tag)
    end: Floats  # (tags,)


def count_tags(n_labels: int) -> int:
    return 2 * n_labels + 1


def constraints(n_labels: int) -> Transitions:
    """Penalties that allow an I only after the B or I of its own label."""
    tags = numpy.arange(count_tags(n_labels))
    inside = is_inside(tags)
    continues = (tags[:, None] == tags) | (tags[:, None] == tags - 1)
    between = numpy.where(inside & ~continues, FORBIDDEN, 0.0)
    return Transitions(numpy.where(inside, FORBIDDEN, 0.0), between, numpy.zeros(len(tags)))


def is_inside(tags: Ints) -> numpy.ndarray:
    return (tags > 0) & (tags % 2 == 0)


def without_labels(tags: Ints) -> Ints:
    """The same boundaries as plain O, B and I."""
    return numpy.where(tags == 0, 0, 2 - tags % 2)


def spans_to_tags(
    spans: Iterable[Iterable[WordSpan]], sequences: Sequences, labels: Sequence[str] | None = None
) -> Ints:
    """Tags (words,) for each window's spans; plain O, B and I without `labels`."""
    tags = numpy.zeros(sequences.lengths.sum(), dtype=numpy.int64)
    for offset, window_spans in zip(sequences.starts.tolist(), spans, strict=True):
        for span in window_spans:
            begin = 1 if labels is None else 2 * labels.index(span.label) + 1
            tags[offset + span.start] = begin
            tags[offset + span.start + 1 : offset + span.end] = begin + 1
    return tags


def tags_to_spans(tags: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    """Each span's window, start, end and label, from tags (windows, longest) padded with O."""
    is_last = tags > 0
    is_last[:, :-1] &= ~is_inside(tags[:, 1:])
    windows, starts = numpy.nonzero(tags % 2)
    return windows, starts, numpy.nonzero(is_last)[1] + 1, tags[windows, starts] // 2
