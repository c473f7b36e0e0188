"""The teacher's tag scores, and a training-only component that pulls the student's towards them.

A span says only which tag won. The scores also say how nearly the others did, so the student
learns more from each passage that the teacher has time to read.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, cast

import safetensors.torch
import torch
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model, torch2xp, xp2torch
from torch import Tensor
from torch.nn import functional

from spacy_absa.files import atomic_output
from spacy_absa.ml.encoder import split_by_doc
from spacy_absa.ml.sequences import Sequences
from spacy_absa.ml.shim import shim_of

from .review_labels import digest

NAME = "soft_labels"
TEMPERATURE = 2.0
# For the general and the sentiment tags, and then each role's.
WEIGHTS = (0.4, 0.6, 1 / 3, 1 / 3, 1 / 3)


def tag_scores(nlp: Language, rows: Tensor) -> list[Tensor]:
    """Five (tokens, tags). These heads have no LSTM, so the rows may be of many texts."""
    aspects, opinions = (
        shim_of(nlp.get_pipe(name).model).module  # type: ignore[attr-defined]
        for name in ("absa_dual_crf", "absa_stepwise_holder")
    )
    sequences = Sequences([len(rows)])
    return [*aspects([rows], sequences), *opinions(rows, sequences)[1]]


@torch.inference_mode()
def write_scores(teacher: Language, docs: Sequence[Doc], path: Path) -> None:
    """For Docs that the teacher has just read, under their texts' digests."""
    scores = {
        digest(doc.text): torch.cat(tag_scores(teacher, torch.as_tensor(doc.tensor)), dim=1)
        .half()
        .cpu()
        for doc in docs
    }
    with atomic_output(path) as temporary:
        safetensors.torch.save_file(scores, temporary)


@Language.factory(NAME)
class SoftLabels(TrainablePipe):
    """Learns from those texts that have scores in `folder`. Its `model` listens to the encoder."""

    def __init__(self, nlp: Language, name: str, model: Model, folder: str | None) -> None:
        super().__init__(nlp.vocab, model, name)
        self._nlp = nlp
        self._scores: dict[str, Tensor] = {}
        for path in Path(folder).glob("*.safetensors") if folder else ():
            self._scores |= safetensors.torch.load(path.read_bytes())

    def initialize(self, get_examples: object, *, nlp: Language | None = None) -> None:
        pass

    def predict(self, docs: Iterable[Doc]) -> None:
        pass

    def set_annotations(self, docs: Iterable[Doc], scores: None) -> None:
        pass

    def update(self, examples: Iterable[Example], **options: Any) -> dict[str, float]:
        docs = [example.predicted for example in examples]
        encoded, backprop = self.model.begin_update(docs)
        rows = xp2torch(self.model.ops.xp.concatenate(encoded), requires_grad=True)
        loss = self._loss(docs, rows) / len(rows)
        loss.backward()
        backprop(split_by_doc(torch2xp(cast(Tensor, rows.grad)), docs))
        losses = options["losses"]
        losses[self.name] = losses.get(self.name, 0.0) + loss.item()
        return losses

    def _loss(self, docs: Sequence[Doc], rows: Tensor) -> Tensor:
        known = [
            (part, self._scores[key])
            for doc, part in zip(docs, rows.split([len(doc) for doc in docs]), strict=True)
            if (key := digest(doc.text)) in self._scores
        ]
        if not known:  # The encoder still waits for this listener's gradient.
            return 0 * rows.sum()
        chosen, stored = (torch.cat(parts) for parts in zip(*known, strict=True))
        ours = tag_scores(self._nlp, chosen)
        theirs = stored.to(chosen).split([each.shape[1] for each in ours], dim=1)
        losses = [w * _divergence(*pair) for w, *pair in zip(WEIGHTS, ours, theirs, strict=True)]
        return torch.stack(losses).sum()


def _divergence(ours: Tensor, theirs: Tensor) -> Tensor:
    ours, theirs = ((each / TEMPERATURE).log_softmax(dim=1) for each in (ours, theirs))
    return TEMPERATURE**2 * functional.kl_div(ours, theirs, reduction="sum", log_target=True)
