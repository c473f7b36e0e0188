"""Filling in the roles that data doesn't annotate, so that fine-tuning doesn't forget them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from spacy.language import Language

from ..corpora import Judgement, Record, from_doc


def fill_missing_roles(records: Sequence[Record], nlp: Language) -> Iterator[Record]:
    """Each record, with `nlp`'s answers wherever it has no annotation of its own."""
    for record, doc in zip(records, nlp.pipe(each.text for each in records), strict=True):
        guess = from_doc(doc)
        if record.opinions is None:
            opinions = guess.opinions or ()
        else:
            opinions = tuple(_complete(each, record, guess) for each in record.opinions)
        # A guessed holder that fits none of the opinions would otherwise be taught as no holder.
        fitted = {each.holder for each in opinions}
        has_holders = record.annotates_holders or fitted >= set(guess.roles()["holders"])
        if not has_holders:
            opinions = tuple(replace(each, holder=None) for each in opinions)
        yield replace(
            record,
            aspects=guess.aspects if record.aspects is None else record.aspects,
            opinions=opinions,
            annotates_targets=True,
            annotates_holders=has_holders,
        )


def _complete(opinion: Judgement, record: Record, guess: Record) -> Judgement:
    """Take the missing roles from a guessed opinion whose expression overlaps this one's."""
    start, end = opinion.expression.start, opinion.expression.end
    for other in guess.opinions or ():
        if other.expression.start < end and start < other.expression.end:
            return replace(
                opinion,
                target=opinion.target if record.annotates_targets else other.target,
                holder=opinion.holder if record.annotates_holders else other.holder,
            )
    return opinion
