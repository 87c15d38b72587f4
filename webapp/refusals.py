"""An answer that says why a request was not carried out. Making one needs no database."""

from dataclasses import dataclass

from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string

PROGRAM_PATHS = ("/api/v1/", "/amagama/", "/health/", "/static/")


@dataclass(frozen=True)
class Refusal:
    status: int
    title: str
    detail: str
    retry_seconds: int | None = None

    def response(self, path: str, accept: str) -> HttpResponse:
        """JSON for programs, a page for a browser, and a bare sentence for the pages' own scripts."""
        response: HttpResponse
        if path.startswith(PROGRAM_PATHS):
            response = JsonResponse({"detail": self.detail})
        elif "text/html" in accept:
            response = HttpResponse(render_to_string("status/refusal.html", {"refusal": self}))
        else:
            response = HttpResponse(self.detail, content_type="text/plain; charset=utf-8")
        response.status_code = self.status
        response["Cache-Control"] = "no-store"
        if self.retry_seconds:
            response["Retry-After"] = self.retry_seconds
        return response
