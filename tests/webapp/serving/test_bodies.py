import errno
import itertools
import json
import shutil
import tempfile
from types import SimpleNamespace

import pytest

from webapp.serving import bodies

MB = 2**20
FILE = {"Authorization": "Token a", "Content_Type": "multipart/form-data; boundary=x"}
JSON = {"Authorization": "Token a", "Content_Type": "application/json"}


@pytest.mark.parametrize(
    ("size", "headers", "advice"),
    [
        (3 * MB, {"Content_Type": FILE["Content_Type"]}, "Sign in"),
        (33 * MB, JSON, "32 MB"),
        (5000 * MB, FILE, "QUILTWORK_MAX_UPLOAD_MB"),
    ],
)
def test_a_large_body_is_refused_before_it_is_sent(serve, echo, size, headers, advice):
    refused = serve().ask("/api/v1/corpora/import/", "POST", Content_Length=size, **headers)

    assert refused.status == 413
    assert advice in json.loads(refused.text)["detail"]
    assert not echo.started


def test_a_browser_that_sends_it_all_the_same_reads_the_refusal(serve, settings):
    settings.MAX_UPLOAD_BYTES = MB
    refused = serve().ask("/corpora/import/", "POST", bytes(40 * MB), Accept="text/html", **FILE)

    assert refused.status == 413
    assert "<h1>Too large</h1>" in refused.text


def test_a_body_of_unstated_length_is_cut_off(serve):
    assert serve().ask("/api/v1/annotate/answer/", "POST", (bytes(MB) for _ in range(9))).status == 413


def test_a_file_may_be_larger_than_any_other_body(serve):
    assert serve().ask("/corpora/import/", "POST", bytes(40 * MB), **FILE).status == 200


def test_an_upload_that_would_fill_the_disk_is_not_begun(serve, monkeypatch):
    monkeypatch.setattr(bodies, "COPIES", 10**12)
    assert serve().ask("/corpora/import/", "POST", Content_Length=9 * MB, **FILE).status == 507


def test_an_upload_stops_when_others_take_its_room(serve, monkeypatch):
    free = itertools.count(40 * MB, -MB)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=next(free)))
    assert serve().ask("/corpora/import/", "POST", bytes(9 * MB), **FILE).status == 507


def test_a_disk_that_fills_during_an_upload_is_named(serve, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", full)
    running = serve()

    assert running.ask("/corpora/import/", "POST", bytes(9 * MB), **FILE).status == 507
    assert running.ask("/health/").status == 200
