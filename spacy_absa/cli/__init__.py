"""The `spacy-absa` command."""

import typer

app = typer.Typer(
    help="Aspect-based sentiment analysis: who feels what about which thing.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
