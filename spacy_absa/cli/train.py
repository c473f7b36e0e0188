"""`spacy-absa train`: labelled data in, a pipeline out."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_absa.cli.convert import FormatOption, blank_pipeline, read_and_report
from spacy_absa.cli.errors import plain_errors
from spacy_absa.errors import InputError

if TYPE_CHECKING:
    from spacy_absa.training.finetune import Outcome

_MEASURES = {
    "aspect_span_f": "Aspects",
    "aspect_f": "Aspects with polarity",
    "expression_f": "Expressions",
    "target_f": "Targets",
    "holder_f": "Holders",
    "triplet_f": "Triplets",
    "graph_f": "Whole opinions",
}


@plain_errors()
def train(
    labelled: Annotated[Path, typer.Argument(help="Anything that `convert` reads.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write.")],
    dev: Annotated[
        Path | None, typer.Option(help="Labelled data to score on. Default: a fifth, held out.")
    ] = None,
    lang: Annotated[
        str | None, typer.Option(help="The texts' language. Any but en starts from XLM-RoBERTa.")
    ] = None,
    config: Annotated[
        Path | None, typer.Option(help="Start from this config, such as configs/multilingual.cfg.")
    ] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="Passes over the data.")] = None,
    seed: int = 0,
    gpu_id: Annotated[int, typer.Option(help="The GPU to use, or -1 for the CPU.")] = -1,
    format: FormatOption = None,
) -> None:
    """Fine-tune the bundled model on your own labels."""
    if output.exists() and not (output / "meta.json").exists() and any(output.iterdir()):
        raise InputError(f"{output} holds other files than a pipeline. Name a new or empty folder.")
    records = read_and_report(labelled, format)

    from spacy_absa.training.finetune import FINETUNE_CONFIG, MULTILINGUAL_CONFIG, fit, hold_out

    blank_pipeline(lang or "en")  # Refuses an unknown language.
    training, held = (records, read_and_report(dev, format)) if dev else hold_out(records, seed)
    config = config or (FINETUNE_CONFIG if lang in (None, "en") else MULTILINGUAL_CONFIG)
    outcome = fit(training, held, config, lang=lang, epochs=epochs, seed=seed, gpu_id=gpu_id)
    output.mkdir(parents=True, exist_ok=True)
    outcome.nlp.to_disk(output)
    _print_scores(outcome, len(held))
    typer.echo(f"Wrote {output}, with the config that it used in {output / 'config.cfg'}")


def _print_scores(outcome: "Outcome", n_texts: int) -> None:
    from spacy_absa.training.finetune import MAIN_SCORES

    before, after = outcome.before, outcome.after
    typer.echo(f"\n{f'F1 on {n_texts:,} dev texts':24}{'before':>8}{'after':>8}")
    for key, name in _MEASURES.items():
        if after.get(key) is not None:
            old = "-" if before is None else f"{100 * (before[key] or 0):.1f}"
            typer.echo(f"{name:24}{old:>8}{100 * after[key]:8.1f}")
    if before is not None and not any(
        (after.get(key) or 0) > (before.get(key) or 0) for key in MAIN_SCORES
    ):
        typer.echo(
            "Training didn't help: the bundled model does at least as well on these texts. "
            "Label more texts, or check your labels with `spacy-absa mistakes`."
        )
