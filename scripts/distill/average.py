"""Average the weights of two pipelines that were trained from the same start."""

from pathlib import Path

import spacy
import typer

from spacy_absa.training.averaging import average_into


def main(first: Path, second: Path, output: Path) -> None:
    nlp = spacy.load(first)
    average_into(nlp, spacy.load(second))
    nlp.to_disk(output)


if __name__ == "__main__":
    typer.run(main)
