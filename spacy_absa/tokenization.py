"""Token rules for reviews, which run words, punctuation and markup together."""

import re
from collections.abc import Callable

from spacy.lang.char_classes import ALPHA
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.util import compile_infix_regex, registry

_RUN_ON_INFIXES = [
    r"</?[A-Za-z]{1,10}\s?/?>",  # great<br/>value
    r"&(?:amp|quot|lt|gt|nbsp|#\d{1,6});",
    r"[!?]+",  # food!!!slow
    r"[()\[\]{};\"“”*|<>]",  # pizza(cold)
    rf"(?<=[{ALPHA}]{{2}})\.+(?=[{ALPHA}]{{2}})",  # awesome.perfect, but not U.S.A
    rf"(?<=[{ALPHA}]{{2}})[&+](?=[{ALPHA}]{{2}})",
    rf"(?<=[{ALPHA}]{{2}})[-+]$",  # The next item's bullet, in a list that lost its line breaks.
    rf"(?<=[{ALPHA}])[,:]|[,:](?=[{ALPHA}])",
]


def split_run_ons(nlp: Language) -> Language:
    """Add infix rules to a rule-based tokenizer. A language with a segmenter keeps it."""
    if isinstance(nlp.tokenizer, Tokenizer):
        infixes = [*_RUN_ON_INFIXES, *(nlp.Defaults.infixes or ())]
        nlp.tokenizer.infix_finditer = compile_infix_regex(infixes).finditer
        # Otherwise "awesome.perfect" is kept whole as a host name.
        nlp.tokenizer.url_match = re.compile(r"(?i)(?:https?://|www\.)\S+$").match
    return nlp


@registry.callbacks("spacy_absa.split_run_ons.v1")
def make_split_run_ons() -> Callable[[Language], Language]:
    return split_run_ons
