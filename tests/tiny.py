"""A few labelled sentences, and models small enough to learn them in seconds."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.tokens import DocBin
from spacy.training import Example
from thinc.api import Adam

from spacy_absa.corpora import from_doc, read_corpus, to_doc

MARKUP = """\
[My wife|H1] [loved|+1] the [fish soup|T1] but the [staff|T2] was [rude|-2].
The [screen|T1] and [keyboard|T1] are [not good|-1].
[John|H1] said the [room|T1] was [lovely|+1].
We drove there on Friday.
[I|H1] [hate|-1] it, and I had the [salad|A=].
"""
EMBED = {
    "@architectures": "spacy_absa.WordCharEmbed.v1",
    "word_width": 16,
    "char_width": 8,
    "char_lstm_width": 16,
    "dropout": 0.0,
}
HEADS = {
    "absa_dual_crf": {"@architectures": "spacy_absa.DualCRF.v1", "lstm_width": 32, "dropout": 0.0},
    "absa_stepwise_holder": {
        "@architectures": "spacy_absa.StepwiseHolder.v1",
        "lstm_width": 32,
        "task_width": 16,
        "link_width": 16,
        "dropout": 0.0,
    },
}


@cache
def records(markup=MARKUP):
    with TemporaryDirectory() as folder:
        path = Path(folder, "corpus.txt")
        path.write_text(markup, "utf8")
        return read_corpus(path, "markup")


def examples_for(nlp, labelled=None):
    return [Example(nlp.make_doc(r.text), to_doc(r, nlp)) for r in labelled or records()]


def write_docbin(path, labelled=None):
    nlp = spacy.blank("en")
    DocBin(docs=[to_doc(record, nlp) for record in labelled or records()]).to_disk(path)
    return str(path)


def tiny_pipeline(*names, lang="en", config=None, **settings):
    nlp = spacy.blank(lang)
    for name in names or HEADS:
        model = {**HEADS[name], "tok2vec": EMBED, **settings}
        nlp.add_pipe(name, config={"model": model, **(config or {})})
    return nlp


def train_on(nlp, examples, steps=500):
    """Train until the examples are learned, or for at most `steps`."""
    nlp.initialize(lambda: examples * 2)
    optimizer = Adam(0.01, use_averages=False)
    for _ in range(steps):
        if max(nlp.update(examples, sgd=optimizer).values()) < 0.002:
            break
    return nlp


def answers(nlp, texts=None, **options):
    """What the pipeline finds in each text, without the scores."""
    return [from_doc(doc) for doc in nlp.pipe(texts or [r.text for r in records()], **options)]
