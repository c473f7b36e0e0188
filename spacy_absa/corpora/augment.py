"""Retyping a labelled text, so that a model learns the words and not how a corpus spells them."""

import random
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..annotations import ASPECTS_KEY, DEFAULT_KEYS
from .docs import from_doc, to_doc
from .record import Mention, Record

Edit = Callable[[re.Match[str]], str]

_CLITICS = r"(?:n['’]t|['’](?:s|t|m|d|re|ve|ll))\b"
_STOP_INSIDE = r"(?<=\w\w)[.!] +(?=[A-Z])"


def map_mentions(record: Record, move: Callable[[Mention], Mention]) -> Record:
    """The record with `move` applied to each of its spans."""
    aspects, opinions = record.aspects, record.opinions
    return replace(
        record,
        aspects=aspects and tuple(replace(each, span=move(each.span)) for each in aspects),
        opinions=opinions
        and tuple(
            replace(
                each,
                expression=move(each.expression),
                target=each.target and move(each.target),
                holder=each.holder and move(each.holder),
            )
            for each in opinions
        ),
    )


def rewrite(record: Record, pattern: str, edit: str | Edit) -> Record:
    """`re.sub` that keeps the labels on their words, sparing matches on a span's edge."""
    mentions = [mention for role in record.roles().values() for mention in role]
    ends, shifts = [0], [0]

    def substitute(match: re.Match[str]) -> str:
        new = edit if isinstance(edit, str) else edit(match)
        start, end = match.span()
        if len(new) == end - start:
            return new
        if start < end and any(start <= m.start < end or start < m.end <= end for m in mentions):
            return match[0]
        ends.append(end)
        shifts.append(shifts[-1] + len(new) - (end - start))
        return new

    def move(start: int, end: int) -> tuple[int, int]:
        # What is inserted at a span's edge stays outside it.
        return (
            start + shifts[bisect_right(ends, start) - 1],
            end + shifts[bisect_left(ends, end) - 1],
        )

    text = re.sub(pattern, substitute, record.text)
    return map_mentions(
        replace(record, text=text),
        lambda m: Mention(*move(m.start, m.end), tuple(move(*gap) for gap in m.gaps)),
    )


def as_typed(record: Record) -> Record:
    """Undo a corpus's tokenization: "do n't ( ever ) ." becomes "don't (ever)."."""
    return rewrite(record, rf"(?i) (?=[.,!?;:)%]|{_CLITICS})|(?<=[($]) ", "")


def as_tokenized(record: Record) -> Record:
    return rewrite(
        record, rf"(?i)(?<=[\w)])(?<!n(?=['’]t))(?=[.,!?;:)](?!\w)|{_CLITICS})|(?<=\()(?=\w)", " "
    )


def add_noise(record: Record, rng: random.Random) -> Record:
    """One change of case, spacing, punctuation or spelling."""

    def sometimes(chance: float, edit: Edit) -> Edit:
        return lambda match: edit(match) if rng.random() < chance else match[0]

    changes: list[tuple[float, str, str | Edit]] = [
        (3, r"\w", lambda match: match[0].lower()),
        (1, r"\w", lambda match: match[0].upper()),
        (1, r"(?:^|(?<=[.!?] ))\w|\bi\b", lambda match: match[0].upper()),
        (3, r" ?[.!]+$", ""),
        (2, r" ?[.,!;]+(?= |$)", ""),
        (1, r"(?<=\w)['’](?=\w)", ""),
        (1, _STOP_INSIDE, lambda match: match[0][0]),
        (2, _STOP_INSIDE, lambda match: rng.choice(["\n", ".\n", "\n- ", "... ", "!!! "])),
        (1, " ", sometimes(0.08, lambda _: rng.choice(["  ", "\n"]))),
        (2, r"(?<=[a-z]{2})[a-z]{2}(?=[a-z])", sometimes(0.08, lambda match: match[0][::-1])),
    ]
    [(_, pattern, edit)] = rng.choices(changes, [change[0] for change in changes])
    return rewrite(record, pattern, edit)


@registry.augmenters("spacy_absa.typing_noise.v1")
def make_typing_noise(
    level: float = 0.3, seed: int = 0
) -> Callable[[Language, Example], Iterator[Example]]:
    """Retypes a share of the examples. It keeps the default span groups, and nothing else."""
    return partial(_augment, level, random.Random(seed))


def _augment(
    level: float, rng: random.Random, nlp: Language, example: Example
) -> Iterator[Example]:
    if rng.random() >= level or not set(example.reference.spans) <= {ASPECTS_KEY, *DEFAULT_KEYS}:
        yield example
        return
    record = rng.choice([as_typed, as_typed, as_tokenized])(from_doc(example.reference))
    record = add_noise(record, rng)
    yield Example(nlp.make_doc(record.text), to_doc(record, nlp))
