"""Django's settings. Whatever differs between installations comes from the environment."""

import os
from datetime import timedelta
from importlib import import_module
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import django_stubs_ext

from webapp.home import data_folder, secret_key

django_stubs_ext.monkeypatch()


def _count(variable: str, default: int) -> int:
    value = os.environ.get(variable, "").strip() or str(default)
    if not value.isdecimal() or not int(value):
        raise ValueError(f"{variable} must be a whole number above 0, such as {default}.")
    return int(value)


HOME = data_folder()
SECRET_KEY = secret_key(HOME)
DEBUG = False

# The address that other people use. Without one, only this machine is served.
PUBLIC_URL = os.environ.get("QUILTWORK_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    _url = urlsplit(PUBLIC_URL)
    if _url.scheme not in ("http", "https") or not _url.hostname or _url.path:
        raise ValueError("QUILTWORK_URL must be an address without a path, such as https://tm.example.org.")
    ALLOWED_HOSTS.append(f"[{_url.hostname}]" if ":" in _url.hostname else _url.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.lower().startswith("https:")
SECURE_HSTS_SECONDS = 180 * 24 * 3600 if SESSION_COOKIE_SECURE else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = True
# Preloading binds a whole domain to HTTPS in every browser, which is for the domain's owner to ask for.
SILENCED_SYSTEM_CHECKS = ["security.W021"]
# The path of an invitation is a secret, so not even this server's other addresses are told it.
SECURE_REFERRER_POLICY = "strict-origin"
# Only these may say, in X-Forwarded-For, whose request they pass on.
try:
    PROXIES = [ip_network(each) for each in os.environ.get("QUILTWORK_PROXY", "").replace(",", " ").split()]
except ValueError as error:
    raise ValueError(
        f"QUILTWORK_PROXY must list addresses or networks, such as 127.0.0.1: {error}."
    ) from None
# Browsers share cookies between the ports of one host, so Django's usual names would clash with other apps.
SESSION_COOKIE_NAME = "quiltwork_session"

INSTALLED_APPS = [
    "webapp.projects",
    "webapp.jobs",
    "webapp.corpora",
    "webapp.paraphrases",
    "webapp.search",
    "webapp.runs",
    "webapp.evaluation",
    "webapp.judgments",
    "webapp.writing",
    "webapp.translating",
    "webapp.closing",
    "webapp.backups",
    "webapp.status",
    "webapp.serving",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "webapp.serving.middleware.keep_out_of_caches",
    "csp.middleware.CSPMiddleware",
    "webapp.serving.middleware.answer_health_early",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "webapp.projects.middleware.SignInRequired",
    "webapp.projects.characters.TextOnly",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "webapp.urls"

# A wheel holds templates/ and static/ inside this package, and a checkout holds them beside it.
_package = Path(__file__).resolve().parent
_assets = _package if (_package / "templates").is_dir() else _package.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "webapp.projects.access.project_context",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
WHITENOISE_USE_FINDERS = True
# A browser keeps each file and asks whether it has changed, so an upgrade never mixes old scripts with new.
WHITENOISE_MAX_AGE = 0
TIME_ZONE = "UTC"
USE_I18N = False

DATABASES: dict[str, Any] = {
    "default": dj_database_url.config(conn_max_age=60, conn_health_checks=True)
    if os.environ.get("DATABASE_URL")
    else {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": HOME / "quiltwork.sqlite3",
        "CONN_MAX_AGE": 60,
        "OPTIONS": {
            # A deferred transaction that reads and then writes fails at once if another has written.
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON; PRAGMA cache_size=-262144",
        },
    }
}
if "postgresql" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)
if _password_file := os.environ.get("DATABASE_PASSWORD_FILE"):
    DATABASES["default"]["PASSWORD"] = Path(_password_file).read_text(encoding="utf-8").strip()
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "projects.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "/"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_TEMPLATE = "registration/locked.html"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:", "blob:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "webapp.projects.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": [
        "webapp.projects.characters.JSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "PAGE_SIZE": 100,
    "DEFAULT_SCHEMA_CLASS": "webapp.projects.schema.AutoSchema",
    "EXCEPTION_HANDLER": "webapp.api_errors.explain_error",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Quiltwork",
    "DESCRIPTION": "Send `Authorization: Token ...`, with a token from your account or `quiltwork token`.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": ["rest_framework.permissions.IsAuthenticated"],
    "COMPONENT_SPLIT_REQUEST": True,
    "SWAGGER_UI_DIST": "SIDECAR",
    # A deep link puts a link inside a button, which screen readers cannot handle.
    "SWAGGER_UI_SETTINGS": {"deepLinking": False, "defaultModelsExpandDepth": -1, "syntaxHighlight": False},
}

REDIS_URL = os.environ.get("REDIS_URL", "")
# Each app lists its kinds of job, with the dotted path of the step that does each.
JOB_STEPS = {
    kind: step
    for app in INSTALLED_APPS
    if app.startswith("webapp.")
    for kind, step in getattr(import_module(app), "JOB_STEPS", {}).items()
}
WORKERS = _count("QUILTWORK_WORKERS", 1)
JOB_PULSE_SECONDS = 0.5
JOB_PATIENCE_SECONDS = float(os.environ.get("QUILTWORK_PATIENCE", 30))

SENTENCE_MODEL = os.environ.get("QUILTWORK_MODEL", "")
if SENTENCE_MODEL and Path(SENTENCE_MODEL).is_dir():
    SENTENCE_MODEL = str(Path(SENTENCE_MODEL).resolve())

DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
DATA_UPLOAD_MAX_NUMBER_FILES = 500  # Each is open at once, and many systems allow a process 1,024.
MAX_UPLOAD_BYTES = _count("QUILTWORK_MAX_UPLOAD_MB", 2048) * 2**20
MAX_RATE = _count("QUILTWORK_MAX_RATE", 1000)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "webapp.logs.DiscreetFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Django warns of every request that it refuses, which is no news.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
