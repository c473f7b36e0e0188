"""`spacy-absa analyze` as a column of a Spark DataFrame. Needs the `spark` extra."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd
from pyspark.sql import Column, DataFrame, functions

from spacy_absa.analysis.reviews import Review
from spacy_absa.analysis.runner import batches_of
from spacy_absa.analysis.settings import Settings, check_length, read_terms

_SPAN = "text: string, start: int, end: int"
_VERDICT = "polarity: string, score: double"
RESULT_SCHEMA = (
    f"aspects array<struct<{_SPAN}, {_VERDICT}>>, "
    f"opinions array<struct<holder: struct<{_SPAN}>, target: struct<{_SPAN}>, "
    f"expression: struct<{_SPAN}>, {_VERDICT}>>, "
    "skipped string"
)


def add_sentiment(
    frame: DataFrame,
    text_column: str | Column = "text",
    output_column: str = "absa",
    *,
    model: str | Path | None = None,
    min_score: float = 0.0,
    aspects: str | Sequence[str] | None = None,
    any_language: bool = False,
) -> DataFrame:
    """Add a struct column with each text's `aspects`, `opinions` and `skipped`.

    The options are those of `spacy-absa analyze`. Each executor loads `model` for itself, so it
    must be installed there, or be a path that is the same there. A null text has no findings.
    """
    terms = read_terms(aspects) if isinstance(aspects, str) else tuple(aspects or ())
    settings = Settings(None if model is None else str(model), min_score, terms, any_language)

    def analyze(columns: Iterator[pd.Series]) -> Iterator[pd.DataFrame]:
        from spacy_absa.analysis.analyzer import shared_analyzer  # The driver needs no model.

        analyzer = shared_analyzer(settings)
        for column in columns:
            reviews = [Review(text, {}) for text in column.fillna("")]
            for review in reviews:
                check_length(review.text, f"The review that starts {review.text[:40]!r}")
            results = [
                (result["aspects"], result["opinions"], result.get("skipped"))
                for batch in batches_of(reviews)
                for result in analyzer([review.text for review in batch])
            ]
            yield pd.DataFrame(results, columns=["aspects", "opinions", "skipped"], dtype=object)

    texts = frame[text_column] if isinstance(text_column, str) else text_column
    udf = functions.pandas_udf(analyze, RESULT_SCHEMA)  # type: ignore[call-overload]
    # Otherwise the optimizer may copy the call into a later filter, and run the model twice.
    return frame.withColumn(output_column, udf.asNondeterministic()(texts.cast("string")))
