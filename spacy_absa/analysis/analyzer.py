"""Texts in, results out: the one path that the command, its workers and Spark all take."""

import re
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import lru_cache

from spacy.language import Language
from spacy.matcher import PhraseMatcher
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from spacy_absa.analysis.findings import characters
from spacy_absa.analysis.grouping import singulars
from spacy_absa.analysis.language import LanguageCheck
from spacy_absa.analysis.results import Result, empty_result, to_result
from spacy_absa.analysis.settings import Settings
from spacy_absa.annotations import ASPECTS_KEY, set_spans
from spacy_absa.pipeline.loading import load_pipeline, use_gpu

_TERMS_KEY = "absa_terms"
# The tokenizer caches nothing inside a memory zone, so it first learns the common words outside.
_KEPT_STRINGS = 10_000
# Half an emoji, which spaCy can't encode, and the tail of a run such as "!!!!…", which its
# tokenizer takes quadratic time over.
_UNREADABLE = re.compile(r"[\ud800-\udfff]|(?:[^\w\s]|_){50,}")


class Analyzer:
    """Call it on a batch of texts. Memory stays flat however many batches it is given."""

    def __init__(self, nlp: Language, settings: Settings) -> None:
        self._nlp = nlp
        self._max_strings = len(nlp.vocab.strings) + _KEPT_STRINGS
        self._min_score = settings.min_score
        self._is_foreign = LanguageCheck("xx" if settings.any_language else str(nlp.lang))
        self._matcher = _term_matcher(nlp, settings.aspects) if settings.aspects else None
        self._aspects_key = ASPECTS_KEY
        for _, pipe in nlp.pipeline:
            if hasattr(pipe, "given_key") and hasattr(pipe, "spans_key"):
                self._aspects_key = pipe.spans_key
                if self._matcher:
                    pipe.given_key = _TERMS_KEY

    def __call__(self, texts: Sequence[str]) -> list[Result]:
        results = [empty_result(text, row=row) for row, text in enumerate(texts)]
        is_warm = len(self._nlp.vocab.strings) > self._max_strings
        with self._nlp.memory_zone() if is_warm else nullcontext():
            pending = dict(self._docs_to_read(results))
            for row, doc in zip(pending, self._nlp.pipe(pending.values()), strict=True):
                results[row] = to_result(
                    doc,
                    row=row,
                    text=texts[row],
                    min_score=self._min_score,
                    aspects_key=self._aspects_key,
                )
                if self._matcher:
                    _keep_only(list(doc.spans[_TERMS_KEY]), results[row])
        return results

    def _docs_to_read(self, results: list[Result]) -> Iterator[tuple[int, Doc]]:
        for row, result in enumerate(results):
            if not result["text"].strip():
                continue
            if self._is_foreign(result["text"]):
                result["skipped"] = "language"
                continue
            doc = self._nlp.make_doc(_UNREADABLE.sub(_blanked, result["text"]))
            if self._matcher:
                terms = filter_spans(self._matcher(doc, as_spans=True))
                if not terms:
                    continue
                set_spans(doc, _TERMS_KEY, terms)
            yield row, doc


@lru_cache(maxsize=2)
def shared_analyzer(settings: Settings) -> Analyzer:
    """For worker processes, which load the model once and then serve many batches."""
    return Analyzer(load_model(settings), settings)


def load_model(settings: Settings) -> Language:
    use_gpu(settings.gpu_id)
    return load_pipeline(settings.model)


def _blanked(match: re.Match[str]) -> str:
    """A harmless stand-in of the same length, so that offsets hold."""
    return re.sub("[\ud800-\udfff]", " ", match[0][:3]).ljust(len(match[0]))


def _term_matcher(nlp: Language, terms: Sequence[str]) -> PhraseMatcher:
    """Matches the terms in any letter case and, in English, in the singular or the plural."""
    forms = set(terms)
    if nlp.lang == "en":
        forms |= {form for term in terms for form in _other_number(term.lower())}
    matcher = PhraseMatcher(nlp.vocab, attr="LOWER")
    matcher.add("term", [nlp.make_doc(form) for form in forms])
    return matcher


def _other_number(term: str) -> list[str]:
    """Non-words among these do no harm, as they match nothing."""
    plurals = (term + "s", term + "es", term[:-1] + "ies", term[:-1] + "ves")
    return [*singulars(term), *(plural for plural in plurals if term in singulars(plural))]


def _keep_only(terms: list[Span], result: Result) -> None:
    wanted = {offset for term in terms for offset in range(term.start_char, term.end_char)}
    result["aspects"] = [item for item in result["aspects"] if characters([item]) & wanted]
    result["opinions"] = [
        item for item in result["opinions"] if characters([item["target"]]) & wanted
    ]
