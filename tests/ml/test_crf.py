"""The CRF's likelihood, best path and span probabilities, against trying every tagging."""

import itertools
import math

import numpy
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from spacy_absa.ml.crf import ConstrainedCRF
from spacy_absa.ml.lattice import Lattice
from spacy_absa.ml.sequences import SequenceLSTM, Sequences
from spacy_absa.ml.tags import WordSpan, spans_to_tags, tags_to_spans

LENGTHS = [4, 1, 3, 2]


def is_valid(tags):
    pairs = itertools.pairwise((0, *tags))
    return all(tag == 0 or tag % 2 or before in (tag - 1, tag) for before, tag in pairs)


def enumerate_taggings(crf, emissions):
    """The probability of each valid tagging of one window, from the raw parameters."""
    weights = {}
    for tags in filter(is_valid, itertools.product(range(5), repeat=len(emissions))):
        score = crf.crf.start_transitions[tags[0]] + crf.crf.end_transitions[tags[-1]]
        score = score + sum(emissions[i, tag] for i, tag in enumerate(tags))
        score = score + sum(crf.crf.transitions[pair] for pair in itertools.pairwise(tags))
        weights[tags] = math.exp(score.item())
    total = sum(weights.values())
    return {tags: weight / total for tags, weight in weights.items()}


@pytest.fixture(scope="module", params=range(3))
def case(request):
    torch.manual_seed(request.param)
    crf = ConstrainedCRF(2)
    for parameter in crf.parameters():
        torch.nn.init.normal_(parameter)
    emissions = 2 * torch.randn(sum(LENGTHS), 5)
    sequences = Sequences(LENGTHS)
    lattice = Lattice(emissions.numpy()[sequences.padded], sequences.lengths, crf.transitions())
    truth = [enumerate_taggings(crf, window) for window in emissions.split(LENGTHS)]
    return crf, emissions, lattice, truth


def test_best_tags_are_the_likeliest_valid_tagging(case):
    _, _, lattice, truth = case
    for tags, taggings in zip(lattice.best_tags().tolist(), truth, strict=True):
        best = max(taggings, key=taggings.get)
        assert tags == [*best, *[0] * (max(LENGTHS) - len(best))]


def test_loss_is_the_likelihood_among_valid_taggings(case):
    crf, emissions, _, truth = case
    gold = [(1, 2, 0, 3), (3,), (0, 3, 4), (1, 1)]
    expected = -sum(math.log(taggings[tags]) for taggings, tags in zip(truth, gold, strict=True))
    loss = crf.loss(emissions, numpy.concatenate(gold), Sequences(LENGTHS))
    assert loss.item() == pytest.approx(expected, rel=1e-4)


def test_span_probabilities_sum_the_taggings_with_that_span(case):
    _, _, lattice, truth = case
    spans = [
        (w, *ends)
        for w, n in enumerate(LENGTHS)
        for ends in itertools.combinations(range(n + 1), 2)
    ]
    found = lattice.span_probabilities(*numpy.array(spans).T)
    for (window, start, end), by_label in zip(spans, found, strict=True):
        for begin, probability in zip((1, 3), by_label, strict=True):
            wanted = (begin, *[begin + 1] * (end - start - 1))
            expected = sum(
                chance
                for tags, chance in truth[window].items()
                if tags[start:end] == wanted and tags[end : end + 1] != (begin + 1,)
            )
            assert probability == pytest.approx(expected, rel=1e-4)


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(1, 3), st.sampled_from("abc"))))
def test_spans_and_tags_round_trip(layout):
    spans, position = [], 0
    for gap, length, label in layout:
        spans.append(WordSpan(position + gap, position + gap + length, label))
        position += gap + length
    tags = spans_to_tags([spans], Sequences([max(position, 1)]), "abc")
    _, starts, ends, labels = tags_to_spans(tags[None])
    assert list(map(WordSpan, starts, ends, ["abc"[i] for i in labels])) == spans


def test_lstm_reads_each_window_alone_in_both_directions():
    lstm, rows = SequenceLSTM(3, 8), torch.randn(sum(LENGTHS), 3)
    together = lstm(rows, Sequences(LENGTHS)).split(LENGTHS)
    ahead, behind = lstm.directions
    for window, states in zip(rows.split(LENGTHS), together, strict=True):
        expected = torch.cat([ahead(window)[0], behind(window.flip(0))[0].flip(0)], dim=1)
        torch.testing.assert_close(states, expected)
