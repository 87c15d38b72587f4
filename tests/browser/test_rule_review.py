"""A table imported in the browser, reviewed by keyboard, and found again through the filters."""

from playwright.sync_api import expect

# Each pair of words stands in as many pairs of sentences as the number says, which orders the review.
PAIRS = [("buyer", "purchaser", 3), ("parcel", "package", 2), ("lorry", "truck", 1)]
FRAMES = ["Tomorrow {} arrives early", "We saw one {} there", "Has your {} been found"]


def test_verdicts_by_keyboard_are_stored_and_can_be_undone(server, open_page, tmp_path):
    sentences, table = tmp_path / "sentences.txt", tmp_path / "terms.tsv"
    lines = [frame.format(word) for *words, uses in PAIRS for word in words for frame in FRAMES[:uses]]
    sentences.write_text("\n".join(lines))
    table.write_text("".join(f"{word}\t{other}\n" for word, other, _ in PAIRS))
    server.run("import_corpus", sentences, "--into", "Notes", "--source-lang", "en", "--no-meaning")
    page = open_page()
    server.take_up_account(page)

    page.get_by_role("link", name="Paraphrases").click()
    page.get_by_role("link", name="Import a table").click()
    page.get_by_label("File").set_input_files(table)
    page.get_by_label("Notes").check()
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="Review").click()
    rows = page.locator("#review > li")
    expect(rows).to_contain_text(["buyer", "parcel", "lorry"])
    expect(rows.first).to_be_focused()

    page.keyboard.press("e")
    expect(rows.first).to_contain_text("One word for another")
    # With no pause, so that the undo comes before the answer to the verdict that it takes back.
    page.keyboard.type("ynyu")
    expect(rows.last).to_be_focused()
    expect(rows.locator(".badge")).to_have_text(["Approved", "Off"])

    page.get_by_role("link", name="Next rules").click()
    expect(rows).to_have_count(1)
    expect(rows).to_contain_text("lorry")

    page.get_by_role("link", name="Rules", exact=True).click()
    page.get_by_label("State").select_option("off")
    expect(page.locator(".rule-row summary > :first-child")).to_have_text(
        ["parcel → package Off", "package → parcel Off"]
    )
    page.get_by_label("Words").fill("lorry")
    expect(page.get_by_role("heading", name="No rule fits")).to_be_visible()
