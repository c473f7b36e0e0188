"""Research corpora that link targets to expressions by token: ASTE, DMASTE, ACOS and MEMD."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from spacy_absa.corpora.json_items import field, json_items
from spacy_absa.corpora.offsets import Words, joined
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

# Target, expression and polarity. None is a role that the text only implies.
Triplet = tuple[Mention | None, Mention | None, str]

ACOS_QUADRUPLE = re.compile(r"(-?\d{1,9}),(-?\d{1,9}) \S+ ([012]) (-?\d{1,9}),(-?\d{1,9})")
_ACOS_POLARITIES = (NEGATIVE, NEUTRAL, POSITIVE)
_IMPLICIT = -1
_PYTHON_TO_JSON = str.maketrans("()'", '[]"')


def read_aste(source: Source) -> Iterator[Record]:
    """`text####[([1, 2, 3], [5], 'POS')]`, where a span lists each of its tokens."""
    return _read_hashed(source, _every_token)


def read_dmaste(source: Source) -> Iterator[Record]:
    """`text####[([1, 3], [5], 'POS')]####category`, where a span is its first and last token."""
    return _read_hashed(source, _first_to_last)


def read_acos(source: Source) -> Iterator[Record]:
    """The text and, after a tab each, quadruples such as `1,2 LAPTOP#PRICE 2 5,6`."""
    for line, content in source.lines():
        with source.at(line):
            text, *quadruples = content.rstrip().split("\t")
            words = Words(text)
            yield _record(text, (_acos_triplet(each, words) for each in quadruples), source)


def read_memd(source: Source) -> Iterator[Record]:
    """JSON with `raw_words` and `quadruples`."""
    for line, item in json_items(source):
        with source.at(line):
            words = Words(field(item, "raw_words", str))
            triplets = (_memd_triplet(each, words) for each in field(item, "quadruples", list))
            yield _record(words.text, triplets, source)


def _record(text: str, triplets: Iterable[Triplet], source: Source) -> Record:
    opinions, bare_aspects = [], []
    for target, expression, label in triplets:
        polarity = source.polarity(label)
        if expression:
            opinions.append(Judgement(expression, polarity, target))
        elif target:
            source.notice("targets with an implicit expression, which give an aspect only")
            bare_aspects.append(Aspect(target, polarity))
        else:
            source.notice("opinions with an implicit target and expression, which give nothing")
    aspects = (*target_aspects(opinions), *bare_aspects)
    return Record(text, aspects, tuple(opinions), annotates_targets=True, line=source.place.line)


def _read_hashed(source: Source, span: Callable[[Words, list[int]], Mention]) -> Iterator[Record]:
    for line, content in source.lines():
        with source.at(line):
            text, separator, rest = content.rpartition("####[")
            if not separator:
                raise Problem("no triplets follow the text. End it with ####[] if it has none.")
            words = Words(text)
            triplets = [
                (
                    None if target == [_IMPLICIT] else span(words, target),
                    None if expression == [_IMPLICIT] else span(words, expression),
                    polarity,
                )
                for target, expression, polarity in _parse_triplets("[" + rest.split("####")[0])
            ]
            yield _record(text, triplets, source)


def _parse_triplets(written: str) -> Iterator[tuple[list[int], list[int], str]]:
    malformed = Problem(f"can't read {quote(written)}. Write triplets as [([1], [3], 'POS')].")
    try:
        triplets = json.loads(written.translate(_PYTHON_TO_JSON))
    except (ValueError, RecursionError):
        raise malformed from None
    for triplet in triplets:
        match triplet:
            case [[_, *_] as target, [_, *_] as expression, str(polarity)] if all(
                type(index) is int for index in (*target, *expression)
            ):
                yield list(target), list(expression), polarity
            case _:
                raise malformed


def _every_token(words: Words, indices: list[int]) -> Mention:
    return joined(words.text, (words.between(index, index + 1) for index in indices))


def _first_to_last(words: Words, indices: list[int]) -> Mention:
    return words.between(indices[0], indices[-1] + 1)


def _explicit(words: Words, start: int, end: int) -> Mention | None:
    return None if start == end == _IMPLICIT else words.between(start, end)


def _acos_triplet(quadruple: str, words: Words) -> Triplet:
    match = ACOS_QUADRUPLE.fullmatch(quadruple.strip())
    if not match:
        raise Problem(f"can't read {quote(quadruple)}. Write it as 1,2 LAPTOP#PRICE 2 5,6.")
    target_start, target_end, polarity, start, end = map(int, match.groups())
    target = _explicit(words, target_start, target_end)
    return target, _explicit(words, start, end), _ACOS_POLARITIES[polarity]


def _memd_triplet(quadruple: Any, words: Words) -> Triplet:
    target, expression = (
        _explicit(words, field(role, "from", int), field(role, "to", int))
        for role in (field(quadruple, "aspect", dict), field(quadruple, "opinion", dict))
    )
    return target, expression, field(quadruple, "sentiment", str)
