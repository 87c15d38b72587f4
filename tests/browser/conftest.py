"""A real `quiltwork serve` on a data folder of its own, and Chromium: the PATH's, or else Playwright's."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

# The first search of a process may have to compile kernels and load the sentence model.
PATIENCE = 180_000
COMMAND = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]


@dataclass
class Server:
    environment: dict[str, str]
    log: Path
    welcome_link: str
    url: str

    def run(self, *arguments):
        return subprocess.check_output([*COMMAND, *map(str, arguments)], env=self.environment, text=True)

    def take_up_account(self, page):
        page.goto(self.welcome_link)
        page.locator("[name=username]").fill("ada")
        for field in page.locator("[type=password]").all():
            field.fill("a long pass phrase")
        page.get_by_role("button", name="Start").click()
        page.wait_for_url(f"{self.url}/")


@pytest.fixture(scope="module")
def server_variables():
    return {}


@pytest.fixture(scope="module")
def server(tmp_path_factory, server_variables):
    folder = tmp_path_factory.mktemp("server")
    shared_services = ("DATABASE_URL", "REDIS_URL", "QUILTWORK_URL")
    environment = {name: value for name, value in os.environ.items() if name not in shared_services}
    environment |= {"QUILTWORK_HOME": str(folder / "home"), **server_variables}
    log, serve = folder / "log", [*COMMAND, "serve", "--port", "0"]
    with (
        log.open("w") as errors,
        subprocess.Popen(serve, env=environment, stdout=subprocess.PIPE, stderr=errors, text=True) as process,
    ):
        try:
            links = (re.search(r"(http://[^/]+)/welcome/\S+", line) for line in process.stdout)
            link = next(filter(None, links), None)
            assert link, log.read_text()
            yield Server(environment, log, link[0], link[1])
        finally:
            process.terminate()


# Playwright keeps an event loop running, beside which Django refuses queries. So it ends with each module.
@pytest.fixture(scope="module")
def browser():
    executable = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def open_page(browser):
    """Opens pages that must end with no script error and no breach of the content security policy."""
    contexts, faults = [], []

    def open_(**settings):
        contexts.append(browser.new_context(permissions=["clipboard-read", "clipboard-write"], **settings))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        return page

    yield open_
    for context in contexts:
        context.close()
    assert faults == []
