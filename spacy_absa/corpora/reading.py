"""Read a labelled file, or a folder of them, in any format."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from spacy_absa.corpora.checks import check_labels, check_record, count_labels, settled
from spacy_absa.corpora.formats import FORMATS, detect_format
from spacy_absa.corpora.labels import words_for_numbers
from spacy_absa.corpora.record import Record
from spacy_absa.corpora.source import Source
from spacy_absa.errors import InputError

logger = logging.getLogger(__name__)


def read_corpus(
    path: str | Path, format: str | None = None, *, notify: Callable[[str], object] = logger.warning
) -> list[Record]:
    """The records of a file, or of each file under a folder. The content tells the format.

    Raises one InputError that lists every problem. `notify` hears of whatever was repaired or
    left out, with counts.
    """
    if format is not None and format not in FORMATS:
        raise InputError(f"There is no format {format!r}. Use one of: {', '.join(FORMATS)}.")
    found: dict[Source, list[Record]] = {Source(file): [] for file in _files(Path(path))}
    failures: dict[Source, str] = {}

    @contextmanager
    def failure_kept(source: Source) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            failures.setdefault(source, str(error))

    for source in found:
        with failure_kept(source):
            found[source] = _read_file(source, format)
    counts = count_labels(found)
    problems: list[str] = []
    for source in found:
        if source not in failures:
            with failure_kept(source):
                check_labels(source, counts)
        problems += filter(None, [*source.problems(), failures.get(source)])
    if problems:
        heading = [f"{len(problems):,} problems in {path}:"] if len(problems) > 1 else []
        raise InputError("\n".join([*heading, *problems]))

    if renamed := words_for_numbers(counts):
        notify(f"{path}: read the labels -1, 0 and 1 as negative, neutral and positive")
    records = []
    for source, unsettled in found.items():
        for record in unsettled:
            with source.at(record.line):
                records.append(settled(record, renamed, source))
        for notice in source.notices():
            notify(notice)
    if not any(record.aspects or record.opinions for record in records):
        raise InputError(f"{path}: no aspect or opinion is labelled in it. Label some first.")
    return records


def _read_file(source: Source, name: str | None) -> list[Record]:
    format = FORMATS[name or detect_format(source)]
    records = []
    for record in list(format.read(source)):
        with source.at(record.line):
            if record.text.strip():
                check_record(record, source, allow_overlaps=format.allows_overlaps)
                records.append(record)
            else:
                source.notice("blank texts, left out")
    return records


def _files(path: Path) -> list[Path]:
    """Without what lies beside data: notes, hidden files, and Excel's lock files."""
    if not path.is_dir():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if file.is_file()
        and file.stem.upper() not in ("README", "LICENSE", "LICENCE")
        and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
    )
