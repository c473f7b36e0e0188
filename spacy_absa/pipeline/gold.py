"""Moving spans between a Doc's tokens and its windows' words."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum

from spacy.tokens import Doc, Span

from ..ml.tags import WordSpan
from ..ml.windows import Window

Place = tuple[int, int]  # A window of the Doc, and an index among that window's spans.


class Problem(Enum):
    """What can keep a piece of gold annotation from being learned as it is."""

    OFF_TOKENS = "gold spans don't fit the tokens and were widened to whole tokens"
    BLANK = "gold spans cover only white space and were left out"
    OVERLAP = "gold spans overlap a longer or earlier one of their group and were left out"
    SPLIT = "gold spans cross from one window into the next and were cut at the end of the first"
    DISTANT = "gold links join two windows and were left out, though their spans were kept"


class DocWindows:
    """One Doc with its windows."""

    def __init__(self, doc: Doc, windows: Sequence[Window]) -> None:
        self.doc = doc
        self.windows = windows

    def to_span(self, window: int, span: WordSpan, label: str) -> Span:
        tokens = self.windows[window].tokens
        return Span(self.doc, tokens[span.start], tokens[span.end - 1] + 1, label)

    def locate(self, span: Span, label: str = "") -> tuple[int, WordSpan] | None:
        """The span's first window and its words there. None if it has no words."""
        window = bisect_left(self.windows, span.start, key=lambda each: each.tokens[-1])
        if window == len(self.windows):
            return None
        tokens = self.windows[window].tokens
        start, end = bisect_left(tokens, span.start), bisect_right(tokens, span.end - 1)
        return (window, WordSpan(start, end, label)) if start < end else None

    def place_gold(
        self, gold: Iterable[Span], problems: Counter[Problem]
    ) -> tuple[list[list[WordSpan]], dict[int, Place]]:
        """Each window's gold spans in order, and where each kept one went, by index in `gold`.

        The reference may be tokenized differently, so spans are matched by character offsets.
        """
        located = {}
        for index, reference in enumerate(gold):
            span = self.doc.char_span(
                reference.start_char, reference.end_char, alignment_mode="expand"
            )
            if span is None or (found := self.locate(span, reference.label_)) is None:
                problems[Problem.BLANK] += 1
                continue
            located[index] = found
            if span.text.strip() != reference.text.strip():
                problems[Problem.OFF_TOKENS] += 1
            elif self.to_span(*found, "").text != span.text.strip():
                problems[Problem.SPLIT] += 1

        spans: list[list[WordSpan]] = [[] for _ in self.windows]
        for window, words in sorted(located.values(), key=lambda x: x[1].start - x[1].end):
            if words in spans[window]:
                continue
            if any(kept.start < words.end and words.start < kept.end for kept in spans[window]):
                problems[Problem.OVERLAP] += 1
            else:
                spans[window].append(words)
        for window_spans in spans:
            window_spans.sort()
        places = {
            index: (window, spans[window].index(words))
            for index, (window, words) in located.items()
            if words in spans[window]
        }
        return spans, places
