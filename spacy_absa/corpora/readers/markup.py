"""Our inline markup, one text a line: `[My sister|H1] [adored|+1] the [gnocchi|T1]`."""

import re
from collections.abc import Iterator

from spacy_absa.corpora.offsets import mention_at
from spacy_absa.corpora.record import (
    NEGATIVE,
    NEUTRAL,
    POSITIVE,
    Aspect,
    Judgement,
    Mention,
    Record,
    target_aspects,
)
from spacy_absa.corpora.source import Problem, Source, quote

_MARK = re.compile(r"\[([^\[\]|]+)\|([^\[\]|]*)\]")
_NUMBERED_TAG = re.compile(r"([-+=TH])(\d{1,4}(?:,\d{1,4})*)")
_SIGNS = {"+": POSITIVE, "-": NEGATIVE, "=": NEUTRAL}
_ASPECT_TAGS = {f"A{sign}": polarity for sign, polarity in _SIGNS.items()}


def read_markup(source: Source) -> Iterator[Record]:
    for line, content in source.lines():
        with source.at(line):
            yield record_of(*_unmark(content.replace("\\n", "\n")), line)


def record_of(text: str, marks: list[tuple[Mention, str]], line: int = 0) -> Record:
    """`marks` has the place and tag of each mark."""
    bare = [Aspect(span, _ASPECT_TAGS[tag]) for span, tag in marks if tag in _ASPECT_TAGS]
    opinions = tuple(_opinions([mark for mark in marks if mark[1] not in _ASPECT_TAGS]))
    return Record(text, (*target_aspects(opinions), *bare), opinions, True, True, line=line)


def _unmark(content: str) -> tuple[str, list[tuple[Mention, str]]]:
    """The plain text, and the place and tag of each mark in it."""
    parts = _MARK.split(content)  # plain, words, tag, plain, ...
    pieces, length, marks = [parts[0]], len(parts[0]), []
    for words, tag, plain in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        marks.append((length, length + len(words), "".join(tag.upper().split())))
        pieces += [words, plain]
        length += len(words) + len(plain)
    text = "".join(pieces)
    if stray := re.search(r"[\[\]|]", text):
        raise Problem(
            f"stray {stray[0]} in {quote(text[max(stray.start() - 20, 0) : stray.end() + 20])}. "
            "Write marks as [words|TAG], never nested, and keep [, ] and | out of the text."
        )
    return text, [(mention_at(text, start, end), tag) for start, end, tag in marks]


def _opinions(marks: list[tuple[Mention, str]]) -> Iterator[Judgement]:
    by_number: dict[int, list[tuple[Mention, str]]] = {}
    for span, tag in marks:
        match = _NUMBERED_TAG.fullmatch(tag)
        if not match:
            raise Problem(f"unknown tag {quote(tag)}. Use +1, -1, =1, T1, H1, T1,2, A+, A- or A=.")
        for number in set(match[2].split(",")):
            by_number.setdefault(int(number), []).append((span, match[1]))
    for number, roles in sorted(by_number.items()):
        expressions = [(span, _SIGNS[role]) for span, role in roles if role in _SIGNS]
        targets: list[Mention | None] = [span for span, role in roles if role == "T"]
        holders = [span for span, role in roles if role == "H"]
        if len(expressions) != 1:
            raise Problem(
                f"opinion {number} has {len(expressions)} expressions. "
                f"Mark exactly one with +{number}, -{number} or ={number}."
            )
        if len(holders) > 1:
            raise Problem(f"opinion {number} has {len(holders)} holders. Keep one H{number}.")
        for target in targets or [None]:
            yield Judgement(*expressions[0], target, holders[0] if holders else None)
