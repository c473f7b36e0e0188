"""Turn a trained student into the bundled model: round its encoder, calibrate its scores, save."""

from pathlib import Path

import spacy
import torch
import typer
from spacy.language import Language
from spacy.training import Corpus

from spacy_absa.files import atomic_output
from spacy_absa.ml.shim import bundle_file, shim_of

from ..calibration import KINDS, fit_platt, scored_predictions


def calibrate(nlp: Language, dev: Path) -> None:
    shims = {name: shim_of(nlp.get_pipe(name).model) for name in KINDS}  # type: ignore[attr-defined]
    for shim in shims.values():  # The fit needs raw scores, whatever the student started from.
        shim.module.calibration[:] = torch.tensor([1.0, 0.0])
    outcomes = scored_predictions(nlp, Corpus(dev)(nlp))
    for name, kinds in KINDS.items():
        shim = shims[name]
        shim.module.calibration[:] = torch.tensor([fit_platt(outcomes[kind]) for kind in kinds])
        shim.set_module(shim.module)


def main(student: Path, dev: Path, output: Path) -> None:
    nlp = spacy.load(student)
    shims = [shim_of(pipe.model) for _, pipe in nlp.pipeline]  # type: ignore[attr-defined]
    encoder = shims[0]
    encoder.from_bytes(encoder.module.to_bytes(int8=True))
    calibrate(nlp, dev)
    output.mkdir(parents=True, exist_ok=True)
    for shim in shims:
        with atomic_output(output / bundle_file(shim.module_type)) as temporary:
            temporary.write_bytes(shim.to_bytes())


if __name__ == "__main__":
    typer.run(main)
