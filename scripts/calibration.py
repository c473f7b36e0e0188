"""Whether a score of 0.8 is right eight times in ten, and the scaling that makes it so."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

import numpy
import torch
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from spacy_absa.annotations import get_opinions, get_scores

# Each component's kinds of score, in the order of its head's calibration.
KINDS = {
    "absa_dual_crf": ("aspects",),
    "absa_stepwise_holder": ("expressions", "targets", "holders", "opinions"),
}

Outcomes = list[tuple[float, bool]]  # A score, and whether its prediction was exactly right.


def scored_predictions(nlp: Language, examples: Iterable[Example]) -> dict[str, Outcomes]:
    """The outcomes of each kind of score, over the examples that annotate it."""
    references = [example.reference for example in examples]
    outcomes: dict[str, Outcomes] = defaultdict(list)
    for doc, reference in zip(nlp.pipe(each.text for each in references), references, strict=True):
        with_holders = "holders" in reference.spans
        predicted = _claims(doc, with_holders)
        for kind, truths in _claims(reference, with_holders).items():
            outcomes[kind] += [(score, claim in truths) for claim, score in predicted[kind].items()]
    return outcomes


def calibration_error(outcomes: Outcomes, n_bins: int = 10) -> float:
    """The expected gap between score and accuracy, over bins of equal width."""
    scores, right = numpy.array(outcomes, dtype=float).T
    bins = numpy.minimum((scores * n_bins).astype(int), n_bins - 1)
    return float(numpy.abs(numpy.bincount(bins, scores - right)).sum() / len(scores))


def fit_platt(outcomes: Outcomes) -> list[float]:
    """The slope and bias of a logistic regression on the scores' log-odds."""
    scores, right = torch.tensor(outcomes, dtype=torch.float64).T
    log_odds = scores.logit(eps=1e-9)
    line = torch.zeros(2, dtype=torch.float64, requires_grad=True)
    optimizer = torch.optim.LBFGS([line], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        logits = line[0] * log_odds + line[1]
        value = torch.nn.functional.binary_cross_entropy_with_logits(logits, right)
        value.backward()
        return value

    optimizer.step(loss)
    return line.tolist()


def _claims(doc: Doc, with_holders: bool) -> dict[str, dict[Hashable, float]]:
    claims: dict[str, dict[Hashable, float]] = {
        key: dict(zip(map(_identify, group), get_scores(group), strict=True))
        for key, group in doc.spans.items()
    }
    if "expressions" in doc.spans:
        claims["opinions"] = {
            tuple(
                map(
                    _identify, (each.expression, each.target, each.holder if with_holders else None)
                )
            ): each.score
            for each in get_opinions(doc)
        }
    return claims


def _identify(span: Span | None) -> Hashable:
    return None if span is None else (span.start_char, span.end_char, span.label_)
