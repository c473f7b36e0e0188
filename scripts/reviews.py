"""Unlabelled reviews: a folder with one gzipped text file for each domain, one review a line."""

import gzip
import random
import re
from collections.abc import Iterator
from pathlib import Path

MAX_CHARACTERS = 340

_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+")


def read_reviews(folder: Path) -> dict[str, list[str]]:
    paths = sorted(folder.glob("*.txt.gz"))
    if not paths:
        raise SystemExit(
            f"{folder} has no *.txt.gz files. Name a folder of reviews in vars.reviews."
        )
    return {
        path.name.removesuffix(".txt.gz"): gzip.decompress(path.read_bytes()).decode().split("\n")
        for path in paths
    }


def passages(review: str, rng: random.Random) -> Iterator[str]:
    """Mostly single sentences, and runs of a few, as a model will meet them."""
    sentences = _SENTENCE_BREAK.split(review.strip())
    while sentences:
        count = rng.choice([1, 1, 1, 2, 3, 5])
        while count > 1 and len(" ".join(sentences[:count])) > MAX_CHARACTERS:
            count -= 1
        passage, sentences = " ".join(sentences[:count]), sentences[count:]
        if 0 < len(passage) <= 2 * MAX_CHARACTERS:
            yield passage
