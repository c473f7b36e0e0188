"""The formats by name, and how to tell them from a file's content."""

import re
from collections.abc import Callable, Iterator

from spacy_absa.corpora.json_items import json_items
from spacy_absa.corpora.readers.docbin import read_docbin
from spacy_absa.corpora.readers.markup import MARK, read_markup
from spacy_absa.corpora.readers.semeval_json import read_semeval_json
from spacy_absa.corpora.readers.semeval_xml import read_semeval_xml
from spacy_absa.corpora.readers.triplets import (
    ACOS_QUADRUPLE,
    read_acos,
    read_aste,
    read_dmaste,
    read_memd,
)
from spacy_absa.corpora.record import Record
from spacy_absa.corpora.source import Source
from spacy_absa.errors import InputError

READERS: dict[str, Callable[[Source], Iterator[Record]]] = {
    "markup": read_markup,
    "semeval-xml": read_semeval_xml,
    "semeval-json": read_semeval_json,
    "aste": read_aste,
    "dmaste": read_dmaste,
    "acos": read_acos,
    "memd": read_memd,
    "spacy": read_docbin,
}


def detect_format(source: Source) -> str:
    if source.data.startswith(b"x\x9c"):
        return "spacy"
    text = source.text
    if re.match(r"\s*<(?:\?xml|!|sentences|Reviews)", text):
        return "semeval-xml"
    if re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        _, item = next(json_items(source))
        return "memd" if "raw_words" in item else "semeval-json"
    if "####[" in text:
        return "dmaste" if "]####" in text else "aste"
    if ACOS_QUADRUPLE.search(text):
        return "acos"
    if MARK.search(text):
        return "markup"
    raise InputError(f"{source.path}: unknown format. Name one of: {', '.join(READERS)}.")
