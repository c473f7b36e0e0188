"""A table with one aspect a row: CSV, TSV, XLSX, or JSON objects such as SetFit's."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from spacy_absa.corpora.checks import refuse_overlaps
from spacy_absa.corpora.json_items import JSON_START, json_items
from spacy_absa.corpora.offsets import cuts_word, mention_at, mention_of, occurrences
from spacy_absa.corpora.record import Aspect, Judgement, Mention, Record, with_roles_of_file
from spacy_absa.corpora.source import Problem, Source, quote
from spacy_absa.tables import Row, column_key, read_table

# The names that each column may have, as `column_key` gives them, the surest first.
COLUMNS = {
    "text": ("text", "reviewtext", "sentence", "review", "comment", "content", "body"),
    "aspect": ("span", "aspectterm", "aspect", "target", "term"),
    "polarity": ("polarity", "aspectpolarity", "aspectsentiment", "sentiment", "label"),
    "expression": ("expression", "opinionterm", "opinion"),
    "holder": ("holder", "opinionholder"),
    "skipped": ("skipped",),
    "aspect_ordinal": ("ordinal", "aspectordinal"),
    "aspect_start": ("aspectstart", "start", "from"),
    "aspect_end": ("aspectend", "end", "to"),
    **{
        f"{role}_{locator}": (role + locator,)
        for role in ("expression", "holder")
        for locator in ("ordinal", "start", "end")
    },
}
_ROLES = ("aspect", "expression", "holder")
_NUMBER = re.compile(r"(\d{1,9})(?:[.,]0+)?")
# What analyze, like other exports, puts before a cell that would run as a formula.
_FORMULA_GUARD = re.compile(r"\A'(?=[\t\r]|\s*[-=+@])")
_NO_VALUE = ("", "null", "none", "n/a", "na", "nan", "-")


def read_spreadsheet(source: Source) -> Iterator[Record]:
    """Rows with the same text make one record."""
    records: dict[str, Record] = {}
    key = None
    for row in _rows(source):
        with source.at(row.line, row.place):
            cells = _named_cells(row, source)
            text = cells["text"]
            is_labelled = any(cells[name].strip() for name in (*_ROLES, "polarity"))
            if not is_labelled and (cells["skipped"] or not text.strip()):
                source.notice("rows with no text, or that analyze skipped, left out")
                continue
            if text.strip():  # Otherwise it is the text above, as in merged cells.
                key = _key(cells, records)
                records.setdefault(key, Record(text, (), (), line=row.line))
            if key is None:
                raise Problem("this row has labels but no text. Add the text.")
            records[key] = _with_row(records[key], cells, source)
    return with_roles_of_file(list(records.values()))


def _key(cells: dict[str, str], records: dict[str, Record]) -> str:
    """Copies of a text may differ in their spaces, unless that would move a row's offsets."""
    text = cells["text"]
    key = " ".join(text.split())
    has_offsets = any(cells[f"{role}_start"] for role in _ROLES)
    return f"\n{text}" if has_offsets and key in records and records[key].text != text else key


def _rows(source: Source) -> Iterable[Row]:
    if not JSON_START.match(source.data[:1000].decode("utf-8-sig", errors="replace")):
        return read_table(source.path, (name for names in COLUMNS.values() for name in names))
    return (
        Row("", line, {key: "" if value is None else str(value) for key, value in cells.items()})
        for line, item in json_items(source)
        for cells in [item if isinstance(item, dict) else {}]
    )


def _named_cells(row: Row, source: Source) -> dict[str, str]:
    written = {column_key(name): value for name, value in row.cells.items()}
    found = {
        column: next((written[name] for name in names if name in written), None)
        for column, names in COLUMNS.items()
    }
    required = ("text", "polarity", "aspect" if found["expression"] is None else "expression")
    if missing := [column for column in required if found[column] is None]:
        raise source.fatal(
            row.line,
            f"no {' or '.join(missing)} column among {quote(list(row.cells))}. "
            'Start with a header row that names "text", "aspect" and "polarity".',
        )
    cells = {column: _FORMULA_GUARD.sub("", value or "") for column, value in found.items()}
    # "from" and "start" may as well be a place or a date.
    if "aspectstart" not in written and not _NUMBER.fullmatch(cells["aspect_start"].strip()):
        cells["aspect_start"] = cells["aspect_end"] = ""
    return cells


