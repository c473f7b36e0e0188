"""The stretch of a review that shows one mention."""

import re
from typing import NamedTuple

from spacy_absa.analysis.grouping import Mention
from spacy_absa.analysis.marks import Mark, cut_at_marks

_CONTEXT_CHARS = 90
_MAX_MARKED_CHARS = 240
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n\s*")
_CUTS = [
    (_SENTENCE_BREAK, _CONTEXT_CHARS),
    (_SENTENCE_BREAK, 2 * _CONTEXT_CHARS),
    (re.compile(r"\s+"), _CONTEXT_CHARS),
]


class Quote(NamedTuple):
    draw: float  # Its place in the sampling.
    row: int
    group: str
    pieces: list[tuple[str, str]]  # Text and its role, which is empty between highlights.


def excerpt(text: str, mention: Mention) -> list[tuple[str, str]]:
    """The mention's spans with the sentences around them, and "…" where the review goes on."""
    marks = [
        *(Mark.of(span, "expression") for span in mention.expressions),
        *(Mark.of(span, "holder") for span in mention.holders),
    ]
    if mention.aspect:
        marks.insert(0, Mark.of(mention.aspect, "aspect"))
    start = marks[0].start
    end = min(marks[0].end, start + _MAX_MARKED_CHARS)
    for mark in marks[1:]:
        if max(end, mark.end) - min(start, mark.start) <= _MAX_MARKED_CHARS:
            start, end = min(start, mark.start), max(end, mark.end)
    start, end = _opening(text, start), _close(text, end)
    pieces = [
        (text[left:right], over[0].role if over else "")
        for left, right, over in cut_at_marks(marks, start, end)
    ]
    before = [("… ", "")] if start > 0 else []
    after = [(" …", "")] if end < len(text.rstrip()) else []
    return before + pieces + after


def _opening(text: str, start: int) -> int:
    """The earliest sentence start nearby, else one further off, else a word's start."""
    for pattern, reach in _CUTS:
        if start <= reach:
            return 0
        if found := pattern.search(text, start - reach, start):
            return found.end()
    return start - _CONTEXT_CHARS


def _close(text: str, end: int) -> int:
    """The last sentence end nearby, else one further off, else a word's end."""
    for pattern, reach in _CUTS:
        if end + reach >= len(text):
            return len(text)
        if breaks := list(pattern.finditer(text, end, end + reach)):
            return breaks[-1].start()
    return end + _CONTEXT_CHARS
