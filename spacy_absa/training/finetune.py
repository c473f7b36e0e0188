"""From labelled records to a trained pipeline, by way of `spacy train`."""

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

import spacy
from spacy.cli.train import train
from spacy.language import Language
from spacy.tokens import DocBin
from spacy.training import Example
from spacy.util import load_config, load_model_from_config
from thinc.api import Config

from ..corpora import Record, to_doc
from ..errors import InputError
from ..pipeline.loading import use_gpu
from .averaging import average_into
from .rehearsal import fill_missing_roles

FINETUNE_CONFIG = Path(__file__).with_name("finetune.cfg")
MULTILINGUAL_CONFIG = Path(__file__).with_name("multilingual.cfg")

DEV_SHARE = 0.2
MAX_DEV_TEXTS = 1000
MIN_STEPS = 80  # A few passes over a few texts are too few steps to learn new labels.
EVALUATIONS = 6
MAIN_SCORES = ("aspect_f", "graph_f")
SCORE_NOISE = 0.25  # About the standard error of a lead in F1, on one text.


@dataclass(frozen=True)
class Outcome:
    """The best pipeline, with dev scores. There are none from before if it started untrained."""

    nlp: Language
    before: dict[str, Any] | None
    after: dict[str, Any]


def hold_out(records: Sequence[Record], seed: int) -> tuple[list[Record], list[Record]]:
    """Training and dev parts. Copies of a text stay together."""
    texts = sorted({record.text for record in records})
    if len(texts) < 2:
        raise InputError("Training needs at least two different texts, and does best with 100.")
    size = min(math.ceil(len(texts) * DEV_SHARE), MAX_DEV_TEXTS)
    held = set(random.Random(seed).sample(texts, size))
    return [r for r in records if r.text not in held], [r for r in records if r.text in held]


def fit(
    training: Sequence[Record],
    dev: Sequence[Record],
    config_path: Path,
    *,
    lang: str | None = None,
    epochs: int | None = None,
    seed: int = 0,
    gpu_id: int = -1,
) -> Outcome:
    use_gpu(gpu_id)
    config = load_config(config_path)
    config["nlp"]["lang"] = lang or config["nlp"]["lang"]
    config["system"]["seed"] = seed
    nlp = _fit_to_data(config, [*training, *dev])
    before = None
    if all(_is_bundled(config, name) for name in nlp.pipe_names):
        before = score(nlp, dev)
        training = list(fill_missing_roles(training, nlp))
    _schedule(config, [len(nlp.make_doc(record.text)) for record in training], epochs)

    with TemporaryDirectory() as name:
        folder = Path(name)
        paths = {"paths.train": folder / "train.spacy", "paths.dev": folder / "dev.spacy"}
        for records, path in zip((training, dev), paths.values(), strict=True):
            DocBin(docs=(to_doc(record, nlp) for record in records)).to_disk(path)
        config.to_disk(folder / "config.cfg", interpolate=False)
        overrides = {key: str(path) for key, path in paths.items()}
        train(folder / "config.cfg", folder, use_gpu=gpu_id, overrides=overrides)
        load_best = partial(spacy.load, folder / "model-best", config=dict.fromkeys(paths))
        best = load_best()
        outcome = Outcome(best, before, score(best, dev))
        if before is None or best.pipe_labels != nlp.pipe_labels:
            return outcome
        halfway = load_best()
    # A few labels can do harm that so small a dev set won't show. Halfway back is safer.
    average_into(halfway, nlp)
    cautious = Outcome(halfway, before, score(halfway, dev))
    lead = _overall(outcome.after) - _overall(cautious.after)
    return outcome if lead > SCORE_NOISE / math.sqrt(len(dev)) else cautious


def score(nlp: Language, records: Sequence[Record]) -> dict[str, Any]:
    return nlp.evaluate([Example(nlp.make_doc(r.text), to_doc(r, nlp)) for r in records])


def count_batches(config: Config, lengths: Iterable[int]) -> int:
    """How many batches the config makes of Docs with these numbers of tokens."""
    batcher = spacy.registry.resolve({"batcher": config["training"]["batcher"]})["batcher"]
    return sum(1 for _ in batcher(range(length) for length in lengths))


def _overall(scores: dict[str, Any]) -> float:
    return fmean([scores[key] for key in MAIN_SCORES if scores.get(key) is not None] or [0])


def _is_bundled(config: Config, name: str) -> bool:
    return config["components"][name]["model"]["@architectures"].startswith("spacy_absa.Pretrained")


def _fit_to_data(config: Config, records: Sequence[Record]) -> Language:
    """Name all the data's labels, drop a new component that it can't teach, and build the rest."""
    labels = {
        "absa_dual_crf": {each.polarity for record in records for each in record.aspects or ()},
        "absa_stepwise_holder": {
            each.polarity for record in records for each in record.opinions or ()
        },
    }
    for name in list(config["nlp"]["pipeline"]):
        found = labels.get(config["components"][name].get("factory"))
        if found:
            settings = config.setdefault("initialize", {}).setdefault("components", {})
            settings[name] = {"labels": sorted(found)}
        elif found is not None and not _is_bundled(config, name):
            config["nlp"]["pipeline"].remove(name)
            del config["components"][name]
    try:
        return load_model_from_config(config.interpolate(), auto_fill=True)
    except ValueError as error:
        raise InputError(str(error).strip()) from error


def _schedule(config: Config, lengths: Sequence[int], epochs: int | None) -> None:
    """Size the run to the data, since spaCy counts evaluations and decay in steps."""
    settings = config["training"]
    steps_per_epoch = count_batches(config, lengths)
    if epochs is None:
        steps = max(MIN_STEPS, settings["max_epochs"] * steps_per_epoch)
    else:
        steps = epochs * steps_per_epoch
    frequency = math.ceil(steps / EVALUATIONS)
    # spaCy evaluates when the step is a multiple of the frequency, so end on one.
    steps = math.ceil(steps / frequency) * frequency
    settings.update(max_epochs=0, max_steps=steps, eval_frequency=frequency)
    rate = settings["optimizer"].get("learn_rate")
    if isinstance(rate, dict) and "half_life" in rate:
        rate["half_life"] = max(steps // 2, 1)
