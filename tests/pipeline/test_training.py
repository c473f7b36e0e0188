"""Learning, in each variant of the two models, and what happens with faulty data."""

import warnings
from dataclasses import replace

import pytest
import spacy
from spacy.tokens import Doc, Span
from spacy.training import Example
from thinc.api import Adam, fix_random_seed
from tiny import EMBED, HEADS, answers, examples_for, records, tiny_pipeline, train_on

from spacy_absa.corpora import Aspect, Mention, Record

ASPECTS, OPINIONS = HEADS


@pytest.fixture(autouse=True)
def seeded():
    fix_random_seed(0)


def test_both_components_learn_every_role_and_link(trained):
    assert answers(trained) == records()


@pytest.mark.parametrize(
    "settings",
    [
        {"share_lstm": False, "decoding": "general"},
        {"sentiment_tok2vec": EMBED, "decoding": "sentiment"},
        {"sentiment_tok2vec": EMBED, "share_lstm": False, "aspect_weight": 0.8},
        {"tok2vec": {**EMBED, "characters": False}},
        {
            "tok2vec": {
                "@architectures": "spacy.HashEmbedCNN.v2",
                "width": 32,
                "depth": 1,
                "embed_size": 200,
                "window_size": 1,
                "maxout_pieces": 2,
                "subword_features": False,
                "pretrained_vectors": None,
            }
        },
    ],
)
def test_dual_crf_variants(settings):
    nlp = tiny_pipeline(ASPECTS, **settings)
    train_on(nlp, examples_for(nlp))
    assert [a.aspects for a in answers(nlp)] == [r.aspects for r in records()]


@pytest.mark.parametrize(
    "settings",
    [
        {"chain": "none", "task_layer": "lstm"},
        {"chain": "states", "task_layer": "dense", "holder_sees_expression": False},
    ],
)
def test_stepwise_variants(settings):
    nlp = tiny_pipeline(OPINIONS, **settings)
    train_on(nlp, examples_for(nlp))
    assert [a.opinions for a in answers(nlp)] == [r.opinions for r in records()]


def test_a_role_that_is_never_annotated_is_never_predicted():
    nlp = tiny_pipeline(OPINIONS)
    triplets = [replace(records()[1], annotates_holders=False)]
    train_on(nlp, examples_for(nlp, triplets), steps=1)
    assert not any(doc.spans["holders"] for doc in nlp.pipe(r.text for r in records()))


def test_a_missing_group_gives_no_loss_and_an_empty_one_does():
    nlp = tiny_pipeline()
    nlp.initialize(lambda: examples_for(nlp))
    missing = nlp.update(examples_for(nlp, [Record("Fine soup.")]))
    empty = nlp.update(examples_for(nlp, [Record("Fine soup.", (), ())]))
    assert set(missing.values()) == {0}
    assert min(empty.values()) > 0


def test_a_shared_encoder_learns_when_its_last_listener_has_no_labels():
    nlp = spacy.blank("en")
    encoder = nlp.add_pipe("tok2vec", config={"model": EMBED})
    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": 32}
    for name, head in HEADS.items():
        nlp.add_pipe(name, config={"model": {**head, "tok2vec": listener}})
    nlp.initialize(lambda: examples_for(nlp))
    before = encoder.to_bytes(exclude=["vocab"])
    for _ in range(2):  # `nlp.update` steps an encoder before its listeners have run.
        nlp.update(examples_for(nlp, [replace(records()[0], opinions=None)]))
    assert encoder.to_bytes(exclude=["vocab"]) != before
    with nlp.select_pipes(disable="tok2vec"), pytest.raises(ValueError, match="did not run"):
        nlp("Fine soup.")


def test_labels_and_languages_come_from_the_data():
    nlp = tiny_pipeline(ASPECTS, lang="zh")
    record = Record(
        "房间很好但早餐差", (Aspect(Mention(0, 2), "五星"), Aspect(Mention(5, 7), "一星"))
    )
    train_on(nlp, examples_for(nlp, [record]))
    assert answers(nlp, [record.text]) == [record]


def test_gold_that_cannot_be_learned_is_counted_and_reported_once():
    nlp = tiny_pipeline(ASPECTS)
    words = ["Good", "fish", "soup", "and", "tea", "pot"]
    reference = Doc(nlp.vocab, words=words, spaces=[True] * 4 + [False] * 2)
    reference.spans["aspects"] = [
        Span(reference, *ends, "good") for ends in [(1, 3), (2, 3), (4, 5)]
    ]
    examples = [Example(nlp.make_doc(reference.text), reference)] * 2
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        train_on(nlp, examples)
    [message] = [str(each.message) for each in caught if "gold" in str(each.message)]
    assert "4 gold spans don't fit the tokens" in message
    assert "4 gold spans overlap" in message
    doc = nlp(reference.text)
    assert [span.text for span in doc.spans["aspects"]] == ["fish soup", "teapot"]


@pytest.mark.parametrize("name", HEADS)
def test_errors_name_the_fix(name):
    nlp = tiny_pipeline(name)
    with pytest.raises(ValueError, match=r"not trained.*spacy train"):
        nlp("Fine soup.")
    with pytest.raises(ValueError, match=r"found no spans.*spacy-absa convert"):
        nlp.initialize(lambda: examples_for(nlp, [Record("Fine soup.")]))
    nlp.initialize(lambda: examples_for(nlp, records()[2:3]))
    with pytest.raises(ValueError, match=r"labels \['negative'\].*initialize.components"):
        nlp.update(examples_for(nlp, records()[:1]))


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        (ASPECTS, {"aspect_weight": 1.5}, "between 0 and 1"),
        (ASPECTS, {"decoding": "best"}, "joint"),
        (ASPECTS, {"lstm_width": 7}, "even number"),
        (OPINIONS, {"chain": "on"}, "tags"),
    ],
)
def test_a_wrong_setting_is_refused(name, settings, message):
    with pytest.raises(ValueError, match=message):
        tiny_pipeline(name, **settings)


def test_words_that_initialize_did_not_see_are_still_learned(tmp_path):
    nlp = tiny_pipeline(ASPECTS, tok2vec={**EMBED, "characters": False})
    nlp.initialize(lambda: examples_for(nlp, records()[:1]))
    unseen = records("[zork|A+]\n[blip|A-]")
    optimizer = Adam(0.02, use_averages=False)
    for _ in range(30):
        nlp.update(examples_for(nlp, unseen), sgd=optimizer)
    nlp.to_disk(tmp_path)
    assert [a.aspects for a in answers(spacy.load(tmp_path), ["zork", "blip"])] == [
        r.aspects for r in unseen
    ]
