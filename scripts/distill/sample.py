"""Choose the passages for the teacher to label: balanced over domains, and rich in what is rare."""

import math
import random
import re
from collections.abc import Iterable
from itertools import filterfalse
from pathlib import Path

import typer

from spacy_absa.corpora import Record, read_corpus
from spacy_absa.corpora.augment import add_noise, as_typed

from ..reviews import passages, read_reviews
from ..splits import HeldOut, normalise
from .gold import Gold
from .records import write_jsonl

# Words to take from each domain. A small domain gives all that it has.
DOMAIN_WORDS = {
    "restaurants": 270_000,
    "laptops": 230_000,
    "electronics": 130_000,
    "kitchen": 130_000,
}
OTHER_DOMAIN_WORDS = 40_000
NOISE_CHANCE = 0.15
# Their labels follow other conventions, but their text is useful.
RELABELLED = ("mams/train.xml", "memd/restaurant/train.json", "memd/laptop/train.json")

_LAPTOP = re.compile(r"(?i)laptop|(?:mac|net|note|chrome) ?book|\bmac\b|windows")
_PEOPLE = (
    r"wife|husband|hubby|son|daughter|kids?|child(?:ren)?|mom|mum|mother|dad|father|sister|brother"
    r"|friends?|(?:boy|girl)friend|partner|fianc\w+|grand\w+|family|parents|co-?workers?|guests"
    r"|colleagues?|reviewers?|people|others|everyone|he|she|year old|toddler|niece|nephew"
)
_FEELINGS = (
    r"lov|lik|enjoy|hat|thought|think|sa[iy]|f[io]u?nd|felt|complain|rav|prefer|recommend|agree"
    r"|impress|disappoint|happy|pleased|thrilled|ador|fan\b|favou?rite|car[e]"
)
_WEIGHTS = [
    (12, re.compile(rf"(?i)\b(?:{_PEOPLE})\b(?:\W+\w+){{0,6}}?\W+(?:{_FEELINGS})|according to")),
    (2, re.compile(rf"(?i)\b(?:I|we)\b(?:\W+\w+){{0,3}}?\W+(?:{_FEELINGS})")),
    (2, re.compile(r"(?i)n['’]t\b|\b(?:not|never|no|hardly|nothing)\b")),
    (
        6,
        re.compile(
            r"(?i)(?:n['’]t|\bnot|never)(?: \w+){0,2} (?:bad|disappoint|complain|wrong|too)"
        ),
    ),
    (2, re.compile(r"(?i)\b(?:but|however|although|though|yet|while|except)\b")),
    (2, re.compile(r"(?i)\b(?:ordered|ok|okay|average|mediocre|so-so|alright|comes with)\b")),
    (3, re.compile(r"(?i)\b(?:terrible|awful|horrible|poor|rude|bland|slow|worst|noisy|dirty)\b")),
    (2, re.compile(r"(?i)\b(?:battery|keyboard|screen|windows|drive|software|service|staff)\b")),
]


def choose(texts: Iterable[str], n_words: int, held_out: HeldOut, rng: random.Random) -> list[str]:
    """A weighted sample without replacement."""

    def priority(text: str) -> float:
        weight = math.prod(factor for factor, pattern in _WEIGHTS if pattern.search(text))
        # A long passage matches more patterns by chance, and costs more.
        return rng.expovariate(weight / (len(text) + 40) ** 1.5)

    chosen: dict[str, str] = {}
    for text in sorted(texts, key=priority):
        if n_words > 0 and normalise(text) not in chosen and text not in held_out:
            chosen[normalise(text)] = text
            n_words -= len(text.split())
    return list(chosen.values())


def main(corpora: Path, reviews: Path, output: Path, holders_dev: str = "none") -> None:
    rng = random.Random(0)
    held_out = Gold(corpora, reviews, holders_dev).held_out
    texts = [record.text for name in RELABELLED for record in read_corpus(corpora / name)]
    texts = [text for text in texts if text not in held_out]
    domains = read_reviews(reviews)
    electronics = domains.get("electronics", [])
    domains["laptops"] = list(filter(_LAPTOP.search, electronics))
    domains["electronics"] = list(filterfalse(_LAPTOP.search, electronics))
    for domain, lines in domains.items():
        n_words = DOMAIN_WORDS.get(domain, OTHER_DOMAIN_WORDS)
        candidates = [text for review in lines for text in passages(review, rng)]
        chosen = choose(candidates, n_words, held_out, rng)
        print(f"{domain}: {len(chosen):,} passages")
        texts += chosen
    rng.shuffle(texts)
    # The teacher's scores fit one spelling of a text, so the noise comes first.
    records = [as_typed(Record(text)) for text in texts]
    write_jsonl((add_noise(r, rng) if rng.random() < NOISE_CHANCE else r for r in records), output)


if __name__ == "__main__":
    typer.run(main)
