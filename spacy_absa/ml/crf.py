"""pytorch-crf's parameters and likelihood, restricted to valid BIO sequences."""

import torch
from torch import Tensor, nn
from torchcrf import CRF

from .sequences import Ints, Sequences, take, to_numpy
from .tags import Transitions, constraints, count_tags

_PARAMETERS = ("start_transitions", "transitions", "end_transitions")


class ConstrainedCRF(nn.Module):
    def __init__(self, n_labels: int) -> None:
        super().__init__()
        self.crf = CRF(count_tags(n_labels), batch_first=True)
        # Added on use: in the parameters, weight decay would wear the penalties away.
        self.penalties = constraints(n_labels)

    def loss(self, emissions: Tensor, tags: Ints, sequences: Sequences) -> Tensor:
        """The summed negative log-likelihood of tags (words,), given emissions (words, tags)."""
        constrained = {
            name: getattr(self.crf, name) + emissions.new_tensor(penalty)
            for name, penalty in zip(_PARAMETERS, self.penalties, strict=True)
        }
        arguments = (
            take(emissions, sequences.padded),
            torch.as_tensor(tags[sequences.padded], device=emissions.device),
            torch.as_tensor(sequences.mask, device=emissions.device),
        )
        return -torch.func.functional_call(self.crf, constrained, arguments)

    def transitions(self) -> Transitions:
        learned = (to_numpy(getattr(self.crf, name)) for name in _PARAMETERS)
        return Transitions(*(a + b for a, b in zip(learned, self.penalties, strict=True)))
