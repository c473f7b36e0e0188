"""Whole processes: start-up, and `analyze` and `report` beside a bare `nlp.pipe`."""

import csv
import os
import re
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

PIPELINE = """
import csv, sys, spacy
nlp = spacy.blank("en")
nlp.add_pipe("absa_dual_crf")
nlp.add_pipe("absa_stepwise_holder")
"""
FIRST_RESULT = PIPELINE + "nlp('The soup was great.')"
BARE_PIPE = (
    PIPELINE + "for _ in nlp.pipe(r['text'] for r in csv.DictReader(open(sys.argv[1]))): pass"
)


def report(name: str, *command: str | Path) -> None:
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{name} failed: {command}")
    print(f"{name:40}{time.perf_counter() - started:7.1f} s{usage.ru_maxrss / 1024:7.0f} MB")


def main(reviews: Path, rows: int = 10_000) -> None:
    """`reviews` has one review a line; each row gets one of their sentences. Linux only."""
    sentences = re.split(r"\n|(?<=[.!?]) +", reviews.read_text("utf8"))
    tool = Path(sys.executable).with_name("spacy-absa")
    for _ in range(3):
        report("start to first result", sys.executable, "-c", FIRST_RESULT)
    with TemporaryDirectory() as folder:
        table, results, page = (Path(folder, name) for name in ("in.csv", "out.jsonl", "out.html"))
        for size in (rows, 10 * rows):
            with table.open("w", newline="", encoding="utf8") as file:
                csv.writer(file).writerows([["text"], *zip(islice(cycle(sentences), size))])
            report(f"analyze, {size:,} rows", tool, "analyze", table, "-o", results)
            report(f"report, {size:,} rows", tool, "report", results, "-o", page)
            if size == rows:
                report(f"nlp.pipe, {size:,} rows", sys.executable, "-c", BARE_PIPE, table)


if __name__ == "__main__":
    typer.run(main)
