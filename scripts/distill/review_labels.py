"""Our labels for passages of other people's reviews, which name their text by its digest."""

import hashlib
import random
from itertools import chain
from pathlib import Path

from spacy_absa.corpora import Mention, Record
from spacy_absa.corpora.readers.markup import record_of

from ..reviews import passages, read_reviews
from .conventions import without_whole_product

LABELS = Path("assets/review_labels")


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def read_review_labels(reviews: Path, labels: Path = LABELS) -> list[Record]:
    """The labelled passages, of those that the folder `reviews` has."""
    texts = {
        digest(text): text
        for review in chain(*read_reviews(reviews).values())
        # Seeded by the review, so that its passages don't depend on the others.
        for text in passages(review, random.Random(review))
    }
    rows = [
        (path.stem, *line.split())
        for path in sorted(labels.glob("*.txt"))
        for line in path.read_text("utf8").splitlines()
    ]
    records = [
        without_whole_product(record_of(texts[key], list(map(_read_mark, marks))), domain)
        for domain, key, *marks in rows
        if key in texts
    ]
    print(f"{reviews} has {len(records):,} of the {len(rows):,} passages labelled in {labels}")
    return records


def _read_mark(mark: str) -> tuple[Mention, str]:
    start, end, tag = mark.split(":")
    return Mention(int(start), int(end)), tag
