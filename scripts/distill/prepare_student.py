"""Write the student's training stream: the teacher's labels, with the gold data among them."""

from pathlib import Path

import typer

from .gold import PRODUCTS, SENTENCES, Gold
from .mix import mix
from .records import read_jsonl, write_jsonl

PASSES = {
    **dict.fromkeys(PRODUCTS, 2),
    **dict.fromkeys(SENTENCES, 1),
    "restaurants": 5,
    "laptops": 5,
    "aste": 2,
    "own": 5,
    "reviews": 1,
    "silver": 2,
}


def main(
    corpora: Path, reviews: Path, silver: Path, output: Path, holders_dev: str = "none"
) -> None:
    gold = Gold(corpora, reviews, holders_dev)
    labelled = (record for path in sorted(silver.glob("*.jsonl")) for record in read_jsonl(path))
    train = {**gold.train, "silver": [r for r in labelled if r.text not in gold.held_out]}
    stream = mix(train, PASSES)
    write_jsonl(stream, output)
    print(f"{output}: {len(stream):,} texts, {sum(len(r.text.split()) for r in stream):,} words")


if __name__ == "__main__":
    typer.run(main)
