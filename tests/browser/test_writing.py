"""The editor in Chromium, from uploading papers to accepting a suggestion."""

from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from tests.field import STRIKING, sentences
from tests.papers import two_column_pdf

SOUND = "The parser depends on the size of the speech data."
FAULTY = SOUND.replace(" on ", " of ")


@pytest.fixture(scope="module")
def signed_in(server, browser):
    """The browser's state once the owner has uploaded four papers in two columns."""
    page = browser.new_page()
    page.set_default_timeout(180_000)
    server.take_up_account(page)
    page.goto(f"{server.url}/write/")
    page.get_by_role("link", name="Import papers").click()
    written = sentences()
    files = []
    for number, own in enumerate([written[:200], written[200:400], written[400:590], written[590:]]):
        paragraphs = [" ".join(own[start : start + 5]) for start in range(0, len(own), 5)]
        pdf = two_column_pdf(paragraphs, title=f"Study {number}", authors="First Author", year=2020)
        files.append({"name": f"{number}.pdf", "mimeType": "application/pdf", "buffer": pdf})
    page.locator("[name=file]").set_input_files(files)
    page.locator("main [name=name]").fill("Papers")
    page.locator("[name=source_language]").fill("en")
    page.locator("[name=meaning]").uncheck()
    page.get_by_role("button", name="Import", exact=True).click()
    page.wait_for_url("**/corpora/*/")
    yield page.context.storage_state()
    page.context.close()


@pytest.fixture
def page(server, signed_in, open_page):
    page = open_page(storage_state=signed_in)
    page.goto(f"{server.url}/write/")
    return page


@pytest.fixture
def draft(page):
    return page.get_by_role("textbox", name="Draft")


def test_one_key_accepts_a_suggestion_and_undo_takes_it_back(page, draft):
    opening = "We 😀 apply $x. Y$ to news, cf. Fig. 2 and Liu et al. Here.\n"
    draft.fill(opening + FAULTY)
    expect(page.locator(".remark summary").first).to_contain_text("depends on")
    expect(page.locator(".example .source").first).to_contain_text("Author, 2020 · Study")
    expect(page.locator("#tally")).to_contain_text("remark")
    assert page.locator(".backdrop p > span").all_text_contents() == [opening, FAULTY + "\n"]
    page.keyboard.press("Shift+F8")
    expect(page.locator(".offer button").first).to_contain_text("on")
    page.keyboard.press("Tab")
    expect(draft).to_have_value(opening + SOUND)
    page.keyboard.press("Control+z")
    expect(draft).to_have_value(opening + FAULTY)
    page.get_by_role("button", name="Use on").click()
    expect(draft).to_have_value(opening + SOUND)


def test_borrowing_offers_its_citation(page, draft):
    draft.fill(STRIKING)
    page.get_by_role("button", name="Cite it").click()
    expect(draft).to_have_value(STRIKING.replace(".", " (Author, 2020)."))


def test_a_draft_survives_a_reload_and_is_stored_only_when_saved(server, page, draft):
    draft.fill(SOUND)
    page.reload()
    expect(draft).to_have_value(SOUND)
    assert "No saved drafts" in page.request.get(f"{server.url}/write/drafts/").text()
    page.keyboard.press("Control+s")
    expect(page.locator("#kept")).to_have_text("Saved.")
    assert SOUND in page.request.get(f"{server.url}/write/drafts/").text()
    draft.fill("Changed.")
    page.reload()
    expect(draft).to_have_value("Changed.")


def test_a_keystroke_in_a_long_draft_touches_one_sentence(page, draft):
    written = sentences(1200)
    text = "\n\n".join(" ".join(written[start : start + 8]) for start in range(0, 1200, 8))
    assert len(text.split()) > 10_000
    page.locator("[name=file]").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": text.encode()}
    )
    expect(page.locator("#tally")).to_contain_text(f"{len(text.split()):,} words")
    expect(page.locator("#tally")).to_contain_text("remark")
    assert draft.evaluate("field => field.scrollHeight - field.clientHeight") == 0
    asked = []
    page.on("request", lambda request: asked.append(parse_qs(request.post_data or "")))
    page.evaluate("""() => {
        window.touched = new Set();
        new MutationObserver((changes) => changes.forEach(({ target }) => touched.add(target)))
            .observe(document.querySelector(".backdrop"), { childList: true, subtree: true });
    }""")
    draft.evaluate("field => field.setSelectionRange(1, 1)")
    page.keyboard.type("x")
    expect(page.locator(".backdrop .unseen").first).to_contain_text("x")
    changed = f"{written[0][0]}x{written[0][1:]}"
    assert [body["sentences"] for body in asked if "sentences" in body] == [[changed]]
    assert page.evaluate("touched.size") == 1


def test_a_late_reply_never_overwrites_a_newer_one(page, draft):
    held = []

    def hold(route):
        if "depends+of" in route.request.post_data:
            held.append(route)
        else:
            route.continue_()

    page.route("**/write/sentence/", hold)
    page.route("**/write/check/", hold)
    draft.fill(FAULTY)
    while len(held) < 2:
        page.wait_for_timeout(50)
    draft.fill(SOUND.replace("parser", "quaternion"))
    expect(page.locator("coverage-map .word").nth(1)).to_contain_text("quaternion")
    for route in held:
        route.continue_()
    expect(page.locator(".backdrop .unseen")).to_have_text("quaternion")
    expect(page.locator("coverage-map .word").nth(1)).to_contain_text("quaternion")
    assert page.locator(".backdrop .odd, .remark").count() == 0


def test_phrase_search_opens_from_the_editor_and_sorts_its_concordance(page, draft):
    draft.fill("focus on")
    draft.select_text()
    page.keyboard.press("Control+k")
    expect(page.locator(".phrase-list button")).to_have_text(["focus on"])
    page.get_by_role("textbox", name="Pattern").fill("results [show demonstrate]")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="results show").click()
    expect(page.locator(".concordance-header")).to_contain_text("results show")
    page.get_by_role("button", name="words after").click()
    expect(page.locator("#order-right")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".keyword-line summary").first).to_contain_text("show that the decoder")
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(".keyword-line").nth(20)).to_contain_text("results show")


def test_a_paragraph_that_wraps_differently_under_its_marks_shifts_no_later_marks(page, draft):
    draft.fill(f"{FAULTY}\n\n{FAULTY}")
    marks = page.locator(".backdrop .odd")
    expect(marks).to_have_count(2)
    place = marks.last.bounding_box()
    marks.first.evaluate("mark => mark.style.letterSpacing = '400px'")
    assert marks.last.bounding_box() == place


def test_paragraphs_pasted_from_word_are_laid_out_one_by_one_but_wrapped_lines_stay_together(page, draft):
    long_line, wrapped = " ".join([SOUND] * 4) + "\n", "It follows Liu et al.\nClosely, too.\n"
    draft.fill(long_line * 2 + wrapped)
    assert page.locator(".backdrop p").all_text_contents() == [long_line, long_line, wrapped + "\n"]
