"""Two passes over the reviews. Only when all are counted is it known which aspects to describe."""

import gzip
import json
import weakref
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile

from spacy_absa.analysis.grouping import Mention, mentions
from spacy_absa.analysis.report.groups import GroupColumn
from spacy_absa.analysis.report.page import render_page
from spacy_absa.analysis.report.summary import Census, Review, Summary
from spacy_absa.analysis.report.themes import read_themes
from spacy_absa.analysis.results import Result
from spacy_absa.files import atomic_output

_BATCH_REVIEWS = 100


class ReportBuilder:
    """Takes results one at a time, and keeps them in a temporary file rather than in memory.

    `group_by` names a column to compare by, and `categories` a table of terms and their themes.
    """

    def __init__(
        self, title: str, group_by: str | None = None, categories: Path | None = None
    ) -> None:
        self.title = title
        self._themes = None if categories is None else read_themes(categories)
        self._column = None if group_by is None else GroupColumn(group_by)
        self._census = Census()
        self._batch: list[Review] = []
        self._spool = TemporaryFile("a+b")  # noqa: SIM115 (it lives as long as the builder)
        weakref.finalize(self, self._spool.close)

    def add(self, result: Result) -> None:
        group = self._column.add(result["meta"]) if self._column else ""
        found = mentions(result)
        self._census.add(result, found)
        if found:
            self._batch.append(Review(result["row"], result["text"], group, found))
            if len(self._batch) == _BATCH_REVIEWS:
                self._save_batch()

    def write(self, path: Path) -> None:
        """Write the page for the results so far, whole or not at all."""
        groups = self._column.groups() if self._column else None
        summary = Summary(self._census, groups, self._themes)
        for review in self._saved_reviews():
            summary.add(review)
        page = render_page(self.title, summary)
        with atomic_output(path) as temporary:
            # JSON can hold half of an emoji, and UTF-8 can't.
            temporary.write_text(page, encoding="utf-8", errors="xmlcharrefreplace")

    def _save_batch(self) -> None:
        self._spool.write(gzip.compress(json.dumps(self._batch).encode() + b"\n", compresslevel=1))
        self._batch.clear()

    def _saved_reviews(self) -> Iterator[Review]:
        self._save_batch()
        self._spool.seek(0)
        with gzip.GzipFile(fileobj=self._spool, mode="rb") as batches:
            for batch in batches:
                for row, text, group, found in json.loads(batch):
                    yield Review(row, text, group, [Mention(*fields) for fields in found])


def title_from(path: Path) -> str:
    """A heading from a file's name: "Hotel reviews" for hotel_reviews.csv.gz."""
    words = Path(path.name.removesuffix(".gz")).stem.replace("_", " ")
    return words[:1].upper() + words[1:]
