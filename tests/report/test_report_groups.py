import pytest

from spacy_absa.analysis.report.groups import MAX_GROUPS, GroupColumn
from spacy_absa.errors import InputError
from tests.report.samples import about, page, section, words_of


def groups_of(values, column="date"):
    counter = GroupColumn(column)
    for value in values:
        counter.add({column: value})
    return counter.groups()


def test_groups_are_compared(tmp_path):
    results = [
        about("bed", Hotel="Lodge"),
        about("bed", Hotel="lodge "),
        about("wifi", "negative", Hotel="Lodge"),
        about("bed", "negative", Hotel="Inn"),
    ]
    text = words_of(section(page(tmp_path, results, group_by="hotel"), "groups"))
    assert "Lodge 3 33% 67% wifi 1 bed 2 Inn 1 100% 0% bed 1 –" in text


def test_ratings_are_in_order_whatever_their_type():
    groups = groups_of([10, "10", 10.0, "2", 9, None, "", float("nan")], "stars")
    assert list(groups.reviews.items()) == [("2", 1), ("9", 1), ("10", 3), ("(blank)", 3)]


def test_small_groups_are_folded_together_not_dropped():
    groups = groups_of([f"shop {n}" for n in range(100)] + ["shop 99"], "shop")
    assert len(groups.reviews) == MAX_GROUPS + 1
    assert groups.reviews["shop 99"] == 2
    assert groups.reviews["(the other 80)"] == 80


@pytest.mark.parametrize(
    "values",
    [
        ["2025-01-02", "2025-07-25"],
        ["2025-01-02T23:30:00-08:00", "2025-07-25 00:10:00.123456"],
        ["2025/1/2", "2025/7/25"],
        ["02/01/2025", "25/07/2025"],
        ["1/2/25 3:04 PM", "7/25/25 11:00 AM"],
        ["02.01.2025", "05.07.2025"],
        ["January 2nd, 2025", "25 Jul 2025"],
        ["2-Jan-25", "25-Jul-25"],
        ["Thu Jan 02 12:00:00 +0000 2025", "Fri, 25 Jul 2025 09:00:00 GMT"],
        ["January 2025", "2025-07"],
        ["01/2025", "07/2025"],
        [20250102, "20250725"],
        [1735819200, "1753444800000"],
    ],
    ids=lambda values: str(values[0]),
)
def test_dates_as_people_write_them_give_one_trend(values):
    groups = groups_of(values)
    assert groups.unit == "month"
    assert list(groups.reviews.values()) == [1, 0, 0, 0, 0, 0, 1]
    assert next(iter(groups.reviews)) == "Jan 2025"


@pytest.mark.parametrize(
    ("last", "unit", "label"),
    [
        ("2025-01-20", "day", "20 Jan 2025"),
        ("2025-03-06", "week", "3 Mar 2025"),
        ("2026-12-31", "month", "Dec 2026"),
        ("2028-05-05", "quarter", "Q2 2028"),
        ("2035-05-05", "year", "2035"),
        ("9999-12-31", "year", "9999"),
    ],
)
def test_the_period_fits_the_span_of_time(last, unit, label):
    groups = groups_of([last, "2025-01-02"])
    assert (groups.unit, list(groups.reviews)[-1]) == (unit, label)
    assert len(groups.reviews) <= 24


def test_reviews_without_a_date_are_counted_beside_the_trend(tmp_path):
    values = ["2025-01-02"] * 9 + ["", "unknown"]
    markup = page(tmp_path, [about("bed", date=value) for value in values], group_by="date")
    assert "2 Jan 2025 9 100% bed 9 (no date) 2 100% bed 2" in words_of(section(markup, "groups"))


def test_the_order_of_day_and_month_is_never_guessed():
    groups = groups_of(["01/02/2025", "03/04/2025"])
    assert (groups.unit, list(groups.reviews)) == ("", ["01/02/2025", "03/04/2025"])
    assert "01/02/2025 could have the day or the month first" in groups.note


@pytest.mark.parametrize(
    "values",
    [["5.1.12", "5.2.10"], ["May", "April"], ["2023", "2024"], ["Gala 19:30", "Gala 21:00"]],
)
def test_other_values_are_not_taken_for_dates(values):
    groups = groups_of(values, "kind")
    assert (groups.unit, set(groups.reviews)) == ("", set(values))


def test_a_missing_column_is_refused_early_and_the_choices_named():
    counter = GroupColumn("shop")
    with pytest.raises(InputError, match=r"no column 'shop'.*one of: 'store', 'stars'"):
        for _ in range(2000):
            counter.add({"store": "A", "stars": "5"})


def test_a_key_that_some_records_lack_is_blank_for_them():
    counter = GroupColumn("shop")
    counter.add({})
    counter.add({"Shop": "A"})
    assert counter.groups().reviews == {"A": 1, "(blank)": 1}
