"""From the ways that files point into a text, to checked Mentions."""

import re
from collections.abc import Iterable

from spacy_absa.corpora.record import Mention
from spacy_absa.corpora.source import Problem, Source, quote


def mention_at(text: str, start: int, end: int) -> Mention:
    """The words between two offsets, without the space around them."""
    if not 0 <= start < end <= len(text):
        raise Problem(
            f"the offsets {start} to {end} aren't a part of the text, which has {len(text)} "
            "characters. Count from 0, and end after the last character."
        )
    words = text[start:end]
    if words.isspace():
        raise Problem(f"the offsets {start} to {end} cover only space. Move them onto the words.")
    return Mention(end - len(words.lstrip()), start + len(words.rstrip()))


def mention_of(term: str, text: str, start: int, end: int, source: Source) -> Mention:
    """The place of a term that comes with offsets. Wrong offsets are repaired if that is safe."""
    found = text[start:end] if 0 <= start <= end <= len(text) else ""
    if found and found.casefold() == term.casefold():
        if found != term:
            source.notice("terms that differ from their text in letter case, read as in the text")
        return mention_at(text, start, end)
    places = occurrences(term, text)
    if len(places) != 1:
        raise Problem(
            f"the offsets {start} to {end} give {quote(found)}, not {quote(term)}, which occurs "
            f"{len(places)} times in the text. Correct the offsets or the term."
        )
    source.notice("offsets that missed their term, moved to its only occurrence")
    return places[0]


def occurrences(term: str, text: str) -> list[Mention]:
    """Where a term occurs, in any letter case and spacing; as whole words if it ever does."""
    if not term.strip():
        return []
    pattern = r"\s+".join(map(re.escape, term.split()))
    whole = list(re.finditer(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE))
    return [Mention(*match.span()) for match in whole or re.finditer(pattern, text, re.IGNORECASE)]


def joined(text: str, pieces: Iterable[Mention]) -> Mention:
    """One Mention for the pieces of a span, with a gap wherever words lie between them."""
    first, *others = sorted(pieces)
    end, gaps = first.end, []
    for piece in others:
        if text[end : piece.start].strip():
            gaps.append((end, piece.start))
        end = max(end, piece.end)
    return Mention(first.start, end, tuple(gaps))


class Words:
    """A text that was tokenised by putting spaces in it, for formats that count tokens."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._offsets = [match.span() for match in re.finditer(r"\S+", text)]

    def between(self, start: int, end: int) -> Mention:
        """The tokens from `start` up to, but not including, `end`."""
        if not 0 <= start < end <= len(self._offsets):
            raise Problem(
                f"tokens {start} to {end - 1} aren't a part of the text, which has "
                f"{len(self._offsets)} tokens. Count from 0, splitting at spaces."
            )
        return Mention(self._offsets[start][0], self._offsets[end - 1][1])
