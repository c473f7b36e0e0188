"""The XML of SemEval-2014 and MAMS (`aspectTerm`), and of SemEval-2015 and 2016 (`Opinion`)."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from spacy_absa.corpora.offsets import repaired_mention
from spacy_absa.corpora.record import Aspect, Record
from spacy_absa.corpora.source import Problem, Source, quote


class _Element(Element):
    line = 0


def read_semeval_xml(source: Source) -> Iterator[Record]:
    for sentence in _parse(source).iter("sentence"):
        with source.at(_line(sentence)):
            content = sentence.find("text")
            if content is None or len(content):
                raise Problem("a <sentence> needs a <text> with no tags in it. Write < as &lt;.")
            text = content.text or ""
            marks = [*sentence.iterfind("*/aspectTerm"), *sentence.iterfind("*/Opinion")]
            if sentence.get("OutOfScope") == "TRUE" and not marks:
                source.notice("sentences marked OutOfScope, kept as not annotated")
                yield Record(text, line=_line(sentence))
            else:
                aspects = tuple(_aspects(marks, text, source))
                yield Record(text, aspects, line=_line(sentence))


def _aspects(marks: list[Element], text: str, source: Source) -> Iterator[Aspect]:
    for mark in marks:
        with source.at(_line(mark)):
            name = "term" if mark.tag == "aspectTerm" else "target"
            term = mark.get(name)
            if term is None:
                raise Problem(
                    f'this <{mark.tag}> has no "{name}". Use a file that marks aspects in the '
                    "text: categories alone can't train a tagger."
                )
            if term == "NULL" and name == "target":
                source.notice("opinions with a NULL target, which give no aspect")
                continue
            span = repaired_mention(term, text, _offset(mark, "from"), _offset(mark, "to"), source)
            yield Aspect(span, source.polarity(mark.get("polarity", "")))


def _offset(mark: Element, name: str) -> int:
    try:
        return int(mark.get(name, ""))
    except ValueError:
        raise Problem(f'"{name}" is {quote(mark.get(name))}. Make it a whole number.') from None


def _line(element: Element) -> int:
    return getattr(element, "line", 0)


def _parse(source: Source) -> Element:
    def located(tag: str, attributes: dict[str, str]) -> Element:
        element = _Element(tag, attributes)
        element.line = expat.CurrentLineNumber
        return element

    parser = DefusedXMLParser(target=TreeBuilder(element_factory=located))
    expat = parser.parser
    try:
        parser.feed(source.text)
        return parser.close()
    except DefusedXmlException as error:
        message = "XML entities are never expanded. Remove the <!ENTITY> and write its text out."
        raise source.fatal(expat.CurrentLineNumber, message) from error
    except ParseError as error:
        message = f"this is not valid XML ({error}). Correct it, or fetch the file again."
        raise source.fatal(error.position[0], message) from error
