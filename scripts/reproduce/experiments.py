"""The training runs behind the papers' tables. A run's name is its table, row, corpus and seed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

SEEDS = (0, 1, 2)
DOMAINS = ("restaurants", "laptops")
ASPECT_WEIGHTS = (0.1, 0.3, 0.5, 0.7, 0.9)
RESULTS = Path("metrics/experiments")

_DUAL = "components.absa_dual_crf.model"
_CHAIN = "components.absa_stepwise_holder.model.chain"
_VECTORS = {"paths.vectors": "training/vectors"}
# Shorter schedules, for the comparisons that take many runs.
_SHORT_DUAL = {
    "training.batcher.size": 25,
    "training.optimizer.learn_rate": 0.004,
    "training.max_epochs": 8,
    "training.eval_frequency": 108,
}
_SHORT_STEPWISE = {
    "training.max_steps": 240,
    "training.eval_frequency": 120,
    "training.optimizer.learn_rate.half_life": 150,
}
_OWN_EMBEDDING = {f"{_DUAL}.sentiment_tok2vec": {"@architectures": "spacy_absa.WordCharEmbed.v1"}}
_OWN_LSTM = {f"{_DUAL}.share_lstm": False}
_VARIANTS: dict[str, dict[str, Any]] = {
    "MTL-1": {},
    "MTL-2": _OWN_LSTM,
    "MTL-3": _OWN_EMBEDDING,
    "MTL-4": _OWN_EMBEDDING | _OWN_LSTM,
}


@dataclass(frozen=True)
class Experiment:
    table: str
    row: str
    config: str
    corpus: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    seed: int = 0
    with_own_corpus: bool = False

    @property
    def name(self) -> str:
        return f"{self.table}_{self.row}_{self.corpus}_{self.seed}"


def experiments() -> Iterator[Experiment]:
    yield Experiment("plain", "no-vectors", "dual_crf", "restaurants", {"training.max_epochs": 10})
    for corpus in DOMAINS:
        yield Experiment("paper", "MTL-1", "dual_crf", corpus, _VECTORS)
        for row, variant in _VARIANTS.items():
            settings = _VECTORS | _SHORT_DUAL | variant
            for seed in SEEDS if row == "MTL-1" else SEEDS[:1]:
                yield Experiment("sharing", row, "dual_crf", corpus, settings, seed)
        for characters, weight in product((True, False), ASPECT_WEIGHTS):
            row = f"{'characters' if characters else 'words'}-{weight}"
            settings = {f"{_DUAL}.aspect_weight": weight, f"{_DUAL}.tok2vec.characters": characters}
            yield Experiment("weight", row, "dual_crf", corpus, _VECTORS | _SHORT_DUAL | settings)
    yield Experiment("transformer", "roberta-base", "dual_crf_trf", "restaurants")
    for corpus in ("opener_en", "14res", "14lap"):
        yield Experiment("stepwise", "stock", "stepwise_holder", corpus)
    for seed, chain in product(SEEDS, ("tags", "none")):
        settings = _SHORT_STEPWISE | {_CHAIN: chain}
        yield Experiment("chain", chain, "stepwise_holder", "opener_en", settings, seed)
    settings = {"training.max_epochs": 1}
    yield Experiment("holders", "own-corpus", "stepwise_holder", "opener_en", settings, 0, True)
    for corpus in ("restaurants_es", "opener_es"):
        yield Experiment("spanish", "stock", "multilingual", corpus, {"nlp.lang": "es"})
