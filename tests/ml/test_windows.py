from hypothesis import given
from hypothesis import strategies as st

from spacy_absa.ml.windows import WINDOW_BYTES, batch_by_length, cut


@given(st.lists(st.text(min_size=1, max_size=150) | st.sampled_from([".", ",", "\n", "x" * 999])))
def test_windows_cover_every_word_within_the_budget(words):
    windows = list(cut(words))
    assert [i for start, end in windows for i in range(start, end)] == list(range(len(words)))
    for start, end in windows:
        assert end - start == 1 or len(" ".join(words[start:end]).encode()) < WINDOW_BYTES


def test_cuts_fall_between_sentences():
    words = ["The", "soup", "was", "good", ",", "really", "."] * 50
    assert {words[end - 1] for _, end in cut(words)} == {"."}


def test_the_last_words_of_an_endless_sentence_keep_their_context():
    assert list(cut(["word"] * 82)) == [(0, 41), (41, 82)]


def test_batches_hold_similar_lengths():
    assert list(batch_by_length([50, 2, 3, 200, 2], max_padded=100)) == [[1, 4, 2], [0], [3]]
