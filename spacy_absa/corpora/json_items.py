"""The items of a JSON array or of JSON Lines, with their line numbers and checked fields."""

import json
import re
from collections.abc import Iterator
from typing import Any, TypeVar

from spacy_absa.corpora.source import Problem, Source, quote

T = TypeVar("T")

_ARRAY_START = re.compile(r"\s*\[")
_SEPARATOR = re.compile(r"[\s,]*")
_KINDS = {str: "text", int: "a whole number", list: "a list", dict: "an object"}


def json_items(source: Source) -> Iterator[tuple[int, Any]]:
    """Each top-level item, with the line on which it starts."""
    text, decoder = source.text, json.JSONDecoder()
    array = _ARRAY_START.match(text)
    position = array.end() if array else 0
    line, counted = 1, 0
    while True:
        position = _SEPARATOR.match(text, position).end()  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, position), position
        if text.startswith("]", position) and not text[position + 1 :].strip():
            return
        if position == len(text) and not array:
            return
        try:
            item, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            reason = getattr(error, "msg", "a value is too large or too deeply nested")
            message = f"this is not valid JSON ({reason}). Correct it, or export the file again."
            raise source.fatal(getattr(error, "lineno", line), message) from error
        yield line, item


def field(item: Any, key: str, kind: type[T], default: T | None = None) -> T:
    """`item[key]`, which must be a `kind`. It may be missing or null only if there is a default."""
    if not isinstance(item, dict):
        raise Problem(f'expected an object with "{key}", but found {quote(item)}.')
    value = item.get(key)
    if value is None and default is not None:
        return default
    if key not in item:
        raise Problem(f'"{key}" is missing from {quote(item)}. Add it.')
    if type(value) is not kind:
        raise Problem(f'"{key}" is {quote(value)}. Make it {_KINDS[kind]}.')
    return value
