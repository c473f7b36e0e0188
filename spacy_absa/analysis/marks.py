"""Cutting a text into pieces at the edges of highlighted spans, which may overlap."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from spacy_absa.analysis.results import SpanResult


class Mark(NamedTuple):
    start: int
    end: int
    role: str  # "aspect", "target", "expression" or "holder".
    polarity: str = ""

    @classmethod
    def of(cls, span: SpanResult, role: str, polarity: str = "") -> "Mark":
        return cls(span["start"], span["end"], role, polarity)


class Piece(NamedTuple):
    start: int
    end: int
    marks: list[Mark]


def cut_at_marks(marks: Iterable[Mark], start: int, end: int) -> Iterator[Piece]:
    """Pieces that together cover `start` to `end`, each with the marks that lie over it."""
    opening = defaultdict(list)
    edges = {start, end}
    for mark in dict.fromkeys(marks):
        if mark.start < end and mark.end > start:
            opening[max(mark.start, start)].append(mark)
            edges |= {max(mark.start, start), min(mark.end, end)}
    active: list[Mark] = []
    for left, right in pairwise(sorted(edges)):
        active = [mark for mark in active + opening[left] if mark.end > left]
        yield Piece(left, right, active)
