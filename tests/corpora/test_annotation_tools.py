import json

import pytest

TEXT = "Ann loves the tea but hates the jam"


def doccano(labels, *relations):
    """`labels` maps words of TEXT to their label; a relation is (word, word, label)."""
    ids = {word: index for index, word in enumerate(labels, 7)}
    entities = [
        {
            "id": ids[word],
            "label": label,
            "start_offset": TEXT.index(word),
            "end_offset": TEXT.index(word) + len(word),
        }
        for word, label in labels.items()
    ]
    links = [{"from_id": ids[a], "to_id": ids.get(b, 0), "type": kind} for a, b, kind in relations]
    return [{"text": TEXT, "entities": entities, "relations": links}]


def region(start, end, text, label, id="a"):
    value = {"start": start, "end": end, "text": text, "labels": [label]}
    return {"id": id, "to_name": "text", "type": "labels", "value": value}


def task(text, *results, **annotation):
    return {"data": {"text": text}, "annotations": [{"result": list(results), **annotation}]}


@pytest.mark.parametrize(
    ("tea", "loves", "jam", "hates", "first", "second"),
    [
        ("Target.", "Positive", "Ｔａｒｇｅｔ", "Negative", "opinion of", "about"),
        ("ASPECT", "EXPRESSION_POS", "ASPECT", "negative opinion", "target", "target"),
        ("aspect-positive", "opinion", "Aspect (negative)", "opinion", "link", "link"),
        ("positive", "Opinion Term", "negative", "Opinion Term", "link", "link"),
        ("aspect", "opinion", "aspect", "opinion", "POS", "NEG"),
    ],
)
def test_the_polarity_may_be_on_either_span_or_the_relation(
    tea, loves, jam, hates, first, second, read
):
    labels = {"tea": tea, "loves": loves, "jam": jam, "hates": hates}
    found = read(doccano(labels, ("tea", "loves", first), ("hates", "jam", second)))
    assert found.opinions == [
        (None, "tea", "loves", "positive"),
        (None, "jam", "hates", "negative"),
    ]
    assert found.aspects == [("tea", "positive"), ("jam", "negative")]
    assert not found.records[0].annotates_holders


def test_spans_with_only_a_polarity_are_aspects(read):
    found = read([{"text": TEXT, "label": [[13, 18, "Positive"], [32, 35, "NEG"]]}])
    assert found.aspects == [("tea", "positive"), ("jam", "negative")]
    assert found.records[0].opinions is None


@pytest.mark.parametrize(
    ("labels", "relations", "message"),
    [
        ({"tea": "aspect"}, [], "the target 'tea' has no expression"),
        ({"Ann": "holder", "tea": "pos"}, [], "the holder 'Ann' has no expression"),
        ({"tea": "aspect", "loves": "opinion"}, [("tea", "loves", "link")], "has no polarity"),
        ({"tea": "aspect-pos", "Ann": "holder"}, [("tea", "Ann", "link")], "must join an expr"),
        ({"loves": "pos"}, [("loves", "gone", "link")], "span that doesn't exist"),
        ({"the tea": "pos", "tea": "neg"}, [], "overlap: 'the tea' and 'tea'"),
    ],
)
def test_incomplete_links(labels, relations, message, problems):
    [problem] = problems(doccano(labels, *relations))
    assert problem.startswith("data.txt, line 1: ")
    assert message in problem


@pytest.mark.parametrize(("start", "notices"), [(13, 0), (10, 1), (7, 1)])
def test_doccano_counts_utf16_unless_the_offsets_show_otherwise(start, notices, read):
    text = "👨🏻\u200d🚒 good coffee, truly excellent"
    found = read([{"text": text, "label": [[start, start + 6, "positive"]]}])
    assert found.aspects == [("coffee", "positive")]
    assert len(found.notices) == notices


def test_doccano_offsets_that_fit_either_way_are_utf16(read):
    found = read([{"text": "😀😀😀😀 tea jam pie", "label": [[9, 12, "positive"]]}])
    assert found.aspects == [("tea", "positive")]


