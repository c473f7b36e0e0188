"""Reading a column as dates, and dividing them into the periods of a trend."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from dateutil import parser

MAX_PERIODS = 24

_MAX_DATE_CHARS = 60
_TIME_OF_DAY = re.compile(
    r"(?i)(?:T|,? (?:at )?)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s*[ap]m)?"
    r"(?:\s*(?:Z|UTC|GMT|[ECMP][SD]T|CES?T|BST))?(?:\s*[+-]\d\d(?::?\d\d)?)?"
)
# Only these shapes are parsed, as the parser also takes a rating or "5.1.12" for a date.
_YEAR_FIRST = re.compile(r"\d{4}[-/](?:0?[1-9]|1[0-2])(?:[-/]\d\d?)?|\d{4}\.\d\d\.\d\d")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(?:\d{4}|(?<!\.)\d\d|(?<=\d\d\.\d\d\.)\d\d)")
_MONTH_NAME = re.compile(r"(?i)jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec")
_MONTH_AND_YEAR = re.compile(r"(?:0?[1-9]|1[0-2])[-/]\d{4}")
_NO_YEAR = datetime(1, 1, 1)


class Unit(NamedTuple):
    name: str
    start: Callable[[date], date]
    longest: int  # In days.
    label: Callable[[date], str]


def _day_label(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


_UNITS = [
    Unit("day", lambda day: day, 1, _day_label),
    Unit("week", lambda day: day - timedelta(day.weekday()), 7, _day_label),
    Unit("month", lambda day: day.replace(day=1), 31, lambda day: f"{day:%b %Y}"),
    Unit(
        "quarter",
        lambda day: date(day.year, day.month - (day.month - 1) % 3, 1),
        92,
        lambda day: f"Q{(day.month + 2) // 3} {day.year}",
    ),
    Unit("year", lambda day: date(day.year, 1, 1), 366, lambda day: str(day.year)),
]


def without_time(value: str) -> str:
    """A timestamp's date as written, so that a column has few distinct values. Else unchanged."""
    if ":" not in value or len(value) > _MAX_DATE_CHARS:
        return value
    day = _TIME_OF_DAY.sub("", value)
    return day if _parse(day, day_first=False) else value


def from_digits(value: str) -> str:
    """20240131, or Unix time in seconds or milliseconds, as an ISO date. Else unchanged."""
    if re.fullmatch(r"(?:19|20)\d{6}", value):
        return f"{value[:4]}-{value[4:6]}-{value[6:]}"
    if unix := re.fullmatch(r"(\d{9,10})(?:\d{3}|\.\d+)?", value):
        return datetime.fromtimestamp(int(unix[1]), UTC).date().isoformat()
    return value


def read_dates(values: Collection[str]) -> tuple[dict[str, date], str | None]:
    """The values that are dates, and one that could still be read in two ways, if there is one.

    The column as a whole decides whether 01/02 has the day or the month first.
    """
    numeric = [found for value in values if (found := _YEAR_LAST.fullmatch(value))]
    day_first = any(int(found[1]) > 12 or found[2] == "." for found in numeric)
    month_first = any(int(found[3]) > 12 for found in numeric)
    days = {value: day for value in values if (day := _parse(value, day_first=day_first))}
    if day_first != month_first:
        return days, None
    unclear = (value for value in days if _parse(value, day_first=not day_first) != days[value])
    return days, next(unclear, None)


def periods(days: Collection[date]) -> tuple[Unit, list[date]]:
    """The finest unit that fits a chart, and the first day of each period, empty ones included."""
    has_days = any(day.day != 1 for day in days)
    for unit in _UNITS if has_days else _UNITS[2:]:
        starts, last = [unit.start(min(days))], unit.start(max(days))
        while starts[-1] < last and len(starts) <= MAX_PERIODS:
            starts.append(unit.start(starts[-1] + timedelta(unit.longest)))
        if len(starts) <= MAX_PERIODS:
            return unit, starts
    # A placeholder such as 1900-01-01 would otherwise add a century of empty years.
    return unit, sorted({unit.start(day) for day in days})


@lru_cache(maxsize=20_000)
def _parse(value: str, *, day_first: bool) -> date | None:
    year_last = _YEAR_LAST.fullmatch(value)
    if len(value) <= _MAX_DATE_CHARS and (
        year_last
        or _YEAR_FIRST.fullmatch(value)
        or _MONTH_AND_YEAR.fullmatch(value)
        or _MONTH_NAME.search(value)
    ):
        with suppress(ValueError, ArithmeticError):
            day_first = day_first and bool(year_last)
            parsed = parser.parse(value, default=_NO_YEAR, ignoretz=True, dayfirst=day_first)
            return parsed.date() if parsed.year != _NO_YEAR.year else None
    return None
