"""The training runs behind the papers' tables. A run's name is its table, row, corpus and seed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

SEEDS = (0, 1, 2)
DOMAINS = ("restaurants", "laptops")
ASPECT_WEIGHTS = [weight / 10 for weight in range(1, 10)]
RESULTS = Path("metrics/experiments")

_DUAL = "components.absa_dual_crf.model"
_CHAIN = "components.absa_stepwise_holder.model.chain"
_VECTORS = {"paths.vectors": "training/vectors"}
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
    """One seed of each headline row comes first, so that a short run is already of use."""
    yield Experiment("plain", "no-vectors", "dual_crf", "restaurants", {"training.max_epochs": 10})
    for corpus in ("14res", "14lap"):
        yield Experiment("triplets", "stock", "stepwise_holder", corpus)
    yield Experiment(
        "holders", "own-corpus", "stepwise_holder", "opener_en", {"training.max_epochs": 1}, 0, True
    )
    for corpus in ("restaurants_es", "opener_es"):
        yield Experiment("spanish", "stock", "multilingual", corpus, {"nlp.lang": "es"})
    for seed in SEEDS:
        for chain in ("tags", "none"):
            yield Experiment("chain", chain, "stepwise_holder", "opener_en", {_CHAIN: chain}, seed)
        for corpus in DOMAINS:
            for row, settings in _VARIANTS.items():
                yield Experiment("sharing", row, "dual_crf", corpus, _VECTORS | settings, seed)
    for corpus in DOMAINS:
        yield Experiment("ceiling", "roberta-base", "dual_crf_trf", corpus)
        for characters in (True, False):
            for weight in ASPECT_WEIGHTS:
                settings = {
                    f"{_DUAL}.aspect_weight": weight,
                    f"{_DUAL}.tok2vec.characters": characters,
                }
                row = f"{'characters' if characters else 'words'}-{weight}"
                yield Experiment("weight", row, "dual_crf", corpus, _VECTORS | settings)
