"""Read a labelled file, or a folder of them, in any format."""

import logging
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from spacy_absa.corpora.formats import READERS, detect_format
from spacy_absa.corpora.record import Record
from spacy_absa.corpora.source import Source
from spacy_absa.errors import InputError

logger = logging.getLogger(__name__)


def read_corpus(
    path: str | Path, format: str | None = None, *, notify: Callable[[str], object] = logger.warning
) -> list[Record]:
    """The records of a file, or of each file in a folder. The content tells the format.

    Raises one InputError that lists every problem. `notify` hears of whatever was repaired or
    left out, with counts.
    """
    if format is not None and format not in READERS:
        raise InputError(f"There is no format {format!r}. Use one of: {', '.join(READERS)}.")
    records, problems = [], []
    for file in _files(Path(path)):
        source = Source(file)
        try:
            found = list(READERS[format or detect_format(source)](source))
        except InputError as error:
            problems.append(str(error))
            continue
        problems += source.problems()
        for notice in source.notices():
            notify(notice)
        records += [_tidy(record, str(file)) for record in found]
    if problems:
        raise InputError("\n".join(problems))
    return records


def _tidy(record: Record, path: str) -> Record:
    opinions = record.opinions and tuple(dict.fromkeys(record.opinions))
    return replace(record, opinions=opinions, path=path)


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(
        file
        for file in path.iterdir()
        if file.is_file() and not file.name.startswith(".") and file.suffix.lower() != ".md"
    )
