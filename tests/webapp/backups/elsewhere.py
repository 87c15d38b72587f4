"""Another installation, on SQLite and with the real settings, reached only through processes of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]
_CALL = """
import django, importlib, json, sys
django.setup()
from webapp.backups.opening import open_data
with open_data():
    json.dump(getattr(importlib.import_module(sys.argv[1]), sys.argv[2])(*sys.argv[3:]), sys.stdout)
"""


class Elsewhere:
    def __init__(self, home, **environment):
        self.home = home
        own = ("QUILTWORK_", "DATABASE_", "REDIS_")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(own)}
        self.environment |= {"QUILTWORK_HOME": str(home), "DJANGO_SETTINGS_MODULE": "webapp.settings"}
        self.environment |= environment

    def python(self, *arguments, given=b"", status=0):
        """Returns the standard output or, when a failure is expected, the standard error."""
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, input=given, capture_output=True, env=self.environment, cwd=ROOT)
        assert done.returncode == status, done.stderr.decode(errors="replace")
        return (done.stderr if status else done.stdout).decode()

    def command(self, *arguments, **options):
        return self.python("manage.py", *arguments, **options)

    def call(self, module, function, *arguments):
        """The JSON that a function of a module in this folder returns there."""
        return json.loads(self.python("-c", _CALL, f"tests.webapp.backups.{module}", function, *arguments))
