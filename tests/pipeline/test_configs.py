"""The shipped configs, through spaCy's own commands."""

from pathlib import Path

import pytest
import spacy
from spacy.cli import app
from spacy.util import load_config
from tiny import answers, records, write_docbin
from typer.testing import CliRunner

CONFIGS = Path(__file__).parents[2] / "configs"
TRANSFORMER_NAMES = {
    "dual_crf": None,
    "demo": None,
    "dual_crf_trf": "components.absa_dual_crf.model.tok2vec.name",
    "stepwise_holder": "components.absa_stepwise_holder.model.tok2vec.name",
    "joint": "components.transformer.model.name",
}


def run(*arguments):
    outcome = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert outcome.exit_code == 0, outcome.output
    return outcome.output


@pytest.fixture
def data(tmp_path):
    path = write_docbin(tmp_path / "data.spacy")
    return ["--paths.train", path, "--paths.dev", path]


@pytest.mark.parametrize(("name", "setting"), TRANSFORMER_NAMES.items())
def test_train_then_evaluate(name, setting, data, tiny_roberta, tmp_path):
    config = CONFIGS / f"{name}.cfg"
    encoder = [f"--{setting}", tiny_roberta] if setting else []
    schedule = ["--training.max_epochs", 12, "--training.eval_frequency", 11]
    log = run("train", config, "-o", tmp_path, *data, *encoder, *schedule)
    assert "Saved pipeline" in log
    key = "holders" if name == "stepwise_holder" else "aspects"
    assert "SPAN F" in run("evaluate", tmp_path / "model-last", data[1], "--spans-key", key)
    nlp = spacy.load(tmp_path / "model-last")
    texts = ["", "  ", "Odd  spacing " + "🙂" * 600 + " and a long tail. " * 90, records()[0].text]
    assert answers(nlp, texts) == [answers(nlp, [text])[0] for text in texts]


@pytest.mark.parametrize("name", [*TRANSFORMER_NAMES, "finetune", "multilingual"])
def test_debug_config(name, data):
    assert "Config is valid" in run("debug", "config", CONFIGS / f"{name}.cfg", *data)


def test_a_sourced_frozen_component_is_left_alone(trained, data, tmp_path):
    trained.to_disk(tmp_path / "source")
    config = load_config(CONFIGS / "dual_crf.cfg")
    config["nlp"]["pipeline"].append("absa_stepwise_holder")
    config["components"]["absa_stepwise_holder"] = {"source": str(tmp_path / "source")}
    config["training"].update(frozen_components=["absa_stepwise_holder"], max_epochs=2)
    config.to_disk(tmp_path / "config.cfg", interpolate=False)
    run("train", tmp_path / "config.cfg", "-o", tmp_path, *data)
    saved = [tmp_path / each / "absa_stepwise_holder/model" for each in ("source", "model-last")]
    assert saved[0].read_bytes() == saved[1].read_bytes()


def test_assemble_gives_the_bundled_model(bundled, tmp_path):
    run("assemble", CONFIGS / "finetune.cfg", tmp_path / "out")
    assert answers(spacy.load(tmp_path / "out")) == answers(bundled)
