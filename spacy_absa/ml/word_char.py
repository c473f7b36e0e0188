"""The dual-label paper's input: a word embedding, joined to a character BiLSTM's final states."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy
import torch
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Model, xp2torch
from thinc.types import Floats2d
from torch import Tensor, nn

from .encoder import run_torch_encoder
from .sequences import Ints, take
from .shim import TorchShim, shim_of
from .storage import StoredModule

_UNKNOWN = 0
# spaCy shows a `tok2vec` component, or any component of a streamed corpus, only a few Docs. The
# vocabulary then has to grow in training.
_SAMPLE_DOCS = 100
_ROWS_TO_GROW_INTO = 20_000
_END_CHARACTERS = 10  # Of a longer word, this many are read from each end.


class WordCharEmbedding(StoredModule):
    """A word is its static vector, if there is one, plus a learned correction.

    That equals fine-tuning the vectors of the words in the training data, and spares the optimizer
    all the others. Words seen only once share the unknown word's row, which so gets trained.
    """

    def __init__(
        self,
        *,
        words: Sequence[str],
        characters: str,
        word_width: int,
        vector_width: int,
        char_width: int,
        char_lstm_width: int,
        dropout: float,
        n_rows: int = 0,
    ) -> None:
        super().__init__(
            words=list(words),
            characters=characters,
            word_width=word_width,
            vector_width=vector_width,
            char_width=char_width,
            char_lstm_width=char_lstm_width,
            dropout=dropout,
            n_rows=n_rows,
        )
        self.word_ids = {word: i for i, word in enumerate(words, start=1)}
        self.char_ids = {character: i for i, character in enumerate(characters, start=1)}
        spread = 0.0 if vector_width else 0.1
        self.words = nn.Parameter(spread * torch.randn(max(len(words) + 1, n_rows), word_width))
        self.fit_vectors = (
            nn.Identity()
            if vector_width in (0, word_width)
            else nn.Linear(vector_width, word_width)
        )
        self.char_lstm = None
        if char_lstm_width:
            self.characters = nn.Embedding(max(len(characters) + 1, n_rows // 8), char_width)
            self.char_lstm = nn.LSTM(char_width, char_lstm_width // 2, bidirectional=True)
        self.dropout = nn.Dropout(dropout)

    def forward(self, words: Sequence[str], vectors: Tensor | None, tokens: Ints) -> Tensor:
        """(tokens, width), where `tokens` index the distinct `words` and their static `vectors`."""
        if self.training and self.spec["n_rows"]:
            self._learn_new(words)
        ids = numpy.array([self.word_ids.get(word.lower(), _UNKNOWN) for word in words])
        rows = take(self.words, ids)
        if vectors is not None:
            rows = rows + self.fit_vectors(vectors)
        if self.char_lstm is not None:
            _, (final, _) = self.char_lstm(self._spell(words))  # (directions, words, width)
            rows = torch.cat([rows, *final], dim=1)
        return self.dropout(take(rows, tokens))

    def _learn_new(self, words: Sequence[str]) -> None:
        """Give new words and characters the spare rows, while they last."""
        for word in map(str.lower, words):
            if word not in self.word_ids and len(self.word_ids) + 1 < len(self.words):
                self.word_ids[word] = len(self.word_ids) + 1
                self.spec["words"].append(word)
        for character in "".join(words) if self.char_lstm else "":
            if character not in self.char_ids and len(self.char_ids) + 1 < len(
                self.characters.weight
            ):
                self.char_ids[character] = len(self.char_ids) + 1
                self.spec["characters"] += character

    def _spell(self, words: Sequence[str]) -> nn.utils.rnn.PackedSequence:
        n = _END_CHARACTERS
        clipped = [word if len(word) <= 2 * n else word[:n] + word[-n:] for word in words]
        lengths = numpy.array([len(word) for word in clipped])
        ids = numpy.zeros((len(words), lengths.max()), dtype=numpy.int64)
        ids[numpy.arange(ids.shape[1]) < lengths[:, None]] = [
            self.char_ids.get(character, _UNKNOWN) for character in "".join(clipped)
        ]
        packed = nn.utils.rnn.pack_padded_sequence(
            torch.as_tensor(ids, device=self.words.device),
            torch.as_tensor(lengths),
            batch_first=True,
            enforce_sorted=False,
        )
        return nn.utils.rnn.PackedSequence(self.characters(packed.data), *packed[1:])


@registry.architectures("spacy_absa.WordCharEmbed.v1")
def build_word_char_embed(
    word_width: int = 150,
    characters: bool = True,
    char_width: int = 100,
    char_lstm_width: int = 100,
    dropout: float = 0.5,
) -> Model[list[Doc], list[Floats2d]]:
    """Uses the pipeline's word vectors, if it has any."""
    if char_lstm_width < 2 or char_lstm_width % 2:
        raise ValueError(
            f"char_lstm_width counts both directions, so it must be even, not {char_lstm_width}. "
            "To read no characters, set characters = false."
        )
    char_lstm_width *= characters
    settings = {
        "word_width": word_width,
        "char_width": char_width,
        "char_lstm_width": char_lstm_width,
        "dropout": dropout,
    }
    return Model(
        "word_char_embed",
        _forward,
        init=partial(_initialize, settings),
        dims={"nO": word_width + char_lstm_width},
        shims=[TorchShim(WordCharEmbedding)],
    )


def _initialize(settings: dict[str, Any], model: Model, X: list[Doc], Y: object = None) -> None:
    spellings = [token.text for doc in X for token in doc]
    counts = Counter(map(str.lower, spellings))
    module = WordCharEmbedding(
        words=[word for word, count in counts.items() if count > 1],
        characters="".join(sorted(set("".join(spellings)))),
        n_rows=_ROWS_TO_GROW_INTO if len(X) <= _SAMPLE_DOCS else 0,
        vector_width=X[0].vocab.vectors_length,
        **settings,
    )
    shim_of(model).set_module(module)


def _forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[Floats2d], Callable]:
    def embed(module: WordCharEmbedding) -> Tensor:
        words: dict[str, int] = {}
        tokens = [words.setdefault(token.text, len(words)) for doc in docs for token in doc]
        vectors = _static_vectors(model, docs[0].vocab, list(words), module.spec["vector_width"])
        return module(list(words), vectors, numpy.array(tokens))

    return run_torch_encoder(model, docs, embed, is_train)


def _static_vectors(model: Model, vocab: Vocab, words: list[str], width: int) -> Tensor | None:
    if not width:
        return None
    if vocab.vectors_length != width:
        raise ValueError(
            f"This component was trained with word vectors of width {width}, and the pipeline's "
            f"have width {vocab.vectors_length}. Load it with the vectors that it was trained on."
        )
    spellings = (word if vocab.has_vector(word) else word.lower() for word in words)
    return xp2torch(model.ops.xp.stack([vocab.get_vector(word) for word in spellings]))
