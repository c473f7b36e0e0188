"""What must hold for every input, on the LSTM models and on the bundled one."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from spacy.tokens import Span
from tiny import answers, records

from spacy_absa.corpora import from_doc

SENTENCES = [record.text for record in records()]
texts = st.lists(st.text(max_size=12) | st.sampled_from([*SENTENCES, " ", "\n"])).map(" ".join)


@pytest.fixture(scope="module", params=["trained", "bundled"])
def nlp(request):
    return request.getfixturevalue(request.param)


@given(text=texts)
@example(text="")
@example(text=" \n\t")
@example(text="🙂 " + "x" * 5000 + "  \u200b the\tsoup " + "\n " * 900 + SENTENCES[0])
def test_spans_lie_in_the_text_and_never_overlap(nlp, text):
    doc = nlp(text)
    assert [token.text for token in doc] == [token.text for token in nlp.make_doc(text)]
    assert set(doc.spans) == {"aspects", "expressions", "targets", "holders"}
    for group in doc.spans.values():
        assert all(text[s.start_char : s.end_char] == s.text == s.text.strip() for s in group)
        assert all(a.end <= b.start for a, b in itertools.pairwise(group))
        assert len(group.attrs["scores"]) == len(group)
        assert all(0 <= score <= 1 for score in group.attrs["scores"])
    assert {opinion.expression for opinion in doc._.opinions} == set(doc.spans["expressions"])


@given(batch=st.lists(texts, min_size=1, max_size=5))
def test_the_batch_makes_no_difference(nlp, batch):
    for together, text in zip(nlp.pipe(batch), batch, strict=True):
        alone = nlp(text)
        assert from_doc(together) == from_doc(alone)
        for key, group in alone.spans.items():
            assert together.spans[key].attrs["scores"] == pytest.approx(
                group.attrs["scores"], abs=1e-4
            )


def test_a_long_review_is_read_to_its_end(nlp):
    doc = nlp(" ".join(SENTENCES[:3] * 300))
    assert doc.spans["aspects"][-1].start > len(doc) - 10
    assert doc._.opinions[-1].expression.start > len(doc) - 10


def test_threads_can_share_a_pipeline(nlp):
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda text: from_doc(nlp(text)), SENTENCES * 10)) == answers(nlp) * 10


@pytest.mark.parametrize("key", ["ents", "mine"])
def test_given_spans_keep_their_boundaries(nlp, key, monkeypatch):
    monkeypatch.setattr(nlp.get_pipe("absa_dual_crf"), "given_key", key)
    doc = nlp.make_doc(SENTENCES[0])
    doc.ents = [Span(doc, 4, 6, "DISH"), Span(doc, 8, 9, "PEOPLE")]
    doc.spans["mine"] = [doc[8:9], doc[4:6], doc[3:6]]
    doc = nlp(doc)
    found = [(span.text, span.label_) for span in doc.spans["aspects"]]
    if key == "ents":
        assert found == [("fish soup", "positive"), ("staff", "negative")]
    else:
        assert found[:2] == [("staff", "negative"), ("fish soup", "positive")]
        assert found[2][0] == "the fish soup"


def test_a_missing_group_of_given_spans_is_an_error(nlp, monkeypatch):
    monkeypatch.setattr(nlp.get_pipe("absa_dual_crf"), "given_key", "mine")
    with pytest.raises(ValueError, match="Add the component that writes it"):
        nlp("Fine soup.")
