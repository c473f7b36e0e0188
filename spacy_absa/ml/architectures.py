"""The registered architectures of the two components. docs/components.md explains the settings."""

from typing import Any, Literal

from spacy.util import registry
from thinc.api import Model

from .compact.layer import build_pretrained_encoder
from .dual_crf import Decoding, DualCRF
from .head import Head
from .head_model import Batch, Encoder, build_head_model
from .shim import TorchShim
from .stepwise import Chain, StepwiseHolder


@registry.architectures("spacy_absa.DualCRF.v1")
def build_dual_crf(
    tok2vec: Encoder,
    sentiment_tok2vec: Encoder | None = None,
    lstm_width: int = 200,
    share_lstm: bool = True,
    aspect_weight: float = 0.4,
    decoding: Decoding = "joint",
    dropout: float = 0.5,
    learn_rate_scale: float = 1.0,
) -> Model[Batch, Any]:
    if not 0 < aspect_weight < 1:
        raise ValueError(
            f"aspect_weight is {aspect_weight}. Set it between 0 and 1, so that both CRFs learn."
        )
    _check_widths(lstm_width=lstm_width)
    settings = {
        "lstm_width": lstm_width,
        "share_lstm": share_lstm,
        "aspect_weight": aspect_weight,
        "decoding": decoding,
        "dropout": dropout,
    }
    encoders = [tok2vec] if sentiment_tok2vec is None else [tok2vec, sentiment_tok2vec]
    shim = TorchShim(DualCRF, learn_rate_scale=learn_rate_scale)
    return build_head_model(encoders, shim, settings)


@registry.architectures("spacy_absa.StepwiseHolder.v1")
def build_stepwise_holder(
    tok2vec: Encoder,
    lstm_width: int = 256,
    task_width: int = 128,
    task_layer: Literal["bilstm", "lstm", "dense"] = "bilstm",
    chain: Chain = "tags",
    holder_sees_expression: bool = True,
    link_width: int = 128,
    dropout: float = 0.1,
    learn_rate_scale: float = 1.0,
) -> Model[Batch, Any]:
    _check_widths(lstm_width=lstm_width, task_width=task_width)
    if task_width == 0 or link_width < 1:
        raise ValueError("task_width and link_width must be above 0; 128 suits both.")
    settings = {
        "lstm_width": lstm_width,
        "task_width": task_width,
        "task_layer": task_layer,
        "chain": chain,
        "holder_sees_expression": holder_sees_expression,
        "link_width": link_width,
        "dropout": dropout,
    }
    shim = TorchShim(StepwiseHolder, learn_rate_scale=learn_rate_scale)
    return build_head_model([tok2vec], shim, settings)


@registry.architectures("spacy_absa.PretrainedDualCRF.v1")
def build_pretrained_dual_crf(
    name: str, tok2vec: Encoder | None = None, learn_rate_scale: float = 1.0
) -> Model[Batch, Any]:
    return _build_pretrained(DualCRF, name, tok2vec, learn_rate_scale)


@registry.architectures("spacy_absa.PretrainedStepwiseHolder.v1")
def build_pretrained_stepwise_holder(
    name: str, tok2vec: Encoder | None = None, learn_rate_scale: float = 1.0
) -> Model[Batch, Any]:
    return _build_pretrained(StepwiseHolder, name, tok2vec, learn_rate_scale)


def _build_pretrained(
    head_type: type[Head], name: str, tok2vec: Encoder | None, learn_rate_scale: float
) -> Model[Batch, Any]:
    """A bundled head, on its own copy of the bundled encoder unless it is given a listener."""
    shim = TorchShim(head_type, learn_rate_scale=learn_rate_scale, bundle=name)
    encoder = build_pretrained_encoder(name) if tok2vec is None else tok2vec
    return build_head_model([encoder], shim, None)


def _check_widths(**widths: int) -> None:
    for name, width in widths.items():
        if width < 0 or width % 2:
            raise ValueError(f"{name} counts both directions, so set an even number, not {width}.")
