import io
import os
import re
import subprocess
import sys

import pytest
import spacy
from rich.console import Console
from spacy.tokens import Span
from spacy.training import Example

from spacy_absa.analysis.analyzer import Analyzer
from spacy_absa.analysis.display import show_result
from spacy_absa.analysis.job import Job
from spacy_absa.analysis.reviews import Review
from spacy_absa.analysis.runner import analyze_reviews
from spacy_absa.analysis.settings import Settings

SPANISH = "La sopa estaba muy buena y el servicio fue excelente."


@pytest.fixture
def export(tmp_path):
    path = tmp_path / "export.csv"
    path.write_text(
        "stars;Review\n5;😀 John said soup: great\n3;\n1;The staff was rude.\n", "utf-8"
    )
    return path


def verdicts(result):
    return [(aspect["text"], aspect["polarity"]) for aspect in result["aspects"]]


def test_one_object_for_every_record(analyze, export):
    outcome = analyze(export)
    soup = {"text": "soup", "start": 12, "end": 16}
    opinion = {
        "holder": {"text": "John", "start": 2, "end": 6},
        "target": soup,
        "expression": {"text": "great", "start": 18, "end": 23},
        "polarity": "positive",
        "score": 0.8,
    }
    assert outcome.results[:2] == [
        {
            "row": 0,
            "text": "😀 John said soup: great",
            "meta": {"stars": "5"},
            "aspects": [{**soup, "polarity": "positive", "score": 0.9}],
            "opinions": [opinion],
        },
        {"row": 1, "text": "", "meta": {"stars": "3"}, "aspects": [], "opinions": []},
    ]
    assert outcome.stderr.count("column 'Review'") == 1


def test_results_and_report_in_one_run(analyze, export, tmp_path):
    saved, page = tmp_path / "new" / "r.jsonl", tmp_path / "r.html"
    assert analyze(export, "-o", saved, "--report", page, "--group-by", "Stars").stdout == ""
    assert len(saved.read_text("utf-8").splitlines()) == 3
    assert "rude" in page.read_text("utf-8")


def test_min_score(analyze):
    [result] = analyze("-", "--min-score", 0.85, stdin="Soup: great. A room.").results
    assert (verdicts(result), result["opinions"]) == ([("Soup", "positive")], [])


@pytest.mark.parametrize("in_file", [False, True])
def test_only_the_users_terms_are_judged(analyze, tmp_path, in_file):
    terms = tmp_path / "terms.txt"
    terms.write_text("\ufeffRoom\r\n\r\nswimming  pools\r\n", "utf-8")
    text = "Rooms were dirty. The soup was great. Swimming pool: great.\nThe staff was rude."
    option = terms if in_file else "room, swimming pool"
    first, second = analyze("-", "--aspects", option, stdin=text).results
    assert verdicts(first) == [("Rooms", "negative"), ("Swimming pool", "positive")]
    assert [opinion["expression"]["text"] for opinion in first["opinions"]] == ["dirty"]
    assert second["aspects"] == second["opinions"] == []


def test_another_language_is_marked_and_counted(analyze):
    outcome = analyze("-", stdin=f"{SPANISH}\nGreat soup")
    assert [result.get("skipped") for result in outcome.results] == ["language", None]
    assert outcome.results[0]["aspects"] == outcome.results[0]["opinions"] == []
    assert "Skipped 1 " in outcome.stderr
    assert analyze("-", "--any-language", stdin=SPANISH).results[0]["aspects"]


@pytest.mark.parametrize(
    ("factory", "config", "counts"),
    [("rule_aspects", {"spans_key": "sc"}, (1, 0)), ("rule_opinions", {"prefix": "my_"}, (0, 1))],
)
def test_one_component_with_its_own_name_keys_and_language(factory, config, counts):
    nlp = spacy.blank("es")
    nlp.add_pipe(factory, "mine", config=config)
    [result] = Analyzer(nlp, Settings())([SPANISH])
    assert (len(result["aspects"]), len(result["opinions"])) == counts


def test_a_users_own_dual_crf_judges_the_given_terms(analyze, tmp_path):
    nlp = spacy.blank("es")
    encoder = {"@architectures": "spacy_absa.WordCharEmbed.v1"}
    model = {"@architectures": "spacy_absa.DualCRF.v1", "tok2vec": encoder, "lstm_width": 8}
    nlp.add_pipe("absa_dual_crf", "mine", config={"model": model, "spans_key": "sc"})
    gold = nlp.make_doc(SPANISH)
    gold.spans["sc"] = [Span(gold, 1, 2, "bueno")]
    nlp.initialize(lambda: [Example(nlp.make_doc(SPANISH), gold)])
    nlp.to_disk(tmp_path)
    [result] = analyze("-", "--aspects", "el servicio", stdin=SPANISH, model=tmp_path).results
    assert verdicts(result) == [("el servicio", "bueno")]


