"""Cutting a Doc of any length into windows that an encoder can read whole.

The budget is in UTF-8 bytes, plus one for each token, because no tokenizer makes more wordpieces
than that. The cuts depend on the words alone, so they are the same in any pipeline and any batch.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Span
from spacy_transformers.util import registry

WINDOW_BYTES = 400

_SENTENCE_ENDS = frozenset([*Sentencizer.default_punct_chars, "…"])
_CLAUSE_ENDS = frozenset(",;:，、；")


class Window(NamedTuple):
    """What a head reads at once: the indices of some tokens of one Doc, without white space."""

    doc_index: int
    tokens: list[int]


def cut(words: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Token ranges that cover the words: as many whole sentences as fit, or part of a long one."""
    sizes = (len(word.encode("utf8", "replace")) + 1 for word in words)
    offsets = list(accumulate(sizes, initial=0))
    start = 0
    while start < len(words):
        # A giant token gets a window to itself.
        end = max(start + 1, bisect_right(offsets, offsets[start] + WINDOW_BYTES) - 1)
        if end < len(words):
            end = _best_cut(words, start, end)
        yield start, end
        start = end


def _best_cut(words: Sequence[str], start: int, limit: int) -> int:
    for end in range(limit, start, -1):
        word = words[end - 1]
        if word[-1] in _SENTENCE_ENDS or "\n" in word:
            return end
    for end in range(limit, (start + limit) // 2, -1):
        if words[end - 1] in _CLAUSE_ENDS:
            return end
    # Halve what is left, rather than strand the last few words without their context.
    return min(limit, (start + len(words) + 1) // 2)


def find_windows(docs: Iterable[Doc]) -> list[Window]:
    """The windows of all the Docs, in order. A blank Doc has none."""
    windows = []
    for doc_index, doc in enumerate(docs):
        words = [token.text for token in doc]
        for start, end in cut(words):
            if tokens := [i for i in range(start, end) if not words[i].isspace()]:
                windows.append(Window(doc_index, tokens))
    return windows


def sentence_windows(docs: Iterable[Doc]) -> list[list[Span]]:
    """The same cuts as a span getter, for spacy-transformers."""
    return [[doc[start:end] for start, end in cut([token.text for token in doc])] for doc in docs]


@registry.span_getters("spacy_absa.sentence_windows.v1")  # type: ignore[attr-defined]
def make_sentence_windows() -> Callable[[Iterable[Doc]], list[list[Span]]]:
    return sentence_windows


def batch_by_length(lengths: Sequence[int], max_padded: int) -> Iterator[list[int]]:
    """Indices in batches of similar lengths, each within `max_padded` items once padded."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > max_padded:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
