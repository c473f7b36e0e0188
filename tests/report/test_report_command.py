import json

import pytest
from typer.testing import CliRunner

from spacy_absa.cli import app
from tests.report.samples import about, lines


@pytest.fixture
def results(tmp_path):
    path = tmp_path / "spring_reviews.jsonl"
    path.write_text("".join(json.dumps(about("bed", stars=stars)) + "\n" for stars in "45"))
    return path


def run(*arguments):
    return CliRunner().invoke(app, ["report", *map(str, arguments)])


def test_saved_results_become_a_page(results, tmp_path):
    outcome = run(results, "-o", tmp_path / "page.html", "--group-by", "stars")
    assert outcome.exit_code == 0, outcome.output
    markup = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert lines(markup) == ["bed 2 positive, 2 in all"]
    assert "<title>Spring reviews</title>" in markup
    assert "By stars" in markup


@pytest.mark.parametrize(
    ("tail", "options", "message"),
    [
        ('{"row": 2', [], "line 3"),
        ("", ["--group-by", "shop"], "one of: 'stars'"),
        ("", ["--categories", "absent.csv"], "absent.csv"),
    ],
)
def test_a_failure_leaves_the_old_page(results, tmp_path, tail, options, message):
    results.write_text(results.read_text() + tail)
    (tmp_path / "page.html").write_text("old")
    outcome = run(results, "-o", tmp_path / "page.html", *options)
    assert outcome.exit_code == 1
    assert message in outcome.output
    assert (tmp_path / "page.html").read_text() == "old"


def test_the_results_are_never_overwritten(results):
    before = results.read_text()
    assert run(results, "-o", results).exit_code == 1
    assert results.read_text() == before
