"""doccano's JSONL exports of sequence labelling, with or without relations."""

from collections.abc import Hashable, Iterator
from typing import Any

from spacy_absa.corpora.json_items import field, json_items, label_field
from spacy_absa.corpora.marks import Mark, Relation, Task, records_of
from spacy_absa.corpora.record import Record
from spacy_absa.corpora.source import Problem, Source, quote

SPAN_KEYS = ("entities", "label", "labels")


def read_doccano(source: Source) -> Iterator[Record]:
    tasks = []
    for line, item in json_items(source):
        with source.at(line):
            text = field(item, "data", str, "") or field(item, "text", str)
            key = next((key for key in SPAN_KEYS if key in item), "label")
            marks = dict(_mark(index, span) for index, span in enumerate(field(item, key, list)))
            relations = [
                Relation(
                    field(each, "from_id", int),
                    field(each, "to_id", int),
                    label_field(each, "type"),
                )
                for each in field(item, "relations", list, [])
            ]
            if not marks:  # The export doesn't say whether anyone has read the text.
                source.notice("texts with no spans, read as holding no aspect or opinion")
            tasks.append(Task(line, text, marks, relations))
    return records_of(tasks, "UTF-16 units", source)


def _mark(index: int, span: Any) -> tuple[Hashable, Mark]:
    match span:
        case [int(start), int(end), str() | int() | float() as label]:
            return index, Mark(start, end, [str(label)])
        case dict():
            start, end = field(span, "start_offset", int), field(span, "end_offset", int)
            return field(span, "id", int, index), Mark(start, end, [label_field(span, "label")])
    raise Problem(f"{quote(span)} is not a span. Export a sequence labelling project.")
