"""Django's answers to a request that ended in an exception, in a view or in any middleware."""

import sys

from django.conf import settings
from django.core import exceptions
from django.http import HttpRequest, HttpResponse
from django.views import defaults

from webapp.outages import outage_of
from webapp.refusals import PROGRAM_PATHS, Refusal
from webapp.serving.bodies import too_much_text

FAULT = Refusal(
    500, "Something went wrong", "This is a fault in Quiltwork. The server's log has the details."
)
MISSING = Refusal(404, "Not found", "There is nothing at this address.")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    match exception:
        case exceptions.RequestDataTooBig():
            return _answer(request, too_much_text())
        case exceptions.TooManyFilesSent():
            detail = (
                f"Send at most {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files at once, or one zip of them."
            )
        case exceptions.TooManyFieldsSent():
            detail = f"A form may have at most {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields."
        case exceptions.DisallowedHost():
            detail = "The server does not go by this name. Whoever runs it sets its address in QUILTWORK_URL."
        case _:
            detail = "The request is malformed. Go back, reload the page and try again."
    return _answer(request, Refusal(400, "This request was refused", detail))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith(PROGRAM_PATHS):
        return _answer(request, MISSING)
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    return _answer(request, (outage_of(error) if error else None) or FAULT)


def _answer(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return refusal.response(request.path, request.headers.get("Accept", ""))
