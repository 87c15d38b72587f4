"""The coverage map's drawing and interactions, on memories small enough to know every answer."""

import re

import pytest
from lxml import etree
from playwright.sync_api import expect

MEMORIES = {
    ("en", "de"): [
        ("A red car stops here", "Ein rotes Auto hält hier"),
        ("Dogs wait at the gate", "Hunde warten am Tor"),
        ("Nobody was seen at the gate all through last night", "Niemand wurde nachts am Tor gesehen"),
        ("Close the window", "Fenster schließen"),
    ],
    ("ar", "en"): [("احفظ الملف الآن", "Save the file now"), ("يعمل على نظام Windows", "It runs on Windows")],
    ("zh", "en"): [("请先保存文件", "Save the file first"), ("然后关闭程序", "Then close the program")],
}
SENTENCE = "🙂 A red car stops at the gate 42"
LIT = re.compile(r"\blit\b")


@pytest.fixture(scope="module")
def account(server, browser, tmp_path_factory):
    for (source, target), pairs in MEMORIES.items():
        file = tmp_path_factory.mktemp("memory") / "pairs.tsv"
        file.write_text("".join(f"{a}\t{b}\n" for a, b in [(source, target), *pairs]), encoding="utf-8")
        server.run("import_corpus", file, "--into", f"{source} memory", "--no-meaning")
    page = browser.new_page()
    server.take_up_account(page)
    return page.context.storage_state()


@pytest.fixture
def search(server, account, open_page):
    def run(text=SENTENCE, language="en", compare="", width=1200):
        page = open_page(storage_state=account, viewport={"width": width, "height": 800})
        page.goto(server.url)
        for chip in page.locator(".chip").all():
            chip.locator("input").set_checked(f"{language} memory" in chip.inner_text())
        page.get_by_text("Methods and options").click()
        page.locator("[name='cover.method']").select_option("cov-form")
        page.get_by_label("Compare with").select_option(compare)
        page.get_by_label("Sentence or paragraph").fill(text)
        page.get_by_label("Sentence or paragraph").press("Enter")
        page.locator(".map-canvas svg").first.wait_for()
        return page

    return run


def word(page, text):
    return page.locator(f".word[data-phrase='{text}']")


def bar(page, text):
    return page.locator(f".bar:not(.secondary)[data-phrase='{text}']")


def example(page, text):
    return page.locator(".example", has_text=text)


def phrases(page, selector):
    return page.locator(selector).evaluate_all("all => all.map(each => each.dataset.phrase)")


def edges(locator):
    box = locator.first.bounding_box()
    return box["x"], box["x"] + box["width"]


@pytest.mark.parametrize(
    ("language", "text", "phrase", "leftmost", "rightmost"),
    [
        ("en", SENTENCE, "at the gate", "at", "gate"),
        ("ar", "احفظ الملف على نظام Windows", "على نظام Windows", "Windows", "على"),
        ("zh", "🙂保存文件后关闭程序", "关闭程序", "关闭", "程序"),
    ],
)
def test_a_bar_lies_under_its_words_in_any_script(search, language, text, phrase, leftmost, rightmost):
    page = search(text, language)
    expected = edges(word(page, leftmost).locator("text"))[0], edges(word(page, rightmost).locator("text"))[1]
    assert edges(bar(page, phrase)) == pytest.approx(expected, abs=6)


def test_pointing_lights_a_parts_partners_and_nothing_else(search):
    page = search()
    word(page, "red").hover()
    assert phrases(page, ".bar.lit") == ["A red car stops"]
    assert page.locator(".example.lit [data-side=source] mark.lit").all_inner_texts() == ["A red car stops"]
    example(page, "Dogs").locator(".switch").hover()
    assert phrases(page, ".word.lit") == ["at", "the", "gate"]
    page.locator("h2").first.hover()
    assert page.locator(".lit").count() == 0


def test_switching_an_example_off_shows_what_only_it_covered(search):
    page = search()
    example(page, "Dogs").get_by_role("checkbox").uncheck()
    assert (phrases(page, ".lost"), phrases(page, ".uncovered")) == (["at", "the", "gate"], ["42"])
    assert "nothing covers" in page.locator(".map-loss").inner_text()
    example(page, "Dogs").get_by_role("checkbox").check()
    assert phrases(page, ".lost") == []


