"""Save results in the format that the file's name asks for."""

import csv
import gzip
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple, TextIO

from spacy_absa.analysis.results import Result
from spacy_absa.analysis.rows import COLUMNS, table_rows
from spacy_absa.errors import InputError
from spacy_absa.files import atomic_output, format_suffix

# Characters that some readers take for line ends, that terminals obey, or that UTF-8 can't hold.
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_FORMULA = re.compile(r"[\t\r]|\s*(?![+-]?\d+([.,]\d+)?\Z)[=+\-@]")
_UNSAFE_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_SHEET_ROWS = 1_048_575
_CELL_CHARS = 32_000
_PARQUET_BATCH_ROWS = 10_000


class _Table(NamedTuple):
    columns: dict[str, type]
    rows: Iterator[list[Any]]


def check_format(path: Path) -> None:
    suffix = format_suffix(path)
    is_packed_twice = suffix in (".xlsx", ".parquet") and path.suffix.lower() == ".gz"
    if (suffix and suffix not in _WRITERS) or is_packed_twice:
        raise InputError(
            f"{path}: results are saved as {', '.join(_WRITERS)}; the text formats may end in .gz. "
            "For the HTML page, use --report."
        )


def write_results(results: Iterable[Result], path: Path) -> None:
    """The file appears whole or not at all. A name without a suffix gets JSON Lines."""
    check_format(path)
    with atomic_output(path) as temporary:
        _WRITERS[format_suffix(path) or ".jsonl"](results, temporary)


def to_json(result: Result) -> str:
    line = json.dumps(result, ensure_ascii=False)
    return _UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


def _open_text(path: Path, encoding: str = "utf-8") -> TextIO:
    if path.suffix.lower() == ".gz":
        return gzip.open(path, "wt", compresslevel=4, encoding=encoding, newline="")
    return path.open("w", encoding=encoding, newline="")


def _write_json_lines(results: Iterable[Result], path: Path) -> None:
    with _open_text(path) as file:
        file.writelines(f"{to_json(result)}\n" for result in results)


def _write_json(results: Iterable[Result], path: Path) -> None:
    with _open_text(path) as file:
        file.write("[")
        for index, result in enumerate(results):
            file.write(f"{',' if index else ''}\n{to_json(result)}")
        file.write("\n]\n")


@contextmanager
def _spooled(results: Iterable[Result], beside: Path) -> Iterator[_Table]:
    """The rows wait on disk, since the last record may bring a new column or a new type."""
    types: dict[str, set[type]] = defaultdict(set)
    with TemporaryFile("w+", encoding="utf-8", dir=beside.parent) as spool:
        for result in results:
            rows = list(table_rows(result))
            for name, value in islice(rows[0].items(), len(COLUMNS), None):
                # Excel keeps 15 digits, and a float hardly more: a longer id is safe as text.
                is_long = isinstance(value, int) and abs(value) >= 10**15
                types[name].add(str if is_long else type(value))
            spool.write(_SURROGATE.sub("\ufffd", json.dumps(rows, ensure_ascii=False)) + "\n")
        spool.seek(0)
        columns = COLUMNS | {name: _common_type(kinds) for name, kinds in types.items()}
        yield _Table(
            columns,
            (
                [_as_type(row.get(name), kind) for name, kind in columns.items()]
                for line in spool
                for row in json.loads(line)
            ),
        )


def _common_type(kinds: set[type]) -> type:
    kinds = kinds - {type(None)}
    if kinds == {int, float}:
        return float
    return kinds.pop() if kinds in ({int}, {float}, {bool}) else str


def _as_type(value: Any, kind: type) -> Any:
    if kind is not str or value is None or isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False)


def _write_separated(results: Iterable[Result], path: Path) -> None:
    def as_text(row: Iterable[Any]) -> list[Any]:
        """A spreadsheet would run a cell that starts like a formula, quoted or not."""
        return [f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in row]

    # Excel reads UTF-8 only after a byte-order mark.
    with _spooled(results, path) as table, _open_text(path, "utf-8-sig") as file:
        writer = csv.writer(file, delimiter="\t" if format_suffix(path) == ".tsv" else ",")
        writer.writerow(as_text(table.columns))
        writer.writerows(map(as_text, table.rows))


def _write_workbook(results: Iterable[Result], path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def text_cell(sheet: Any, text: str) -> Any:
        cell = WriteOnlyCell(sheet, _UNSAFE_IN_XML.sub(lambda m: f"_x{ord(m[0]):04X}_", text))
        cell.data_type = "s"  # Not a formula or an error value, whatever it starts with.
        return cell

    def append(sheet: Any, row: Iterable[Any]) -> None:
        """What a cell has no room for continues to the right of the last column."""
        cells, overflow = [], []
        for value in row:
            if isinstance(value, str) and value:
                value, *rest = (text_cell(sheet, piece) for piece in _cell_pieces(value))
                overflow += rest
            cells.append(value)
        sheet.append(cells + overflow)

    def add_sheet() -> Any:
        sheet = workbook.create_sheet("findings")
        sheet.freeze_panes = "A2"
        for letter, width in zip("BCDEG", (22, 10, 22, 16, 80), strict=True):
            sheet.column_dimensions[letter].width = width
        append(sheet, table.columns)
        return sheet

    with _spooled(results, path) as table:
        workbook = Workbook(write_only=True)
        sheet = add_sheet()
        for index, row in enumerate(table.rows):
            if index and not index % _SHEET_ROWS:
                sheet = add_sheet()
            append(sheet, row)
        workbook.save(path)


def _cell_pieces(text: str) -> list[str]:
    # An escape takes seven characters of a cell's room, and an emoji two.
    needed = len(text.encode("utf-16-le")) // 2 + 6 * len(_UNSAFE_IN_XML.findall(text))
    size = _CELL_CHARS if needed == len(text) or needed <= _CELL_CHARS else _CELL_CHARS // 7
    return [text[start : start + size] for start in range(0, len(text), size)]


def _write_parquet(results: Iterable[Result], path: Path) -> None:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    arrow_types = {int: pa.int64(), float: pa.float64(), bool: pa.bool_(), str: pa.string()}
    with _spooled(results, path) as table:
        schema = pa.schema({name: arrow_types[kind] for name, kind in table.columns.items()})
        with ParquetWriter(path, schema) as writer:
            while rows := list(islice(table.rows, _PARQUET_BATCH_ROWS)):
                writer.write_table(pa.table(list(zip(*rows, strict=True)), schema=schema))


_WRITERS: dict[str, Callable[[Iterable[Result], Path], None]] = {
    ".jsonl": _write_json_lines,
    ".ndjson": _write_json_lines,
    ".json": _write_json,
    ".csv": _write_separated,
    ".tsv": _write_separated,
    ".xlsx": _write_workbook,
    ".parquet": _write_parquet,
}
