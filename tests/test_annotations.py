import pickle

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Corpus

from spacy_absa import Opinion, set_opinions
from spacy_absa.annotations import RoleKeys

nlp = spacy.blank("en")
EXPECTED = [("My wife", "soup", "loved", "positive"), ("My wife", "bread", "loved", "positive")]


def read(doc):
    return [tuple(map(str, opinion[:4])) for opinion in doc._.opinions]


def annotated(**options):
    doc = nlp("My wife loved the soup and bread.")
    opinions = [Opinion(doc[0:2], doc[i : i + 1], doc[2:3], "positive") for i in (4, 6)]
    set_opinions(doc, opinions, **options)
    return doc


def test_opinions_survive_storage(tmp_path):
    doc = annotated()
    assert len(doc.spans["expressions"]) == len(doc.spans["holders"]) == 1
    DocBin(docs=[doc]).to_disk(tmp_path / "docs.spacy")
    [example] = Corpus(tmp_path / "docs.spacy")(nlp)
    copies = [
        Doc(nlp.vocab).from_bytes(doc.to_bytes()),
        pickle.loads(pickle.dumps(doc)),
        doc.copy(),
    ]
    assert [read(each) for each in (example.reference, *copies)] == [EXPECTED] * 4


def test_keys_are_settings():
    doc = annotated(keys=RoleKeys("why", "what", "who"))
    assert set(doc.spans) == {"why", "what", "who"}
    assert read(doc) == EXPECTED


@pytest.mark.parametrize(
    "route",
    [
        lambda doc: Doc.from_docs([doc, doc]),
        lambda doc: Doc(doc.vocab).from_json(doc.to_json()),
        lambda doc: doc[:].as_doc(),
    ],
)
def test_lost_links_are_an_error_not_an_empty_list(route):
    with pytest.raises(ValueError, match="no opinion links"):
        read(route(annotated()))


def test_stale_spans_are_an_error():
    doc = annotated()
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
    with pytest.raises(ValueError, match="retokenized"):
        read(doc)
    doc = annotated()
    doc.spans["targets"].append(doc[:1])
    with pytest.raises(ValueError, match="after they were linked"):
        read(doc)


def test_a_role_that_is_not_annotated_has_no_group():
    doc = nlp("Lovely.")
    set_opinions(doc, [Opinion(None, None, doc[:1], "positive")], annotates_holders=False)
    assert {key: len(group) for key, group in doc.spans.items()} == {"expressions": 1, "targets": 0}
