import random

import pytest
from tiny import records

from spacy_absa.corpora.augment import add_noise, as_tokenized, as_typed

[TYPED] = records("[I|H1] [don't like|-1] the [pie|T1] (at all). [Tea|T2], sadly, was [cold|-2]!")


def marked(record):
    return [record.text[m.start : m.end] for role in record.roles().values() for m in role]


def test_tokenizing_and_typing_undo_each_other():
    tokenized = as_tokenized(TYPED)
    assert tokenized.text == "I do n't like the pie ( at all ) . Tea , sadly , was cold !"
    assert "do n't like" in marked(tokenized)
    assert as_typed(tokenized) == TYPED


@pytest.mark.parametrize("seed", range(40))
def test_noise_keeps_labels_on_their_words(seed):
    def letters(record):
        return [sorted(filter(str.isalpha, words.lower())) for words in marked(record)]

    noisy = add_noise(TYPED, random.Random(seed))
    assert letters(noisy) == letters(TYPED)
    assert all(words == words.strip(" \n.,") for words in marked(noisy))
