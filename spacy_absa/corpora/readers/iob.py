"""One token a line with its tag: `soup B-positive`, or PyABSA's `soup B-ASP Positive`."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import regex

from spacy_absa.corpora.labels import split_role
from spacy_absa.corpora.record import Aspect, Mention, Record
from spacy_absa.corpora.source import Problem, Source, quote

TAG = re.compile(r"[Oo]|([BI])|([BIESLUTbi])[-_](\S+)")
_UNSPACED_SCRIPT = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}ー\u3000-\u303f\uff00-\uff65]"
)
# PyABSA's marks for "no polarity here". Its older files use -1, which others use for negative.
_PADDING = {"", "-100", "-999"}
_PADDING_IF_OUTSIDE = {"-1", "O", "_", "-"}


class _Token(NamedTuple):
    line: int
    word: str
    prefix: str  # Empty outside a span.
    kind: str
    polarity: str


def read_iob(source: Source) -> Iterator[Record]:
    sentences = list(_sentences(source))
    outside = {token.polarity for tokens in sentences for token in tokens if not token.prefix}
    padding = _PADDING | (_PADDING_IF_OUTSIDE & outside)
    # PyABSA repeats a sentence for each of its aspects, with the polarity of that one only.
    repeats: dict[tuple[str, ...], list[list[_Token]]] = {}
    for tokens in sentences:
        repeats.setdefault(tuple(token.word for token in tokens), []).append(tokens)
    for words, copies in repeats.items():
        text, starts = _text(words)
        aspects = []
        unlabelled: dict[Mention, int] = {}
        for tokens in copies:
            for first, last in _spans(tokens):
                token = tokens[first]
                span = Mention(starts[first], starts[last] + len(words[last]))
                role, label = split_role(token.kind)
                label = label if token.polarity in padding else token.polarity
                with source.at(token.line):
                    if role in ("expression", "holder"):
                        source.notice("expressions and holders, left out because IOB has no links")
                    elif label:
                        aspects.append(Aspect(span, source.polarity(label)))
                    else:
                        unlabelled.setdefault(span, token.line)
        for span in unlabelled.keys() - {aspect.span for aspect in aspects}:
            source.problem(
                unlabelled[span],
                f"{quote(text[span.start : span.end])} has no polarity. "
                'Tag it "B-positive", or add a column: "B-ASP positive".',
            )
        yield Record(text, tuple(aspects), line=copies[0][0].line)


def _sentences(source: Source) -> Iterator[list[_Token]]:
    rows = [(line, content.split()) for line, content in source.lines()]
    tagged = Counter(
        index
        for _, cells in rows
        for index, cell in enumerate(cells)
        if index and TAG.fullmatch(cell)
    )
    column = max(sorted(tagged), key=tagged.__getitem__, default=1)
    # A blank line breaks the run of line numbers.
    for _, run in groupby(enumerate(rows), key=lambda pair: pair[1][0] - pair[0]):
        tokens = []
        for _, (line, cells) in run:
            with source.at(line):
                if token := _token(line, cells, column):
                    tokens.append(token)
        if tokens:
            yield tokens


def _token(line: int, cells: list[str], column: int) -> _Token | None:
    """None for a comment or a document's header."""
    tag = TAG.fullmatch(cells[column]) if column < len(cells) else None
    if cells[0] == "-DOCSTART-" or (cells[0].startswith("#") and not tag):
        return None
    if not tag:
        raise Problem(
            f"{quote(' '.join(cells))} has no tag in column {column + 1}. Write one token and "
            "its tag, such as O, B-positive or I-positive."
        )
    polarity = " ".join(cells[column + 1 :])
    return _Token(line, cells[0], (tag[1] or tag[2] or "").upper(), tag[3] or "", polarity)


def _spans(tokens: list[_Token]) -> list[tuple[int, int]]:
    """First and last indices, in any of IOB1, IOB2, IOBES, BILUO and plain T- tags."""
    spans: list[tuple[int, int]] = []
    for index, token in enumerate(tokens):
        before = tokens[index - 1]
        is_open = index and before.prefix in ("B", "I", "T")
        if is_open and token.prefix in ("I", "E", "L", "T") and _same_kind(before, token):
            spans[-1] = (spans[-1][0], index)
        elif token.prefix:
            spans.append((index, index))
    return spans


def _same_kind(before: _Token, token: _Token) -> bool:
    return not token.kind or token.kind.lower() == before.kind.lower()


def _text(words: tuple[str, ...]) -> tuple[str, list[int]]:
    """The words with spaces between them, except in scripts that use none, and their offsets."""
    pieces, starts, length = [], [], 0
    for index, word in enumerate(words):
        is_joined = not index or _UNSPACED_SCRIPT.search(words[index - 1][-1] + word[0])
        pieces.append(word if is_joined else f" {word}")
        length += len(pieces[-1])
        starts.append(length - len(word))
    return "".join(pieces), starts
