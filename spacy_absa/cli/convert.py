"""`spacy-absa convert`: labelled data in, a DocBin out."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_absa.cli.errors import plain_errors
from spacy_absa.errors import InputError
from spacy_absa.files import atomic_output, refuse_overwrite
from spacy_absa.terminal import printable

if TYPE_CHECKING:
    from spacy.language import Language

    from spacy_absa.corpora import Record

FormatOption = Annotated[
    str | None,
    typer.Option(
        "--format",
        help="Told from the content if left out. One of: spreadsheet, markup, label-studio, "
        "doccano, prodigy, iob, results, spacy, semeval-xml, semeval-json, aste, dmaste, acos, "
        "memd.",
    ),
]


@plain_errors()
def convert(
    input: Annotated[Path, typer.Argument(help="A labelled file, or a folder of them.")],
    output: Annotated[Path, typer.Argument(help="The .spacy file to write.")],
    format: FormatOption = None,
    lang: Annotated[str, typer.Option(help="spaCy's code for the texts' language.")] = "en",
) -> None:
    """Turn a corpus, a spreadsheet or an annotation tool's export into training data."""
    if output.suffix != ".spacy":
        raise InputError(f"{output} must end in .spacy, or `spacy train` won't read it.")
    refuse_overwrite([input], [output])
    if input.resolve() in output.resolve().parents:
        raise InputError(f"{output} would be read as input next time. Put it outside {input}.")

    from spacy.tokens import DocBin

    from spacy_absa.corpora import to_doc

    nlp = blank_pipeline(lang)
    records = read_and_report(input, format)
    with atomic_output(output) as temporary:
        DocBin(docs=(to_doc(record, nlp) for record in records)).to_disk(temporary)
    typer.echo(f"Wrote {output}")


def read_and_report(path: Path, format: str | None = None) -> "list[Record]":
    """Read labelled data, and print what was repaired or left out, and the counts by label."""
    from spacy_absa.corpora import read_corpus, summarize

    records = read_corpus(path, format, notify=lambda notice: typer.echo(printable(notice)))
    typer.echo(summarize(records))
    return records


def blank_pipeline(lang: str) -> "Language":
    """The tokenizer that our commands use for a language."""
    import spacy

    from spacy_absa.tokenization import split_run_ons

    try:
        return split_run_ons(spacy.blank(lang))
    except (ImportError, AttributeError) as error:
        raise InputError(
            f'spaCy can\'t load the language {lang!r}. Use a code such as "es", or "xx" for any '
            f"language. ({error})"
        ) from error
