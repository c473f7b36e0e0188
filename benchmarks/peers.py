"""The systems that `compare` measures: how each is trained, and how it tags texts.

Imports are inside the functions, so that a system's start-up and memory are its own.
"""

import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

CORPUS = Path("corpus/public/restaurants")
SETFIT_BODY = "sentence-transformers/all-MiniLM-L6-v2"
SETFIT_STEPS = 50  # For each of its two models.

Aspects = list[tuple[str, str]]  # Words and polarity; SetFit gives no offsets.
Tagger = Callable[[Sequence[str]], list[Aspects]]


class System(NamedTuple):
    load: Callable[[Path], Tagger]
    folder: Path = Path()
    train: Callable[[Path], None] | None = None


def read_split(split: str) -> list[Any]:
    import spacy
    from spacy.tokens import DocBin

    return list(DocBin().from_disk(CORPUS / f"{split}.spacy").get_docs(spacy.blank("en").vocab))


def aspects_of(doc: Any) -> Aspects:
    return [(span.text, span.label_) for span in doc.spans.get("aspects", doc.ents)]


def _load_bundled(_: Path) -> Tagger:
    from spacy_absa.pipeline.loading import load_pipeline

    return _tagger(load_pipeline())


def _load_trained(folder: Path) -> Tagger:
    import spacy

    return _tagger(spacy.load(folder / "model-best"))


def _tagger(nlp: Any) -> Tagger:
    return lambda texts: [aspects_of(doc) for doc in nlp.pipe(texts)]


def _load_setfit(folder: Path) -> Tagger:
    from setfit import AbsaModel

    model = AbsaModel.from_pretrained(*(str(folder / part) for part in ("aspect", "polarity")))
    return lambda texts: [
        [(each["span"], each["polarity"]) for each in found] for found in model.predict(list(texts))
    ]


def _spacy(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "spacy", *arguments], check=True)


def _train_config(config: str | Path, *options: str, data: Path = CORPUS) -> Callable[[Path], None]:
    paths = [f"--paths.{split}={data / split}.spacy" for split in ("train", "dev")]
    return lambda folder: _spacy("train", config, "-o", folder, *paths, *options)


def _train_ner(folder: Path) -> None:
    """spaCy's default CPU config, with the polarities as entity types."""
    from spacy.tokens import DocBin

    with TemporaryDirectory() as name:
        for split in ("train", "dev"):
            docs = read_split(split)
            for doc in docs:
                doc.ents = list(doc.spans["aspects"])
            DocBin(docs=docs).to_disk(Path(name, f"{split}.spacy"))
        config = Path(name, "ner.cfg")
        _spacy("init", "config", config, "--pipeline", "ner")
        _train_config(config, "--training.max_epochs=12", data=Path(name))(folder)


def _train_setfit(folder: Path) -> None:
    from datasets import Dataset
    from setfit import AbsaModel, AbsaTrainer, TrainingArguments

    rows = [
        {
            "text": doc.text,
            "span": span.text,
            "label": span.label_,
            "ordinal": doc.text.count(span.text, 0, span.start_char),
        }
        for doc in read_split("train")
        for span in doc.spans["aspects"]
    ]
    model = AbsaModel.from_pretrained(SETFIT_BODY, SETFIT_BODY, spacy_model="en_core_web_sm")
    # Without num_iterations it lists every pair of examples first.
    settings = TrainingArguments(max_steps=SETFIT_STEPS, num_iterations=2, save_strategy="no")
    with TemporaryDirectory() as settings.output_dir:
        AbsaTrainer(model, settings, train_dataset=Dataset.from_list(rows)).train()
    model.save_pretrained(folder / "aspect", folder / "polarity")


SYSTEMS = {
    "Bundled model": System(_load_bundled),
    "Dual CRF": System(
        _load_trained,
        Path("training/dual_crf"),
        _train_config("configs/dual_crf.cfg", "--paths.vectors=training/vectors"),
    ),
    "RoBERTa-base tagger": System(
        _load_trained, Path("training/peers/roberta"), _train_config("configs/dual_crf_trf.cfg")
    ),
    "spaCy ner": System(_load_trained, Path("training/peers/ner"), _train_ner),
    "SetFit": System(_load_setfit, Path("training/peers/setfit"), _train_setfit),
}
