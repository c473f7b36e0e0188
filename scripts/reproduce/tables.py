"""Write the finished experiments as tables and plots, ours beside the published figures."""

import json
import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import typer
from matplotlib.figure import Figure

from .experiments import ASPECT_WEIGHTS, DOMAINS, RESULTS, experiments
from .own_labels import RESULT as OWN_LABELS

# The dual-label paper's Table 6: span F1 and polarity accuracy, for each of DOMAINS.
PUBLISHED = {
    "MTL-1": ("86.0, 81.8", "80.5, 73.6"),
    "MTL-2": ("85.7, 81.7", "79.2, 72.9"),
    "MTL-3": ("85.6, 81.8", "80.3, 73.0"),
    "MTL-4": ("86.2, 82.3", "80.8, 74.5"),
}
_ASPECTS = {"Span F1": "test.aspect_span_f", "With polarity": "test.aspect_f"}
_ROLES = ("expression", "target", "holder")
# Each table's heading, the runs that it shows, and its columns as paths into a result.
TABLES: list[tuple[str, tuple[str, ...], dict[str, str]]] = [
    (
        "The dual-label model",
        ("plain", "paper", "sharing", "transformer"),
        _ASPECTS
        | {"Accuracy, found": "test.aspect_polarity_acc", "Accuracy, all gold": "test.gold_acc"},
    ),
    (
        "Its decoding rules: span+polarity F1 on dev",
        ("paper", "sharing"),
        {rule: f"dev_by_decoding.{rule}.aspect_f" for rule in ("general", "sentiment", "joint")},
    ),
    (
        "The stepwise model",
        ("chain", "holders", "stepwise"),
        {f"{role.title()} F1": f"test.{role}_f" for role in (*_ROLES, "triplet", "graph")}
        | {"Holder F1, `holders_dev`": "holders_dev.holder_f"},
    ),
    (
        "Errors down the chain",
        ("chain",),
        {
            "Target F1, given gold expressions": "given.1.target_f",
            "Holder F1, given gold expressions": "given.1.holder_f",
            "Holder F1, given gold targets too": "given.2.holder_f",
        },
    ),
    ("Spanish", ("spanish",), _ASPECTS | {"Graph F1": "test.graph_f"}),
]

# (table, row, corpus) -> each seed's result
Runs = dict[tuple[str, str, str], list[dict[str, Any]]]


def finished_runs() -> Runs:
    runs: Runs = defaultdict(list)
    for each in experiments():
        if (path := RESULTS / f"{each.name}.json").exists():
            runs[each.table, each.row, each.corpus].append(json.loads(path.read_text()))
    return dict(runs)


def cell(results: Sequence[dict[str, Any]], path: str) -> str:
    """The mean, with the standard deviation if there are several seeds."""
    try:
        values = [100 * reduce(getitem, path.split("."), result) for result in results]  # type: ignore[operator]
    except KeyError:
        return ""
    spread = f" ± {statistics.stdev(values):.1f}" if len(values) > 1 else ""
    return f"{statistics.mean(values):.1f}{spread}"


def markdown(runs: Runs) -> Iterator[str]:
    def line(cells: Iterable[object]) -> str:
        return "| " + " | ".join(map(str, cells)) + " |"

    for heading, tables, columns in TABLES:
        rows = []
        for (table, row, corpus), results in runs.items():
            cells = [cell(results, path) for path in columns.values()]
            if table in tables and any(cells):
                if "plain" in tables:
                    cells.append(PUBLISHED[row][DOMAINS.index(corpus)] if row in PUBLISHED else "")
                rows.append(line([corpus, f"{table}: {row}", len(results), *cells]))
        if rows:
            header = [
                "Corpus",
                "Run",
                "Seeds",
                *columns,
                *["Paper: F1, accuracy"] * ("plain" in tables),
            ]
            yield from [
                "",
                f"## {heading}",
                "",
                line(header),
                line(["---"] * len(header)),
                *sorted(rows),
            ]


def plot(lines: dict[str, dict[float, float]], x_label: str, y_label: str, path: Path) -> None:
    figure = Figure(figsize=(5.5, 3.2), layout="constrained")
    axes = figure.subplots()
    drawn = {label: points for label, points in lines.items() if points}
    for (label, points), marker in zip(drawn.items(), "os^D", strict=False):
        axes.plot(list(points), [100 * y for y in points.values()], marker=marker, label=label)
    axes.set(xlabel=x_label, ylabel=y_label)
    axes.legend(frameon=False)
    figure.savefig(path, dpi=130)


def main(docs: Path = Path("docs")) -> None:
    runs = finished_runs()
    page = [
        "# Experiments",
        "",
        "Written by `spacy project run reproduce`, from the runs that have finished. Scores are on "
        "test sets unless they say otherwise; [the results](results.md) give the method.",
        *markdown(runs),
    ]
    weights = {
        f"{corpus}, {inputs}": {
            weight: results[0]["dev"]["aspect_f"]
            for weight in ASPECT_WEIGHTS
            if (results := runs.get(("weight", f"{inputs}-{weight}", corpus)))
        }
        for corpus in DOMAINS
        for inputs in ("characters", "words")
    }
    if any(weights.values()):
        plot(weights, "aspect_weight", "Span+polarity F1, dev", docs / "images/aspect_weight.png")
        page += ["", "## The loss weight", "", "![F1 by loss weight](images/aspect_weight.png)"]
    if OWN_LABELS.exists():
        sizes = json.loads(OWN_LABELS.read_text())["dmaste/beauty"]
        gains = {"DMASTE beauty": {float(size): each["aspect_f"] for size, each in sizes.items()}}
        plot(gains, "Labelled reviews", "Span+polarity F1, test", docs / "images/own_labels.png")
    (docs / "experiments.md").write_text("\n".join(page) + "\n", "utf8")


if __name__ == "__main__":
    typer.run(main)
