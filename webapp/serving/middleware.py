from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.urls import resolve

HEALTH_PATHS = ("/health/", "/health/ready/")
View = Callable[[HttpRequest], HttpResponseBase]


def keep_out_of_caches(get_response: View) -> View:
    """Nearly every answer holds confidential text, which neither a proxy nor a shared computer may keep."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response

    return respond


def answer_health_early(get_response: View) -> View:
    """Later middleware reads the session from the database, and refuses whoever asks by IP address."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        if request.path not in HEALTH_PATHS:
            return get_response(request)
        request.resolver_match = resolve(request.path)
        view: View = request.resolver_match.func
        return view(request)

    return respond
