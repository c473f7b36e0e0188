"""The stepwise model: expression, then target, then holder, each step reading those before it.

From "Stepwise Multi-Task Learning Model for Holder Extraction in Aspect-Based Sentiment Analysis".
The polarity and the links are our additions. So are the shortcuts around each LSTM: behind two
untrained ones, a transformer learns to give every word the same vector, and never recovers.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..annotations import NO_SPAN, Link
from .head import Head, rows_for_labels
from .lattice import Lattice
from .links import PairScorer, SpanRows, outer_words, pair_up
from .sequences import Floats, Ints, SequenceLSTM, Sequences, to_numpy
from .tags import WordSpan, constraints, count_tags, spans_to_tags, tags_to_spans

Chain = Literal["tags", "states", "none"]

EXPRESSION, TARGET, HOLDER = ROLES = range(3)
OPINION_SCORES = len(ROLES)  # The row of the calibration that follows the roles'.
_N_TAGS = count_tags(1)
_BIO = constraints(1)


class Opinions(NamedTuple):
    """A window's spans in order, for each role (None if it isn't annotated), and their links."""

    spans: Sequence[list[WordSpan] | None]
    links: list[Link]


class TaskLayer(nn.Module):
    """One step: an LSTM, or a dense layer where speed matters more, and scores for O, B and I."""

    def __init__(self, input_width: int, width: int, kind: str, dropout: float) -> None:
        super().__init__()
        self.is_dense = kind == "dense"
        if self.is_dense:
            self.dense = nn.Linear(input_width, width)
        else:
            self.lstm = SequenceLSTM(input_width, width, bidirectional=kind == "bilstm")
            self.shortcut = nn.Linear(input_width, _N_TAGS, bias=False)
        self.dropout = nn.Dropout(dropout)
        self.output = nn.Linear(width, _N_TAGS)

    def forward(self, rows: Tensor, sequences: Sequences) -> tuple[Tensor, Tensor]:
        if self.is_dense:
            states = functional.gelu(self.dense(rows))
            return states, self.output(self.dropout(states))
        states = self.lstm(rows, sequences)
        return states, self.output(self.dropout(states)) + self.shortcut(rows)


class StepwiseHolder(Head):
    has_learned: Tensor  # (roles,): a role that training never showed would predict noise

    def __init__(
        self,
        *,
        labels: Sequence[str],
        input_widths: Sequence[int],
        lstm_width: int,
        task_width: int,
        task_layer: str,
        chain: Chain,
        holder_sees_expression: bool,
        link_width: int,
        dropout: float,
    ) -> None:
        super().__init__(
            labels=labels,
            n_score_kinds=len(ROLES) + 1,
            input_widths=list(input_widths),
            lstm_width=lstm_width,
            task_width=task_width,
            task_layer=task_layer,
            chain=chain,
            holder_sees_expression=holder_sees_expression,
            link_width=link_width,
            dropout=dropout,
        )
        self.lstm = SequenceLSTM(input_widths[0], lstm_width)
        width = input_widths[0] + lstm_width
        self.dropout = nn.Dropout(dropout)
        holder_sees = [EXPRESSION, TARGET] if holder_sees_expression else [TARGET]
        self.earlier_steps = [[], [], []] if chain == "none" else [[], [EXPRESSION], holder_sees]
        passed_width = task_width if chain == "states" else _N_TAGS
        self.steps = nn.ModuleList(
            TaskLayer(width + len(seen) * passed_width, task_width, task_layer, dropout)
            for seen in self.earlier_steps
        )
        self.polarity = nn.Linear(2 * width, len(labels))
        self.target_links = PairScorer(width, link_width)
        self.holder_links = PairScorer(width, link_width)
        self.register_buffer("has_learned", torch.zeros(len(ROLES), dtype=torch.bool))

    def forward(
        self, rows: Tensor, sequences: Sequences, known: Sequence[Ints] = ()
    ) -> tuple[Tensor, Tensor]:
        """Shared states (words, width) and tag scores (roles, words, 3).

        The first steps pass on their `known` tags, if any, in place of their predictions.
        """
        if self.spec["lstm_width"]:
            rows = torch.cat([rows, self.lstm(rows, sequences)], dim=1)
        words = self.dropout(rows)
        passed: list[Tensor] = []
        scores = []
        for role, step in enumerate(self.steps):
            inputs = torch.cat([words, *(passed[i] for i in self.earlier_steps[role])], dim=1)
            states, logits = step(inputs, sequences)
            scores.append(logits)
            if self.spec["chain"] == "states":
                passed.append(states)
            elif role < len(known):
                passed.append(logits.new_tensor(numpy.eye(_N_TAGS)[known[role]]))
            else:
                passed.append(logits.softmax(dim=1))
        return words, torch.stack(scores)

    def loss(
        self, rows: Sequence[Tensor], sequences: Sequences, gold: Sequence[Opinions]
    ) -> Tensor:
        words, scores = self(rows[0], sequences)
        spans = [[window.spans[role] or [] for window in gold] for role in ROLES]
        located = [_locate(role_spans, sequences) for role_spans in spans]
        losses = []
        for role in ROLES:
            is_annotated = numpy.array([window.spans[role] is not None for window in gold])
            self.has_learned[role] |= bool(is_annotated.any())
            tags = spans_to_tags(spans[role], sequences)
            tags[numpy.repeat(~is_annotated, sequences.lengths)] = -100  # Ignored by the loss.
            losses.append(_cross_entropy(scores[role], tags))

        polarities = [self.labels.index(span.label) for each in spans[EXPRESSION] for span in each]
        logits = self.polarity(outer_words(words, located[EXPRESSION]))
        losses.append(_cross_entropy(logits, polarities))

        for role, scorer in ((TARGET, self.target_links), (HOLDER, self.holder_links)):
            pairs = pair_up(located[EXPRESSION], located[role])
            is_linked = [
                any(link[EXPRESSION] == expression and link[role] == other for link in window.links)
                for window in gold
                for expression in range(len(window.spans[EXPRESSION] or ()))
                for other in range(len(window.spans[role] or ()))
            ]
            logits = scorer(words, located[EXPRESSION], located[role], pairs)
            losses.append(
                functional.binary_cross_entropy_with_logits(
                    logits, logits.new_tensor(is_linked), reduction="sum"
                )
            )
        return torch.stack(losses).sum() / len(ROLES)

    def predict(
        self,
        rows: Sequence[Tensor],
        sequences: Sequences,
        given: Sequence[Sequence[list[WordSpan]]] | None,
    ) -> list[Opinions]:
        """`given` holds true spans for the first steps, to trace errors down the chain."""
        known = [spans_to_tags(spans, sequences) for spans in zip(*given or (), strict=True)]
        words, scores = self(rows[0], sequences, known)
        located, chances = self._decode(scores, sequences)
        labels = [[""] * len(spans.windows) for spans in located]
        links = []
        if len(chances[EXPRESSION]):
            logits = self.polarity(outer_words(words, located[EXPRESSION]))
            polarities = to_numpy(logits.softmax(dim=1))
            labels[EXPRESSION] = [self.labels[i] for i in polarities.argmax(axis=1).tolist()]
            chances[EXPRESSION] = chances[EXPRESSION] * polarities.max(axis=1)
            links = self._link(words, located, chances)
        calibrated = [self.calibrated(chances[role], role) for role in ROLES]
        return _by_window(sequences, located, labels, calibrated, links)

    def _decode(self, scores: Tensor, sequences: Sequences) -> tuple[list[SpanRows], list[Floats]]:
        """Each role's spans and their probabilities, with all three roles decoded as one batch."""
        emissions = to_numpy(scores)[:, sequences.padded]  # (roles, windows, longest, 3)
        n_windows = len(sequences.lengths)
        lattice = Lattice(numpy.concatenate(emissions), numpy.tile(sequences.lengths, 3), _BIO)
        tags = lattice.best_tags()
        tags[~self.has_learned.cpu().numpy().repeat(n_windows)] = 0
        stacked, starts, ends, _ = tags_to_spans(tags)
        chances = lattice.span_probabilities(stacked, starts, ends)[:, 0]
        roles, windows = divmod(stacked, n_windows)
        firsts, lasts = sequences.starts[windows] + starts, sequences.starts[windows] + ends - 1
        masks = [roles == role for role in ROLES]
        return [SpanRows(windows[m], firsts[m], lasts[m]) for m in masks], [
            chances[m] for m in masks
        ]

    def _link(self, words: Tensor, located: list[SpanRows], chances: list[Floats]) -> list[Link]:
        """One opinion for each target of each expression, with its likeliest holder."""
        targets = _partners(self.target_links, words, located, chances, TARGET)
        holders = _partners(self.holder_links, words, located, chances, HOLDER)
        found, scores = [], []
        for expression, chance in enumerate(chances[EXPRESSION].tolist()):
            holder_chance, holder = max(holders[expression])
            for target_chance, target in targets[expression]:
                found.append((expression, target, holder))
                scores.append(chance * target_chance * holder_chance)
        calibrated = self.calibrated(numpy.array(scores), OPINION_SCORES)
        return [Link(*link, score) for link, score in zip(found, calibrated, strict=True)]

    def resized_state(self, sources: Sequence[int | None]) -> dict[str, Tensor]:
        state = self.polarity.state_dict(prefix="polarity.")
        return {name: rows_for_labels(tensor, sources) for name, tensor in state.items()}


