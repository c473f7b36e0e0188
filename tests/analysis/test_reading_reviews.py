import csv
import datetime
import gzip
import io
import json
import re
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_absa.analysis.reviews import Review, read_reviews
from spacy_absa.errors import InputError
from spacy_absa.tables import read_table

HEADER = ["id", "text", "stars"]
ROWS = [
    ["007", 'The soup was "great", really; 😀', "5"],
    ["008", "Two lines:\nthe staff was rude", "1"],
    ["009", "", "3"],
    ["010", "12345", ""],
    ["011", "  spaces stay, café  ", "4"],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
CLEAN = [Review(text, {"id": key, "stars": stars}) for key, text, stars in ROWS]

LAYOUTS = {
    "clean": [HEADER, *ROWS],
    "title": [["Guest reviews"], [], HEADER, *ROWS],
    "title that is a column's name": [["Reviews"], HEADER, *ROWS],
    "padded titles": [
        ["Reviews; all hotels, 2024", "", ""],
        ["Exported:", "May", ""],
        HEADER,
        *ROWS,
    ],
    "title as wide as the table": [["Acme", "Inc.", "May 2024"], HEADER, *ROWS],
    "empty rows": [[], HEADER, ["", "", ""], *ROWS[:2], [], *ROWS[2:], ["", "", ""]],
    "repeated header": [HEADER, *ROWS[:2], HEADER, *ROWS[2:]],
    "trailing separators": [[*row, "", ""] for row in [HEADER, *ROWS]],
    "empty first column": [["", *row] for row in [HEADER, *ROWS]],
    "padded header": [["id ", " text ", "stars "], *ROWS],
}


@pytest.fixture
def read(tmp_path):
    def run(name, content, *columns):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_reviews(path, columns))

    return run


