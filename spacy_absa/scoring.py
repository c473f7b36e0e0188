"""The registered scorers. Spans match by character offsets, so tokenization never matters.

An example counts only for the roles that its reference annotates. A measure with nothing to count
is None, which spaCy leaves out of the weighted score.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from spacy.scorer import PRFScore
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import registry

from .annotations import ASPECTS_KEY, DEFAULT_KEYS, NO_SPAN, RoleKeys, get_gaps, get_links

_ROLE_NAMES = ("expression", "target", "holder")


def score_aspects(
    examples: Iterable[Example], *, spans_key: str = ASPECTS_KEY, **_: Any
) -> dict[str, Any]:
    """Span F1, polarity accuracy on the correctly found spans, and span+polarity F1."""
    spans, labelled = PRFScore(), PRFScore()
    by_label: dict[str, PRFScore] = defaultdict(PRFScore)
    for example in examples:
        if spans_key not in example.reference.spans:
            continue
        predicted, gold = (
            {(*_offsets(span), span.label_) for span in doc.spans.get(spans_key, ())}
            for doc in (example.predicted, example.reference)
        )
        spans.score_set({each[:2] for each in predicted}, {each[:2] for each in gold})
        labelled.score_set(predicted, gold)
        for label in {each[2] for each in predicted | gold}:
            by_label[label].score_set(
                *({s for s in side if s[2] == label} for side in (predicted, gold))
            )
    per_type = {label: by_label[label].to_dict() for label in sorted(by_label)} or None
    return {
        **_report("aspect_span", spans),
        "aspect_polarity_acc": labelled.tp / max(spans.tp, 1) if len(spans) else None,
        **_report("aspect", labelled),
        "aspect_per_type": per_type,
        # Under spancat's names too, which are those that `spacy evaluate --spans-key` prints.
        **_report(f"spans_{spans_key}", labelled),
        f"spans_{spans_key}_per_type": per_type,
    }


def score_opinions(
    examples: Iterable[Example], *, keys: RoleKeys = DEFAULT_KEYS, **_: Any
) -> dict[str, Any]:
    """Exact F1 and recall for each role, exact triplet F1, and sentiment-graph F1."""
    roles = [PRFScore() for _ in keys]
    triplets = PRFScore()
    precisions: list[float] = []
    recalls: list[float] = []
    for example in examples:
        docs = (example.predicted, example.reference)
        annotated = [key in example.reference.spans for key in keys]
        for key, score, is_annotated in zip(keys, roles, annotated, strict=True):
            if is_annotated:
                score.score_set(*({_offsets(s) for s in doc.spans.get(key, ())} for doc in docs))
        if annotated[0]:
            if annotated[1]:
                triplets.score_set(*(_triplets(doc, keys) for doc in docs))
            predicted, gold = (_graph(doc, keys, annotated) for doc in docs)
            precisions += [_credit(opinion, gold) for opinion in predicted]
            recalls += [_credit(opinion, predicted) for opinion in gold]

    scores = _report("triplet", triplets)
    for name, key, score in zip(_ROLE_NAMES, keys, roles, strict=True):
        scores |= _report(name, score) | _report(f"spans_{key}", score)
    precision, recall = (sum(side) / max(len(side), 1) for side in (precisions, recalls))
    f_score = 2 * precision * recall / (precision + recall or 1)
    graph = {"graph_p": precision, "graph_r": recall, "graph_f": f_score}
    return scores | (graph if precisions or recalls else dict.fromkeys(graph))


@registry.scorers("spacy_absa.aspect_scorer.v1")
def make_aspect_scorer() -> Callable[..., dict[str, Any]]:
    return score_aspects


@registry.scorers("spacy_absa.opinion_scorer.v1")
def make_opinion_scorer() -> Callable[..., dict[str, Any]]:
    return score_opinions


def _report(name: str, score: PRFScore) -> dict[str, Any]:
    return {f"{name}_{k}": value if len(score) else None for k, value in score.to_dict().items()}


def _offsets(span: Span) -> tuple[int, int]:
    return span.start_char, span.end_char


def _links(doc: Doc, keys: RoleKeys) -> list[tuple[int, int, int]]:
    return [link[:3] for link in get_links(doc, keys)] if doc.spans.get(keys.expressions) else []


def _triplets(doc: Doc, keys: RoleKeys) -> set[tuple[Any, ...]]:
    """ASTE's (target, expression, polarity), which exist for explicit targets only."""
    expressions, targets = (list(doc.spans.get(key, ())) for key in keys[:2])
    return {
        (_offsets(targets[target]), _offsets(expressions[index]), expressions[index].label_)
        for index, target, _ in _links(doc, keys)
        if target != NO_SPAN
    }


class _GraphTuple(NamedTuple):
    """An opinion as SemEval-2022 Task 10 sees it: each role is a set of words."""

    roles: tuple[frozenset[int], ...]
    polarity: str


def _graph(doc: Doc, keys: RoleKeys, annotated: Sequence[bool]) -> list[_GraphTuple]:
    """The task splits words on spaces, and gives an empty role one made-up word."""
    words = [match.span() for match in re.finditer(r"\S+", doc.text)]

    def words_of(key: str, index: int) -> frozenset[int]:
        if index == NO_SPAN:
            return frozenset([NO_SPAN])
        span, gaps = doc.spans[key][index], get_gaps(doc.spans[key]).get(index, ())
        return frozenset(
            start
            for start, end in words
            if start < span.end_char and span.start_char < end
            if not any(gap[0] <= start and end <= gap[1] for gap in gaps)
        )

    return [
        _GraphTuple(
            tuple(
                words_of(key, index if is_annotated else NO_SPAN)
                for key, index, is_annotated in zip(keys, link, annotated, strict=True)
            ),
            doc.spans[keys.expressions][link[0]].label_,
        )
        for link in _links(doc, keys)
    ]


def _credit(opinion: _GraphTuple, others: Sequence[_GraphTuple]) -> float:
    """The mean share of each role's words that the best overlapping opinion has too.

    As in the task's own script, some overlapping opinion must have the same polarity, but the best
    one need not.
    """
    overlapping = []
    for other in others:
        shares = [len(a & b) / len(a) for a, b in zip(opinion.roles, other.roles, strict=True) if a]
        if all(shares):
            overlapping.append((sum(shares) / len(opinion.roles), other.polarity))
    if all(polarity != opinion.polarity for _, polarity in overlapping):
        return 0.0
    return max(share for share, _ in overlapping)
