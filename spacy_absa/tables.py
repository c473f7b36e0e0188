"""Rows of CSV, TSV and XLSX files as people really save them, streamed."""

import csv
import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from statistics import median_high
from typing import NamedTuple

from spacy_absa.errors import InputError
from spacy_absa.files import MAX_LINE_CHARS, format_suffix, read_lines

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
TABLE_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)

_ONE_COLUMN = "\ud800"  # A separator that no decoded text holds.
_SEPARATORS = (_ONE_COLUMN, ",", ";", "\t", "|")
_SAMPLE_LINES = 200
_MAX_WIDE_TITLES = 5

_Cells = tuple[int, list[str]]  # With the line that they start on.


class Row(NamedTuple):
    place: str  # For messages: "reviews.csv, line 7".
    line: int
    cells: dict[str, str]


def column_key(name: str) -> str:
    """What "Review Text", "review_text" and "reviewText" have in common."""
    return re.sub(r"[\W_]+", "", name).casefold() or name


def read_table(path: Path, known_columns: Iterable[str] = ()) -> Iterator[Row]:
    """The rows under the header, as text, keyed by the header's names as they are written.

    Titles above the header, empty rows and repeats of the header are left out. `known_columns`,
    compared by `column_key`, help to tell the header from a title, and a workbook's sheets of
    data from its others. A file that isn't named as a workbook is read as separated text.
    """
    known = {column_key(name) for name in known_columns}
    if format_suffix(path) in WORKBOOK_SUFFIXES:
        return _read_workbook(path, known)
    return _read_separated(path, known)


def _read_workbook(path: Path, known: Collection[str]) -> Iterator[Row]:
    from spacy_absa.workbooks import open_sheets  # openpyxl is slow to import.

    with open_sheets(path) as sheets:
        tables = {
            title: table
            for title, rows in sheets.items()
            if (table := _split_header((row for row in rows if _width(row[1])), known))
        }
        named = {title: table for title, table in tables.items() if _names(table[0], known)}
        for title, (header, rows) in (named or tables).items():
            place = f"{path}, sheet {title!r}, row" if len(sheets) > 1 else f"{path}, row"
            yield from _keyed(header, rows, place)


def _read_separated(path: Path, known: Collection[str]) -> Iterator[Row]:
    rest = read_lines(path)
    sample = list(islice(rest, _SAMPLE_LINES))
    # Excel's own way to state the separator.
    if sample and (stated := re.fullmatch(r"sep=(.)\r?\n?", sample[0])):
        separator, sample[0] = stated[1], "\n"
    else:
        separator = max(_SEPARATORS, key=lambda option: _fit(sample, option, known))
    header = (_split_header(_parse_sample(sample, separator), known) or [[]])[0]
    # A file that is typed as `text, stars` has a space after every separator.
    is_spaced = len(header) > 1 and all(cell.startswith(" ") for cell in header[1:])
    rows = _parse(chain(sample, rest), separator, str(path), skip_spaces=is_spaced)
    if table := _split_header(rows, known):
        header, rows = table
        yield from _keyed(header, _no_wider(rows, len(header), separator, path), f"{path}, line")


def _parse(
    lines: Iterator[str], separator: str, name: str, *, skip_spaces: bool = False
) -> Iterator[_Cells]:
    """The rows that aren't empty. A lone `""` is a one-column table's blank record, and stays."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARS))
    record: list[str] = []
    unread: deque[str] = deque()

    def feed() -> Iterator[str]:
        while line := unread.popleft() if unread else next(lines, ""):
            record.append(line)
            yield line

    number = 1
    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=separator, strict=True, skipinitialspace=skip_spaces
            ):
                if cells == [""] or _width(cells):
                    yield number, cells
                number += len(record)
                record.clear()
            return
        except csv.Error as error:
            if separator not in ("\t", _ONE_COLUMN):
                raise InputError(
                    f"{name}, line {number}: a quoted cell doesn't end properly ({error}). "
                    'Close the quote, and write a quote inside a cell as "".'
                ) from error
            # Such files are often written with no quoting at all, so the quote is the review's.
            yield number, record[0].rstrip("\r\n").split(separator)
            unread.extendleft(reversed(record[1:]))
            record.clear()
            number += 1


def _parse_sample(lines: list[str], separator: str) -> Iterator[_Cells]:
    """Leniently, as the sample may end inside a cell, or the separator be the wrong one."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARS))
    try:
        rows = enumerate(csv.reader(lines, delimiter=separator))
        yield from (row for row in rows if _width(row[1]))
    except csv.Error:
        return


def _fit(sample: list[str], separator: str, known: Collection[str]) -> tuple[float, ...]:
    """How well a separator explains the sample, the strongest evidence first."""
    header, rows = _split_header(_parse_sample(sample, separator), known) or ([], iter(()))
    matches = [len(cells) == len(header) for _, cells in rows]
    regularity = (sum(matches) + 1) / (len(matches) + 1) if len(header) > 1 else 0
    is_named = _names(header, known)
    is_prose = any(cell.startswith(" ") for cell in header)
    return is_named and len(header) > 1, regularity > 0.8 and not is_prose, is_named, regularity


def _split_header(
    rows: Iterator[_Cells], known: Collection[str]
) -> tuple[list[str], Iterator[_Cells]] | None:
    """The header and the rows under it. A title is narrower than the data, or names no column."""
    sample = list(islice(rows, _SAMPLE_LINES))
    if not sample:
        return None
    width = median_high(_width(cells) for _, cells in sample[len(sample) // 2 :])
    first, *later = (
        index
        for index, (_, cells) in enumerate(sample)
        if _width(cells) >= width or (_width(cells) > 1 and _names(cells, known))
    )
    named = (
        index
        for index in [first, *later[:_MAX_WIDE_TITLES]]
        if _names(cells := sample[index][1], known)
        and (index == first or all(len(c.split()) <= 3 and not c[:1].isdigit() for c in cells))
    )
    start = next(named, first)
    return sample[start][1], chain(sample[start + 1 :], rows)


def _no_wider(rows: Iterator[_Cells], width: int, separator: str, path: Path) -> Iterator[_Cells]:
    for line, cells in rows:
        if len(cells) > width and _width(cells) > width:
            raise InputError(
                f"{path}, line {line}: {_width(cells)} cells, but the header has {width}. "
                f"Put double quotes around any cell that holds {separator!r}."
            )
        yield line, cells


def _keyed(header: list[str], rows: Iterator[_Cells], place: str) -> Iterator[Row]:
    """A repeated name becomes "name_2". A column with none is "column_3" where it has a value."""
    written = [cell.strip() for cell in header[: _width(header)]]
    names: dict[str, int] = {}
    for index, name in enumerate(written):
        unique, count = name, 1
        while unique in names:
            count += 1
            unique = f"{name}_{count}"
        if name:
            names[unique] = index
    named = set(names.values())
    for line, cells in rows:
        # Joined exports repeat the header, each with its byte-order mark.
        if [cell.lstrip("\ufeff").strip(' "') for cell in cells[: _width(cells)]] == written:
            continue
        keyed = {name: cells[index] if index < len(cells) else "" for name, index in names.items()}
        for index, cell in enumerate(cells):
            if cell and index not in named:
                keyed[f"column_{index + 1}"] = cell
        yield Row(f"{place} {line}", line, keyed)


def _width(cells: list[str]) -> int:
    """The number of cells up to the last that holds something."""
    return next((n for n in range(len(cells), 0, -1) if cells[n - 1].strip()), 0)


def _names(cells: list[str], known: Collection[str]) -> bool:
    return any(len(cell) < 200 and column_key(cell) in known for cell in cells)
