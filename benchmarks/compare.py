"""Our models beside their peers on SemEval-2014 restaurants, each in a process of its own."""

import json
import re
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

import typer

from .peers import SYSTEMS, Aspects, aspects_of, read_split

LATENCY_SAMPLE = 100

app = typer.Typer()


@app.command(hidden=True)
def measure(name: str, started: float) -> None:
    """Reads texts from standard input, and prints timings and predictions. Linux only."""
    texts = json.load(sys.stdin)
    tag = SYSTEMS[name].load(SYSTEMS[name].folder)
    tag(["The soup was great."])
    start_up = time.time() - started

    def timed(batch: list[str]) -> tuple[float, list[Aspects]]:
        began = time.perf_counter()
        found = tag(batch)
        return time.perf_counter() - began, found

    seconds, found = timed(texts)
    latency = statistics.median(timed([text])[0] for text in texts[:LATENCY_SAMPLE])
    # Not ru_maxrss, which a child inherits from its parent.
    memory = int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024
    figures = {"rate": len(texts) / seconds, "latency": latency, "start_up": start_up}
    print(json.dumps({**figures, "memory": memory, "found": found}))


def f_score(found: list[Aspects], gold: list[Aspects], fields: int) -> float:
    """Matches the first `fields` of words and polarity."""
    ours, theirs = (
        Counter((i, *each[:fields]) for i, aspects in enumerate(side) for each in aspects)
        for side in (found, gold)
    )
    return 200 * (ours & theirs).total() / (ours.total() + theirs.total())


def plot(results: dict[str, dict[str, Any]], path: Path) -> None:
    from matplotlib.figure import Figure  # Kept out of the measured processes.

    figure = Figure(figsize=(5.5, 3.2), layout="constrained")
    axes = figure.subplots()
    for name, result in results.items():
        point = result["rate"], result["polarity_f"]
        axes.plot(*point, "o", color="C0" if name in ("Bundled model", "Dual CRF") else "grey")
        axes.annotate(name, point, (0, 7), textcoords="offset points", ha="center")
    axes.set(xscale="log", xlabel="Sentences a second, two cores", ylabel="Span+polarity F1")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.margins(0.2)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=130)


@app.command()
def run(picture: Path = Path("docs/images/peers.png")) -> None:
    """Trains the systems that have no folder yet, then prints a table and draws the plot."""
    for system in SYSTEMS.values():
        if system.train and not system.folder.exists():
            system.train(system.folder)
    test = read_split("test")
    texts, gold = json.dumps([doc.text for doc in test]), [aspects_of(doc) for doc in test]
    print(
        "| | Span F1 | With polarity | Sentences a second | One sentence | Start-up | Peak memory |"
    )
    print("|---" * 7 + "|")
    results = {}
    for name in SYSTEMS:
        command = [sys.executable, "-m", __spec__.name, "measure", name, str(time.time())]
        output = subprocess.check_output(command, input=texts, text=True)
        result = results[name] = json.loads(output.splitlines()[-1])
        result["polarity_f"] = f_score(result["found"], gold, 2)
        print(
            f"| {name} | {f_score(result['found'], gold, 1):.1f} | {result['polarity_f']:.1f} "
            f"| {result['rate']:,.0f} | {1000 * result['latency']:.1f} ms "
            f"| {result['start_up']:.1f} s | {result['memory']:,.0f} MB |"
        )
    plot(results, picture)


if __name__ == "__main__":
    app()
