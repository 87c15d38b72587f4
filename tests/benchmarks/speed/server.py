"""A real `quiltwork serve` on loopback, with a client that keeps its connection and costs little."""

import json
import re
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import psutil
from urllib3 import encode_multipart_formdata

from tests.benchmarks.speed.home import NAME
from tests.benchmarks.speed.timing import WrongAnswer, expect


class Reply(NamedTuple):
    body: bytes
    location: str

    def json(self):
        return json.loads(self.body)

    @property
    def text(self):
        return self.body.decode()

    @property
    def leads_to(self):
        """The id in the address that a form redirects to."""
        expect(found := re.search(r"/(\d+)/", self.location), "the form to be accepted")
        return int(found[1])


class Server:
    def __init__(self, process, port, token):
        self.process, self.token, self.cookies = psutil.Process(process.pid), token, {}
        self._connection, self._used = HTTPConnection("127.0.0.1", port, timeout=1800), time.monotonic()

    def api(self, path, fields=None, method=None):
        """A GET, or with `fields` a POST: of JSON, or of a form if a field is a path."""
        headers, body = {"Authorization": f"Token {self.token}"}, None
        if fields is not None:
            body, headers["Content-Type"] = _upload(fields) or (json.dumps(fields), "application/json")
        return self._send(method, f"/api/v1/{path}", body, headers)

    def page(self, path, fields=None, htmx=False, as_json=False):
        """What a browser sends for the one who has signed in."""
        headers = {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}
        headers["X-CSRFToken"] = "".join(value for name, value in self.cookies.items() if "csrf" in name)
        headers |= {"HX-Request": "true"} if htmx else {}
        body = None
        if as_json:
            body, headers["Content-Type"] = json.dumps(fields), "application/json"
        elif fields is not None:
            form = urlencode(fields, doseq=True), "application/x-www-form-urlencoded"
            body, headers["Content-Type"] = _upload(fields) or form
        reply = self._send(None, path, body, headers)
        expect("/login/" not in reply.location, "to be signed in")
        return reply

    def sign_in(self, greeting):
        """The token serves as the password too."""
        welcome = re.search(r"/welcome/\S+", greeting)
        path = welcome[0] if welcome else "/login/"
        self.page(path)
        fields = dict.fromkeys(["password", "password1", "password2"], self.token)
        expect(self.page(path, {"username": NAME, **fields}).location, "the password to be accepted")

    def wait(self, path):
        """Until the job or run at this address of the API is done."""
        for _ in _polls():
            found = self.api(path).json()
            expect(found["state"] not in ("failed", "cancelled"), f"{path} to succeed: {found['error']}")
            if found["state"] == "done":
                return

    def wait_for_jobs(self):
        """Until there is none left to do. Callers check what the jobs should have made."""
        for _ in _polls():
            if all(job["finished"] for job in self.api("jobs/").json()["results"]):
                return

    def settle(self):
        """Until it and its worker have finished what they load in the background."""
        self.wait_for_jobs()
        while any(each.cpu_percent(0.2) > 6 for each in [self.process, *self.process.children()]):
            pass

    def _send(self, method, path, body, headers):
        if time.monotonic() - self._used > 20:  # The server closes idle connections.
            self._connection.close()
        method = method or ("GET" if body is None else "POST")
        try:
            self._connection.request(method, path, body, headers)
            response = self._connection.getresponse()
            reply = Reply(response.read(), response.getheader("Location", ""))
        except OSError:
            self._connection.close()
            raise
        self._used = time.monotonic()
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(cookie).items()}
        if response.status >= 400:
            raise WrongAnswer(f"{method} {path} gave {response.status}: {reply.body[:150]!r}")
        return reply


@contextmanager
def serving(home, signed_in=False):
    token = home.token
    log = home.path / f"benchmark-{time.monotonic_ns()}.log"
    with log.open("w") as output:
        process = home.start("serve", "--port", 0, stdin=subprocess.DEVNULL, stdout=output)
    try:
        for _ in _polls():
            expect(process.poll() is None, "the server to start")
            if address := re.search(r"127\.0\.0\.1:(\d+)/", log.read_text()):
                break
        server = Server(process, int(address[1]), token)
        if signed_in:
            server.api("projects/")  # Once it answers, it has printed all of its greeting.
            server.sign_in(log.read_text())
        yield server
    finally:
        workers = psutil.Process(process.pid).children() if process.poll() is None else []
        process.kill()
        process.wait()
        for worker in psutil.wait_procs(workers, timeout=1)[1]:
            worker.kill()
        log.unlink()


def _upload(fields):
    if not any(isinstance(value, Path) for value in fields.values()):
        return None
    return encode_multipart_formdata(
        [
            (name, (each.name, each.read_bytes()) if isinstance(each, Path) else str(each))
            for name, value in fields.items()
            for each in (value if isinstance(value, list) else [value])
        ]
    )


def _polls():
    """Ever more rarely, so that waiting adds about a hundredth and takes little from the work."""
    start = time.monotonic()
    while True:
        yield
        time.sleep(max(0.02, (time.monotonic() - start) / 50))
