"""Records as Docs, and back."""

from collections.abc import Iterable
from itertools import pairwise

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from spacy_absa.annotations import (
    ASPECTS_KEY,
    DEFAULT_KEYS,
    NO_SPAN,
    Opinion,
    get_gaps,
    get_links,
    set_gaps,
    set_opinions,
    set_spans,
)
from spacy_absa.corpora.record import Aspect, Judgement, Mention, Record


def to_doc(record: Record, nlp: Language) -> Doc:
    """A Doc with the record's labels. Tokens are split wherever a gold boundary needs it."""
    aspects, opinions = record.aspects or (), record.opinions or ()
    roles = dict(zip((ASPECTS_KEY, *DEFAULT_KEYS), record.roles().values(), strict=True))
    doc = _tokenize(record.text, nlp, [each for role in roles.values() for each in role])

    def span(mention: Mention, label: str = "") -> Span:
        found = doc.char_span(mention.start, mention.end, label)
        if found is None:
            raise ValueError(f"{mention} must start and end on a word of {record.text[:60]!r}.")
        return found

    if record.aspects is not None:
        set_spans(doc, ASPECTS_KEY, [span(aspect.span, aspect.polarity) for aspect in aspects])
    if record.opinions is not None:
        linked = [
            Opinion(
                holder=span(opinion.holder) if opinion.holder else None,
                target=span(opinion.target) if opinion.target else None,
                expression=span(opinion.expression),
                polarity=opinion.polarity,
            )
            for opinion in opinions
        ]
        set_opinions(
            doc,
            linked,
            annotates_targets=record.annotates_targets,
            annotates_holders=record.annotates_holders,
        )
    for key, mentions in roles.items():
        if gaps := {(each.start, each.end): each.gaps for each in mentions if each.gaps}:
            hulls = enumerate((each.start_char, each.end_char) for each in doc.spans[key])
            set_gaps(doc.spans[key], {index: gaps[hull] for index, hull in hulls if hull in gaps})
    return doc


def from_doc(doc: Doc) -> Record:
    """The labels on a Doc. Raises ValueError if it has expressions whose links were lost."""
    aspects = None
    if (group := doc.spans.get(ASPECTS_KEY)) is not None:
        aspects = tuple(map(Aspect, _mentions(group), (span.label_ for span in group)))
    if DEFAULT_KEYS.expressions not in doc.spans:
        return Record(doc.text, aspects)
    expressions, targets, holders = (
        _mentions(doc.spans[key]) if key in doc.spans else [] for key in DEFAULT_KEYS
    )
    opinions = tuple(
        Judgement(
            expression=expressions[link.expression],
            polarity=doc.spans[DEFAULT_KEYS.expressions][link.expression].label_,
            target=None if link.target == NO_SPAN else targets[link.target],
            holder=None if link.holder == NO_SPAN else holders[link.holder],
        )
        for link in get_links(doc)
    )
    annotated = (DEFAULT_KEYS.targets in doc.spans, DEFAULT_KEYS.holders in doc.spans)
    return Record(doc.text, aspects, opinions, *annotated)


def _mentions(group: SpanGroup) -> list[Mention]:
    gaps = get_gaps(group)
    return [
        Mention(span.start_char, span.end_char, tuple(gaps.get(index, ())))
        for index, span in enumerate(group)
    ]


def _tokenize(text: str, nlp: Language, mentions: Iterable[Mention]) -> Doc:
    doc = nlp.make_doc(text)
    cuts = {
        offset
        for mention in mentions
        if doc.char_span(mention.start, mention.end) is None
        for offset in (mention.start, mention.end)
    }
    if not cuts:
        return doc
    # Built anew, because the retokenizer would write a dependency parse onto the Doc.
    words: list[str] = []
    spaces, norms = [], {}
    for token in doc:
        start, end = token.idx, token.idx + len(token)
        edges = [start, *(offset for offset in range(start + 1, end) if offset in cuts), end]
        if len(edges) == 2:
            norms[len(words)] = token.norm_
        words += [text[left:right] for left, right in pairwise(edges)]
        spaces += [False] * (len(edges) - 2) + [bool(token.whitespace_)]
    doc = Doc(nlp.vocab, words=words, spaces=spaces)
    for index, norm in norms.items():
        doc[index].norm_ = norm
    return doc
