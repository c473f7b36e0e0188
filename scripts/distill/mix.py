"""A training stream: each corpus repeated by its weight, retyped differently each time."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence

from spacy_absa.corpora import Record
from spacy_absa.corpora.augment import add_noise, as_typed

from .conventions import join

JOIN_CHANCE = 0.3
TYPED_CHANCE = 0.7
NOISE_CHANCE = 0.3
SILVER = "silver"  # Never retyped, or its texts would lose the teacher's scores.


def mix(
    corpora: Mapping[str, Sequence[Record]], passes: Mapping[str, float], seed: int = 0
) -> list[Record]:
    """All the passes, with each corpus's spread evenly from the start to the end.

    Part of a pass is a random share of the corpus.
    """
    rng = random.Random(seed)
    timed = [
        ((number + rng.random()) / passes[name], record)
        for name, records in corpora.items()
        for number in range(math.ceil(passes[name]))
        for record in (records if name == SILVER else _one_pass(records, rng))
    ]
    return [record for time, record in sorted(timed, key=lambda pair: pair[0]) if time < 1]


def _one_pass(records: Sequence[Record], rng: random.Random) -> Iterator[Record]:
    """Some texts are joined, or a model would tell the corpora apart by their length."""
    shuffled = sorted(rng.sample(list(records), len(records)), key=_roles)
    while shuffled:
        record = shuffled.pop()
        while shuffled and rng.random() < JOIN_CHANCE and _can_join(record, shuffled[-1]):
            record = join(record, shuffled.pop())
        if rng.random() < TYPED_CHANCE:
            record = as_typed(record)
        yield add_noise(record, rng) if rng.random() < NOISE_CHANCE else record


def _roles(record: Record) -> tuple[bool, bool]:
    return record.aspects is None, record.opinions is None


def _can_join(first: Record, second: Record) -> bool:
    return _roles(first) == _roles(second) and len(first.text) + len(second.text) < 380
