"""Waitress's connection, taught to refuse a request early, in Quiltwork's words, and to name its client."""

import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from socket import SHUT_WR, socket
from typing import Any

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import WSGITask

from webapp.outages import outage_of
from webapp.refusals import Refusal
from webapp.serving.bodies import body_refusal, room_refusal
from webapp.serving.clients import Client, identify

CHECK_BYTES = 2**18
LINGER_SECONDS = 60


@dataclass
class Answer:
    """A refusal in the shape of waitress's own errors."""

    refusal: Refusal
    path: str
    headers: Mapping[str, str]

    def to_response(self, _server_name: str) -> tuple[str, list[tuple[str, str]], bytes]:
        response = self.refusal.response(self.path, self.headers.get("ACCEPT", ""))
        return f"{response.status_code} {response.reason_phrase}", list(response.items()), response.content


class Request(HTTPRequestParser):  # type: ignore[misc]
    client: Client
    cut_short = False
    _next_check = 0

    def refuse(self, refusal: Refusal) -> None:
        self.error = Answer(refusal, self.path, self.headers)

    def received(self, data: bytes) -> int:
        try:
            consumed: int = super().received(data)
            refusal = self._size_refusal()
        except OSError as error:
            if not (refusal := outage_of(error)):
                raise
            consumed = len(data)
        if refusal:
            self.refuse(refusal)
            self.completed = self.cut_short = True
        return consumed

    def close(self) -> None:
        with suppress(OSError):  # Closing the body's file writes the rest of it, which a full disk refuses.
            super().close()

    def _size_refusal(self) -> Refusal | None:
        """Asked again as the body arrives: it may have no stated length, and others use the disk too."""
        size = max(self.content_length, self.body_bytes_received)
        if not size or self.body_bytes_received < self._next_check:
            return None
        self._next_check = self.body_bytes_received + CHECK_BYTES
        has_credential = identify("", self.headers).credential is not None
        refusal = body_refusal(size, self.headers.get("CONTENT_TYPE", ""), has_credential)
        return refusal or room_refusal(size, self.body_bytes_received)


class Task(WSGITask):  # type: ignore[misc]
    def get_environment(self) -> dict[str, Any]:
        environ: dict[str, Any] = super().get_environment()
        environ["REMOTE_ADDR"] = environ["REMOTE_HOST"] = self.request.client.address
        environ["wsgi.url_scheme"] = self.request.client.scheme
        return environ


class Connection(HTTPChannel):  # type: ignore[misc]
    parser_class = Request
    task_class = Task
    _lingers = False

    def service(self) -> None:
        self._lingers = self.requests[0].cut_short
        super().service()

    def handle_close(self) -> None:
        if self._lingers and self.socket:
            self._lingers = False
            with suppress(OSError):
                self.socket.shutdown(SHUT_WR)
                Drain(self.socket.dup(), self._map)
        super().handle_close()


class Drain(wasyncore.dispatcher):  # type: ignore[misc]
    """Throws away the rest of a refused body. A browser that cannot finish sending shows no answer."""

    def __init__(self, client: socket, sockets: dict[int, Any]) -> None:
        super().__init__(client, sockets)
        self._until = time.monotonic() + LINGER_SECONDS

    def readable(self) -> bool:
        if time.monotonic() > self._until:
            self.close()
        return self.socket is not None

    def writable(self) -> bool:
        return False

    def handle_read(self) -> None:
        self.recv(2**20)

    def handle_close(self) -> None:
        self.close()
