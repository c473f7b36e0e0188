"""Small results, and ways to read a report back."""

import html
import re

from spacy_absa.analysis.report import ReportBuilder


def span(text, words):
    if words is None:
        return None
    start = text.index(words)
    return {"text": words, "start": start, "end": start + len(words)}


def review(text, *judgements, meta=None, **extra):
    """Each judgement is (aspect, polarity, expression, holder), or the start of that."""
    aspects, opinions = {}, []
    for judgement in judgements:
        aspect, polarity, expression, holder = (*judgement, None, None)[:4]
        scored = {"polarity": polarity, "score": 0.9}
        if aspect:
            aspects.setdefault(aspect, {**span(text, aspect), **scored})
        if expression:
            roles = {"holder": holder, "target": aspect, "expression": expression}
            opinions.append({role: span(text, words) for role, words in roles.items()} | scored)
    found = {"aspects": list(aspects.values()), "opinions": opinions}
    return {"row": 0, "text": text, "meta": meta or {}, **found, **extra}


def about(aspect, polarity="positive", word="lovely", **meta):
    return review(f"{aspect} was {word}.", (aspect, polarity, word), meta=meta)


def build(folder, results, title="Reviews", **options):
    builder = ReportBuilder(title=title, **options)
    for row, result in enumerate(results):
        builder.add({**result, "row": row})
    builder.write(path := folder / "report.html")
    return path


def page(folder, results, **options):
    return build(folder, results, **options).read_text(encoding="utf-8")


def words_of(markup):
    markup = re.sub(r"(?s)<(style|script)>.*?</\1>|</?(?:b|bdi|mark)\b[^>]*>", "", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def section(markup, name):
    return re.search(rf'(?s)<section id="{name}">.*?</section>', markup)[0]


def lines(markup, name="aspects"):
    """The lines of a chart, as a screen reader would say them."""
    return [
        words_of(line) for line in re.findall(r"(?s)<summary.*?</summary>", section(markup, name))
    ]


def annotated_doc():
    import spacy

    from spacy_absa.annotations import Opinion, set_opinions, set_spans

    doc = spacy.blank("en")("My wife loved the big pool.")
    set_spans(doc, "aspects", [doc.char_span(22, 26, label="positive")])
    set_opinions(doc, [Opinion(doc[:2], doc[5:6], doc[2:3], "positive")])
    return doc
