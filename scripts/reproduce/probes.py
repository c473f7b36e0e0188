"""Measures that need more than `nlp.evaluate`."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, get_args
from unittest.mock import patch

from spacy.language import Language
from spacy.training import Example

from spacy_absa.annotations import ASPECTS_KEY, DEFAULT_KEYS, set_spans
from spacy_absa.ml.dual_crf import Decoding
from spacy_absa.ml.shim import shim_of
from spacy_absa.pipeline.gold import DocWindows


def evaluate(nlp: Language, examples: Sequence[Example]) -> dict[str, Any]:
    scores = nlp.evaluate(examples)
    return {key: value for key, value in scores.items() if isinstance(value, float)}


def by_decoding(nlp: Language, examples: Sequence[Example]) -> dict[str, Any]:
    """The same weights under each decoding rule."""
    spec = shim_of(nlp.get_pipe("absa_dual_crf").model).module.spec  # type: ignore[attr-defined]
    scores = {}
    for rule in get_args(Decoding):
        with patch.dict(spec, decoding=rule):
            scores[rule] = evaluate(nlp, examples)
    return scores


def accuracy_on_gold_aspects(nlp: Language, examples: Sequence[Example]) -> float:
    """Polarity accuracy when the model is given every gold aspect."""
    right = []
    with patch.object(nlp.get_pipe("absa_dual_crf"), "given_key", "gold"):
        for example in examples:
            doc, gold = example.predicted.copy(), list(example.reference.spans.get(ASPECTS_KEY, ()))
            given = [doc.char_span(s.start_char, s.end_char, alignment_mode="expand") for s in gold]
            set_spans(doc, "gold", filter(None, given))
            doc = nlp(doc)
            right += [a.label == b.label for a, b in zip(doc.spans[ASPECTS_KEY], gold, strict=True)]
    return sum(right) / len(right)


def given_earlier_steps(nlp: Language, examples: Sequence[Example], steps: int) -> dict[str, Any]:
    """Scores when the first `steps` steps pass on gold tags in place of their own."""
    references = {example.reference.text: example.reference for example in examples}

    def read_given(layout: DocWindows) -> list[Any]:
        groups = (references[layout.doc.text].spans[key] for key in DEFAULT_KEYS[:steps])
        return list(zip(*(layout.place_gold(group, Counter())[0] for group in groups), strict=True))

    with patch.object(nlp.get_pipe("absa_stepwise_holder"), "read_given", read_given):
        return evaluate(nlp, examples)
