"""Records from JSON and JSON Lines, wherever a scraper or an API has nested them."""

import codecs
import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

import ijson

from spacy_absa.errors import InputError
from spacy_absa.files import open_bytes, read_lines

Placed = tuple[str, Any]  # A value, after its place for messages.
IsText = Callable[[str], bool]  # Whether a key is one that reviews are stored under.

_SAMPLE = 200
_BUFFER_BYTES = 1 << 20  # The parser goes over a long string again for each buffer that it spans.


def read_json_lines(path: Path, is_text: IsText) -> Iterator[Placed]:
    def values() -> Iterator[Placed]:
        for number, line in enumerate(read_lines(path), 1):
            try:
                if line.strip():
                    yield f"{path}, line {number}", json.loads(line, strict=False)
            except (ValueError, RecursionError) as error:
                raise InputError(
                    f"{path}, line {number}: not valid JSON ({getattr(error, 'msg', error)}). "
                    "Put one record on each line, or name the file *.json if it is one document."
                ) from error

    return _records(values(), is_text)


def read_json(path: Path, is_text: IsText) -> Iterator[Placed]:
    def values() -> Iterator[Placed]:
        prefix = _records_prefix(path, is_text)
        with _opened(path) as stream:
            items = ijson.items(stream, prefix, multiple_values=True, buf_size=_BUFFER_BYTES)
            for number, item in enumerate(items, 1):
                yield f"{path}, record {number}", _with_floats(item)

    return _records(values(), is_text)


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    with open_bytes(path) as stream:
        if stream.read(len(codecs.BOM_UTF8)) != codecs.BOM_UTF8:
            stream.seek(0)
        try:
            yield stream
        except (ijson.JSONError, UnicodeDecodeError, RecursionError) as error:
            cause = " ".join(str(error).replace("(right here) ------^", "").split())
            raise InputError(
                f"{path} is not valid JSON in UTF-8 ({cause}). Mend it there, or export it again."
            ) from error


def _records_prefix(path: Path, is_text: IsText) -> str:
    """The path to the one list of records, which can be streamed, or "" to read values whole."""
    lists = set()  # The outermost lists of objects.
    with_text = set()
    most_words = Counter[str]()  # In a string of each list, and in the document's own text ("").
    depth = documents = 0
    outermost = ""
    with _opened(path) as stream:
        events = ijson.parse(stream, multiple_values=True, buf_size=_BUFFER_BYTES)
        for prefix, event, value in events:
            if event == "start_array":
                if not prefix:
                    return "item"
                outermost = outermost or f"{prefix}.item"
                depth += 1
            elif event == "end_array":
                depth -= 1
                outermost = outermost if depth else ""
            elif event == "start_map" and prefix == outermost:
                documents += not prefix
                lists.add(prefix)
            elif event == "string" and outermost in lists and outermost not in with_text:
                key = prefix.removeprefix(f"{outermost}.")
                if outermost and is_text(key):
                    with_text.add(outermost)
                elif outermost or ("." not in key and is_text(key)):
                    most_words[outermost] = max(most_words[outermost], len(value.split()))
    # {"message": "OK", "data": [...]} wraps its records; {"text": ..., "photos": [...]} is one.
    candidates = with_text or {name for name in lists if most_words[name] > most_words[""]}
    return candidates.pop() if len(candidates) == 1 and documents == 1 else ""


def _records(values: Iterator[Placed], is_text: IsText) -> Iterator[Placed]:
    """Go down to the level where a sample has its text: one level for all, so that a record with
    no text doesn't get its owner's reply read instead."""
    values = ((place, item) for place, value in values for item in _as_list(value))
    sample = list(islice(values, _SAMPLE))
    values = chain(sample, values)
    objects = [value for _, value in sample if isinstance(value, dict)]
    if len(sample) == len(objects) == 1 and (rows := _transposed(objects[0], is_text)):
        return ((sample[0][0], row) for row in rows)
    if not any(_has_text(value, is_text) for value in objects):
        keys = {key for value in objects for key in value if _holds_text(key, value[key], is_text)}
        if wrappers := {key for key in keys if is_text(key)} or keys or _only_key(objects):
            if len(wrappers) > 1 and len(sample) > 1:
                raise InputError(
                    f"{sample[0][0]}: there are texts under each of {sorted(wrappers)}. Name the "
                    "one to read with --text-column, as in --text-column KEY.text."
                )
            inner = (
                (place, record) for place, value in values for record in _unwrapped(value, wrappers)
            )
            return _records(inner, is_text)
    return ((place, _as_object(value)) for place, value in values)


def _unwrapped(value: Any, wrappers: set[str]) -> Iterator[dict[str, Any]]:
    """The records under the wrapping keys, each with the fields that were beside the wrapper."""
    outer = {key: item for key, item in _as_object(value).items() if key not in wrappers}
    present = [key for key in _as_object(value) if key in wrappers]
    if not present:
        yield outer
    for key in present:
        shared = {**outer, "key": key} if len(wrappers) > 1 else outer
        for record in map(_as_object, _as_list(value[key])):
            renamed = {
                f"parent.{name}" if name in record else name: v for name, v in shared.items()
            }
            yield renamed | record


def _transposed(value: dict[str, Any], is_text: IsText) -> list[dict[str, Any]]:
    """The rows of a table that is stored by column, as pandas does by default."""
    if {"columns", "data"} <= value.keys() <= {"columns", "data", "index"}:
        return [dict(zip(value["columns"], row, strict=False)) for row in value["data"]]
    columns = [dict(enumerate(c)) if isinstance(c, list) else c for c in value.values()]
    is_table = any(map(is_text, value)) and all(
        isinstance(column, dict) and list(column) == list(columns[0]) for column in columns
    )
    if not is_table or not all(str(index).isdigit() for index in columns[0]):
        return []
    if any(isinstance(cell, dict) for cell in columns[0].values()):
        return []
    return [dict(zip(value, (c[index] for c in columns), strict=True)) for index in columns[0]]


def _has_text(record: dict[str, Any], is_text: IsText) -> bool:
    return any(is_text(key) and isinstance(value, str) for key, value in record.items())


def _holds_text(key: str, value: Any, is_text: IsText) -> bool:
    return any(
        any(_holds_text(f"{key}.{name}", inner, is_text) for name, inner in item.items())
        if isinstance(item, dict)
        else isinstance(item, str) and is_text(key)
        for item in _as_list(value)[:_SAMPLE]
    )


def _only_key(objects: list[dict[str, Any]]) -> set[str]:
    keys = {key for value in objects for key in value}
    is_wrapper = all(isinstance(v, dict | list) for value in objects for v in value.values())
    return keys if len(keys) == 1 and is_wrapper else set()


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _as_object(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {"text": value}


def _with_floats(value: Any) -> Any:
    """The parser's own option for this refuses whole numbers past 64 bits, as some ids are."""
    if isinstance(value, dict):
        return {key: _with_floats(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_floats(item) for item in value]
    return float(value) if isinstance(value, Decimal) else value
