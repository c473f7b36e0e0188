"""Write the student's last stages: no teacher's labels, with extra passes over the drills."""

from pathlib import Path

import typer

from .gold import PRODUCTS, SENTENCES, Gold
from .mix import mix
from .records import write_jsonl

DRILLS = ("adjectives", "boundaries")  # Files of our own corpus, by the start of their names.
PASSES = {
    **dict.fromkeys(PRODUCTS, 2),
    **dict.fromkeys(SENTENCES, 1),
    "restaurants": 5,
    "laptops": 5,
    "aste": 2,
    "own": 2,
    "drills": 4,
    "reviews": 2,
}


def main(
    corpora: Path, reviews: Path, output: Path, holders_dev: str = "none", seed: int = 0
) -> None:
    train = Gold(corpora, reviews, holders_dev).train
    train["drills"] = [each for each in train["own"] if Path(each.path).name.startswith(DRILLS)]
    stream = mix(train, PASSES, seed)
    write_jsonl(stream, output)
    print(f"{output}: {len(stream):,} texts, {sum(len(r.text.split()) for r in stream):,} words")


if __name__ == "__main__":
    typer.run(main)
