"""What people and their programs do with a server, over HTTP."""

import json
import re
import threading
import time
from uuid import uuid4

import requests

from tests.deployment.services import wait_until

ACTIVE = "queued", "running", "preparing"
BROKEN = requests.ConnectionError, requests.exceptions.ChunkedEncodingError


class Unanswered(Exception):
    """The server or its database was down. The request may have taken effect or not."""


class Client:
    """Any thread may use it. One that is `patient` sends a request again while the server is down."""

    def __init__(self, deployment, *, patient=False):
        self.url, self.patient, self._web = deployment.url, patient, deployment.services["web"]
        issued = self._web.run("quiltwork", "token")
        assert issued.returncode == 0, issued.stderr
        self._token = issued.stdout.strip()
        self._cookies, self._own = {}, threading.local()

    def request(self, method, path, **arguments):
        if not hasattr(self._own, "session"):
            self._own.session = requests.Session()
            self._own.session.trust_env = False
        try:
            reply = self._own.session.request(method, self.url + path, timeout=120, **arguments)
        except BROKEN as error:
            raise Unanswered(f"{method} {path}: {error}") from error
        if reply.status_code == 503:
            raise Unanswered(f"{method} {path}: 503")
        assert reply.ok, f"{method} {path}: {reply.status_code} {reply.text[:300]}"
        return reply

    def api(self, method, path, *, once=False, **arguments):
        """Give `once` for a request that is not safe to send again."""
        headers, deadline = {"Authorization": f"Token {self._token}"}, time.monotonic() + 180
        while True:
            try:
                return self.request(method, f"/api/v1/{path}/", headers=headers, **arguments)
            except Unanswered:
                if once or not self.patient or time.monotonic() > deadline:
                    raise
                time.sleep(0.3)

    def get(self, path, **params):
        return self.api("GET", path, params=params).json()

    def post(self, path, **body):
        return self.api("POST", path, json=body).json()

    def listed(self, path):
        rows, page = [], {"next": True}
        while page["next"]:
            page = self.get(path, page=len(rows) // 100 + 1)
            rows += page["results"]
        return rows

    def sign_in(self):
        """By the link that the server printed."""
        path = re.search(r"^\s+http://[^/]+(/\S+)", self._web.log.read_text(), re.MULTILINE)[1]
        self.request("GET", path)
        self._cookies = self._own.session.cookies
        self.submit(path, username="owner", **dict.fromkeys(["password1", "password2"], uuid4().hex))
        self._cookies = self._cookies.get_dict()

    def submit(self, path, **form):
        headers = {"X-CSRFToken": self._cookies["csrftoken"], "HX-Request": "true"}
        return self.request("POST", path, data=form, headers=headers, cookies=self._cookies).text

    def start_import(self, name, pairs, file="pairs", target_language="de"):
        lines = "".join(json.dumps({"source": source, "target": target}) + "\n" for source, target in pairs)
        form = {"into": name, "source_language": "en", "target_language": target_language, "meaning": False}
        files = {"file": (f"{file}.jsonl", lines)}
        return self.api("POST", "corpora/import", data=form, files=files, once=True).json()

    def import_corpus(self, name, pairs, **options):
        """Returns its id once it is searchable."""
        job = self.ended("jobs", self.start_import(name, pairs, **options))
        assert job["state"] == "done", job
        return job["corpus"]

    def start_run(self, corpus, inputs):
        form, files = {"corpora": corpus, "methods": ["weighted", "balanced"]}, {"file": ("in.tsv", inputs)}
        return self.api("POST", "runs", data=form, files=files).json()

    def results_of(self, run):
        """In full, without the order in which workers happened to store them."""
        return sorted(self.api("GET", f"runs/{run['id']}/export").text.splitlines())

    def ended(self, kind, thing, seconds=900):
        def look():
            now = self.get(f"{kind}/{thing['id']}")
            return now["state"] not in ACTIVE and now

        return wait_until(look, f"{kind}/{thing['id']} to end", seconds, pause=0.2)

    def settle(self):
        def idle():
            return not any(job["state"] in ACTIVE for job in self.listed("jobs"))

        wait_until(idle, "every job to end", seconds=600, pause=0.3)

    def start_study(self, run, **design):
        """Returns the study, and what annotators join by."""
        methods = [{"run": run["id"], "method": "balanced"}]
        plain = {"name": "Simulated", "consent": "Yes.", "simulated": True, "practice": 0, "check_every": 0}
        study = self.post("studies", methods=methods, **plain, **design)
        return study, self.get(f"studies/{study['id']}/links")["results"][0]["url"].split("#")[1]


class Annotator:
    """A simulated one. Like the page, it sends an answer again until that is acknowledged."""

    def __init__(self, client, link):
        self._client, self._own = client, {"link": link, "key": uuid4().hex}
        self.screen = client.post("annotate/join", **self._own, consent=True)

    def answer(self):
        """Returns the input, turn and value of what was acknowledged."""
        text, turn = self.screen["item"]["input"], self.screen["turn"]
        value = 1 + (turn + len(text)) % 4
        self.screen = self._client.post("annotate/answer", **self._own, turn=turn, answer={"value": value})
        return text, turn, value
