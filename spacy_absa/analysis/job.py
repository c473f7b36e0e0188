"""One run of `spacy-absa analyze`: check everything, then read, analyse, save and sum up."""

import sys
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console
from tqdm import tqdm

from spacy_absa.analysis.display import show_result, show_summary
from spacy_absa.analysis.grouping import AspectTally
from spacy_absa.analysis.report import ReportBuilder, title_from
from spacy_absa.analysis.results import Result
from spacy_absa.analysis.reviews import STANDARD_INPUT, read_reviews
from spacy_absa.analysis.runner import BATCH_REVIEWS, analyze_reviews
from spacy_absa.analysis.settings import Settings
from spacy_absa.analysis.text_column import find_column
from spacy_absa.analysis.writers import to_json, write_results
from spacy_absa.files import atomic_output
from spacy_absa.terminal import printable

_MAX_HIGHLIGHTED = 20


@dataclass
class Job:
    source: Path
    settings: Settings
    text_columns: Sequence[str] = ()
    output: Path | None = None
    report: Path | None = None
    group_by: str | None = None
    categories: Path | None = None
    n_process: int = 1

    def run(self) -> None:
        total = self._survey()
        is_typed = self.source == STANDARD_INPUT and sys.stdin.isatty()
        is_shown = sys.stdout.isatty()
        reviews = read_reviews(self.source, self.text_columns, _note if total is None else str)
        tally, counts = AspectTally(), Counter[str]()
        with ExitStack() as stack:
            collectors: list[AspectTally | ReportBuilder] = [tally] if is_shown else []
            if self.report:
                page = stack.enter_context(atomic_output(self.report))
                is_named = self.source != STANDARD_INPUT
                title = title_from(self.source.resolve()) if is_named else "Reviews"
                builder = ReportBuilder(title, self.group_by, self.categories)
                collectors.append(builder)

            def collected(results: Iterable[Result]) -> Iterator[Result]:
                for result in results:
                    counts.update(reviews=1, foreign="skipped" in result)
                    for collector in collectors:
                        collector.add(result)
                    yield result

            results = analyze_reviews(
                reviews,
                self.settings,
                n_process=1 if is_typed else self.n_process,
                batch_size=1 if is_typed else BATCH_REVIEWS,
            )
            stack.enter_context(closing(results))
            with _progress(collected(results), total, hidden=is_typed) as progress:
                few = self._deliver(progress, is_typed=is_typed)
            if self.report:
                builder.write(page)
        for result in few:
            show_result(Console(), result)
        if is_shown and not few and not is_typed:
            show_summary(Console(), tally)
        self._conclude(counts)

    def _survey(self) -> int | None:
        """Read a file through once, which is quick, so that no bad row ends a run hours in."""
        if self.source == STANDARD_INPUT or self.source.is_fifo() or self.source.is_char_device():
            total, columns = None, {}
        else:
            total, columns = 0, dict[str, object]()
            for review in read_reviews(self.source, self.text_columns, _note):
                total += 1
                columns.update(review.meta)
        if self.group_by is not None and total:
            self.group_by = find_column(self.group_by, list(columns), str(self.source))
        if (total or 0) > BATCH_REVIEWS and sys.stdout.isatty() and not self._saved():
            _note("Only a summary will be shown. To keep the results, add -o or --report.")
        return total

    def _deliver(self, results: Iterable[Result], *, is_typed: bool) -> list[Result]:
        """Send the results where they go, and return them if they are few enough to show."""
        if self.output:
            write_results(results, self.output)
        elif not sys.stdout.isatty():
            # Bytes, since a pipe's encoding follows the locale.
            sys.stdout.buffer.writelines(f"{to_json(result)}\n".encode() for result in results)
        elif is_typed:
            _note("Type a review and press Enter. Ctrl-D ends.")
            for result in results:
                show_result(Console(), result)
        else:
            last = deque(results, maxlen=_MAX_HIGHLIGHTED + 1)
            return list(last) if len(last) <= _MAX_HIGHLIGHTED else []
        return []

    def _conclude(self, counts: Counter[str]) -> None:
        sys.stdout.flush()
        _note(f"Read {counts['reviews']:,} review{'' if counts['reviews'] == 1 else 's'}.")
        if counts["foreign"]:
            _note(
                f"Skipped {counts['foreign']:,} that are not in the model's language. "
                "--any-language analyses those too."
            )
        for path in self._saved():
            _note(f"Wrote {path}")

    def _saved(self) -> list[Path]:
        return [path for path in (self.output, self.report) if path]


def _progress(results: Iterable[Result], total: int | None, *, hidden: bool) -> "tqdm[Result]":
    """A bar on a terminal, and a line every half minute in a log."""
    seconds = 0.5 if sys.stderr.isatty() else 30
    return tqdm(
        results,
        total=total,
        unit=" reviews",
        delay=seconds,
        mininterval=seconds,
        maxinterval=60,
        smoothing=0.05,
        leave=False,
        disable=hidden,
    )


def _note(message: str) -> None:
    print(printable(message), file=sys.stderr)
