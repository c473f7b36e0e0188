import re
import tracemalloc

import pytest

from spacy_absa.analysis.grouping import mentions
from spacy_absa.analysis.report import ReportBuilder, summary
from spacy_absa.analysis.report.quotes import excerpt
from tests.report.samples import about, lines, page, review, section, words_of


def test_aspects_are_merged_counted_and_ranked(tmp_path):
    results = [about("bar"), about("room"), about("Rooms", "negative"), about("room", "neutral")]
    assert lines(page(tmp_path, results)) == [
        "room 1 negative, 1 positive, 1 other, 3 in all",
        "bar 1 positive, 1 in all",
    ]


def test_every_review_is_accounted_for(tmp_path):
    results = [about("bar"), review("On a Monday."), review(" "), review("Ja.", skipped="language")]
    assert "Of 4 reviews: 1 with a mention, 1 with none, 1 blank, 1 in another language." in (
        words_of(page(tmp_path, results))
    )


@pytest.mark.parametrize("results", [[], [review("On a Monday.", meta={"shop": "A"})]])
def test_no_findings_still_give_a_page(tmp_path, results):
    assert "No opinions were found" in page(tmp_path, results, group_by="shop")


def test_five_grades_count_on_their_sides_and_by_name(tmp_path):
    grades = ["very negative", "negative", "negative", "neutral", "positive", "very positive"]
    markup = page(tmp_path, [about("bed", grade) for grade in grades])
    assert lines(markup) == ["bed 3 negative, 2 positive, 1 other, 6 in all"]
    assert "very negative: 1 (17%) negative: 2 (33%) neutral: 1 (17%) positive: 1" in words_of(
        markup
    )


def test_labels_that_tell_no_side_are_shown_under_their_own_names(tmp_path):
    results = [about("bed", label, shop="A") for label in ["joy", "joy", "anger"]]
    text = words_of(page(tmp_path, results, group_by="shop"))
    assert "anger: 1 (33%) joy: 2 (67%)" in text
    assert "A 3 33% 67% bed 3" in text
    assert "praise" not in text.lower()


def test_a_word_keeps_its_own_side_when_the_aspect_has_the_other(tmp_path):
    mixed = review(
        "A tiny but clean room.", ("room", "negative", "tiny"), ("room", "positive", "clean")
    )
    markup = page(tmp_path, [mixed, about("bar")])
    assert "room 1 negative, 1 in all" in lines(markup)
    assert "Most criticised room tiny 1 of 1" in words_of(markup)


def test_holders_and_general_remarks_have_their_own_lines(tmp_path):
    markup = page(
        tmp_path,
        [
            review("My wife loved the spa.", ("spa", "positive", "loved", "My wife")),
            review("And my wife hated it.", (None, "negative", "hated", "my wife")),
            review("We liked the spa.", ("spa", "positive", "liked", "We")),
        ],
    )
    assert lines(markup, "holders") == [
        "my wife 1 negative, 1 positive, 2 in all",
        "The reviewer (I, we) 1 positive, 1 in all",
    ]
    assert lines(markup, "general") == ["No aspect named 1 negative, 1 in all"]
    assert "My wife loved the spa. positive · row 0" in words_of(section(markup, "aspects"))


def test_counts_are_exact_and_quotes_are_a_repeatable_sample(tmp_path):
    results = [about("room")] * 2345
    markup = page(tmp_path, results)
    assert lines(markup) == ["room 2,345 positive, 2,345 in all"]
    assert "lovely 2,345" in words_of(markup)
    rows = [int(row) for row in re.findall(r"· row (\d+)", markup)]
    assert len(set(rows)) == summary.MAIN_QUOTES
    assert max(rows) > 500
    assert page(tmp_path, results) == markup


def test_quotes_prefer_mentions_whose_words_show_the_verdict(tmp_path):
    implied = [review("We waited for the room.", ("room", "negative"))] * 200
    markup = page(tmp_path, [*implied, *[about("room", "negative", "tiny")] * 3, *implied])
    assert words_of(section(markup, "aspects")).count("room was tiny.") == 3


def test_weak_spots_are_the_aspects_with_more_complaints_than_praise(tmp_path):
    rooms = [about("room")] * 30 + [about("room", "negative")] * 10
    carpets = [about("carpet", "negative", "stained")] * 5 + [about("carpet")]
    text = words_of(page(tmp_path, [*rooms, *carpets, about("lamp", "negative")]))
    assert "More criticised than praised carpet stained 5 of 6 Aspects" in text


def test_a_rare_complaint_is_listed_and_the_unlisted_are_counted(tmp_path, monkeypatch):
    monkeypatch.setattr(summary, "MAX_ASPECTS", 20)
    praised = [about(f"thing {n}") for n in range(30)] * 2
    markup = page(tmp_path, [*praised, about("mice", "negative")])
    assert len(lines(markup)) == 20
    assert lines(markup)[-1] == "mice 1 negative, 1 in all"
    assert "11 rarer aspects, with 22 mentions" in words_of(markup)


def test_memory_does_not_grow_with_the_reviews():
    builder = ReportBuilder(title="Reviews", group_by="date")
    tracemalloc.start()
    try:
        for row in range(3000):
            meta = {"date": f"2025-01-01T10:{row // 60:02}:{row % 60:02}Z"}
            builder.add(review(f"Nice room {row}. " * 40, ("room", "positive", "Nice"), meta=meta))
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < 100_000  # The texts alone are about 2 MB.


def test_adding_can_go_on_after_writing(tmp_path):
    builder = ReportBuilder(title="Reviews")
    for _ in range(2):
        builder.add(about("room"))
        builder.write(tmp_path / "report.html")
    assert lines((tmp_path / "report.html").read_text("utf-8")) == ["room 2 positive, 2 in all"]


def test_half_an_emoji_does_not_stop_the_page(tmp_path):
    assert "lovely" in page(tmp_path, [about("room \ud83d")])


def quote_of(result):
    return excerpt(result["text"], mentions(result)[0])


def test_a_quote_is_cut_at_sentences_and_marks_each_role():
    filler = (
        "We drove up on the Friday after work, and stopped twice on the way for petrol and tea. "
    )
    text = f"{filler * 3}😀 My son loved the pool. {filler * 3}"
    assert quote_of(review(text, ("pool", "positive", "loved", "My son"))) == [
        ("… ", ""),
        (f"{filler}😀 ", ""),
        ("My son", "holder"),
        (" ", ""),
        ("loved", "expression"),
        (" the ", ""),
        ("pool", "aspect"),
        (f". {filler.strip()}", ""),
        (" …", ""),
    ]


def test_a_quote_stays_short_when_its_spans_are_far_apart():
    pieces = quote_of(review(f"awful{'x' * 5000}bed{'y' * 5000}", ("bed", "negative", "awful")))
    assert ("bed", "aspect") in pieces
    assert sum(len(text) for text, _ in pieces) < 200
