"""Unlabelled reviews: a folder with one gzipped text file for each domain, one review a line."""

import gzip
from pathlib import Path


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
