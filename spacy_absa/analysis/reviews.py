"""Reviews, each with its other columns, from a file, a folder or standard input."""

import base64
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from spacy_absa.analysis.json_records import Placed, read_json, read_json_lines
from spacy_absa.analysis.settings import check_length
from spacy_absa.analysis.text_column import TEXT_NAMES, choose_text_columns, is_text_name
from spacy_absa.errors import InputError
from spacy_absa.files import decode_lines, format_suffix, open_bytes, read_lines
from spacy_absa.tables import TABLE_SUFFIXES, column_key, read_table

STANDARD_INPUT = Path("-")
_TEXT_SUFFIXES = (".txt", ".text")
_JSON_LINES_SUFFIXES = (".jsonl", ".ndjson")
_SUFFIXES = (*TABLE_SUFFIXES, ".json", *_JSON_LINES_SUFFIXES, ".parquet", *_TEXT_SUFFIXES)
_SAMPLE = 200

Note = Callable[[str], object]


class Review(NamedTuple):
    text: str
    meta: dict[str, Any]


def input_files(source: Path, note: Note = str) -> list[Path]:
    """The source itself, or the files that we read in and below a folder, in order of name."""
    if source == STANDARD_INPUT or not source.is_dir():
        return [source]
    files = []
    for path in sorted(source.rglob("*")):
        # Hidden files, Excel's locks and Spark's markers.
        if any(part.startswith((".", "~$", "_SUCCESS")) for part in path.relative_to(source).parts):
            continue
        if path.is_file() and format_suffix(path) in _SUFFIXES:
            files.append(path)
        elif path.is_file():
            note(f"Leaving out {path}: not a format that is read.")
    if not files:
        raise InputError(f"{source} holds no file named {', '.join(_SUFFIXES)}.")
    return files


def read_reviews(
    source: Path, text_columns: Sequence[str] = (), note: Note = str
) -> Iterator[Review]:
    """Every record, blank ones too. `note` is told of each choice that was made for the user."""
    for path in input_files(source, note):
        origin = {} if path == source else {"source_file": path.relative_to(source).as_posix()}
        for place, text, meta in _read_file(path, text_columns, note):
            check_length(text, place)
            yield Review(text, origin | meta)


def _read_file(
    path: Path, named: Sequence[str], note: Note
) -> Iterator[tuple[str, str, dict[str, Any]]]:
    suffix = format_suffix(path)
    if suffix and suffix not in _SUFFIXES and path.is_file():
        raise InputError(
            f"{path}: {suffix} files are not read. Save or name it as {', '.join(_SUFFIXES)}."
        )
    is_plain = suffix in _TEXT_SUFFIXES or suffix not in _SUFFIXES
    if is_plain and not (named and path.is_file() and _has_header(path, named)):
        name = "standard input" if path == STANDARD_INPUT else str(path)
        lines = decode_lines(sys.stdin.buffer, name) if path == STANDARD_INPUT else read_lines(path)
        if named and {column_key(column) for column in named} != {"text"}:
            raise InputError(
                f"{name} is read as one text a line, so it has no column {named[0]!r}. "
                "Leave out --text-column, or give a file named .csv, .jsonl or the like."
            )
        for number, line in enumerate(lines, 1):
            yield f"{name}, line {number}", line.rstrip("\r\n"), {}
        return
    records = _read_records(path, named)
    sample = list(islice(records, _SAMPLE))
    if not sample:
        return
    columns = choose_text_columns([record for _, record in sample], named, str(path))
    if not named:
        note(f"Reading reviews from the column {columns[0]!r} of {path}.")
    for place, record in chain(sample, records):
        parts = [_pop_text(record, column, place, alone=len(columns) == 1) for column in columns]
        yield place, "\n\n".join(filter(None, parts)), record


def _has_header(path: Path, named: Sequence[str]) -> bool:
    """Excel names its tab-separated files *.txt."""
    first = next(read_lines(path), "")
    return "\t" in first and column_key(named[0]) in map(column_key, first.split("\t"))


def _read_records(path: Path, named: Sequence[str]) -> Iterator[Placed]:
    names = [part for name in named for part in (name, *name.split(","))]
    keys = {column_key(name) for name in names}

    @lru_cache(maxsize=4096)
    def is_text(key: str) -> bool:
        is_in_path = "." in key and any(name.endswith(f".{key}") for name in names)
        return is_in_path or bool(keys & {column_key(key), column_key(key.rpartition(".")[2])})

    suffix = format_suffix(path)
    if suffix == ".parquet":
        return _read_parquet(path)
    if suffix == ".json" or suffix in _JSON_LINES_SUFFIXES:
        read = read_json if suffix == ".json" else read_json_lines
        records = read(path, is_text if named else is_text_name)
        return ((place, _plain(record)) for place, record in records)
    return ((row.place, row.cells) for row in read_table(path, names or TEXT_NAMES))


def _read_parquet(path: Path) -> Iterator[Placed]:
    import pyarrow
    from pyarrow.parquet import ParquetFile

    with open_bytes(path) as stream:
        try:
            batches = ParquetFile(stream, buffer_size=1 << 20).iter_batches(1000, use_threads=False)
            records: Iterable[Any] = chain.from_iterable(batch.to_pylist() for batch in batches)
            for number, record in enumerate(records, 1):
                yield f"{path}, row {number}", _plain(record)
        except (pyarrow.ArrowException, OSError) as error:
            raise InputError(
                f"{path} is not a readable Parquet file ({error}). Export it again."
            ) from error


def _pop_text(record: dict[str, Any], column: str, place: str, *, alone: bool) -> str:
    if column not in record:
        # Another sheet or record may spell the name otherwise.
        column = next((key for key in record if column_key(key) == column_key(column)), column)
    if alone and column not in record:
        other = next((key for key in record if is_text_name(key) and record[key]), None)
        if other and isinstance(record[other], str):
            raise InputError(
                f"{place}: there is no {column!r} here, but there is {other!r}. To read both, "
                f"name each with --text-column; otherwise give every record a {column!r}."
            )
    value = record.pop(column, None)
    if isinstance(value, list | dict):
        raise InputError(
            f"{place}: {column!r} holds a list or an object, not text. "
            "Name the column of reviews with --text-column."
        )
    return "" if value is None else str(value)


def _plain(value: Any) -> Any:
    """As strict JSON can hold it."""
    match value:
        case None | str() | int():
            return value
        case float():
            return value if math.isfinite(value) else None
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
        case bytes():
            try:
                return value.decode()
            except UnicodeDecodeError:
                return base64.b64encode(value).decode()
        case _:
            return str(value)