def test_text_that_spacy_cannot_take_keeps_its_offsets(rule_nlp):
    text = "\ud83d " + "!" * 100_000 + " soup: great"
    [result] = Analyzer(rule_nlp, Settings())([text])
    assert (result["text"], result["aspects"][0]["start"]) == (text, text.index("soup"))


def test_the_vocabulary_stops_growing(rule_path):
    nlp = spacy.load(rule_path)
    analyzer = Analyzer(nlp, Settings())
    analyzer([f"a{number}" for number in range(11_000)])
    size = len(nlp.vocab.strings)
    for letter in "bc":
        results = analyzer([f"{letter}{number} soup great" for number in range(200)])
        assert verdicts(results[-1]) == [("soup", "positive")]
    assert len(nlp.vocab.strings) == size


def test_workers_keep_the_order_and_read_little_ahead(rule_path, rules_installed):
    reviews = [Review("soup great " * (n % 7), {"n": n}) for n in range(100)]
    settings = Settings(str(rule_path))
    unread = iter(reviews)
    results = analyze_reviews(unread, settings, n_process=2, batch_size=5)
    first = next(results)
    assert unread.__length_hint__() >= 70
    assert [first, *results] == list(analyze_reviews(reviews, settings))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv"], "missing.csv: No such file"),
        (["export.csv", "-o", "export.csv"], "also an input"),
        (["export.csv", "--report", "export.csv"], "also an input"),
        ([".", "-o", "export.csv"], "also an input"),
        (["export.csv", "-o", "page.html"], "use --report"),
        (["export.csv", "--group-by", "stars"], "Add --report"),
        (["export.csv", "--report", "r.html", "--group-by", "shop"], "no column 'shop'.*'stars'"),
        (["export.csv", "--aspects", "terms.txt"], "terms.txt: No such file"),
        (["export.csv", "--aspects", " , "], "holds no terms"),
        (["export.csv", "--model", "nowhere"], "'nowhere' can't be loaded"),
        (["export.csv", "--model", "blank:en"], "would find nothing"),
        (["export.csv", "--gpu-id", "99"], "GPU 99 can't be used"),
        (["-", "--text-column", "body"], "one text a line"),
    ],
)
def test_mistakes_get_a_message(analyze, export, monkeypatch, arguments, message):
    monkeypatch.chdir(export.parent)
    before = export.read_bytes()
    assert re.search(message, analyze(*arguments, model=None, status=1).stderr)
    assert (export.read_bytes(), list(export.parent.iterdir())) == (before, [export])


def test_a_late_bad_row_is_refused_before_any_work(analyze, tmp_path):
    path = tmp_path / "r.txt"
    path.write_text("soup\n" * 3000 + "x" * 1_000_001)
    outcome = analyze(path, status=1)
    assert outcome.stdout == "" and "line 3001" in outcome.stderr


def test_a_terminal_gets_highlights_or_a_summary(rule_path, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "dumb")
    path = tmp_path / "r.txt"
    path.write_text("John found the soup great. The staff was rude.\n")
    Job(path, Settings(str(rule_path))).run()
    assert "positive  soup: “great”, says John" in capsys.readouterr().out
    path.write_text(path.read_text() * 30)
    Job(path, Settings(str(rule_path))).run()
    assert capsys.readouterr().out.split() == [
        *("Most", "praised", "Most", "criticised"),
        *("soup", "30", "staff", "30"),
    ]


def test_a_review_cannot_steer_the_terminal(rule_nlp):
    [result] = Analyzer(rule_nlp, Settings())(["\x1b]0;title\x07 [blink]x[/] \x9b2J soup great"])
    screen = io.StringIO()
    show_result(Console(file=screen, force_terminal=True, color_system="standard"), result)
    assert "\ufffd]0;title\ufffd [blink]x[/] \ufffd2J \x1b[1;4;32msoup" in screen.getvalue()


def test_a_closed_pipe_ends_quietly(rule_path, rules_installed):
    reading, writing = os.pipe()
    os.close(reading)
    command = ["-c", "from spacy_absa.cli import app; app()", "analyze", "-", "--model", rule_path]
    done = subprocess.run(
        [sys.executable, *command], input=b"soup\n" * 500, stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")
