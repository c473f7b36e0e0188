"""The training, dev and test sets of the papers' experiments, as DocBins."""

from dataclasses import replace
from pathlib import Path

import typer

from spacy_absa.corpora import Record, read_corpus
from spacy_absa.corpora.record import CONFLICT

from .docbins import write_records
from .splits import HeldOut, draw

SEMEVAL_2014 = {
    "restaurants": ("semeval14/Restaurants_Train_v2.xml", "semeval14/Restaurants_Test_Gold.xml"),
    "laptops": ("semeval14/Laptop_Train_v2.xml", "semeval14/Laptops_Test_Gold.xml"),
}
WITHOUT_DEV = {
    **SEMEVAL_2014,
    "restaurants_es": (
        "semeval16/es/restaurants_train.xml",
        "semeval16/es/restaurants_test_gold.xml",
    ),
}
WITH_DEV = ("ssa/opener_en", "ssa/opener_es", "aste/14res", "aste/14lap")
DEV_SHARE = 0.1


def read_split(folder: Path, split: str) -> list[Record]:
    [path] = folder.glob(f"{split}*")
    return read_corpus(path)


def without_conflict(record: Record) -> Record:
    """The dual-label paper has three polarities."""
    aspects = record.aspects and tuple(a for a in record.aspects if a.polarity != CONFLICT)
    return replace(record, aspects=aspects)


def write_splits(folder: Path, train: list[Record], dev: list[Record], test: list[Record]) -> None:
    held_out = HeldOut(record.text for record in [*dev, *test])
    write_records((r for r in train if r.text not in held_out), folder / "train.spacy")
    write_records(dev, folder / "dev.spacy")
    write_records(test, folder / "test.spacy")


def main(corpora: Path, output: Path) -> None:
    for name, files in WITHOUT_DEV.items():
        train, test = (read_corpus(corpora / file) for file in files)
        if name in SEMEVAL_2014:
            train, test = (list(map(without_conflict, records)) for records in (train, test))
        write_splits(output / name, train, [r for r in train if draw(r.text) < DEV_SHARE], test)
    for name in WITH_DEV:
        splits = (read_split(corpora / name, split) for split in ("train", "dev", "test"))
        write_splits(output / Path(name).name, *splits)


if __name__ == "__main__":
    typer.run(main)
