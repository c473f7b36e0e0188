import json
from pathlib import Path

import pytest
import spacy
from tiny import HEADS, answers, examples_for, records

from spacy_absa.corpora import read_corpus
from spacy_absa.ml.compact.runtime import Runtime

TESTS = Path(__file__).parents[1]
CASES = [json.loads(line) for line in (TESTS / "cases.jsonl").read_text("utf8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_inputs_that_trip_other_tools(bundled, case):
    doc = bundled(case["text"])
    found = {(span.start_char, span.end_char, span.label_) for span in doc.spans["aspects"]}
    wanted = {(each["start"], each["end"], each["polarity"]) for each in case["aspects"]}
    assert wanted <= found if wanted else not found
    for target, holder in case.get("holders", {}).items():
        opinions = [each for each in doc._.opinions if each.target and each.target.text == target]
        assert {each.holder and each.holder.text for each in opinions} == {holder}


def test_one_encoder_pass_serves_both_components(bundled, monkeypatch):
    bundled("Loads both.")
    encoded = []
    encode = Runtime._encode
    monkeypatch.setattr(Runtime, "_encode", lambda r, docs: encoded.extend(docs) or encode(r, docs))
    docs = list(bundled.pipe([record.text for record in records()] * 300))
    assert encoded == docs
    assert not any(doc.user_data for doc in docs)


def test_retokenizing_between_the_components_is_noticed(bundled):
    def merged(doc):
        with doc.retokenize() as retokenizer:
            retokenizer.merge(doc[:2])
        return doc

    text = records()[0].text
    first, second = (bundled.get_pipe(name) for name in HEADS)
    docs = second(merged(first(bundled.make_doc(text)))), second(merged(bundled.make_doc(text)))
    assert str(docs[0]._.opinions) == str(docs[1]._.opinions)


def test_onnx_agrees_with_torch(bundled):
    nlp = spacy.blank("en")
    encoder = {"@architectures": "spacy_absa.PretrainedEncoder.v1", "engine": "torch"}
    for name in HEADS:
        nlp.add_pipe(name, config={"model": {"tok2vec": encoder}})
    texts = [record.text for record in read_corpus(TESTS.parent / "assets/corpus/hotels.txt")]
    fast, exact = (
        {
            (index, key, span.start, span.end, span.label_)
            for index, doc in enumerate(each.pipe(texts))
            for key, group in doc.spans.items()
            for span in group
        }
        for each in (bundled, nlp)
    )
    assert len(fast & exact) >= 0.99 * len(exact)


@pytest.mark.parametrize("name", HEADS)
def test_each_works_alone_and_saves_before_first_use(name, bundled, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe(name)
    nlp.initialize()
    nlp.to_disk(tmp_path)
    assert (tmp_path / name / "model").stat().st_size > 20_000_000
    docs = spacy.load(tmp_path)(records()[0].text), bundled(records()[0].text)
    assert all(
        group and str(group) == str(docs[1].spans[key]) for key, group in docs[0].spans.items()
    )


def test_a_new_label_keeps_what_the_model_knows(bundled):
    nlp = spacy.blank("en")
    for name in HEADS:
        assert nlp.add_pipe(name).add_label("mixed") == 1
        assert nlp.get_pipe(name).labels == (*bundled.get_pipe(name).labels, "mixed")
    assert answers(nlp)[:3] == answers(bundled)[:3]


def test_fine_tuning_one_pipeline_leaves_another_alone(bundled):
    def scores(nlp):
        doc = nlp(records()[0].text)
        return doc.spans["aspects"].attrs["scores"]

    nlp = spacy.blank("en")
    nlp.add_pipe("absa_dual_crf")
    before = scores(nlp)
    nlp.update(examples_for(nlp), sgd=nlp.resume_training())
    assert scores(bundled) == before != scores(nlp)


def test_another_language_is_pointed_to_training():
    with pytest.raises(ValueError, match=r"reads English.*spacy-absa train"):
        spacy.blank("de").add_pipe("absa_dual_crf")
