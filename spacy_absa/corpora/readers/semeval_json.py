"""The structured-sentiment JSON of SemEval-2022 task 10."""

import re
from collections.abc import Iterator
from typing import Any

from spacy_absa.corpora.json_items import field, json_items
from spacy_absa.corpora.offsets import joined, repaired_mention
from spacy_absa.corpora.record import Judgement, Mention, Record, target_aspects
from spacy_absa.corpora.source import Problem, Source, quote

_OFFSETS = re.compile(r"(\d{1,9}):(\d{1,9})")


def read_semeval_json(source: Source) -> Iterator[Record]:
    for line, item in json_items(source):
        with source.at(line):
            text = field(item, "text", str)
            opinions = []
            for opinion in field(item, "opinions", list):
                with source.at(line):
                    opinions.append(_judgement(opinion, text, source))
            yield Record(text, target_aspects(opinions), tuple(opinions), True, True, line=line)


def _judgement(opinion: Any, text: str, source: Source) -> Judgement:
    expression, target, holder = (
        _role(field(opinion, role, list), text, source)
        for role in ("Polar_expression", "Target", "Source")
    )
    if expression is None:
        raise Problem('an opinion has an empty "Polar_expression". Mark its words, or remove it.')
    return Judgement(expression, source.polarity(field(opinion, "Polarity", str)), target, holder)


def _role(role: list[Any], text: str, source: Source) -> Mention | None:
    malformed = Problem(f'{quote(role)} is not a span. Write it as [["great"], ["4:9"]].')
    match role:
        case [list(terms), list(ranges)] if len(terms) == len(ranges):
            pieces = []
            for term, offsets in zip(terms, ranges, strict=True):
                numbers = _OFFSETS.fullmatch(str(offsets))
                if not numbers or not isinstance(term, str):
                    raise malformed
                pieces.append(
                    repaired_mention(term, text, int(numbers[1]), int(numbers[2]), source)
                )
            return joined(text, pieces) if pieces else None
    raise malformed
