"""The JSON Lines that `analyze` writes, after a person has corrected them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from spacy_absa.analysis.results import FORMAT_VERSION
from spacy_absa.corpora.json_items import field, json_items, label_field
from spacy_absa.corpora.offsets import mention_at, mention_of, occurrences
from spacy_absa.corpora.record import (
    Aspect,
    Judgement,
    Mention,
    Record,
    target_aspects,
    with_roles_of_file,
)
from spacy_absa.corpora.source import Problem, Source, quote


def read_results(source: Source) -> Iterator[Record]:
    records = []
    for line, item in json_items(source):
        with source.at(line):
            text = field(item, "text", str)
            if field(item, "format_version", int, 1) > FORMAT_VERSION:
                raise source.fatal(line, "these results have a newer format. Upgrade spacy-absa.")
            if item.get("skipped"):
                source.notice("texts that analyze skipped, left out")
            else:
                records.append(Record(text, *_labels(item, text, source), line=line))
    # A pipeline with one component leaves the other's list empty, which doesn't mean "none".
    for record in with_roles_of_file(records):
        if record.opinions is None:
            yield record
        else:
            aspects = target_aspects(record.opinions) if record.aspects is None else record.aspects
            yield replace(record, aspects=aspects, annotates_targets=True, annotates_holders=True)


def _labels(
    item: Any, text: str, source: Source
) -> tuple[tuple[Aspect, ...], tuple[Judgement, ...]]:
    aspects, opinions = [], []
    for each in field(item, "aspects", list, []):
        with source.at(source.place.line):
            polarity = source.polarity(label_field(each, "polarity"))
            aspects.append(Aspect(_mention(each, text), polarity))
    for each in field(item, "opinions", list, []):
        with source.at(source.place.line):
            polarity = source.polarity(label_field(each, "polarity"))
            expression = _mention(field(each, "expression", dict), text)
            target, holder = (
                _mention(span, text) if (span := field(each, role, dict, {})) else None
                for role in ("target", "holder")
            )
            opinions.append(Judgement(expression, polarity, target, holder))
    return tuple(aspects), tuple(opinions)


def _mention(span: dict[str, Any], text: str) -> Mention:
    """Whoever adds a span by hand may give only its text, or only its offsets."""
    term = field(span, "text", str, "")
    if "start" in span or "end" in span or not term:
        start, end = field(span, "start", int), field(span, "end", int)
        return mention_of(term, text, start, end) if term else mention_at(text, start, end)
    places = occurrences(term, text)
    if len(places) != 1:
        fix = 'Add its "start" and "end".' if places else "Copy it from the text."
        raise Problem(f"{quote(term)} occurs {len(places)} times in the text. {fix}")
    return places[0]
