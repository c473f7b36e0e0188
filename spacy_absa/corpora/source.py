"""A file being read, with everything that is wrong or was repaired in it, by line."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from spacy_absa.errors import InputError

MAX_FILE_BYTES = 500_000_000
_QUOTED_LENGTH = 60
_EXAMPLE_LINES = 3


class Problem(Exception):
    """A fault in one item of a file. The message names the fix, and `Source.at` adds the place."""


def quote(value: object) -> str:
    """A user's value for a message: short, and with control characters escaped."""
    shown = repr(value)
    return shown if len(shown) <= _QUOTED_LENGTH else shown[:_QUOTED_LENGTH] + "..."


class Source:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.line = 0
        self._problems: list[tuple[int, str]] = []
        self._notices: dict[str, list[int]] = {}

    @cached_property
    def data(self) -> bytes:
        try:
            if self.path.stat().st_size > MAX_FILE_BYTES:
                raise InputError(
                    f"{self.path}: larger than {MAX_FILE_BYTES // 10**6} MB. Split the file."
                )
            return self.path.read_bytes()
        except OSError as error:
            raise InputError(f"{self.path}: {error.strerror}. Check the path.") from error

    @cached_property
    def text(self) -> str:
        try:
            text = self.data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise self.fatal(line, "this is not UTF-8 text. Save the file as UTF-8.") from error
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def lines(self) -> Iterator[tuple[int, str]]:
        """The lines that aren't blank, with their numbers."""
        return ((n, line) for n, line in enumerate(self.text.split("\n"), 1) if line.strip())

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Work on the item at `line`. A Problem ends that item only, so that all get reported."""
        self.line = line
        try:
            yield
        except Problem as problem:
            self._problems.append((line, str(problem)))

    def notice(self, what: str) -> None:
        """Count something at the current line that was repaired or left out, and isn't fatal."""
        self._notices.setdefault(what, []).append(self.line)

    def fatal(self, line: int, message: str) -> InputError:
        """The error for a fault that stops the reading, with the problems found before it."""
        self._problems.append((line, message))
        return InputError("\n".join(self.problems()))

    def problems(self) -> list[str]:
        found = sorted(dict.fromkeys(self._problems), key=lambda problem: problem[0])
        return [f"{self.path}, line {line}: {message}" for line, message in found]

    def notices(self) -> list[str]:
        return [
            f"{self.path}: {what}: {len(lines):,} ({_examples(lines)})"
            for what, lines in self._notices.items()
        ]


def _examples(lines: list[int]) -> str:
    distinct = sorted(set(lines))
    shown = ", ".join(map(str, distinct[:_EXAMPLE_LINES]))
    more = ", ..." if len(distinct) > _EXAMPLE_LINES else ""
    return f"line{'s' if len(distinct) > 1 else ''} {shown}{more}"
