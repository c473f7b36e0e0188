"""Words to wordpieces, one word at a time, so that spacing makes no difference."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tokenizers import Tokenizer

from ..windows import cut

_MAX_PIECES = 12  # For one word.
_MAX_CHARACTERS = 48
_LINE_BREAK = "¶"  # Reviewers end sentences with line breaks, which tokenizers discard.
_PLAIN_QUOTES = str.maketrans("’‘´`“”", "''''\"\"")


class Pieces(NamedTuple):
    """One window's wordpieces, and the position of each token's first."""

    ids: list[int]
    firsts: list[int]


class Wordpieces:
    def __init__(self, tokenizer_json: str, unknown_id: int) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # "[SEP]" in a review is just text.
        self._start_id, self._end_id = self._tokenizer.encode("").ids
        self._unknown_id = unknown_id
        self._split = lru_cache(maxsize=2**16)(self._split_word)

    def windows(self, words: Sequence[str]) -> list[Pieces]:
        """A Doc's windows, which together hold one of `firsts` for each of its tokens."""
        windows = []
        for start, end in cut(words):
            ids, firsts = [self._start_id], []
            for word in words[start:end]:
                firsts.append(len(ids))
                ids += self._split(word[:_MAX_CHARACTERS])
            ids.append(self._end_id)
            windows.append(Pieces(ids, firsts))
        return windows

    def _split_word(self, word: str) -> list[int]:
        if word.isspace():
            return self._split_word(_LINE_BREAK) if "\n" in word else []
        text = word.translate(_PLAIN_QUOTES).encode("utf8", "replace")
        ids = self._tokenizer.encode(" " + text.decode(), add_special_tokens=False).ids
        # The windows' budget counts on a word having no more pieces than this.
        return ids[: min(_MAX_PIECES, len(word.encode("utf8", "replace")) + 1)] or [
            self._unknown_id
        ]
