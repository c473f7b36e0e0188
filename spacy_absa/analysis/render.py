"""Drawing Docs' spans and links as HTML, with no script and no fixed width.

Each word is a box that wraps like text. A link is a line through the tops of the boxes between its
two ends, so it follows the text onto the next line.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from jinja2 import Environment, PackageLoader
from spacy.tokens import Doc

from spacy_absa.analysis.marks import Mark, cut_at_marks
from spacy_absa.analysis.results import Result, to_result
from spacy_absa.sides import side_of

_TEMPLATES = Environment(
    loader=PackageLoader("spacy_absa.analysis", "."),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["side"] = side_of
_WORD = re.compile(r"(\S*)(\s*)")


class Html(str):
    """A string that a notebook shows as HTML."""

    def _repr_html_(self) -> str:
        return str(self)


class _Stroke(NamedTuple):
    """The part of one link that lies over one word."""

    role: str  # "holder" or "target".
    lane: int
    part: str  # "first", "middle" or "last", in the order of the text.
    has_arrowhead: bool


@dataclass
class _Word:
    text: str
    space: str = ""
    marks: list[Mark] = field(default_factory=list)
    captions: list[Mark] = field(default_factory=list)  # The marks that end here.
    strokes: list[_Stroke] = field(default_factory=list)


def render(docs: Doc | Iterable[Doc], *, aspects_key: str | None = None) -> Html:
    """Draw the aspects and opinions of a Doc, or of many, for a notebook or a web page.

    Arrows run from a holder to its expression, and from an expression to its target.
    `aspects_key` is the dual CRF's `spans_key`, where that was changed.
    """
    drawings = []
    for doc in [docs] if isinstance(docs, Doc | str) else docs:
        if not isinstance(doc, Doc):
            raise TypeError(f"render takes Docs, not {type(doc).__name__}. Pass it nlp(text).")
        drawings.append(_draw(to_result(doc, aspects_key=aspects_key)))
    return Html(_TEMPLATES.get_template("render.html").render(drawings=drawings))


def _draw(result: Result) -> list[_Word]:
    marks = [Mark.of(aspect, "aspect", aspect["polarity"]) for aspect in result["aspects"]]
    links = []
    for opinion in result["opinions"]:
        marks.append(
            expression := Mark.of(opinion["expression"], "expression", opinion["polarity"])
        )
        if opinion["target"]:
            marks.append(target := Mark.of(opinion["target"], "target"))
            links.append((expression, target, "target"))
        if opinion["holder"]:
            marks.append(holder := Mark.of(opinion["holder"], "holder"))
            links.append((holder, expression, "holder"))
    words = _words(result["text"], marks)
    anchors = {mark: index for index, word in enumerate(words) for mark in word.captions}
    arrows = {(anchors[tail], anchors[head], role) for tail, head, role in links}
    # Short links first, so that they lie under long ones and cross them less.
    for tail, head, role in sorted(arrows, key=lambda arrow: (abs(arrow[0] - arrow[1]), arrow)):
        if tail != head:
            _draw_arrow(words, tail, head, role)
    return words


def _words(text: str, marks: list[Mark]) -> list[_Word]:
    """Marked pieces whole, and the rest word by word."""
    words = []
    for start, end, over in cut_at_marks(marks, 0, len(text)):
        if over:
            words.append(_Word(text[start:end], "", over, [m for m in over if m.end == end]))
            continue
        for word, space in _WORD.findall(text, start, end):
            if word:
                words.append(_Word(word, space))
            elif words:
                words[-1].space += space
    return words


def _draw_arrow(words: list[_Word], tail: int, head: int, role: str) -> None:
    first, last = sorted((tail, head))
    # Two links may share a lane where one ends and the other starts.
    taken = {s.lane for word in words[first:last] for s in word.strokes if s.part != "last"}
    lane = min(set(range(len(taken) + 1)) - taken)
    for index in range(first, last + 1):
        part = {first: "first", last: "last"}.get(index, "middle")
        words[index].strokes.append(_Stroke(role, lane, part, index == head))
