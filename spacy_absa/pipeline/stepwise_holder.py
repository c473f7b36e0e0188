"""`absa_stepwise_holder`: expressions, targets and holders, linked into opinions."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from thinc.api import Model

from ..annotations import DEFAULT_KEYS, NO_SPAN, Link, RoleKeys, get_links, set_links, set_spans
from ..ml.stepwise import Opinions
from .base import AbsaPipe, Scorer
from .gold import DocWindows, Place, Problem

_ROLE_LABELS = ("", "target", "holder")  # An expression is labelled with its polarity.


@Language.factory(
    "absa_stepwise_holder",
    assigns=["doc.spans", "doc._.opinions"],
    default_config={
        "model": {"@architectures": "spacy_absa.PretrainedStepwiseHolder.v1", "name": "en_reviews"},
        "expressions_key": DEFAULT_KEYS.expressions,
        "targets_key": DEFAULT_KEYS.targets,
        "holders_key": DEFAULT_KEYS.holders,
        "scorer": {"@scorers": "spacy_absa.opinion_scorer.v1"},
    },
    default_score_weights={
        "expression_f": 0.0,
        "target_f": 0.0,
        "holder_f": 0.0,
        "triplet_f": 0.5,
        "graph_f": 0.5,
    },
)
def make_stepwise_holder(
    nlp: Language,
    name: str,
    model: Model,
    expressions_key: str,
    targets_key: str,
    holders_key: str,
    scorer: Scorer | None,
) -> "OpinionExtractor":
    keys = RoleKeys(expressions_key, targets_key, holders_key)
    return OpinionExtractor(nlp, model, name, scorer, keys=keys)


class OpinionExtractor(AbsaPipe):
    """Writes one span group for each role, and the links behind `doc._.opinions`."""

    def __init__(
        self, nlp: Language, model: Model, name: str, scorer: Scorer | None, *, keys: RoleKeys
    ) -> None:
        if len(set(keys)) < len(keys):
            raise ValueError(
                f"Each role needs a span group of its own, but the keys are {[*keys]}."
            )
        super().__init__(nlp, model, name, scorer)
        self.keys = keys

    @property
    def labelled_key(self) -> str:
        return self.keys.expressions

    def read_gold(
        self, reference: Doc, layout: DocWindows, problems: Counter[Problem]
    ) -> list[Opinions] | None:
        if not any(key in reference.spans for key in self.keys):
            return None
        placed = [
            layout.place_gold(reference.spans[key], problems) if key in reference.spans else None
            for key in self.keys
        ]
        gold = [
            Opinions([None if role is None else role[0][window] for role in placed], [])
            for window in range(len(layout.windows))
        ]
        expressions, targets, holders = ({} if role is None else role[1] for role in placed)
        # An empty group needs no links: there is nothing to link.
        for link in get_links(reference, self.keys) if expressions else ():
            if link.expression in expressions:
                window, expression = expressions[link.expression]
                target = _index_in(window, targets.get(link.target), problems)
                holder = _index_in(window, holders.get(link.holder), problems)
                gold[window].links.append(Link(expression, target, holder))
        return gold

    def write(self, layout: DocWindows, predictions: Sequence[Opinions]) -> None:
        spans: list[list[Span]] = [[] for _ in self.keys]
        scores: list[list[float]] = [[] for _ in self.keys]
        links = []
        for window, opinions in enumerate(predictions):
            n_expressions, n_targets, n_holders = map(len, spans)
            for expression, target, holder, score in opinions.links:
                target = NO_SPAN if target == NO_SPAN else target + n_targets
                holder = NO_SPAN if holder == NO_SPAN else holder + n_holders
                links.append(Link(expression + n_expressions, target, holder, score))
            for role, found in enumerate(opinions.spans):
                for span in found or ():
                    spans[role].append(
                        layout.to_span(window, span, span.label or _ROLE_LABELS[role])
                    )
                    scores[role].append(span.score)
        for key, role_spans, role_scores in zip(self.keys, spans, scores, strict=True):
            set_spans(layout.doc, key, role_spans, role_scores)
        set_links(layout.doc, links, self.keys)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return super().score(examples, **{"keys": self.keys, **kwargs})


def _index_in(window: int, place: Place | None, problems: Counter[Problem]) -> int:
    if place is None:
        return NO_SPAN
    if place[0] != window:
        problems[Problem.DISTANT] += 1
        return NO_SPAN
    return place[1]
