"""The compact encoder in torch: for training, for GPUs, and as the reference for ONNX Runtime."""

from collections.abc import Sequence
from typing import Any, Self

import numpy
import torch
from torch import Tensor

from ..sequences import take
from ..storage import StoredModule
from .wordpieces import Pieces, Wordpieces

_HIDDEN = -1e4  # Added to attention scores; it fits half precision.
_MODEL_TYPES = ("bert", "roberta", "xlm-roberta")
_SIZES = (
    "model_type",
    "vocab_size",
    "hidden_size",
    "num_hidden_layers",
    "num_attention_heads",
    "intermediate_size",
    "max_position_embeddings",
    "type_vocab_size",
    "layer_norm_eps",
    "pad_token_id",
)


def first_position(config: dict[str, Any]) -> int:
    """RoBERTa counts positions from just after its padding token."""
    return 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1


class CompactEncoder(StoredModule):
    """A token's row is the last hidden state of its first wordpiece."""

    def __init__(
        self, *, config: dict[str, Any], tokenizer_json: str, unknown_id: int, dropout: float
    ) -> None:
        from transformers import AutoConfig, AutoModel  # Slow, and needless on the ONNX path.

        super().__init__(
            config=config, tokenizer_json=tokenizer_json, unknown_id=unknown_id, dropout=dropout
        )
        self.wordpieces = Wordpieces(tokenizer_json, unknown_id)
        settings = AutoConfig.for_model(
            **config, hidden_dropout_prob=dropout, attention_probs_dropout_prob=0.0
        )
        # Windows are short, and on a CPU the fused attention's bfloat16 backward pass is very slow.
        self.transformer = AutoModel.from_config(
            settings, add_pooling_layer=False, attn_implementation="eager"
        )
        # Frozen, so that words absent from the training data stay beside their neighbours.
        self.transformer.embeddings.word_embeddings.requires_grad_(False)

    @classmethod
    def from_checkpoint(cls, name: str, dropout: float) -> Self:
        """Start from a model on the Hugging Face Hub, or in a folder."""
        from transformers import AutoModel, AutoTokenizer

        source = AutoModel.from_pretrained(name, dtype=torch.float32, use_safetensors=True)
        if source.config.model_type not in _MODEL_TYPES or source.config.hidden_act != "gelu":
            raise ValueError(
                f"The compact encoder takes {_MODEL_TYPES} models with GELU, and {name!r} is not "
                "one. Use it through spacy-transformers, as configs/dual_crf_trf.cfg does."
            )
        tokenizer = AutoTokenizer.from_pretrained(name)
        encoder = cls(
            config={key: getattr(source.config, key) for key in _SIZES},
            tokenizer_json=tokenizer.backend_tokenizer.to_str(),
            unknown_id=tokenizer.unk_token_id,
            dropout=dropout,
        )
        state = source.state_dict()
        encoder.transformer.load_state_dict({k: state[k] for k in encoder.transformer.state_dict()})
        return encoder

    def forward(self, windows: Sequence[Pieces]) -> Tensor:
        """(tokens, width). To save padding, windows share a row, hidden from each other."""
        lengths = [len(window.ids) for window in windows]
        row_length = max(lengths)
        starts = _pack(lengths, row_length)
        size = (max(starts) // row_length + 1) * row_length
        ids, positions, owners = numpy.zeros((3, size), dtype=numpy.int64)
        for owner, (start, window) in enumerate(zip(starts, windows, strict=True), start=1):
            place = slice(start, start + len(window.ids))
            ids[place], positions[place], owners[place] = window.ids, range(len(window.ids)), owner

        def as_rows(values: numpy.ndarray) -> Tensor:
            return torch.as_tensor(values, device=self.transformer.device).view(-1, row_length)

        is_hidden = as_rows(owners)[:, None, :, None] != as_rows(owners)[:, None, None, :]
        states = self.transformer(
            input_ids=as_rows(ids),
            token_type_ids=as_rows(numpy.zeros_like(ids)),
            position_ids=as_rows(positions + first_position(self.spec["config"])),
            attention_mask=is_hidden.to(self._compute_dtype()) * _HIDDEN,
        ).last_hidden_state
        firsts = [
            start + i for start, each in zip(starts, windows, strict=True) for i in each.firsts
        ]
        return take(states.flatten(0, 1), numpy.array(firsts)).float()

    def _compute_dtype(self) -> torch.dtype:
        """A float32 mask would drag all of the attention out of mixed precision."""
        device = self.transformer.device.type
        is_mixed = torch.amp.is_autocast_available(device) and torch.is_autocast_enabled(device)
        return torch.get_autocast_dtype(device) if is_mixed else self.transformer.dtype


def _pack(lengths: Sequence[int], row_length: int) -> list[int]:
    """Where each window starts in the flattened rows: first fit, longest first."""
    starts = [0] * len(lengths)
    used: list[int] = []
    for index in sorted(range(len(lengths)), key=lambda i: -lengths[i]):
        row = next((r for r, n in enumerate(used) if n + lengths[index] <= row_length), len(used))
        if row == len(used):
            used.append(0)
        starts[index] = row * row_length + used[row]
        used[row] += lengths[index]
    return starts
