"""Bringing other corpora's spans to the bundled model's conventions."""

import re
from dataclasses import replace

from spacy_absa.corpora import Aspect, Mention, Record
from spacy_absa.corpora.augment import map_mentions
from spacy_absa.corpora.record import merge_aspects

MAX_EXPRESSION_WORDS = 4

_DETERMINERS = re.compile(
    r"(?i)(?:(?:the|an?|this|that|these|those|my|our|your|his|her|its|their) )+(?=\w)"
)
_PRONOUN = re.compile(
    r"(?i)it|its|they|them|this|these|that|those|he|she|him|her|i|we|you|ones?|everything|both|all"
)
_INTENSIFIERS = re.compile(
    r"(?i)(?:(?:very|really|so|super|extremely|quite|absolutely|incredibly|highly|totally|truly"
    r"|definitely|fairly|rather|somewhat|pretty|exceptionally|especially|completely|a bit|a little"
    r"|a tad|kind of|just|simply|also|is|are|was|were|an?|the|much|way) )+(?!and |n't|not )(?=\w)"
)
_WHOLE_PRODUCTS = {
    "laptops": re.compile(
        r"(?i)(?:\w+ )?(?:laptop|(?:note|net|chrome|mac) ?book|computer|pc|machine|macbook \w+)s?"
    ),
    "restaurants": re.compile(r"(?i)(?:\w+ )?(?:restaurant|place|spot|joint)s?"),
}


def to_our_conventions(record: Record) -> Record:
    """No determiners, pronoun targets or intensifiers.

    An expression that is still a whole clause can't be shortened by rule, so such a text teaches
    aspects only.
    """

    def trim(mention: Mention, prefix: re.Pattern[str]) -> Mention:
        match = prefix.match(record.text, mention.start, mention.end)
        return Mention(match.end(), mention.end) if match else mention

    def as_target(mention: Mention | None) -> Mention | None:
        target = mention and trim(mention, _DETERMINERS)
        return None if not target or _PRONOUN.fullmatch(words_of(target)) else target

    def words_of(mention: Mention) -> str:
        return record.text[mention.start : mention.end]

    aspects = merge_aspects(
        Aspect(span, aspect.polarity)
        for aspect in record.aspects or ()
        if (span := as_target(aspect.span))
    )
    opinions = tuple(
        replace(
            each, target=as_target(each.target), expression=trim(each.expression, _INTENSIFIERS)
        )
        for each in record.opinions or ()
    )
    if any(len(words_of(each.expression).split()) > MAX_EXPRESSION_WORDS for each in opinions):
        return Record(record.text, aspects)
    return replace(record, aspects=aspects, opinions=opinions)


def without_whole_product(record: Record, domain: str) -> Record:
    """In SemEval-2014's domains the product itself is no aspect. It stays an opinion's target."""
    pattern = _WHOLE_PRODUCTS.get(domain)
    aspects = tuple(
        each
        for each in record.aspects or ()
        if not (pattern and pattern.fullmatch(record.text, each.span.start, each.span.end))
    )
    return replace(record, aspects=merge_aspects(aspects))


def with_opinions_of(record: Record, tokenized: Record) -> Record:
    """Add the opinions from a copy of the same sentence that is spaced differently."""
    here, there = ([m.start() for m in re.finditer(r"\S", r.text)] for r in (record, tokenized))
    if len(here) != len(there):
        return record
    offsets = dict(zip(there, here, strict=True))
    moved = map_mentions(tokenized, lambda m: Mention(offsets[m.start], offsets[m.end - 1] + 1))
    return replace(record, opinions=moved.opinions, annotates_targets=True)


def join(first: Record, second: Record) -> Record:
    """Two texts of one corpus as one. It annotates the roles that both do."""
    shift = len(first.text) + 1
    second = map_mentions(second, lambda m: Mention(m.start + shift, m.end + shift))
    aspects, opinions = (
        None if a is None or b is None else a + b
        for a, b in ((first.aspects, second.aspects), (first.opinions, second.opinions))
    )
    return replace(first, text=f"{first.text} {second.text}", aspects=aspects, opinions=opinions)  # type: ignore[arg-type]
