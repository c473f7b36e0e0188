import errno
import gzip
import json

import openpyxl
import pandas as pd
import pytest
from openpyxl.utils.escape import unescape

from spacy_absa.analysis.findings import findings
from spacy_absa.analysis.frame import to_frame
from spacy_absa.analysis.results import empty_result, read_results, to_result
from spacy_absa.analysis.writers import write_results
from spacy_absa.errors import InputError
from spacy_absa.files import atomic_output, refuse_overwrite

TEXTS = ["John says the soup was great. Great!", "", "The room: dirty, rude. The staff left."]


@pytest.fixture
def results(rule_nlp):
    docs = enumerate(rule_nlp.pipe(TEXTS))
    return [to_result(doc, row=row, meta={"id": "007", "score": row}) for row, doc in docs]


def test_findings_are_an_outer_join(results):
    def words(result):
        return [
            (f.polarity, f.score, *(s and s["text"] for s in (f.aspect, f.expression, f.holder)))
            for f in findings(result)
        ]

    assert words(results[0]) == [
        ("positive", 0.9, "soup", "great", "John"),
        ("positive", 0.8, None, "Great", None),
    ]
    results[2]["aspects"][0] |= {"text": "The room", "start": 0, "polarity": "conflict"}
    assert words(results[2]) == [
        ("conflict", 0.9, "The room", "dirty", None),
        ("conflict", 0.9, "The room", "rude", None),
        ("neutral", 0.4, "staff", None, None),
    ]
    assert words(results[0] | {"aspects": []})[0] == ("positive", 0.8, "soup", "great", "John")


@pytest.mark.parametrize("name", ["r.jsonl", "r.jsonl.gz"])
def test_results_are_read_back(results, tmp_path, name):
    results.append(empty_result("half \ud83d, \u2028 and \x85", row=3))
    write_results(results, tmp_path / name)
    assert list(read_results(tmp_path / name)) == results


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 2}, "line 2: .*format 2.*Upgrade"),
        ({"aspects": None}, "line 2: not a result"),
        ({"opinions": [{"polarity": "positive", "score": 1}]}, "line 2: not a result"),
        ({"text": "short"}, "line 2: not a result"),
    ],
)
def test_other_results_are_refused(results, tmp_path, change, message):
    path = tmp_path / "r.jsonl"
    path.write_text(f"{json.dumps(results[0])}\n{json.dumps(results[0] | change)}")
    with pytest.raises(InputError, match=message):
        list(read_results(path))


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("r.csv", lambda path: pd.read_csv(path, dtype={"id": str})),
        ("r.tsv.gz", lambda path: pd.read_csv(path, sep="\t", dtype={"id": str})),
        ("r.xlsx", lambda path: pd.read_excel(path, dtype={"id": str})),
        ("r.parquet", pd.read_parquet),
    ],
)
def test_every_table_equals_to_frame(rule_nlp, results, tmp_path, name, read):
    def cells(frame):
        return frame.astype(object).where(frame.notna(), "").to_dict("records")

    write_results(results, tmp_path / name)
    frame = to_frame(rule_nlp.pipe([(r["text"], r["meta"]) for r in results], as_tuples=True))
    assert cells(read(tmp_path / name)) == cells(frame)
    assert list(frame["row"]) == list(frame["meta_score"]) == [0, 0, 1, 2, 2, 2]
    assert (frame["aspect"][0], frame["aspect_start"][0], frame["id"][0]) == ("soup", 14, "007")


def test_no_results_give_an_empty_table(tmp_path):
    write_results([], tmp_path / "r.parquet")
    write_results([], tmp_path / "r.json.gz")
    assert list(pd.read_parquet(tmp_path / "r.parquet")) == list(to_frame([]))
    assert json.loads(gzip.decompress((tmp_path / "r.json.gz").read_bytes())) == []


def test_late_columns_and_mixed_types_are_kept(tmp_path):
    metas = [{"a": 1, "b": 1}, {"a": "x", "b": 1.5, "c": {"d": 1}, "id": 10**20}]
    write_results([empty_result("\ud83d", meta=meta) for meta in metas], tmp_path / "r.parquet")
    last = pd.read_parquet(tmp_path / "r.parquet").iloc[-1]
    assert list(last[["a", "b", "c", "id"]]) == ["x", 1.5, '{"d": 1}', str(10**20)]


def test_formulas_stay_text(tmp_path):
    texts = ["=1+1", "+cmd|x", "-2+3", "@SUM(1)", " =A1", "#N/A", "-5", "a\x1b[2J\r_x0041_"]
    results = [empty_result(text, meta={"=name": text}) for text in texts]
    write_results(results, tmp_path / "r.csv")
    table = pd.read_csv(tmp_path / "r.csv", keep_default_na=False)
    assert list(table["text"]) == list(table["'=name"]) == [f"'{t}" for t in texts[:5]] + texts[5:]

    write_results(results, tmp_path / "r.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "r.xlsx").active["O"]
    assert {cell.data_type for cell in cells} == {"s"}
    assert [unescape(cell.value) for cell in cells] == ["=name", *texts]


def test_a_long_review_is_saved_whole_and_once(rule_nlp, tmp_path):
    text = "Great soup. " + "And so on. " * 4000 + "The staff was rude."
    write_results([to_result(rule_nlp(text))], tmp_path / "r.xlsx")
    _, first, *_, last = openpyxl.load_workbook(tmp_path / "r.xlsx").active.values
    assert first[6] + first[14] == text
    assert last[6].endswith("The staff was rude.…") and len(last[6]) < 500


@pytest.mark.parametrize("name", ["r.jsonl", "r.csv", "r.xlsx", "r.parquet"])
@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
def test_a_failure_leaves_the_old_file(results, tmp_path, name, error):
    def failing():
        yield from results
        raise error

    (tmp_path / name).write_text("old")
    with pytest.raises(type(error)):
        write_results(failing(), tmp_path / name)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "old"}


def test_replacing_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    link.symlink_to(real)
    with atomic_output(link) as temporary:
        temporary.write_text("new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_an_input_is_known_under_any_name(tmp_path):
    source = tmp_path / "in.csv"
    source.touch()
    (tmp_path / "soft.csv").symlink_to(source)
    (tmp_path / "hard.csv").hardlink_to(source)
    for name in ("in.csv", "soft.csv", "hard.csv", "new/../in.csv"):
        with pytest.raises(InputError, match="also an input"):
            refuse_overwrite([source], [tmp_path / name])
    with pytest.raises(InputError, match="also another output"):
        refuse_overwrite([source], [tmp_path / "out", tmp_path / "out"])
