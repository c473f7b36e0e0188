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
from .soft_labels import write_scores

SHARD_SIZE = 2000


def main(teacher: Path, passages: Path, output: Path, gpu_id: int = -1) -> None:
    use_gpu(gpu_id)
    nlp = spacy.load(teacher)
    # A shard's name tells whether it came from this teacher and these passages.
    run = hashlib.sha256((teacher / "meta.json").read_bytes() + passages.read_bytes()).hexdigest()
    for stale in set(output.glob("[!.]*")) - set(output.glob(f"{run[:8]}-*")):
        stale.unlink()
    batches = list(minibatch((record.text for record in read_jsonl(passages)), SHARD_SIZE))
    for number, texts in enumerate(tqdm(batches, unit="shard")):
        path = output / f"{run[:8]}-{number:03}.jsonl"
        if not path.exists():
            docs = list(nlp.pipe(texts))
            write_scores(nlp, docs, path.with_suffix(".safetensors"))
            write_jsonl(map(from_doc, docs), path)


if __name__ == "__main__":
    typer.run(main)
