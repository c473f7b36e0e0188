"""The one kind of record that every reader yields."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from spacy_absa.sides import mildest_first, side_of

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

    def roles(self) -> dict[str, list[Mention]]:
        """The spans of each role."""
        opinions = self.opinions or ()
        return {
            "aspects": [aspect.span for aspect in self.aspects or ()],
            "expressions": [opinion.expression for opinion in opinions],
            "targets": [opinion.target for opinion in opinions if opinion.target],
            "holders": [opinion.holder for opinion in opinions if opinion.holder],
        }


def with_roles_of_file(records: Sequence[Record]) -> Iterator[Record]:
    """For formats that don't say what was annotated: a role was, if any record has it."""
    found = {role for record in records for role, spans in record.roles().items() if spans}
    for record in records:
        yield replace(
            record,
            aspects=record.aspects if "aspects" in found else None,
            opinions=record.opinions if "expressions" in found else None,
            annotates_targets="targets" in found,
            annotates_holders="holders" in found,
        )


def aspects_of(judgements: Iterable[Judgement]) -> tuple[Aspect, ...]:
    """One aspect for each explicit target, in the order of the text."""
    return merge_aspects(target_aspects(judgements))


def target_aspects(judgements: Iterable[Judgement]) -> tuple[Aspect, ...]:
    """The explicit targets with their polarities, not yet merged."""
    return tuple(Aspect(each.target, each.polarity) for each in judgements if each.target)


def merge_aspects(aspects: Iterable[Aspect]) -> tuple[Aspect, ...]:
    """One aspect for each span: neutral yields to a polar label, and opposites give conflict."""
    polarities: dict[Mention, set[str]] = {}
    for aspect in aspects:
        polarities.setdefault(aspect.span, set()).add(aspect.polarity)
    return tuple(Aspect(span, _overall(polarities[span])) for span in sorted(polarities))


def _overall(polarities: set[str]) -> str:
    polar = {label for label in polarities if not label.startswith("neutr")} or polarities
    if len(polar) == 1:
        return polar.pop()
    is_one_sided = {side_of(label) for label in polar} in ({"positive"}, {"negative"})
    return mildest_first(polar)[-1] if is_one_sided else CONFLICT
