"""Polarity labels, as people and corpora spell them."""

from spacy_absa.corpora.record import NEGATIVE, NEUTRAL, POSITIVE
from spacy_absa.corpora.source import Problem

_SHORT_FORMS = {"pos": POSITIVE, "neg": NEGATIVE, "neu": NEUTRAL}


def polarity_of(label: str) -> str:
    """One spelling for each label: lower case, with the usual short forms written out."""
    label = " ".join(label.lower().split())
    if not label:
        raise Problem("a polarity is missing. Add one, such as positive, negative or neutral.")
    return _SHORT_FORMS.get(label, label)
