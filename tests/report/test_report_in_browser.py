import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

import spacy_absa
from tests.report.samples import about, annotated_doc, build, review

RESULTS = [
    *[about("room", hotel="Lodge")] * 8,
    *[about("room", "negative", "damp", hotel="Inn")] * 2,
    *[about("wifi", "negative", "slow", hotel="Inn")] * 4,
    review("My wife loved the café by the lake.", ("café", "positive", "loved", "My wife")),
    *[about(f"thing {n}", hotel="Lodge") for n in range(20)],
    about("zips", "negative", "stiff", hotel="Inn"),
]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return build(tmp_path_factory.mktemp("report"), RESULTS, group_by="hotel")


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails if the page logs an error or asks for anything else."""
    problems, tabs = [], []

    def open_file(path, **options):
        tabs.append(tab := browser.new_page(offline=True, **options))
        tab.on("pageerror", problems.append)
        tab.on("console", problems.append)
        tab.on("request", lambda request: request.url == path.as_uri() or problems.append(request))
        tab.goto(path.as_uri())
        return tab

    yield open_file
    for tab in tabs:
        tab.close()
    assert problems == []


def listed(tab):
    return tab.locator("#aspect-list .name:visible").all_text_contents()


def quotes(tab):
    return tab.locator("#aspect-list q:visible").all_text_contents()


def test_search_looks_in_names_words_holders_and_quotes(visit, report):
    tab = visit(report)
    found = {}
    for query in ["ROOM", "cafe", "slow", "wife", "lake", "zip", "(["]:
        tab.get_by_role("searchbox").fill(query)
        found[query] = " ".join(listed(tab))
    assert list(found.values()) == ["room", "café", "wifi", "café", "café", "zips", ""]
    assert tab.get_by_role("status").inner_text() == "No aspects that match “([”."


def test_a_polarity_filters_and_ranks_aspects_and_quotes(visit, report):
    tab = visit(report)
    tab.get_by_role("radio", name="Complaints").check()
    assert listed(tab) == ["wifi", "room", "zips"]
    tab.locator("#aspect-list summary", has_text="room").click()
    assert quotes(tab) == ["room was damp."] * 2
    tab.get_by_role("radio", name="Praise").check()
    assert listed(tab)[0] == "room"
    assert quotes(tab) == ["room was lovely."] * 4


def test_the_keyboard_reaches_quotes_and_further_aspects(visit, report):
    tab = visit(report)
    tab.get_by_role("searchbox").focus()
    for key in ["Tab", "ArrowRight", "Tab", "Enter"]:
        tab.keyboard.press(key)
    assert quotes(tab) == ["wifi was slow."] * 4
    tab.get_by_role("radio", name="All").check()
    assert len(listed(tab)) == 15
    tab.get_by_role("button", name="Show more").press("Enter")
    assert len(listed(tab)) == 24
    assert listed(tab)[15] in tab.locator("summary:focus").text_content()


def test_a_link_at_the_top_opens_its_aspect_even_when_hidden(visit, report):
    tab = visit(report)
    tab.get_by_role("searchbox").fill("room")
    tab.get_by_role("link", name="zips").click()
    assert quotes(tab) == ["zips was stiff."]


@pytest.mark.parametrize("width", [360, 1200])
def test_bars_share_one_scale_and_the_page_fits(visit, report, width):
    tab = visit(report, viewport={"width": width, "height": 800})
    room = tab.locator("#aspect-list summary").first
    complaints, praise = (bar.bounding_box() for bar in room.locator(".bar").all())
    assert praise["width"] / complaints["width"] == pytest.approx(8 / 2, rel=0.03)
    assert complaints["x"] + complaints["width"] <= praise["x"]
    room.click()
    assert tab.evaluate("document.documentElement.scrollWidth") == width


def test_it_reads_in_print_and_without_scripts(visit, report):
    tab = visit(report, java_script_enabled=False)
    assert len(listed(tab)) == 24
    assert not tab.locator("#controls").is_visible()
    tab = visit(report)
    tab.emulate_media(media="print")
    assert listed(tab)[:2] == ["room", "wifi"]
    assert not tab.locator("#controls").is_visible()


def test_markup_in_any_field_stays_text(visit, tmp_path):
    tag = "\"></title></script><img src=x onerror=document.title='run'>"
    aspect, word, holder = (f"{letter}{tag}" for letter in "awh")
    result = review(f"{holder} {word} {aspect}", (aspect, tag, word, holder), meta={tag: tag})
    categories = tmp_path / "themes.csv"
    categories.write_text("term,theme\nbed,<img src=x>\n")
    tab = visit(build(tmp_path, [result], title=tag, group_by=tag, categories=categories))
    tab.locator("#aspect-list summary").click()
    assert quotes(tab) == [result["text"]]
    assert tab.title() == tag
    assert tab.locator("img").count() == 0


def test_a_rendered_link_is_one_line_from_its_expression_to_its_target(visit, tmp_path):
    path = tmp_path / "doc.html"
    path.write_text(spacy_absa.render(annotated_doc()), encoding="utf-8")
    tab = visit(path)
    strokes = [stroke.bounding_box() for stroke in tab.locator(".absa-of-target").all()]
    _, loved, pool = (mark.bounding_box() for mark in tab.locator("mark").all())
    start, end = strokes[0]["x"], strokes[-1]["x"] + strokes[-1]["width"]
    assert loved["x"] < start < loved["x"] + loved["width"]
    assert pool["x"] < end < pool["x"] + pool["width"]
    assert sum(stroke["width"] for stroke in strokes) == pytest.approx(end - start, abs=1)
    assert len({round(stroke["y"]) for stroke in strokes}) == 1
