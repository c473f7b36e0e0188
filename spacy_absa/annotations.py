"""How spans, scores and links live on a Doc. No other module knows.

Each role is a SpanGroup with its probabilities in `attrs["scores"]`. The expressions' group also
holds the links, as indices into the three groups, because `attrs` survive DocBin, bytes and pickle.
A missing group means "not annotated"; an empty one means "none here".
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Span, SpanGroup

ASPECTS_KEY = "aspects"
FORMAT_VERSION = 1
NO_SPAN = -1


class RoleKeys(NamedTuple):
    """Where in `Doc.spans` the roles of an opinion live, in the order that they are extracted."""

    expressions: str = "expressions"
    targets: str = "targets"
    holders: str = "holders"


DEFAULT_KEYS = RoleKeys()


class Opinion(NamedTuple):
    """Who (`holder`) feels what (`expression`, `polarity`) about which thing (`target`)."""

    holder: Span | None
    target: Span | None
    expression: Span
    polarity: str
    score: float = 1.0


class Link(NamedTuple):
    """An opinion as indices into the three groups, with `NO_SPAN` for an empty role."""

    expression: int
    target: int
    holder: int
    score: float = 1.0


def set_spans(
    doc: Doc, key: str, spans: Iterable[Span], scores: Iterable[float] | None = None
) -> None:
    """Write one group. Gold spans need no scores."""
    attrs = {} if scores is None else {"scores": list(scores)}
    doc.spans[key] = SpanGroup(doc, name=key, spans=list(spans), attrs=attrs)


def get_scores(group: SpanGroup) -> list[float]:
    """One probability for each span; spans that were stored without any count as certain."""
    return list(group.attrs.get("scores", [1.0] * len(group)))


def set_gaps(group: SpanGroup, gaps: Mapping[int, Sequence[tuple[int, int]]]) -> None:
    """Record the character ranges that discontinuous gold spans skip, by index in the group."""
    group.attrs["gaps"] = [[index, *gap] for index, ranges in gaps.items() for gap in ranges]


def get_gaps(group: SpanGroup) -> dict[int, list[tuple[int, int]]]:
    """The character ranges that each discontinuous span of the group skips."""
    gaps: dict[int, list[tuple[int, int]]] = {}
    for index, start, end in group.attrs.get("gaps", ()):
        gaps.setdefault(index, []).append((start, end))
    return gaps


def set_links(doc: Doc, links: Iterable[Link], keys: RoleKeys = DEFAULT_KEYS) -> None:
    """Link the spans of groups that are already on the Doc."""
    doc.spans[keys.expressions].attrs["links"] = {
        "version": FORMAT_VERSION,
        "keys": list(keys),
        "sizes": _group_sizes(doc, keys),
        "rows": [list(link) for link in links],
    }


def get_links(doc: Doc, keys: RoleKeys = DEFAULT_KEYS) -> list[Link]:
    """The stored links. Raises ValueError where they were lost, rather than return none."""
    group = doc.spans.get(keys.expressions)
    stored = None if group is None else group.attrs.get("links")
    if stored is None:
        raise ValueError(
            "This Doc has no opinion links. Run the 'absa_stepwise_holder' component on it, or "
            "write them with spacy_absa.set_opinions. If it had them, they were dropped by "
            "Doc.from_docs, Doc.to_json, Span.as_doc or an augmenter: read the opinions before "
            "that step, or store Docs with DocBin or Doc.to_bytes."
        )
    if stored["version"] > FORMAT_VERSION:
        raise ValueError(
            f"This Doc's opinions have format {stored['version']}, and this spacy-absa reads up "
            f"to format {FORMAT_VERSION}. Upgrade spacy-absa."
        )
    if list(stored["sizes"]) != _group_sizes(doc, keys):
        raise ValueError(
            f"Spans were added to or removed from {list(keys)} after they were linked. "
            "Edit the list of opinions instead, and write it with spacy_absa.set_opinions."
        )
    return [Link(*row) for row in stored["rows"]]


def set_opinions(
    doc: Doc,
    opinions: Iterable[Opinion],
    *,
    keys: RoleKeys = DEFAULT_KEYS,
    annotates_targets: bool = True,
    annotates_holders: bool = True,
) -> None:
    """Write opinions onto a Doc, as training data.

    Switch off a role that the data doesn't annotate, so that its absence teaches nothing.
    """
    # For each role: (start, end, label) -> index in its group.
    indices: list[dict[tuple[int, int, str], int]] = [{}, {}, {}]

    def index(role: int, span: Span | None, label: str) -> int:
        if span is None:
            return NO_SPAN
        if span.doc is not doc or not len(span):
            raise ValueError(f"The span {span.text!r} must be a non-empty part of the same Doc.")
        return indices[role].setdefault((span.start, span.end, label), len(indices[role]))

    links = [
        Link(
            index(0, opinion.expression, opinion.polarity),
            index(1, opinion.target, "target"),
            index(2, opinion.holder, "holder"),
            opinion.score,
        )
        for opinion in opinions
    ]
    annotated = (True, annotates_targets, annotates_holders)
    for key, spans, is_annotated in zip(keys, indices, annotated, strict=True):
        if is_annotated:
            set_spans(doc, key, [Span(doc, *span) for span in spans])
        elif spans:
            raise ValueError(f"The opinions have {key}, but that role is marked as not annotated.")
        else:
            doc.spans.pop(key, None)
    set_links(doc, dict.fromkeys(links), keys)


def has_opinions(doc: Doc) -> bool:
    """Whether the Doc was annotated with opinions, even if none were found."""
    return _keys_in_use(doc).expressions in doc.spans


def get_opinions(doc: Doc) -> list[Opinion]:
    """The value of `doc._.opinions`."""
    keys = _keys_in_use(doc)
    links = get_links(doc, keys)
    expressions, targets, holders = (_checked_spans(doc, key) for key in keys)
    return [
        Opinion(
            holder=None if link.holder == NO_SPAN else holders[link.holder],
            target=None if link.target == NO_SPAN else targets[link.target],
            expression=expressions[link.expression],
            polarity=expressions[link.expression].label_,
            score=link.score,
        )
        for link in links
    ]


def _keys_in_use(doc: Doc) -> RoleKeys:
    linked = (group.attrs["links"] for group in doc.spans.values() if "links" in group.attrs)
    return next((RoleKeys(*stored["keys"]) for stored in linked), DEFAULT_KEYS)


def _group_sizes(doc: Doc, keys: RoleKeys) -> list[int]:
    return [len(doc.spans.get(key, ())) for key in keys]


def _checked_spans(doc: Doc, key: str) -> list[Span]:
    """Retokenizing leaves a group's token indices stale, so that spans read the wrong words."""
    spans = list(doc.spans.get(key, ()))
    for span in spans:
        if (
            span.end > len(doc)
            or doc[span.start].idx != span.start_char
            or doc[span.end - 1].idx + len(doc[span.end - 1]) != span.end_char
        ):
            raise ValueError(
                "This Doc was retokenized after its opinions were found. Put "
                "'absa_stepwise_holder' after any component that merges or splits tokens."
            )
    return spans


if not Doc.has_extension("opinions"):
    Doc.set_extension("opinions", getter=get_opinions)
