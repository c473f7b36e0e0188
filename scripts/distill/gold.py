"""One split of all the English gold data, by normalised text."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from spacy_absa.corpora import Judgement, Mention, Record, read_corpus

from ..convert_corpora import SEMEVAL_2014, read_split
from ..splits import HeldOut, draw, normalise, own_split
from .conventions import to_our_conventions, with_opinions_of
from .review_labels import read_review_labels

OWN_CORPUS = Path("assets/corpus")
CASES = Path("tests/cases.jsonl")

ASTE = ("14res", "14lap", "15res", "16res")
# Trained on, once converted. DMASTE beauty is not: it measures an unseen domain.
PRODUCTS = ("dmaste/electronics", "dmaste/fashion", "dmaste/home")
SENTENCES = ("memd/books", "memd/clothing", "memd/hotel")
SEMEVAL_DEV_SHARE = 0.03  # On top of the sentences that are in ASTE's dev sets.


class Gold:
    """The corpora's training, dev and test parts, by name."""

    def __init__(self, corpora: Path, reviews: Path, holders_dev: str) -> None:
        self.corpora = corpora
        ours = {"own": read_corpus(OWN_CORPUS), "reviews": read_review_labels(reviews)}
        self.test, self.dev, train = (
            {name: [r for r in part if own_split(r.text) == split] for name, part in ours.items()}
            for split in ("test", "dev", "train")
        )
        for name in ("aste/14res", "aste/14lap", "dmaste/beauty", "memd/hotel", "mams"):
            self.test[name] = self._read(name, "test")
        for name in ("aste/14res", "aste/14lap", *PRODUCTS, "memd/hotel"):
            self.dev[name] = self._read(name, "dev")
        train |= self._split_semeval()
        for name in (*PRODUCTS, *SENTENCES):
            train[name] = [to_our_conventions(record) for record in self._read(name, "train")]
        if holders_dev != "none":
            self.dev["holders"] = read_holders_dev(Path(holders_dev))

        never = [*corpora.glob("dmaste/beauty/*"), *_english_test_files(corpora)]
        parts = [*self.test.values(), *self.dev.values(), *map(read_corpus, never)]
        cases = [json.loads(line)["text"] for line in CASES.read_text("utf8").splitlines()]
        self.held_out = HeldOut([*cases, *(record.text for part in parts for record in part)])
        self.train = {
            name: [record for record in records if record.text not in self.held_out]
            for name, records in train.items()
        }

    def _read(self, corpus: str, split: str) -> list[Record]:
        return read_split(self.corpora / corpus, split)

    def _split_semeval(self) -> dict[str, list[Record]]:
        """SemEval-2014's aspects, with ASTE's opinions on the sentences that have both."""
        triplets = _by_text(r for name in ASTE for r in self._read(f"aste/{name}", "train"))
        in_aste_dev = _by_text([*self.dev["aste/14res"], *self.dev["aste/14lap"]])
        train: dict[str, list[Record]] = {}
        for name, (train_file, test_file) in SEMEVAL_2014.items():
            self.test[name] = read_corpus(self.corpora / test_file)
            self.dev[name], train[name] = [], []
            for record in read_corpus(self.corpora / train_file):
                key = normalise(record.text)
                if key in in_aste_dev or draw(record.text) < SEMEVAL_DEV_SHARE:
                    self.dev[name].append(record)
                elif key in triplets:
                    train[name].append(with_opinions_of(record, triplets.pop(key)))
                else:
                    train[name].append(record)
        # The remaining triplets lack the neutral mentions, so they teach opinions only.
        train["aste"] = [replace(record, aspects=None) for record in triplets.values()]
        return train


def read_holders_dev(path: Path) -> list[Record]:
    """JSON Lines of `text` and `opinions`, whose roles are [start, end] or null."""
    records = []
    for row in map(json.loads, path.read_text("utf8").splitlines()):
        opinions = tuple(
            Judgement(
                Mention(*each["expression"]),
                each["polarity"],
                each["target"] and Mention(*each["target"]),
                each["holder"] and Mention(*each["holder"]),
            )
            for each in row["opinions"]
        )
        records.append(Record(row["text"], None, opinions, True, True))
    return records


def _english_test_files(corpora: Path) -> list[Path]:
    patterns = ("aste/*/test*", "dmaste/*/test*", "memd/*/test*", "acos/*test*", "semeval16/*TEST*")
    return [path for pattern in (*patterns, "ssa/*_en/test*") for path in corpora.glob(pattern)]


def _by_text(records: Iterable[Record]) -> dict[str, Record]:
    by_text: dict[str, Record] = {}
    for record in records:
        by_text.setdefault(normalise(record.text), record)
    return by_text
