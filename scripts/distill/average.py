"""Average the weights of two stages of one training run, to keep the strengths of both."""

from pathlib import Path

import spacy
import torch
import typer

from spacy_absa.ml.shim import shim_of


@torch.no_grad()
def main(first: Path, second: Path, output: Path) -> None:
    nlp, other = spacy.load(first), spacy.load(second)
    for name in nlp.pipe_names:
        ours, theirs = (shim_of(each.get_pipe(name).model) for each in (nlp, other))  # type: ignore[attr-defined]
        for a, b in zip(ours.module.parameters(), theirs.module.parameters(), strict=True):
            a.lerp_(b, 0.5)
        ours.set_module(ours.module)
    nlp.to_disk(output)


if __name__ == "__main__":
    typer.run(main)
