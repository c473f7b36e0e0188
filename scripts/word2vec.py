"""Train word2vec on reviews, and save it as a pipeline for `--paths.vectors`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
import typer
from gensim.models import Word2Vec
from spacy.vectors import Vectors
from tqdm import tqdm

from spacy_absa.corpora import read_corpus

from .convert_corpora import SEMEVAL_2014
from .docbins import english
from .reviews import read_reviews
from .splits import HeldOut

WIDTH = 150
SPREAD = 2 / 3
LABELLED_TEXT = ("semeval14/*Train*", "mams/train*", "memd/*/train*", "dmaste/electronics/train*")


def main(corpora: Path, output: Path, reviews: str = "none", epochs: int = 3) -> None:
    """With no folder of `reviews`, only the corpora's own training text is read."""
    paths = [path for pattern in LABELLED_TEXT for path in sorted(corpora.glob(pattern))]
    texts = [record.text for path in paths for record in read_corpus(path)]
    if reviews != "none":
        texts += [text for lines in read_reviews(Path(reviews)).values() for text in lines]
    tests = (read_corpus(corpora / test) for _, test in SEMEVAL_2014.values())
    held_out = HeldOut(record.text for records in tests for record in records)

    with TemporaryDirectory() as folder:
        corpus = Path(folder, "tokens.txt")
        with corpus.open("w", encoding="utf8") as file:
            for text in tqdm(texts, desc="Tokenizing", unit="text"):
                if text not in held_out:
                    print(*(token.text for token in english().tokenizer(text.lower())), file=file)
        print(f"Training word2vec for {epochs} epochs")
        model = Word2Vec(
            corpus_file=str(corpus),
            vector_size=WIDTH,
            sg=1,
            window=3,
            min_count=3,
            epochs=epochs,
            sample=1e-4,
            workers=2,
        )

    # Centred and widened, the vectors outweigh the randomly initialized character features.
    vectors = model.wv.vectors - model.wv.vectors.mean(axis=0)
    vectors *= SPREAD / vectors.std()
    nlp = spacy.blank("en")
    keys = [nlp.vocab.strings.add(word) for word in model.wv.index_to_key]
    nlp.vocab.vectors = Vectors(strings=nlp.vocab.strings, data=vectors, keys=keys)
    nlp.to_disk(output)


if __name__ == "__main__":
    typer.run(main)
