"""Write the global split's dev and test sets, and the teacher's training stream."""

from pathlib import Path

import typer

from ..docbins import write_records
from .gold import PRODUCTS, SENTENCES, Gold
from .mix import mix
from .records import write_jsonl

PASSES = {
    **dict.fromkeys(PRODUCTS, 2),
    **dict.fromkeys(SENTENCES, 2),
    "restaurants": 5,
    "laptops": 5,
    "aste": 3,
    "own": 5,
    "reviews": 1,
}
# A second, short stage leans on our own corpus, which has every role in our conventions.
REFINING_STRIDES = {"own": 1, "restaurants": 2, "laptops": 2}
WATCHED_SHARE = 8  # Training shows its progress on every eighth dev text.


def main(corpora: Path, reviews: Path, output: Path, holders_dev: str = "none") -> None:
    gold = Gold(corpora, reviews, holders_dev)
    for split, parts in (("dev", gold.dev), ("test", gold.test)):
        for name, records in parts.items():
            write_records(records, output / split / f"{name.replace('/', '_')}.spacy")
    watched = [record for records in gold.dev.values() for record in records[::WATCHED_SHARE]]
    write_records(watched, output / "watched.spacy")
    write_jsonl(mix(gold.train, PASSES), output / "teacher.jsonl")
    refining = {name: part[:: REFINING_STRIDES.get(name, 5)] for name, part in gold.train.items()}
    passes = {**dict.fromkeys(refining, 1), "own": 2}
    write_jsonl(mix(refining, passes, seed=1), output / "refining.jsonl")


if __name__ == "__main__":
    typer.run(main)
