"""What `spacy-absa train` gains from a few labels, in a new domain and in another convention."""

import json
import random
import re
import time
from pathlib import Path
from typing import Any

import typer
from spacy.language import Language

from spacy_absa.corpora import Record
from spacy_absa.pipeline.loading import load_pipeline
from spacy_absa.training.finetune import FINETUNE_CONFIG, fit, hold_out, score

from ..convert_corpora import read_split
from ..distill.gold import read_holders_dev

RESULT = Path("metrics/own_labels.json")
SIZES = {"dmaste/beauty": (25, 100, 400), "ssa/opener_en": (200,)}

_DETERMINER = re.compile(r"(?i)(?:the|an?|this|our|my) ")


def determiners_kept(nlp: Language, records: list[Record]) -> float:
    """Of the gold targets with a determiner whose last word is found, the share found whole."""
    kept = []
    for record, doc in zip(records, nlp.pipe(each.text for each in records), strict=True):
        starts = {span.end_char: span.start_char for span in doc.spans["targets"]}
        for target in {each.target for each in record.opinions or () if each.target}:
            if _DETERMINER.match(record.text, target.start) and target.end in starts:
                kept.append(starts[target.end] == target.start)
    return sum(kept) / len(kept)


def main(corpora: Path, split: str = "test", holders_dev: str = "none") -> None:
    def measure(nlp: Language, corpus: str) -> dict[str, float]:
        records = read_split(corpora / corpus, split)
        scores = {"aspect_f": score(nlp, records)["aspect_f"]}
        if corpus == "ssa/opener_en":
            scores["determiners_kept"] = determiners_kept(nlp, records)
        if holders_dev != "none":
            scores["holder_f"] = score(nlp, read_holders_dev(Path(holders_dev)))["holder_f"]
        return scores

    results: dict[str, dict[int, Any]] = {}
    for corpus, sizes in SIZES.items():
        results[corpus] = {0: measure(load_pipeline(), corpus)}
        pool = read_split(corpora / corpus, "train")
        random.Random(0).shuffle(pool)
        for size in sizes:
            started = time.monotonic()
            nlp = fit(*hold_out(pool[:size], seed=0), FINETUNE_CONFIG).nlp
            seconds = time.monotonic() - started
            results[corpus][size] = {**measure(nlp, corpus), "seconds": seconds}
    RESULT.write_text(json.dumps(results, indent=2))
    print(RESULT.read_text())


if __name__ == "__main__":
    typer.run(main)
