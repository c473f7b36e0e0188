"""Tell, in microseconds, that a review is plainly not in the model's language.

Language identifiers name the likeliest language, and often miss on "Nice hotel" or "gr8 app".
Here the costs are unequal: a review is foreign only on positive evidence, which is another script,
or many of another language's function words and hardly any of the model's.
"""

import re
import runpy
import unicodedata
from collections import Counter
from functools import cache
from pathlib import Path

import spacy.lang

# Languages that share a script with others, and put spaces between words.
_RIVALS = "af bg ca cs da de en es fi fr hr hu id it nb nl pl pt ro ru sk sv tl tr uk vi"
_WORD = re.compile(r"[^\W\d_]+")
# Flights such as SIN-DEL, and the phrases that menus in every language borrow.
_NO_EVIDENCE = re.compile(
    r"[A-Z]{3}(?:[-/][A-Z]{3})+|(?i:\b(?:[aà] la|de la|de gallo|con carne|al pastor|al dente)\b)"
)
_MIN_RIVAL_WORDS = 3
_MIN_RIVAL_SHARE = 0.3
_MIN_FOREIGN_LETTERS = 4
_MIN_FOREIGN_SCRIPT_SHARE = 0.8
# Stop lists lack the one word that shows "Loved el pollo con mole y las carnitas" to be English.
_REVIEW_WORDS = {
    "en": "amazing awesome awful bad bland cold delicious disappointing excellent favorite fresh "
    "good great horrible liked love loved nice perfect poor tasty terrible worst yum yummy"
}


class LanguageCheck:
    """Call it on a text. For a language without a stop list, such as "xx", nothing is foreign."""

    def __init__(self, lang: str) -> None:
        self._own = _stop_words(lang) | set(_REVIEW_WORDS.get(lang, "").split())
        letters = Counter(_script(letter) for word in self._own for letter in word)
        self._scripts = {name for name, count in letters.items() if count > letters.total() / 10}
        self._rivals = [_stop_words(rival) for rival in _RIVALS.split() if rival != lang]
        self._rival_words = frozenset().union(*self._rivals) - self._own

    def __call__(self, text: str) -> bool:
        if not self._own:
            return False
        # NFKC turns decorated and full-width letters into plain ones.
        words = _WORD.findall(unicodedata.normalize("NFKC", _NO_EVIDENCE.sub(" ", text)).lower())
        distinct = {word for word in words if len(word) > 1}
        own = distinct & self._own
        if not own and self._is_other_script("".join(words)):
            return True
        others = distinct & self._rival_words
        if len(others) < _MIN_RIVAL_WORDS:
            return False
        rival = max(self._rivals, key=lambda stop_words: len(others & stop_words))
        evidence_for, evidence_against = len(others & rival), len(own - rival)
        # Scripts without spaces give few, long "words".
        length = max(len(words), sum(map(len, words)) / 8)
        return (
            evidence_for >= _MIN_RIVAL_WORDS + 4 * evidence_against
            and sum(word in rival for word in words) >= _MIN_RIVAL_SHARE * length
        )

    def _is_other_script(self, letters: str) -> bool:
        foreign = sum(_script(letter) not in self._scripts for letter in letters)
        return foreign >= max(_MIN_FOREIGN_LETTERS, _MIN_FOREIGN_SCRIPT_SHARE * len(letters))


@cache
def _stop_words(lang: str) -> frozenset[str]:
    # Importing the language's package would build its tokenizer rules too, which takes seconds.
    path = Path(spacy.lang.__file__).parent / lang / "stop_words.py"
    words = runpy.run_path(str(path))["STOP_WORDS"] if path.exists() else ()
    return frozenset(word for word in words if word.isalpha())


@cache
def _script(letter: str) -> str:
    name = unicodedata.name(letter, "UNKNOWN").split()[0]
    return "CJK" if name.startswith(("HIRAGANA", "KATAKANA")) else name
