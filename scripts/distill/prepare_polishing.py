"""Write a short last stage for the student: the drills, among a sample of all that it has seen."""

from pathlib import Path

import typer

from .gold import Gold
from .mix import mix
from .records import read_jsonl, write_jsonl

DRILLS = ("adjectives", "boundaries")  # Files of our own corpus, by the start of their names.
DRILL_PASSES = 5
STRIDES = {"own": 2, "restaurants": 1, "laptops": 1, "aste": 1}  # Every other corpus: 2.
SILVER_SHARDS = 2


def main(corpora: Path, silver: Path, output: Path, holders_dev: str = "none") -> None:
    gold = Gold(corpora, holders_dev)
    parts = {name: records[:: STRIDES.get(name, 2)] for name, records in gold.train.items()}
    parts["drills"] = [r for r in gold.train["own"] if Path(r.path).name.startswith(DRILLS)]
    labelled = (
        r for path in sorted(silver.glob("*.jsonl"))[:SILVER_SHARDS] for r in read_jsonl(path)
    )
    parts["silver"] = [record for record in labelled if record.text not in gold.held_out]
    passes = {**dict.fromkeys(parts, 1), "drills": DRILL_PASSES}
    write_jsonl(mix(parts, passes, seed=2), output)


if __name__ == "__main__":
    typer.run(main)