def test_the_keyboard_reaches_words_bars_and_the_concordance(search):
    page = search()
    page.get_by_role("button", name="Save as SVG").focus()
    for key in ["Tab", "End", "ArrowLeft"]:
        page.keyboard.press(key)
    expect(word(page, "gate")).to_be_focused()
    expect(example(page, "Dogs")).to_have_class(LIT)
    page.keyboard.press("Enter")
    expect(page.locator("dialog [lang=en] mark")).to_have_text(["gate", "gate"])
    page.keyboard.press("Escape")
    expect(word(page, "gate")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator(".bar").first).to_be_focused()


def test_an_uncovered_word_opens_a_concordance_that_can_search_translations(search):
    page = search()
    word(page, "42").click()
    expect(page.locator("dialog")).to_contain_text("does not occur")
    page.get_by_label("Phrase").fill("Tor")
    page.get_by_label("Side to search").select_option("target")
    expect(page.locator("dialog [lang=de] mark")).to_have_text(["Tor", "Tor"])


def test_rejecting_and_pinning_choose_the_rest_again(search):
    page = search()
    example(page, "Dogs").get_by_role("button", name="Reject").click()
    example(page, "Nobody").get_by_role("button", name="Pin").click()
    expect(page.get_by_role("button", name="Pinned")).to_be_focused()
    page.get_by_role("button", name="Allow it again").click()
    expect(page.get_by_text("rejected example")).to_have_count(0)
    assert example(page, "Nobody").count() == 1
    page.get_by_role("button", name="Pinned").click()
    expect(example(page, "Dogs")).to_be_visible()


def test_two_methods_stand_side_by_side_and_a_shared_link_shows_them_as_they_were(search):
    page = search(compare="bm25")
    left, right = page.locator("coverage-map").all()
    assert edges(left)[1] < edges(right)[0]
    example(left, "Dogs").get_by_role("button", name="Reject").click()
    expect(example(left, "Dogs")).to_have_count(0)
    seen = page.locator("[data-side]").all_inner_texts()
    page.get_by_role("button", name="Share this result").click()
    page.locator(".share-link a").click()
    expect(page.get_by_role("heading", name="Shared result")).to_be_visible()
    expect(page.locator(".map-canvas svg")).to_have_count(2)
    assert page.locator("[data-side]").all_inner_texts() == seen


def test_the_saved_figure_needs_no_stylesheet_and_is_light_even_in_dark_mode(search):
    page = search()
    page.emulate_media(color_scheme="dark")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as SVG").click()
    figure = etree.parse(download.value.path())
    fills = {text.text: text.get("fill") for text in figure.iterfind(".//{*}text")}
    assert {"stops", "Hunde", "meaning"} <= fills.keys()
    assert max(map(int, re.findall(r"\d+", fills["stops"]))) < 80
    assert figure.xpath("//@class | //@style") == []


def test_the_examples_are_copied_as_a_prompt(search):
    page = search()
    page.get_by_role("button", name="Copy as a prompt").click()
    expect(page.locator("#toast")).to_have_text("Copied.")
    assert "Hunde warten am Tor\n" in page.evaluate("navigator.clipboard.readText()")


def test_sixty_words_wrap_on_a_phone_and_a_line_has_only_its_own_lanes(search):
    page = search("a red car stops " * 8 + "at the gate " * 10, width=360)
    lines = {round(each.bounding_box()["y"]) for each in page.locator(".word").all()}
    assert len(lines) >= 8
    assert page.locator(".lane").count() <= len(lines) + 1
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_later_sentences_are_searched_when_they_are_scrolled_to(search):
    page = search("A red car stops. Close the window.")
    page.get_by_text("Sentence 2 of 2").scroll_into_view_if_needed()
    page.keyboard.press("Tab")
    page.mouse.wheel(0, 2000)
    expect(page.locator(".result").nth(1).locator(".match")).to_contain_text("Fenster schließen")


def test_ticking_a_corpus_unticks_those_of_another_source_language(search):
    page = search()
    page.get_by_label("zh memory").check()
    expect(page.locator(".chip:has(:checked) bdi")).to_have_text(["zh memory"])
