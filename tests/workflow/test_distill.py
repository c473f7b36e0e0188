"""A tiny teacher and student, through the workflow's own steps."""

import shutil
from collections import Counter
from pathlib import Path

import pytest
import spacy
import torch
from transformers import AutoModel
from typer.testing import CliRunner

from scripts.distill import label, train
from scripts.distill.mix import SILVER, mix
from scripts.distill.records import read_jsonl, write_jsonl
from scripts.distill.soft_labels import tag_scores
from scripts.docbins import write_records
from spacy_absa.corpora import Record, read_corpus
from spacy_absa.ml.shim import shim_of

RECORDS = read_corpus(Path("assets/corpus/hotels.txt"))[:40]


@pytest.fixture(scope="module")
def fit(tmp_path_factory, tiny_roberta):
    folder = tmp_path_factory.mktemp("distill")
    write_records(RECORDS[:2], folder / "dev.spacy")
    encoder = shutil.copytree(tiny_roberta, folder / "encoder")
    AutoModel.from_pretrained(tiny_roberta, num_hidden_layers=2).save_pretrained(encoder)

    def fit(name, records, *options):
        write_jsonl(records, folder / "stream.jsonl")
        arguments = [
            str(folder / "stream.jsonl"),
            str(folder / name),
            f"--paths.dev={folder / 'dev.spacy'}",
            f"--vars.encoder={encoder}",
            *("--vars.width=32", "--vars.batch_words=200", "--vars.warmup_steps=1"),
            "--vars.learn_rate=0.005",
            *options,
        ]
        CliRunner().invoke(train.app, arguments, catch_exceptions=False)
        return folder / name

    return fit


@pytest.fixture(scope="module")
def teacher(fit):
    return fit("teacher", RECORDS * 10)


def test_a_student_ends_nearer_to_its_teacher_with_the_scores_than_without(fit, teacher, tmp_path):
    write_jsonl([Record(each.text) for each in RECORDS], tmp_path / "passages.jsonl")
    label.main(teacher, tmp_path / "passages.jsonl", tmp_path / "silver")
    [shard] = (tmp_path / "silver").glob("*.jsonl")
    silver = list(read_jsonl(shard))
    assert [each.text for each in silver] == [each.text for each in RECORDS]

    def chances(path):
        nlp = spacy.load(path)
        assert nlp.pipe_names == ["tok2vec", "absa_dual_crf", "absa_stepwise_holder"]
        rows = torch.cat([torch.tensor(nlp(each.text).tensor) for each in RECORDS])
        return torch.cat([each.softmax(dim=1) for each in tag_scores(nlp, rows)], dim=1)

    soft = chances(fit("soft", silver * 5, f"--paths.silver={tmp_path / 'silver'}"))
    hard = chances(fit("hard", silver * 5))
    goal = chances(teacher)
    assert torch.dist(soft, goal) < torch.dist(hard, goal)


def test_training_reads_its_stream_to_the_end(fit, monkeypatch):
    seen = []
    update = spacy.Language.update

    def watch(nlp, examples, **options):
        seen.extend(example.text for example in examples)
        return update(nlp, examples, **options)

    monkeypatch.setattr(spacy.Language, "update", watch)
    fit("whole", RECORDS)
    assert Counter(seen) == Counter(each.text for each in RECORDS)


def test_frozen_layers_keep_the_weights_that_they_start_from(fit, teacher):
    frozen = fit("frozen", RECORDS, f"--paths.start_from={teacher}", "--vars.frozen_layers=1")
    before, after = (
        shim_of(spacy.load(path).get_pipe("tok2vec").model).module.transformer.encoder.layer
        for path in (teacher, frozen)
    )
    kept = [
        torch.equal(old.output.dense.weight, new.output.dense.weight)
        for old, new in zip(before, after, strict=True)
    ]
    assert kept == [True, False]


def test_part_of_a_pass_is_a_share_of_the_texts_and_the_teachers_keep_their_spelling():
    records = [Record(f"Room {number} was Fine .") for number in range(1000)]
    counts = Counter(mix({SILVER: records}, {SILVER: 1.5}))
    assert set(counts) == set(records)
    assert set(counts.values()) == {1, 2}
    assert counts.total() == pytest.approx(1500, abs=50)
