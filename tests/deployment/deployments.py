"""Both deployments as local processes, in a temporary folder.

The team's is read from docker-compose.yml. Its commands, environment and health checks run as they stand,
with other host names, ports and paths. PostgreSQL is the machine's own, with the options that the file gives.
"""

import json
import os
import re
import secrets
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
import yaml

from tests.deployment.services import Service, free_port

ROOT = Path(__file__).parents[2]
COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text(encoding="utf-8"))["services"]
ENTRYPOINT = json.loads(re.search(r"^ENTRYPOINT (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)[1])


class Single:
    """`quiltwork serve` on SQLite, with the worker that it keeps."""

    def __init__(self, folder, variables):
        self.folder, self.home, self.port = folder, folder / "data", free_port()
        self.url, self.variables, self.services = f"http://127.0.0.1:{self.port}", variables, {}
        self.inherited = {
            name: value
            for name, value in os.environ.items()
            if not re.match("QUILTWORK|DATABASE|REDIS", name)
        }
        self.inherited["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def up(self):
        environment = self.inherited | self.variables | {"QUILTWORK_HOME": str(self.home)}
        command = ["quiltwork", "serve", "--port", str(self.port)]
        self._start(Service("web", self.folder, command, self._check_of("web"), environment))

    def workers(self):
        return self.services["web"].family()[1:]

    def rows(self, query):
        """What the database itself holds, hidden rows too."""
        with closing(self._connect()) as database:
            return database.execute(query).fetchall()

    def _connect(self):
        return sqlite3.connect(f"{(self.home / 'quiltwork.sqlite3').as_uri()}?mode=ro", timeout=60, uri=True)

    def _start(self, *services):
        for service in services:
            if service.name in self.services:
                self.services[service.name].kill()
            self.services[service.name] = service
            service.start()
        for service in services:
            service.wait_until_healthy()

    def _check_of(self, name):
        kind, *command = COMPOSE[name]["healthcheck"]["test"]
        assert kind == "CMD"
        return [self._local(word) for word in command]

    def _local(self, text):
        return text.replace(":8000", f":{self.port}").replace("0.0.0.0", "127.0.0.1")


class Team(Single):
    def __init__(self, folder, variables):
        super().__init__(folder, {"QUILTWORK_WORKERS": "2"} | variables)
        self.postgres_port, self.redis_port = str(free_port()), str(free_port())
        self.password = secrets.token_urlsafe()
        self.database = COMPOSE["postgres"]["environment"]["POSTGRES_USER"]

    def up(self):
        redis = [*COMPOSE["redis"]["command"], "--bind", "127.0.0.1", "--port", self.redis_port]
        ping = self._check_of("redis")
        ping[1:1] = ["-p", self.redis_port]
        self._start(self._postgres(), Service("redis", self.folder, redis, ping, self.inherited))
        with self._connect("postgres") as database:
            database.execute(f"CREATE DATABASE {self.database}")
        self.scale(self.variables["QUILTWORK_WORKERS"])

    def scale(self, workers):
        """As `QUILTWORK_WORKERS=N docker compose up` does, for as many workers as before or more."""
        self.variables["QUILTWORK_WORKERS"] = str(workers)
        replicas = range(1, int(self._local(COMPOSE["worker"]["deploy"]["replicas"])) + 1)
        self._start(
            self._quiltwork("web", "web", "--port", str(self.port)),
            *(self._quiltwork("worker", f"worker-{number}") for number in replicas),
        )

    def workers(self):
        return [service.process for name, service in self.services.items() if name.startswith("worker")]

    def _quiltwork(self, kind, name, *more):
        own = {variable: self._local(value) for variable, value in COMPOSE[kind]["environment"].items()}
        command = [*ENTRYPOINT, *map(self._local, COMPOSE[kind]["command"]), *more]
        environment = self.inherited | own | {"QUILTWORK_HOME": str(self.home)}
        return Service(name, self.folder, command, self._check_of(kind), environment)

    def _postgres(self):
        programs = max(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: float(path.parent.name))
        environment = self.inherited | {
            "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
            "PGDATA": str(self.folder / "postgres"),
            "PGPORT": self.postgres_port,
        }
        options = re.search(r"docker-entrypoint.sh postgres(.*)", COMPOSE["postgres"]["entrypoint"][-1])[1]
        command = ["postgres", *options.split(), "-h", "127.0.0.1", "-k", ""]
        user = "postgres" if os.getuid() == 0 else None  # It refuses to run as root.
        service = Service("postgres", self.folder, command, self._check_of("postgres"), environment, user)
        (self.folder / "secrets").mkdir()
        (password := self.folder / "secrets" / "postgres").write_text(self.password)
        if user:
            shutil.chown(self.folder, user)
        encoding = "--encoding=UTF8", "--locale=C.UTF-8"
        access = f"--username={self.database}", f"--pwfile={password}", "--auth=scram-sha-256"
        service.run("initdb", "--no-sync", *encoding, *access).check_returncode()
        return service

    def _connect(self, name=None):
        address = f"postgres://{self.database}@127.0.0.1:{self.postgres_port}/{name or self.database}"
        return psycopg.connect(address, password=self.password, autocommit=True)

    def _local(self, text):
        text = re.sub(r"\$\{(\w+):-(.*?)}", lambda found: self.variables.get(found[1], found[2]), text)
        text = text.replace("@postgres/", f"@127.0.0.1:{self.postgres_port}/")
        text = text.replace("//redis/", f"//127.0.0.1:{self.redis_port}/")
        return super()._local(text.replace("/secrets/", f"{self.folder}/secrets/"))


DEPLOYMENTS = {"single": Single, "team": Team}


@contextmanager
def deployed(name, **variables):
    """`variables` are the environment that whoever starts it would set."""
    with tempfile.TemporaryDirectory(prefix="quiltwork-") as folder:
        deployment = DEPLOYMENTS[name](Path(folder), variables)
        try:
            deployment.up()
            yield deployment
        except BaseException:
            for service in deployment.services.values():
                print(f"--- {service.name}\n{service.log.read_text()[-1500:]}", file=sys.stderr)
            raise
        finally:
            for service in reversed(deployment.services.values()):
                if service.name == "postgres" and service.family():
                    # Killed, it would leave its shared memory behind.
                    service.run("pg_ctl", "stop", "--mode=immediate")
                service.kill()
