"""The one kind of record that every reader yields."""

from collections.abc import Iterable
from dataclasses import dataclass, field

POSITIVE, NEGATIVE, NEUTRAL, CONFLICT = "positive", "negative", "neutral", "conflict"


@dataclass(frozen=True, order=True)
class Mention:
    """Character offsets. A discontinuous span is its hull, plus the ranges that it skips."""

    start: int
    end: int
    gaps: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, order=True)
class Aspect:
    span: Mention
    polarity: str


@dataclass(frozen=True)
class Judgement:
    """One opinion. An expression with two targets is two judgements."""

    expression: Mention
    polarity: str
    target: Mention | None = None
    holder: Mention | None = None


@dataclass(frozen=True)
class Record:
    """A labelled text. `None` means "not annotated", and an empty tuple "none here"."""

    text: str
    aspects: tuple[Aspect, ...] | None = None
    opinions: tuple[Judgement, ...] | None = None
    annotates_targets: bool = False
    annotates_holders: bool = False
    path: str = field(default="", compare=False)
    line: int = field(default=0, compare=False)


def aspects_of(
    judgements: Iterable[Judgement], others: Iterable[Aspect] = ()
) -> tuple[Aspect, ...]:
    """One aspect for each explicit target, and for each of `others`, in the order of the text."""
    targets = [Aspect(each.target, each.polarity) for each in judgements if each.target]
    return merge_aspects([*targets, *others])


def merge_aspects(aspects: Iterable[Aspect]) -> tuple[Aspect, ...]:
    """One aspect for each span: neutral yields to a polar label, and opposites give conflict."""
    polarities: dict[Mention, set[str]] = {}
    for aspect in aspects:
        polarities.setdefault(aspect.span, set()).add(aspect.polarity)
    return tuple(Aspect(span, _overall(polarities[span])) for span in sorted(polarities))


def _overall(polarities: set[str]) -> str:
    polar = polarities - {NEUTRAL} or polarities
    return next(iter(polar)) if len(polar) == 1 else CONFLICT
