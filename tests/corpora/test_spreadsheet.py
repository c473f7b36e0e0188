import io

import pytest
from openpyxl import Workbook

HEADER = "text,aspect,polarity\n"


def rows_with(*labels):
    return HEADER + "".join(f"Tea {n},tea,{label}\n" for n, label in enumerate(labels))


def workbook(**sheets):
    book, saved = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        HEADER + "Good tea but bad jam,tea,positive\nGood tea but bad jam,jam,negative",
        "My labels\n\nSentiment;Review Text;Aspect Term\n"
        "POS;Good tea but bad jam; Tea\n;;\nNegative ;Good\xa0tea  but bad jam ;JAM\n",
        "text\taspect\tpolarity\nGood tea but bad jam\ttea\t+1\n\tjam\t-1.0\n",
        "id,Sentence,Aspect Term,polarity,from,to\n"
        "1,Good tea but bad jam,tea,positive,5,8\n1,Good tea but bad jam,jam,negative,17,20",
        "text,aspect,polarity,from,to\n"
        "Good tea but bad jam,tea,positive,Oslo,Rome\nGood tea but bad jam,jam,negative,Oslo,Rome",
        [
            {"text": "Good tea but bad jam", "span": "tea", "label": "positive", "ordinal": 0},
            {"text": "Good tea but bad jam", "span": "jam", "label": "negative", "ordinal": 0},
        ],
    ],
)
def test_sheets_as_people_save_them(content, read):
    found = read(content)
    assert [(each.text, each.opinions) for each in found.records] == [
        ("Good tea but bad jam", None)
    ]
    assert found.aspects == [("tea", "positive"), ("jam", "negative")]


def test_offsets_count_in_their_own_copy_of_a_text(read):
    assert read("text,aspect,polarity,start\nA tea,tea,pos,2\n  A tea,tea,pos,4").starts == [2, 4]


def test_a_workbook_names_the_sheet_of_a_problem(read, problems):
    header = ["Text", "Aspect", "Polarity"]
    first = [["Labels"], [], header, ["Good tea", "tea", 5]]
    found = read(workbook(May=first, June=[header, ["Bad jam", "jam", 1.0]]), "a.xlsx")
    assert found.aspects == [("tea", "5"), ("jam", "1")]
    [problem] = problems(workbook(May=first, June=[header, ["Bad jam", "ham", 1]]), "a.xlsx")
    assert problem.startswith("a.xlsx, sheet 'June', row 2: the aspect 'ham' is not in")


def test_an_aspect_is_found_as_whole_words_in_any_script(read):
    found = read(
        HEADER + "The steak and tea,tea,pos\n这家的菜很好,菜,pos\nThe chef’s  pie,chef's pie,pos"
    )
    assert found.starts == [14, 3, 4]


def test_setfits_ordinal_counts_inside_words_too(read, problems):
    header = "text,span,label,ordinal\n"
    assert read(header + "steak then tea and tea,tea,positive,2").starts == [19]
    for ordinal in (0, 3):
        [problem] = problems(header + f"steak then tea and tea,tea,positive,{ordinal}")
        assert f"not at ordinal {ordinal}. Say which: put 1 or 2" in problem


def test_the_fix_for_a_repeated_word_works(read, problems):
    header, row = "text,aspect,polarity,expression", "Good tea and good jam,jam,positive,good"
    [problem] = problems(f"{header}\n{row}")
    assert problem.endswith('put 0 or 13 in a column named "expression_start".')
    [record] = read(f"{header},expression_start\n{row},13").records
    assert record.opinions[0].expression.start == 13
    assert (record.annotates_targets, record.annotates_holders) == (True, False)


