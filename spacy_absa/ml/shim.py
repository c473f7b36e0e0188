"""How Thinc holds one of our torch modules."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import Any, Generic, Self, TypeVar, cast

import torch
from thinc.api import Model, Optimizer, Shim, get_torch_default_device

from .optimizer import step
from .storage import StoredModule, Weights, read_spec

ModuleT = TypeVar("ModuleT", bound=StoredModule)

BUNDLES = files("spacy_absa") / "pretrained"
BUNDLE_LANGUAGES = {"en_reviews": "en"}


class TorchShim(Shim, Generic[ModuleT]):
    """A module that may exist as stored bytes, as torch parameters, as both, or not yet.

    Each form is made from the other on first use, so a factory loads nothing and saving an
    unchanged model writes what was read. Unlike Thinc's PyTorchShim, it never pickles weights, and
    it leaves the module in evaluation mode, so that threads can share it.
    """

    def __init__(
        self,
        module_type: type[ModuleT],
        *,
        learn_rate_scale: float = 1.0,
        bundle: str | None = None,
    ) -> None:
        super().__init__(None)
        if bundle is not None and bundle not in BUNDLE_LANGUAGES:
            raise ValueError(
                f"No bundled model is named {bundle!r}. Use one of {[*BUNDLE_LANGUAGES]}."
            )
        self.module_type = module_type
        self.learn_rate_scale = learn_rate_scale
        self.bundle = bundle
        self._module: ModuleT | None = None
        self._data = b""
        self._derived: dict[str, Any] = {}

    @property
    def has_weights(self) -> bool:
        return bool(self._module is not None or self._data or self.bundle)

    @property
    def module(self) -> ModuleT:
        if self._module is None:
            # The first use may be a prediction, and tensors from inference mode can't be trained.
            with torch.inference_mode(False):
                module = self.module_type.from_weights(Weights.from_bytes(self.to_bytes()))
                self._module = module.to(get_torch_default_device())
        return self._module

    @property
    def spec(self) -> dict[str, Any]:
        return read_spec(self.to_bytes()) if self._module is None else self._module.spec

    def set_module(self, module: ModuleT) -> None:
        self._module = module.to(get_torch_default_device()).eval()
        self._forget_stored()

    def derived(self, name: str, make: Callable[[], Any]) -> Any:
        """Something that is made from the weights, and kept until they change."""
        if name not in self._derived:
            self._derived[name] = make()
        return self._derived[name]

    @contextmanager
    def training(self) -> Iterator[ModuleT]:
        """The module, with dropout on."""
        try:
            yield self.module.train()
        finally:
            self.module.eval()

    def finish_update(self, optimizer: Optimizer) -> None:
        if self._module is not None and step(self._module, optimizer, self.learn_rate_scale):
            self._forget_stored()

    def to_bytes(self) -> bytes:
        if not self._data and self._module is not None:
            self._data = self._module.to_bytes()
        elif not self._data and self.bundle:
            self._data = (BUNDLES / self.bundle / bundle_file(self.module_type)).read_bytes()
        return self._data

    def from_bytes(self, data: bytes) -> Self:
        if data:
            read_spec(data)  # Refuse a damaged or newer model now, not at the first text.
        self._module, self._data, self._derived = None, data, {}
        return self

    def __getstate__(self) -> dict[str, Any]:
        data = self.to_bytes()
        return {**self.__dict__, "_module": None, "_data": data, "_derived": {}}

    def _forget_stored(self) -> None:
        self._data, self._derived = b"", {}


def shim_of(model: Model) -> TorchShim[Any]:
    """The shim of one of our layers."""
    return cast(TorchShim[Any], model.shims[0])


def bundle_file(module_type: type[StoredModule]) -> str:
    return f"{module_type.__name__}.safetensors"