@pytest.mark.parametrize("start", [2, 3])
def test_label_studio_counts_code_points_and_once_counted_utf16(start, read):
    found = read([task("😀 fish\nsoup ok", region(start, start + 9, "fish\\nsoup", "neutral"))])
    assert found.aspects == [("fish\nsoup", "neutral")]


def test_label_studio_chooses_one_annotation_and_says_what_it_left_out(read):
    twice = task(TEXT, region(14, 17, "tea", "positive"), ground_truth=True)
    twice["annotations"].append({"result": [region(14, 17, "tea", "negative")]})
    untouched = {"data": {"text": "Jam"}, "annotations": [], "predictions": [{"result": []}]}
    found = read(json.dumps([twice, task("Pie", was_cancelled=True), untouched], indent=1))
    assert (len(found.records), found.aspects) == (1, [("tea", "positive")])
    assert "left out: 2" in found.notices[1]


def test_label_studio_per_region_choices_and_a_field_with_another_name(read):
    choice = {"id": "a", "type": "choices", "value": {"start": 14, "end": 17, "choices": ["Pos"]}}
    item = task("", region(14, 17, "tea", "Aspect"), choice)
    item["data"] = {"url": "x" * 99, "review": TEXT, "stars": 5}
    assert read([item]).aspects == [("tea", "positive")]


def test_label_studio_json_min(read):
    label = [region(14, 17, "tea", "Positive")["value"]]
    found = read(json.dumps([{"text": TEXT, "id": 1, "label": label, "annotation_id": 3}]))
    assert found.aspects == [("tea", "positive")]


def test_problems_in_a_json_array_name_the_line_or_the_item(problems):
    tasks = [task(TEXT, region(14, 17, "tea", "pos")), task(TEXT, region(0, 3, "jam", "neg"))]
    assert problems("[\n" + ",\n\n".join(map(json.dumps, tasks)) + "]") == [
        "data.txt, line 4: the offsets 0 to 3 give 'Ann', not 'jam'. It is at 32 to 35."
    ]
    assert problems(json.dumps(tasks))[0].startswith("data.txt, item 2: the offsets")


def test_prodigy_relations_may_end_on_plain_tokens(read):
    loves = {"start": 4, "end": 9, "label": "POSITIVE"}
    relations = [
        {"head_span": loves, "child_span": {"start": a, "end": b, "label": None}, "label": role}
        for a, b, role in [(0, 3, "HOLDER"), (14, 17, "TARGET")]
    ]
    accepted = {"text": TEXT, "spans": [loves], "relations": relations, "answer": "accept"}
    found = read([{"text": "Pie", "answer": "ignore"}, accepted, accepted | {"answer": "reject"}])
    assert found.opinions == [("Ann", "tea", "loves", "positive")]
    assert "rejected or ignored, left out: 2 (lines 1, 3)" in found.notices[0]


def test_corrected_results(read):
    aspects = [
        {"text": "tea", "polarity": "Positive"},
        {"start": 32.0, "end": "35", "polarity": "neg"},
    ]
    empty = {"aspects": [], "opinions": []}
    found = read(
        [
            {"text": TEXT, "aspects": aspects, "opinions": []},
            {"text": "Guter Tee", "skipped": "language", **empty},
            {"text": " ", **empty},
        ]
    )
    assert found.aspects == [("tea", "positive"), ("jam", "negative")]
    assert [record.opinions for record in found.records] == [None]
    assert len(found.notices) == 2


def test_each_slip_in_corrected_results_is_reported(problems):
    aspects = [
        {"text": "the tea", "start": 14, "end": 17, "polarity": "positive"},
        {"text": "the", "polarity": "positive"},
    ]
    found = problems('{"text": "Tea",}\n' + json.dumps({"text": TEXT, "aspects": aspects}) + "\n{")
    assert [each.split(": ")[0][-1] for each in found] == ["1", "2", "2", "3"]
    assert "not valid JSON" in found[0]
    assert "It is at 10 to 17" in found[1]
    assert "'the' occurs 2 times" in found[2]
