"""What to run. Small and free of spaCy, so that it travels to workers in place of the model."""

import os
from dataclasses import dataclass
from pathlib import Path

from spacy_absa.errors import InputError
from spacy_absa.files import read_lines

# Also spaCy's own default limit. The longest real reviews are a fiftieth of it.
MAX_TEXT_CHARS = 1_000_000


@dataclass(frozen=True)
class Settings:
    model: str | None = None  # For spacy.load; None is the bundled model.
    min_score: float = 0.0
    aspects: tuple[str, ...] = ()
    any_language: bool = False
    gpu_id: int = -1


def check_length(text: str, place: str) -> None:
    if len(text) > MAX_TEXT_CHARS:
        raise InputError(
            f"{place}: the text has {len(text):,} characters, and the limit for one review is "
            f"{MAX_TEXT_CHARS:,}. Split or remove it."
        )


def terms_file(option: str | None) -> Path | None:
    """The file that `--aspects` names, unless it is the list itself."""
    if option is None:
        return None
    # Unlike Path's method, this takes a list that is too long to be a file's name.
    is_file = os.path.isfile(option)  # noqa: PTH113
    return Path(option) if is_file or option.lower().endswith((".txt", ".csv")) else None


def read_terms(option: str | None) -> tuple[str, ...]:
    """The terms of `--aspects`, which commas, semicolons, tabs or a file's lines separate."""
    if option is None:
        return ()
    path = terms_file(option)
    listed = "\n".join(read_lines(path)) if path else option
    lines = listed.translate(str.maketrans(",;\t", "\n\n\n")).splitlines()
    terms = tuple(filter(None, (" ".join(line.strip(' "').split()) for line in lines)))
    if not terms:
        raise InputError(f'--aspects {option!r} holds no terms. List some, as in "room,staff".')
    return terms
