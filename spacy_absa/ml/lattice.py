"""What pytorch-crf lacks: batched Viterbi, and the probability of a whole span.

In numpy, because these are many tiny steps, and each costs a tenth of what it does in torch.
"""

from functools import cached_property

import numpy

from .sequences import Floats, Ints
from .tags import Transitions, is_inside

_TINY = 1e-300


class Lattice:
    """All the taggings of a batch of windows, scored by a linear-chain CRF."""

    def __init__(self, emissions: Floats, lengths: Ints, transitions: Transitions) -> None:
        """`emissions` is (windows, longest, tags); what pads it makes no difference."""
        self.last = lengths - 1
        self.windows = numpy.arange(len(lengths))
        self.between = transitions.between.astype(numpy.float64)
        self.scores = emissions.swapaxes(0, 1).astype(numpy.float64, order="C")  # (steps, ...)
        self.scores[0] += transitions.start
        self.scores[self.last, self.windows] += transitions.end
        self.has_word = numpy.arange(len(self.scores))[:, None] <= self.last  # (steps, windows)

    def best_tags(self) -> Ints:
        """The likeliest tags (windows, longest), padded with O."""
        best = self.scores.copy()
        between = self.between[:, None, :]
        for step in range(1, len(best)):
            best[step] += numpy.maximum.reduce(best[step - 1].T[:, :, None] + between)
        # One more row, of zeros, stands for "no next tag".
        into = numpy.concatenate([self.between.T, numpy.zeros_like(self.between[:1])])
        tags = numpy.empty(self.has_word.shape, dtype=numpy.int64)
        following = numpy.full(len(self.windows), -1)
        for step in reversed(range(len(best))):
            chosen = (best[step] + into[following]).argmax(axis=1)
            following = tags[step] = numpy.where(self.has_word[step], chosen, -1)
        return tags.T.clip(min=0)

    def span_probabilities(self, windows: Ints, starts: Ints, ends: Ints) -> Floats:
        """(spans, labels): the chance that exactly these words are one span with that label."""
        forward, weights, backward = self._forward_backward
        lasts = ends - 1
        begins = numpy.arange(1, len(self.between), 2)
        insides = begins + 1
        n_inside = (lasts - starts)[:, None]

        inside_sums = numpy.log(weights[:, :, insides] + _TINY).cumsum(axis=0)
        log_body = (
            numpy.log(forward[starts, windows][:, begins] + _TINY)
            + (inside_sums[lasts, windows] - inside_sums[starts, windows])
            + (n_inside > 0) * self.between[begins, insides]
            + numpy.maximum(n_inside - 1, 0) * self.between[insides, insides]
        )
        # The next word, if there is one, must not continue the span.
        after = numpy.minimum(ends, len(weights) - 1)
        leaves = ~is_inside(numpy.arange(len(self.between)))
        rest = weights[after, windows] * backward[after, windows] * leaves
        closing = rest @ numpy.exp(self.between).T  # (spans, last tag)
        closing[lasts == self.last[windows]] = 1.0
        closing = numpy.where(n_inside > 0, closing[:, insides], closing[:, begins])
        return numpy.exp(log_body + numpy.log(closing + _TINY)).clip(_TINY, 1.0)

    @cached_property
    def _forward_backward(self) -> tuple[Floats, Floats, Floats]:
        """Forward, emission and backward terms, scaled so that forward * backward is a marginal."""
        between = numpy.exp(self.between)
        weights = numpy.exp(self.scores - self.scores.max(axis=2, keepdims=True)) + 1e-100
        forward = weights.copy()
        totals = numpy.empty((*self.has_word.shape, 1))
        for step, current in enumerate(forward):
            if step:
                current *= forward[step - 1] @ between
            current /= numpy.add.reduce(current, axis=1, keepdims=True, out=totals[step])
        weights /= totals
        backward = numpy.ones_like(weights)
        has_word = self.has_word[:, :, None]
        for step in range(len(weights) - 1, 0, -1):
            previous = (weights[step] * backward[step]) @ between.T
            numpy.copyto(backward[step - 1], previous, where=has_word[step])
        return forward, weights, backward
