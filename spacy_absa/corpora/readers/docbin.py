"""spaCy's DocBin, as `convert` writes it."""

from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_absa.corpora.docs import from_doc
from spacy_absa.corpora.record import Record
from spacy_absa.corpora.source import Problem, Source
from spacy_absa.errors import InputError


def read_docbin(source: Source) -> Iterator[Record]:
    """A Doc's number in the file stands for its line."""
    data = source.data
    try:
        docs = list(DocBin().from_bytes(data).get_docs(Vocab()))
    except Exception as error:  # spaCy lets the errors of zlib, msgpack and numpy through.
        raise InputError(f"{source.path}: not a whole .spacy file. Write it again.") from error
    for number, doc in enumerate(docs, 1):
        with source.at(number):
            try:
                record = from_doc(doc)
            except ValueError as error:
                raise Problem(str(error)) from error
            yield replace(record, line=number)
