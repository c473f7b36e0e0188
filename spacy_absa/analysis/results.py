"""The result for one review: what `analyze` writes as a line of JSON, and `report` reads."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NotRequired, TypedDict

from spacy_absa.errors import InputError
from spacy_absa.files import read_lines

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

# Results of version 1 don't state it; later ones will, as "format_version".
FORMAT_VERSION = 1
SCORE_DIGITS = 4


class SpanResult(TypedDict):
    """A stretch of the review. Offsets count code points, and `end` is exclusive."""

    text: str
    start: int
    end: int


class AspectResult(SpanResult):
    polarity: str
    score: float


class OpinionResult(TypedDict):
    holder: SpanResult | None
    target: SpanResult | None
    expression: SpanResult
    polarity: str
    score: float


class Result(TypedDict):
    row: int
    text: str
    meta: dict[str, Any]
    aspects: list[AspectResult]
    opinions: list[OpinionResult]
    skipped: NotRequired[str]  # Why the model didn't read it: "language".


def empty_result(text: str, *, row: int = 0, meta: Mapping[str, Any] | None = None) -> Result:
    return {"row": row, "text": text, "meta": dict(meta or {}), "aspects": [], "opinions": []}


def to_result(
    doc: Doc,
    *,
    row: int = 0,
    meta: Mapping[str, Any] | None = None,
    min_score: float = 0.0,
    aspects_key: str | None = None,
    text: str | None = None,
) -> Result:
    """What either component, or both, found in a Doc.

    `aspects_key` is the dual CRF's `spans_key`. `text` is the review, where the Doc was made from a
    stand-in of the same length.
    """
    # Imported here so that reading saved results doesn't wait for spaCy.
    from spacy_absa import annotations

    result = empty_result(doc.text if text is None else text, row=row, meta=meta)

    def locate(span: Span) -> SpanResult:
        start, end = span.start_char, span.end_char
        return {"text": result["text"][start:end], "start": start, "end": end}

    if aspects := doc.spans.get(aspects_key or annotations.ASPECTS_KEY):
        result["aspects"] = [
            {**locate(span), "polarity": span.label_, "score": score}
            for span, score in zip(
                aspects, map(_rounded, annotations.get_scores(aspects)), strict=True
            )
            if score >= min_score
        ]
    if annotations.has_opinions(doc):
        result["opinions"] = [
            {
                "holder": None if opinion.holder is None else locate(opinion.holder),
                "target": None if opinion.target is None else locate(opinion.target),
                "expression": locate(opinion.expression),
                "polarity": opinion.polarity,
                "score": score,
            }
            for opinion in annotations.get_opinions(doc)
            if (score := _rounded(opinion.score)) >= min_score
        ]
    return result


def read_results(path: Path) -> Iterator[Result]:
    """Stream the results that `analyze` saved as JSON Lines, gzipped or not."""
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        try:
            result = json.loads(line)
        except (ValueError, RecursionError):
            result = None
        version = result.get("format_version", 1) if isinstance(result, dict) else 1
        if version not in range(1, FORMAT_VERSION + 1):
            raise InputError(
                f"{path}, line {number}: this result has format {version!r}, and this spacy-absa "
                f"reads up to format {FORMAT_VERSION}. Upgrade spacy-absa."
            )
        if not _is_result(result):
            raise InputError(
                f"{path}, line {number}: not a result of `spacy-absa analyze`. "
                "Save results with `spacy-absa analyze REVIEWS -o results.jsonl`."
            )
        yield result


def _rounded(score: float) -> float:
    return round(float(score), SCORE_DIGITS)


def _has(value: Any, **types: Any) -> bool:
    return isinstance(value, dict) and all(
        key in value and isinstance(value[key], kind) for key, kind in types.items()
    )


def _is_result(result: Any) -> bool:
    if not _has(result, row=int, text=str, meta=dict, aspects=list, opinions=list):
        return False
    aspects, opinions = result["aspects"], result["opinions"]
    if not all(_has(item, polarity=str, score=int | float) for item in aspects + opinions):
        return False
    if not all(_has(item, expression=dict, target=object, holder=object) for item in opinions):
        return False
    roles = (opinion[role] for opinion in opinions for role in ("holder", "target", "expression"))
    return all(
        _has(span, text=str, start=int, end=int)
        and 0 <= span["start"] <= span["end"] <= len(result["text"])
        for span in (*aspects, *(span for span in roles if span is not None))
    )
