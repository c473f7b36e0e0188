"""Annotation tools run in a browser, and don't all count an emoji as one character."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate
from typing import Literal

import regex

from spacy_absa.corpora.offsets import cuts_word

Unit = Literal["code points", "UTF-16 units", "graphemes"]

_WIDTHS: dict[Unit, Callable[[str], Iterable[tuple[int, int]]]] = {
    # For each piece of a text: its length in the unit, and in code points.
    "code points": lambda text: ((1, 1) for _ in text),
    "UTF-16 units": lambda text: ((2 if each > "\uffff" else 1, 1) for each in text),
    "graphemes": lambda text: ((1, len(each)) for each in regex.findall(r"\X", text)),
}
UNITS = tuple(_WIDTHS)


def to_code_points(text: str, start: int, end: int, unit: Unit) -> tuple[int, int] | None:
    """The offsets as Python counts them, or None if they aren't between characters of the text."""
    if unit == "code points" or (text.isascii() and "\r" not in text):
        return (start, end) if 0 <= start < end <= len(text) else None
    offsets = _offsets(text, unit)
    return (
        (offsets[start], offsets[end]) if start < end and {start, end} <= offsets.keys() else None
    )


def likeliest_unit(spans: list[tuple[str, int, int]], usual: Unit) -> Unit:
    """The tool's usual unit, unless another puts more of the spans neatly on words."""

    def misfits(unit: Unit) -> int:
        return sum(
            not _is_neat(text, to_code_points(text, start, end, unit)) for text, start, end in spans
        )

    return min(dict.fromkeys([usual, *UNITS]), key=misfits)


def _is_neat(text: str, ends: tuple[int, int] | None) -> bool:
    if ends is None or cuts_word(text, *ends):
        return False
    return not (text[ends[0]].isspace() or text[ends[1] - 1].isspace())


@lru_cache(maxsize=len(UNITS))
def _offsets(text: str, unit: Unit) -> dict[int, int]:
    widths = list(_WIDTHS[unit](text))
    counted = accumulate((width for width, _ in widths), initial=0)
    return dict(zip(counted, accumulate((width for _, width in widths), initial=0), strict=True))
