import json
from pathlib import Path

import pytest

from scripts.splits import HeldOut, own_split
from spacy_absa.corpora import read_corpus

ROOT = Path(__file__).parents[2]
HELD_OUT = HeldOut(["I don't like the fish soup at this place.", "Great food!", "Bought it. " * 9])


@pytest.mark.parametrize(
    "text",
    [
        "i do n't like the fish soup at this place .",
        "GREAT FOOD",
        "We came late. Great food. We left.",
        "Meh I dont like the fish soup at this place and never will",
    ],
)
def test_a_held_out_text_is_caught_in_any_spelling_or_context(text):
    assert text in HELD_OUT


@pytest.mark.parametrize("text", ["Great food and wine!", "I like the fish soup.", "Bought it."])
def test_other_texts_pass(text):
    assert text not in HELD_OUT


def test_our_corpus_is_split_and_holds_no_test_case():
    texts = [record.text for record in read_corpus(ROOT / "assets/corpus")]
    lines = (ROOT / "tests/cases.jsonl").read_text("utf8").splitlines()
    cases = HeldOut(json.loads(line)["text"] for line in lines)
    assert not [text for text in texts if text in cases]
    assert len(texts) >= 2500
    assert 0.88 < sum(own_split(text) == "train" for text in texts) / len(texts) < 0.92
