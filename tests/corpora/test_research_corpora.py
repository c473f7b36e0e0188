import pytest

from spacy_absa.corpora import Aspect, Judgement, Mention, aspects_of


def semeval16(text, *opinions, scope=""):
    marks = "\n".join(
        f'<Opinion target="{term}" category="X#Y" polarity="{label}" from="{start}" to="{end}"/>'
        for term, label, start, end in opinions
    )
    return f"<sentence{scope}><text>{text}</text><Opinions>\n{marks}</Opinions></sentence>\n"


def reviews(*sentences):
    return f"<Reviews><Review><sentences>{''.join(sentences)}</sentences></Review></Reviews>"


@pytest.mark.parametrize(
    ("polarities", "overall"),
    [
        (["positive", "positive"], "positive"),
        (["neutral", "negative"], "negative"),
        (["positive", "neutral", "negative"], "conflict"),
        (["conflict", "positive"], "conflict"),
        (["neutral"], "neutral"),
        (["positive", "very positive"], "very positive"),
        (["neutro", "positivo"], "positivo"),
        (["positivo", "negativo"], "conflict"),
    ],
)
def test_a_target_with_several_opinions_is_one_aspect(polarities, overall):
    target = Mention(0, 3)
    judgements = [Judgement(Mention(4, 8), each, target) for each in polarities]
    assert aspects_of([*judgements, Judgement(Mention(9, 12), "negative")]) == (
        Aspect(target, overall),
    )


def test_semeval16_null_targets_repeats_and_out_of_scope(read):
    found = read(
        reviews(
            semeval16(
                "Fine but dear tea", ("tea", "positive", 14, 17), ("tea", "negative", 14, 17)
            ),
            semeval16("Never again", ("NULL", "negative", 0, 0)),
            semeval16("Next door is fine", scope=' OutOfScope="TRUE"'),
        )
    )
    assert found.aspects == [("tea", "conflict")]
    assert [record.aspects for record in found.records[1:]] == [(), None]
    assert len(found.notices) == 3


def test_xml_text_keeps_its_spaces_and_spans_lose_theirs(read):
    found = read(reviews(semeval16(" A &amp; B\xa0setup\xa0ok ", ("setup\xa0", "neutral", 7, 13))))
    assert found.records[0].text == " A & B\xa0setup\xa0ok "
    assert found.aspects == [("setup", "neutral")]


def test_published_offsets_are_repaired_and_counted(read):
    found = read(
        reviews(
            semeval16("Thee koud, geen andere thee", ("thee", "negative", 0, 4)),
            semeval16("Heel goede soep", ("soep", "positive", 9, 13)),
        )
    )
    assert found.aspects == [("Thee", "negative"), ("soep", "positive")]
    assert "in case or spacing, read as in it: 1 (line 2)" in found.notices[0]
    assert "moved to its only occurrence: 1 (line 4)" in found.notices[1]


def test_offsets_that_cannot_be_repaired_are_all_reported(problems):
    marks = [("tea", "positive", 1, 4), ("jam", "positive", 0, 3), ("tea", "positive", "x", 3)]
    assert problems(reviews(semeval16("tea and tea", *marks))) == [
        "data.txt, line 2: the offsets 1 to 4 give 'ea ', not 'tea'. It is at 0 to 3.",
        "data.txt, line 3: the offsets 0 to 3 give 'tea', not 'jam'. "
        "It isn't in the text: correct the term.",
        "data.txt, line 4: \"from\" is 'x'. Make it a whole number.",
    ]


def test_published_overlaps_are_kept_and_counted(read):
    marks = [("green tea", "positive", 0, 9), ("tea", "neutral", 6, 9)]
    found = read(reviews(semeval16("green tea", *marks)))
    assert len(found.aspects) == 2
    assert "aspects that overlap another, kept: 1" in found.notices[0]


@pytest.mark.parametrize("is_external", [False, True])
def test_xml_entities_are_not_expanded(is_external, problems, tmp_path):
    (tmp_path / "other.txt").write_text("private")
    value = f'SYSTEM "{(tmp_path / "other.txt").as_uri()}"' if is_external else '"private"'
    body = reviews(semeval16("tea &a;", ("tea", "positive", 0, 3)))
    assert problems(f"<!DOCTYPE Reviews [\n<!ENTITY a {value}>]>{body}") == [
        "data.txt, line 2: XML entities are never expanded. "
        "Remove the <!ENTITY> and write its text out."
    ]


def test_a_discontinuous_span_is_its_hull_and_gaps(read):
    opinion = {
        "Source": [[], []],
        "Target": [["room", "The"], ["4:8", "0:3"]],
        "Polar_expression": [["not", "clean"], ["13:16", "24:29"]],
        "Polarity": "Negative",
    }
    [record] = read([{"text": "The room was not at all clean", "opinions": [opinion]}]).records
    assert record.opinions == (Judgement(Mention(13, 29, ((16, 24),)), "negative", Mention(0, 8)),)


def test_implicit_roles(read):
    found = read(
        "the fan  died , so sad\t1,2 A#B 0 -1,-1\t-1,-1 A#B 0 5,6\t-1,-1 A#B 1 -1,-1", "a.tsv"
    )
    assert found.aspects == [("fan", "negative")]
    assert found.opinions == [(None, None, "sad", "negative")]
    assert len(found.notices) == 2
    found = read("Works very well ####[([-1], [0, 2], 'POS')]####Home")
    assert found.opinions == [(None, None, "Works very well", "positive")]


def test_bad_triplets_are_reported_by_line(problems):
    found = problems("a b####[([0], [2], 'POS')]\n\na b####[([0], 'POS')]\na b\n")
    assert [each[:34] for each in found] == [
        "data.txt, line 1: tokens 2 to 2 ar",
        "data.txt, line 3: can't read \"[([0",
        "data.txt, line 4: no triplets foll",
    ]