def _with_row(record: Record, cells: dict[str, str], source: Source) -> Record:
    roles = [role for role in _ROLES if _is_given(cells[role], record.text)]
    if not roles and cells["polarity"].strip().lower() in _NO_VALUE:
        return record  # A text with nothing to mark.
    if not roles:
        raise Problem("this row has a polarity but no aspect. Name one, or clear the polarity.")
    if "holder" in roles and "expression" not in roles:
        raise Problem("this row has a holder but no expression. Add the words of their opinion.")
    polarity, spans = "", {}
    with source.at(*source.place):
        polarity = source.polarity(cells["polarity"])
    for role in roles:
        with source.at(*source.place):
            spans[role] = _locate(role, cells, record.text)
    if len(spans) < len(roles) or not polarity:
        return record
    earlier = record.roles()
    for role, span in spans.items():
        refuse_overlaps(record.text, f"{role}s", [span, *earlier[f"{role}s"]])
    aspect, expression, holder = map(spans.get, _ROLES)
    if aspect:
        record = replace(record, aspects=(*(record.aspects or ()), Aspect(aspect, polarity)))
    if expression:
        opinion = Judgement(expression, polarity, aspect, holder)
        record = replace(record, opinions=(*(record.opinions or ()), opinion))
    return record


def _is_given(cell: str, text: str) -> bool:
    """People write "NULL" or "n/a" for an empty role, but "none" may be a word of the text."""
    word = cell.strip().lower()
    return word not in _NO_VALUE or (
        word in ("none", "na", "nan") and bool(occurrences(word, text))
    )


def _locate(role: str, cells: dict[str, str], text: str) -> Mention:
    term = cells[role].strip()
    start, end, ordinal = (_number(cells, f"{role}_{name}") for name in ("start", "end", "ordinal"))
    if start is not None:
        return mention_of(term, text, start, start + len(term) if end is None else end)
    places, starts = occurrences(term, text), _ordinal_starts(term, text)
    if ordinal is not None and ordinal < len(starts):
        start, end = starts[ordinal], starts[ordinal] + len(term)
        if not (places and cuts_word(text, start, end)):
            return mention_at(text, start, end)
    elif len(places) == 1 and not ordinal:
        return places[0]
    if not places:
        where = "only part of a word in" if starts else "not in"
        raise Problem(f"the {role} {quote(term)} is {where} {quote(text)}. Copy it from the text.")
    times = "once" if len(places) == 1 else f"{len(places)} times"
    fault = f"occurs {times}" + ("" if ordinal is None else f", but not at ordinal {ordinal}")
    raise Problem(f"the {role} {quote(term)} {fault}. Say which: {_choices(role, places, starts)}.")


def _ordinal_starts(term: str, text: str) -> list[int]:
    """SetFit's ordinal counts every exact occurrence, even inside other words."""
    pattern = f"(?={re.escape(term)})"
    flags = re.NOFLAG if term in text else re.IGNORECASE
    return [match.start() for match in re.finditer(pattern, text, flags)]


def _choices(role: str, places: list[Mention], starts: list[int]) -> str:
    wanted = [place.start for place in places[:10]]
    column, values = "start", wanted
    if set(wanted) <= set(starts):
        column, values = "ordinal", [starts.index(start) for start in wanted]
    name = column if role == "aspect" else f"{role}_{column}"
    return f'put {" or ".join(map(str, values))} in a column named "{name}"'


def _number(cells: dict[str, str], column: str) -> int | None:
    cell = cells[column].strip()
    if number := _NUMBER.fullmatch(cell):
        return int(number[1])
    if cell.lower() not in _NO_VALUE:
        raise Problem(f"{column} is {quote(cell)}. Make it a whole number, counting from 0.")
    return None