def _partners(
    scorer: PairScorer, words: Tensor, located: list[SpanRows], chances: list[Floats], role: int
) -> list[list[tuple[float, int]]]:
    """For each expression, the chance and index of each span that it links to, or of `NO_SPAN`."""
    partners: list[list[tuple[float, int]]] = [[] for _ in chances[EXPRESSION]]
    alone = [1.0] * len(partners)
    pairs = pair_up(located[EXPRESSION], located[role])
    if len(pairs[0]):
        linked = scorer(words, located[EXPRESSION], located[role], pairs).sigmoid().tolist()
        span_chances = chances[role].tolist()
        for expression, other, chance in zip(*(p.tolist() for p in pairs), linked, strict=True):
            alone[expression] *= 1 - chance
            if chance > 0.5:
                partners[expression].append((chance * span_chances[other], other))
    return [found or [(chance, NO_SPAN)] for found, chance in zip(partners, alone, strict=True)]


def _by_window(
    sequences: Sequences,
    located: list[SpanRows],
    labels: list[list[str]],
    scores: list[list[float]],
    links: list[Link],
) -> list[Opinions]:
    """Deal out the batch's spans and links to their windows."""
    starts = sequences.starts.tolist()
    spans: list[list[list[WordSpan]]] = [[[] for _ in ROLES] for _ in starts]
    places = [{NO_SPAN: NO_SPAN} for _ in ROLES]  # Index in the batch -> index in the window.
    for role in ROLES:
        rows = zip(*(column.tolist() for column in located[role]), strict=True)
        for index, (window, first, last) in enumerate(rows):
            start, end = first - starts[window], last + 1 - starts[window]
            places[role][index] = len(spans[window][role])
            spans[window][role].append(
                WordSpan(start, end, labels[role][index], scores[role][index])
            )
    results = [Opinions(window_spans, []) for window_spans in spans]
    for expression, target, holder, score in links:
        link = Link(
            places[EXPRESSION][expression], places[TARGET][target], places[HOLDER][holder], score
        )
        results[located[EXPRESSION].windows[expression]].links.append(link)
    return results


def _locate(spans: Sequence[list[WordSpan]], sequences: Sequences) -> SpanRows:
    starts = sequences.starts.tolist()
    rows = [
        (window, starts[window] + span.start, starts[window] + span.end - 1)
        for window, window_spans in enumerate(spans)
        for span in window_spans
    ]
    return SpanRows(*numpy.array(rows, dtype=numpy.int64).reshape(-1, 3).T)


def _cross_entropy(logits: Tensor, classes: Ints | Sequence[int]) -> Tensor:
    truth = torch.as_tensor(classes, dtype=torch.int64, device=logits.device)
    return functional.cross_entropy(logits, truth, reduction="sum")
