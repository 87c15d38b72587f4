import json
import socket

import pytest
from django.urls import reverse

from webapp.serving import lanes, server
from webapp.serving.lanes import ACCOUNTS, FILES, INSTANT, JUDGING, PAGES, READINESS, SEARCHES, lane_of

SLOW_SEARCH = "/api/v1/corpora/1/cover/?block"


@pytest.mark.parametrize(
    ("lane", "method", "routes"),
    [
        (INSTANT, "GET", "health"),
        (READINESS, "GET", "health-ready"),
        (ACCOUNTS, "POST", "login logout account welcome/x join/x reset/x"),
        (JUDGING, "POST", "judgments:annotate api-annotate-answer api-annotate-join api-judgment-list"),
        (SEARCHES, "POST", "search:home search:cover search:concordance writing:check writing:sentence"),
        (SEARCHES, "POST", "writing:found writing:lines translating:matches translating:amagama/x/y"),
        (SEARCHES, "POST", "api-match/1 api-cover/1 api-concordance/1 api-phrases/1 api-suggest/1"),
        (
            FILES,
            "GET",
            "corpora:export/1 corpora:preview/1 corpora:upkeep/1 runs:export/1 paraphrases:export/1",
        ),
        (FILES, "GET", "judgments:results/1 judgments:export/1/x evaluation:detail/1 translating:download/1"),
        (FILES, "GET", "api-corpus-export/1 api-study-results/1 api-judgment-export/x api-run-export/1"),
        (FILES, "POST", "corpora:import api-corpus-preview api-agreement writing:open runs:new api-run-list"),
        (FILES, "POST", "judgments:create translating:new api-translation-list api-study-list"),
        (
            PAGES,
            "GET",
            "search:home corpora:list jobs:progress/1 api-job-detail/1 status:page writing:phrases",
        ),
        (PAGES, "POST", "writing:save jobs:cancel/1"),
    ],
)
def test_routes_go_to_their_lanes(lane, method, routes):
    for name, *arguments in (route.split("/") for route in routes.split()):
        assert lane_of(method, reverse(name, args=arguments)) is lane, name


def test_spelling_a_search_otherwise_does_not_move_it():
    assert lane_of("post", "///api/v1/corpora/1/cover/") is SEARCHES


def test_annotators_are_answered_while_all_slow_work_is_stuck(serve, echo, eventually):
    running = serve()
    stuck = [running.send(SLOW_SEARCH, "POST", Authorization="Token a") for _ in range(50)]
    stuck += [
        running.send(path) for path in ("/corpora/1/export/?block", "/corpora/?block") for _ in range(9)
    ]
    eventually(lambda: len(echo.started) + sum(map(running.waiting, lanes.LANES)) == len(stuck))
    eventually(lambda: len(echo.started) == SEARCHES.threads + FILES.threads + PAGES.threads)

    for path in ("/api/v1/annotate/answer/", "/api/v1/judgments/", "/login/", "/health/", "/health/ready/"):
        assert running.ask(path, "POST").status == 200

    echo.go.release(len(stuck))
    assert {connection.getresponse().status for connection in stuck} == {200}


def test_one_clients_backlog_delays_another_by_one_request(serve, echo, eventually):
    running = serve()
    for _ in range(30):
        running.send(SLOW_SEARCH, "POST", Authorization="script")
    eventually(lambda: running.waiting(SEARCHES) == 30 - SEARCHES.threads)
    running.send(SLOW_SEARCH, "POST", Authorization="translator")
    eventually(lambda: running.waiting(SEARCHES) == 31 - SEARCHES.threads)

    echo.go.release(2)

    eventually(lambda: len(echo.started) == SEARCHES.threads + 2)
    assert "translator" in echo.started


def test_a_full_queue_refuses_first_the_greedy_and_then_everyone(serve, echo, eventually):
    running, export = serve(), "/corpora/1/export/?block"
    for _ in range(FILES.threads):
        running.send(export)
    eventually(lambda: len(echo.started) == FILES.threads)
    for filled, client in enumerate("ab", 1):
        for _ in range(FILES.places // 2):
            running.send(export, Authorization=client)
        eventually(lambda filled=filled: running.waiting(FILES) == filled * FILES.places // 2)
        assert running.ask(export, Authorization=client).status == 429

    refused = running.ask(export, Authorization="c")

    assert (refused.status, refused.getheader("Retry-After")) == (503, "10")


def test_a_request_that_has_waited_too_long_is_told_so(serve, echo, eventually, monkeypatch):
    running = serve()
    for _ in range(SEARCHES.threads):
        running.send(SLOW_SEARCH, "POST")
    eventually(lambda: len(echo.started) == SEARCHES.threads)
    monkeypatch.setattr(lanes, "MAX_WAIT_SECONDS", 0)

    refused = running.ask(SLOW_SEARCH, "POST")

    assert refused.status == 503
    assert "too much work" in json.loads(refused.text)["detail"]
    assert len(echo.started) == SEARCHES.threads


def test_a_client_that_stops_reading_gives_its_thread_back(serve, monkeypatch, eventually):
    ended = []

    def endless(environ, start_response):
        start_response("200 OK", [])
        try:
            while True:
                yield bytes(2**20)
        finally:
            ended.append(True)

    running = serve(endless)
    monkeypatch.setattr(server, "MAX_SILENCE_SECONDS", 0.2)
    running.send("/studies/1/export/all.csv")

    assert eventually(lambda: ended) == [True]


def test_idle_connections_make_way_for_new_ones(serve, monkeypatch):
    monkeypatch.setattr(server, "MAX_CONNECTIONS", 20)
    running = serve()
    idle = [socket.create_connection(("127.0.0.1", running.port)) for _ in range(30)]
    running.connections += idle

    assert running.ask("/health/").status == 200


def test_stopping_finishes_what_has_arrived(serve, echo, eventually):
    running = serve()
    under_way = running.send(SLOW_SEARCH, "POST")
    eventually(lambda: echo.started)

    running.server.stopping = True
    eventually(lambda: not running.server.accepting)
    with pytest.raises(ConnectionError):
        running.ask("/health/")
    echo.go.release()

    assert under_way.getresponse().status == 200
