"""`spacy-absa convert`: labelled data in, a DocBin out."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_absa.cli.errors import plain_errors
from spacy_absa.files import atomic_output, refuse_overwrite


@plain_errors()
def convert(
    input: Annotated[Path, typer.Argument(help="A labelled file, or a folder of them.")],
    output: Annotated[Path, typer.Argument(help="The .spacy file to write.")],
    format: Annotated[str | None, typer.Option(help="Told from the content if left out.")] = None,
    lang: Annotated[str, typer.Option(help="spaCy's code for the language.")] = "en",
) -> None:
    """Turn a corpus, a spreadsheet or an annotation tool's export into training data."""
    import spacy
    from spacy.tokens import DocBin

    from spacy_absa.corpora import read_corpus, to_doc
    from spacy_absa.tokenization import split_run_ons

    refuse_overwrite([input], [output])
    nlp = split_run_ons(spacy.blank(lang))
    records = read_corpus(input, format, notify=typer.echo)
    with atomic_output(output) as temporary:
        DocBin(docs=(to_doc(record, nlp) for record in records)).to_disk(temporary)
    typer.echo(f"Wrote {len(records):,} texts to {output}")
