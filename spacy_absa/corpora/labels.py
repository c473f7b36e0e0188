"""Labels, as people and corpora spell and misspell them."""

import re
from collections.abc import Collection, Mapping
from difflib import SequenceMatcher
from itertools import combinations
from typing import Literal
from unicodedata import normalize

from spacy_absa.corpora.record import CONFLICT, NEGATIVE, NEUTRAL, POSITIVE

Role = Literal["target", "expression", "holder"]

STANDARD_LABELS = (POSITIVE, NEGATIVE, NEUTRAL, CONFLICT)
MAX_LABEL_LENGTH = 50
MAX_LABELS = 100

_SHORT_FORMS = {"pos": POSITIVE, "neg": NEGATIVE, "neu": NEUTRAL}
_SIGNED_NUMBERS = {"-1": NEGATIVE, "0": NEUTRAL, "1": POSITIVE}
WHOLE_NUMBER = re.compile(r"([-+]?\d{1,9})(?:[.,]0+)?")
_OTHER_LANGUAGES = re.compile(r"(?:posit|n[eé]gat)(?:iv[oae]?|ie?f|iu)|neutr(?:[oae]|aal|ale)")
_ROLE_NAMES: dict[Role, str] = {
    "holder": r"(?:opinion[ _-]?)?(?:holder|source)",
    "target": r"(?:opinion[ _-]?)?(?:aspect|target|asp|targ)(?:[ _-]?term)?",
    "expression": r"(?:(?:opinion|polar|sentiment)[ _-]?)?(?:expression|exp)"
    r"|(?:opinion|sentiment)(?:[ _-]?(?:term|word))?",
}
_ROLES = {
    role: re.compile(rf"(?:^|[\s_:/(-]+)(?:{name})(?:$|\)|[\s_:/(]+|-)")
    for role, name in _ROLE_NAMES.items()
}


def normal_label(written: str) -> str:
    """One spelling for each label: lower case, short forms written out, "+1.0" as "1"."""
    label = " ".join(normalize("NFKC", written).lower().replace("−", "-").split())
    if number := WHOLE_NUMBER.fullmatch(label):
        return str(int(number[1]))
    return _SHORT_FORMS.get(label, label)


def split_role(written: str) -> tuple[Role | None, str]:
    """The role that a span's label names, and the rest: "ASPECT_POS" is a target, and "pos"."""
    label = normalize("NFKC", written).lower().strip().rstrip(".")
    if len(label) <= 2 * MAX_LABEL_LENGTH:
        for role, pattern in _ROLES.items():
            if pattern.search(label):
                return role, pattern.sub(" ", label, count=1).strip(" ()")
    return None, label


def words_for_numbers(labels: Collection[str]) -> dict[str, str]:
    """Only -1, 0 and 1 have one meaning. Any other numbers are grades, and stay as they are."""
    return _SIGNED_NUMBERS if {"-1", "1"} <= set(labels) <= set(_SIGNED_NUMBERS) else {}


def likely_typos(counts: Mapping[str, int]) -> dict[str, str]:
    """For each label that looks like a slip, the label that was meant."""
    typos = {}
    if POSITIVE in counts or NEGATIVE in counts:
        for label in counts:
            if label not in STANDARD_LABELS and not _OTHER_LANGUAGES.fullmatch(label):
                for meant in STANDARD_LABELS:
                    if _alike(label, meant):
                        typos[label] = meant

    def trust(label: str) -> int:
        return counts[label] * (5 if label in STANDARD_LABELS else 1)

    unexplained = sorted((label for label in counts if label not in typos), key=trust, reverse=True)
    for meant, label in combinations(unexplained, 2):
        if _alike(label, meant):
            typos.setdefault(label, meant)
    return typos


def _alike(first: str, second: str) -> bool:
    """Whether a slip of the hand turns one into the other, rather than a grade or a negation."""
    words, other_words = (re.findall(r"[^\s_.,-]+", label) for label in (first, second))
    if "".join(words) == "".join(other_words):
        return sum(map(str.isalpha, first)) > 3
    if len(words) != len(other_words):
        return False
    differing = [pair for pair in zip(words, other_words, strict=True) if pair[0] != pair[1]]
    if len(differing) != 1:
        return False
    short, long = sorted(differing[0], key=len)
    # One character is a whole word in scripts without letter case.
    if len(long) < 5 or not all(map(str.islower, short + long)):
        return False
    if long.endswith(short) and len(long) - len(short) > 1:  # "happy" and "unhappy"
        return False
    shared = sum(block.size for block in SequenceMatcher(None, short, long).get_matching_blocks())
    slips = len(short) + len(long) - 2 * shared  # A wrong or swapped letter counts as two.
    return slips <= (3 if short in STANDARD_LABELS or long in STANDARD_LABELS else 2)