def test_every_problem_is_reported_at_once_by_line(problems):
    rows = [
        "Good green tea,green tea,positive",
        "Good jam,ham,postive",
        "tea and tea,tea,negative",
        "Good green tea,tea,positive",
        "Good pies,pie,positive",
        "Good soup,soup,",
        "Good soup,,positive",
    ]
    assert problems(HEADER + "\n".join(rows), "a.csv") == [
        "a.csv, line 3: the aspect 'ham' is not in 'Good jam'. Copy it from the text.",
        "a.csv, line 3: the label 'postive' looks like a typo. Write 'positive'.",
        "a.csv, line 4: the aspect 'tea' occurs 2 times. "
        'Say which: put 0 or 1 in a column named "ordinal".',
        "a.csv, line 5: these aspects overlap: 'green tea' and 'tea'. Remove or shorten one.",
        "a.csv, line 6: the aspect 'pie' is only part of a word in 'Good pies'. "
        "Copy it from the text.",
        "a.csv, line 7: a polarity is missing. Add one, such as positive, negative or neutral.",
        "a.csv, line 8: this row has a polarity but no aspect. Name one, or clear the polarity.",
    ]


def test_a_missing_column_is_named(problems):
    assert "no polarity column among ['text', 'aspect']" in problems("text,aspect\nTea,tea")[0]


def test_the_table_that_analyze_writes(read):
    found = read(
        "row,aspect,polarity,expression,holder,score,text,aspect_start,aspect_end,"
        "expression_start,expression_end,holder_start,holder_end,skipped\n"
        "0,tea,positive,good,,0.9,'- good tea,7,10,2,6,,,\n"
        "0,,positive,good,,0.9,'- good tea,,,2,6,,,\n"
        "1,,,,,,Guter Tee,,,,,,,language\n"
    )
    assert [record.text for record in found.records] == ["- good tea"]
    assert found.aspects == [("tea", "positive")]
    assert len(found.notices) == 1


@pytest.mark.parametrize(
    "labels",
    [
        ["very negative", "negative", "neutral", "positive", "very positive"],
        ["1", "2", "3", "4", "5"],
        ["-2", "-1", "0", "1", "2"],
        ["0", "1", "2"],
        ["1 star", "2 stars", "3 stars"],
        ["++", "+", "-", "--"],
        ["grade a", "grade b"],
        ["positivo", "negativo", "neutro"],
        ["positiv", "negativ", "neutral"],
        ["positive", "négative", "neutre"],
        ["olumlu", "olumsuz", "nötr"],
        ["satisfied", "unsatisfied", "dissatisfied"],
        ["非常满意", "非常不满意", "满意"],
        ["positive", "negative", "mixed"],
    ],
)
def test_other_label_sets_are_kept(labels, read):
    assert [label for _, label in read(rows_with(*labels)).aspects] == labels


@pytest.mark.parametrize(
    ("labels", "meant"),
    [
        (["negative", "postive"], "positive"),
        (["positive", "nuetral"], "neutral"),
        (["positive", "negitive"], "negative"),
        (["positive", "positive."], "positive"),
        (["positivo", "positivo", "positvo"], "positivo"),
        (["very positive", "very positive", "very_positive"], "very positive"),
        (["very positive", "very positive", "very posiitve"], "very positive"),
    ],
)
def test_likely_typos(labels, meant, problems):
    assert problems(rows_with(*labels)) == [
        f"data.txt, line {len(labels) + 1}: the label {labels[-1]!r} looks like a typo. "
        f"Write {meant!r}."
    ]


def test_signed_numbers_become_words_before_aspects_merge(read):
    found = read(HEADER + "Tea,tea,0\nTea,tea,1\nJam,jam,-1")
    assert found.aspects == [("Tea", "positive"), ("Jam", "negative")]
    assert "read the labels -1, 0 and 1 as negative" in found.notices[0]


def test_limits_on_labels_and_problems(problems):
    assert "101 different polarities" in problems(rows_with(*range(101)))[0]
    assert "stopped after 1,000 problems" in problems(HEADER + "Tea,jam,pos\n" * 2000)[-1]
