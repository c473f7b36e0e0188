"""Turning a summary into the page. Jinja escapes every word that came from a review."""

import base64
import hashlib
from collections.abc import Iterable
from importlib.resources import files
from itertools import cycle
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from spacy_absa.analysis.grouping import ranked
from spacy_absa.analysis.report.entries import Counts, Tally
from spacy_absa.analysis.report.summary import Summary
from spacy_absa.sides import SIDES, Side, mildest_first, side_of

_MAX_NAME_CHARS = 80
# Blue and orange, which colour-blind readers can tell apart. Strongest grade first.
_COLOURS: dict[Side, list[str]] = {
    "negative": ["#c2491d", "#e58f66", "#f0bda3"],
    "positive": ["#176b87", "#62a6bd", "#a9cfdc"],
    "other": ["#a3abb5", "#8a6d1f", "#7654a8", "#4f8f4a", "#d58bb4", "#39424e", "#d9b94a"],
}


class Label(NamedTuple):
    name: str
    number: int  # Stands for the name in class names and in the script.
    side: Side
    colour: str


def render_page(title: str, summary: Summary) -> str:
    labels = _labels(summary.counts)
    aspects = _largest_first(summary.aspects.values())
    script = (files(__package__) / "templates" / "report.js").read_text(encoding="utf-8")
    environment = Environment(
        loader=PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "number": "{:,}".format,
        "counted": _counted,
        "percent": _percent,
        "brief": _brief,
        "short": _short,
        "ranked": ranked,
        "peaks": _peaks,
        "largest_first": _largest_first,
    }
    environment.globals |= {
        "labels": labels,
        "sides": {side: own for side in SIDES if (own := [x for x in labels if x.side == side])},
        "groups": summary.groups,
    }
    return environment.get_template("page.html").render(
        title=title,
        summary=summary,
        census=summary.census,
        aspects=aspects,
        anchors={entry.name: f"aspect-{rank}" for rank, entry in enumerate(aspects, 1)},
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _labels(names: Iterable[str]) -> list[Label]:
    ordered = mildest_first(names)
    colours: dict[str, str] = {}
    for side in SIDES:
        own = [name for name in ordered if side_of(name) == side]
        colours |= zip(own if side == "other" else own[::-1], cycle(_COLOURS[side]))
    return [Label(name, n, side_of(name), colours[name]) for n, name in enumerate(ordered)]


def _largest_first(tallies: Iterable[Tally]) -> list[Tally]:
    return sorted(tallies, key=lambda tally: (-tally.counts.total(), tally.name.casefold()))


def _peaks(rows: Iterable[Counts]) -> dict[Side, int]:
    """The longest bar on each side. A chart gives its sides room in that ratio: one scale."""
    listed = list(rows)
    return {side: max((counts.on(side) for counts in listed), default=0) for side in SIDES}


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _percent(part: int, whole: int) -> str:
    """Never 0% for some, nor 100% for most."""
    if not whole:
        return "–"
    rounded = round(100 * part / whole)
    if rounded in (0, 100) and 0 < part < whole:
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"


def _brief(count: int) -> str:
    """A count that fits over a narrow column."""
    return f"{count:,}" if count < 10_000 else f"{round(count / 1000):,}k"


def _short(name: str) -> str:
    return name if len(name) <= _MAX_NAME_CHARS else name[: _MAX_NAME_CHARS - 1] + "…"
