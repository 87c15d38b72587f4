"""Every page passes axe-core in light and dark, fits a phone, and leaves the console clean."""

import json

import pytest
from django.urls import get_resolver, resolve

from tests.browser import tour
from tests.browser.audit import Audit
from tests.browser.conftest import PATIENCE

# Routes that answer with a file, JSON, nothing, or a page that the tour meets under another route.
WITHOUT_A_PAGE = {
    "": "health health-ready logout api-schema",
    "search:": "train-fasttext unshare",
    "projects:": "switch change invite revoke-invitation member reset-member revoke-token",
    "corpora:": "word-vectors resume export delete-segment",
    "paraphrases:": "choose export",
    "jobs:": "cancel",
    "samples:": "load",
    "runs:": "export cancel resume",
    "evaluation:": "export",
    "judgments:": "add-link revoke-link export export-judged",
    "writing:": "delete check save open",
    "translating:": "work report download revoke amagama",
}


def routes(patterns, path="", namespace=""):
    for each in patterns:
        if hasattr(each, "url_patterns"):
            inner = f"{each.namespace}:" if each.namespace else namespace
            yield from routes(each.url_patterns, path + str(each.pattern), inner)
        elif not (path + str(each.pattern)).startswith("api/v1/"):
            yield f"{namespace}{each.name}"


@pytest.fixture(scope="module")
def server_variables():
    """A job that no worker holds stays on show as running."""
    return {"QUILTWORK_PATIENCE": "3600"}


@pytest.fixture(scope="module")
def toured(server, browser):
    audit = Audit(browser, server.url)
    audit.page.set_default_timeout(PATIENCE)
    audit.visit(server.welcome_link)
    server.take_up_account(audit.page)
    tour.empty_project(audit)
    printed = server.run("shell", "--command", "from tests.browser.staging import stage; stage()")
    made = json.loads(printed.splitlines()[-1])
    for stop in tour.STOPS:
        stop(audit, made)
    audit.page.close()
    return audit


def test_no_page_has_a_fault(toured):
    assert not toured.faults, "\n".join(toured.faults)


def test_the_tour_visits_every_route_that_has_a_page(toured):
    exempt = {app + name for app, names in WITHOUT_A_PAGE.items() for name in names.split()}
    visited = {resolve(path).view_name for path in toured.paths}
    assert set(routes(get_resolver().url_patterns)) - visited == exempt


def test_the_audit_finds_each_kind_of_fault(server, browser):
    audit = Audit(browser, server.url)
    audit.page.goto("/login/")
    faulty = '<img src="/static/images/logo.svg" width="600"><p style="color: red">Inline style</p>'
    audit.page.locator("main").evaluate("(main, html) => main.insertAdjacentHTML('beforeend', html)", faulty)
    audit.check()
    for fault in "image-alt (critical) in dark", "scrolls sideways at 390 px", "Content Security Policy":
        assert fault in " ".join(audit.faults)
