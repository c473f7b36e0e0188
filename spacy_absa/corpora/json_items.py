"""The items of a JSON array or of JSON Lines, with their line numbers and checked fields."""

import json
import re
from collections.abc import Iterator
from itertools import count
from typing import Any, TypeVar

from spacy_absa.corpora.labels import WHOLE_NUMBER
from spacy_absa.corpora.source import Problem, Source, quote

T = TypeVar("T")

JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_ARRAY_START = re.compile(r"\s*\[")
_SEPARATOR = re.compile(r"[\s,\ufeff]*")
_KINDS: dict[type, str] = {
    str: "text",
    int: "a whole number",
    list: "a list",
    dict: "an object",
    bool: "true or false",
}


def json_items(source: Source) -> Iterator[tuple[int, Any]]:
    """Each top-level item with its first line or, in an array that is one line, its number."""
    text, decoder = source.text.rstrip(), json.JSONDecoder()
    array = _ARRAY_START.match(text)
    is_minified = array and "\n" not in text
    source.counts = "item" if is_minified else "line"
    position = array.end() if array else 0
    line, counted = 1, 0
    for number in count(1):
        position = _SEPARATOR.match(text, position).end()  # type: ignore[union-attr]
        line = number if is_minified else line + text.count("\n", counted, position)
        counted = position
        if text[position : position + 2] == ("]" if array else ""):
            return
        try:
            item, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            reason = getattr(error, "msg", "a value is too large or too deeply nested")
            message = f"this is not valid JSON ({reason}). Correct it, or export the file again."
            if array:
                raise source.fatal(max(line, getattr(error, "lineno", 0)), message) from error
            source.problem(line, message)
            position = text.find("\n{", position) + 1 or len(text)
        else:
            yield line, item


def field(item: Any, key: str, kind: type[T], default: T | None = None) -> T:
    """`item[key]`, which must be a `kind`. It may be missing or null only if there is a default."""
    if not isinstance(item, dict):
        raise Problem(f'expected an object with "{key}", but found {quote(item)}.')
    value: Any = item.get(key)
    if value is None and default is not None:
        return default
    if key not in item:
        raise Problem(f'"{key}" is missing from {quote(item)}. Add it.')
    if kind is int and isinstance(value, str | float) and (n := WHOLE_NUMBER.fullmatch(str(value))):
        value = int(n[1])  # As pandas and people write numbers.
    if type(value) is not kind:
        raise Problem(f'"{key}" is {quote(value)}. Make it {_KINDS[kind]}.')
    return value


def label_field(item: Any, key: str) -> str:
    """A label, which may be a number. A missing one is empty."""
    if isinstance(item, dict) and type(item.get(key)) in (int, float):
        return str(item[key])
    return field(item, key, str, "")
