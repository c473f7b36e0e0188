"""The formats by name, and how to tell them from a file's content."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from spacy_absa.corpora.json_items import JSON_START, json_items
from spacy_absa.corpora.readers import (
    docbin,
    doccano,
    iob,
    label_studio,
    markup,
    prodigy,
    results,
    semeval_json,
    semeval_xml,
    spreadsheet,
    triplets,
)
from spacy_absa.corpora.record import Record
from spacy_absa.corpora.source import Source
from spacy_absa.errors import InputError
from spacy_absa.files import format_suffix
from spacy_absa.tables import TABLE_SUFFIXES, WORKBOOK_SUFFIXES, column_key


class Format(NamedTuple):
    read: Callable[[Source], Iterator[Record]]
    # Published corpora have overlapping spans, and their users shouldn't have to edit them.
    allows_overlaps: bool = False


FORMATS = {
    "spreadsheet": Format(spreadsheet.read_spreadsheet),
    "markup": Format(markup.read_markup),
    "label-studio": Format(label_studio.read_label_studio),
    "doccano": Format(doccano.read_doccano),
    "prodigy": Format(prodigy.read_prodigy),
    "iob": Format(iob.read_iob),
    "results": Format(results.read_results),
    "spacy": Format(docbin.read_docbin, allows_overlaps=True),
    "semeval-xml": Format(semeval_xml.read_semeval_xml, allows_overlaps=True),
    "semeval-json": Format(semeval_json.read_semeval_json, allows_overlaps=True),
    "aste": Format(triplets.read_aste, allows_overlaps=True),
    "dmaste": Format(triplets.read_dmaste, allows_overlaps=True),
    "acos": Format(triplets.read_acos, allows_overlaps=True),
    "memd": Format(triplets.read_memd, allows_overlaps=True),
}

_SAMPLE_SIZE = 200
_HEADER_LINES = 20
_ZLIB_START, _ZIP_START = b"x\x9c", b"PK\x03\x04"
_XML_START = re.compile(r"\s*<(?:\?xml|!--|!DOCTYPE|sentences|Reviews)")
_MARKUP_TAG = re.compile(r"\|(?:[-+=TH]\d[\d,]*|A[-+=])\]")
# The first format with one of its keys in an item wins.
_JSON_KEYS = {
    "memd": {"raw_words"},
    "results": {"aspects"},
    "semeval-json": {"opinions"},
    "prodigy": {"spans", "answer", "_input_hash"},
    "label-studio": {"annotations", "completions", "annotation_id", "annotator"},
    "spreadsheet": {"span", "aspect", "polarity"},
    "doccano": set(doccano.SPAN_KEYS),
}


def detect_format(source: Source) -> str:
    suffix = format_suffix(source.path)
    if suffix in WORKBOOK_SUFFIXES:
        return "spreadsheet"
    if source.data.startswith(_ZLIB_START) or suffix == ".spacy":
        return "spacy"
    if source.data.startswith(_ZIP_START) or suffix == ".xls":
        raise InputError(f"{source.path}: unzip it or, if it is a workbook, save it as .xlsx.")
    if not source.text.strip():
        raise InputError(f"{source.path}: the file is empty.")
    if _XML_START.match(source.text):
        return "semeval-xml"
    if JSON_START.match(source.text) or suffix in (".json", ".jsonl"):
        found = (_json_format(item) for _, item in islice(json_items(source), _SAMPLE_SIZE))
        name = next(filter(None, found), None)
    else:
        name = _text_format(source) or ("spreadsheet" if suffix in TABLE_SUFFIXES else None)
    if name is None:
        raise InputError(
            f"{source.path}: can't tell the format. If the file has labels, name its format with "
            f"--format: {', '.join(FORMATS)}."
        )
    return name


def _json_format(item: Any) -> str | None:
    if not isinstance(item, dict):
        return None
    keys = {key.lower() for key in item}
    # doccano exports a text's metadata beside its labels, under any name.
    match item.get("label"):
        case [[int(), int(), _], *_]:
            return "doccano"
    return next((name for name, telling in _JSON_KEYS.items() if telling & keys), None)


def _text_format(source: Source) -> str | None:
    lines = [line for _, line in islice(source.lines(), _SAMPLE_SIZE)]
    if any(map(_is_header, lines[:_HEADER_LINES])):
        return "spreadsheet"
    if any("####[" in line for line in lines):
        return "dmaste" if any("]####" in line for line in lines) else "aste"
    if any(triplets.ACOS_QUADRUPLE.fullmatch(line.rstrip().rpartition("\t")[2]) for line in lines):
        return "acos"
    if _MARKUP_TAG.search(source.text):
        return "markup"
    tagged = sum(any(map(iob.TAG.fullmatch, line.split()[1:][-3:])) for line in lines)
    return "iob" if tagged > len(lines) / 2 else None


def _is_header(line: str) -> bool:
    names = {column_key(cell) for cell in re.split(r"[,;\t|]", line[:10_000])}
    columns = ("text", "aspect", "polarity", "expression")
    return sum(not names.isdisjoint(spreadsheet.COLUMNS[column]) for column in columns) > 1
