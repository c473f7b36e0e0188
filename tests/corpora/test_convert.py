from pathlib import Path

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin
from typer.testing import CliRunner

from spacy_absa.cli import app
from spacy_absa.corpora import Judgement, Mention, Record, aspects_of, from_doc, read_corpus, to_doc

MARKUP = Path(__file__).with_name("samples") / "markup.txt"


@pytest.fixture(scope="module")
def english():
    return spacy.blank("en")


def convert(*arguments):
    return CliRunner().invoke(app, ["convert", *map(str, arguments)])


@st.composite
def records(draw):
    text = "a" + draw(st.text(st.sampled_from("ab.'/ \n\xa0😀中") | st.characters(codec="utf-8")))
    letters = st.sampled_from([index for index, each in enumerate(text) if not each.isspace()])
    spans = st.tuples(letters, letters).map(lambda ends: Mention(min(ends), max(ends) + 1))
    polarities = st.sampled_from(["positive", "negative"])
    judgements = st.builds(Judgement, spans, polarities, st.none() | spans, st.none() | spans)
    opinions = tuple(draw(st.lists(judgements, max_size=4, unique=True)))
    return Record(text, aspects_of(opinions), opinions, True, True)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(record=records())
def test_any_record_survives_a_doc_and_a_docbin(record, english):
    stored = DocBin(docs=[to_doc(record, english)]).to_bytes()
    [doc] = DocBin().from_bytes(stored).get_docs(english.vocab)
    assert from_doc(doc) == record


def test_only_tokens_with_a_gold_boundary_are_split(english):
    opinion = Judgement(Mention(2, 17, ((7, 13),)), "negative", Mention(18, 21))
    record = Record("I don't much like teacups", None, (opinion,), annotates_targets=True)
    doc = to_doc(record, english)
    assert [token.norm_ for token in doc] == ["i", "do", "not", "much", "like", "tea", "cups"]
    assert not doc.has_annotation("DEP")
    assert set(doc.spans) == {"expressions", "targets"}
    assert from_doc(doc) == record


def test_convert_writes_docs_and_ends_with_counts(tmp_path, english):
    result = convert(MARKUP, tmp_path / "new/train.spacy")
    assert result.exit_code == 0
    assert result.output.splitlines()[:4] == [
        "texts     2",
        "aspects   2 (positive: 1, negative: 1)",
        "opinions  2 (positive: 1, negative: 1)",
        "          2 with a target, 1 with a holder",
    ]
    doc, _ = DocBin().from_disk(tmp_path / "new/train.spacy").get_docs(english.vocab)
    assert doc._.opinions[0].holder.text == "My wife"
    assert read_corpus(tmp_path / "new/train.spacy") == read_corpus(MARKUP)


@pytest.mark.parametrize(
    ("lang", "line", "tokens"),
    [
        ("en", "[tea|A+]!!!slow!!!sad", ["tea", "!!!", "slow", "!!!", "sad"]),
        ("zh", "[米饭|T1]很[好|+1]", ["米", "饭", "很", "好"]),
    ],
)
def test_lang_chooses_the_tokenizer(lang, line, tokens, tmp_path, english):
    (tmp_path / "a.txt").write_text(line, encoding="utf-8")
    assert convert(tmp_path / "a.txt", tmp_path / "a.spacy", "--lang", lang).exit_code == 0
    [doc] = DocBin().from_disk(tmp_path / "a.spacy").get_docs(english.vocab)
    assert [token.text for token in doc] == tokens


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["bad.txt", "old.spacy"], "bad.txt, line 2: opinion 1 has 0 expressions"),
        (["gone.csv", "old.spacy"], "gone.csv: No such file"),
        (["gone.xlsx", "old.spacy"], "gone.xlsx: No such file"),
        (["old.spacy", "old.spacy"], "would be overwritten"),
        (["old.spacy", "bad.txt"], "must end in .spacy"),
        ([".", "new.spacy"], "would be read as input next time"),
        ([MARKUP, "old.spacy", "--lang", "english"], "can't load the language 'english'"),
    ],
)
def test_a_failure_is_a_message_and_changes_no_file(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = {"bad.txt": "[ok|=1]\n[tea|T1]", "old.spacy": "old"}
    for name, content in before.items():
        Path(name).write_text(content)
    result = convert(*arguments)
    assert (result.exit_code, type(result.exception)) == (1, SystemExit)
    assert message in result.output
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == before


def test_a_docbin_whose_links_were_lost_is_refused(english, problems):
    doc = english("good tea")
    doc.spans["expressions"] = [doc[:1]]
    assert "has no opinion links" in problems(DocBin(docs=[doc]).to_bytes())[0]