def separated(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return saved(book)


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def json_lines(values):
    return "".join(json.dumps(value) + "\n" for value in values)


def texts(reviews):
    return [review.text for review in reviews]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("separator", ",;\t|")
def test_separated_text_in_any_layout(read, layout, separator):
    assert read("r.csv", separated(LAYOUTS[layout], delimiter=separator)) == CLEAN


@pytest.mark.parametrize("layout", LAYOUTS)
def test_workbook_in_any_layout(read, layout):
    assert read("r.xlsx", workbook(Data=LAYOUTS[layout])) == CLEAN


CSV = separated(LAYOUTS["clean"])
FRAME = pd.DataFrame(RECORDS)
FILES = {
    "bom.csv": "\ufeff" + CSV,
    "stated.csv": "sep=;\r\n" + separated(LAYOUTS["clean"], delimiter=";"),
    "quoted.CSV": separated(LAYOUTS["clean"], quoting=csv.QUOTE_ALL, lineterminator="\r"),
    "joined.csv": separated([HEADER, *ROWS[:2]]) + "\ufeff" + separated([HEADER, *ROWS[2:]]),
    "tabs.tsv": separated(LAYOUTS["clean"], delimiter="\t"),
    "upper.csv": CSV.replace("text", "Review Text", 1),
    "lines.jsonl": json_lines(RECORDS),
    "gaps.ndjson": "\ufeff\n" + json_lines(RECORDS).replace("\n", "\r\n\r\n"),
    "wrapped.jsonl": json_lines({"review": record} for record in RECORDS),
    "pages.jsonl": json_lines([{"data": RECORDS[:2]}, {"data": RECORDS[2:]}]),
    "array.json": json.dumps(RECORDS),
    "bom.json": "\ufeff" + json.dumps(RECORDS, indent=2, ensure_ascii=False),
    "lines.json": json_lines(RECORDS),
    "nested.json": json.dumps({"count": 5, "message": "OK", "reviews": RECORDS}),
    "deep.json": json.dumps({"links": [{"rel": "next"}], "data": {"items": RECORDS}}),
    "columns.json": FRAME.to_json(),
    "split.json": FRAME.to_json(orient="split"),
    "lists.json": json.dumps(FRAME.to_dict("list")),
    "table.parquet": FRAME.to_parquet(row_group_size=2),
    "sheets.xlsx": workbook(
        About=[["Made by", "us"]], A=[HEADER, *ROWS[:2]], B=[HEADER, *ROWS[2:]]
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_clean_result_gzipped_or_not(read, name):
    content = FILES[name].encode() if isinstance(FILES[name], str) else FILES[name]
    assert read(name, content) == CLEAN
    assert read(f"{name}.gz", gzip.compress(content)) == CLEAN


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text('ab ,;|\t"\n\r', max_size=12), min_size=1), st.sampled_from(",;\t"))
def test_any_cell_survives(tmp_path_factory, cells, separator):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    rows = [["id", "text"], *enumerate(cells)]
    path.write_bytes(separated(rows, delimiter=separator).encode())
    assert [row.cells["text"] for row in read_table(path, ["text"])] == cells


def test_rows_know_their_line(tmp_path):
    path = tmp_path / "r.csv"
    path.write_bytes(separated(LAYOUTS["title"]).encode())
    assert [row.line for row in read_table(path)] == [4, 5, 7, 8, 9]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("r.txt", "\ufeffone\r\n\r\ntwo\u2028too\nthree", ["one", "", "two\u2028too", "three"]),
        ("r.csv", 'text\nOK, cheap\n""\n"A, b"\n"So" so', ["OK, cheap", "", "A, b", '"So" so']),
        ("r.json", '{"message": "OK", "data": [{"said": "Good soup"}]}', ["Good soup"]),
        ("r.tsv", 'text\tn\n"Best\t1\nso "so\t2\nok\t3\n', ['"Best', 'so "so', "ok"]),
        ("r.csv", 'id, text\n1, "Good, cheap"\n', ["Good, cheap"]),
        ("r.csv", "text,stars\n", []),
        ("r.json", '["one", null, "two"]', ["one", "", "two"]),
        ("r.json", '{"reviews": ["one", "two"]}', ["one", "two"]),
        ("r.json", '{"text": "one", "tags": [{"id": 1}]}', ["one"]),
        ("r.json", '{"a": [{"text": "one"}], "b": [{"text": "two"}]}', ["one", "two"]),
        ("r.jsonl", '{"text": "one"}\n{"reply": {"text": "Hi"}}\n{"text": 5}', ["one", "", "5"]),
        ("r.csv", "review,comment\n5,Good soup\n", ["Good soup"]),
        ("r.csv", "name,How was it?\nAl,The soup was very good\n", ["The soup was very good"]),
        ("r.csv", "编号,评论\n1,房间很干净服务也很好\n", ["房间很干净服务也很好"]),
    ],
)  # fmt: skip
def test_texts(read, name, content, expected):
    assert texts(read(name, content)) == expected


def test_very_long_cell(read):
    text = "Great soup, rude staff.\n" * 20_000
    assert texts(read("r.csv", separated([HEADER, ["1", text, "2"]]))) == [text]


def test_other_columns_pass_through(read):
    meta = {"id": 10**25, "price": 1.5, "zip": "007", "user": {"tags": ["a"]}, "none": None}
    assert read("r.json", json.dumps([{"text": "x", **meta}])) == [Review("x", meta)]
    assert read("r.csv", ",text,n,n\n0,x,1,2\n")[0].meta == {"column_1": "0", "n": "1", "n_2": "2"}
    hotels = [{"id": "A", "hotel": "Inn", "reviews": [{"id": 1, "text": "x"}]}]
    assert read("r.json", json.dumps(hotels))[0].meta == {"parent.id": "A", "hotel": "Inn", "id": 1}


def test_workbook_cells_read_as_excel_shows_them(read):
    book = openpyxl.Workbook()
    book.active.append(["text", "code", "stars", "day", "ok"])
    book.active.append(["=) great_x000D_", 7, 4.0, datetime.date(2024, 1, 31), True])
    book.active["B2"].number_format = "000"
    meta = {"code": "007", "stars": "4", "day": "2024-01-31", "ok": "TRUE"}
    assert read("r.xlsx", saved(book)) == [Review("=) great\r", meta)]


