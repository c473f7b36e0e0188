"""Whatever a file holds, a reader gives sound records or an InputError, and soon."""

import gzip
import json
import random
import re
import time
import tracemalloc
import zlib
from pathlib import Path

import pytest
import spacy

from spacy_absa.corpora import from_doc, read_corpus, source, to_doc
from spacy_absa.corpora.formats import FORMATS
from spacy_absa.errors import InputError

SAMPLES = sorted(Path(__file__).with_name("samples").iterdir())
ROUNDS = 150
MAX_CPU_SECONDS = 5
MAX_MEMORY = 100_000_000
PIECES = [
    *'[]{}<>|,"#\t\n\r\\ \x00😀²٣',
    "",
    "-1",
    "0",
    "9" * 5000,
    "1e999",
    "&a;",
    "\\ud83d",
    "null",
]
VALUES = [None, True, -1, 0, 10**30, 1.5, "", " ", "\ud83d", "target", [], [[]], [None], {}, [{}]]


def damaged_text(content, rng):
    parts = re.findall(r"\w+|\W", content)
    for _ in range(rng.randint(1, 3)):
        parts[rng.randrange(len(parts))] = rng.choice(rng.choice([PIECES, parts]))
    return "".join(parts[: rng.choice([None, None, rng.randrange(len(parts))])])


def damaged_value(value, rng):
    if isinstance(value, dict | list) and value and rng.random() < 0.85:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = damaged_value(value[key], rng)
        if rng.random() < 0.05:
            del value[key]
        return value
    return json.loads(json.dumps(rng.choice(VALUES)))


def damaged(sample, rng):
    if sample.suffix == ".spacy":
        data = sample.read_bytes()
        index = rng.randrange(len(data))
        return data[:index] + rng.randbytes(1) + data[rng.choice([index + 1, -1]) :]
    content = sample.read_text(encoding="utf-8")
    if "json" not in sample.suffix or rng.random() < 0.3:
        return damaged_text(content, rng).encode()
    lines = [line.rstrip(",") for line in content.splitlines() if len(line) > 1]
    return json.dumps([damaged_value(json.loads(line), rng) for line in lines]).encode()


def read_or_refuse(path, format=None):
    started = time.process_time()
    try:
        return read_corpus(path, format, notify=lambda _: None)
    except InputError as error:
        assert all(str(path) in line for line in str(error).split("\n"))
        return []
    finally:
        assert time.process_time() - started < MAX_CPU_SECONDS


@pytest.fixture(scope="module")
def multilingual():
    return spacy.blank("xx")


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_damaged_files(sample, tmp_path, multilingual):
    rng, path = random.Random(sample.name), tmp_path / sample.name
    for _ in range(ROUNDS):
        path.write_bytes(damaged(sample, rng))
        for record in read_or_refuse(path, rng.choice([None, sample.stem])):
            assert from_doc(to_doc(record, multilingual)).aspects == record.aspects


@pytest.mark.parametrize("format", FORMATS)
def test_a_file_of_another_format(format):
    own = next(sample for sample in SAMPLES if sample.stem == format)
    assert read_or_refuse(own, format)
    for sample in SAMPLES:
        read_or_refuse(sample, format)


LARGE = 100_000
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
EXTREMES = {
    "entities": f'<!DOCTYPE a [<!ENTITY e0 "ha">{LAUGHS}]><sentences>&e9;</sentences>',
    "deep xml": "<sentences>" + "<sentence>" * 5000 + "</sentence>" * 5000 + "</sentences>",
    "deep json": '{"opinions": ' + "[" * LARGE,
    "deep triplets": "a####" + "[" * LARGE,
    "brackets": "[a|+1] " + "[a" * LARGE,
    "spaces": " " * LARGE + "[" + " " * LARGE + "x",
    "broken json lines": '{"a"\n' * LARGE,
    "long label": json.dumps({"text": "tea", "label": [[0, 3, " -" * LARGE]]}),
    "repeats": f"text,aspect,polarity\n{'a ' * LARGE},{'a ' * 5000}b,pos",
    "long tag": "a B-" + "-" * LARGE,
}


@pytest.mark.parametrize("name", EXTREMES)
def test_extreme_files_are_refused_within_the_caps(name, tmp_path, monkeypatch):
    monkeypatch.setattr(source, "MAX_FILE_BYTES", 10**7)  # Reading reserves this much.
    (tmp_path / "data").write_text(EXTREMES[name])
    tracemalloc.start()
    try:
        assert read_or_refuse(tmp_path / "data") == []
        assert tracemalloc.get_traced_memory()[1] < MAX_MEMORY
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("name", "pack"), [("a.gz", gzip.compress), ("a.spacy", zlib.compress)])
def test_the_size_limit_holds_after_unpacking(name, pack, problems, monkeypatch):
    monkeypatch.setattr(source, "MAX_FILE_BYTES", 10**6)
    assert "over 1 MB of data" in problems(pack(b" " * 2 * 10**6), name)[0]
