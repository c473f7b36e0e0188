"""What must hold for a record of any format."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import pairwise

from spacy_absa.corpora.labels import MAX_LABELS, likely_typos
from spacy_absa.corpora.record import Mention, Record, merge_aspects
from spacy_absa.corpora.source import Problem, Source, quote
from spacy_absa.errors import InputError

MAX_TEXT_CHARS = 1_000_000  # spaCy's own limit.
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def check_record(record: Record, source: Source, *, allow_overlaps: bool) -> None:
    if len(record.text) > MAX_TEXT_CHARS:
        raise Problem(f"the text has over {MAX_TEXT_CHARS:,} characters. Split it.")
    if half := _HALF_CHARACTER.search(record.text):
        raise Problem(f"the text holds half of an emoji, {half[0]!r}. Remove it.")
    roles = record.roles()
    if set(roles["targets"]) <= set(roles["aspects"]):
        del roles["targets"]  # Each fault is reported once.
    for role, spans in roles.items():
        if allow_overlaps:
            for _ in _overlaps(spans):
                source.notice(f"{role} that overlap another, kept")
        else:
            with source.at(record.line):
                refuse_overlaps(record.text, role, spans)


def refuse_overlaps(text: str, role: str, spans: Iterable[Mention]) -> None:
    """A tagger gives each word one tag for each role."""
    pairs = [
        " and ".join(quote(text[span.start : span.end]) for span in pair)
        for pair in _overlaps(spans)
    ]
    if pairs:
        raise Problem(f"these {role} overlap: {'; '.join(pairs)}. Remove or shorten one.")


def _overlaps(spans: Iterable[Mention]) -> list[tuple[Mention, Mention]]:
    return [pair for pair in pairwise(sorted(set(spans))) if pair[1].start < pair[0].end]


def count_labels(sources: Iterable[Source]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for source in sources:
        counts.update({label: len(places) for label, places in source.labels.items()})
    return counts


def check_labels(source: Source, counts: Mapping[str, int]) -> None:
    """`counts` are of the whole corpus, so that its files have to agree."""
    if len(counts) > MAX_LABELS:
        raise InputError(
            f"{source.path}: {len(counts):,} different polarities, and the limit is {MAX_LABELS}. "
            "Check that the labels are polarities, not aspects or categories."
        )
    for label, meant in likely_typos(counts).items():
        for line, name in source.labels.get(label, ()):
            message = f"the label {label!r} looks like a typo. Write {meant!r}."
            source.problem(line, message, name)


def settled(record: Record, renamed: Mapping[str, str], source: Source) -> Record:
    """The record with its final labels, one aspect for each span, and no opinion twice."""
    aspects, opinions = record.aspects, record.opinions
    if aspects:
        given = [
            replace(each, polarity=renamed.get(each.polarity, each.polarity)) for each in aspects
        ]
        aspects = merge_aspects(given)
        for _ in set(aspects) - set(given):
            source.notice("aspects with opposite polarities, labelled conflict")
    if opinions:
        opinions = tuple(
            dict.fromkeys(
                replace(each, polarity=renamed.get(each.polarity, each.polarity))
                for each in opinions
            )
        )
    return replace(record, aspects=aspects, opinions=opinions, path=str(source.path))
