"""The compact encoder as a `tok2vec` layer."""

from collections.abc import Callable
from functools import partial

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d
from torch import Tensor

from ..encoder import run_torch_encoder
from ..optimizer import mixed_precision
from ..shim import TorchShim, shim_of
from .module import CompactEncoder
from .runtime import Engine, shared_runtime, windows_of


@registry.architectures("spacy_absa.CompactEncoder.v1")
def build_compact_encoder(
    name: str, dropout: float = 0.1, engine: Engine = "auto"
) -> Model[list[Doc], list[Floats2d]]:
    """Starts from a BERT, RoBERTa or XLM-RoBERTa checkpoint, which only `initialize` fetches."""
    start = partial(CompactEncoder.from_checkpoint, name, dropout)
    return _build(TorchShim(CompactEncoder), engine, start)


@registry.architectures("spacy_absa.PretrainedEncoder.v1")
def build_pretrained_encoder(
    name: str = "en_reviews", engine: Engine = "auto"
) -> Model[list[Doc], list[Floats2d]]:
    """A bundled model's encoder."""
    return _build(TorchShim(CompactEncoder, bundle=name), engine, None)


def _build(
    shim: TorchShim[CompactEncoder], engine: Engine, start: Callable[[], CompactEncoder] | None
) -> Model:
    return Model(
        "compact_encoder",
        partial(_forward, engine),
        init=partial(_initialize, start),
        dims={"nO": None},
        shims=[shim],
    )


def _initialize(
    start: Callable[[], CompactEncoder] | None, model: Model, X: object = None, Y: object = None
) -> None:
    shim = shim_of(model)
    if start is not None:
        shim.set_module(start())
    model.set_dim("nO", shim.spec["config"]["hidden_size"])


def _forward(
    engine: Engine, model: Model, docs: list[Doc], is_train: bool
) -> tuple[list[Floats2d], Callable]:
    if is_train:
        return run_torch_encoder(model, docs, partial(_encode, docs), is_train)
    shim = shim_of(model)
    runtime = shim.derived("runtime", lambda: shared_runtime(shim.to_bytes(), engine, shim))
    return runtime.encode(docs, shim), lambda _: []


def _encode(docs: list[Doc], module: CompactEncoder) -> Tensor:
    with mixed_precision(module.transformer.device):
        return module(windows_of(docs, module.wordpieces))
