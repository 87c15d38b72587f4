"""A translator's keys in Chromium, and Weblate's requests, against a real server."""

import json
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

import polib
import pytest
from playwright.sync_api import expect

MEMORY = """en\tde
Open the lid.\tÖffnen Sie den Deckel.
The lid is safe to open\tDer Deckel kann geöffnet werden
Files on/off: %s\tDateien an/aus: %s
"""


@pytest.fixture(scope="module")
def account(server, browser, tmp_path_factory):
    (memory := tmp_path_factory.mktemp("review") / "memory.tsv").write_text(MEMORY, encoding="utf-8")
    server.run("import_corpus", memory, "--into", "Manuals", "--no-meaning")
    with browser.new_context() as context:
        server.take_up_account(context.new_page())
        return context.storage_state()


@pytest.fixture
def review(server, account, open_page):
    def start(*sources, **settings):
        page = open_page(storage_state=account, **settings)
        page.goto(f"{server.url}/translate/new/")
        catalogue = "".join(f'msgid "{source}"\nmsgstr ""\n\n' for source in sources)
        page.set_input_files(
            "[name=file]", {"name": "a.po", "mimeType": "text/plain", "buffer": catalogue.encode()}
        )
        page.get_by_role("button", name="Analyse").click()
        expect(page.locator(".bands")).to_be_visible()
        page.get_by_role("link", name="Open the segments").click()
        expect(page.locator("#help .result")).to_be_visible()
        return page

    return start


def field(page, number):
    return page.get_by_label(f"Translation of segment {number}", exact=True)


def state(page, number):
    return page.locator(f"[data-number='{number}'] .state")


def test_a_document_is_reviewed_by_keyboard_and_each_segment_helps_the_next(review):
    page = review("Open the lid.", "The lid is not safe to open", "Shake it well", "Shake it very well")
    expect(field(page, 2)).to_be_focused()
    expect(page.locator("#help")).to_contain_text("the negation differs")
    expect(page.locator("#help coverage-map")).to_be_visible()
    page.keyboard.press("Control+1")
    expect(field(page, 2)).to_have_value("Der Deckel kann geöffnet werden")
    page.keyboard.type(" nicht")
    page.keyboard.press("Control+Enter")
    expect(field(page, 3)).to_be_focused()
    page.keyboard.type("Gut schütteln")
    page.keyboard.press("Control+Enter")
    expect(field(page, 4)).to_be_focused()
    page.keyboard.press("Control+1")
    expect(field(page, 4)).to_have_value("Gut schütteln")
    expect(page.locator(".done")).to_contain_text("3 of 4 translated")

    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert [(entry.msgstr, entry.fuzzy) for entry in polib.pofile(download.value.path())] == [
        ("Öffnen Sie den Deckel.", False),
        ("Der Deckel kann geöffnet werden nicht", False),
        ("Gut schütteln", False),
        ("Gut schütteln", True),
    ]

    page.locator("[data-number='1'] .source").evaluate(
        "e => getSelection().setBaseAndExtent(e.firstChild, 0, e.firstChild, 8)"
    )
    page.keyboard.press("Control+k")
    expect(page.get_by_role("dialog")).to_contain_text("1 segment with “Open the”")


def test_a_failed_save_is_shown_holds_the_page_and_goes_through_later(review):
    page = review("Zip", "Zap")
    expect(page.locator("#help coverage-map")).to_be_visible()  # Or its request fails too, and says so.
    page.context.set_offline(True)
    page.keyboard.type("Reißverschluss")
    page.keyboard.press("Control+Enter")
    expect(state(page, 1)).to_have_text("not saved")
    expect(page.locator("#unsaved")).to_be_visible()
    page.get_by_role("link", name="Analysis").click()
    expect(page.locator("#toast")).to_contain_text("not saved yet")
    page.context.set_offline(False)
    expect(state(page, 1)).to_have_text("confirmed")
    expect(page.locator("#unsaved")).to_be_hidden()
    page.reload()
    expect(field(page, 1)).to_have_value("Reißverschluss")


def test_a_save_is_tried_again_until_the_server_answers(review):
    page = review("Zep")
    page.route("**/segments/**", lambda route: route.abort(), times=1)
    page.keyboard.type("Zepp")
    page.keyboard.press("Control+Enter")
    expect(state(page, 1)).to_have_text("not saved")
    expect(state(page, 1)).to_have_text("confirmed")


def test_a_change_from_another_tab_is_shown_before_it_is_overwritten(review):
    page = review("Zop", "Zup")
    other = page.context.new_page()
    other.goto(page.url)
    field(other, 1).fill("Theirs")
    expect(state(other, 1)).to_have_text("draft")
    field(page, 1).fill("Mine")
    page.keyboard.press("Alt+ArrowDown")
    expect(page.locator("[data-number='1'] .problem")).to_contain_text("It now reads: “Theirs”")
    page.get_by_role("button", name="Try again").click()
    expect(state(page, 1)).to_have_text("draft")
    other.reload()
    expect(field(other, 1)).to_have_value("Mine")


def test_the_keys_cross_the_edge_of_the_window_on_a_phone(review):
    page = review(*(f"Row {number}" for number in range(120)), viewport={"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    field(page, 50).fill("Fünfzig")
    page.keyboard.press("Alt+ArrowDown")
    expect(field(page, 51)).to_be_focused()
    expect(field(page, 50)).to_have_value("Fünfzig")
    for _ in range(3):
        page.keyboard.press("Alt+ArrowUp")
    expect(field(page, 48)).to_be_focused()


def test_the_address_from_the_page_answers_weblates_requests(server, account, open_page):
    page = open_page(storage_state=account)
    page.goto(f"{server.url}/translate/tools/")
    page.get_by_label("Name").fill("Weblate")
    page.get_by_label("Manuals").check()
    page.get_by_role("button", name="Make an address").click()
    base = page.locator(".secret code").inner_text().rstrip("/")

    def get(*parts):
        url = "/".join([base, *(quote(part[:500].replace("\r", " "), safe="") for part in parts)])
        with build_opener(ProxyHandler({})).open(url) as response:
            return json.load(response)

    assert get("languages", "") == {"sourceLanguages": ["en"], "targetLanguages": ["de"]}
    assert get("en", "de", "unit", "test") == get("en", "pt_br", "unit", "../50%? #" * 99) == []
    for text, quality in [("Files on/off: %s", 100), ("Files\r\non/off: [X14X]", 99)]:
        [found] = get("en", "de", "unit", text)
        assert (found["source"], found["target"], found["quality"]) == (
            "Files on/off: %s",
            "Dateien an/aus: %s",
            quality,
        )
    assert base.rpartition("/")[2] not in server.log.read_text()
