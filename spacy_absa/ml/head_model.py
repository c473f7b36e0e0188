"""The Thinc model of either component: one or two `tok2vec` sublayers under a torch head."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy
import torch
from spacy.tokens import Doc
from thinc.api import Model, torch2xp, xp2torch
from thinc.types import Floats2d
from torch import Tensor

from .encoder import split_by_doc
from .sequences import Ints, Sequences
from .shim import TorchShim, shim_of
from .transformer import has_inline_transformer, transformer_precision
from .windows import Window, batch_by_length

Encoder = Model[list[Doc], list[Floats2d]]

_SAMPLE_DOCS = 10
_HEAD_BATCH_WORDS = 4096
_TRANSFORMER_BATCH_TOKENS = 1024


class Batch(NamedTuple):
    """Docs and the windows to read, with what is known of each: its gold, or given spans."""

    docs: list[Doc]
    windows: list[Window]
    known: Sequence[Any] | None = None


def build_head_model(
    encoders: Sequence[Encoder], shim: TorchShim[Any], settings: dict[str, Any] | None
) -> Model[Batch, Any]:
    """Predicts one annotation for each window; in training, gives the loss for each word.

    `settings` are the arguments for a new head. Without them, the head keeps its weights.
    """
    return Model(
        "absa_head",
        _forward,
        init=partial(_initialize, settings),
        layers=encoders,
        refs={"tok2vec": encoders[0]},
        shims=[shim],
    )


def _initialize(
    settings: dict[str, Any] | None, model: Model, X: list[Doc], Y: Sequence[str]
) -> None:
    """Set up for the Docs `X` and the labels `Y`."""
    for encoder in model.layers:
        # Our embedding takes its vocabulary from the Docs; other encoders would run on them all.
        encoder.initialize(X=X if encoder.name == "word_char_embed" else X[:_SAMPLE_DOCS])
    shim = shim_of(model)
    if settings is not None:
        widths = [encoder.predict(X[:1])[0].shape[1] for encoder in model.layers]
        shim.set_module(shim.module_type(labels=Y, input_widths=widths, **settings))
    elif not set(Y) <= set(shim.module.labels):
        shim.set_module(shim.module.with_labels(Y))


def _forward(model: Model, batch: Batch, is_train: bool) -> tuple[Any, Callable]:
    if is_train:
        return _begin_update(model, batch)
    return _predict(model, batch), lambda _: None


def _predict(model: Model, batch: Batch) -> list[Any]:
    if not batch.windows:
        return []
    head = shim_of(model).module
    encoded = [_join(model, _encode(encoder, batch)) for encoder in model.layers]
    results: list[Any] = [None] * len(batch.windows)
    doc_starts = _doc_starts(batch.docs)
    lengths = [len(window.tokens) for window in batch.windows]
    with torch.inference_mode():
        for chosen in batch_by_length(lengths, _HEAD_BATCH_WORDS):
            words = _word_rows([batch.windows[i] for i in chosen], doc_starts)
            predictions = head.predict(
                [xp2torch(rows[words]) for rows in encoded],
                Sequences([lengths[i] for i in chosen]),
                None if batch.known is None else [batch.known[i] for i in chosen],
            )
            for index, prediction in zip(chosen, predictions, strict=True):
                results[index] = prediction
    return results


def _encode(encoder: Encoder, batch: Batch) -> list[Floats2d]:
    if not has_inline_transformer(encoder):
        encoded = encoder.predict(batch.docs)
    else:
        # spacy-transformers pads all that it gets to one length, and fails on empty Docs.
        encoded = [encoder.ops.alloc2f(0, 0)] * len(batch.docs)
        filled = [i for i, doc in enumerate(batch.docs) if len(doc)]
        lengths = [len(batch.docs[i]) for i in filled]
        for chosen in batch_by_length(lengths, _TRANSFORMER_BATCH_TOKENS):
            outputs = encoder.predict([batch.docs[filled[i]] for i in chosen])
            for index, rows in zip(chosen, outputs, strict=True):
                encoded[filled[index]] = rows
    # A listener whose upstream didn't run gives zeros, and no error.
    if not any(rows.any() for rows in encoded) and any(
        "listener" in n.name for n in encoder.walk()
    ):
        raise ValueError(
            "The encoder that this component listens to did not run. Enable its 'transformer' or "
            "'tok2vec' component; if that is frozen, add it to [training] annotating_components."
        )
    return encoded


def _begin_update(model: Model, batch: Batch) -> tuple[float, Callable]:
    """Runs the encoders even with no window to learn from, since they may be waiting for us.

    Only the last listener's gradient reaches a shared encoder, with the sum of all the others.
    """
    with transformer_precision(model):
        encoded = [encoder.begin_update(batch.docs) for encoder in model.layers]
    words = _word_rows(batch.windows, _doc_starts(batch.docs))
    joined = [_join(model, rows) for rows, _ in encoded]
    inputs: list[Tensor] = [xp2torch(rows[words], requires_grad=True) for rows in joined]
    loss = None
    if batch.known:
        with shim_of(model).training() as head:
            sequences = Sequences([len(window.tokens) for window in batch.windows])
            loss = head.loss(inputs, sequences, batch.known) / len(words)

    def backprop(_: object) -> None:
        if loss is not None:
            loss.backward()
        for (outputs, backprop_encoder), rows, tensor in zip(encoded, joined, inputs, strict=True):
            d_rows: Any = model.ops.alloc2f(*rows.shape)
            if tensor.grad is not None:
                d_rows[words] = torch2xp(tensor.grad)
            d_outputs = split_by_doc(d_rows, batch.docs)
            backprop_encoder([d.reshape(y.shape) for d, y in zip(d_outputs, outputs, strict=True)])

    return (0.0 if loss is None else loss.item()), backprop


def _join(model: Model, encoded: Sequence[Floats2d]) -> Any:
    """(tokens of all the Docs, width). An empty Doc may come back with the wrong width."""
    filled = [rows for rows in encoded if len(rows)]
    return filled[0] if len(filled) == 1 else model.ops.xp.concatenate(filled)


def _doc_starts(docs: Sequence[Doc]) -> list[int]:
    return numpy.cumsum([0, *map(len, docs[:-1])]).tolist()


def _word_rows(windows: Sequence[Window], doc_starts: Sequence[int]) -> Ints:
    rows = [doc_starts[window.doc_index] + i for window in windows for i in window.tokens]
    return numpy.array(rows, dtype=numpy.int64)
