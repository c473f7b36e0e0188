"""Everything that the page shows: a census in the first pass, and the detail in the second."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain, zip_longest
from typing import NamedTuple

from spacy_absa.analysis.grouping import AspectTally, Mention, name_spellings, ranked, tidy
from spacy_absa.analysis.report.entries import Counts, Entry, Sighting, Tally, Term
from spacy_absa.analysis.report.groups import Groups
from spacy_absa.analysis.report.themes import Themes
from spacy_absa.analysis.results import Result
from spacy_absa.sides import Side

# These bound the page's size, whatever the number of reviews.
MAX_ASPECTS = 500
MAX_MAIN_ASPECTS = 60
MAX_HOLDERS = 12
MAIN_QUOTES = 4
MINOR_QUOTES = 2

MIN_SURPLUS = 3  # Of complaints over praise, for a weak spot.

REVIEWER = "The reviewer (I, we)"
_FIRST_PERSON = frozenset({"i", "me", "my", "myself", "we", "us", "our", "ourselves"})


class Review(NamedTuple):
    row: int
    text: str
    group: str  # The value in the column to group by.
    mentions: list[Mention]


class Census:
    """How often each aspect and holder occurs, which settles their names and ranks."""

    def __init__(self) -> None:
        self.reviews = 0
        self.blank = 0
        self.skipped = 0
        self.with_mentions = 0
        self.aspects = AspectTally()
        self.holders: Counter[str] = Counter()

    def add(self, result: Result, mentions: list[Mention]) -> None:
        self.reviews += 1
        if mentions:
            self.with_mentions += 1
        elif "skipped" in result:
            self.skipped += 1
        elif not result["text"].strip():
            self.blank += 1
        self.aspects.add_mentions(mentions)
        for mention in mentions:
            for holder in _holders(mention):
                self.holders[holder] += 1


class Summary:
    def __init__(self, census: Census, groups: Groups | None, themes: Themes | None) -> None:
        self.census = census
        self.groups = groups
        self.counts = Counts()

        self._aspect_names = census.aspects.names()
        self.by_side = census.aspects.by_side(self._aspect_names)
        self.aspect_totals: Counter[str] = sum(self.by_side.values(), Counter())
        self.aspects = {
            name: Entry(name, quotes_per_label=MAIN_QUOTES)
            if rank < MAX_MAIN_ASPECTS
            else Entry(name, quotes_per_label=MINOR_QUOTES, has_groups=False)
            for rank, name in enumerate(_leaders(self.aspect_totals, self.by_side))
        }
        for spelling, name in self._aspect_names.items():
            if name in self.aspects:
                self.aspects[name].spellings.append(spelling)
        self.general = Entry("No aspect named", quotes_per_label=MAIN_QUOTES)

        self._holder_names = name_spellings(census.holders)
        self.holder_totals: Counter[str] = Counter()
        for spelling, count in census.holders.items():
            self.holder_totals[self._holder_names[spelling]] += count
        self.holders = _entries(name for name, _ in ranked(self.holder_totals, MAX_HOLDERS))
        self.with_holder = 0

        self.themes = _entries(themes.names if themes else ())
        self.unmapped = Entry("Not in a theme", quotes_per_label=MAIN_QUOTES)
        self._theme_of = themes.assign(self._aspect_names) if themes else {}
        self.unmapped_aspects = {
            name: count for name, count in self.aspect_totals.items() if name not in self._theme_of
        }

        self.group_tallies = {name: Tally(name) for name in (groups.reviews if groups else ())}

    @property
    def counts_by_group(self) -> dict[str, Counts]:
        return {name: tally.counts for name, tally in self.group_tallies.items()}

    @property
    def unlisted(self) -> list[int]:
        """The mentions of each aspect that is too rare for a line of its own."""
        return [count for name, count in self.aspect_totals.items() if name not in self.aspects]

    @property
    def weak_spots(self) -> dict[str, int]:
        """Each listed aspect's surplus of complaints. Counts alone favour what all reviews name."""
        surplus = self.by_side["negative"] - self.by_side["positive"]
        return {name: surplus[name] for name in self.aspects if surplus[name] >= MIN_SURPLUS}

    def add(self, review: Review) -> None:
        group = self.groups.name_of[review.group] if self.groups else ""
        for mention in review.mentions:
            holders = list(dict.fromkeys(self._holder_names[name] for name in _holders(mention)))
            sighting = Sighting(mention, review.row, review.text, group, holders)
            name = self._aspect_names.get(mention.spelling)
            as_terms = [(name, mention.polarity)] if name else []

            self.counts[mention.polarity] += 1
            if entry := self.aspects.get(name) if name else self.general:
                entry.add(sighting, _words(mention))
            if name and self.themes:
                theme = self._theme_of.get(name)
                (self.themes[theme] if theme else self.unmapped).add(sighting, as_terms)
            self.with_holder += bool(holders)
            for holder in holders:
                if holder in self.holders:
                    self.holders[holder].add(sighting, as_terms)
            if self.groups:
                self.group_tallies[group].add(sighting, as_terms)


def _entries(names: Iterable[str]) -> dict[str, Entry]:
    return {name: Entry(name, quotes_per_label=MAIN_QUOTES) for name in names}


def _words(mention: Mention) -> set[Term]:
    return {(tidy(words["text"]).lower(), words["polarity"]) for words in mention.expressions}


def _holders(mention: Mention) -> set[str]:
    spellings = (tidy(span["text"]) for span in mention.holders)
    return {REVIEWER if text.lower() in _FIRST_PERSON else text for text in spellings if text}


def _leaders(totals: Counter[str], by_side: Mapping[Side, Counter[str]]) -> list[str]:
    """The tops of the three rankings in turn, so that praise can't crowd out a rare complaint."""
    rankings = (totals, by_side["negative"], by_side["positive"])
    in_turn = chain.from_iterable(zip_longest(*(ranked(r, MAX_ASPECTS) for r in rankings)))
    return list(dict.fromkeys(name for name, _ in filter(None, in_turn)))[:MAX_ASPECTS]
