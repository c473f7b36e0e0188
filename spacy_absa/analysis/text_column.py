"""Which of an export's columns holds the reviews."""

import re
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from spacy_absa.errors import InputError
from spacy_absa.tables import column_key

TEXT_NAMES = (
    *("text", "fulltext", "body", "content", "message", "sentence", "opinion", "verbatim"),
    *("review", "reviews", "reviewtext", "reviewbody", "reviewcontent", "customerreview"),
    *("comment", "comments", "commenttext", "feedback"),
)
# With no name to go by, a column is plainly the text when it has this many times anyone's words.
_CLEAR_LEAD = 3
_WORD = re.compile(r"[^\W\d_]")


def choose_text_columns(
    records: Sequence[Mapping[str, Any]], named: Sequence[str], source: str
) -> list[str]:
    """The columns that the user `named` or else the one that is plainly the text, by a sample."""
    columns = list(dict.fromkeys(column for record in records for column in record))
    if named:
        parts = [part for name in named for part in _parts(name, columns)]
        return list(dict.fromkeys(find_column(part, columns, source) for part in parts))

    words = {column: _mean_words([record.get(column) for record in records]) for column in columns}
    # A column named "review" may hold the stars, and a sample of "text" may be all blank.
    by_name = [column for column in columns if is_text_name(column) and words[column] != 0]
    most = max((words[column] or 0 for column in by_name or columns), default=0)
    candidates = [c for c in by_name or columns if (words[c] or 0) * _CLEAR_LEAD > most]
    if not candidates or (not by_name and most < 2 and len(columns) > 1):
        candidates = by_name or columns
    elif most < 2:  # One-word values, such as labels, beside a column of sentences.
        candidates += [column for column in columns if (words[column] or 0) >= 2 * _CLEAR_LEAD]
    if len(candidates) != 1:
        raise InputError(
            f"{source}: can't tell which column holds the reviews. Name it with --text-column, "
            f"or repeat that option to join several. The candidates are {_listed(candidates)}."
        )
    if not by_name and _looks_like_data(candidates[0], columns):
        raise InputError(
            f"{source}: the first row ({candidates[0][:60]!r}) looks like a review, not a header. "
            'Add a header row that names that column "text", or if this is the header, name the '
            "column with --text-column."
        )
    return candidates


def find_column(name: str, columns: Sequence[str], source: str) -> str:
    """The column with that name, or else the only one that is spelled nearly so."""
    if name in columns:
        return name
    # The reader of JSON has already gone down a path such as "review.text".
    similar = [c for c in columns if column_key(c) == column_key(name)] or [
        c for c in columns if column_key(c) == column_key(name.rpartition(".")[2])
    ]
    if len(similar) != 1:
        raise InputError(f"{source} has no column {name!r}. Its columns are {_listed(columns)}.")
    return similar[0]


def is_text_name(column: str) -> bool:
    """True also of "review.text", and of "text_2", which a second "text" is renamed to."""
    keys = (column_key(column), column_key(column.rpartition(".")[2]))
    return any(key.rstrip("0123456789") in TEXT_NAMES for key in keys)


def _parts(name: str, columns: Sequence[str]) -> list[str]:
    is_one = any(column_key(name) == column_key(column) for column in columns)
    return [name] if is_one else [part.strip() for part in name.split(",")]


def _mean_words(values: list[Any]) -> float | None:
    """None for an empty column. Scripts without spaces count a word for every two letters."""
    counts = [
        sum(
            len(word) / 2 if word[0] >= "\u2e80" else 1
            for word in value[:2000].split()
            if _WORD.search(word)
        )
        if isinstance(value, str)
        else 0
        for value in values
        if value not in (None, "")
    ]
    return fmean(counts) if counts else None


def _looks_like_data(column: str, columns: Sequence[str]) -> bool:
    """A form's question is a header, though."""
    if re.search(r"(?i)\?|:$|review|comment|feedback", column) and not column.endswith(("!", ".")):
        return False
    is_sentence = len(column.split()) >= (4 if len(columns) > 1 else 3) or column[-1:] in ".!"
    return is_sentence or not all(_WORD.search(name) for name in columns)


def _listed(columns: Sequence[str]) -> str:
    return ", ".join(repr(column[:80]) for column in columns) or "none"
