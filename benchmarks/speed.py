"""Text to spans in one process: our models beside spaCy's `ner` and a RoBERTa-base forward pass."""

import re
import statistics
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import spacy
import torch
import typer
from spacy.language import Language
from spacy.training import Corpus
from spacy.util import minibatch
from transformers import AutoModel, AutoTokenizer

from spacy_absa.pipeline.loading import load_pipeline

from .peers import CORPUS

ROBERTA = "FacebookAI/roberta-base"
ROBERTA_SAMPLE = 256  # Sentences; it is slow.
TRAINING_BATCH = 25

Run = Callable[[Sequence[str]], Any]


def seconds(run: Callable[[Any], Any], texts: str | Sequence[str]) -> float:
    started = time.perf_counter()
    run(texts)
    return time.perf_counter() - started


def piped(nlp: Language, n_process: int = 1) -> Run:
    return lambda texts: sum(1 for _ in nlp.pipe(texts, n_process=n_process))


def spacy_ner() -> Language:
    """The default CPU model, untrained: its cost for a token doesn't depend on its weights."""
    nlp = spacy.blank("en")
    nlp.add_pipe("ner").add_label("ASPECT")  # type: ignore[attr-defined]
    nlp.initialize()
    return nlp


def roberta() -> Run:
    """float32, in batches of 32 sorted by length, with no head: a floor for any tagger on it."""
    tokenizer, model = AutoTokenizer.from_pretrained(ROBERTA), AutoModel.from_pretrained(ROBERTA)

    @torch.inference_mode()
    def run(texts: Sequence[str]) -> None:
        for batch in minibatch(sorted(texts, key=len), 32):
            model(**tokenizer(batch, padding=True, truncation=True, return_tensors="pt"))

    return run


def epoch_seconds(nlp: Language) -> float:
    examples = list(Corpus(CORPUS / "train.spacy")(nlp))
    optimizer = nlp.resume_training()
    started = time.perf_counter()
    for batch in minibatch(examples, TRAINING_BATCH):
        nlp.update(batch, sgd=optimizer)
    return time.perf_counter() - started


def main(
    reviews: Path, dual_crf: Path | None = None, n_sentences: int = 4000, rounds: int = 3
) -> None:
    """`reviews` has one review a line. `dual_crf` is a pipeline from configs/dual_crf.cfg."""
    lines = reviews.read_text("utf8").splitlines()
    sentences = [each for line in lines for each in re.split(r"(?<=[.!?]) +", line)][:n_sentences]
    whole = lines[: n_sentences // 10]
    pipelines = {"bundled, both components": load_pipeline(), "spaCy ner": spacy_ner()}
    if dual_crf is not None:
        pipelines["dual CRF"] = spacy.load(dual_crf)
    runs = {name: (piped(nlp), sentences) for name, nlp in pipelines.items()}
    runs["bundled, n_process=2"] = (piped(pipelines["bundled, both components"], 2), sentences)
    runs["RoBERTa-base forward"] = (roberta(), sentences[:: len(sentences) // ROBERTA_SAMPLE])

    rates: dict[str, list[float]] = {name: [] for name in runs}
    for run, texts in runs.values():
        run(texts[:32])
    for _ in range(rounds):  # In turns, so that a drifting machine slows all alike.
        for name, (run, texts) in runs.items():
            rates[name].append(len(texts) / seconds(run, texts))
    print(f"{statistics.mean(len(each.split()) for each in sentences):.1f} words a sentence")
    for name, found in rates.items():
        print(f"{name:26}{statistics.median(found):8,.0f} sentences a second")

    words = sum(len(text.split()) for text in whole)
    for name, nlp in pipelines.items():
        latency = statistics.median(seconds(nlp, each) for each in sentences[:300])
        by_review, as_one = (words / seconds(piped(nlp), t) for t in (whole, [" ".join(whole)]))
        print(
            f"{name:26}{1000 * latency:5.1f} ms for one sentence; words a second: "
            f"{by_review:,.0f} in whole reviews, {as_one:,.0f} in one Doc of {words:,}"
        )
    if dual_crf is not None:
        print(f"dual CRF, an epoch on restaurants: {epoch_seconds(pipelines['dual CRF']):.1f} s")


if __name__ == "__main__":
    typer.run(main)
