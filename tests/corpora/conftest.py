import json
from typing import NamedTuple

import pytest

from spacy_absa.corpora import read_corpus
from spacy_absa.errors import InputError


class Read(NamedTuple):
    """What a file gave, with spans as their words."""

    records: list
    notices: list

    @property
    def aspects(self):
        return [
            (_words(record, aspect.span), aspect.polarity)
            for record in self.records
            for aspect in record.aspects or ()
        ]

    @property
    def opinions(self):
        return [
            (*(_words(record, span) for span in (o.holder, o.target, o.expression)), o.polarity)
            for record in self.records
            for o in record.opinions or ()
        ]

    @property
    def starts(self):
        return [aspect.span.start for record in self.records for aspect in record.aspects]


def _words(record, span):
    return span and record.text[span.start : span.end]


@pytest.fixture
def read(tmp_path):
    """Read text, bytes, or a list of objects as JSON Lines."""

    def read(content, name="data.txt", format=None):
        if isinstance(content, list):
            content = "".join(json.dumps(item) + "\n" for item in content)
        path, notices = tmp_path / name, []
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Read(read_corpus(path, format, notify=notices.append), notices)

    return read


@pytest.fixture
def problems(read, tmp_path):
    """The lines of the error that a file gives, without its heading and folder."""

    def problems(*args, **kwargs):
        with pytest.raises(InputError) as caught:
            read(*args, **kwargs)
        lines = str(caught.value).replace(f"{tmp_path}/", "").splitlines()
        return lines[1:] or lines

    return problems
