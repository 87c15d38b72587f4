"""The real server, in a thread of the test, in front of any WSGI application."""

import socket
import threading
from http.client import HTTPConnection

import pytest

from webapp.serving import server as server_module


class Running:
    def __init__(self, application):
        self.server = server_module.Server(application, socket.create_server(("127.0.0.1", 0)))
        self.port = int(self.server.effective_port)
        self.thread = threading.Thread(target=self.server.run, daemon=True)
        self.thread.start()
        self.connections = []

    def send(self, path, method="GET", body=None, **headers):
        """Returns the connection, without waiting for its answer."""
        self.connections.append(connection := HTTPConnection("127.0.0.1", self.port, timeout=60))
        connection.request(method, path, body, {name.replace("_", "-"): v for name, v in headers.items()})
        return connection

    def ask(self, *arguments, **headers):
        response = self.send(*arguments, **headers).getresponse()
        response.text = response.read().decode()
        return response

    def waiting(self, lane):
        return len(self.server.task_dispatcher._queues[lane])


class Echo:
    """Answers with the client's address. A request with the query `block` waits for `go`."""

    def __init__(self):
        self.go = threading.Semaphore(0)
        self.started = []

    def __call__(self, environ, start_response):
        self.started.append(environ.get("HTTP_AUTHORIZATION"))
        if environ["QUERY_STRING"] == "block":
            self.go.acquire()
        body = f"{environ['wsgi.url_scheme']} {environ['REMOTE_ADDR']}".encode()
        start_response("200 OK", [("Content-Length", str(len(body)))])
        return [body]


@pytest.fixture
def echo():
    return Echo()


@pytest.fixture
def serve(echo, monkeypatch):
    """`serve()` starts the server, once the test has changed its settings."""
    monkeypatch.setattr(server_module, "TICK_SECONDS", 0.02)
    servers = []

    def start(application=echo):
        servers.append(Running(application))
        return servers[-1]

    yield start
    echo.go.release(1000)
    for running in servers:
        for connection in running.connections:
            connection.close()
        running.server.stopping = True
        running.thread.join()
