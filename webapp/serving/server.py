"""The loop that reads and writes every connection, and that lets requests finish before it stops."""

import select
import socket
import sys
import time
from collections.abc import Callable
from typing import Any

from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.server import TcpWSGIServer

from webapp.serving.bodies import MAX_HEADER_BYTES
from webapp.serving.connections import Connection
from webapp.serving.dispatching import Dispatcher

MAX_CONNECTIONS = 2000
# Windows has only select(), which watches 512 sockets.
MAX_SELECTED_CONNECTIONS = 500
MAX_SILENCE_SECONDS = 120
GRACE_SECONDS = 20
TICK_SECONDS = 0.5


class Server(TcpWSGIServer):  # type: ignore[misc]
    channel_class = Connection

    def __init__(self, application: Callable[..., Any], listener: socket.socket) -> None:
        polls = hasattr(select, "poll")
        adjustments = Adjustments(
            sockets=[listener],
            asyncore_use_poll=polls,
            connection_limit=MAX_CONNECTIONS if polls else MAX_SELECTED_CONNECTIONS,
            channel_timeout=MAX_SILENCE_SECONDS,
            max_request_header_size=MAX_HEADER_BYTES,
            max_request_body_size=sys.maxsize,  # bodies.py decides.
            recv_bytes=2**16,
            log_socket_errors=False,
        )
        place = (listener.family, listener.type, listener.proto, listener.getsockname())
        super().__init__(
            application,
            _sock=listener,
            dispatcher=Dispatcher(),
            adj=adjustments,
            sockinfo=place,
            bind_socket=False,
        )
        self.stopping = False
        self._next_tick = 0.0

    def run(self) -> None:
        """Serve until `stopping` is set, and then answer the requests that have arrived."""
        while not self.stopping:
            self._turn()
        wasyncore.dispatcher.close(self)
        deadline = time.monotonic() + GRACE_SECONDS
        while time.monotonic() < deadline and any(map(_is_busy, self.active_channels.values())):
            self._turn()
        wasyncore.close_all(self._map)

    def _turn(self) -> None:
        wasyncore.loop(TICK_SECONDS, self.adj.asyncore_use_poll, self._map, count=1)
        if time.monotonic() >= self._next_tick:
            self._next_tick = time.monotonic() + TICK_SECONDS
            self.task_dispatcher.refuse_overdue()
            self._drop_connections()

    def _drop_connections(self) -> None:
        """Clients that have stopped reading each hold a thread, and idle ones keep new ones out."""
        connections = list(self.active_channels.values())
        cutoff = time.time() - MAX_SILENCE_SECONDS
        stalled = [each for each in connections if each.total_outbufs_len and each.last_activity < cutoff]
        excess = max(0, len(self._map) - self.adj.connection_limit * 9 // 10)
        idle = sorted(
            (each for each in connections if not _is_busy(each)), key=lambda each: each.last_activity
        )
        for connection in stalled + idle[:excess]:
            connection.handle_close()


def _is_busy(connection: Connection) -> bool:
    return bool(connection.requests or connection.total_outbufs_len)
