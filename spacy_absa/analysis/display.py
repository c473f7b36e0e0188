"""Results on a terminal: highlights for a few reviews, and a summary of many."""

from itertools import zip_longest

from rich.console import Console
from rich.table import Table
from rich.text import Text

from spacy_absa.analysis.findings import Finding, findings
from spacy_absa.analysis.grouping import AspectTally
from spacy_absa.analysis.results import Result
from spacy_absa.sides import side_of
from spacy_absa.terminal import printable

_COLOURS = {"positive": "green", "negative": "red", "other": "yellow"}
_SUMMARY_ROWS = 10


def show_result(console: Console, result: Result) -> None:
    """The review, and under it each finding in words, so that colour is never needed."""
    if not result["text"].strip():
        return
    text = Text(printable(result["text"]))
    found = findings(result)
    for finding in found:
        colour = _COLOURS[side_of(finding.polarity)]
        styles = (f"bold underline {colour}", colour, "cyan")
        spans = (finding.aspect, finding.expression, finding.holder)
        for span, style in zip(spans, styles, strict=True):
            if span:
                text.stylize(style, span["start"], span["end"])
    console.print(text)
    for finding in found:
        console.print(_described(finding))
    if not found:
        reason = "not in the model's language" if "skipped" in result else "no findings"
        console.print(Text(f"  ({reason})", "dim"))
    console.print()


def show_summary(console: Console, tally: AspectTally) -> None:
    table = Table(box=None, pad_edge=False)
    for title, side in (("Most praised", "positive"), ("Most criticised", "negative")):
        table.add_column(title, style=_COLOURS[side])
        table.add_column("", justify="right")
    rankings = tally.most_praised(_SUMMARY_ROWS), tally.most_criticised(_SUMMARY_ROWS)
    for entries in zip_longest(*rankings, fillvalue=("", 0)):
        cells = ((printable(name), f"{count:,}" if count else "") for name, count in entries)
        table.add_row(*(Text(cell) for pair in cells for cell in pair))
    if table.row_count:
        console.print(table)


def _described(finding: Finding) -> Text:
    words = [finding.aspect["text"] if finding.aspect else "(overall)"]
    if finding.expression:
        words.append(f": “{finding.expression['text']}”")
    if finding.holder:
        words.append(f", says {finding.holder['text']}")
    return Text.assemble(
        (f"  {printable(finding.polarity):<9} ", _COLOURS[side_of(finding.polarity)]),
        " ".join(printable("".join(words)).split()),
        (f"  {finding.score:.2f}", "dim"),
    )
