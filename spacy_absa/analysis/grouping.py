"""What counts as one mention, and which spellings are one aspect.

Words are never rewritten. Spellings are compared by a key, a plural joins its singular only where
that also occurs, and each aspect goes by its commonest spelling. So "glass" and "bus" stay whole.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import NamedTuple

from spacy_absa.analysis.findings import findings
from spacy_absa.analysis.results import Result, SpanResult
from spacy_absa.sides import Side, side_of

_DETERMINER = re.compile(r"^(?:the|an?|my|our|your|his|her|its|their|this|that|these|those) (?=\w)")
# "check-in", "check in" and "checkin"; "A/C" and "AC". But "2.0" is not "20".
_JOINT = re.compile(r"(?<!\d)[ \-‐–/.]+|[ \-‐–/.]+(?!\d)")
_PUNCTUATION = " ,;:!?\"'“”‘’()[]*"
_PRONOUNS = frozenset(
    {"it", "its", "this", "that", "these", "those", "they", "them", "he", "she", "him", "her"}
)
_PLURALS = [
    (re.compile(plural + "$"), singular)
    for plural, singular in [
        (r"(?<=.[^s])s", ""),
        (r"(?<=[sxzo])es|(?<=[cs]h)es", ""),
        (r"(?<=..)ies", "y"),
        (r"(?<=shel)ves|(?<=loa)ves|(?<=scar)ves", "f"),
        (r"knives", "knife"),
        (r"children", "child"),
        (r"(?<=wo)men", "man"),
    ]
]
# Each is another word with an "s" after it.
_NOT_PLURALS = frozenset({"news", "goods", "means", "bus", "gas", "gps", "ios", "lens", "plus"})


class Expression(SpanResult):
    polarity: str  # Its own, which differs from the aspect's in "the room was clean but tiny".


class Mention(NamedTuple):
    """One judgement. In "the room was clean and quiet" there is one, with two expressions."""

    aspect: SpanResult | None
    polarity: str
    expressions: list[Expression]
    holders: list[SpanResult]

    @property
    def spelling(self) -> str:
        """The aspect as written. Empty where there is none, or only a pronoun such as "it"."""
        spelling = tidy(self.aspect["text"]) if self.aspect else ""
        # "IT" is a department.
        return "" if spelling != "IT" and spelling.lower() in _PRONOUNS else spelling


def mentions(result: Result) -> list[Mention]:
    """A result's findings, with those that judge the same span the same way taken together."""
    found: dict[object, Mention] = {}
    polarity_at = {item["expression"]["start"]: item["polarity"] for item in result["opinions"]}
    for finding in findings(result):
        span = finding.aspect or finding.expression
        key = (span and (span["start"], span["end"]), finding.polarity)
        mention = found.setdefault(key, Mention(finding.aspect, finding.polarity, [], []))
        if words := finding.expression:
            expression: Expression = {**words, "polarity": polarity_at[words["start"]]}
            if expression not in mention.expressions:
                mention.expressions.append(expression)
        if finding.holder and finding.holder not in mention.holders:
            mention.holders.append(finding.holder)
    return list(found.values())


def tidy(text: str) -> str:
    return " ".join(text.split())


def spelling_key(spelling: str) -> str:
    """What "the Check-in" and "checkin" have in common."""
    text = unicodedata.normalize("NFKC", spelling).casefold().replace("é", "e").replace("’", "'")
    return _JOINT.sub("", _DETERMINER.sub("", tidy(text).strip(_PUNCTUATION))) or text


def singulars(key: str) -> Iterator[str]:
    """What a key may be the plural of, the likeliest first. Most of these are not words."""
    if key not in _NOT_PLURALS:
        for plural, ending in _PLURALS:
            if plural.search(key):
                yield plural.sub(ending, key)


def name_spellings(counts: Mapping[str, int]) -> dict[str, str]:
    """For each spelling, the commonest spelling of the same thing."""
    keys = {spelling: spelling_key(spelling) for spelling in counts}
    seen = set(keys.values())
    merged = defaultdict(list)
    for spelling, key in keys.items():
        merged[_singular(key, seen)].append(spelling)
    names: dict[str, str] = {}
    for spellings in merged.values():
        # In a tie: "room" rather than "the room", "rooms" or "Room".
        name = min(spellings, key=lambda text: (-counts[text], len(text), text.swapcase()))
        names |= dict.fromkeys(spellings, name)
    return names


def _singular(key: str, seen: Container[str]) -> str:
    return next((singular for singular in singulars(key) if singular in seen), key)


def ranked(counts: Mapping[str, int], n: int | None = None) -> list[tuple[str, int]]:
    """The highest counts. Ties go by the alphabet, so that the order of reviews doesn't matter."""
    return sorted(counts.items(), key=lambda item: (-item[1], item[0].casefold()))[:n]


class AspectTally:
    """Exact counts of mentions by aspect. Memory grows with the vocabulary only."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[str, str]] = Counter()  # By spelling and polarity.

    def add(self, result: Result) -> None:
        self.add_mentions(mentions(result))

    def add_mentions(self, found: Iterable[Mention]) -> None:
        for mention in found:
            if spelling := mention.spelling:
                self._counts[spelling, mention.polarity] += 1

    def names(self) -> dict[str, str]:
        """The aspect that each spelling belongs to."""
        totals: Counter[str] = Counter()
        for (spelling, _), count in self._counts.items():
            totals[spelling] += count
        return name_spellings(totals)

    def by_side(self, names: Mapping[str, str]) -> dict[Side, Counter[str]]:
        """The mentions of each aspect on each side, given the result of `names`."""
        totals: dict[Side, Counter[str]] = defaultdict(Counter)
        for (spelling, polarity), count in self._counts.items():
            totals[side_of(polarity)][names[spelling]] += count
        return totals

    def most_praised(self, n: int) -> list[tuple[str, int]]:
        return ranked(self.by_side(self.names())["positive"], n)

    def most_criticised(self, n: int) -> list[tuple[str, int]]:
        return ranked(self.by_side(self.names())["negative"], n)
