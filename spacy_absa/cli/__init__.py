"""The `spacy-absa` command."""

import typer

from spacy_absa.cli import analyze, convert, mistakes, report, train

app = typer.Typer(
    help="Aspect-based sentiment analysis: who feels what about which thing.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(analyze.analyze)
app.command()(convert.convert)
app.command()(report.report)
app.command()(train.train)
app.command()(mistakes.mistakes)
