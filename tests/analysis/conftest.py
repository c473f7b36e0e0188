import json
import os
from pathlib import Path

import pytest
import rule_model
import spacy
from typer.testing import CliRunner

from spacy_absa.cli import app


@pytest.fixture(scope="session")
def rule_nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("rule_aspects")
    nlp.add_pipe("rule_opinions")
    return nlp


@pytest.fixture(scope="session")
def rule_path(rule_nlp, tmp_path_factory):
    path = tmp_path_factory.mktemp("rule_model")
    rule_nlp.to_disk(path)
    return path


@pytest.fixture(scope="module")
def rules_installed(tmp_path_factory):
    """Let other processes load the rule model, through an entry point as for any plugin."""
    info = tmp_path_factory.mktemp("site") / "rule_model-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: rule_model\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[spacy_factories]\nrules = rule_model:make_aspects\n")
    paths = f"{info.parent}{os.pathsep}{Path(rule_model.__file__).parent}"
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(info.parent)
        patch.setenv("PYTHONPATH", paths, prepend=os.pathsep)
        yield


@pytest.fixture
def analyze(rule_path):
    """Run the command in this process. Its `results` are what it printed."""

    def run(*arguments, stdin=None, model=rule_path, status=0):
        options = ["--model", model] if model else []
        words = ["analyze", *map(str, [*arguments, *options])]
        outcome = CliRunner().invoke(app, words, input=stdin, catch_exceptions=False)
        assert outcome.exit_code == status, outcome.stderr
        outcome.results = [json.loads(line) for line in outcome.stdout.splitlines()]
        return outcome

    return run
