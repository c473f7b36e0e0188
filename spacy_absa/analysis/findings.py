"""The two components' results as one list, which tables and the report share."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from spacy_absa.analysis.results import OpinionResult, Result, SpanResult


class Finding(NamedTuple):
    """A thing that is judged, the words that judge it, or both."""

    aspect: SpanResult | None
    polarity: str
    score: float
    expression: SpanResult | None = None
    holder: SpanResult | None = None


def findings(result: Result) -> list[Finding]:
    """The outer join of aspects and opinions, in the order of the text.

    An aspect joins each opinion whose target it overlaps, and its span, polarity and score win:
    an aspect with two opinions gives two findings. Any other opinion brings its own target, if it
    has one, as the aspect.
    """
    opinions = result["opinions"]
    by_character = defaultdict(list)
    for index, opinion in enumerate(opinions):
        for character in characters([opinion["target"]]):
            by_character[character].append(index)

    found = []
    unjoined = set(range(len(opinions)))
    for aspect in result["aspects"]:
        span: SpanResult = {"text": aspect["text"], "start": aspect["start"], "end": aspect["end"]}
        joined = {index for character in characters([span]) for index in by_character[character]}
        unjoined -= joined
        alone = Finding(span, aspect["polarity"], aspect["score"])
        found += [_with_words(alone, opinions[index]) for index in sorted(joined)] or [alone]
    for opinion in (opinions[index] for index in sorted(unjoined)):
        alone = Finding(opinion["target"], opinion["polarity"], opinion["score"])
        found.append(_with_words(alone, opinion))
    return sorted(found, key=_position)


def characters(spans: Iterable[SpanResult | None]) -> set[int]:
    """The offsets that the spans cover, which finds overlaps in linear time in a long review."""
    return {offset for span in spans if span for offset in range(span["start"], span["end"])}


def _with_words(finding: Finding, opinion: OpinionResult) -> Finding:
    return finding._replace(expression=opinion["expression"], holder=opinion["holder"])


def _position(finding: Finding) -> list[int]:
    return [span["start"] for span in (finding.aspect, finding.expression) if span]
