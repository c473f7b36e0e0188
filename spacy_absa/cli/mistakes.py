"""`spacy-absa mistakes`: where a model and a labelled file disagree."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_absa.cli.convert import FormatOption, read_and_report
from spacy_absa.cli.errors import plain_errors
from spacy_absa.terminal import printable

if TYPE_CHECKING:
    from spacy_absa.training.mistakes import Mistake

_CONTEXT_CHARACTERS = 50


@plain_errors()
def mistakes(
    labelled: Annotated[Path, typer.Argument(help="Anything that `convert` reads.")],
    model: Annotated[
        str | None, typer.Option(help="A trained pipeline. Default: the bundled model.")
    ] = None,
    format: FormatOption = None,
) -> None:
    """List where a model and a labelled file disagree, the most confident mistakes first."""
    records = read_and_report(labelled, format)

    from spacy_absa.pipeline.loading import load_pipeline
    from spacy_absa.training.mistakes import find_mistakes

    found = find_mistakes(load_pipeline(model), records)
    for mistake in found:
        typer.echo(
            "\n" + "\n    ".join(printable(" ".join(line.split())) for line in _describe(mistake))
        )
    counts = Counter(mistake.kind for mistake in found)
    typer.echo("\n" + (", ".join(f"{n:,} {kind}" for kind, n in counts.items()) or "No mistakes."))


def _describe(mistake: "Mistake") -> list[str]:
    record = mistake.record
    score = "" if mistake.score is None else f", score {mistake.score:.2f}"
    sides = {"labelled": mistake.gold, "model": mistake.predicted}
    spans = {side: span for side, span in sides.items() if span is not None}
    start = max(min(span.start_char for span in spans.values()) - _CONTEXT_CHARACTERS, 0)
    end = max(span.end_char for span in spans.values()) + _CONTEXT_CHARACTERS
    return [
        f"{record.path}:{record.line}: {mistake.kind} in {mistake.role}{score}",
        *(f'{side}: "{span.text}" ({span.label_})' for side, span in spans.items()),
        "…" * (start > 0) + record.text[start:end] + "…" * (end < len(record.text)),
    ]
