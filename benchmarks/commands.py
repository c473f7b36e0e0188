"""Whole processes: start-up, and each command and Spark beside a bare `nlp.pipe`."""

import csv
import re
import subprocess
import sys
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import typer

SAMPLE_SECONDS = 0.1
LABELLED = "assets/corpus/hotels_long.txt"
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
SPARK_JOB = """
import os, sys
from pyspark.sql import SparkSession
from spacy_absa.analysis.spark import add_sentiment
os.environ.update(PYSPARK_PYTHON=sys.executable, SPARK_LOCAL_IP="127.0.0.1")
spark = SparkSession.builder.master("local[*]").config("spark.ui.enabled", False).getOrCreate()
rows = spark.read.csv(sys.argv[1], header=True, escape='"').repartition(os.cpu_count())
add_sentiment(rows).write.format("noop").mode("overwrite").save()
"""


def resident_bytes(process: psutil.Process) -> int:
    """Of a process and its workers. Not ru_maxrss, which a child inherits from its parent."""
    with suppress(psutil.NoSuchProcess):
        return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)])
    return 0


def report(name: str, *command: str | Path) -> None:
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, resident_bytes(process))
        time.sleep(SAMPLE_SECONDS)
    if process.returncode:
        raise SystemExit(f"{name} failed: {command}")
    print(f"{name:46}{time.perf_counter() - started:7.1f} s{peak / 2**20:7.0f} MB")


def main(reviews: Path, rows: int = 10_000) -> None:
    """`reviews` has one review a line; each row gets one of their sentences."""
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
        name = f"{10 * rows:,} rows"
        report(f"analyze, 2 processes, {name}", tool, "analyze", table, "--n-process", "2")
        report(f"Spark, {name}", sys.executable, "-c", SPARK_JOB, table)
        for length in (100_000, 1_000_000):
            (review := Path(folder, "long.txt")).write_text(" ".join(sentences)[:length], "utf8")
            report(f"analyze, one review of {length:,} characters", tool, "analyze", review)
        report("convert, our own corpus", tool, "convert", "assets/corpus", Path(folder, "a.spacy"))
        report(f"train, {LABELLED}", tool, "train", LABELLED, "-o", Path(folder, "model"))


if __name__ == "__main__":
    typer.run(main)