def test_workbook_with_a_computed_cell_and_a_wrong_size(read):
    source = zipfile.ZipFile(io.BytesIO(workbook(A=[["text", "n"], ["a", 1], ["b", "=B2+1"]])))
    edited = io.BytesIO()
    with zipfile.ZipFile(edited, "w") as archive:
        for name in source.namelist():
            content = re.sub(rb"<v ?/>|<v></v>", b"<v>2</v>", source.read(name))
            archive.writestr(name, content.replace(b"A1:B3", b"A1:A1"))
    assert read("r.xlsx", edited.getvalue()) == [Review("a", {"n": "1"}), Review("b", {"n": "2"})]


@pytest.mark.parametrize("columns", [("title", "BODY"), ("title,body",)])
def test_several_columns_are_joined(read, columns):
    reviews = read("r.csv", "Title,n,Body\nWow,1,Great soup\n,2,Rude staff\n", *columns)
    assert reviews == [Review("Wow\n\nGreat soup", {"n": "1"}), Review("Rude staff", {"n": "2"})]


def test_a_nested_text_can_be_named(read):
    content = json_lines([{"guest": {"text": "a"}, "owner": {"text": "b"}}] * 2)
    with pytest.raises(InputError, match=r"\['guest', 'owner'\].*--text-column"):
        read("r.jsonl", content)
    assert texts(read("r.jsonl", content, "owner.text")) == ["b", "b"]


def test_folder(tmp_path):
    (tmp_path / "b").mkdir()
    for name, content in {
        "a.txt": "one",
        "b/c.csv": "body\ntwo",
        ".d.txt": "x",
        "e.png": "",
    }.items():
        (tmp_path / name).write_text(content)
    notes = []
    assert list(read_reviews(tmp_path, note=notes.append)) == [
        Review("one", {"source_file": "a.txt"}),
        Review("two", {"source_file": "b/c.csv"}),
    ]
    assert "e.png" in notes[0] and "'body'" in notes[1]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("r.csv", "n,pros,cons\n1,a good soup,a rude waiter\n", "--text-column.*'pros', 'cons'\\."),
        ("r.csv", "review,comment\nGood soup,Rude staff\n", "'review', 'comment'"),
        ("r.csv", "review,said\npos,The soup was hot and very good\n", "'review', 'said'"),
        ("r.csv", "text,text\nGood soup,Rude staff\n", "'text', 'text_2'"),
        ("r.csv", "The soup was great,5\nThe staff was rude,1\n", "looks like a review"),
        ("r.csv", "Loved it!\nThe staff was rude\n", "looks like a review"),
        ("r.csv", "id,text\n1,fine\n2,good, cheap\n", "line 3: 3 cells, but the header has 2"),
        ("r.csv", 'id,text\n1,fine\n2,"open\n3,next\n', "line 3: a quoted cell"),
        ("r.csv", "text\nok\ncafé\n".encode("cp1252"), "line 3: not UTF-8"),
        ("r.txt", "text".encode("utf-16"), "line 1: not UTF-8"),
        ("r.txt", "ok\n" + "x" * 1_000_001, "line 2: the text has 1,000,001 characters"),
        ("r.txt.gz", gzip.compress(b"soup\n" * 99)[:-9], "not a whole gzip file"),
        ("r.jsonl", '{"text": "a"}\n{"text": \n', "line 2: not valid JSON"),
        ("r.jsonl", '{"text": "a"}\n{"text": ["b"]}\n', "line 2: 'text' holds a list"),
        ("r.jsonl", '{"text": "a b c d"}\n{"body": "b"}\n', "line 2: there is no 'text'"),
        ("r.json", '[{"text": "a"}, {"te', "not valid JSON"),
        ("r.xlsx", "text\nsoup", "not a readable workbook"),
        ("r.parquet", "text\nsoup", "not a readable Parquet file"),
        ("r.xls", "", r"\.xls files are not read"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_bad_input_names_its_cause(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)


def test_unknown_column_lists_the_real_ones(read):
    with pytest.raises(InputError, match=r"no column 'txt'.*'id', 'text', 'stars'"):
        read("r.csv", CSV, "txt")
