import re

import pytest
import spacy

import spacy_absa
from spacy_absa.annotations import set_spans
from tests.report.samples import annotated_doc, words_of


def test_spans_are_captioned_with_their_roles():
    assert words_of(spacy_absa.render(annotated_doc())) == (
        "My wife holder loved expression positive the big pool aspect positive ."
    )


def test_each_link_has_an_arrowhead_at_its_end():
    markup = spacy_absa.render(annotated_doc())
    heads = re.findall(r'absa-of-(\w+) absa-\w+ absa-head".*?<mark>(.*?)</mark>', markup)
    assert heads == [("holder", "loved"), ("target", "pool")]


def test_it_is_a_string_that_a_notebook_shows():
    markup = spacy_absa.render(doc for doc in [annotated_doc(), annotated_doc()])
    assert isinstance(markup, str)
    assert markup._repr_html_() == markup
    assert markup.count('class="absa-doc"') == 2


def test_docs_with_one_component_or_none_keep_their_text():
    nlp = spacy.blank("en")
    doc = nlp("Nice <b>bar</b> & pool")
    set_spans(doc, "things", [doc.char_span(18, 22, label="<i>")])
    markup = spacy_absa.render([doc, nlp(""), nlp(" Plain.")], aspects_key="things")
    assert words_of(markup) == "Nice <b>bar</b> & pool aspect <i> Plain."


@pytest.mark.parametrize("wrong", ["Nice pool.", ["Nice pool."]])
def test_text_is_refused_with_the_fix(wrong):
    with pytest.raises(TypeError, match=r"nlp\(text\)"):
        spacy_absa.render(wrong)
