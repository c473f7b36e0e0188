"""Results as a table with one row a finding: what CSV, XLSX, Parquet and `to_frame` share."""

from collections.abc import Iterator
from typing import Any

from spacy_absa.analysis.findings import Finding, findings
from spacy_absa.analysis.results import Result

_ROLES = ("aspect", "expression", "holder")
COLUMNS: dict[str, type] = {
    "row": int,
    "aspect": str,
    "polarity": str,
    "expression": str,
    "holder": str,
    "score": float,
    "text": str,
    **{f"{role}_{edge}": int for role in _ROLES for edge in ("start", "end")},
    "skipped": str,
}
# Repeating a longer text beside each of its findings would grow the table with its square.
_MAX_REPEATED_CHARS = 10_000
_EXCERPT_MARGIN = 200


def table_rows(result: Result) -> Iterator[dict[str, Any]]:
    """A review without findings keeps one row, so that none goes missing from the table."""
    shared = dict.fromkeys(COLUMNS) | {key: result.get(key) for key in ("row", "text", "skipped")}
    for name, value in result["meta"].items():
        while name in shared:
            name = f"meta_{name}"
        shared[name] = value
    found = findings(result)
    if not found:
        yield shared
    for index, finding in enumerate(found):
        row = shared | {"polarity": finding.polarity, "score": finding.score}
        for role in _ROLES:
            if span := getattr(finding, role):
                row[role] = span["text"]
                row[f"{role}_start"], row[f"{role}_end"] = span["start"], span["end"]
        if index and len(result["text"]) > _MAX_REPEATED_CHARS:
            row["text"] = _excerpt(result["text"], finding)
        yield row


def _excerpt(text: str, finding: Finding) -> str:
    span = next(filter(None, (finding.aspect, finding.expression)))
    return f"…{text[max(0, span['start'] - _EXCERPT_MARGIN) : span['end'] + _EXCERPT_MARGIN]}…"
