from pathlib import Path

import pytest

from spacy_absa.corpora import read_corpus


def test_shared_roles_several_targets_and_bare_aspects(read):
    found = read(
        "[We|H1,2] found the [patio|T1,2] [loud|-1] but [ok|=2].\\n[Great|+3] [tea|T3] and "
        "[jam|T3], an hour for the [bill|A-]. [Ann|H4]'s [happy|+4]"
    )
    assert found.records[0].text == (
        "We found the patio loud but ok.\nGreat tea and jam, an hour for the bill. Ann's happy"
    )
    assert found.opinions == [
        ("We", "patio", "loud", "negative"),
        ("We", "patio", "ok", "neutral"),
        (None, "tea", "Great", "positive"),
        (None, "jam", "Great", "positive"),
        ("Ann", None, "happy", "positive"),
    ]
    assert found.aspects == [
        ("patio", "negative"),
        ("tea", "positive"),
        ("jam", "positive"),
        ("bill", "negative"),
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("[tea|T1]", "opinion 1 has 0 expressions"),
        ("[good|+1] [bad|-1]", "opinion 1 has 2 expressions"),
        ("[I|H1] [we|H1] [love|+1]", "opinion 1 has 2 holders"),
        ("[very [good|+1]|+2]", "stray ["),
        ("[good+1]", "stray ["),
        ("[good|positive]", "unknown tag 'POSITIVE'"),
        ("a[ |+1]b", "cover only space"),
    ],
)
def test_malformed_marks(line, message, problems):
    [problem] = problems(f"[Fine|+1]\n\n{line}")
    assert problem.startswith("data.txt, line 3: ")
    assert message in problem


def test_our_own_corpus_reads_cleanly():
    records = read_corpus(Path(__file__).parents[2] / "assets/corpus", notify=lambda _: None)
    assert len(records) >= 2500
