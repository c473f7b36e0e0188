from pathlib import Path

import pytest

from spacy_absa.analysis.report.themes import read_themes
from spacy_absa.errors import InputError
from tests.report.samples import about, lines, page, section, words_of


def table(folder, content):
    path = folder / "themes.csv"
    path.write_text(content, encoding="utf-8")
    return path


def test_themes_are_counted_and_the_rest_is_shown(tmp_path):
    categories = table(tmp_path, "term,theme\nbed,Sleep\npillows,Sleep\nspa,Leisure\n")
    results = [about("Beds"), about("pillow", "negative"), about("lift"), about("lift")]
    markup = page(tmp_path, results, categories=categories)
    assert lines(markup, "themes") == [
        "Sleep 1 negative, 1 positive, 2 in all",
        "Not in a theme 2 positive, 2 in all",
    ]
    text = words_of(section(markup, "themes"))
    assert text.endswith("Never mentioned: Leisure. Left unmapped: 1 aspect lift 2")


def test_the_longest_term_that_ends_an_aspect_decides(tmp_path):
    themes = read_themes(table(tmp_path, "term,theme\ndesk,Room\nfront desk,Staff\nroom,Room\n"))
    aspects = ["small desks", "the hotel front desk", "room service", "mushroom"]
    assert themes.assign({aspect: aspect for aspect in aspects}) == {
        "small desks": "Room",
        "the hotel front desk": "Staff",
    }


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffCategory;Aspect\r\nSleep;Bed\r\n\r\nsleep ; pillow\r\n",
        "Our themes\n\nterm\ttheme\tnote\nbed\tSleep\t\npillow\tSleep\tnew\n",
        'theme,terms\nSleep,"bed, pillow"\n',
    ],
)
def test_the_table_may_be_laid_out_in_other_ways(tmp_path, content):
    themes = read_themes(table(tmp_path, content))
    assert themes.assign({"bed": "bed", "pillow": "pillow"}) == {"bed": "Sleep", "pillow": "Sleep"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("term,theme\nbed,Sleep\nBed,Room\n", "line 3: 'Bed' is in 'Room', but line 2 puts it in"),
        ("term,theme\nbed,Sleep\nspa,\n", "line 3: the theme is empty"),
        ("bed,Sleep\nspa,Leisure\n", "no 'term' column"),
        ("term,theme\n", "has no terms"),
    ],
)
def test_a_wrong_table_is_refused_with_the_fix(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read_themes(table(tmp_path, content))


def test_the_sample_table_is_valid():
    themes = read_themes(Path(__file__).parents[2] / "assets" / "sample_categories.csv")
    assert themes.assign({"pillows": "pillows"}) == {"pillows": "Sleep"}
