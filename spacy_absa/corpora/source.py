"""A file being read, with everything that is wrong or was repaired in it, by line."""

import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from spacy_absa.corpora.labels import MAX_LABEL_LENGTH, normal_label
from spacy_absa.errors import InputError
from spacy_absa.files import open_bytes

MAX_FILE_BYTES = 200_000_000
MAX_PROBLEMS = 1000
_QUOTED_LENGTH = 60
_EXAMPLE_LINES = 3


class Problem(Exception):
    """A fault in one item of a file. The message names the fix, and `Source.at` adds the place."""


class Place(NamedTuple):
    line: int
    name: str = ""  # Where "FILE, line N" won't do, as in a workbook.


def quote(value: object) -> str:
    """A user's value for a message: short, and with control characters escaped."""
    shown = repr(value)
    return shown if len(shown) <= _QUOTED_LENGTH else shown[:_QUOTED_LENGTH] + "..."


class Source:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.place = Place(1)
        self.counts = "line"  # Or what a file with no lines has instead.
        self.labels: dict[str, list[Place]] = {}
        self._problems: dict[tuple[Place, str], None] = {}
        self._notices: dict[str, list[int]] = {}

    @cached_property
    def data(self) -> bytes:
        try:
            with open_bytes(self.path) as stream:
                return self._within_limit(stream.read)
        except OSError as error:
            raise InputError(f"{self.path}: {error.strerror}. Check the path.") from error

    def check_unpacked_size(self) -> None:
        """For a file that a library will unpack with zlib, which sets no limit."""
        self._within_limit(partial(zlib.decompressobj().decompress, self.data))

    def _within_limit(self, read: Callable[[int], bytes]) -> bytes:
        data = read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"{self.path}: over {MAX_FILE_BYTES // 10**6} MB of data. Split it.")
        return data

    @cached_property
    def text(self) -> str:
        try:
            return re.sub(r"\r\n?", "\n", self.data.decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise self.fatal(line, "this is not UTF-8 text. Save the file as UTF-8.") from error

    def lines(self) -> Iterator[tuple[int, str]]:
        """The lines that aren't blank, with their numbers."""
        # Files that were joined keep a byte-order mark where each began.
        lines = (line.removeprefix("\ufeff") for line in self.text.split("\n"))
        return ((number, line) for number, line in enumerate(lines, 1) if line.strip())

    @contextmanager
    def at(self, line: int, name: str = "") -> Iterator[None]:
        """Work on the item at `line`. A Problem ends that item only, so that all get reported."""
        self.place = Place(line, name)
        try:
            yield
        except Problem as problem:
            self.problem(line, str(problem), name)

    def polarity(self, written: str) -> str:
        """The label in its one spelling. Its place is kept, in case it turns out to be a typo."""
        label = normal_label(written)
        if not label:
            raise Problem("a polarity is missing. Add one, such as positive, negative or neutral.")
        if len(label) > MAX_LABEL_LENGTH or not label.isprintable():
            raise Problem(f"{quote(written)} can't be a polarity. Use a word or two, or a number.")
        self.labels.setdefault(label, []).append(self.place)
        return label

    def notice(self, what: str) -> None:
        """Count something at the current line that was repaired or left out, and isn't fatal."""
        self._notices.setdefault(what, []).append(self.place.line)

    def problem(self, line: int, message: str, name: str = "") -> None:
        self._problems[Place(line, name), message] = None
        if len(self._problems) == MAX_PROBLEMS:
            raise InputError(f"{self.path}: stopped after {MAX_PROBLEMS:,} problems.")

    def fatal(self, line: int, message: str) -> InputError:
        """The error for a fault that stops the reading."""
        return InputError(f"{self.path}, {self.counts} {line}: {message}")

    def problems(self) -> list[str]:
        return [
            f"{place.name or f'{self.path}, {self.counts} {place.line}'}: {message}"
            for place, message in sorted(self._problems, key=lambda problem: problem[0].line)
        ]

    def notices(self) -> list[str]:
        return [
            f"{self.path}: {what}: {len(lines):,} ({_examples(self.counts, lines)})"
            for what, lines in self._notices.items()
        ]


def _examples(unit: str, lines: list[int]) -> str:
    distinct = sorted(set(lines))
    shown = ", ".join(map(str, distinct[:_EXAMPLE_LINES]))
    more = ", ..." if len(distinct) > _EXAMPLE_LINES else ""
    return f"{unit}{'s' if len(distinct) > 1 else ''} {shown}{more}"
