"""The cells of an Excel workbook, as the text that Excel shows."""

import datetime
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile
from zlib import error as ZlibError

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from spacy_absa.errors import InputError
from spacy_absa.files import open_bytes

_DAMAGE = (BadZipFile, ZlibError, KeyError, IndexError, SyntaxError, TypeError, ValueError)


@contextmanager
def open_sheets(path: Path) -> Iterator[dict[str, Iterator[tuple[int, list[str]]]]]:
    """The numbered rows of each visible sheet, by the sheet's name."""
    with ExitStack() as stack:

        @cache
        def workbook(computed: bool) -> Any:
            with warnings.catch_warnings(action="ignore"):  # About styles that we don't need.
                stream = stack.enter_context(open_bytes(path))
                return load_workbook(stream, read_only=True, data_only=computed)

        with _damage_reported(path):
            sheets = [s for s in workbook(False).worksheets if s.sheet_state == "visible"]
        yield {sheet.title: _sheet_rows(path, sheet.title, workbook) for sheet in sheets}


@contextmanager
def _damage_reported(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise InputError(
            f"{path} is not a readable workbook ({error}). Save it again as .xlsx, "
            "without a password."
        ) from error


def _sheet_rows(
    path: Path, title: str, workbook: Callable[[bool], Any]
) -> Iterator[tuple[int, list[str]]]:
    def rows(computed: bool) -> Iterator[tuple[int, Any]]:
        sheet = workbook(computed)[title]
        sheet.reset_dimensions()  # Some programs state too small a size, which would drop rows.
        yield from enumerate(sheet.iter_rows(), 1)

    # A formula's value needs a second pass, which starts only if there is one. Review text such
    # as "=) great", which scripts save as a formula with no value, is kept as written.
    computed_rows = rows(computed=True)
    with _damage_reported(path):
        for number, cells in rows(computed=False):
            if any(cell.data_type == "f" for cell in cells):
                values = next(row for at, row in computed_rows if at == number)
                cells = [
                    cell if value.value is None and value.data_type != "str" else value
                    for cell, value in zip(cells, values, strict=True)
                ]
            yield number, [_shown(cell) for cell in cells]


def _shown(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case str(text):
            return unescape(text)
        case bool(flag):
            return str(flag).upper()
        case int(number) if re.fullmatch("0+", cell.number_format):
            return str(number).zfill(len(cell.number_format))
        case float(number):
            return f"{number:.15g}"
        case datetime.datetime() as moment:
            return str(moment).removesuffix(" 00:00:00")
        case other:
            return str(other)
