"""The real settings, on a data folder of their own."""

import atexit
import os
import shutil
import tempfile

os.environ["QUILTWORK_HOME"] = tempfile.mkdtemp(prefix="quiltwork-")
atexit.register(shutil.rmtree, os.environ["QUILTWORK_HOME"], ignore_errors=True)
for name in ("QUILTWORK_URL", "QUILTWORK_PROXY", "QUILTWORK_MAX_UPLOAD_MB", "QUILTWORK_MAX_RATE"):
    os.environ.pop(name, None)

from webapp.settings import *  # noqa: E402, F403
from webapp.settings import DATABASES, HOME  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory, so that threads and processes meet the locks that they meet in real use.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
DATABASES["default"]["CONN_MAX_AGE"] = 0
REDIS_URL = ""
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
