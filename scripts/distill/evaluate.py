"""Score the bundled model, or a trained pipeline, on each DocBin of a folder."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import typer
from spacy.language import Language
from spacy.training import Corpus, Example

from spacy_absa.pipeline.loading import load_pipeline

from ..calibration import Outcomes, calibration_error, scored_predictions

MEASURES = ("aspect_span_f", "aspect_f", "expression_f", "holder_f", "triplet_f", "graph_f")


def silence(nlp: Language, examples: list[Example]) -> float | None:
    """The share of the texts that have no holder in which the model finds none."""
    references = (example.reference for example in examples)
    texts = [doc.text for doc in references if "holders" in doc.spans and not doc.spans["holders"]]
    return sum(not doc.spans["holders"] for doc in nlp.pipe(texts)) / len(texts) if texts else None


def main(folder: Path, output: Path, model: str | None = None) -> None:
    nlp = load_pipeline(model)
    results: dict[str, dict[str, Any]] = {}
    outcomes: dict[str, Outcomes] = defaultdict(list)
    for path in sorted(folder.glob("*.spacy")):
        examples = list(Corpus(path)(nlp))
        scores = nlp.evaluate(examples)
        found = {name: scores[name] for name in MEASURES} | {"silence": silence(nlp, examples)}
        results[path.stem] = {name: value for name, value in found.items() if value is not None}
        for kind, each in scored_predictions(nlp, examples).items():
            outcomes[kind] += each
    results["calibration_error"] = {
        k: calibration_error(each) for k, each in outcomes.items() if each
    }
    for name, scores in results.items():
        print(f"{name:20}", *(f"{key} {100 * value:.1f} " for key, value in scores.items()))
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(json.dumps(results, indent=2))


if __name__ == "__main__":
    typer.run(main)
