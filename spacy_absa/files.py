"""Reading users' files with clear errors, and writing ours without harming theirs."""

import gzip
import io
import os
import re
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, cast

from spacy_absa.errors import InputError

MAX_LINE_CHARS = 20_000_000
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")


def format_suffix(path: Path) -> str:
    """The suffix that names the format: ".csv" for "Reviews.CSV.gz"."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextmanager
def open_bytes(path: Path) -> Iterator[BinaryIO]:
    """Open a file for reading, unpacking it if it is named *.gz."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            yield cast(BinaryIO, stream)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path} is not a whole gzip file ({error}). Pack it again.") from error


def read_lines(path: Path) -> Iterator[str]:
    """The lines of a UTF-8 file, gzipped or not, with their line ends as they are."""
    with open_bytes(path) as stream:
        yield from decode_lines(stream, str(path))


def decode_lines(stream: BinaryIO, name: str) -> Iterator[str]:
    """The lines of a UTF-8 stream, which errors call `name`."""
    # Bad bytes are let through and caught by line, as the decoder doesn't know where it is.
    text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape", newline="")
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARS + 1), ""), 1):
        if len(line) > MAX_LINE_CHARS:
            raise InputError(
                f"{name}, line {number}: longer than {MAX_LINE_CHARS:,} characters. "
                "Put each record on a line of its own."
            )
        if not line.isascii() and _UNDECODED_BYTE.search(line):
            raise InputError(
                f"{name}, line {number}: not UTF-8 text. Save the file as UTF-8 "
                '(in Excel, as "CSV UTF-8" or as a workbook).'
            )
        yield line


@contextmanager
def atomic_output(path: Path) -> Iterator[Path]:
    """Yield a temporary path with the same name, which becomes `path` if the block succeeds."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file to write.")
    if path.exists() and not path.is_file():
        yield path  # A pipe or a device can only be written to, not replaced.
        return
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise InputError(f"{path} can't be written: permission denied. Name another file.")
    with TemporaryDirectory(dir=target.parent, prefix=".spacy-absa-") as folder:
        temporary = Path(folder, path.name)
        yield temporary
        with temporary.open("r+b") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)


def refuse_overwrite(inputs: Iterable[Path | None], outputs: Iterable[Path | None]) -> None:
    """Refuse an output that is, under any name, an input or another output. None is ignored."""
    taken = {path: "an input" for path in inputs if path is not None}
    for output in filter(None, outputs):
        for path, role in taken.items():
            both_exist = output.exists() and path.exists()
            if output.samefile(path) if both_exist else output.resolve() == path.resolve():
                raise InputError(
                    f"{output} is also {role}, and would be overwritten. Name another file."
                )
        taken[output] = "another output"
