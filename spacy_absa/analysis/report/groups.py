"""Dividing reviews by one of their columns: into groups to compare, or the periods of a trend."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from spacy_absa.analysis.grouping import ranked, tidy
from spacy_absa.analysis.report import dates
from spacy_absa.analysis.report.entries import Counts
from spacy_absa.errors import InputError
from spacy_absa.tables import column_key

MAX_GROUPS = 20
BLANK = "(blank)"
NO_DATE = "(no date)"

# JSON records may leave a key out, so one review without it proves nothing.
_REVIEWS_TO_FIND_COLUMN = 1000
_MIN_SHARE_OF_DATES = 0.8
_DATE_COLUMN = re.compile(r"date|time|created|posted|published")
_NUMBERED = re.compile(r"(-?\d+(?:[.,]\d+)?)(?: .*|/\d+|★)?")


@dataclass
class Groups:
    column: str
    reviews: dict[str, int]  # By the group's name, in the order that the page shows.
    name_of: dict[str, str]  # By the value in the column.
    unit: str = ""  # Such as "month", where the groups are a trend.
    note: str = ""

    def periods(self, by_group: Mapping[str, Counts]) -> dict[str, Counts]:
        """Counts along a trend's axis, where an empty period has a place and "no date" has none."""
        return {name: by_group.get(name, Counts()) for name in self.reviews if name != NO_DATE}


class GroupColumn:
    """Counts the reviews that have each value."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._holds_dates = bool(_DATE_COLUMN.search(name.lower()))
        self._values: Counter[str] = Counter()
        self._is_found = False
        self._other_columns: dict[str, None] = {}

    def add(self, meta: Mapping[str, Any]) -> str:
        """Count a review, and return its value as text."""
        if not self._is_found:
            self._look_for_column(meta)
        value = _as_text(meta.get(self._name))
        value = dates.without_time(dates.from_digits(value) if self._holds_dates else value)
        self._values[value] += 1
        return value

    def groups(self) -> Groups:
        if self._values and not self._is_found:
            raise self._missing_column()
        days, unclear = dates.read_dates(self._values)
        filled = self._values.total() - self._values[""]
        if not days or sum(self._values[value] for value in days) < _MIN_SHARE_OF_DATES * filled:
            return self._categories()
        if unclear is None:
            return self._trend(days)
        note = (
            f"These are not shown as a trend, because {unclear} could have the day or the month "
            "first. Write the dates as 2025-01-31 to get one."
        )
        return replace(self._categories(), note=note)

    def _look_for_column(self, meta: Mapping[str, Any]) -> None:
        wanted = column_key(self._name)
        alike = [name for name in meta if column_key(name) == wanted]
        if alike:
            self._name = self._name if self._name in alike else alike[0]
            self._is_found = True
        self._other_columns |= dict.fromkeys(meta)
        if not self._is_found and self._values.total() >= _REVIEWS_TO_FIND_COLUMN:
            raise self._missing_column()

    def _missing_column(self) -> InputError:
        others = ", ".join(map(repr, self._other_columns))
        fix = (
            f"Give --group-by one of: {others}." if others else "The reviews have only their text."
        )
        return InputError(f"There is no column {self._name!r} to group by. {fix}")

    def _trend(self, days: Mapping[str, date]) -> Groups:
        unit, starts = dates.periods(days.values())
        name_of = {
            value: unit.label(unit.start(days[value])) if value in days else NO_DATE
            for value in self._values
        }
        totals = self._totals(name_of)
        order = [*map(unit.label, starts), *([NO_DATE] if totals[NO_DATE] else [])]
        return Groups(self._name, {name: totals[name] for name in order}, name_of, unit.name)

    def _categories(self) -> Groups:
        # Values that differ only in case go by the commonest spelling.
        spellings = {value.casefold(): value for value, _ in reversed(ranked(self._values))}
        name_of = {value: spellings[value.casefold()] or BLANK for value in self._values}
        order = [name for name, _ in ranked(self._totals(name_of)) if name != BLANK]
        rest = order[MAX_GROUPS:] if len(order) > MAX_GROUPS + 1 else []
        del order[len(order) - len(rest) :]
        numbers = {
            name: float(found[1].replace(",", "."))
            for name in order
            if (found := _NUMBERED.fullmatch(name))
        }
        if len(numbers) == len(order):
            order.sort(key=numbers.__getitem__)
        others = f"(the other {len(rest):,})"
        folded = dict.fromkeys(rest, others)
        name_of = {value: folded.get(name, name) for value, name in name_of.items()}
        totals = self._totals(name_of)
        reviews = {name: totals[name] for name in (*order, others, BLANK) if totals[name]}
        return Groups(self._name, reviews, name_of)

    def _totals(self, name_of: Mapping[str, str]) -> Counter[str]:
        totals: Counter[str] = Counter()
        for value, count in self._values.items():
            totals[name_of[value]] += count
        return totals


def _as_text(value: Any) -> str:
    if isinstance(value, float):
        # A column of whole numbers with gaps is often saved as 5.0 and NaN.
        return "" if value != value else str(value).removesuffix(".0")
    return "" if value is None else tidy(str(value))
