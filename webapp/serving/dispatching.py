"""Hands each complete request to a thread of its lane, or refuses it without taking one."""

import logging
import threading
import time

from webapp.refusals import Refusal
from webapp.serving import lanes
from webapp.serving.clients import identify
from webapp.serving.connections import Connection, Request
from webapp.serving.queues import FairQueue
from webapp.serving.rates import Rates

BUSY = Refusal(503, "The server is busy", "The server has too much work of this kind. Try again soon.", 10)
GREEDY = Refusal(429, "Too many requests", "Too many of your requests are waiting. Send fewer at once.", 1)

logger = logging.getLogger(__name__)


class Dispatcher:
    """Stands in for waitress's one pool of threads."""

    def __init__(self) -> None:
        self._rates = Rates()
        self._queues = {lane: FairQueue[Connection]() for lane in lanes.LANES}
        self._reported: dict[lanes.Lane, float] = {}
        for lane, queue in self._queues.items():
            for _ in range(lane.threads):
                threading.Thread(target=_work, args=[queue], name=lane.name, daemon=True).start()

    def add_task(self, connection: Connection) -> None:
        request: Request = connection.requests[0]
        client = request.client = identify(connection.addr[0], request.headers)
        lane = lanes.lane_of(request.command, request.path, request.body_bytes_received)
        if not request.error and (refusal := self._refusal(request, lane)):
            request.refuse(refusal)
        self._queues[lanes.INSTANT if request.error else lane].put(client.key, connection, time.monotonic())

    def refuse_overdue(self) -> None:
        now = time.monotonic()
        for lane in set(lanes.LANES) - {lanes.INSTANT}:
            for connection in self._queues[lane].take_older(now - lanes.MAX_WAIT_SECONDS):
                connection.requests[0].refuse(self._busy(lane))
                self._queues[lanes.INSTANT].put(None, connection, now)

    def _refusal(self, request: Request, lane: lanes.Lane) -> Refusal | None:
        has_password = lane is lanes.ACCOUNTS and request.command.upper() == "POST"
        if refusal := self._rates.refusal(request.client, has_password):
            return refusal
        if self._queues[lane].count(request.client.key) >= lane.places // 2:
            return GREEDY
        return self._busy(lane) if len(self._queues[lane]) >= lane.places else None

    def _busy(self, lane: lanes.Lane) -> Refusal:
        if time.monotonic() >= self._reported.get(lane, 0):
            self._reported[lane] = time.monotonic() + 60
            logger.warning("The threads for %s cannot keep up, so requests are refused.", lane.name)
        return BUSY


def _work(queue: FairQueue[Connection]) -> None:
    while True:
        try:
            queue.take().service()
        except BaseException:  # A lane has no more threads than it began with.
            logger.exception("A request could not be answered.")
