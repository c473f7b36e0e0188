"""From an annotation tool's labelled spans and relations, to aspects and opinions."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from spacy_absa.corpora.counting import UNITS, Unit, likeliest_unit, to_code_points
from spacy_absa.corpora.labels import STANDARD_LABELS, Role, normal_label, split_role
from spacy_absa.corpora.offsets import is_at, mention_at, mention_of
from spacy_absa.corpora.record import (
    Aspect,
    Judgement,
    Mention,
    Record,
    target_aspects,
    with_roles_of_file,
)
from spacy_absa.corpora.source import Problem, Source, quote


@dataclass
class Mark:
    """A span as the tool wrote it. Its labels may name a role, a polarity or both."""

    start: int
    end: int
    labels: list[str] = field(default_factory=list)
    term: str = ""


class Relation(NamedTuple):
    origin: Hashable
    destination: Hashable
    label: str


class Task(NamedTuple):
    line: int
    text: str
    marks: dict[Hashable, Mark]
    relations: list[Relation]


class _Scheme(NamedTuple):
    """What only the whole file tells."""

    unit: Unit
    bare_role: Role  # Of a span whose label is a polarity alone.
    relations_are_graded: bool


@dataclass(eq=False)
class _Span:
    mention: Mention
    words: str
    role: Role | None
    polarity: str
    # Of an expression: the spans that it is linked to, each with its relation's polarity.
    links: list[tuple["_Span", str]] = field(default_factory=list)


def records_of(tasks: list[Task], usual_unit: Unit, source: Source) -> Iterator[Record]:
    scheme = _scheme(tasks, usual_unit)
    if scheme.unit != usual_unit:
        source.notice(f"files whose offsets count {scheme.unit}, not the usual {usual_unit}")
    records = []
    for task in tasks:
        with source.at(task.line):
            aspects, opinions = _labels(_spans(task, scheme, source), source)
            records.append(Record(task.text, aspects, opinions, line=task.line))
    return with_roles_of_file(records)


def _scheme(tasks: list[Task], usual_unit: Unit) -> _Scheme:
    marks = [(task.text, mark) for task in tasks for mark in task.marks.values()]
    unchecked = [(text, mark.start, mark.end) for text, mark in marks if not mark.term]
    relations = {relation.label for task in tasks for relation in task.relations}
    roles = {split_role(label)[0] for _, mark in marks for label in mark.labels} - {None}
    grades = {rest for role, rest in map(split_role, relations) if rest and not role}
    are_expressions = "expression" not in roles and bool(relations)
    return _Scheme(
        likeliest_unit(unchecked, usual_unit),
        "expression" if are_expressions else "target",
        relations_are_graded=len(grades) > 1,
    )


def _spans(task: Task, scheme: _Scheme, source: Source) -> list[_Span]:
    spans: dict[Hashable, _Span] = {}
    for key, mark in task.marks.items():
        with source.at(task.line):
            spans[key] = _span(mark, task.text, scheme.unit, source)
    if len(spans) < len(task.marks):
        return []  # Its links would only give more errors for the same fault.
    if not all({origin, end} <= spans.keys() for origin, end, _ in task.relations):
        raise Problem("a relation points to a span that doesn't exist. Remove the relation.")
    # A relation named after a role says what its two ends are.
    for origin, destination, label in task.relations:
        ends = spans[origin], spans[destination]
        role, _ = split_role(label)
        if role in ("target", "holder") and role not in (ends[0].role, ends[1].role):
            ends[1].role = ends[1].role or role
            ends[0].role = ends[0].role or "expression"
    for span in spans.values():
        span.role = span.role or scheme.bare_role
    for origin, destination, label in task.relations:
        _link(spans[origin], spans[destination], label, scheme, source)
    return list(spans.values())


def _span(mark: Mark, text: str, unit: Unit, source: Source) -> _Span:
    mention = _mention(mark, text, unit)
    words = quote(text[mention.start : mention.end])
    parts = [split_role(label) for label in mark.labels]
    roles = {role for role, _ in parts if role}
    polarities = {source.polarity(rest) for _, rest in parts if rest}
    if len(roles) > 1 or len(polarities) > 1:
        raise Problem(f"{words} is {quote(mark.labels)}. Keep one role and one polarity.")
    return _Span(mention, words, next(iter(roles), None), next(iter(polarities), ""))


def _mention(mark: Mark, text: str, unit: Unit) -> Mention:
    if not mark.term:
        ends = to_code_points(text, mark.start, mark.end, unit)
        if ends is None:
            raise Problem(
                f"the offsets {mark.start} to {mark.end}, counted in {unit}, aren't a part of "
                f"{quote(text)}. Mark the span again."
            )
        return mention_at(text, *ends)
    for each in (unit, *UNITS):
        ends = to_code_points(text, mark.start, mark.end, each)
        if ends and is_at(mark.term, text, *ends):
            return mention_at(text, *ends)
    return mention_of(mark.term, text, mark.start, mark.end)


def _link(first: _Span, second: _Span, label: str, scheme: _Scheme, source: Source) -> None:
    """The direction doesn't matter: one end is the expression."""
    expression, other = (first, second) if first.role == "expression" else (second, first)
    if expression.role != "expression" or other.role == "expression":
        raise Problem(
            f"the relation from {first.words} to {second.words} must join an expression to a "
            'target or a holder. Label the spans "expression", "target" and "holder".'
        )
    role, rest = split_role(label)
    is_only_hint = not (role or expression.polarity or other.polarity or other.role == "holder")
    is_polarity = normal_label(rest) in STANDARD_LABELS or (
        bool(rest) and is_only_hint and scheme.relations_are_graded
    )
    expression.links.append((other, source.polarity(rest) if is_polarity else ""))


def _labels(spans: list[_Span], source: Source) -> tuple[tuple[Aspect, ...], tuple[Judgement, ...]]:
    linked = {other for span in spans for other, _ in span.links}
    aspects, opinions = [], []
    for span in spans:
        with source.at(source.place.line):
            if span.role == "expression":
                opinions += list(_judgements(span))
            elif span.role == "target" and span.polarity:
                aspects.append(Aspect(span.mention, span.polarity))
            elif span not in linked:
                fix = "Link it to one" + (
                    ", or give it a polarity" if span.role == "target" else ""
                )
                raise Problem(f"the {span.role} {span.words} has no expression. {fix}.")
    labelled = {aspect.span for aspect in aspects}
    aspects += [aspect for aspect in target_aspects(opinions) if aspect.span not in labelled]
    return tuple(aspects), tuple(opinions)


def _judgements(expression: _Span) -> Iterable[Judgement]:
    def linked(role: Role) -> list[tuple[_Span | None, str]]:
        return [link for link in expression.links if link[0].role == role] or [(None, "")]

    for (target, stated), (holder, held) in product(linked("target"), linked("holder")):
        polarity = stated or held or expression.polarity or (target.polarity if target else "")
        if not polarity:
            raise Problem(
                f"the expression {expression.words} has no polarity. Put one in its label "
                '("expression-positive"), in its target\'s, or on the relation.'
            )
        yield Judgement(
            expression.mention,
            polarity,
            target.mention if target else None,
            holder.mention if holder else None,
        )
