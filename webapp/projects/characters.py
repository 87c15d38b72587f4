"""Refuses the characters that are not text: NUL, and half of a surrogate pair.

PostgreSQL can neither store nor search for the first, and UTF-8 cannot encode the second.
"""

import re
from collections.abc import Callable, Mapping
from typing import IO, Any

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from rest_framework import parsers
from rest_framework.exceptions import ParseError

NOT_TEXT = re.compile("[\0\ud800-\udfff]")
REFUSAL = "The request holds a NUL character or half of a surrogate pair, which is not text. Remove it."


def is_text(*values: Any) -> bool:
    """Whether all the strings in some JSON are text, keys included."""
    waiting = list(values)
    while waiting:
        match waiting.pop():
            case str(text) if NOT_TEXT.search(text):
                return False
            case dict(entries):
                waiting += entries.items()
            case list(items) | tuple(items):
                waiting += items
    return True


class TextOnly(MiddlewareMixin):
    """Checks the path, the query, a form's fields and the names of its files."""

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        names = [file.name for _, files in request.FILES.lists() for file in files]
        if is_text(request.path, names, *request.GET.lists(), *request.POST.lists()):
            return None
        if request.path.startswith("/api/"):
            return JsonResponse({"detail": REFUSAL}, status=400)
        return HttpResponseBadRequest(REFUSAL, content_type="text/plain; charset=utf-8")


class JSONParser(parsers.JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        data = super().parse(stream, media_type, parser_context)
        if not is_text(data):
            raise ParseError(REFUSAL)
        return data
