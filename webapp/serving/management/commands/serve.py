import errno
import signal
import socket
import threading
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.wsgi import get_wsgi_application

from webapp.commands import QuiltworkCommand
from webapp.corpora.warming import warm_up
from webapp.jobs.workers import keep_child_worker
from webapp.projects.access import default_project
from webapp.projects.first_start import welcome_path
from webapp.serving.process import prepare_process


class Command(QuiltworkCommand):
    help = "Serve the pages and the API."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (%(default)s)")
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port (%(default)s)")

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        from webapp.serving.server import Server

        default_project()
        listener = _listen(host, port)
        prepare_process()
        server = Server(get_wsgi_application(), listener)

        def stop(number: int, _frame: object) -> None:
            server.stopping = True
            signal.signal(number, signal.SIG_DFL)  # A second Ctrl-C does not wait.

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, stop)
        if not settings.REDIS_URL:
            threading.Thread(target=keep_child_worker, daemon=True).start()
        threading.Thread(target=warm_up, daemon=True).start()
        self._greet(host, listener.getsockname()[1])
        server.run()

    def _greet(self, host: str, port: int) -> None:
        shown = f"[{host}]" if ":" in host else host
        local = shown in settings.ALLOWED_HOSTS
        address = settings.PUBLIC_URL or f"http://{shown if local else '127.0.0.1'}:{port}"
        self.stdout.write(f"Quiltwork is at {address}/ with its data in {settings.HOME}. Ctrl-C stops it.")
        if path := welcome_path():
            self.stdout.write(
                f"\nChoose your name and password at this one-time link:\n\n  {address}{path}\n\n"
            )
        if not local and not settings.PUBLIC_URL:
            self.stderr.write("Other machines are refused until QUILTWORK_URL names the address they use.")
        if settings.SECURE_SSL_REDIRECT and not settings.PROXIES:
            self.stderr.write("All visitors count as one address until QUILTWORK_PROXY names your proxy's.")
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port < 2**16:
        raise CommandError("--port must be from 0 to 65535.")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use. Stop what uses it, or give another --port."
            ) from error
        raise CommandError(f"Cannot listen on {host}:{port}: {error.strerror}.") from error
