"""Have the teacher label the sampled passages, in shards, so that a stopped run resumes."""

import hashlib
from pathlib import Path

import spacy
import typer
from spacy.util import minibatch
from tqdm import tqdm

from spacy_absa.corpora import from_doc
from spacy_absa.pipeline.loading import use_gpu

from .records import read_jsonl, write_jsonl

SHARD_SIZE = 4000


def main(teacher: Path, passages: Path, output: Path, shards: int = 30, gpu_id: int = -1) -> None:
    """The passages are shuffled, so any number of `shards` is a fair sample of them."""
    use_gpu(gpu_id)
    nlp = spacy.load(teacher)
    # A shard's name tells whether it came from this teacher and these passages.
    run = hashlib.sha256((teacher / "meta.json").read_bytes() + passages.read_bytes()).hexdigest()
    for stale in set(output.glob("*.jsonl")) - set(output.glob(f"{run[:8]}-*.jsonl")):
        stale.unlink()
    batches = list(minibatch((record.text for record in read_jsonl(passages)), SHARD_SIZE))
    for number, texts in enumerate(tqdm(batches[:shards], unit="shard")):
        path = output / f"{run[:8]}-{number:03}.jsonl"
        if not path.exists():
            write_jsonl(map(from_doc, nlp.pipe(texts)), path)


if __name__ == "__main__":
    typer.run(main)
