"""Records as JSON Lines, which write and read several times faster than a DocBin of short Docs."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from pydantic import TypeAdapter
from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from spacy_absa.corpora import Record, to_doc
from spacy_absa.files import atomic_output

_RECORD = TypeAdapter(Record)


def write_jsonl(records: Iterable[Record], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_output(path) as temporary, temporary.open("wb") as file:
        for record in records:
            file.write(_RECORD.dump_json(record, exclude={"path", "line"}) + b"\n")


def read_jsonl(path: Path) -> Iterator[Record]:
    with path.open("rb") as file:
        yield from map(_RECORD.validate_json, file)


@registry.readers("distill.Records.v1")
def make_reader(path: str) -> Callable[[Language], Iterator[Example]]:
    def read(nlp: Language) -> Iterator[Example]:
        for record in read_jsonl(Path(path)):
            yield Example(nlp.make_doc(record.text), to_doc(record, nlp))

    return read
