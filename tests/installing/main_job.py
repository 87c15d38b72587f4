"""What a new user does first, over HTTP: take up the account, load the sample, and search it."""

import json
import re
import subprocess
import time
from contextlib import contextmanager
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psutil
from lxml import html

PASSWORD = "linen and indigo"


@contextmanager
def serving(*quiltwork, **options):
    """Yields the first owner's link."""
    command = [*quiltwork, "serve", "--port", "0"]
    with psutil.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **options) as server:
        try:
            links = (re.search(r"http\S+/welcome/\S+", line) for line in server.stdout)
            yield next(filter(None, links))[0]
        finally:
            workers = server.children()
            server.terminate()
            psutil.wait_procs([server, *workers], timeout=30)


class Browser:
    def __init__(self, address):
        self.address, self.cookies = address, HTTPCookieProcessor()
        self.opener = build_opener(self.cookies, ProxyHandler({}))

    def get(self, path, body=None, **headers):
        """Any status but 200, after redirects, raises."""
        with self.opener.open(Request(urljoin(self.address, path), body, headers), timeout=600) as response:
            return response.read()

    def post(self, path, body, kind):
        token = next(cookie.value for cookie in self.cookies.cookiejar if "csrf" in cookie.name)
        return self.get(path, body.encode(), **{"X-CSRFToken": token, "Content-Type": kind})

    def submit(self, path, **fields):
        return html.fromstring(self.post(path, urlencode(fields), "application/x-www-form-urlencoded"))

    def api(self, path, **body):
        url = f"/api/v1/{path}"
        return json.loads(self.post(url, json.dumps(body), "application/json") if body else self.get(url))

    def wait_for_jobs(self, awaited):
        deadline = time.monotonic() + 900
        while True:
            jobs = [job for job in self.api("jobs/")["results"] if job["kind"] in awaited]
            assert not (failed := [job for job in jobs if job["state"] in ("failed", "cancelled")]), failed
            if {job["kind"] for job in jobs} == awaited and all(job["state"] == "done" for job in jobs):
                return
            assert time.monotonic() < deadline, jobs
            time.sleep(0.5)


def do_main_job(link, assets, meaning):
    """`assets` has the content of each static file, by its address."""
    browser = Browser(link)
    browser.get(link)
    home = browser.submit(link, username="owner", password1=PASSWORD, password2=PASSWORD)
    assert "Load the sample" in home.text_content()
    for address, content in assets.items():
        assert browser.get(address) == content, address
    # Those of the dependencies too.
    for page in home, html.fromstring(browser.get("/api/docs/")):
        addresses = page.xpath("//script/@src | //link/@href")
        assert addresses
        assert all(browser.get(urljoin("/api/docs/", address)) for address in addresses)

    browser.submit("/sample/load/")
    browser.wait_for_jobs({"import_corpus", "import_rules", "learn", *["embed"] * meaning})
    corpus = browser.api("corpora/")["results"][0]["id"]

    def best(text):
        return browser.api(f"corpora/{corpus}/match/", text=text)["matches"][0]

    assert best("Turn off the device before you clean the water tank.")["kind"] == "paraphrase"
    # These two need the languages' word lists.
    assert "negation" in best("The glass jug is not suitable for the dishwasher.")["warnings"]
    assert "3.480,50" in best("Please transfer 3,480.50 euros to our account within 10 days.")["repaired"]
    sentence = "A tiny puppy is sleeping beside the snowman in front of the bakery early in the morning."
    page = browser.submit("/", text=sentence, corpora=corpus)
    assert "snowman" in page.xpath("//coverage-map")[0].text_content()
    if meaning:
        covering = browser.api(f"corpora/{corpus}/cover/", text=sentence)
        assert "meaning" in {span["kind"] for example in covering["examples"] for span in example["spans"]}
