"""`spacy train configs/distill.cfg`, for as many steps as it takes to read a stream once."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
import typer
from spacy.cli._util import parse_config_overrides
from spacy.cli.train import train
from spacy.language import Language
from spacy.util import load_config, registry
from torch import nn

from spacy_absa.ml.shim import shim_of
from spacy_absa.training.finetune import count_batches

from ..docbins import english
from . import soft_labels
from .records import read_jsonl

CONFIG = Path("configs/distill.cfg")

app = typer.Typer(add_completion=False)


@registry.callbacks("distill.prepare_weights.v1")
def make_prepare_weights(
    start_from: str | None, frozen_layers: int
) -> Callable[[Language], Language]:
    def prepare_weights(nlp: Language) -> Language:
        # The weights alone, so that the config's dropout holds.
        for name, pipe in spacy.load(start_from).pipeline if start_from else ():
            ours, theirs = shim_of(nlp.get_pipe(name).model), shim_of(pipe.model)  # type: ignore[attr-defined]
            ours.module.load_state_dict(theirs.module.state_dict())
            ours.set_module(ours.module)
        if frozen_layers:
            transformer = shim_of(nlp.get_pipe("tok2vec").model).module.transformer  # type: ignore[attr-defined]
            _freeze(
                nn.ModuleList([transformer.embeddings, *transformer.encoder.layer[:frozen_layers]])
            )
        return nlp

    return prepare_weights


def _freeze(layers: nn.Module) -> None:
    """With no backward pass and no dropout, a layer costs under a third as much."""
    layers.requires_grad_(False)
    for part in layers.modules():
        if isinstance(part, nn.Dropout):
            part.p = 0.0


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def main(context: typer.Context, stream: Path, output: Path, gpu_id: int = -1) -> None:
    """Further options override the config, as they do for `spacy train`."""
    overrides = {"paths.train": str(stream), **parse_config_overrides(context.args)}
    config = load_config(CONFIG, overrides, interpolate=True)
    lengths = (len(english().make_doc(record.text)) for record in read_jsonl(stream))
    overrides["vars.steps"] = count_batches(config, lengths) - 1  # spaCy counts from 0.
    with TemporaryDirectory() as folder:
        train(CONFIG, folder, use_gpu=gpu_id, overrides=overrides)
        output.parent.mkdir(parents=True, exist_ok=True)
        spacy.load(Path(folder, "model-last"), exclude=[soft_labels.NAME]).to_disk(output)


if __name__ == "__main__":
    app()
