"""The command end to end, on the bundled model."""

REVIEW = "John said the steak was delicious, but the staff was dreadful."


def test_aspects_and_holders(analyze):
    [result] = analyze("-", stdin=REVIEW, model=None).results
    verdicts = [(aspect["text"], aspect["polarity"]) for aspect in result["aspects"]]
    assert verdicts == [("steak", "positive"), ("staff", "negative")]
    roles = [result["opinions"][0][role]["text"] for role in ("holder", "target", "expression")]
    assert roles == ["John", "steak", "delicious"]


def test_the_users_own_terms(analyze):
    [result] = analyze("-", "--aspects", "staff,parking", stdin=REVIEW, model=None).results
    assert [(item["text"], item["polarity"]) for item in result["aspects"]] == [
        ("staff", "negative")
    ]
    assert [item["expression"]["text"] for item in result["opinions"]] == ["dreadful"]


def test_a_review_gets_the_same_answer_late_in_a_long_file(analyze):
    """By then the vocabulary is full, and batches run in spaCy's memory zones."""
    filler = [" ".join(f"w{line}x{word}" for word in range(10)) for line in range(2_000)]
    results = analyze("-", stdin="\n".join([REVIEW, *filler, REVIEW]), model=None).results
    assert results[-1] | {"row": 0} == results[0]
