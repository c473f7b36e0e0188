"""Serving the compact encoder: one runtime for each set of weights, whoever holds them."""

import hashlib
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from typing import Any, Literal
from weakref import WeakKeyDictionary, WeakSet, WeakValueDictionary

import numpy
import torch
from spacy.attrs import ORTH  # type: ignore[import-not-found]
from spacy.tokens import Doc
from thinc.api import get_torch_default_device, torch2xp
from thinc.types import Floats2d

from ..encoder import split_by_doc
from ..storage import Weights
from ..windows import batch_by_length
from .module import CompactEncoder
from .wordpieces import Pieces, Wordpieces

Engine = Literal["auto", "torch"]

_TORCH_BATCH_PIECES = {"cpu": 2048, "cuda": 32768}
_CACHE_TOKENS = 32768  # A few of `pipe`'s batches.

_RUNTIMES: WeakValueDictionary[tuple[bytes, str, str], "Runtime"] = WeakValueDictionary()
_LOCK = threading.RLock()


def shared_runtime(data: bytes, engine: Engine, user: object) -> "Runtime":
    """The runtime for these stored weights. It lives for as long as somebody keeps it."""
    device = get_torch_default_device()
    key = (hashlib.sha256(data).digest(), engine, str(device))
    with _LOCK:
        runtime = _RUNTIMES.get(key)
        if runtime is None:
            runtime = _RUNTIMES[key] = Runtime(Weights.from_bytes(data), engine, device)
        runtime.users.add(user)
    return runtime


def windows_of(docs: Sequence[Doc], wordpieces: Wordpieces) -> list[Pieces]:
    return [window for doc in docs for window in wordpieces.windows([token.text for token in doc])]


class Runtime:
    """Encodes Docs, and holds on to the latest rows when a second component may want them too."""

    def __init__(self, weights: Weights, engine: Engine, device: torch.device) -> None:
        self.users: WeakSet[object] = WeakSet()
        self._width = weights.spec["config"]["hidden_size"]
        self._wordpieces = Wordpieces(weights.spec["tokenizer_json"], weights.spec["unknown_id"])
        self._run: Callable[[list[Pieces]], Any] = (
            _OnnxEngine(weights)
            if engine == "auto" and device.type == "cpu"
            else _TorchEngine(weights, device)
        )
        # Doc -> (who encoded it, its words then, its rows)
        self._cache: WeakKeyDictionary[Doc, tuple[int, bytes, Floats2d]] = WeakKeyDictionary()

    def encode(self, docs: list[Doc], user: object) -> list[Floats2d]:
        if len(self.users) < 2:
            return self._encode(docs)
        words = [doc.to_array(ORTH).tobytes() for doc in docs]
        found: dict[int, Any] = {}
        with _LOCK:
            for index, doc in enumerate(docs):
                encoded_by, old_words, rows = self._cache.pop(doc, (None, None, None))
                if old_words == words[index] and encoded_by != id(user):
                    found[index] = rows
        if missing := [index for index in range(len(docs)) if index not in found]:
            found.update(zip(missing, self._encode([docs[i] for i in missing]), strict=True))
            with _LOCK:
                self._evict()
                self._cache.update({docs[i]: (id(user), words[i], found[i]) for i in missing})
        return [found[index] for index in range(len(docs))]

    def _encode(self, docs: list[Doc]) -> list[Floats2d]:
        windows = windows_of(docs, self._wordpieces)
        rows = self._run(windows) if windows else numpy.zeros((0, self._width), dtype="float32")
        return split_by_doc(rows, docs)

    def _evict(self) -> None:
        """Forget rows that nobody came for, or they would live as long as their Docs."""
        cached = list(self._cache)
        excess = sum(map(len, cached)) - _CACHE_TOKENS
        for doc in cached:
            if excess <= 0:
                break
            excess -= len(doc)
            del self._cache[doc]


class _OnnxEngine:
    """One window a call: int8 scales are taken over a whole call, so neighbours would matter."""

    def __init__(self, weights: Weights) -> None:
        from .graph import build_session  # onnxruntime is slow to import.

        self._session = build_session(weights)
        self._width = weights.spec["config"]["hidden_size"]

    def __call__(self, windows: list[Pieces]) -> Any:
        # Filled in place, so that a long Doc's rows are never held twice.
        ends = list(accumulate(len(window.firsts) for window in windows))
        rows = numpy.empty((ends[-1], self._width), dtype=numpy.float32)

        def fill(window: Pieces, end: int) -> None:
            rows[end - len(window.firsts) : end] = self._run(window)

        n_threads = min(torch.get_num_threads(), len(windows))
        if n_threads == 1:
            list(map(fill, windows, ends))
        else:
            with ThreadPoolExecutor(n_threads) as pool:
                list(pool.map(fill, windows, ends))
        return rows

    def _run(self, window: Pieces) -> numpy.ndarray:
        inputs = {
            "ids": numpy.array([window.ids], dtype=numpy.int64),
            "firsts": numpy.array(window.firsts, dtype=numpy.int64),
        }
        return self._session.run(None, inputs)[0][0]


class _TorchEngine:
    """Half precision on a GPU; float32 on a CPU."""

    def __init__(self, weights: Weights, device: torch.device) -> None:
        dtype = torch.float32 if device.type == "cpu" else torch.float16
        self._module = CompactEncoder.from_weights(weights).to(device, dtype)
        self._batch_pieces = _TORCH_BATCH_PIECES.get(device.type, _TORCH_BATCH_PIECES["cpu"])

    @torch.inference_mode()
    def __call__(self, windows: list[Pieces]) -> Any:
        encoded: dict[int, torch.Tensor] = {}
        for chosen in batch_by_length([len(window.ids) for window in windows], self._batch_pieces):
            rows = self._module([windows[i] for i in chosen])
            parts = rows.split([len(windows[i].firsts) for i in chosen])
            encoded.update(zip(chosen, parts, strict=True))
        return torch2xp(torch.cat([encoded[i] for i in range(len(windows))]))
