"""What the page knows about one aspect, theme, holder or group."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from spacy_absa.analysis.grouping import Mention, ranked
from spacy_absa.analysis.report.quotes import Quote, excerpt
from spacy_absa.analysis.sides import Side, side_of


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
    """Exact counts of mentions, and of the terms (words or aspects) that came with them."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.counts = Counts()
        self._terms: dict[Side, Counter[str]] = defaultdict(Counter)

    def add(self, sighting: Sighting, terms: Iterable[str]) -> None:
        polarity = sighting.mention.polarity
        self.counts[polarity] += 1
        for term in terms:
            self._terms[side_of(polarity)][term] += 1

    def top_terms(self, side: Side, n: int) -> list[tuple[str, int]]:
        return ranked(self._terms[side], n)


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

    def add(self, sighting: Sighting, terms: Iterable[str]) -> None:
        super().add(sighting, terms)
        mention = sighting.mention
        for holder in sighting.holders:
            self.holders[holder] += 1
        self.by_group[sighting.group][mention.polarity] += 1

        # Reservoir sampling: every mention so far has the same chance of being among the quotes.
        quotes = self.quotes[mention.polarity]
        slot = len(quotes)
        if slot == self._quotes_per_label:
            slot = self._random.randrange(self.counts[mention.polarity])
        if slot < self._quotes_per_label:
            quote = Quote(sighting.row, sighting.group, excerpt(sighting.text, mention))
            quotes[slot : slot + 1] = [quote]
