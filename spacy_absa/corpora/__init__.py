"""Labelled data: every format is read into Records, which become Docs."""

from spacy_absa.corpora.docs import from_doc, to_doc
from spacy_absa.corpora.reading import read_corpus
from spacy_absa.corpora.record import Aspect, Judgement, Mention, Record, aspects_of
from spacy_absa.corpora.summary import summarize

__all__ = [
    "Aspect",
    "Judgement",
    "Mention",
    "Record",
    "aspects_of",
    "from_doc",
    "read_corpus",
    "summarize",
    "to_doc",
]
