"""From a corpus to a table, in Chromium."""

from playwright.sync_api import expect

from tests.webapp.runs.memory import PAIRS


def test_a_run_is_started_browsed_evaluated_and_exported(server, open_page, tmp_path):
    memory = tmp_path / "memory.tsv"
    memory.write_text("en\tde\n" + "".join(f"{source}\t{target}\n" for source, target in PAIRS), "utf-8")
    server.run("import_corpus", memory, "--into", "Contracts", "--no-meaning")
    page = open_page(viewport={"width": 390, "height": 800})
    server.take_up_account(page)

    page.goto(f"{server.url}/runs/")
    page.get_by_role("link", name="New run").click()
    page.get_by_label("Inputs to hold out").fill("5")
    page.get_by_label("cov-form").check()
    page.get_by_label("Methods with options").fill("jaccard:size=1")
    page.get_by_role("button", name="Start the run").click()
    page.get_by_text("Export", exact=True).click()
    expect(page.get_by_role("button", name="CSV")).to_be_visible()
    expect(page.locator(".inputs tbody tr")).to_have_count(5)

    page.get_by_label("Compare with").select_option("jaccard 1")
    page.get_by_role("button", name="Show").click()
    expect(page.locator(".notice")).to_contain_text("cov-form is ahead of jaccard 1 on 5 of these inputs")

    page.get_by_role("link", name="Evaluation").click()
    page.get_by_role("button", name="Evaluate").click()
    table = page.locator("#source-coverage")
    recall = table.get_by_role("row", name="cov-form").get_by_role("link").nth(2)
    expect(recall).to_have_text("100.0")
    expect(page.get_by_role("img", name="Source recall against examples")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    with page.expect_download() as download:
        table.get_by_role("link", name="LaTeX").click()
    assert "cov-form &" in download.value.path().read_text("utf-8")

    recall.click()
    page.locator(".inputs a").first.click()
    expect(page.locator(".map-canvas svg")).to_have_count(2)
