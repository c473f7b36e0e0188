"""Prodigy's `db-out` of `ner.manual`, `spans.manual` and `rel.manual`."""

from collections.abc import Hashable, Iterator
from typing import Any

from spacy_absa.corpora.json_items import field, json_items, label_field
from spacy_absa.corpora.marks import Mark, Relation, Task, records_of
from spacy_absa.corpora.record import Record
from spacy_absa.corpora.source import Source


def read_prodigy(source: Source) -> Iterator[Record]:
    tasks = []
    for line, item in json_items(source):
        with source.at(line):
            if field(item, "answer", str, "accept") == "accept":
                tasks.append(_task(line, item))
            else:
                source.notice("tasks that were rejected or ignored, left out")
    return records_of(tasks, "code points", source)


def _task(line: int, item: Any) -> Task:
    marks: dict[Hashable, Mark] = {}

    def add(span: Any) -> Hashable:
        """Relations repeat their spans in full, and may end on tokens that are in no span."""
        ends = field(span, "start", int), field(span, "end", int)
        mark = marks.setdefault(ends, Mark(*ends, term=field(span, "text", str, "")))
        if (label := label_field(span, "label")) and label not in mark.labels:
            mark.labels.append(label)
        return ends

    for span in field(item, "spans", list, []):
        add(span)
    relations = [
        Relation(
            add(field(each, "head_span", dict)),
            add(field(each, "child_span", dict)),
            label_field(each, "label"),
        )
        for each in field(item, "relations", list, [])
    ]
    return Task(line, field(item, "text", str), marks, relations)
