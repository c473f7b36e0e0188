"""Splitting by normalised text, so that no sentence is on both sides, in any corpus's spelling."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate

_LONG = 24  # Characters from which a match inside a longer text is no coincidence.
_SENTENCE_BREAK = re.compile(r"[.!?\n]+")
_WORD = re.compile(r"[^\W_]+")


def normalise(text: str) -> str:
    """Only the letters and digits, in lower case."""
    return "".join(_WORD.findall(text.lower()))


def draw(text: str, seed: int = 0) -> float:
    """A number from 0 to 1 that depends on the text alone, so adding texts moves no other."""
    digest = hashlib.sha256(f"{seed}:{normalise(text)}".encode()).digest()
    return int.from_bytes(digest[:4]) / 2**32


def own_split(text: str) -> str:
    """Which part of our own corpus a text belongs to."""
    number = draw(text)
    return "test" if number < 0.05 else "dev" if number < 0.1 else "train"


class HeldOut:
    """Texts that must not be trained on. `text in held_out` if it is one, or contains one."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._whole: set[str] = set()
        self._by_prefix: dict[str, set[str]] = defaultdict(set)
        for text in texts:
            self._whole.add(normalise(text))
            for part in map(normalise, [text, *_SENTENCE_BREAK.split(text)]):
                if len(part) >= _LONG:
                    self._by_prefix[part[:_LONG]].add(part)
        self._whole.discard("")

    def __contains__(self, text: str) -> bool:
        if any(normalise(part) in self._whole for part in [text, *_SENTENCE_BREAK.split(text)]):
            return True
        words = _WORD.findall(text.lower())
        joined = "".join(words)
        return any(
            joined.startswith(part, start)
            for start in accumulate(map(len, words), initial=0)
            for part in self._by_prefix.get(joined[start : start + _LONG], ())
        )
