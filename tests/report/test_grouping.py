import pytest

from spacy_absa.analysis.grouping import AspectTally, name_spellings
from spacy_absa.sides import mildest_first, side_of
from tests.report.samples import about, review


def tally_of(*results):
    tally = AspectTally()
    for result in results:
        tally.add(result)
    return tally


@pytest.mark.parametrize(
    "spellings",
    [
        ["room", "Room", "rooms", "the Room", "our  rooms", "ROOMS"],
        ["glass", "glasses"],
        ["bus", "buses"],
        ["staff", "the staff", "staffs"],
        ["AC", "A/C", "a.c.", "ACs"],
        ["dishes", "dish"],
        ["batteries", "battery"],
        ["cookies", "cookie"],
        ["menus", "menu"],
        ["potatoes", "potato"],
        ["knives", "knife"],
        ["check-in", "check in", "Checkin"],
        ["Wi-Fi", "wifi"],
        ["décor", "decor"],
        ["a la carte menu"],
        ["Zimmer", "zimmer"],
    ],
    ids=lambda spellings: spellings[0],
)
def test_spellings_are_one_aspect_under_the_commonest(spellings):
    tally = tally_of(*map(about, [*reversed(spellings), spellings[0]]))
    assert tally.most_praised(5) == [(spellings[0], len(spellings) + 1)]


@pytest.mark.parametrize(
    "words",
    [
        ["bus", "BU"],
        ["news", "new"],
        ["bass", "base", "bas"],
        ["parking", "park"],
        ["caves", "cafe"],
        ["GPS", "GP"],
        ["USB 2.0", "USB 20"],
        ["C", "C++", "C#"],
        ["room service", "room", "service"],
        ["!!", "??"],
    ],
    ids=lambda words: words[0],
)
def test_different_things_stay_apart(words):
    assert name_spellings(dict.fromkeys(words, 1)) == {word: word for word in words}


def test_a_plural_joins_the_likelier_singular():
    assert name_spellings({"base": 2, "bas": 2, "bases": 1})["bases"] == "base"


def test_an_aspect_with_two_opinions_is_one_mention():
    both = review(
        "A clean, quiet room.", ("room", "positive", "clean"), ("room", "positive", "quiet")
    )
    assert tally_of(both).most_praised(5) == [("room", 1)]


def test_pronouns_and_general_remarks_are_not_aspects():
    general = review("Loved everything.", (None, "positive", "Loved"))
    assert tally_of(about("It"), general, about("IT")).most_praised(5) == [("IT", 1)]


def test_rankings_add_up_grades_and_leave_out_neutral():
    tally = tally_of(
        about("bed", "very negative"),
        about("beds", "negative"),
        about("bar", "negative"),
        about("bar", "positivo"),
        about("lift", "neutral"),
    )
    assert tally.most_criticised(5) == [("bed", 2), ("bar", 1)]
    assert tally.most_criticised(1) == [("bed", 2)]
    assert tally.most_praised(5) == [("bar", 1)]


@pytest.mark.parametrize(
    ("side", "labels"),
    [
        (
            "positive",
            ["positive", "POS", "very_positive", "StrongPositive", "positief", "+2", "긍정"],
        ),
        ("negative", ["negative", "NEG", "very-negative", "négatif", "muy negativo", "-1", "负面"]),
        ("other", ["neutral", "conflict", "mixed", "3", "0", "not bad", "possible", "pos/neg"]),
    ],
)
def test_labels_have_a_side_only_where_their_name_tells(side, labels):
    assert {label: side_of(label) for label in labels} == dict.fromkeys(labels, side)


def test_grades_are_ordered_from_mild_to_strong():
    order = ["slightly negative", "negative", "very negative", "+1", "+2", "neutral", "conflict"]
    assert mildest_first(sorted(order)) == order
