"""The scorers, on examples worked out from the measures' definitions."""

from dataclasses import replace

import pytest
import spacy
from spacy.training import Example
from tiny import records

from spacy_absa.corpora import Judgement, Mention, Record, to_doc
from spacy_absa.scoring import score_aspects, score_opinions

nlp = spacy.blank("en")


def pair(predicted, gold):
    sides = (records(side)[0] if isinstance(side, str) else side for side in (predicted, gold))
    return [Example(*(to_doc(side, nlp) for side in sides))]


def test_aspect_scores():
    scores = score_aspects(
        pair("[soup|A+] [tea|A+] hot [dog|A-] [and|A=]", "[soup|A+] [tea|A-] [hot dog|A-] and")
    )
    assert (scores["aspect_span_p"], scores["aspect_span_r"]) == pytest.approx((2 / 4, 2 / 3))
    assert scores["aspect_polarity_acc"] == 1 / 2
    assert scores["aspect_f"] == pytest.approx(2 / 7)
    assert scores["aspect_per_type"]["positive"] == pytest.approx({"p": 1 / 2, "r": 1, "f": 2 / 3})


def test_graph_credit_is_the_mean_overlap_of_the_three_roles():
    scores = score_opinions(
        pair(
            "[I|H1] [really love|+1] the fish [soup|T1]",
            "[I|H1] really [love|+1] [the fish soup|T1]",
        )
    )
    assert scores["graph_p"] == pytest.approx((1 + 1 / 2 + 1) / 3)
    assert scores["graph_r"] == pytest.approx((1 + 1 + 1 / 3) / 3)
    assert (scores["holder_f"], scores["target_r"], scores["triplet_f"]) == (1, 0, 0)


@pytest.mark.parametrize(
    ("predicted", "graph", "triplet"),
    [
        ("[I|H1] [love|+1] [soup|T1]", 1, 1),
        ("[I|H1] [love|-1] [soup|T1]", 0, 0),
        ("I [love|+1] [soup|T1]", 0, 1),
        ("[I|H1] [love|+1] soup", 0, 0),
    ],
)
def test_graph_needs_the_polarity_and_every_role(predicted, graph, triplet):
    scores = score_opinions(pair(predicted, "[I|H1] [love|+1] [soup|T1]"))
    assert (scores["graph_f"], scores["triplet_f"]) == (graph, triplet)


def test_the_gap_in_a_discontinuous_span_is_not_gold():
    gold = Record(
        "not at all good", None, (Judgement(Mention(0, 15, ((3, 11),)), "negative"),), True
    )
    scores = score_opinions(pair("[not at all good|-1]", gold))
    assert (scores["graph_p"], scores["graph_r"]) == pytest.approx(((1 / 2 + 2) / 3, 1))


def test_what_the_reference_does_not_annotate_is_not_counted():
    gold = replace(records("I [love|+1] [soup|T1]")[0], aspects=None, annotates_holders=False)
    examples = pair("[I|H1] [love|+1] [soup|T1]", gold)
    scores = score_aspects(examples) | score_opinions(examples)
    assert (scores["aspect_f"], scores["holder_f"], scores["graph_f"]) == (None, None, 1)
