"""spaCy's DocBin, as `convert` writes it."""

from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_absa.corpora.docs import from_doc
from spacy_absa.corpora.offsets import mention_at
from spacy_absa.corpora.record import Aspect, Judgement, Mention, Record
from spacy_absa.corpora.source import Problem, Source
from spacy_absa.errors import InputError


def read_docbin(source: Source) -> Iterator[Record]:
    source.counts = "Doc"
    for number, doc in enumerate(_docs(source), 1):
        with source.at(number):
            try:
                record = from_doc(doc)
            except (ValueError, LookupError) as error:
                raise Problem(str(error)) from error
            yield _checked(record, source)


def _docs(source: Source) -> list[Doc]:
    try:
        source.check_unpacked_size()
        return list(DocBin().from_bytes(source.data).get_docs(Vocab()))
    except InputError:
        raise
    except Exception as error:  # spaCy lets the errors of zlib, msgpack and numpy through.
        raise InputError(f"{source.path}: not a whole .spacy file. Write it again.") from error


def _checked(record: Record, source: Source) -> Record:
    """Docs that others made may have unlabelled spans, or spans that end in space."""

    def trim(span: Mention) -> Mention:
        return replace(mention_at(record.text, span.start, span.end), gaps=span.gaps)

    aspects = record.aspects and tuple(
        Aspect(trim(each.span), source.polarity(each.polarity)) for each in record.aspects
    )
    opinions = record.opinions and tuple(
        Judgement(
            trim(each.expression),
            source.polarity(each.polarity),
            each.target and trim(each.target),
            each.holder and trim(each.holder),
        )
        for each in record.opinions
    )
    return replace(record, aspects=aspects, opinions=opinions, line=source.place.line)
