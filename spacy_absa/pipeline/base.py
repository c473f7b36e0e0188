"""What both components do as spaCy citizens: batching, training, checks and serialization."""

import os
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, Self

import torch
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from thinc.api import Model, Optimizer, set_dropout_rate

from ..ml.head_model import Batch
from ..ml.optimizer import step
from ..ml.shim import BUNDLE_LANGUAGES, shim_of
from ..ml.transformer import inline_transformers
from ..ml.windows import Window, find_windows
from .gold import DocWindows, Problem

BATCH_TOKENS = 8192

Scorer = Callable[..., dict[str, Any]]


class AbsaPipe(TrainablePipe):
    """A subclass says how its annotation of a window is read from a Doc and written to one."""

    def __init__(self, nlp: Language, model: Model, name: str, scorer: Scorer | None, **cfg: Any):
        bundle = shim_of(model).bundle
        if bundle is not None and BUNDLE_LANGUAGES[bundle] != nlp.lang:
            raise ValueError(
                f"The bundled model {bundle!r} reads English, and this pipeline's language is "
                f"{nlp.lang!r}. Train a model for it, with `spacy-absa train LABELLED -o DIR "
                f"--lang {nlp.lang}` or `spacy train configs/multilingual.cfg`."
            )
        self.vocab = nlp.vocab
        self.model = model
        self.name = name
        self.scorer = scorer
        self.cfg = cfg
        self._added_labels: list[str] = []
        self._reported: set[Problem] = set()
        _limit_threads_after_fork()

    @property
    def labelled_key(self) -> str:
        """The span group whose labels are the polarities."""
        raise NotImplementedError

    def read_gold(
        self, reference: Doc, layout: DocWindows, problems: Counter[Problem]
    ) -> Sequence[Any] | None:
        """Each window's gold annotation, or None if the reference isn't annotated for us."""
        raise NotImplementedError

    def read_given(self, layout: DocWindows) -> Sequence[Any] | None:
        """What the Doc already says about each window, for prediction to take as true."""
        return None

    def write(self, layout: DocWindows, predictions: Sequence[Any]) -> None:
        """Put each window's prediction on the Doc."""
        raise NotImplementedError

    @property
    def labels(self) -> tuple[str, ...]:
        shim = shim_of(self.model)
        return tuple(shim.module.labels if shim.has_weights else self._added_labels)

    @property
    def label_data(self) -> list[str]:
        return list(self.labels)

    def add_label(self, label: str) -> int:
        """Add a polarity. A trained model keeps what it knows of the others."""
        if not isinstance(label, str) or not label:
            raise ValueError(
                f"A label must be a non-empty string, such as 'positive', not {label!r}."
            )
        if label in self.labels:
            return 0
        self._added_labels.append(label)
        shim = shim_of(self.model)
        if shim.has_weights:
            shim.set_module(shim.module.with_labels([*self.labels, label]))
        return 1

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:  # type: ignore[override]
        """Annotate Docs in batches of a bounded number of tokens, and at most `batch_size` Docs."""
        for docs in _batch_by_tokens(stream, batch_size):
            try:
                self.set_annotations(docs, self.predict(docs))
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def predict(self, docs: Iterable[Doc]) -> list[tuple[list[Window], list[Any]]]:
        """Each Doc's windows, and the prediction for each of them. Changes no Doc."""
        self._require_weights()
        layouts = _lay_out(list(docs))
        given = [self.read_given(layout) for layout in layouts]
        known = None if None in given else list(chain.from_iterable(given))  # type: ignore[arg-type]
        windows = [window for layout in layouts for window in layout.windows]
        found = iter(self.model.predict(Batch([layout.doc for layout in layouts], windows, known)))
        return [(list(each.windows), [next(found) for _ in each.windows]) for each in layouts]

    def set_annotations(
        self, docs: Iterable[Doc], predictions: Sequence[tuple[list[Window], list[Any]]]
    ) -> None:
        for doc, (windows, found) in zip(docs, predictions, strict=True):
            self.write(DocWindows(doc, windows), found)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from a batch. `drop` reaches Thinc encoders; our modules have their own setting."""
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        self._require_weights()
        if not any(len(example.predicted) for example in examples):
            return losses
        if unknown := self._labels_in(examples) - set(self.labels):
            raise ValueError(
                f"'{self.name}' wasn't initialized with the labels {sorted(unknown)}. List all "
                f"labels under [initialize.components.{self.name}] labels, or call add_label."
            )
        set_dropout_rate(self.model, drop)
        loss, backprop = self.model.begin_update(self._gold_batch(examples))
        backprop(None)
        if sgd not in (None, False):
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        for transformer in inline_transformers(self.model):
            step(transformer, sgd)  # This leaves no gradients for Thinc's slower step.
        self.model.finish_update(sgd)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
    ) -> None:
        """Take the labels from the data and `labels`. A bundled model keeps its weights."""
        validate_get_examples(get_examples, f"{type(self).__name__}.initialize")
        examples = list(get_examples())
        found = sorted({*self._labels_in(examples), *(labels or ()), *self._added_labels})
        # `nlp.initialize()` with no data passes one made-up example.
        if not found and not (shim_of(self.model).bundle and len(examples) == 1):
            raise ValueError(
                f"'{self.name}' found no spans in doc.spans[{self.labelled_key!r}] of the training "
                "data. Make the data with `spacy-absa convert`, or set the component's key to the "
                "data's, or list it in [training] frozen_components. Note that gold_preproc and "
                "max_length in [corpora.train] drop all spans."
            )
        self._gold_batch(examples)  # Reports all of the data's problems at once.
        docs = [example.predicted for example in examples if example.text.strip()]
        self.model.initialize(X=docs or [Doc(self.vocab, words=["sample"])], Y=found)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:  # type: ignore[override]
        with self._explain_damage(f"in {path}"):
            return super().from_disk(path, exclude=exclude)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:  # type: ignore[override]
        with self._explain_damage("in these bytes"):
            return super().from_bytes(bytes_data, exclude=exclude)

    @contextmanager
    def _explain_damage(self, where: str) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise ValueError(
                f"Can't load '{self.name}' {where}: {str(error).rstrip('.')}. If it is truncated "
                "or damaged, copy or install it again."
            ) from error

    def _labels_in(self, examples: Iterable[Example]) -> set[str]:
        groups = (example.reference.spans.get(self.labelled_key, ()) for example in examples)
        labels = {span.label_ for group in groups for span in group}
        if "" in labels:
            raise ValueError(
                f"A gold span in doc.spans[{self.labelled_key!r}] has no label. Label each with "
                "its polarity, as in Span(doc, start, end, label='positive')."
            )
        return labels

    def _gold_batch(self, examples: Sequence[Example]) -> Batch:
        """All the Docs, since a listener needs them all, but only annotated ones' windows."""
        docs = [example.predicted for example in examples]
        windows: list[Window] = []
        gold: list[Any] = []
        problems: Counter[Problem] = Counter()
        for example, layout in zip(examples, _lay_out(docs), strict=True):
            if (annotations := self.read_gold(example.reference, layout, problems)) is not None:
                windows += layout.windows
                gold += annotations
        if new := [problem for problem in problems if problem not in self._reported]:
            self._reported.update(new)
            counts = "; ".join(f"{problems[problem]} {problem.value}" for problem in new)
            warnings.warn(f"'{self.name}', in {len(docs)} examples: {counts}.", stacklevel=3)
        return Batch(docs, windows, gold)

    def _require_weights(self) -> None:
        if not shim_of(self.model).has_weights:
            raise ValueError(
                f"'{self.name}' is not trained. Train it with `spacy train`, or call "
                "nlp.initialize with examples, or leave out its `model` to use the bundled one."
            )


def _lay_out(docs: list[Doc]) -> list[DocWindows]:
    windows: list[list[Window]] = [[] for _ in docs]
    for window in find_windows(docs):
        windows[window.doc_index].append(window)
    return [DocWindows(doc, each) for doc, each in zip(docs, windows, strict=True)]


def _batch_by_tokens(docs: Iterable[Doc], max_docs: int) -> Iterator[list[Doc]]:
    """Never reads ahead, so the next component gets the same batch while its rows are cached."""
    batch: list[Doc] = []
    n_tokens = 0
    for doc in docs:
        batch.append(doc)
        n_tokens += len(doc)
        if n_tokens >= BATCH_TOKENS or len(batch) >= max_docs:
            yield batch
            batch, n_tokens = [], 0
    if batch:
        yield batch


@cache
def _limit_threads_after_fork() -> None:
    """torch's thread pool doesn't survive a fork: a child that used it would hang."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))
