"""From the ways that files point into a text, to checked Mentions."""

import re
from collections.abc import Iterable

from spacy_absa.corpora.record import Mention
from spacy_absa.corpora.source import Problem, Source, quote

MAX_TERM_CHARS = 500  # Keeps the search for a term linear in the length of its text.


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


def mention_of(term: str, text: str, start: int, end: int) -> Mention:
    """The place of a term that comes with offsets, which must agree with it."""
    if is_at(term, text, start, end):
        return mention_at(text, start, end)
    fix = "It isn't in the text: correct the term."
    if places := occurrences(term, text):
        nearest = min(places, key=lambda place: abs(place.start - start))
        fix = f"It is at {nearest.start} to {nearest.end}."
    found = text[max(start, 0) : max(end, 0)]
    raise Problem(f"the offsets {start} to {end} give {quote(found)}, not {quote(term)}. {fix}")


def repaired_mention(term: str, text: str, start: int, end: int, source: Source) -> Mention:
    """As `mention_of`, for published corpora, whose users shouldn't have to edit them."""
    if is_at(term, text, start, end):
        if text[start:end] != term:
            source.notice("terms that differ from their text in case or spacing, read as in it")
    elif len(places := occurrences(term, text)) == 1:
        source.notice("offsets that missed their term, moved to its only occurrence")
        return places[0]
    return mention_of(term, text, start, end)


def is_at(term: str, text: str, start: int, end: int) -> bool:
    return 0 <= start < end <= len(text) and _plain(text[start:end]) == _plain(term)


def occurrences(term: str, text: str) -> list[Mention]:
    """Where a term occurs without cutting a word, in any letter case and spacing."""
    words = term.split()
    if len(term) > MAX_TERM_CHARS:
        raise Problem(f"{quote(term)} is over {MAX_TERM_CHARS} characters long. Mark fewer words.")
    if not words:
        return []
    pattern = re.sub("['’]", "['’]", r"\s+".join(map(re.escape, words)))
    found = (Mention(*match.span()) for match in re.finditer(pattern, text, re.IGNORECASE))
    return [place for place in found if not cuts_word(text, place.start, place.end)]


def cuts_word(text: str, start: int, end: int) -> bool:
    """Judged only in scripts with letter case, as many others put no spaces between words."""
    pairs = (text[offset - 1 : offset + 1] for offset in (start, end) if 0 < offset < len(text))
    return any(all(each.lower() != each.upper() for each in pair) for pair in pairs)


def _plain(words: str) -> list[str]:
    return words.casefold().replace("’", "'").split()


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
