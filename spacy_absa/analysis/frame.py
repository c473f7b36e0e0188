"""Docs as a pandas table."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd
from spacy.tokens import Doc

from spacy_absa.analysis.results import to_result
from spacy_absa.analysis.rows import COLUMNS, table_rows


def to_frame(
    docs: Doc | Iterable[Doc] | Iterable[tuple[Doc, Mapping[str, Any]]],
    *,
    min_score: float = 0.0,
    aspects_key: str | None = None,
) -> pd.DataFrame:
    """The table that `spacy-absa analyze -o out.csv` writes: one row a finding.

    Pairs of a Doc and a dict, as from `nlp.pipe(..., as_tuples=True)`, add the dict as columns.
    `aspects_key` is the dual CRF's `spans_key`, if that was changed.
    """
    rows: list[dict[str, Any]] = []
    for row, item in enumerate([docs] if isinstance(docs, Doc) else docs):
        doc, meta = item if isinstance(item, tuple) else (item, {})
        if not isinstance(doc, Doc):
            raise TypeError(f"to_frame takes Docs, not {type(doc).__name__}: pass nlp.pipe(texts).")
        rows += table_rows(
            to_result(doc, row=row, meta=meta, min_score=min_score, aspects_key=aspects_key)
        )
    frame = pd.DataFrame(rows) if rows else pd.DataFrame(columns=list(COLUMNS))
    # Offsets stay whole numbers where some are missing.
    types = {int: "Int64", float: "float64"}
    return frame.astype({name: types[kind] for name, kind in COLUMNS.items() if kind in types})
