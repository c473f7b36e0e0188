import csv
from dataclasses import replace
from pathlib import Path

import pytest
import spacy
from spacy.util import load_config
from tiny import MARKUP, answers, records
from typer.testing import CliRunner

from spacy_absa.cli import app
from spacy_absa.ml.shim import shim_of
from spacy_absa.training.averaging import average_into
from spacy_absa.training.finetune import MULTILINGUAL_CONFIG, hold_out
from spacy_absa.training.rehearsal import fill_missing_roles

GRADES = {
    "superb": "5 stars",
    "good": "4 stars",
    "okay": "3 stars",
    "poor": "2 stars",
    "vile": "1 star",
}


def run(*arguments, status=0):
    outcome = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert outcome.exit_code == status, outcome.output
    return outcome.output


@pytest.fixture
def markup(tmp_path):
    (tmp_path / "labels.txt").write_text(MARKUP)
    return tmp_path / "labels.txt"


def test_five_grades_are_learned_and_holders_are_kept(tmp_path):
    with (tmp_path / "grades.csv").open("w", newline="") as file:
        rows = [
            (f"The {thing} was {word}.", thing, grade)
            for thing in ("soup", "bed", "screen", "staff")
            for word, grade in GRADES.items()
        ]
        csv.writer(file).writerows([("text", "aspect", "polarity"), *rows])
    output = run("train", tmp_path / "grades.csv", "-o", tmp_path / "model")
    assert "Aspects with polarity" in output
    assert "didn't help" not in output
    nlp = spacy.load(tmp_path / "model")
    docs = list(nlp.pipe(f"The pizza was {word}." for word in GRADES))
    assert [doc.spans["aspects"][0].label_ for doc in docs] == list(GRADES.values())
    doc = nlp("My daughter hated the carpet.")
    assert [opinion.holder.text for opinion in doc._.opinions] == ["My daughter"]
    assert load_config(tmp_path / "model/config.cfg")["paths"]["train"] is None


def test_it_says_when_training_did_not_help(markup, tmp_path):
    dev = tmp_path / "dev.txt"
    dev.write_text("The [pizza|T1] was [great|+1].\n")
    assert "didn't help" in run(
        "train", markup, "--dev", dev, "--epochs", 1, "-o", tmp_path / "model"
    )


def test_another_language_with_aspects_only(tiny_roberta, tmp_path):
    sizes = {
        f"components.{name}.model.tok2vec.width": 32
        for name in ("absa_dual_crf", "absa_stepwise_holder")
    }
    config = load_config(
        MULTILINGUAL_CONFIG, {"components.tok2vec.model.name": tiny_roberta, **sizes}
    )
    config.to_disk(tmp_path / "tiny.cfg", interpolate=False)
    labels = tmp_path / "labels.csv"
    labels.write_text("text;aspect;polarity\nBuena sopa.;sopa;bueno\nMal vino.;vino;malo\n")
    run(
        "train",
        labels,
        "--dev",
        labels,
        "--lang",
        "es",
        "--config",
        tmp_path / "tiny.cfg",
        "-o",
        tmp_path / "es",
    )
    nlp = spacy.load(tmp_path / "es")
    assert (nlp.lang, nlp.pipe_names) == ("es", ["tok2vec", "absa_dual_crf"])
    assert nlp.get_pipe("absa_dual_crf").labels == ("bueno", "malo")


def test_a_folder_of_other_files_is_not_written_into(markup):
    assert "new or empty folder" in run("train", markup, "-o", markup.parent, status=1)


def test_copies_of_a_text_stay_on_one_side():
    training, dev = hold_out(records() * 3, seed=0)
    assert (len(training), len(dev)) == (12, 3)
    assert not {record.text for record in training} & {record.text for record in dev}


def test_only_missing_roles_are_filled_in(trained):
    whole = records()[0]
    no_holders = tuple(replace(each, holder=None) for each in whole.opinions)
    partial = [
        replace(whole, aspects=(), opinions=None, annotates_targets=False, annotates_holders=False),
        replace(whole, aspects=None, opinions=no_holders, annotates_holders=False),
    ]
    assert list(fill_missing_roles(partial, trained)) == [replace(whole, aspects=()), whole]


def test_a_holder_that_fits_no_labelled_opinion_is_not_taught_as_none(trained):
    unlabelled = replace(records()[0], opinions=(), annotates_holders=False)
    [filled] = fill_missing_roles([unlabelled], trained)
    assert not filled.annotates_holders


def test_averaging_lands_halfway(trained, tmp_path):
    trained.to_disk(tmp_path)
    nlp, other = spacy.load(tmp_path), spacy.load(tmp_path)

    def bias(each):
        return shim_of(each.get_pipe("absa_dual_crf").model).module.general_output.bias.data

    start = bias(nlp).clone()
    bias(other).add_(2)
    average_into(nlp, other)
    assert bias(nlp).tolist() == pytest.approx((start + 1).tolist(), abs=1e-6)


def test_mistakes_lists_each_kind_most_confident_first(trained, tmp_path):
    trained.to_disk(tmp_path / "model")
    labels = tmp_path / "labels.csv"
    first, second = (answer.text for answer in answers(trained)[:2])
    rows = [(first, "soup", "positive"), (first, "staff", "positive"), (first, "wife", "neutral")]
    with labels.open("w", newline="") as file:
        csv.writer(file).writerows(
            [("text", "aspect", "polarity"), *rows, (second, "screen", "negative")]
        )
    output = run("mistakes", labels, "--model", tmp_path / "model")
    headings = [line for line in output.splitlines() if " in aspects" in line]
    kinds = [line.split(": ")[1].split(" in ")[0] for line in headings]
    assert sorted(kinds[:3]) == ["spurious", "wrong boundary", "wrong polarity"]
    assert kinds[3:] == ["missed"]
    scores = [float(line.split()[-1]) for line in headings[:3]]
    assert scores == sorted(scores, reverse=True)
    assert 'labelled: "soup" (positive)\n    model: "fish soup" (positive)' in output
    assert Path(headings[0].split(":")[0]) == labels
