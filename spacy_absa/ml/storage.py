"""Weights as safetensors, with the format version and all that it takes to rebuild the module."""

import json
from typing import Any, NamedTuple, Self

import safetensors
import safetensors.torch
import torch
from torch import Tensor, nn

FORMAT_VERSION = 1
_METADATA_KEY = "spacy_absa"
_SCALE_SUFFIX = ":scale"
_HEADER_SIZE_BYTES = 8


def quantize(matrix: Tensor) -> tuple[Tensor, Tensor]:
    """int8 values (rows, columns), and the scale of each row (rows,)."""
    scale = matrix.abs().amax(dim=1).clamp(min=1e-12) / 127
    return (matrix / scale[:, None]).round().to(torch.int8), scale


class Weights(NamedTuple):
    """A stored module: its constructor's arguments, and tensors that may be held as int8."""

    spec: dict[str, Any]
    tensors: dict[str, Tensor]

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(read_spec(data), safetensors.torch.load(data))

    def as_float(self, name: str) -> Tensor:
        scale = self.tensors.get(name + _SCALE_SUFFIX)
        return self.tensors[name] if scale is None else self.tensors[name] * scale[:, None]

    def as_int8(self, name: str) -> tuple[Tensor, Tensor]:
        scale = self.tensors.get(name + _SCALE_SUFFIX)
        return quantize(self.tensors[name]) if scale is None else (self.tensors[name], scale)


def read_spec(data: bytes) -> dict[str, Any]:
    """The constructor's arguments, from the header alone. Checks the size and the version."""
    # safetensors gives the metadata of files only, not of bytes.
    body = _HEADER_SIZE_BYTES + int.from_bytes(data[:_HEADER_SIZE_BYTES], "little")
    try:
        header = json.loads(data[_HEADER_SIZE_BYTES:body])
        metadata = json.loads(header.pop("__metadata__")[_METADATA_KEY])
        is_whole = len(data) == body + max(entry["data_offsets"][1] for entry in header.values())
    except (ValueError, KeyError):
        is_whole = False
    if not is_whole:
        raise ValueError("The model's weights are truncated or damaged. Copy or install it again.")
    if metadata["format_version"] > FORMAT_VERSION:
        raise ValueError(
            f"The model was saved in format {metadata['format_version']}, and this spacy-absa "
            f"reads up to format {FORMAT_VERSION}. Upgrade spacy-absa."
        )
    return metadata["spec"]


class StoredModule(nn.Module):
    """A module that remembers its constructor's arguments.

    `spacy.load` never calls `initialize`, so labels, sizes and vocabularies go with the weights.
    """

    def __init__(self, **spec: Any) -> None:
        super().__init__()
        self.spec = spec

    def to_bytes(self, *, int8: bool = False) -> bytes:
        """With `int8`, matrices are rounded to a quarter of their size."""
        tensors = {}
        for name, tensor in self.state_dict().items():
            tensors[name] = tensor.cpu().contiguous()
            if int8 and tensor.ndim == 2:
                tensors[name], tensors[name + _SCALE_SUFFIX] = quantize(tensors[name])
        metadata = json.dumps({"format_version": FORMAT_VERSION, "spec": self.spec})
        return safetensors.torch.save(tensors, metadata={_METADATA_KEY: metadata})

    @classmethod
    def from_weights(cls, weights: Weights) -> Self:
        module = cls(**weights.spec)
        module.load_state_dict({name: weights.as_float(name) for name in module.state_dict()})
        return module.eval()
