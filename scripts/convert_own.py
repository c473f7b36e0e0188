"""Our own corpus's training, dev and test sets, as DocBins."""

from pathlib import Path

import typer

from spacy_absa.corpora import read_corpus

from .convert_corpora import write_splits
from .splits import own_split


def main(corpus: Path, output: Path) -> None:
    records = read_corpus(corpus)
    splits = ([r for r in records if own_split(r.text) == s] for s in ("train", "dev", "test"))
    write_splits(output, *splits)


if __name__ == "__main__":
    typer.run(main)
