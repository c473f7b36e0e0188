"""The dual-label model: a general CRF for boundaries and a sentiment CRF that adds polarity.

From "Multi-task learning model for aspect term extraction and aspect polarity classification based
on dual-labels".
"""

from collections.abc import Sequence
from typing import Literal

import numpy
import torch
from torch import Tensor, nn

from .crf import ConstrainedCRF
from .head import Head, rows_for_labels
from .lattice import Lattice
from .sequences import SequenceLSTM, Sequences, to_numpy
from .tags import Transitions, WordSpan, count_tags, spans_to_tags, tags_to_spans, without_labels

Decoding = Literal["general", "sentiment", "joint"]


class DualCRF(Head):
    """With one encoder this is MTL-1 (`share_lstm`) or MTL-2; with two, MTL-3 or MTL-4."""

    def __init__(
        self,
        *,
        labels: Sequence[str],
        input_widths: Sequence[int],
        lstm_width: int,
        share_lstm: bool,
        aspect_weight: float,
        decoding: Decoding,
        dropout: float,
    ) -> None:
        super().__init__(
            labels=labels,
            n_score_kinds=1,
            input_widths=list(input_widths),
            lstm_width=lstm_width,
            share_lstm=share_lstm,
            aspect_weight=aspect_weight,
            decoding=decoding,
            dropout=dropout,
        )
        if share_lstm and len(set(input_widths)) > 1:
            raise ValueError(
                f"Encoders of widths {list(input_widths)} can't share a BiLSTM. "
                "Give them one width, or set share_lstm = false."
            )
        widths = [input_widths[0]] if share_lstm else [input_widths[0], input_widths[-1]]
        self.lstms = nn.ModuleList(SequenceLSTM(width, lstm_width) for width in widths)
        self.dropout = nn.Dropout(dropout)
        self.general_output = nn.Linear(self.lstms[0].width, count_tags(1))  # type: ignore[arg-type]
        self.sentiment_output = nn.Linear(self.lstms[-1].width, count_tags(len(labels)))  # type: ignore[arg-type]
        self.general_crf = ConstrainedCRF(1)
        self.sentiment_crf = ConstrainedCRF(len(labels))

    def forward(self, rows: Sequence[Tensor], sequences: Sequences) -> tuple[Tensor, Tensor]:
        """The general and the sentiment emissions, each (words, tags)."""
        general = sentiment = self.dropout(self.lstms[0](rows[0], sequences))
        if len(rows) > 1 or len(self.lstms) > 1:
            sentiment = self.dropout(self.lstms[-1](rows[-1], sequences))
        return self.general_output(general), self.sentiment_output(sentiment)

    def loss(
        self, rows: Sequence[Tensor], sequences: Sequences, gold: Sequence[list[WordSpan]]
    ) -> Tensor:
        general, sentiment = self(rows, sequences)
        tags = spans_to_tags(gold, sequences, self.labels)
        general_loss = self.general_crf.loss(general, without_labels(tags), sequences)
        sentiment_loss = self.sentiment_crf.loss(sentiment, tags, sequences)
        weight = self.spec["aspect_weight"]
        return weight * general_loss + (1 - weight) * sentiment_loss

    def predict(
        self, rows: Sequence[Tensor], sequences: Sequences, given: Sequence[list[WordSpan]] | None
    ) -> list[list[WordSpan]]:
        """Each window's aspects. Those that are `given` keep their boundaries and their order."""
        boundaries, polarities = self._lattices(rows, sequences)
        if given is None:
            windows, starts, ends, _ = tags_to_spans(boundaries.best_tags())
        else:
            flat = [(i, span.start, span.end) for i, spans in enumerate(given) for span in spans]
            windows, starts, ends = numpy.array(flat, dtype=numpy.int64).reshape(-1, 3).T
        aspects: list[list[WordSpan]] = [[] for _ in sequences.lengths]
        if not len(windows):
            return aspects

        by_label = polarities.span_probabilities(windows, starts, ends)  # (spans, labels)
        labels, best = by_label.argmax(axis=1), by_label.max(axis=1)
        if given is not None:
            scores = (best / by_label.sum(axis=1)).tolist()
        elif boundaries is polarities:
            scores = self.calibrated(best)
        else:
            is_span = boundaries.span_probabilities(windows, starts, ends)[:, 0]
            scores = self.calibrated(is_span * best / by_label.sum(axis=1))
        columns = (windows.tolist(), starts.tolist(), ends.tolist(), labels.tolist(), scores)
        for window, start, end, label, score in zip(*columns, strict=True):
            aspects[window].append(WordSpan(start, end, self.labels[label], score))
        return aspects

    def _lattices(self, rows: Sequence[Tensor], sequences: Sequences) -> tuple[Lattice, Lattice]:
        """The lattice that decides boundaries, and the one that decides polarity."""
        general, sentiment = (to_numpy(each)[sequences.padded] for each in self(rows, sequences))
        plain, polar = self.general_crf.transitions(), self.sentiment_crf.transitions()
        if self.spec["decoding"] == "joint":
            tags = without_labels(numpy.arange(sentiment.shape[2]))
            sentiment = sentiment + general[:, :, tags]
            polar = Transitions(
                polar.start + plain.start[tags],
                polar.between + plain.between[tags][:, tags],
                polar.end + plain.end[tags],
            )
        polarities = Lattice(sentiment, sequences.lengths, polar)
        if self.spec["decoding"] == "general":
            return Lattice(general, sequences.lengths, plain), polarities
        return polarities, polarities

    def resized_state(self, sources: Sequence[int | None]) -> dict[str, Tensor]:
        def by_tag(tensor: Tensor) -> Tensor:
            pairs = rows_for_labels(tensor[1:].unflatten(0, (-1, 2)), sources)  # (labels, B and I)
            return torch.cat([tensor[:1], pairs.flatten(0, 1)])

        state = {k: by_tag(v) for k, v in self.state_dict().items() if k.startswith("sentiment_")}
        between = "sentiment_crf.crf.transitions"
        state[between] = by_tag(state[between].T).T
        return state
