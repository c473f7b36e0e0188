import gzip
import re

from scripts.distill.review_labels import LABELS, digest, read_review_labels
from spacy_absa.corpora import Judgement, Mention


def test_labels_find_their_passage_by_its_digest(tmp_path):
    text = "My son loves the café."
    (tmp_path / "cafes.txt.gz").write_bytes(gzip.compress(f"Other words.\n{text}\n".encode()))
    labels = f"{digest(text)} 0:6:H1 7:12:+1 17:21:T1\n{digest('Not in the folder.')}\n"
    (tmp_path / "cafes.txt").write_text(labels)
    [record] = read_review_labels(tmp_path, tmp_path)
    assert record.text == text
    assert record.opinions == (
        Judgement(Mention(7, 12), "positive", Mention(17, 21), Mention(0, 6)),
    )


def test_the_labels_hold_none_of_the_reviews_text():
    lines = [line for path in LABELS.glob("*.txt") for line in path.read_text().splitlines()]
    assert lines
    assert all(re.fullmatch(r"[0-9a-f]{12}( \d+:\d+:[-+=ATH\d,]+)*", line) for line in lines)
