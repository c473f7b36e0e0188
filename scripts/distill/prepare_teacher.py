"""Write the global split's dev and test sets, and the teacher's training stream."""

from pathlib import Path

import typer

from ..docbins import write_records
from .gold import PRODUCTS, SENTENCES, Gold
from .mix import mix
from .records import write_jsonl

PASSES = {
    **dict.fromkeys(PRODUCTS, 1.6),
    **dict.fromkeys(SENTENCES, 0.5),
    "restaurants": 4,
    "laptops": 4,
    "aste": 2,
    "own": 1,
    "reviews": 0.4,
}
WATCHED_SHARE = 8  # Training shows its progress on every eighth dev text.


def main(corpora: Path, reviews: Path, output: Path, holders_dev: str = "none") -> None:
    gold = Gold(corpora, reviews, holders_dev)
    for split, parts in (("dev", gold.dev), ("test", gold.test)):
        for name, records in parts.items():
            write_records(records, output / split / f"{name.replace('/', '_')}.spacy")
    watched = [record for records in gold.dev.values() for record in records[::WATCHED_SHARE]]
    write_records(watched, output / "watched.spacy")
    write_jsonl(mix(gold.train, PASSES), output / "teacher.jsonl")


if __name__ == "__main__":
    typer.run(main)
