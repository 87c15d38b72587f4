from ipaddress import ip_network
from types import SimpleNamespace

import pytest

from webapp.serving import rates
from webapp.serving.clients import identify
from webapp.serving.rates import Rate


@pytest.fixture
def running(serve, settings, monkeypatch):
    """A server whose clock stands still, and that allows a client 5 requests and an address 10."""
    monkeypatch.setattr(rates, "time", SimpleNamespace(monotonic=lambda: 0))
    monkeypatch.setattr(rates, "MAX_PASSWORDS_AT_ONCE", 2)
    settings.MAX_RATE = 1
    return serve()


def test_a_bucket_refills_at_its_rate_up_to_its_burst():
    rate = Rate(per_second=2, burst=3)
    assert [rate.wait("a", 0) for _ in range(5)] == [0, 0, 0, 0.5, 0.5]
    assert [rate.wait("a", 0.5) for _ in range(2)] == [0, 0.5]
    assert [rate.wait("a", 1000) for _ in range(4)] == [0, 0, 0, 0.5]


def test_a_script_at_900_requests_a_second_is_never_refused(settings):
    rate = Rate(settings.MAX_RATE, settings.MAX_RATE * rates.BURST_SECONDS)
    assert not any(rate.wait("token", number / 900) for number in range(60 * 900))


def test_memory_is_bounded_and_keeps_who_is_still_asking(monkeypatch):
    monkeypatch.setattr(rates, "REMEMBERED_CLIENTS", 10)
    rate = Rate(per_second=1, burst=1)
    rate.wait("greedy", 0)
    for stranger in range(100):
        rate.wait(stranger, 0)
        assert rate.wait("greedy", 0) == 1
    assert len(rate._buckets) == 10


@pytest.mark.parametrize(
    ("path", "headers", "kind"),
    [
        ("/api/v1/corpora/", {"Authorization": "Token a"}, "application/json"),
        ("/amagama/secret/languages/", {}, "application/json"),
        ("/api/v1/annotate/screen/", {}, "application/json"),
        ("/corpora/", {"Cookie": "quiltwork_session=a", "Accept": "text/html"}, "text/html"),
        ("/search/cover/", {"Cookie": "quiltwork_session=a", "Accept": "*/*"}, "text/plain"),
    ],
)
def test_too_many_requests_are_refused_in_the_clients_own_format(running, echo, path, headers, kind):
    *allowed, refused = [running.ask(path, **headers) for _ in range(6)]

    assert [response.status for response in allowed] == [200] * 5
    assert (refused.status, refused.getheader("Retry-After")) == (429, "1")
    assert refused.getheader("Content-Type").startswith(kind)
    assert "asking too often" in refused.text
    assert len(echo.started) == 5


def test_a_refused_script_does_not_shut_out_its_neighbours(running):
    for _ in range(20):
        running.ask("/", Authorization="Token script")
    assert running.ask("/", Cookie="quiltwork_session=colleague").status == 200


def test_made_up_tokens_and_addresses_do_not_escape_the_limit(running):
    asked = [running.ask("/", Authorization=f"Token {n}", X_Forwarded_For=f"192.0.2.{n}") for n in range(11)]
    assert [response.status for response in asked] == [200] * 10 + [429]


def test_passwords_have_a_lower_limit(running):
    assert [running.ask("/login/", "POST").status for _ in range(3)] == [200, 200, 429]
    assert running.ask("/login/").status == 200


def test_only_a_named_proxy_says_who_is_asking(serve, settings):
    running, forwarded = serve(), {"X_Forwarded_For": "192.0.2.1, 198.51.100.7", "X_Forwarded_Proto": "http"}
    settings.SECURE_SSL_REDIRECT = True
    assert running.ask("/", **forwarded).text == "https 127.0.0.1"

    settings.PROXIES = [ip_network("127.0.0.0/8")]
    assert running.ask("/", **forwarded).text == "http 198.51.100.7"
    assert running.ask("/", X_Forwarded_For="nonsense").text == "https 127.0.0.1"


def test_an_ipv6_network_is_one_client():
    assert identify("2001:db8::1", {}) == identify("2001:db8::2", {}) != identify("2001:db8:0:1::1", {})
    assert identify("::ffff:192.0.2.1", {}).address == "192.0.2.1"
