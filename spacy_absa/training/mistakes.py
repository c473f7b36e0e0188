"""Where a model and labelled data disagree."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from spacy.language import Language
from spacy.tokens import Span, SpanGroup

from ..annotations import ASPECTS_KEY, DEFAULT_KEYS, get_scores
from ..corpora import Record, to_doc
from ..pipeline.dual_crf import AspectTagger
from ..pipeline.stepwise_holder import OpinionExtractor

Kind = Literal["missed", "spurious", "wrong boundary", "wrong polarity"]


class Mistake(NamedTuple):
    kind: Kind
    role: str
    record: Record
    gold: Span | None
    predicted: Span | None
    score: float | None  # The model's confidence; a missed span has none.


def find_mistakes(nlp: Language, records: Sequence[Record]) -> list[Mistake]:
    """The mistakes in each role that both sides have: the most confident first, the missed last."""
    model_keys: dict[str, str] = {}
    for _, pipe in nlp.pipeline:
        if isinstance(pipe, AspectTagger):
            model_keys[ASPECTS_KEY] = pipe.spans_key
        elif isinstance(pipe, OpinionExtractor):
            model_keys.update(zip(DEFAULT_KEYS, pipe.keys, strict=True))
    mistakes = []
    for record, doc in zip(records, nlp.pipe(each.text for each in records), strict=True):
        reference = to_doc(record, nlp)
        for role, key in model_keys.items():
            if role in reference.spans:
                for kind, *rest in _compare(reference.spans[role], doc.spans[key]):
                    mistakes.append(Mistake(kind, role, record, *rest))  # type: ignore[arg-type]
    return sorted(mistakes, key=lambda mistake: -(mistake.score or 0.0))


def _compare(
    gold: SpanGroup, predicted: SpanGroup
) -> Iterator[tuple[Kind, Span | None, Span | None, float | None]]:
    unmatched = list(gold)
    for span, score in zip(predicted, get_scores(predicted), strict=True):
        overlapping = [
            g for g in gold if g.start_char < span.end_char and span.start_char < g.end_char
        ]
        exact = [
            g for g in overlapping if (g.start_char, g.end_char) == (span.start_char, span.end_char)
        ]
        if not overlapping:
            yield "spurious", None, span, score
            continue
        match = min(exact or overlapping, key=lambda g: g.label != span.label)
        if not exact:
            yield "wrong boundary", match, span, score
        elif match.label != span.label:
            yield "wrong polarity", match, span, score
        unmatched = [g for g in unmatched if g != match]
    for span in unmatched:
        yield "missed", span, None, None
