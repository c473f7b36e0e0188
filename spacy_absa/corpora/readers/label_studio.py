"""Label Studio's JSON and JSON-MIN exports. Only the first has relations."""

from collections.abc import Hashable, Iterator
from typing import Any

from spacy_absa.corpora.json_items import field, json_items
from spacy_absa.corpora.marks import Mark, Relation, Task, records_of
from spacy_absa.corpora.record import Record
from spacy_absa.corpora.source import Problem, Source

_BOOKKEEPING = ("annotator", "created_at", "updated_at")


def read_label_studio(source: Source) -> Iterator[Record]:
    tasks = []
    for line, item in json_items(source):
        with source.at(line):
            data = field(item, "data", dict, {})
            results = _chosen_results(item, source) if data else _minimal_results(item)
            if results is None:
                source.notice("tasks that were skipped or have no annotation, left out")
            else:
                tasks.append(_task(line, data or item, results, source))
    # Older versions count UTF-16 units, which a span's own text shows.
    return records_of(tasks, "code points", source)


def _chosen_results(task: Any, source: Source) -> list[Any] | None:
    annotations = field(task, "annotations", list, []) or field(task, "completions", list, [])
    done = [each for each in annotations if not field(each, "was_cancelled", bool, False)]
    if not done:
        return None
    if len(done) > 1:
        source.notice("tasks annotated more than once, read from the ground truth or the latest")
    chosen = max(
        reversed(done),
        key=lambda each: (bool(each.get("ground_truth")), str(each.get("updated_at", ""))),
    )
    return field(chosen, "result", list)


def _minimal_results(item: dict[str, Any]) -> list[Any] | None:
    """JSON-MIN has each control's values under its name, beside the task's data."""
    values = [
        value
        for control in item.values()
        if isinstance(control, list)
        for value in control
        if isinstance(value, dict)
    ]
    if not values and not item.get("annotation_id"):
        return None
    return [{"id": f"{each.get('start')}:{each.get('end')}", "value": each} for each in values]


def _task(line: int, data: dict[str, Any], results: list[Any], source: Source) -> Task:
    marks: dict[Hashable, Mark] = {}
    relations = []
    for index, result in enumerate(results):
        if field(result, "type", str, "") == "relation":
            labels = [str(label) for label in field(result, "labels", list, [])] or [""]
            ends = field(result, "from_id", str), field(result, "to_id", str)
            relations += [Relation(*ends, label) for label in labels]
            continue
        value = field(result, "value", dict)
        if "start" not in value or not {"labels", "choices", "rating"} & value.keys():
            source.notice("results that aren't labels on a span, left out")
            continue
        # A region's label and its per-region choice are two results with one id.
        mark = Mark(field(value, "start", int), field(value, "end", int))
        mark = marks.setdefault(field(result, "id", str, "") or index, mark)
        mark.term = mark.term or field(value, "text", str, "")
        labels = [*field(value, "labels", list, []), *field(value, "choices", list, [])]
        mark.labels += map(str, [*labels, *([value["rating"]] if "rating" in value else [])])
    names = [field(result, "to_name", str, "") for result in results]
    text = _text(data, names, [mark.term for mark in marks.values()])
    for mark in marks.values():
        if mark.term not in text:  # A line break in a region is exported as a backslash and n.
            mark.term = mark.term.replace("\\n", "\n")
    return Task(line, text, marks, relations)


def _text(data: dict[str, Any], names: list[str], terms: list[str]) -> str:
    """Which field was labelled is in the project's config, which the export leaves out."""
    texts = {
        key: value
        for key, value in data.items()
        if isinstance(value, str) and key not in _BOOKKEEPING
    }
    if not texts:
        raise Problem("this task's data has no text. Export a project that labels <Text>.")

    def evidence(key: str) -> tuple[int, bool, bool, int]:
        found = sum(term in texts[key] for term in terms)
        return found, key in names, key == "text", len(texts[key])

    return texts[max(texts, key=evidence)]
