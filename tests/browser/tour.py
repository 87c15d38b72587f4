"""A walk through every page, and through the states that scripts add to them."""

import re

from tests.webapp.everywhere.furnishing import PASSWORD

PROGRESS = re.compile("/progress/")
LISTS = """
    / /translate/ /translate/tools/ /write/ /write/drafts/ /runs/ /runs/new/ /studies/ /studies/new/
    /judgments/ /corpora/ /paraphrases/ /jobs/ /shared/ /tokens/
"""
PAGES = """
    /jobs/{job}/ /sample/ /shared/{shared}/ /jobs/{failed_job}/ /status/
    /account/ /project/ /projects/new/ /projects/{project}/delete/ /members/{member}/remove/
    /corpora/import/ /corpora/import/{pending}/ /corpora/{memory}/ /corpora/{memory}/import/
    /corpora/{memory}/upkeep/?check=conflicts /corpora/{memory}/settings/ /corpora/{memory}/delete/
    /corpora/{memory}/uploads/{upload}/undo/
    /paraphrases/new/ /paraphrases/import/ /paraphrases/{rules}/settings/ /paraphrases/{rules}/delete/
    /paraphrases/{rules}/review/ /paraphrases/{rules}/rules/new/
    /runs/import/ /runs/{run}/?method=dp&compare=plain /runs/{run}/signature/ /runs/{run}/add/
    /runs/{run}/inputs/1/?method=dp&method=cov-form&method=jaccard /runs/{run}/delete/
    /studies/{study}/ /studies/{study}/annotators/1/ /studies/{study}/results/ /studies/{study}/settings/
    /studies/{unanswered_study}/results/ /studies/{unanswered_study}/delete/ /judgments/{judgment}/
    /write/phrases/ /translate/new/ /translate/{document}/ /translate/{document}/settings/
    /translate/{document}/delete/
"""


def press(audit, name, awaited="main", within="body"):
    audit.page.locator(within).get_by_role("button", name=name).first.click()
    audit.check(awaited)


def unfold(audit, words, awaited):
    audit.page.locator("summary", has_text=words).first.click()
    audit.check(awaited)


def empty_project(audit):
    for path in LISTS.split():
        audit.visit(path)
    audit.visit("/nowhere/", 404)


def plain_pages(audit, made):
    for path in (PAGES + LISTS).split():
        audit.visit(path.format(**made))
    unfold(audit, "Manuals", ".menu-items")
    audit.page.goto("/api/docs/")
    audit.page.locator(".opblock-summary-control", has_text="match").first.click()
    audit.check(".responses-table")


def searching(audit, made):
    page = audit.page
    page.goto(f"/?corpus={made['memory']}")
    page.get_by_text("Methods and options").click()
    page.locator("[name='match.method']").select_option("dp")
    page.get_by_label("Sentence or paragraph").fill("The purchaser pays the fee within 6 days.")
    page.get_by_role("button", name="Search", exact=True).click()
    page.locator(".rule summary").first.click()
    page.get_by_text("Lattice and table").first.click()
    page.get_by_role("button", name="Share this result").click()
    page.locator(".share-link a").wait_for()
    press(audit, "Pin", ".example [aria-pressed=true]")
    page.locator(".switch input").last.uncheck()
    page.locator(".example").first.get_by_role("button", name="Judge").click()
    press(audit, "4", ".said li", within=".example")
    page.locator(".bar").first.press("Enter")
    audit.check("dialog .line")


def editing(audit, made):
    page = audit.page
    page.goto(f"/corpora/{made['memory']}/segments/")
    page.get_by_role("button", name="Edit").first.click()
    page.get_by_role("button", name="Cancel").click()
    press(audit, "Add a segment", ".editing")
    page.goto(f"/paraphrases/{made['rules']}/")
    page.get_by_role("button", name="Switch off").last.click()
    page.locator(".rule-row.off").wait_for()
    unfold(audit, "purchaser", ".evidence .facts")
    page.get_by_role("link", name="Edit").first.click()
    audit.check("form.narrow")


def researching(audit, made):
    page = audit.page
    with page.expect_response(PROGRESS):
        audit.visit(f"/runs/{made['busy_run']}/")
    with page.expect_response(PROGRESS):
        page.goto("/jobs/")
    audit.visit(f"/runs/{made['run']}/evaluation/")
    page.locator(".findings a").first.click()
    audit.check(".inputs")
    for study in made["studies"]:
        page.goto(f"/studies/{study}/preview/")
        press(audit, "I agree", "#task .card")
    page.goto(f"/studies/{made['unanswered_study']}/")
    page.goto(page.locator(".study-link code").inner_text())
    audit.check("#welcome")
    page.get_by_role("button", name="I agree").click()
    press(audit, "Pause", "#paused")


def writing(audit, made):
    page = audit.page
    page.goto(f"/write/drafts/{made['draft']}/")
    page.get_by_label("Draft", exact=True).fill("The results ??? that the buyer pays.")
    page.locator(".backdrop .odd").wait_for()
    page.keyboard.press("F8")
    page.locator(".offer button").first.wait_for()
    audit.check("#advice:not([inert]) .map-canvas svg")
    page.keyboard.press("Control+k")
    page.get_by_label("Pattern").fill("the ?")
    page.keyboard.press("Enter")
    press(audit, "words after", "#order-right[aria-pressed=true]")


def translating(audit, made):
    page = audit.page
    page.goto(f"/translate/{made['document']}/review/")
    page.locator("#help .map-canvas svg").wait_for()
    with page.expect_response(PROGRESS):
        page.keyboard.type("Ja")
    unfold(audit, "Keys", ".review-keys dl")


def accounts(audit, made):
    page = audit.page
    page.goto("/tokens/")
    page.get_by_label("What is it for?").fill("Script")
    press(audit, "Make a token", ".secret")
    page.context.clear_cookies()
    for path in f"/join/{made['invitation']}/", made["reset"]:
        audit.visit(path)
    page.goto("/login/")
    page.get_by_label("Username").fill(made["viewer"])
    page.get_by_label("Password").fill("not this one")
    press(audit, "Sign in", "[role=alert]")
    page.get_by_label("Password").fill(PASSWORD)
    press(audit, "Sign in", ".account")
    audit.visit("/account/close/")
    audit.visit(f"/corpora/{made['memory']}/delete/", 403)


STOPS = [plain_pages, searching, editing, researching, writing, translating, accounts]
