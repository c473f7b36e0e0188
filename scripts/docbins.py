"""Records to and from DocBin files."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import DocBin

from spacy_absa.corpora import Record, to_doc
from spacy_absa.files import atomic_output
from spacy_absa.tokenization import split_run_ons


@cache
def english() -> Language:
    return split_run_ons(spacy.blank("en"))


def write_records(records: Iterable[Record], path: Path) -> None:
    docs = DocBin(attrs=["ORTH"], docs=(to_doc(record, english()) for record in records))
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_output(path) as temporary:
        docs.to_disk(temporary)
    print(f"{path}: {len(docs):,} texts, {sum(map(len, docs.tokens)):,} tokens")
