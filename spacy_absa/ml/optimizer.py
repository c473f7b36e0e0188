"""The training step of every torch module, ours or spacy-transformers'."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from itertools import count
from weakref import WeakKeyDictionary

import torch
from thinc.api import Optimizer, registry
from torch import nn

# Kept beside the modules, so that the moments are never pickled or copied with them.
_ADAMS: WeakKeyDictionary[nn.Module, torch.optim.AdamW] = WeakKeyDictionary()


def step(module: nn.Module, optimizer: Optimizer, learn_rate_scale: float = 1.0) -> bool:
    """Apply and clear the gradients with `optimizer`'s settings. False if there were none.

    Fused AdamW is several times quicker than Thinc's Adam. It also lets us clip by the whole
    module's norm, and spare biases and layer norms from weight decay.
    """
    parameters = [parameter for parameter in module.parameters() if parameter.requires_grad]
    if all(parameter.grad is None for parameter in parameters):
        return False
    if module not in _ADAMS:
        groups = [
            {"params": [p for p in parameters if p.ndim > 1], "weight_decay": optimizer.L2},
            {"params": [p for p in parameters if p.ndim <= 1], "weight_decay": 0.0},
        ]
        betas = (optimizer.b1, optimizer.b2)
        _ADAMS[module] = torch.optim.AdamW(groups, betas=betas, eps=optimizer.eps, fused=True)
    adam = _ADAMS[module]
    for group in adam.param_groups:
        group["lr"] = optimizer.learn_rate * learn_rate_scale
    if optimizer.grad_clip:
        nn.utils.clip_grad_norm_(parameters, optimizer.grad_clip, foreach=True)
    adam.step()
    adam.zero_grad()
    return True


def mixed_precision(device: torch.device) -> AbstractContextManager[object]:
    """bfloat16 where the hardware has it, which trains a transformer about three times as fast."""
    if device.type == "cuda":
        supported = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        supported = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=supported)


@registry.schedules("spacy_absa.warmup_decay.v1")
def warmup_decay(rate: float, warmup_steps: int, half_life: int) -> Iterator[float]:
    """Climbs to `rate`, halves by step `half_life`, and levels off at a tenth.

    It never reaches zero, so one config suits a corpus of any size.
    """
    for number in count(1):
        yield (
            rate
            * min(number / (warmup_steps + 1), 1)
            * max(1 / (1 + (number / half_life) ** 2), 0.1)
        )
