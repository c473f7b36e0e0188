"""A pipeline of word lists, so that tests of everything around the model can state exact values."""

from spacy.language import Language
from spacy.tokens import Span

from spacy_absa.annotations import Opinion, RoleKeys, set_opinions, set_spans

THINGS = {"soup", "room", "rooms", "staff", "sopa"}
VERDICTS = {"great": "positive", "rude": "negative", "dirty": "negative", "buena": "positive"}
PEOPLE = {"john"}


def verdict_after(doc, start):
    return next((token for token in doc[start : start + 4] if token.lower_ in VERDICTS), None)


class Aspects:
    def __init__(self, spans_key):
        self.spans_key = spans_key
        self.given_key = None

    def __call__(self, doc):
        things = [doc[token.i : token.i + 1] for token in doc if token.lower_ in THINGS]
        spans = []
        for span in doc.spans[self.given_key] if self.given_key else things:
            verdict = verdict_after(doc, span.end)
            label = "neutral" if verdict is None else VERDICTS[verdict.lower_]
            spans.append(Span(doc, span.start, span.end, label))
        set_spans(
            doc, self.spans_key, spans, [0.4 if s.label_ == "neutral" else 0.9 for s in spans]
        )
        return doc


@Language.factory("rule_aspects", default_config={"spans_key": "aspects"})
def make_aspects(nlp, name, spans_key):
    return Aspects(spans_key)


@Language.factory("rule_opinions", default_config={"prefix": ""})
def make_opinions(nlp, name, prefix):
    def find_opinions(doc):
        opinions, holder, target = [], None, None
        for token in doc:
            span = doc[token.i : token.i + 1]
            if token.lower_ in PEOPLE:
                holder = span
            elif token.lower_ in THINGS:
                target = span
            elif token.lower_ in VERDICTS:
                opinions.append(Opinion(holder, target, span, VERDICTS[token.lower_], 0.8))
            elif token.text == ".":
                holder = target = None
        set_opinions(doc, opinions, keys=RoleKeys(*(prefix + key for key in RoleKeys())))
        return doc

    return find_opinions
