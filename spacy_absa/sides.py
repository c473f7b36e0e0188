"""Whether a polarity label is praise or a complaint. Labels come from users' training data."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

Side = Literal["negative", "positive", "other"]
SIDES: tuple[Side, ...] = ("negative", "positive", "other")

_PATTERNS: dict[Side, re.Pattern[str]] = {
    # "not bad" and "neither good nor bad" match more than one side, and so get none.
    "other": re.compile(r"\b(?:not|non|neither|nor)\b"),
    "negative": re.compile(
        r"\bn[eé]gat|\b(?:neg|bad|poor|awful|terrible|complaint|malo|mauvais|schlecht|olumsuz)\b"
        r"|негатив|отрицат|负面|負面|消极|否定|ネガ|부정|^[-−]+(?:[1-9]\d*(?:\.\d+)?)?$"
    ),
    "positive": re.compile(
        r"\bpo[sz][iy]t|\b(?:pos|good|great|excellent|praise|bueno|bon|gut|olumlu)\b"
        r"|позитив|положит|正面|积极|肯定|ポジ|긍정|^\++(?:[1-9]\d*(?:\.\d+)?)?$"
    ),
}
_STRONG = re.compile(
    r"\b(?:very|strong(?:ly)?|muy|molt|sehr|très|zeer|great|excellent|awful|terrible)\b"
    r"|^[-−+](?:[-−+]|[2-9])"
)
_WEAK = re.compile(r"\b(?:slight(?:ly)?|weak(?:ly)?|somewhat|mild(?:ly)?)\b")


def _words(label: str) -> str:
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", label).strip().casefold()


@lru_cache(maxsize=256)
def side_of(label: str) -> Side:
    """Neutral, conflict and any label whose name tells nothing are on the "other" side."""
    words = _words(label)
    found = [side for side, pattern in _PATTERNS.items() if pattern.search(words)]
    return found[0] if len(found) == 1 else "other"


def mildest_first(labels: Iterable[str]) -> list[str]:
    """Labels side by side, and within a side from the mildest grade to the strongest."""

    def position(label: str) -> tuple[int, int, bool, str]:
        words = _words(label)
        strength = bool(_STRONG.search(words)) - bool(_WEAK.search(words))
        return SIDES.index(side_of(label)), strength, not words.startswith("neu"), label

    return sorted(labels, key=position)
