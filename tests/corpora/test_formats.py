"""Every sample holds the same two texts, labelled as far as its format allows."""

import gzip
from pathlib import Path

import pytest

from spacy_absa.cli.convert import FormatOption
from spacy_absa.corpora import read_corpus
from spacy_absa.corpora.formats import FORMATS, detect_format
from spacy_absa.corpora.source import Source
from spacy_absa.errors import InputError

SAMPLES = {path.stem: path for path in sorted(Path(__file__).with_name("samples").iterdir())}
ASPECTS_ONLY = {"iob", "semeval-xml"}
NO_HOLDERS = {"aste", "dmaste", "acos", "memd"}


def test_every_format_has_a_sample_and_is_documented():
    assert SAMPLES.keys() == FORMATS.keys()
    manual = (Path(__file__).parents[2] / "docs/formats.md").read_text()
    assert [name for name in FORMATS if f"`{name}`" not in manual] == []
    assert ", ".join(FORMATS) in FormatOption.__metadata__[0].help


@pytest.mark.parametrize("name", SAMPLES)
def test_the_content_tells_the_format_and_all_formats_agree(name, read, tmp_path):
    found = read(SAMPLES[name].read_bytes(), "no_suffix")
    assert detect_format(Source(tmp_path / "no_suffix")) == name
    first, second = found.records
    assert first.text == "😀😀 My wife loved the fish soup , but the terrace was noisy ."
    assert found.aspects == [("fish soup", "positive"), ("terrace", "negative")]
    assert second.aspects == ()
    assert len(found.notices) == (name == "doccano")
    if name in ASPECTS_ONLY:
        assert first.opinions is None
        return
    holder = None if name in NO_HOLDERS else "My wife"
    assert found.opinions == [
        (holder, "fish soup", "loved", "positive"),
        (None, "terrace", "noisy", "negative"),
    ]
    assert second.opinions == ()
    assert (second.annotates_targets, second.annotates_holders) == (True, name not in NO_HOLDERS)


@pytest.mark.parametrize("name", sorted(SAMPLES.keys() - {"spacy"}))
def test_a_file_from_windows_or_gzipped_reads_the_same(name, read):
    content, expected = SAMPLES[name].read_bytes(), read_corpus(SAMPLES[name])
    assert read(b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n") + b"\r\n").records == expected
    assert read(gzip.compress(content), "data.gz").records == expected


def test_a_folder_reads_every_file_and_lists_the_problems_of_all(tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "README.md").write_text("Notes")
    (tmp_path / "a.txt").write_text("[Good|+1] [tea|T1]")
    (tmp_path / "more/b.csv").write_text("text,aspect,polarity\nBad jam,jam,negative")
    records = read_corpus(tmp_path)
    assert [(Path(each.path).name, each.line) for each in records] == [("a.txt", 1), ("b.csv", 2)]

    (tmp_path / "a.txt").write_text("[Good|+1] [tea|T2]")
    (tmp_path / "c.xml").write_text("<sentences>")
    with pytest.raises(InputError, match=r"2 problems.*\n.*a\.txt, line 1.*\n.*c\.xml, line 1"):
        read_corpus(tmp_path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        ("Just a review.\nAnd another.", "can't tell the format"),
        ([{"text": "Just a review."}], "can't tell the format"),
        ("text,aspect,polarity\nGood tea,,", "no aspect or opinion is labelled"),
        ("[Bon|+1]\n[café|A=]".encode("latin-1"), "line 2: this is not UTF-8"),
        (b"PK\x03\x04", "unzip it"),
        (b"x\x9c cut short", "not a whole .spacy file"),
        ('{"text": "tea \\ud83d", "label": [[0, 3, "pos"]]}', "half of an emoji"),
        pytest.param("[tea|A+]" + " x" * 500_000, "over 1,000,000 characters", id="long"),
    ],
)
def test_what_cannot_be_read_says_why(content, message, problems):
    assert message in problems(content)[0]


def test_format_overrides_and_is_checked(read, problems):
    line = "a very good tea####[([3], [0, 2], 'POS')]"
    assert read(line).records[0].opinions[0].expression.gaps == ((1, 7),)
    assert read(line, format="dmaste").records[0].opinions[0].expression.gaps == ()
    assert "Use one of: spreadsheet" in problems(line, format="excel")[0]


def test_notices_are_logged_unless_someone_listens(tmp_path, caplog):
    (tmp_path / "a.txt").write_text("[Tea|T1,2] was [good|+1], then [bad|-2]")
    read_corpus(tmp_path)
    assert "labelled conflict: 1 (line 1)" in caplog.text
