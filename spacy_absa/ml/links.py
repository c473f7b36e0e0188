"""The pair scorer that links an expression to its targets and its holder."""

from typing import NamedTuple

import numpy
import torch
from torch import Tensor, nn

from .sequences import Ints, take

_DISTANCE_EDGES = numpy.array([-32, -20, -12, -8, -5, -3, -2, -1, 0, 1, 2, 3, 4, 6, 9, 13, 21, 33])
_MAX_BETWEEN = 3
_N_COUNTS = 2 * _MAX_BETWEEN + 1


class SpanRows(NamedTuple):
    """A batch's spans of one role, in order: each one's window, and its first and last row."""

    windows: Ints
    firsts: Ints
    lasts: Ints


def pair_up(expressions: SpanRows, candidates: SpanRows) -> tuple[Ints, Ints]:
    """The indices of every expression and candidate that share a window."""
    expression, candidate = numpy.nonzero(expressions.windows[:, None] == candidates.windows)
    return expression, candidate


class PairScorer(nn.Module):
    """Scores a pair from the two spans' outer words, and from what lies between them."""

    def __init__(self, input_width: int, width: int) -> None:
        super().__init__()
        self.expression = nn.Linear(2 * input_width, width)
        self.candidate = nn.Linear(2 * input_width, width)
        self.layout = nn.Parameter(torch.randn(len(_DISTANCE_EDGES) + 1 + 2 * _N_COUNTS, width) / 4)
        self.output = nn.Sequential(nn.Linear(2 * width, width), nn.GELU(), nn.Linear(width, 1))

    def forward(
        self, words: Tensor, expressions: SpanRows, candidates: SpanRows, pairs: tuple[Ints, Ints]
    ) -> Tensor:
        """One logit for each pair."""
        left = take(self.expression(outer_words(words, expressions)), pairs[0])
        right = take(self.candidate(outer_words(words, candidates)), pairs[1])
        layout = take(self.layout, _layout_features(expressions, candidates, pairs)).sum(dim=0)
        return self.output(torch.cat([left + right + layout, left * right], dim=1))[:, 0]


def outer_words(words: Tensor, spans: SpanRows) -> Tensor:
    """(spans, 2 * width)"""
    return take(words, numpy.array([spans.firsts, spans.lasts]).T).flatten(1)


def _layout_features(expressions: SpanRows, candidates: SpanRows, pairs: tuple[Ints, Ints]) -> Ints:
    """(3, pairs): the gap, and the spans of each role in it, signed by which comes first."""
    expression, candidate = pairs
    here, there = expressions.firsts[expression], candidates.firsts[candidate]
    after, before = there - expressions.lasts[expression], candidates.lasts[candidate] - here
    distance = numpy.maximum(after, 0) + numpy.minimum(before, 0)
    counts = numpy.array(
        [
            candidate - candidates.firsts.searchsorted(here) + (there > here),
            expression - expressions.firsts.searchsorted(there) + (here > there),
        ]
    ).clip(-_MAX_BETWEEN, _MAX_BETWEEN)
    return numpy.array(
        [
            counts[0] + _MAX_BETWEEN,
            counts[1] + _MAX_BETWEEN + _N_COUNTS,
            _DISTANCE_EDGES.searchsorted(distance, side="right") + 2 * _N_COUNTS,
        ]
    )
