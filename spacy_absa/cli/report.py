"""`spacy-absa report`: the HTML report, from saved results."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_absa.analysis.results import read_results
from spacy_absa.cli.errors import plain_errors
from spacy_absa.files import refuse_overwrite
from spacy_absa.terminal import printable


@plain_errors()
def report(
    results: Annotated[Path, typer.Argument(help="JSON Lines that `analyze` wrote.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The HTML page to write.")],
    group_by: Annotated[
        str | None, typer.Option(help="A column to compare by. A date column gives a trend.")
    ] = None,
    categories: Annotated[
        Path | None, typer.Option(help="A table with the columns 'term' and 'theme'.")
    ] = None,
    title: Annotated[
        str | None, typer.Option(help="The page's heading.", show_default="the file's name")
    ] = None,
) -> None:
    """Build the HTML report from saved results, without running the model again."""
    from spacy_absa.analysis.report import ReportBuilder, title_from

    refuse_overwrite([results, categories], [output])
    builder = ReportBuilder(title or title_from(results), group_by, categories)
    for result in read_results(results):
        builder.add(result)
    builder.write(output)
    typer.echo(f"Wrote the report to {printable(str(output))}", err=True)
