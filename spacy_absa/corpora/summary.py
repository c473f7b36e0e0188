"""What a corpus holds, for a person to check against what they expect."""

from collections import Counter
from collections.abc import Sequence

from spacy_absa.corpora.record import Record


def summarize(records: Sequence[Record]) -> str:
    """Counts of texts, and of aspects and opinions by label."""
    aspects = [aspect for record in records for aspect in record.aspects or ()]
    opinions = [opinion for record in records for opinion in record.opinions or ()]
    lines = [
        f"texts     {len(records):,}",
        f"aspects   {_by_label([aspect.polarity for aspect in aspects])}",
        f"opinions  {_by_label([opinion.polarity for opinion in opinions])}",
    ]
    if opinions:
        targets = sum(opinion.target is not None for opinion in opinions)
        holders = sum(opinion.holder is not None for opinion in opinions)
        lines.append(f"          {targets:,} with a target, {holders:,} with a holder")
    return "\n".join(lines)


def _by_label(labels: list[str]) -> str:
    counts = ", ".join(f"{label}: {count:,}" for label, count in Counter(labels).most_common())
    return f"{len(labels):,} ({counts})" if labels else "none"
