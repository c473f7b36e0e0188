"""Write a training stream for the student: the teacher's labels, with the gold data among them."""

from pathlib import Path

import typer

from .gold import PRODUCTS, SENTENCES, Gold
from .mix import SILVER, mix
from .records import read_jsonl, write_jsonl

# Files of our own corpus, by the start of their names.
DRILLS = ("adjectives", "boundaries", "distant", "idioms", "implied", "reversals")
PASSES = {
    **dict.fromkeys(PRODUCTS, 0.7),
    **dict.fromkeys(SENTENCES, 0.3),
    "restaurants": 1.5,
    "laptops": 1.5,
    "aste": 1,
    "own": 0.7,
    "drills": 1.3,
    "reviews": 0.25,
    SILVER: 1,
}


def main(
    corpora: Path,
    reviews: Path,
    silver: Path,
    output: Path,
    holders_dev: str = "none",
    rounds: float = 1.0,
    seed: int = 0,
) -> None:
    """One round is one pass over the teacher's labels."""
    gold = Gold(corpora, reviews, holders_dev)
    labelled = (record for path in sorted(silver.glob("*.jsonl")) for record in read_jsonl(path))
    train = {
        **gold.train,
        "drills": [each for each in gold.train["own"] if Path(each.path).name.startswith(DRILLS)],
        SILVER: [record for record in labelled if record.text not in gold.held_out],
    }
    stream = mix(train, {name: rounds * passes for name, passes in PASSES.items()}, seed)
    write_jsonl(stream, output)
    print(f"{output}: {len(stream):,} texts, {sum(len(r.text.split()) for r in stream):,} words")


if __name__ == "__main__":
    typer.run(main)
