"""`absa_dual_crf`: aspects and their polarity."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from thinc.api import Model

from ..annotations import ASPECTS_KEY, set_spans
from ..ml.tags import WordSpan
from .base import AbsaPipe, Scorer
from .gold import DocWindows, Problem

ENTITIES = "ents"


@Language.factory(
    "absa_dual_crf",
    assigns=["doc.spans"],
    default_config={
        "model": {"@architectures": "spacy_absa.PretrainedDualCRF.v1", "name": "en_reviews"},
        "spans_key": ASPECTS_KEY,
        "given_key": None,
        "scorer": {"@scorers": "spacy_absa.aspect_scorer.v1"},
    },
    default_score_weights={
        "aspect_span_f": 0.0,
        "aspect_polarity_acc": 0.0,
        "aspect_f": 1.0,
        "aspect_per_type": None,
    },
)
def make_dual_crf(
    nlp: Language,
    name: str,
    model: Model,
    spans_key: str,
    given_key: str | None,
    scorer: Scorer | None,
) -> "AspectTagger":
    return AspectTagger(nlp, model, name, scorer, spans_key=spans_key, given_key=given_key)


class AspectTagger(AbsaPipe):
    """Writes aspects to `doc.spans[spans_key]`, each labelled with its polarity.

    With `given_key`, it judges the spans of that group ("ents" for the entities) instead of finding
    its own.
    """

    def __init__(
        self,
        nlp: Language,
        model: Model,
        name: str,
        scorer: Scorer | None,
        *,
        spans_key: str,
        given_key: str | None,
    ) -> None:
        super().__init__(nlp, model, name, scorer)
        self.spans_key = spans_key
        self.given_key = given_key

    @property
    def labelled_key(self) -> str:
        return self.spans_key

    def read_gold(
        self, reference: Doc, layout: DocWindows, problems: Counter[Problem]
    ) -> list[list[WordSpan]] | None:
        if self.spans_key not in reference.spans:
            return None
        return layout.place_gold(reference.spans[self.spans_key], problems)[0]

    def read_given(self, layout: DocWindows) -> list[list[WordSpan]] | None:
        if self.given_key is None:
            return None
        given: list[list[WordSpan]] = [[] for _ in layout.windows]
        for _, window, words in self._locate_given(layout):
            given[window].append(words)
        return given

    def write(self, layout: DocWindows, predictions: Sequence[list[WordSpan]]) -> None:
        if self.given_key is None:
            found = [(window, each) for window, spans in enumerate(predictions) for each in spans]
            aspects = [(layout.to_span(i, each, each.label), each.score) for i, each in found]
        else:
            verdicts = [iter(spans) for spans in predictions]
            aspects = []
            for span, window, _ in self._locate_given(layout):
                verdict = next(verdicts[window])
                judged = Span(span.doc, span.start, span.end, verdict.label, kb_id=span.kb_id)
                aspects.append((judged, verdict.score))
        set_spans(layout.doc, self.spans_key, [a[0] for a in aspects], [a[1] for a in aspects])

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return super().score(examples, **{"spans_key": self.spans_key, **kwargs})

    def _locate_given(self, layout: DocWindows) -> list[tuple[Span, int, WordSpan]]:
        doc = layout.doc
        if self.given_key != ENTITIES and self.given_key not in doc.spans:
            raise ValueError(
                f"'{self.name}' is set to judge doc.spans[{self.given_key!r}], which this Doc "
                "lacks. Add the component that writes it before this one, or change given_key."
            )
        located = []
        for span in doc.ents if self.given_key == ENTITIES else doc.spans[self.given_key]:
            if (found := layout.locate(span)) is None:
                raise ValueError(
                    f"The given span at characters {span.start_char}-{span.end_char} has no words, "
                    "so it has no polarity. Leave out spans of white space."
                )
            located.append((span, *found))
        return located
