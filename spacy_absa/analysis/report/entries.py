"""What the page knows about one aspect, theme, holder or group."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from spacy_absa.analysis.grouping import Mention
from spacy_absa.analysis.report.quotes import Quote, excerpt
from spacy_absa.sides import Side, side_of

_OTHER_QUOTES = 2  # For neutral and the like, which tell a reader less.

Term = tuple[str, str]  # A word or an aspect, and its polarity.


class Counts(Counter[str]):
    """Mentions by polarity label."""

    def on(self, side: Side) -> int:
        return sum(count for label, count in self.items() if side_of(label) == side)


class Sighting(NamedTuple):
    """A mention in its review, with its group and holders under the names that the page uses."""

    mention: Mention
    row: int
    text: str
    group: str
    holders: list[str]


class Tally:
    """Exact counts of mentions, and of the terms that came with them."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.counts = Counts()
        self._terms: dict[Side, Counter[str]] = defaultdict(Counter)

    def add(self, sighting: Sighting, terms: Iterable[Term]) -> None:
        self.counts[sighting.mention.polarity] += 1
        for term, polarity in terms:
            self._terms[side_of(polarity)][term] += 1

    def top_terms(self, side: Side, n: int) -> list[tuple[str, int]]:
        """In a tie the shorter term comes first, as it reads better in a list."""
        terms = self._terms[side].items()
        return sorted(terms, key=lambda item: (-item[1], len(item[0]), item[0]))[:n]


class Entry(Tally):
    """A line that opens: a tally with its holders, its groups and a sample of quotes."""

    def __init__(self, name: str, *, quotes_per_label: int, has_groups: bool = True) -> None:
        super().__init__(name)
        self.spellings: list[str] = []
        self.holders: Counter[str] = Counter()
        self.has_groups = has_groups
        self.by_group: dict[str, Counts] = defaultdict(Counts)
        self.quotes: dict[str, list[Quote]] = defaultdict(list)
        self._quotes_per_label = quotes_per_label
        self._random = Random(0)

    def add(self, sighting: Sighting, terms: Iterable[Term]) -> None:
        super().add(sighting, terms)
        mention = sighting.mention
        for holder in sighting.holders:
            self.holders[holder] += 1
        self.by_group[sighting.group][mention.polarity] += 1
        self._sample(sighting)

    def quoted(self, side: Side) -> int:
        return sum(len(quotes) for label, quotes in self.quotes.items() if side_of(label) == side)

    def _sample(self, sighting: Sighting) -> None:
        """Keeps the lowest draws. A mention whose words show its verdict makes a better quote."""
        mention = sighting.mention
        side, quotes = side_of(mention.polarity), self.quotes[mention.polarity]
        size = _OTHER_QUOTES if side == "other" else self._quotes_per_label
        is_implied = all(side_of(words["polarity"]) != side for words in mention.expressions)
        draw = is_implied + self._random.random()
        if len(quotes) < size or draw < quotes[-1].draw:
            pieces = excerpt(sighting.text, mention)
            insort(quotes, Quote(draw, sighting.row, sighting.group, pieces))
            del quotes[size:]
