import pytest


@pytest.mark.parametrize(
    "tags",
    [
        "B-positive|I-positive|O|B-negative",
        "I-POS|I-POS|O|I-NEG",
        "B-POS|E-POS|O|S-NEG",
        "B-ASP-positive|L-ASP-positive|O|U-ASP-negative",
        "T-POS|T-POS|O|T-NEG",
        "B positive|I positive|O O|B negative",
        "B-ASP 1|I-ASP 1|O -100|B-ASP -1",
        "-X- _ B-Positive|-X- _ I-Positive|-X- _ O|-X- _ B-Negative",
    ],
)
def test_tag_schemes(tags, read):
    rows = map("\t".join, zip(["fish", "soup", "#", "B"], tags.split("|"), strict=True))
    found = read("-DOCSTART- -X- O\n\n# id = 1\n" + "\n".join(rows))
    assert found.aspects == [("fish soup", "positive"), ("B", "negative")]
    assert [record.text for record in found.records] == ["fish soup # B"]


@pytest.mark.parametrize("padding", ["-100", "-999", "-1"])
def test_pyabsa_repeats_a_sentence_for_each_aspect(padding, read):
    sentence = "fish B-ASP {0}\nsoup I-ASP {0}\ntea B-ASP {1}\nok O {2}\n\n"
    found = read(
        sentence.format("Positive", padding, padding)
        + sentence.format(padding, "Negative", padding)
    )
    assert len(found.records) == 1
    assert found.aspects == [("fish soup", "positive"), ("tea", "negative")]


def test_chinese_gets_no_spaces(read):
    found = read("米 B-POS\n饭 I-POS\n很 O\nok O\n。 O")
    assert (found.records[0].text, found.aspects) == ("米饭很ok。", [("米饭", "positive")])


def test_unlinked_expressions_are_counted(read):
    found = read("good B-OPINION\ntea B-POS")
    assert found.aspects == [("tea", "positive")]
    assert "left out because IOB has no links: 1 (line 1)" in found.notices[0]


def test_problems_name_the_tokens_line(problems):
    first, second = problems("good O\ntea B-ASP\n\nbad O\njam\n. O")
    assert first.startswith("data.txt, line 2: 'tea' has no polarity")
    assert second.startswith("data.txt, line 5: 'jam' has no tag")
