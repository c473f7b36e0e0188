"""Train and score each experiment that has no result yet."""

import json
import shutil
import time
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import spacy
import typer
from spacy.cli.train import train
from spacy.language import Language
from spacy.training import Corpus, Example
from spacy.util import load_config

from spacy_absa.corpora import to_doc
from spacy_absa.files import atomic_output

from ..distill.gold import read_holders_dev
from . import probes
from .experiments import RESULTS, Experiment, experiments


def run(experiment: Experiment, folder: Path, gpu_id: int) -> Language:
    corpora = [Path("corpus/public", experiment.corpus)]
    corpora += [Path("corpus/own")] * experiment.with_own_corpus
    settings = {**experiment.settings, "system.seed": experiment.seed}
    for split in ("train", "dev"):
        (folder / split).mkdir()
        for corpus in corpora:
            shutil.copy(corpus / f"{split}.spacy", folder / split / f"{corpus.name}.spacy")
        settings[f"paths.{split}"] = str(folder / split)

    config = load_config(Path("configs", f"{experiment.config}.cfg"), settings)
    if experiment.corpus == "restaurants_es":  # It has no opinions to learn.
        config["nlp"]["pipeline"].remove("absa_stepwise_holder")
        del config["components"]["absa_stepwise_holder"]
    config.to_disk(folder / "config.cfg", interpolate=False)
    train(folder / "config.cfg", folder, use_gpu=gpu_id)
    return spacy.load(folder / "model-best")


def measure(nlp: Language, experiment: Experiment, holders_dev: str) -> dict[str, Any]:
    dev, test = (
        list(Corpus(f"corpus/public/{experiment.corpus}/{split}.spacy")(nlp))
        for split in ("dev", "test")
    )
    scores = {"dev": probes.evaluate(nlp, dev), "test": probes.evaluate(nlp, test)}
    if experiment.table in ("paper", "sharing"):
        scores["dev_by_decoding"] = probes.by_decoding(nlp, dev)
        scores["test"]["gold_acc"] = probes.accuracy_on_gold_aspects(nlp, test)
    if (experiment.table, experiment.row) == ("chain", "tags"):
        scores["given"] = {n: probes.given_earlier_steps(nlp, test, n) for n in (1, 2)}  # type: ignore[misc]
    if experiment.corpus == "opener_en" and holders_dev != "none":
        records = read_holders_dev(Path(holders_dev))
        examples = [Example(nlp.make_doc(record.text), to_doc(record, nlp)) for record in records]
        scores["holders_dev"] = probes.evaluate(nlp, examples)
    return scores


def main(only: str = "*", gpu_id: int = -1, holders_dev: str = "none") -> None:
    """`only` is a pattern for the runs' names, such as 'sharing_*'."""
    for experiment in experiments():
        path = RESULTS / f"{experiment.name}.json"
        if fnmatch(experiment.name, only) and not path.exists():
            print(f"\n{experiment.name}")
            started = time.monotonic()
            with TemporaryDirectory() as folder:
                scores = measure(run(experiment, Path(folder), gpu_id), experiment, holders_dev)
            with atomic_output(path) as temporary:
                temporary.write_text(json.dumps({**scores, "seconds": time.monotonic() - started}))


if __name__ == "__main__":
    typer.run(main)
