import pickle
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.training import Example
from tiny import HEADS, answers, records, tiny_pipeline

from spacy_absa.corpora import to_doc
from spacy_absa.ml import storage

FORMAT_1 = Path(__file__).with_name("format_1")

MULTIPROCESSING = """
import multiprocessing, sys, spacy, torch
from spacy_absa.corpora import from_doc

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[2])
    torch.set_num_threads(2)
    nlp = spacy.load(sys.argv[1])
    nlp.add_pipe("absa_dual_crf", name="bundled", config={"spans_key": "more"})
    texts = ["John said the room was lovely.", ""] * 40
    def read(docs):
        return [(from_doc(doc), str(doc.spans["more"])) for doc in docs]
    expected = read(nlp.pipe(texts))
    assert expected[0][0].opinions[0].holder and expected[0][1] == "[room]"
    assert read(nlp.pipe(texts, n_process=2, batch_size=20)) == expected
"""


@pytest.fixture
def saved(trained, tmp_path):
    trained.to_disk(tmp_path / "model")
    return tmp_path / "model"


def test_disk_bytes_and_pickle(trained, saved):
    assert answers(spacy.load(saved)) == records()
    assert answers(tiny_pipeline().from_bytes(trained.to_bytes())) == records()
    assert answers(pickle.loads(pickle.dumps(trained))) == records()


def test_components_can_be_sourced(trained):
    nlp = spacy.blank("en")
    for name in reversed(HEADS):
        nlp.add_pipe(name, source=trained)
    assert answers(nlp) == records()


def test_a_loaded_pipeline_trains_after_it_has_predicted(saved):
    nlp = spacy.load(saved)
    answers(nlp)
    examples = [Example(nlp.make_doc(record.text), to_doc(record, nlp)) for record in records()]
    losses = nlp.update(examples, sgd=nlp.resume_training())
    assert losses["absa_dual_crf"] > 0


def test_a_pipeline_saved_in_format_1_still_opens():
    assert answers(spacy.load(FORMAT_1)) == records()


def test_a_truncated_model_says_so(saved):
    path = saved / "absa_dual_crf" / "model"
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(ValueError, match=r"absa_dual_crf.*truncated"):
        spacy.load(saved)


def test_a_newer_format_says_to_upgrade(saved, monkeypatch):
    monkeypatch.setattr(storage, "FORMAT_VERSION", 0)
    with pytest.raises(ValueError, match=r"format 1.*Upgrade spacy-absa"):
        spacy.load(saved)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_n_process_with_two_torch_threads(saved, tmp_path, method):
    script = tmp_path / "run.py"
    script.write_text(MULTIPROCESSING)
    subprocess.run([sys.executable, script, saved, method], check=True, timeout=180)
