"""A private PostgreSQL server on loopback, from Debian's package, which is gone afterwards."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

SETTINGS = (
    "fsync=off",
    "shared_buffers=1GB",
    "work_mem=256MB",
    "maintenance_work_mem=1GB",
    "max_parallel_workers=0",
    "jit=off",
)


@contextmanager
def private_postgres():
    """Gives its URL."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: float(path.parent.name))
    user = "postgres" if os.getuid() == 0 else None  # It refuses to run as root.
    run = partial(subprocess.run, check=True, user=user, cwd="/", stdout=subprocess.DEVNULL)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with TemporaryDirectory(prefix="quiltwork-") as folder:
        if user:
            shutil.chown(folder, user)
        cluster = "-U", "quiltwork", "-A", "trust", "-E", "UTF8", "--locale", "C.UTF-8", "--no-sync"
        run([programs / "initdb", "-D", f"{folder}/data", *cluster])
        control = programs / "pg_ctl", "-s", "-w", "-D", f"{folder}/data"
        options = " -c ".join([f"-h 127.0.0.1 -p {port} -k {folder}", *SETTINGS])
        run([*control, "-l", f"{folder}/log", "-o", options, "start"])
        try:
            yield f"postgres://quiltwork@127.0.0.1:{port}/postgres"
        finally:
            run([*control, "-m", "immediate", "stop"])
