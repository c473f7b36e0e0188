"""`spacy-absa analyze`: reviews in; results, a summary and a report out."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from spacy_absa.cli.errors import plain_errors
from spacy_absa.errors import InputError
from spacy_absa.files import refuse_overwrite


@plain_errors()
def analyze(
    input: Annotated[
        Path,
        Argument(
            help="CSV, TSV, XLSX, JSON, JSON Lines, Parquet or text, gzipped or not; a folder of "
            "them; or - for standard input, one text a line."
        ),
    ],
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="A .jsonl, .json, .csv, .tsv, .xlsx or .parquet file."),
    ] = None,
    text_column: Annotated[
        list[str] | None, Option(help="The column of reviews. Repeat it to join several.")
    ] = None,
    report: Annotated[Path | None, Option(help="Also write an HTML report here.")] = None,
    group_by: Annotated[str | None, Option(help="A column for the report to compare by.")] = None,
    categories: Annotated[
        Path | None, Option(help="A file that maps terms to your themes, for the report.")
    ] = None,
    aspects: Annotated[
        str | None, Option(help='Judge only these terms: "room,staff", or a file of them.')
    ] = None,
    model: Annotated[
        str | None, Option(help="A spaCy pipeline's folder or name, in place of the bundled model.")
    ] = None,
    min_score: Annotated[
        float, Option(min=0, max=1, help="Leave out findings that score less.")
    ] = 0.0,
    any_language: Annotated[
        bool, Option("--any-language", help="Don't skip reviews in other languages.")
    ] = False,
    n_process: Annotated[int, Option(min=1, help="How many processes run the model.")] = 1,
    gpu_id: Annotated[int, Option(min=-1, help="The GPU to use, or -1 for the CPU.")] = -1,
) -> None:
    """Find what reviews praise and criticise, in which words, and who says so."""
    from spacy_absa.analysis.job import Job
    from spacy_absa.analysis.reviews import input_files
    from spacy_absa.analysis.settings import Settings, read_terms, terms_file
    from spacy_absa.analysis.writers import check_format

    if report is None and (group_by or categories):
        raise InputError("--group-by and --categories shape the report. Add --report PAGE.html.")
    if output == Path("-"):
        output = None
    refuse_overwrite([*input_files(input), categories, terms_file(aspects)], [output, report])
    if output:
        check_format(output)
    settings = Settings(model, min_score, read_terms(aspects), any_language, gpu_id)
    Job(input, settings, text_column or (), output, report, group_by, categories, n_process).run()
